//! `ledge-play`: plays a game, or playtests one level.

use std::{
    path::PathBuf,
    process::ExitCode,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
};

use anyhow::{Context, bail};
use clap::{CommandFactory, Parser, error::ErrorKind};
use ledge_format::Replay;
use ledge_project::{
    FileError, Project, Target, installation,
    link::{FromEditor, Launch, Link},
    load, replay_differences, sample,
};
use ledge_runtime::{
    recorder::Recorder,
    reload::{Reloader, Source},
    say,
    session::{Session, Setup},
    window::{self, Duties},
};
use ledge_sim::DEFAULT_SEED;
use ledge_stage::{saves::UserFolders, sound::Sound};

/// Plays a Ledge game, or playtests one level. Changed files show in the running game.
#[derive(Parser)]
#[command(name = "ledge-play", version)]
struct Arguments {
    /// A level to start in at once, or a game's folder [default: the game packed with this program, or the sample]
    #[arg(value_name = "LEVEL | GAME")]
    path: Option<PathBuf>,
    /// Play the level with these buttons. You take over when they end
    #[arg(long, value_name = "FILE", requires = "path")]
    replay: Option<PathBuf>,
    /// The seed of the monsters' wandering [default: the replay's, or the same as everywhere]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write each run to a file in this folder, for the designer to drop on the editor
    #[arg(long, value_name = "FOLDER")]
    record: Option<PathBuf>,
    /// Print a JSON object for each start, reload, failed reload, death and win
    #[arg(long)]
    log_events: bool,
    /// Follow the editor over standard input and output
    #[arg(long, hide = true, conflicts_with_all = ["path", "log_events", "record"])]
    linked: bool,
}

fn main() -> ExitCode {
    match play(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            say("error", &format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn play(arguments: Arguments) -> anyhow::Result<()> {
    let reloader = Reloader::start();
    let mut duties = Duties { log_events: arguments.log_events, link: None, closing: Arc::default() };
    let (source, launched) = match arguments.linked {
        true => follow_editor(&reloader, &mut duties).map(|(source, launch)| (source, Some(launch.into())))?,
        false => (open(arguments.path)?, None),
    };

    let replay = arguments.replay.map(|path| load(&path, Replay::parse)).transpose()?;
    if let Some(replay) = &replay {
        let Some(level) = &source.level else {
            Arguments::command().error(ErrorKind::ArgumentConflict, "--replay takes a level, not a game").exit();
        };
        if let Some(differences) = replay_differences(replay, level, &source.game) {
            say("warning", &differences);
        }
    }
    let replay = replay.or(launched);
    let seed = arguments.seed.or(replay.as_ref().and_then(|replay| replay.seed)).unwrap_or(DEFAULT_SEED);
    let setup = Setup { source, seed, replay, folders: UserFolders::find(), open_sound: Sound::new };
    let recorder =
        arguments.record.map(Recorder::to_folder).transpose()?.or(arguments.linked.then(Recorder::to_editor));
    let mut session = Session::new(setup, reloader);
    recorder.into_iter().for_each(|recorder| session.record_to(recorder));
    if arguments.linked {
        session.advise_on_rewinding();
    }
    window::run(session, duties)
}

fn open(path: Option<PathBuf>) -> Result<Source, FileError> {
    let packed = installation::packed_game().filter(|_| path.is_none());
    match path.as_deref().or(packed.as_deref()).map(Target::of) {
        None => Source::of_game(sample::open()?),
        Some(Target::Game(project)) => Source::of_game(project),
        Some(_) if let Some(folder) = packed => {
            Err(FileError::new(&folder, "the game is missing: keep this folder beside the program"))
        }
        Some(Target::Folder(folder)) => Source::of_game(Project::of_folder(&folder)),
        Some(Target::Level(file)) => Source::of_level(file),
    }
}

/// Opens the link, and waits for the level that the editor sends first.
fn follow_editor(reloader: &Reloader, duties: &mut Duties) -> anyhow::Result<(Source, Launch)> {
    let (first, arrival) = mpsc::channel();
    let (inbox, closing, is_first) = (reloader.inbox(), duties.closing.clone(), AtomicBool::new(true));
    duties.link = Some(Link::open(move |news| match news {
        _ if is_first.swap(false, Ordering::Relaxed) => drop(first.send(news)),
        FromEditor::Restart(draft, launch) => inbox.deliver(draft, Some(launch)),
        FromEditor::Changed(draft) => inbox.deliver(draft, None),
        FromEditor::Close => closing.store(true, Ordering::Relaxed),
        FromEditor::Lost(why) => inbox.lose_editor(why),
    }));
    match arrival.recv().context("the editor sent no level")? {
        FromEditor::Restart(draft, launch) if launch.start.is_some() || draft.level.has_start() => {
            Ok((draft.into(), launch))
        }
        FromEditor::Lost(why) => bail!("cannot follow the editor: {why}"),
        FromEditor::Close => bail!("the editor sent no level"),
        _ => Err(ledge_sim::NoStart.into()),
    }
}
