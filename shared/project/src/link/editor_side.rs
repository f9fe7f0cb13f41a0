//! Starting the runtime, and keeping it in step with the editor.

use std::{
    collections::BTreeMap,
    io::{self, BufRead, BufReader, Read},
    mem,
    path::PathBuf,
    process::{Child, ChildStdin, Command, Stdio},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
    time::Duration,
};

use ledge_format::{Edit, Point, Replay};

use super::messages::{self, Draft, GREETING, Launch, ToEditor, ToRuntime};

/// How long a game that is told to close may take, before it counts as hung and is ended.
const CLOSING_TIME: Duration = Duration::from_secs(3);
/// An editor that quits gives its last message this long to leave. Only a full pipe takes any of it.
const FAREWELL_TIME: Duration = Duration::from_millis(30);

/// Why a playtest did not start, or ended badly.
#[derive(Debug, thiserror::Error)]
pub enum PlaytestError {
    /// The runtime is not beside the editor.
    #[error("the game's runtime is missing: {} should lie beside the editor. In a checkout, `./dev run` builds both", .0.display())]
    Missing(PathBuf),
    /// The system refused to run it.
    #[error("cannot start {}: {}", .0.display(), .1)]
    Start(PathBuf, io::Error),
    /// It was built from other code than the editor.
    #[error("{} is of another version than this editor: install the two together", .0.display())]
    OtherVersion(PathBuf),
    /// It stopped with an error, which it explained in these words.
    #[error("the game stopped: {0}")]
    Stopped(String),
}

/// What a playtest has said since it was last asked. Of each thing only the newest is kept.
#[derive(Debug, Default)]
pub struct Report {
    /// Where the player's feet are.
    pub player: Option<Point>,
    /// The game's frame that first showed the latest draft to arrive.
    pub shown_in_frame: Option<u64>,
    /// The recorded runs by their numbers. One that is under way comes again as it grows.
    pub runs: BTreeMap<u64, Replay>,
    /// How the runtime ended. Nothing follows this.
    pub ended: Option<Result<(), PlaytestError>>,
}

/// What the editor's thread shares with the link's. Nobody holds it for longer than a move.
#[derive(Default)]
struct Mail {
    /// A runtime that has fallen behind needs only the newest draft.
    outgoing: Option<(Draft, Option<Launch>)>,
    incoming: Report,
    child: Option<Child>,
}

#[derive(Clone, Default)]
struct Mailbox(Arc<Mutex<Mail>>);

impl Mailbox {
    fn open(&self) -> MutexGuard<'_, Mail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A running `ledge-play` that follows the editor. Dropping it closes the game, but an editor that dies leaves it running.
pub struct Playtest {
    mailbox: Mailbox,
    /// Letting go of it tells the feeder to close the game.
    wake_feeder: Option<SyncSender<()>>,
    /// It is disconnected once the feeder has done so.
    feeding: Receiver<()>,
}

impl Playtest {
    /// Starts the runtime that lies beside this program on `draft`, without waiting for it. `wake` is called, on
    /// another thread, when there is a report to take.
    pub fn start(draft: Draft, launch: Launch, wake: impl Fn() + Send + 'static) -> Self {
        Self::start_program(runtime_program(), draft, launch, wake)
    }

    /// The same with a runtime that lies elsewhere.
    pub fn start_program(
        program: Result<PathBuf, PlaytestError>,
        draft: Draft,
        launch: Launch,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let ((wake_feeder, wakes), (still_feeding, feeding)) = (mpsc::sync_channel(1), mpsc::sync_channel(0));
        let playtest = Self { mailbox: Mailbox::default(), wake_feeder: Some(wake_feeder), feeding };
        playtest.restart(draft, launch);
        let mailbox = playtest.mailbox.clone();
        thread::spawn(move || {
            let ended =
                program.and_then(|program| run(program, &mailbox, Feeder { wakes, _alive: still_feeding }, &wake));
            mailbox.open().incoming.ended = Some(ended);
            wake();
        });
        playtest
    }

    fn post(&self, draft: Draft, launch: Option<Launch>) {
        let outgoing = &mut self.mailbox.open().outgoing;
        *outgoing = Some((draft, launch.or(outgoing.as_ref().and_then(|(_, earlier)| *earlier))));
        self.wake_feeder.iter().for_each(|wake| _ = wake.try_send(()));
    }

    /// Shows the running game the level and the tuning as they now stand. Only what changed is sent.
    pub fn sync(&self, draft: Draft) {
        self.post(draft, None);
    }

    /// Plays `draft` afresh, in the window that is already open.
    pub fn restart(&self, draft: Draft, launch: Launch) {
        self.post(draft, Some(launch));
    }

    /// What has come since the last call.
    pub fn report(&self) -> Report {
        mem::take(&mut self.mailbox.open().incoming)
    }
}

impl Drop for Playtest {
    fn drop(&mut self) {
        self.wake_feeder = None;
        let _ = self.feeding.recv_timeout(FAREWELL_TIME);
        let mailbox = self.mailbox.clone();
        thread::spawn(move || {
            thread::sleep(CLOSING_TIME);
            mailbox.open().child.as_mut().map(Child::kill)
        });
    }
}

fn runtime_program() -> Result<PathBuf, PlaytestError> {
    let program = crate::installation::program("ledge-play");
    if program.is_file() { Ok(program) } else { Err(PlaytestError::Missing(program)) }
}

fn run(program: PathBuf, mailbox: &Mailbox, feeder: Feeder, wake: &impl Fn()) -> Result<(), PlaytestError> {
    let cannot_start = |error| PlaytestError::Start(program.clone(), error);
    let mut command = Command::new(&program);
    command.arg(super::FLAG).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // Otherwise Windows opens a console beside the game. The number is CREATE_NO_WINDOW.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
    let mut child: Child = command.spawn().map_err(cannot_start)?;
    let (Some(stdin), Some(stdout), Some(stderr)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        unreachable!("all three pipes were asked for");
    };
    let last_words = thread::spawn(move || last_lines(stderr));

    mailbox.open().child = Some(child);

    let mut stdout = BufReader::new(stdout);
    let mut greeting = Vec::new();
    stdout.by_ref().take(200).read_until(b'\n', &mut greeting).map_err(cannot_start)?;
    let is_other_version = !greeting.is_empty() && greeting != GREETING.as_bytes();
    if greeting == GREETING.as_bytes() {
        let outbox = mailbox.clone();
        crate::background::spawn(move || feed(stdin, &outbox, feeder));
        while let Ok(message) = messages::receive(&mut stdout) {
            match message {
                ToEditor::PlayerAt(feet) => mailbox.open().incoming.player = Some(feet),
                ToEditor::Shown { frame } => mailbox.open().incoming.shown_in_frame = Some(frame),
                ToEditor::Run { run, replay } => {
                    let replay = Replay::parse(&replay);
                    mailbox.open().incoming.runs.extend(replay.map(|replay| (run, replay)));
                }
            }
            wake();
        }
    }

    let Some(mut child) = mailbox.open().child.take() else { unreachable!("only this thread takes the child") };
    if is_other_version {
        let _ = child.kill().and_then(|()| child.wait());
        return Err(PlaytestError::OtherVersion(program));
    }
    let status = child.wait().map_err(cannot_start)?;
    let words = last_words.join().unwrap_or_default();
    if status.success() {
        Ok(())
    } else {
        Err(PlaytestError::Stopped(if words.is_empty() { status.to_string() } else { words }))
    }
}

/// Passes the runtime's messages on to the editor's terminal, and keeps the last few.
fn last_lines(stderr: impl Read) -> String {
    let mut lines = std::collections::VecDeque::new();
    for line in BufReader::new(stderr).lines().map_while(Result::ok) {
        eprintln!("{line}");
        lines.push_back(line);
        if lines.len() > 6 {
            lines.pop_front();
        }
    }
    Vec::from(lines).join("\n")
}

struct Feeder {
    wakes: Receiver<()>,
    _alive: SyncSender<()>,
}

/// Sends drafts until the runtime is gone, or the editor lets go of it.
fn feed(mut pipe: ChildStdin, mailbox: &Mailbox, feeder: Feeder) -> io::Result<()> {
    let mut sent: Option<Draft> = None;
    for () in &feeder.wakes {
        let Some((draft, launch)) = mailbox.open().outgoing.take() else { continue };
        if let Some(message) = news(sent.as_ref(), &draft, launch) {
            messages::send(&mut pipe, &message)?;
        }
        sent = Some(draft);
    }
    messages::send(&mut pipe, &ToRuntime::Close)
}

/// The least that brings a runtime which has `sent` up to `draft`.
fn news(sent: Option<&Draft>, draft: &Draft, launch: Option<Launch>) -> Option<ToRuntime> {
    // A level reads differently once its game declares other entity types.
    let is_same_level = |sent: &&Draft| {
        (&sent.file, &sent.folder, &sent.game.entity_types) == (&draft.file, &draft.folder, &draft.game.entity_types)
    };
    let Some(sent) = sent.filter(is_same_level) else {
        let (level, game) = (draft.level.to_text(&draft.game), draft.game.to_text(""));
        return Some(ToRuntime::Whole { level, game, file: draft.file.clone(), folder: draft.folder.clone(), launch });
    };
    let (edit, game) =
        (Edit::between(&sent.level, &draft.level), (sent.game != draft.game).then(|| draft.game.to_text("")));
    (!edit.is_empty() || game.is_some() || launch.is_some()).then_some(ToRuntime::Change { edit, game, launch })
}
