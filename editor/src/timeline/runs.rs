//! Recorded runs, the designer's own and testers', and how each fares in the level as it is now.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use ledge_format::{Footprint, Game, Level, Life, Name, Replay, text::printable};
use ledge_timeline::{Difference, Review, Script, Stamp, ghost, parting};

use crate::{
    document::Moment,
    session::{Derived, Editor, Tab, TabId},
};

/// How many of a level's own playtests are kept.
const MOST_PLAYTESTS: usize = 30;
/// Work on an older level that has not taken longer than this is finished, so that ghosts keep up with a drag.
const WORTH_FINISHING: Duration = Duration::from_millis(300);

/// Which level a run is of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Owner {
    Tab(TabId),
    /// A level of that id in the game of that index, open or not.
    Level(usize, Name),
}

/// One recorded run.
#[derive(Clone, Debug)]
pub struct RecordedRun {
    /// What the list calls it.
    pub title: String,
    /// Its inputs, and where they led at the time.
    pub replay: Arc<Replay>,
    /// The file that a tester's run came from. The designer's own have none.
    pub file: Option<PathBuf>,
    /// Whether it is on the canvas.
    pub is_shown: bool,
    pub(super) id: Moment,
    owner: Owner,
    /// When its replay last changed.
    noted: Moment,
    /// The version of the level that the whole of it was played on, if that is known.
    played_on: Option<Moment>,
    /// Whether the designer chose to show it, so that a newer run does not hide it.
    is_pinned: bool,
}

/// How a run fares in the level as it is now.
#[derive(Clone, Debug, Default)]
pub struct Outlook {
    /// Where its inputs lead now. A tester's run has this only if it did not record where it went.
    pub ghost: Option<Vec<Life>>,
    /// Where that first differs from where they led.
    pub parting: Option<Footprint>,
    /// Why a tester's run may not be of this level.
    pub differences: Vec<Difference>,
}

impl RecordedRun {
    /// Where the player goes: now, for the designer's own run, and at the time, for a tester's.
    pub fn trail<'a>(&'a self, outlook: Option<&'a Outlook>) -> &'a [Life] {
        outlook.and_then(|outlook| outlook.ghost.as_deref()).unwrap_or(&self.replay.lives)
    }

    fn is_of(&self, tab: &Tab) -> bool {
        match &self.owner {
            Owner::Tab(id) => *id == tab.id,
            Owner::Level(game, id) => *game == tab.game_index() && Some(id) == tab.level_id().as_ref(),
        }
    }
}

type Outlooks = BTreeMap<Moment, Outlook>;
/// The version of the level, and each run's version and whether it is shown.
type Key = (Moment, Vec<(Moment, bool)>);

/// Every recorded run that the editor knows.
#[derive(Default)]
pub struct Runs {
    all: Vec<RecordedRun>,
    playtests_so_far: u32,
    ghosts: Derived<Key, Option<Outlooks>>,
    testers: Derived<Key, Option<(Outlooks, Review)>>,
    /// The version of the level that is on the canvas, and a flag that is raised when it no longer is.
    current: (Moment, Arc<AtomicBool>),
}

impl Runs {
    /// The runs of a level, the newest first.
    pub fn of<'a>(&'a self, tab: &Tab) -> Vec<&'a RecordedRun> {
        self.all.iter().rev().filter(|run| run.is_of(tab)).collect()
    }

    /// How `run` fares, once that is known.
    pub fn outlook(&self, run: &RecordedRun) -> Option<&Outlook> {
        match run.file {
            None => self.ghosts.latest()?.as_ref()?.get(&run.id),
            Some(_) => self.testers.latest()?.as_ref()?.0.get(&run.id),
        }
    }

    /// What the testers' runs on the canvas say together.
    pub fn review(&self) -> Option<&Review> {
        self.testers.latest()?.as_ref().map(|(_, review)| review).filter(|review| review.runs > 0)
    }

    /// Adds a playtest, or the newer version of one. The latest is the one that shows.
    pub(crate) fn note_playtest(&mut self, tab: TabId, id: Moment, version: Moment, replay: Replay) {
        let (played_on, replay, noted) = ((!replay.edited).then_some(version), Arc::new(replay), Moment::now());
        if let Some(known) = self.all.iter_mut().find(|run| run.id == id) {
            (known.replay, known.noted, known.played_on) = (replay, noted, played_on);
            return;
        }
        let is_earlier = |run: &RecordedRun| run.owner == Owner::Tab(tab) && run.file.is_none() && !run.is_pinned;
        self.all.iter_mut().filter(|run| is_earlier(run)).for_each(|run| run.is_shown = false);
        if self.all.iter().filter(|run| is_earlier(run)).count() >= MOST_PLAYTESTS {
            self.all.iter().position(is_earlier).map(|oldest| self.all.remove(oldest));
        }
        self.playtests_so_far += 1;
        let (title, owner) = (format!("Playtest {}", self.playtests_so_far), Owner::Tab(tab));
        self.all.push(RecordedRun {
            title,
            replay,
            file: None,
            is_shown: true,
            id,
            owner,
            noted,
            played_on,
            is_pinned: false,
        });
    }

    /// Adds a tester's run. It replaces one that came from the same file.
    pub(crate) fn note_file(&mut self, owner: Owner, file: PathBuf, replay: Replay) {
        self.all.retain(|run| run.file.as_ref() != Some(&file) || run.owner != owner);
        // The game's own names start with the level's, which tells no two apart.
        let stem = crate::names::stem(&file);
        let rest = replay.level.as_ref().and_then(|level| stem.strip_prefix(level)?.strip_prefix('-'));
        let (title, id) = (printable(rest.unwrap_or(&stem)).to_string(), Moment::now());
        let (replay, file) = (Arc::new(replay), Some(file));
        self.all.push(RecordedRun {
            title,
            replay,
            file,
            is_shown: true,
            id,
            owner,
            noted: id,
            played_on: None,
            is_pinned: false,
        });
    }

    pub(super) fn set_shown(&mut self, id: Moment, is_shown: bool) {
        self.all
            .iter_mut()
            .filter(|run| run.id == id)
            .for_each(|run| (run.is_shown, run.is_pinned) = (is_shown, is_shown));
    }

    pub(super) fn remove(&mut self, id: Moment) {
        self.all.retain(|run| run.id != id);
    }

    /// Has the outlooks of a level's runs worked out again, in the background, if something has changed.
    fn refresh(&mut self, tab: &Tab, ctx: &egui::Context) {
        let version = tab.preview.version();
        if self.current.0 != version {
            std::mem::replace(&mut self.current, (version, Arc::default())).1.store(true, Ordering::Relaxed);
        }
        let (testers, own): (Vec<_>, Vec<_>) =
            self.all.iter().filter(|run| run.is_of(tab)).partition(|run| run.file.is_some());
        let own: Vec<_> = own.into_iter().filter(|run| run.is_shown && run.played_on != Some(version)).collect();
        let key = |runs: &[&RecordedRun]| {
            let version = if runs.is_empty() { Moment::default() } else { version };
            (version, runs.iter().map(|run| (run.noted, run.is_shown)).collect())
        };
        let rerun = |runs: &[&RecordedRun]| Rerun {
            runs: runs.iter().map(|run| (*run).clone()).collect(),
            level: tab.document.level().clone(),
            game: tab.document.game().clone(),
            is_outdated: self.current.1.clone(),
            started: Instant::now(),
        };
        self.ghosts.get(ctx, key(&own), || {
            let rerun = rerun(&own);
            move || rerun.ghosts()
        });
        self.testers.get(ctx, key(&testers), || {
            let rerun = rerun(&testers);
            move || rerun.review()
        });
    }
}

/// Work for a worker. It gives nothing if the level has changed too long ago for it to matter.
struct Rerun {
    runs: Vec<RecordedRun>,
    level: Level,
    game: Arc<Game>,
    is_outdated: Arc<AtomicBool>,
    started: Instant,
}

impl Rerun {
    fn is_cancelled(&self) -> bool {
        self.is_outdated.load(Ordering::Relaxed) && self.started.elapsed() > WORTH_FINISHING
    }

    fn ghost(&self, run: &RecordedRun) -> Option<Vec<Life>> {
        ghost(&Script::of(&run.replay), &self.level, &self.game, || self.is_cancelled()).ok()
    }

    fn ghosts(&self) -> Option<Outlooks> {
        let outlook = |run: &RecordedRun| {
            let ghost = self.ghost(run);
            let parting = ghost.as_ref().and_then(|ghost| parting(&run.replay.lives, ghost));
            (run.id, Outlook { ghost, parting, differences: Vec::new() })
        };
        Some(self.runs.iter().map(outlook).collect()).filter(|_| !self.is_cancelled())
    }

    fn review(&self) -> Option<(Outlooks, Review)> {
        let stamp = (!self.runs.is_empty()).then(|| Stamp::of(&self.level, &self.game))?;
        let outlook = |run: &RecordedRun| {
            let ghost = run.replay.lives.is_empty().then(|| self.ghost(run)).flatten();
            (run.id, Outlook { ghost, parting: None, differences: stamp.differences(&run.replay) })
        };
        let outlooks: Outlooks = self.runs.iter().map(outlook).collect();
        let review =
            Review::of(self.runs.iter().filter(|run| run.is_shown).map(|run| run.trail(outlooks.get(&run.id))));
        Some((outlooks, review))
    }
}

impl Editor {
    /// The recorded runs.
    pub fn runs(&self) -> &Runs {
        &self.runs
    }

    pub(crate) fn refresh_runs(&mut self) {
        let tabs = &self.tabs;
        self.runs.all.retain(|run| !matches!(run.owner, Owner::Tab(id) if tabs.iter().all(|tab| tab.id != id)));
        self.runs.refresh(&tabs[self.active], &self.ctx);
    }

    /// Plays the level's newest run on the timeline, or stops watching.
    pub(crate) fn watch_last_run(&mut self) {
        let last = self.runs.of(self.tab()).first().map(|run| (run.title.clone(), run.replay.clone()));
        match (self.tab().preview.subject(), last) {
            (super::Subject::Replay(_), _) | (_, None) => self.preview().dismiss(),
            (_, Some((title, replay))) => self.watch(&title, &replay),
        }
    }
}
