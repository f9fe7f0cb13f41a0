//! The prover in the editor. One worker keeps a verdict on each level of the game, the one on the canvas first.

mod arcs;
pub(crate) mod badge;
pub(crate) mod marks;
mod report;
mod worker;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{Arc, mpsc::Sender},
    time::{Duration, Instant},
};

use ledge_format::{Area, Entities, Game, Glyph, Grid, Replay};
use ledge_project::background::{self, Job};
use ledge_prover::Unprovable;
pub use report::{Details, Floor, Report};

use self::worker::{News, Subject, Task, Worker};
use crate::{
    document::Moment,
    session::{Dock, Editor, Tab, TabId},
};

/// How long a search goes on: for the level on the canvas, for the others, and when asked to try harder.
const BUDGET: Duration = Duration::from_secs(4);
const BROWSER_BUDGET: Duration = Duration::from_secs(2);
const LONG_BUDGET: Duration = Duration::from_secs(60);
/// The last verdict stands for this long after an edit. Most are renewed sooner, so the badge does not flicker.
const GRACE: Duration = Duration::from_millis(250);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    File(PathBuf),
    Unsaved(TabId),
}

impl Owner {
    fn of(tab: &Tab) -> Self {
        tab.file.clone().map_or(Self::Unsaved(tab.id), Self::File)
    }
}

/// Tells in constant time whether a level may play differently than it did. Painting art changes nothing in it.
#[derive(Clone)]
enum Contents {
    Open(Grid<Glyph>, Entities),
    Read(Moment),
}

/// What is asked about a level.
#[derive(Clone)]
struct Question {
    contents: Contents,
    game: Arc<Game>,
    wants_details: bool,
}

impl Question {
    fn about(tab: &Tab, wants_details: bool) -> Self {
        let level = tab.document.level();
        let contents = Contents::Open(level.terrain.clone(), level.entities.clone());
        Self { contents, game: tab.document.game().clone(), wants_details }
    }

    /// Whether its answer answers `other` too.
    fn covers(&self, other: &Self) -> bool {
        let is_same = match (&self.contents, &other.contents) {
            (Contents::Open(terrain, entities), Contents::Open(other_terrain, other_entities)) => {
                terrain.is_same(other_terrain) && entities.ptr_eq(other_entities)
            }
            (Contents::Read(moment), Contents::Read(other)) => moment == other,
            _ => false,
        };
        is_same && Arc::ptr_eq(&self.game, &other.game) && self.wants_details >= other.wants_details
    }
}

/// What is known of one level.
#[derive(Default)]
pub struct Standing {
    /// The latest report. A level that cannot be read or played as it stands has none.
    pub report: Option<Report>,
    /// Why it cannot be played as it stands.
    pub refusal: Option<Unprovable>,
    /// Whether it was proven until the tuning changed, and has not been since.
    pub is_broken: bool,
    /// The question that the worker last saw through.
    answered: Option<Question>,
    /// The tuning that the report is of.
    game: Option<Arc<Game>>,
    /// Since when the level has been other than the report's.
    outdated_since: Option<Instant>,
    /// It outlasts edits that break it, as undoing them brings it back.
    last_proof: Option<Replay>,
    tries_harder: bool,
}

impl Standing {
    /// Whether the report is of the level as it is now.
    pub fn is_current(&self) -> bool {
        self.outdated_since.is_none()
    }

    /// Whether a new report has been long enough in coming to say so.
    fn is_pending(&self) -> bool {
        self.outdated_since.is_some_and(|since| self.game.is_none() || since.elapsed() >= GRACE)
    }

    fn take(&mut self, news: Option<News>, game: &Arc<Game>) {
        self.refusal = news.as_ref().and_then(|news| news.as_ref().err().cloned());
        let report = news.and_then(Result::ok);
        let is_retuned = self.game.replace(game.clone()).is_some_and(|old| !Arc::ptr_eq(&old, game));
        let was_accepted = self.report.as_ref().is_some_and(|old| old.is_accepted);
        self.is_broken =
            report.as_ref().is_some_and(|new| !new.is_accepted) && (self.is_broken || is_retuned && was_accepted);
        if let Some(proof) = report.as_ref().and_then(|report| report.verdict.proof()) {
            self.last_proof = Some(proof.replay.clone());
        }
        (self.report, self.outdated_since) = (report, None);
    }
}

struct Running {
    owner: Owner,
    question: Question,
    worker: Worker,
    has_reported: bool,
}

#[derive(Default)]
pub(crate) struct Proofs {
    standings: BTreeMap<Owner, Standing>,
    running: Option<Running>,
    /// One thread does search after search, and so reuses the memory that they have freed.
    thread: Option<Sender<Job>>,
}

impl Editor {
    /// What the prover knows of the level on the canvas.
    pub fn standing(&self) -> Option<&Standing> {
        self.proofs.standings.get(&Owner::of(self.tab())).filter(|_| self.tab().is_open())
    }

    /// The same of any level of its game.
    pub fn standing_of(&self, file: &Path) -> Option<&Standing> {
        self.proofs.standings.get(&Owner::File(file.to_owned()))
    }

    /// The latest report on the level on the canvas.
    pub fn report(&self) -> Option<&Report> {
        self.standing()?.report.as_ref()
    }

    /// Whether the prover is at work on any level.
    pub fn is_proving(&self) -> bool {
        self.proofs.running.is_some()
    }

    /// Searches the level on the canvas afresh, and for longer.
    pub(crate) fn prove_harder(&mut self) {
        let standing = self.proofs.standings.entry(Owner::of(self.tab())).or_default();
        (standing.answered, standing.last_proof, standing.tries_harder) = (None, None, true);
        self.proofs.running.iter().for_each(|running| running.worker.cancel());
        self.follow_proofs();
    }

    /// Plays the proof, or the run that came furthest, on the timeline.
    pub(crate) fn watch_proof(&mut self) {
        let Some(report) = self.report() else { return };
        let title = if report.verdict.proof().is_some() { "Proof" } else { "Furthest run" };
        if let Some(run) = report.run().cloned() {
            self.watch(title, &run);
        }
    }

    /// Brings the place that the verdict is about into view.
    pub(crate) fn go_to_verdict(&mut self) {
        if let Some(cell) = self.report().and_then(Report::place) {
            self.tab_mut().camera.reveal(Area::spanning(cell, cell));
        }
    }

    /// What there is to ask now, the most pressing first.
    fn questions(&self) -> Vec<(Owner, Question)> {
        let (tab, game) = (self.tab(), self.game());
        let mut questions: Vec<_> =
            tab.is_open().then(|| (Owner::of(tab), Question::about(tab, true))).into_iter().collect();
        // A game's levels are always proven, so that it is known which of them a change of tuning breaks.
        let is_wanted = game.project.is_game() || self.settings.view.dock == Some(Dock::Levels);
        for listed in game.levels.iter().filter(|listed| is_wanted && tab.file.as_ref() != Some(&listed.entry.path)) {
            let on_disk =
                || Question { contents: Contents::Read(listed.read), game: game.game.clone(), wants_details: false };
            let question = self.open_tab_of(&listed.entry.path).map_or_else(on_disk, |tab| Question::about(tab, false));
            questions.push((Owner::File(listed.entry.path.clone()), question));
        }
        questions
    }

    /// Takes in the worker's news, calls it off if it is out of date, and sets it to the next question.
    pub(crate) fn follow_proofs(&mut self) {
        self.hear_worker();
        let mut next = None;
        for (owner, question) in self.questions() {
            let standing = self.proofs.standings.entry(owner.clone()).or_default();
            if standing.answered.as_ref().is_some_and(|answered| answered.covers(&question)) {
                standing.outdated_since = None;
                continue;
            }
            let is_under_way = |running: &&Running| running.owner == owner && running.question.covers(&question);
            let running =
                self.proofs.running.as_ref().filter(is_under_way).filter(|running| !running.worker.is_cancelled());
            if running.is_none_or(|running| !running.has_reported) && standing.outdated_since.is_none() {
                standing.outdated_since = Some(Instant::now());
            }
            if let Some(left) = standing.outdated_since.and_then(|since| GRACE.checked_sub(since.elapsed())) {
                self.ctx.request_repaint_after(left);
            }
            next = next.or(Some((running.is_some(), owner, question)));
        }
        match (next, &self.proofs.running) {
            (Some((true, ..)), _) | (None, None) => {}
            // The next starts once this has ended, so that quick edits pile up no threads.
            (_, Some(running)) => running.worker.cancel(),
            (Some((_, owner, question)), None) => self.start_worker(owner, question),
        }
    }

    fn hear_worker(&mut self) {
        let Some(running) = &mut self.proofs.running else { return };
        let (news, has_ended) = running.worker.news();
        if !running.worker.is_cancelled() {
            let standing = self.proofs.standings.entry(running.owner.clone()).or_default();
            if news.is_some() || has_ended && !running.has_reported {
                let problems = news.iter().flatten().next().map(|report| report.problems.clone()).unwrap_or_default();
                for tab in self.tabs.iter_mut().filter(|tab| Owner::of(tab) == running.owner) {
                    tab.findings.clone_from(&problems);
                }
                standing.take(news, &running.question.game);
                running.has_reported = true;
            }
            if has_ended {
                standing.answered = Some(running.question.clone());
            }
        }
        if has_ended {
            self.proofs.running = None;
            let is_open = |id: &TabId| self.tabs.iter().any(|tab| tab.id == *id);
            self.proofs.standings.retain(|owner, _| !matches!(owner, Owner::Unsaved(id) if !is_open(id)));
        }
    }

    fn start_worker(&mut self, owner: Owner, question: Question) {
        let subject = match &owner {
            Owner::File(path) if !question.wants_details => match self.open_tab_of(path) {
                Some(tab) => Subject::Open(tab.document.level().clone().into()),
                None => Subject::File(path.clone()),
            },
            _ => Subject::Open(self.tab().document.level().clone().into()),
        };
        let standing = self.proofs.standings.entry(owner.clone()).or_default();
        let budget = match question.wants_details {
            _ if std::mem::take(&mut standing.tries_harder) => LONG_BUDGET,
            true => BUDGET,
            false => BROWSER_BUDGET,
        };
        let (game, earlier, wants_details) =
            (question.game.clone(), standing.last_proof.clone(), question.wants_details);
        let thread = self.proofs.thread.get_or_insert_with(background::worker);
        let worker = Worker::start(Task { subject, game, earlier, budget, wants_details }, thread, self.ctx.clone());
        self.proofs.running = Some(Running { owner, question, worker, has_reported: false });
    }
}
