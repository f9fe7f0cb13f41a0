//! Following the editor, from inside the runtime that it started.

use std::{
    error::Error,
    io::{self, Read, Write},
    sync::{
        Arc,
        mpsc::{self, SyncSender},
    },
    thread,
};

use ledge_format::{Game, Level, Point, Replay};

use super::messages::{self, Draft, GREETING, Launch, ToEditor, ToRuntime};

/// An editor that has stalled misses the reports beyond this many.
const MOST_WAITING_REPORTS: usize = 16;

/// News from the editor.
#[derive(Debug)]
pub enum FromEditor {
    /// Play this from its start. The first news is always this.
    Restart(Draft, Launch),
    /// Go on playing, in this.
    Changed(Draft),
    /// Close the game. Nothing follows this.
    Close,
    /// The editor has died, or sent something that made no sense, as the text says. Nothing follows this.
    Lost(String),
}

/// The runtime's end of the link: its own standard input and output.
pub struct Link {
    reports: SyncSender<ToEditor>,
}

impl Link {
    /// Greets the editor and starts listening. `hear` is called with its news, on another thread.
    pub fn open(hear: impl Fn(FromEditor) + Send + 'static) -> Self {
        thread::spawn(move || {
            hear(
                listen(io::stdin().lock(), &hear)
                    .map_or_else(|error| FromEditor::Lost(error.to_string()), |()| FromEditor::Close),
            )
        });
        let _ = io::stdout().write_all(GREETING.as_bytes());
        let (reports, waiting) = mpsc::sync_channel(MOST_WAITING_REPORTS);
        thread::spawn(move || waiting.iter().try_for_each(|report| messages::send(&mut io::stdout().lock(), &report)));
        Self { reports }
    }

    /// Tells the editor where the player's feet are.
    pub fn report_player(&self, feet: Point) {
        let _ = self.reports.try_send(ToEditor::PlayerAt(feet));
    }

    /// Tells the editor that a new draft has been on screen since that frame.
    pub fn report_shown(&self, frame: u64) {
        let _ = self.reports.try_send(ToEditor::Shown { frame });
    }
}

/// Gives the editor the latest version of a recorded run, once a [`Link`] is open. It waits while the editor stalls.
pub fn report_run(run: u64, replay: &Replay) {
    let report = ToEditor::Run { run, replay: replay.to_text() };
    let _ = messages::send(&mut io::stdout().lock(), &report);
}

/// Reads the editor's messages from `pipe` until it ends, or holds something that makes no sense.
pub fn listen(mut pipe: impl Read, hear: &impl Fn(FromEditor)) -> Result<(), Box<dyn Error>> {
    let mut current: Option<Draft> = None;
    loop {
        let (draft, launch) = match messages::receive(&mut pipe) {
            Ok(ToRuntime::Whole { level, game, file, folder, launch }) => {
                let game = Arc::new(Game::parse(&game)?);
                (Draft { level: Level::parse(&level, &game)?, game, file, folder }, launch)
            }
            Ok(ToRuntime::Change { edit, game, launch }) => {
                let mut draft = current.take().ok_or("an edit came before any level")?;
                draft.level.apply(&edit)?;
                if let Some(game) = game {
                    draft.game = Arc::new(Game::parse(&game)?);
                }
                (draft, launch)
            }
            Ok(ToRuntime::Close) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Err("it is gone".into()),
            Err(error) => return Err(error.into()),
        };
        current = Some(draft.clone());
        hear(match launch {
            Some(launch) => FromEditor::Restart(draft, launch),
            None => FromEditor::Changed(draft),
        });
    }
}
