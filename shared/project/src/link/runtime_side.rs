//! Following the editor, from inside the runtime that it started.

use std::{
    error::Error,
    io::{self, Write},
    sync::{
        Arc,
        mpsc::{self, SyncSender},
    },
    thread,
};

use ledge_format::{Game, Level, Point};

use super::messages::{self, Draft, GREETING, ToEditor, ToRuntime};

/// News from the editor.
#[derive(Debug)]
pub enum FromEditor {
    /// Play this from its start. The first news is always this.
    Restart(Draft),
    /// Go on playing, in this.
    Changed(Draft),
    /// The editor is gone, or sent something that made no sense, as the text says. Nothing follows this.
    Closed(Option<String>),
}

/// The runtime's end of the link: its own standard input and output.
pub struct Link {
    positions: SyncSender<Point>,
}

impl Link {
    /// Greets the editor and starts listening. `hear` is called with its news, on another thread.
    pub fn open(hear: impl Fn(FromEditor) + Send + 'static) -> Self {
        thread::spawn(move || {
            let fault = listen(&hear).err().map(|error| error.to_string());
            hear(FromEditor::Closed(fault));
        });
        let (positions, waiting) = mpsc::sync_channel(1);
        thread::spawn(move || -> io::Result<()> {
            let mut pipe = io::stdout();
            pipe.write_all(GREETING.as_bytes())?;
            waiting.iter().try_for_each(|feet| messages::send(&mut pipe, &ToEditor::PlayerAt(feet)))
        });
        Self { positions }
    }

    /// Tells the editor where the player's feet are. If it is not listening, this is dropped.
    pub fn report_player(&self, feet: Point) {
        let _ = self.positions.try_send(feet);
    }
}

fn listen(hear: &impl Fn(FromEditor)) -> Result<(), Box<dyn Error>> {
    let mut pipe = io::stdin().lock();
    let mut current: Option<Draft> = None;
    loop {
        let (draft, restart) = match messages::receive(&mut pipe) {
            Ok(ToRuntime::Whole { level, game, file, folder, restart }) => {
                let game = Arc::new(Game::parse(&game)?);
                (Draft { level: Level::parse(&level, &game)?, game, file, folder }, restart)
            }
            Ok(ToRuntime::Edit(edit)) => {
                let mut draft = current.take().ok_or("an edit came before any level")?;
                draft.level.apply(&edit)?;
                (draft, false)
            }
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(()),
            Err(error) => return Err(error.into()),
        };
        current = Some(draft.clone());
        hear(if restart { FromEditor::Restart(draft) } else { FromEditor::Changed(draft) });
    }
}
