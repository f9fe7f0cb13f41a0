//! A replay reaches its first death or win on the same tick and hash in `ledge simulate`, in the runtime and in the
//! editor, at any frame rate.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use ledge_editor::session::{Editor, Settings};
use ledge_format::{Buttons, Replay};
use ledge_project::{WorldReport, load, save};
use ledge_runtime::{
    event_log::Happening,
    reload::{Reloader, Source},
    session::{Session, Setup},
};
use ledge_sim::{DEFAULT_SEED, Outcome, World};
use ledge_stage::sound::Sound;

const FRAME_RATES: [f64; 4] = [7.0, 59.94, 144.0, 1000.0];
const PATIENCE: Duration = Duration::from_secs(20);

/// `won` or `dead`, the tick and the hash.
type End = (String, u64, String);

fn end_of(world: &World) -> End {
    (world.outcome().name().into(), world.tick(), WorldReport::of(world).hash)
}

fn simulated(level: &Path, replay: &Path) -> End {
    let mut command = ledge_end_to_end::command("ledge");
    let output =
        command.args(["simulate", "--json"]).arg(level).arg("--replay").arg(replay).output().expect("ledge runs");
    let state: serde_json::Value = serde_json::from_slice(&output.stdout).expect("it prints JSON");
    let text = |key: &str| state[key].as_str().expect("it is a text").to_owned();
    (text("outcome"), state["tick"].as_u64().expect("it is a number"), text("hash"))
}

fn in_the_runtime(level: &Path, replay: &Replay, frame_rate: f64) -> End {
    let (source, seed) =
        (Source::of_level(level.into()).expect("the level is sound"), replay.seed.unwrap_or(DEFAULT_SEED));
    let setup = Setup { source, seed, replay: Some(replay.clone()), folders: None, open_sound: |_| Sound::silent() };
    let mut session = Session::new(setup, Reloader::start());
    while session.world().tick() < replay.tick_count() {
        session.advance(frame_rate.recip());
    }
    let end = session.finish_frame().into_iter().find(|logged| logged.event != Happening::Ready).expect("the run ends");
    (if end.event == Happening::Won { "won" } else { "dead" }.into(), end.world.tick, end.world.hash)
}

fn fetched(editor: &mut Editor) -> World {
    let deadline = Instant::now() + PATIENCE;
    loop {
        editor.poll();
        if let Some(world) = editor.preview().world() {
            return world.clone();
        }
        assert!(Instant::now() < deadline, "the moment never came");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Plays on the timeline at that frame rate until the end is near, and steps from there.
fn on_the_timeline(editor: &mut Editor, replay: &Replay, frame_rate: f64, near: u64) -> End {
    editor.watch("Test", replay);
    let mut frames = (0..).map(|frame| f64::from(frame) / frame_rate);
    while fetched(editor).tick() + 20 < near {
        editor.preview().advance(frames.next().unwrap_or_default());
    }
    while fetched(editor).outcome() == Outcome::Playing && editor.preview().tick() < replay.tick_count() {
        editor.preview().step();
    }
    end_of(&fetched(editor))
}

#[test]
fn a_replay_ends_alike_everywhere() {
    let (project, folder) = (ledge_project::sample::open().unwrap(), tempfile::tempdir().unwrap());
    let mut ends = Vec::new();
    for level in project.level_files().unwrap() {
        let proof: PathBuf =
            project.levels_folder().join("proofs").join(level.file_name().unwrap()).with_extension("replay");
        let Ok(winning) = load(&proof, Replay::parse) else { continue };
        // From mid-air on another seed, back to the checkpoint once, and on into whatever comes.
        let inputs = [(40, Buttons::RIGHT), (20, Buttons::RIGHT | Buttons::JUMP)].repeat(60);
        let blind =
            Replay { seed: Some(5), start: Some((20.25, 6.5)), restarts: vec![90], inputs, ..Replay::default() };
        let mut editor = Editor::new(egui::Context::default(), Settings::default(), project.clone());
        editor.open(&level);
        editor.settle(PATIENCE);
        let monster = editor.document().level().entities.values().find(|entity| &**entity.type_name() == "Monster");
        let start = monster.and_then(|monster| monster.position()).map(|at| (at.x, at.y));
        let doomed = Replay { start, inputs: vec![(1800, Buttons::NONE)], ..Replay::default() };
        for replay in [winning, blind, doomed] {
            let file = folder.path().join("run.replay");
            save(&file, replay.to_text().as_bytes()).unwrap();
            let end = simulated(&level, &file);
            if end.0 == "playing" {
                continue;
            }
            for frame_rate in FRAME_RATES {
                assert_eq!(in_the_runtime(&level, &replay, frame_rate), end, "{level:?} at {frame_rate} Hz");
                assert_eq!(
                    on_the_timeline(&mut editor, &replay, frame_rate, end.1),
                    end,
                    "{level:?} at {frame_rate} Hz"
                );
            }
            for tick in [replay.tick_count(), end.1 / 2, end.1] {
                editor.preview().seek(tick);
                fetched(&mut editor);
            }
            assert_eq!(end_of(&fetched(&mut editor)), end, "{level:?}, scrubbed");
            ends.push(end.0);
        }
    }
    assert!(ends.contains(&"won".into()) && ends.contains(&"dead".into()), "{ends:?}");
}
