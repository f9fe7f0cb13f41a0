//! Every command of `ledge`, on usual inputs and on ten times as much of each thing.
//!
//! `./dev bench commands [INPUT...]`: words choose the inputs whose names hold them.

use std::{collections::BTreeMap, fs, path::Path, process::ExitCode};

use ledge_end_to_end::{
    command,
    rig::{
        Recipe, filters,
        runs::{Spread, mebibytes_of, millis_of},
    },
};
use ledge_format::{Cell, Edit, Glyph};

const ROUNDS: usize = 3;
const MOST_RATIO: f64 = 12.0;

/// Each command's name and arguments. `import` reads what `export` wrote.
const COMMANDS: [(&str, &str); 14] = [
    ("check", "check game"),
    ("info", "info game/levels/0.ron"),
    ("fmt", "fmt game/levels/0.ron --out out/0.ron"),
    ("fmt a game", "fmt game --check"),
    ("simulate", "simulate game/levels/0.ron --ticks 600"),
    ("prove", "prove game --budget 0.5"),
    ("render", "render game/levels/0.ron -o out/a.png --tile-size 2"),
    ("render art", "render game/levels/0.ron -o out/a.png --tile-size 2 --art-only"),
    ("diff", "diff game/levels/0.ron game/ours.ron"),
    ("merge", "merge game/levels/0.ron game/merged.ron game/theirs.ron"),
    ("export TMX", "export game/levels/0.ron -o exported/0.tmx"),
    ("export JSON", "export game/levels/0.ron -o out/0.json"),
    ("import", "import exported/0.tmx -o out/game"),
    ("pack", "pack game -o out/packed"),
];

/// Writes the game, and two versions of its first level with a stroke in each.
fn prepare(folder: &Path, recipe: &Recipe) {
    recipe.write(&folder.join("game"));
    for (name, y) in [("ours", 1), ("theirs", 2)] {
        let mut level = recipe.level();
        let stroke = Edit::Terrain((1..6).map(|x| (Cell::new(x, y), Glyph::SOLID)).collect());
        level.apply(&stroke).expect("the stroke fits");
        fs::write(folder.join(format!("game/{name}.ron")), level.to_text(&Recipe::game())).expect("it is writable");
    }
}

/// The median milliseconds, and the peak memory in MiB.
fn measure(folder: &Path, arguments: &str) -> [f64; 2] {
    let prepared = || {
        let _ = fs::remove_dir_all(folder.join("out"));
        fs::create_dir(folder.join("out")).expect("it is writable");
        fs::copy(folder.join("game/ours.ron"), folder.join("game/merged.ron")).expect("it is writable");
        let mut ledge = command("ledge");
        ledge.current_dir(folder).args(arguments.split(' '));
        ledge
    };
    let memory = mebibytes_of(&prepared());
    [Spread::of((0..ROUNDS).map(|_| millis_of(&mut prepared()))).median, memory]
}

fn main() -> ExitCode {
    let words = filters();
    let (mut measured, mut misses) = (BTreeMap::<_, Vec<[f64; 2]>>::new(), 0);
    let is_chosen =
        |name: &str| words.iter().any(|word| name.contains(word)) || (words.is_empty() && name != "largest");
    for (input, tenth, recipe) in Recipe::series().into_iter().filter(|(name, ..)| is_chosen(name)) {
        let folder = tempfile::tempdir().expect("a temporary folder can be made");
        prepare(folder.path(), &recipe);
        println!("{input}");
        let figures = COMMANDS.map(|(_, arguments)| measure(folder.path(), arguments));
        for (index, ((name, _), [millis, memory])) in COMMANDS.iter().zip(figures).enumerate() {
            let smaller = tenth.and_then(|tenth| measured.get(tenth)).map(|smaller| smaller[index]);
            let ratios = smaller.map(|smaller| [millis / smaller[0], memory / smaller[1]]);
            let is_missed = ratios.is_some_and(|ratios| ratios.iter().any(|ratio| *ratio > MOST_RATIO));
            let ratios = ratios.map(|[time, memory]| format!("{time:5.1} x the time, {memory:4.1} x the memory"));
            let mark = if is_missed { "  MISSED" } else { "" };
            println!("  {name:12} {millis:8.1} ms {memory:6.0} MiB  {}{mark}", ratios.unwrap_or_default());
            misses += usize::from(is_missed);
        }
        measured.insert(input, figures.to_vec());
    }
    println!("{misses} over {MOST_RATIO} times");
    ExitCode::from(u8::from(misses > 0))
}
