//! The real simulation on the canvas, at any moment of a run. After an edit it is at the same moment of the new run.

use ledge_format::{EntityId, Replay, limits};
use ledge_project::Assets;
use ledge_render::actors::Index;
use ledge_sim::{DEFAULT_SEED, TICKS_PER_SECOND, Vector, World, plays_alike};
use ledge_stage::{
    Show,
    clock::{Clock, TICK_SECONDS},
};
use ledge_timeline::Script;

use super::seeker::{Answer, Course, Progress, Seeker, is_crowded};
use crate::{
    discard::discard,
    document::{Document, Moment, SLIGHT_ENTITIES},
};

const SECOND: u64 = TICKS_PER_SECOND as u64;
/// The most ticks that one frame plays, in bytes of world. A crowd plays slower than asked rather than stall the editor.
const MOST_WORK_A_FRAME: usize = 12_000_000;

/// Who is in the level with the monsters.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Subject {
    /// Nobody.
    #[default]
    Nobody,
    /// A player who stands wherever the designer puts it, which was last here.
    StandIn(Vector),
    /// A player who follows a replay of that name.
    Replay(String),
}

/// One level's preview. It starts paused, at tick 0, with nobody in it.
pub struct Preview {
    show: Option<Show>,
    /// What the show should show. There is none until the level is first seen.
    course: Option<Course>,
    /// The revision of the document that the course has.
    revision: Moment,
    /// Changes with every edit that can change how the level plays.
    version: Moment,
    subject: Subject,
    script: Script,
    /// The seed of runs that have none of their own.
    seed: u64,
    tick: u64,
    tick_count: u64,
    /// Whether the show has the course's world at that tick. If not, the seeker is fetching it.
    is_exact: bool,
    /// Whether the seeker has yet to hear of the latest course or tick.
    owes_order: bool,
    holds_stand_in: bool,
    seeker: Option<Seeker>,
    pub(super) progress: Progress,
    is_playing: bool,
    /// How many seconds of the game pass in a real one.
    pub speed: f64,
    clock: Clock,
    /// When it was last advanced while playing, in seconds.
    advanced_at: Option<f64>,
}

impl Default for Preview {
    fn default() -> Self {
        Self {
            show: None,
            course: None,
            revision: Moment::default(),
            version: Moment::default(),
            subject: Subject::Nobody,
            script: Script::nobody(DEFAULT_SEED),
            seed: DEFAULT_SEED,
            tick: 0,
            tick_count: Self::LENGTHS[0],
            is_exact: false,
            owes_order: false,
            holds_stand_in: false,
            seeker: None,
            progress: Progress::default(),
            is_playing: false,
            speed: 1.0,
            clock: Clock::default(),
            advanced_at: None,
        }
    }
}

impl Preview {
    /// How many ticks a run with no replay can last. Playing past the end of one goes on in the next.
    pub const LENGTHS: [u64; 4] = [30 * SECOND, 120 * SECOND, 600 * SECOND, 3600 * SECOND];

    /// The moment that it is at.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// How long its run lasts.
    pub fn tick_count(&self) -> u64 {
        self.tick_count
    }

    /// The world at that moment, unless that is still being worked out.
    pub fn world(&self) -> Option<&World> {
        self.show.as_ref().filter(|_| self.is_exact).map(Show::world)
    }

    /// Whether time passes.
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Who is in the level.
    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// The seed of the run.
    pub fn seed(&self) -> u64 {
        self.script.seed
    }

    pub(crate) fn version(&self) -> Moment {
        self.version
    }

    pub(super) fn course(&self) -> Option<&Course> {
        self.course.as_ref()
    }

    /// What is drawn: the moment, or for an instant after a change, something near it.
    pub(crate) fn show(&mut self) -> Option<&mut Show> {
        self.show.as_mut()
    }

    pub(crate) fn shown(&self) -> Option<&World> {
        self.show.as_ref().map(Show::world)
    }

    /// How far to draw between the last two ticks, and the time in seconds.
    pub(crate) fn moment(&self) -> (f32, f64) {
        let alpha = if self.is_playing && self.is_exact { self.clock.alpha() } else { 1.0 };
        (alpha, (self.tick as f64 + f64::from(alpha) - 1.0).max(0.0) * TICK_SECONDS)
    }

    /// Plays or pauses. A replay that has ended starts again.
    pub fn toggle(&mut self) {
        (self.is_playing, self.advanced_at) = (!self.is_playing, None);
        if self.is_playing && !self.make_room() {
            self.seek(0);
        }
    }

    /// Stops time.
    pub fn pause(&mut self) {
        self.is_playing = false;
    }

    /// Pauses, and goes one tick on.
    pub fn step(&mut self) {
        self.pause();
        self.play_tick();
    }

    /// Pauses, and goes one tick back.
    pub fn step_back(&mut self) {
        self.pause();
        self.seek(self.tick.saturating_sub(1));
    }

    /// Pauses at tick 0, with every source left alone. A stand-in stays where it was last put.
    pub fn reset(&mut self) {
        self.pause();
        self.seek(0);
        if self.script.free_sources() {
            self.change_course(false);
        }
        if let Subject::StandIn(feet) = self.subject {
            self.place_stand_in(feet);
        }
    }

    /// Goes to that tick, or to the end.
    pub fn seek(&mut self, tick: u64) {
        let tick = tick.min(self.tick_count);
        if std::mem::replace(&mut self.tick, tick) != tick {
            (self.is_exact, self.owes_order) = (false, true);
        }
    }

    /// Shows the same moment on another seed.
    pub fn set_seed(&mut self, seed: u64) {
        (self.seed, self.script.seed) = (seed, seed);
        self.change_course(false);
    }

    /// Makes the run last that many ticks.
    pub fn set_tick_count(&mut self, tick_count: u64) {
        self.tick_count = tick_count.clamp(1, limits::REPLAY_TICKS);
        self.seek(self.tick);
        self.change_course(self.is_exact);
    }

    /// Plays `replay` from its start, in the level as it is now and after every edit.
    pub fn watch(&mut self, title: &str, replay: &Replay) {
        (self.subject, self.script) = (Subject::Replay(title.into()), Script::of(replay));
        (self.tick, self.is_exact, self.is_playing, self.advanced_at) = (0, false, true, None);
        self.set_tick_count(self.script.tick_count());
    }

    /// Leaves the monsters alone again, at the same moment.
    pub fn dismiss(&mut self) {
        (self.subject, self.script, self.is_exact) = (Subject::Nobody, Script::nobody(self.seed), false);
        self.holds_stand_in = false;
        self.set_tick_count(Self::LENGTHS.into_iter().find(|length| *length > self.tick).unwrap_or(Self::LENGTHS[0]));
    }

    /// Puts the stand-in at `feet` from this moment on. What it did before stays as it was.
    pub fn place_stand_in(&mut self, feet: Vector) {
        if matches!(self.subject, Subject::Replay(_)) {
            self.dismiss();
        }
        self.subject = Subject::StandIn(feet);
        // While time passes under a drag, each tick puts it there.
        if !(self.holds_stand_in && self.is_playing) {
            self.script.place(self.tick, feet);
            self.show.iter_mut().for_each(|show| show.change_world(|world| world.start_at(feet)));
            self.change_course(self.is_exact);
        }
    }

    /// Holds a source the other way from the next tick on, or frees it if it is held, and plays.
    pub fn try_source(&mut self, source: &EntityId) {
        let Some(world) = self.shown() else { return };
        let on = world.forced(source).is_none().then(|| !world.is_on(source));
        self.script.force(self.tick + 1, source.clone(), on);
        self.change_course(self.is_exact);
        if !self.is_playing {
            self.toggle();
        }
    }

    /// Says whether the pointer has hold of the stand-in.
    pub(super) fn hold_stand_in(&mut self, holds: bool) {
        self.holds_stand_in = holds;
    }

    /// Notes that the run has changed, up to this moment too unless it `stays_exact`.
    fn change_course(&mut self, stays_exact: bool) {
        if let Some(course) = &mut self.course {
            (course.id, course.script, course.tick_count) = (Moment::now(), self.script.clone(), self.tick_count);
        }
        (self.is_exact, self.owes_order) = (stays_exact, true);
    }

    /// Whether there is a next tick, after making the run longer if that is needed and allowed.
    fn make_room(&mut self) -> bool {
        let longer = Self::LENGTHS.into_iter().find(|length| *length > self.tick);
        if let Some(longer) =
            longer.filter(|_| self.tick == self.tick_count && !matches!(self.subject, Subject::Replay(_)))
        {
            self.set_tick_count(longer);
        }
        self.tick < self.tick_count
    }

    fn play_tick(&mut self) {
        if !self.make_room() {
            return self.pause();
        }
        if let (Subject::StandIn(feet), true) = (&self.subject, self.holds_stand_in) {
            self.script.place(self.tick + 1, *feet);
            self.change_course(self.is_exact);
        }
        match self.show.as_mut().filter(|_| self.is_exact) {
            Some(show) => {
                show.step(|world| self.script.advance(world));
                self.tick += 1;
            }
            None => self.seek(self.tick + 1),
        }
    }

    /// Runs the ticks that are due by `now`, in seconds, if it is playing. Time waits for a moment being fetched.
    pub fn advance(&mut self, now: f64) {
        let Some(bytes) = self.world().filter(|_| self.is_playing).map(World::clone_bytes) else { return };
        let passed = self.advanced_at.replace(now).map_or(0.0, |then| (now - then).max(0.0));
        for _ in 0..(self.clock.ticks_due(passed, self.speed) as usize).min((MOST_WORK_A_FRAME / bytes).max(1)) {
            self.play_tick();
        }
    }

    pub(super) fn follow(&mut self, document: &Document, assets: &Assets, ctx: &egui::Context) {
        if std::mem::replace(&mut self.revision, document.revision()) != self.revision || self.course.is_none() {
            self.take_edit(document);
        }
        let Some(course) = self.course.clone() else { return };
        let is_small = !is_crowded(&course.level);
        if !self.is_exact && self.tick == 0 && is_small {
            self.cut_to(course.clone(), course.first_world(), None, assets);
        }
        for answer in self.seeker.iter().flat_map(Seeker::answers).collect::<Vec<_>>() {
            match answer {
                Answer::Progress(progress) => self.progress = progress,
                // One that is out of date is still nearer than what a large level shows meanwhile.
                Answer::Moment(moment) if !self.is_exact && moment.0.id == course.id => {
                    self.cut_to(course.clone(), moment.1, moment.2, assets)
                }
                Answer::Moment(moment) if !self.is_exact && !is_small => {
                    self.cut_to(moment.0, moment.1, moment.2, assets)
                }
                Answer::Moment(moment) => discard(moment),
            }
        }
        if self.owes_order && !(self.holds_stand_in && self.is_exact) {
            let seeker = self.seeker.get_or_insert_with(|| Seeker::start(ctx.clone()));
            seeker.order(course, (!self.is_exact).then_some(self.tick));
            self.owes_order = false;
        }
    }

    fn take_edit(&mut self, document: &Document) {
        let (level, game) = (document.level().clone(), document.game().clone());
        // A change to a crowd is left to the seeker, as even finding what changed takes long.
        let is_slight = |old: &Course| {
            old.game.entity_types == game.entity_types
                && old.level.entities.diff(&level.entities).nth(SLIGHT_ENTITIES).is_none()
        };
        let old = self.course.take();
        let kept = old.as_ref().filter(|old| is_slight(old) && plays_alike((&old.level, &old.game), (&level, &game)));
        let is_small = !is_crowded(&level) && !self.shows_crowd();
        // Until the moment has been worked out again, what is on screen carries on in the new level.
        if let Some(show) = self.show.as_mut().filter(|_| is_small || kept.is_some() && self.is_exact) {
            show.reload(level.clone(), game.clone());
        }
        let id = kept.map(|old| old.id).unwrap_or_default();
        self.course = Some(Course { id, level, game, script: self.script.clone(), tick_count: self.tick_count });
        if kept.is_none() {
            self.version = Moment::now();
            self.change_course(false);
        }
        old.into_iter().filter(|old| is_crowded(&old.level)).for_each(discard);
    }

    fn shows_crowd(&self) -> bool {
        self.show.as_ref().is_some_and(|show| is_crowded(show.level()))
    }

    /// Whether it has caught up with `document`.
    pub(crate) fn is_showing(&self, document: &Document) -> bool {
        self.is_exact && self.revision == document.revision()
    }

    fn cut_to(&mut self, course: Course, world: World, index: Option<Index>, assets: &Assets) {
        self.is_exact = world.tick() == self.tick && self.course.as_ref().is_some_and(|now| now.id == course.id);
        let crowd =
            self.show.as_ref().filter(|_| self.shows_crowd()).map(|show| (show.level().clone(), show.world().clone()));
        match &mut self.show {
            Some(show) => show.cut_to(course.level, course.game, world),
            None => self.show = Some(Show::new(course.level, course.game, world, assets)),
        }
        // An empty index is quicker to fill with a few entities than a full one is to empty.
        if let Some((show, index)) = self.show.as_mut().zip(index.or(crowd.as_ref().map(|_| Index::default()))) {
            discard((crowd, show.actors.replace_index(index)));
        }
    }
}
