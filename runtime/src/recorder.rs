//! Passing recorded runs on to a folder or to the editor, on a worker, so that play never waits for either.

use std::{
    collections::BTreeMap,
    fs, mem,
    path::PathBuf,
    process,
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
    time::{Duration, Instant, SystemTime},
};

use ledge_project::{FileError, link, save};
use ledge_timeline::Recording;

/// How long a closing game waits for its last run to be delivered.
const PATIENCE: Duration = Duration::from_secs(2);
const LONGEST_NAME: usize = 60;

/// Takes runs while they are still being played. Each version of a run replaces the one before.
pub struct Recorder {
    /// The newest version of each run that has not been delivered.
    waiting: Arc<Mutex<BTreeMap<u64, Recording>>>,
    wake: SyncSender<()>,
    /// It closes when the worker has ended.
    faults: Receiver<FileError>,
    /// How often a run under way is passed on, and so the most that a crash can lose.
    pub(crate) interval_seconds: f64,
    /// Whether the player must be told, as the runs are for someone else to see.
    pub(crate) is_announced: bool,
}

impl Recorder {
    /// Writes each run to a file of its own in `folder`, which is made if it is missing.
    pub fn to_folder(folder: PathBuf) -> Result<Self, FileError> {
        fs::create_dir_all(&folder)
            .map_err(|error| FileError::new(&folder, format!("cannot record runs here: {error}")))?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        // Testers' folders get poured into one, so names must not collide between machines either.
        let sitting = format!("{now}-{}", process::id());
        Ok(Self::start(2.0, true, move |run, recording| {
            let replay = recording.stamped();
            let level = replay.level.iter().flat_map(|id| id.chars()).take(LONGEST_NAME);
            let level: String = level.map(|letter| if letter.is_alphanumeric() { letter } else { '-' }).collect();
            save(&folder.join(format!("{level}-{sitting}-{run}.replay")), replay.to_text().as_bytes())
        }))
    }

    /// Sends each run to the editor that started the game.
    pub fn to_editor() -> Self {
        Self::start(0.25, false, |run, recording| {
            link::report_run(run, &recording.replay);
            Ok(())
        })
    }

    fn start(
        interval_seconds: f64,
        is_announced: bool,
        deliver: impl Fn(u64, Recording) -> Result<(), FileError> + Send + 'static,
    ) -> Self {
        let (waiting, (wake, wakes), (complain, faults)) = (Arc::default(), mpsc::sync_channel(1), mpsc::channel());
        let recorder = Self { waiting, wake, faults, interval_seconds, is_announced };
        let waiting = recorder.waiting.clone();
        thread::spawn(move || {
            for () in wakes {
                let runs = mem::take(&mut *waiting.lock().unwrap_or_else(PoisonError::into_inner));
                let faults = runs.into_iter().filter_map(|(run, recording)| deliver(run, recording).err());
                faults.for_each(|fault| drop(complain.send(fault)));
            }
        });
        recorder
    }

    pub(crate) fn pass_on(&self, run: u64, recording: Recording) {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner).insert(run, recording);
        let _ = self.wake.try_send(());
    }

    /// Why a run could not be written, if one could not since the last call.
    pub(crate) fn fault(&self) -> Option<FileError> {
        self.faults.try_iter().last()
    }

    /// Waits for what is on its way, and returns why that could not be written, if so.
    pub(crate) fn finish(self) -> Option<FileError> {
        let (Self { wake, faults, .. }, deadline) = (self, Instant::now() + PATIENCE);
        drop(wake);
        std::iter::from_fn(|| faults.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()).last()
    }
}
