//! How long a save takes to show in the running game: from just before the write until `ledge-play`
//! logs the frame that showed it.

use std::{fs, path::Path, time::Instant};

use ledge_end_to_end::{Desktop, Program};

const SAVES: usize = 30;

/// A cave with a floor every six rows and a monster for every 360 cells. `edit` moves a block by the start.
fn level(width: usize, height: usize, edit: usize) -> String {
    let glyph = |x: usize, y: usize| {
        if (y % 6 == 5 && (x + 7 * y) % 40 < 34) || (x, y) == (4 + edit % 20, 1) { '#' } else { '.' }
    };
    let rows: String =
        (0..height).map(|y| format!("\"{}\",\n", (0..width).map(|x| glyph(x, y)).collect::<String>())).collect();
    let places = (0..width * height / 360).map(|n| (n, 30 + n * 37 % (width - 30), 4 + 6 * (n % (height / 6))));
    let monsters: String =
        places.map(|(n, x, y)| format!("\"m{n}\": Monster(kind: \"mouster\", at: ({x}, {y})),\n")).collect();
    format!("Level(version: 1, terrain: [\n{rows}], entities: {{\"s\": Start(at: (6, 4)),\n{monsters}}})")
}

type Save = fn(&Path, &str) -> std::io::Result<()>;

const WAYS: [(&str, Save); 3] = [
    ("overwritten", |path, text| fs::write(path, text)),
    ("renamed over", |path, text| {
        fs::write(path.with_extension("new"), text).and_then(|()| fs::rename(path.with_extension("new"), path))
    }),
    ("deleted and written", |path, text| fs::remove_file(path).and_then(|()| fs::write(path, text))),
];

fn main() {
    let desktop = Desktop::start(&[]);
    for (width, height) in [(300, 60), (1000, 180), (2048, 2048)] {
        desktop.write("level.ron", &level(width, height, 0));
        let game = Program::start(&mut desktop.command("ledge-play", &["level.ron", "--log-events"]));
        game.expect_event("ready");
        let texts: Vec<_> = (1..=2).map(|edit| level(width, height, edit)).collect();
        desktop.write("level.ron", &texts[1]);
        let mut last_frame = game.expect_event("reloaded")["frame"].as_u64().unwrap_or(0);
        for (way, save) in WAYS {
            // Each save follows the last event at once, so the frames between two events are the latency.
            let (mut times, mut frames): (Vec<_>, Vec<_>) = (0..SAVES)
                .map(|number| {
                    let start = Instant::now();
                    save(&desktop.path("level.ron"), &texts[number % 2]).expect("the level can be saved");
                    let frame = game.expect_event("reloaded")["frame"].as_u64().unwrap_or(0);
                    (start.elapsed().as_millis(), frame - std::mem::replace(&mut last_frame, frame))
                })
                .unzip();
            times.sort_unstable();
            frames.sort_unstable();
            let (median, worst) = (SAVES / 2, SAVES - 1);
            println!(
                "{width}x{height} {way:20} median {} ms and {} frames, worst {} ms and {} frames",
                times[median], frames[median], times[worst], frames[worst]
            );
        }
    }
}
