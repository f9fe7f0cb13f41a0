//! What the fuzzer does with each input. Anything may be refused, but nothing may panic or hang, and
//! whatever is accepted must survive saving and play.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    path::{Component, Path},
};

use ledge_convert::{Choices, Destination, Import, Placement, Progress, Source};
use ledge_format::{
    Buttons, Edit, Game, Level, Problem, Replay,
    art::Tileset,
    compare::{Side, diff, merge},
    edit::{Lines, Splice, Surface},
    text::decode,
};
use ledge_project::{
    Asset,
    link::{FromEditor, listen},
};
use ledge_sim::{DEFAULT_SEED, World};
use ledge_timeline::Script;

const FROZEN_GAME: &str = include_str!("../../../shared/format/tests/frozen/v1/game.ron");
const FROZEN_LEVEL: &str = include_str!("../../../shared/format/tests/frozen/v1/levels/everything.ron");
const TICKS: usize = 240;

fn frozen() -> (Level, Game) {
    let game = Game::parse(FROZEN_GAME).expect("the frozen game is sound");
    (Level::parse(FROZEN_LEVEL, &game).expect("the frozen level is sound"), game)
}

/// Plays with buttons drawn from `bytes`, with a reload from the frozen level halfway.
fn play(level: &Level, game: &Game, bytes: &[u8]) {
    let (frozen_level, frozen_game) = frozen();
    let mut reloaded = World::new(&frozen_level, &frozen_game, DEFAULT_SEED).expect("the frozen level has a start");
    reloaded.step(Buttons::RIGHT);
    reloaded.reload(level, game);
    let fresh =
        World::new(level, game, DEFAULT_SEED).unwrap_or_else(|_| World::without_player(level, game, DEFAULT_SEED));
    for mut world in [fresh, reloaded] {
        let held = bytes.iter().rev().flat_map(|byte| [Buttons::from_bits(*byte); 6]);
        held.take(TICKS / 2).for_each(|buttons| _ = world.step(buttons));
        world.hash();
    }
}

/// A level's file.
pub fn level(bytes: &[u8]) {
    let (frozen_level, game) = frozen();
    let Ok((level, text)) = decode(bytes).and_then(|text| Ok((Level::parse(&text, &game)?, text))) else { return };
    let saved = level.to_text(&game);
    let again = Level::parse(&saved, &game).expect("a saved level opens");
    assert_eq!((&again.terrain, &again.settings, again.to_text(&game)), (&level.terrain, &level.settings, saved));
    Problem::places(&[ledge_format::check(&level, &game), ledge_sim::check(&level, &game)].concat(), &text);
    diff(&frozen_level, &level, &game);
    let renamed = Level::parse(&FROZEN_LEVEL.replace("=", "H"), &game).expect("ladders will do for platforms");
    let merged = merge(&frozen_level, &level, &renamed, &game, |_| Side::Theirs).value;
    Level::parse(&merged.to_text(&game), &game).expect("a merged level opens");
    play(&level, &game, bytes);
}

/// A `game.ron`.
pub fn game(bytes: &[u8]) {
    let Ok((game, text)) = decode(bytes).and_then(|text| Ok((Game::parse(&text)?, text))) else { return };
    assert_eq!(Game::parse(&game.to_text(&text)).as_ref(), Ok(&game));
    let level = Level::parse(FROZEN_LEVEL, &game).expect("a level opens whatever its game declares");
    Level::parse(&level.to_text(&game), &game).expect("and opens again once saved");
    ledge_sim::check(&level, &game);
    play(&level, &game, bytes);
}

/// A map to import, in any format. Returns whether it was accepted.
pub fn map(bytes: &[u8]) -> bool {
    let (path, progress) = (Path::new("map"), Progress::default());
    let (files, destination) =
        (BTreeMap::from([(path.to_owned(), bytes.to_vec())]), Destination::new_game(Path::new("game")));
    let source = Source::read(path, None, &destination.game, &files, &progress);
    let plan =
        |source| Import::plan(&source, &Choices::default(), &destination, &Placement::default(), &files, &progress);
    let Ok(import) = source.and_then(plan) else { return false };
    let game = Game::parse(&import.game.to_text("")).expect("an imported game opens");
    for imported in &import.levels {
        let again = Level::parse(&imported.level.to_text(&game), &game).expect("an imported level opens");
        assert_eq!(again.entities, imported.level.entities);
    }
    for (path, contents) in &import.files {
        assert!(path.starts_with("game/assets") && path.components().all(|part| matches!(part, Component::Normal(_))));
        if path.extension().is_some_and(|ending| ending == "ron") {
            Tileset::decode(contents).expect("an imported tileset opens");
        }
    }
    true
}

/// A replay's file.
pub fn replay(bytes: &[u8]) {
    let Ok(replay) = decode(bytes).and_then(|text| Replay::parse(&text)) else { return };
    assert!(
        Replay::parse(&replay.to_text())
            .expect("a saved replay opens")
            .ticks()
            .take(TICKS)
            .eq(replay.ticks().take(TICKS))
    );
    let ((level, game), script) = (frozen(), Script::of(&replay));
    let mut world = script.world(&level, &game).expect("the frozen level has a start");
    (0..TICKS).for_each(|_| script.advance(&mut world));
}

/// What follows the editor's first message on the link: as one message, and as the raw stream.
/// Returns how many messages were understood.
pub fn link(bytes: &[u8]) -> usize {
    let framed = |message: &[u8]| [&(message.len() as u64).to_le_bytes(), message].concat();
    let whole = (0_u8, FROZEN_LEVEL, FROZEN_GAME, None::<String>, ".", None::<()>);
    let stream =
        [&framed(&postcard::to_stdvec(&whole).expect("plain data can be written")), &framed(bytes), bytes].concat();
    let heard = RefCell::new(Vec::new());
    let _ = listen(&stream[..], &|news| heard.borrow_mut().push(news));
    for news in heard.borrow().iter().skip(1) {
        if let FromEditor::Changed(draft) | FromEditor::Restart(draft, _) = news {
            ledge_format::check(&draft.level, &draft.game);
            play(&draft.level, &draft.game, bytes);
        }
    }
    heard.take().len()
}

/// Sound messages for [`link`], for the fuzzer to start from. The link is binary and follows the types, so stored ones
/// would go stale.
pub fn link_seeds() -> Vec<Vec<u8>> {
    let (level, game) = frozen();
    let rebuilt = [Edit::between(&level, &Level::new(level.size())), Edit::between(&Level::new(level.size()), &level)];
    let splice = Splice { lines: Lines::Rows, at: 1, remove: 1, insert: 2 };
    let edits = [
        Edit::Batch(rebuilt.into()),
        Edit::reshaping(&level, splice),
        Edit::Splice { surface: Surface::Layer(0), splice: Splice { lines: Lines::Columns, ..splice } },
        Edit::MoveLayer { from: 0, to: level.layers.len() - 1 },
    ];
    let games = [Some(game.to_text("")), None].into_iter().cycle();
    let change =
        |(edit, game)| postcard::to_stdvec(&(1_u8, edit, game, None::<()>)).expect("plain data can be written");
    edits.into_iter().zip(games).map(change).collect()
}
