//! How many frames an edit takes to reach the real game window: `xvfb-run ./dev bench link`.
//!
//! Each edit is sent the moment the game reports the one before as shown. That is the worst time, as the game has
//! just looked for changes.

use std::{
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

use anyhow::{Context, bail};
use ledge_format::{
    Cell, Edit, Game, Glyph, Level, Size,
    entity::{Crystal, Start},
};
use ledge_project::link::{Draft, Launch, Playtest};

const ROUNDS: usize = 40;

fn level(size: Size, crystals: i32) -> anyhow::Result<Level> {
    let mut level = Level::new(size);
    let floors = level.terrain.area().cells().filter(|cell| cell.y % 12 == 11);
    let mut edits = vec![Edit::Terrain(floors.map(|cell| (cell, Glyph::SOLID)).collect())];
    edits.push(Edit::place("start".into(), Start { at: Cell::new(2, 10), ..Start::default() }.into()));
    edits.extend(
        (0..crystals)
            .map(|number| crystal(number, Cell::new(number * 7 % size.width, number * 7 / size.width * 12 + 8))),
    );
    level.apply(&edits.into_iter().collect())?;
    Ok(level)
}

fn crystal(number: i32, at: Cell) -> Edit {
    Edit::place(format!("c{number}").as_str().into(), Crystal { at, ..Crystal::default() }.into())
}

fn main() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    type Change = fn(&mut Draft, i32);
    let changes: [(&str, Change); 3] = [
        ("a brush stroke", |draft, round| {
            _ = draft.level.terrain.set(Cell::new(5 + round % 20, 2 + round / 20), Glyph::SOLID)
        }),
        ("moving an entity", |draft, round| _ = draft.level.apply(&crystal(0, Cell::new(5 + round % 20, 6)))),
        ("a change of tuning", |draft, _| Arc::make_mut(&mut draft.game).player.run_speed += 0.1),
    ];
    for (size, crystals) in [(Size::new(64, 64), 40), (Size::new(2048, 2048), 2000), (Size::new(8192, 4096), 100_000)] {
        let mut draft = Draft {
            level: level(size, crystals)?,
            game: Arc::new(Game::default()),
            file: None,
            folder: folder.path().into(),
        };
        let (wake, wakes) = mpsc::channel();
        let program = Ok(env!("CARGO_BIN_EXE_ledge-play").into());
        let playtest = Playtest::start_program(program, draft.clone(), Launch::default(), move || _ = wake.send(()));
        let next_shown = || loop {
            wakes.recv_timeout(Duration::from_secs(60)).context("the game does not answer")?;
            let report = playtest.report();
            match (report.ended, report.shown_in_frame) {
                (Some(ended), _) => bail!("the game ended: {ended:?}"),
                (None, Some(frame)) => return Ok(frame),
                (None, None) => {}
            }
        };
        let mut frame = next_shown()?;
        println!("{}x{} tiles, {crystals} entities", size.width, size.height);
        for (what, change) in changes {
            let (mut frames, mut times) = (Vec::new(), Vec::new());
            for round in 0..ROUNDS {
                let start = Instant::now();
                change(&mut draft, round as i32);
                playtest.sync(draft.clone());
                let shown = next_shown()?;
                frames.push(shown - std::mem::replace(&mut frame, shown));
                times.push(start.elapsed());
            }
            frames.sort_unstable();
            times.sort_unstable();
            let (median, worst, time) = (frames[ROUNDS / 2], frames[ROUNDS - 1], times[ROUNDS / 2]);
            println!("  {what:<20} median {median} frames ({time:.0?}), worst {worst} frames   target 2");
        }
    }
    Ok(())
}
