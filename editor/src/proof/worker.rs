//! Proving one level in the background, until it is done or called off.

use std::{
    cell::Cell,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, Sender, TryRecvError},
    },
    time::{Duration, Instant},
};

use ledge_format::{Game, Level, Replay};
use ledge_project::{background::Job, load_level};
use ledge_prover::{Prover, Unprovable, Verdict};

use super::report::{Details, Report};

/// A verdict waits this long for its details, so that both mostly show in the same frame.
const DETAILS_PATIENCE: Duration = Duration::from_millis(100);
/// A level of more cells than this is proven only once the designer pauses for that long.
const LARGE_LEVEL: (u64, Duration) = (250_000, Duration::from_secs(2));

/// A report, or why the level can have none.
pub type News = Result<Report, Unprovable>;

pub enum Subject {
    Open(Box<Level>),
    File(PathBuf),
}

pub struct Task {
    pub subject: Subject,
    pub game: Arc<Game>,
    /// The last proof, which is tried first.
    pub earlier: Option<Replay>,
    pub budget: Duration,
    pub wants_details: bool,
}

/// A task under way. Dropping it calls it off.
pub struct Worker {
    is_cancelled: Arc<AtomicBool>,
    /// Ends its wait for the designer to pause.
    alarm: Sender<()>,
    reports: Receiver<News>,
}

impl Worker {
    /// It wakes `ctx` with each report, and when it ends.
    pub fn start(task: Task, thread: &Sender<Job>, ctx: egui::Context) -> Self {
        let (is_cancelled, (sender, reports)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
        let (flag, (alarm, sleep)) = (is_cancelled.clone(), mpsc::channel());
        let work = move || {
            task.run(&sleep, &|| flag.load(Ordering::Relaxed), &|news| {
                _ = sender.send(news).map(|()| ctx.request_repaint())
            });
            drop(sender);
            ctx.request_repaint();
        };
        let _ = thread.send(Box::new(work));
        Self { is_cancelled, alarm, reports }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
        let _ = self.alarm.send(());
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    /// Its newest report, and whether it has ended.
    pub fn news(&self) -> (Option<News>, bool) {
        let mut newest = None;
        loop {
            match self.reports.try_recv() {
                Ok(report) => newest = Some(report),
                Err(error) => return (newest, error == TryRecvError::Disconnected),
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Task {
    /// There is no news of a level that cannot be read.
    fn run(self, sleep: &Receiver<()>, is_cancelled: &dyn Fn() -> bool, send: &dyn Fn(News)) -> Option<()> {
        let level = match self.subject {
            Subject::Open(level) => *level,
            Subject::File(path) => load_level(&path, &self.game).ok()?,
        };
        if level.size().cells() > LARGE_LEVEL.0 {
            let _ = sleep.recv_timeout(LARGE_LEVEL.1);
        }
        let started = Instant::now();
        let prover = Prover::new(Some(&level).filter(|_| !is_cancelled())?, &self.game);
        let prover = prover.map_err(|cause| send(Err(cause))).ok()?;
        let verdict = prover.verdict(self.earlier.as_ref(), &|| is_cancelled() || started.elapsed() > self.budget);
        let tell = |verdict: Verdict, details| send(Ok(Report::new(verdict, details, &level, &self.game)));

        let (started, has_told) = (Instant::now(), Cell::new(false));
        let stop = || {
            if started.elapsed() > DETAILS_PATIENCE && !has_told.replace(true) {
                tell(verdict.clone(), None);
            }
            is_cancelled() || started.elapsed() > self.budget
        };
        match self.wants_details.then(|| Details::new(&prover, &verdict, &level, &self.game, &stop)) {
            Some((eased, details)) => tell(eased, Some(details)),
            None => tell(verdict, None),
        }
        Some(())
    }
}
