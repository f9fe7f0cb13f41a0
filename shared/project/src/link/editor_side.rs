//! Starting the runtime, and keeping it in step with the editor.

use std::{
    env,
    io::{self, BufRead, BufReader, Read},
    path::PathBuf,
    process::{Child, ChildStdin, Command, Stdio},
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

use ledge_format::{Edit, Point};

use super::messages::{self, Draft, GREETING, ToEditor, ToRuntime};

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

/// News of a running playtest.
#[derive(Debug)]
pub enum Report {
    /// The player's feet are now here.
    PlayerAt(Point),
    /// The runtime has ended. Nothing follows this.
    Ended(Result<(), PlaytestError>),
}

/// A running `ledge-play` that follows the editor. Dropping it closes the game.
pub struct Playtest {
    drafts: Sender<(Draft, bool)>,
    reports: Receiver<Report>,
}

impl Playtest {
    /// Starts the runtime on `draft`, without waiting for it. `wake` is called, on another thread,
    /// when there is a report to take.
    pub fn start(draft: Draft, wake: impl Fn() + Send + 'static) -> Self {
        let (drafts, waiting_drafts) = mpsc::channel();
        let (reporter, reports) = mpsc::channel();
        thread::spawn(move || {
            let report = |report| {
                if reporter.send(report).is_ok() {
                    wake();
                }
            };
            report(Report::Ended(run(waiting_drafts, &report)));
        });
        let playtest = Self { drafts, reports };
        playtest.restart(draft);
        playtest
    }

    /// Shows the running game the level as it now stands. Only what changed is sent.
    pub fn sync(&self, draft: Draft) {
        let _ = self.drafts.send((draft, false));
    }

    /// Plays `draft` from its start, in the window that is already open.
    pub fn restart(&self, draft: Draft) {
        let _ = self.drafts.send((draft, true));
    }

    /// The reports that have come since the last call.
    pub fn reports(&self) -> impl Iterator<Item = Report> {
        self.reports.try_iter()
    }
}

fn runtime_program() -> Result<PathBuf, PlaytestError> {
    let name = format!("ledge-play{}", env::consts::EXE_SUFFIX);
    let program =
        env::current_exe().map_err(|error| PlaytestError::Start(name.clone().into(), error))?.with_file_name(name);
    if program.is_file() { Ok(program) } else { Err(PlaytestError::Missing(program)) }
}

fn run(drafts: Receiver<(Draft, bool)>, report: &impl Fn(Report)) -> Result<(), PlaytestError> {
    let program = runtime_program()?;
    let cannot_start = |error| PlaytestError::Start(program.clone(), error);
    let mut command = Command::new(&program);
    command.arg(super::FLAG).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child: Child = command.spawn().map_err(cannot_start)?;
    let (Some(stdin), Some(stdout), Some(stderr)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        unreachable!("all three pipes were asked for");
    };
    let last_words = thread::spawn(move || last_lines(stderr));

    let mut stdout = BufReader::new(stdout);
    let mut greeting = Vec::new();
    stdout.by_ref().take(200).read_until(b'\n', &mut greeting).map_err(cannot_start)?;
    if greeting == GREETING.as_bytes() {
        thread::spawn(move || feed(stdin, &drafts));
        while let Ok(ToEditor::PlayerAt(feet)) = messages::receive(&mut stdout) {
            report(Report::PlayerAt(feet));
        }
    } else if !greeting.is_empty() {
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

/// Sends drafts until either side is gone. Closing the pipe tells the runtime to quit.
fn feed(mut pipe: ChildStdin, drafts: &Receiver<(Draft, bool)>) -> io::Result<()> {
    let mut sent: Option<Draft> = None;
    while let Ok(first) = drafts.recv() {
        // A runtime that has fallen behind needs only the newest.
        let (draft, restart) = drafts.try_iter().fold(first, |(_, earlier), (draft, later)| (draft, earlier || later));
        let same_game = |sent: &&Draft| {
            Arc::ptr_eq(&sent.game, &draft.game) && (&sent.file, &sent.folder) == (&draft.file, &draft.folder)
        };
        match sent.as_ref().filter(same_game).filter(|_| !restart).map(|sent| Edit::between(&sent.level, &draft.level))
        {
            Some(edit) if edit.is_empty() => {}
            Some(edit) => messages::send(&mut pipe, &ToRuntime::Edit(edit))?,
            None => {
                let (level, game) = (draft.level.to_text(&draft.game), draft.game.to_text(""));
                messages::send(
                    &mut pipe,
                    &ToRuntime::Whole { level, game, file: draft.file.clone(), folder: draft.folder.clone(), restart },
                )?;
            }
        }
        sent = Some(draft);
    }
    Ok(())
}
