//! The worker that plays the preview's run, keeps its snapshots, and fetches any moment of it.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    time::{Duration, Instant},
};

use ledge_format::{Game, Level};
use ledge_project::background;
use ledge_render::actors::Index;
use ledge_sim::{Event, World};
use ledge_timeline::{Run, Script};

use crate::document::Moment;

/// Work is counted in bytes of world stepped. This much takes a few milliseconds, after which orders are looked at.
const SPELL_OF_WORK: u64 = 3_000_000;
/// A run that takes more than this, about a second, is not played ahead until the designer moves through it.
const MOST_UNASKED_WORK: u64 = 500 * SPELL_OF_WORK;
/// Playing ahead waits this long, as the next stroke of a brush would only throw it away.
const SETTLING_TIME: Duration = Duration::from_millis(80);
const MOST_ENTITIES_AT_ONCE: usize = 3000;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// One version of a run: all that decides how it goes.
#[derive(Clone)]
pub struct Course {
    pub id: Moment,
    pub level: Level,
    pub game: Arc<Game>,
    pub script: Script,
    pub tick_count: u64,
}

/// Whether a level has too many entities to load into a world between two frames.
pub fn is_crowded(level: &Level) -> bool {
    level.entities.len() > MOST_ENTITIES_AT_ONCE
}

impl Course {
    /// A replay in a level that has lost its Start has no player.
    pub fn first_world(&self) -> World {
        let alone = |_| World::without_player(&self.level, &self.game, self.script.seed);
        self.script.world(&self.level, &self.game).unwrap_or_else(alone)
    }
}

/// How far the run of a course has been played, and what happened in that part.
#[derive(Default)]
pub struct Progress {
    pub course: Moment,
    pub ticks_built: u64,
    pub highlights: Vec<(u64, Event)>,
}

pub enum Answer {
    /// With the index that draws the course's entities, if there are too many to make one between two frames.
    Moment(Box<(Course, World, Option<Index>)>),
    Progress(Progress),
}

struct Order {
    course: Course,
    tick: Option<u64>,
}

/// The worker's handle. Dropping it ends the worker.
pub struct Seeker {
    orders: Sender<Order>,
    answers: Receiver<Answer>,
}

impl Seeker {
    pub fn start(ctx: egui::Context) -> Self {
        let ((orders, waiting), (answer, answers)) = (mpsc::channel(), mpsc::channel());
        background::spawn(move || {
            serve(&waiting, |news| answer.send(news).iter().for_each(|()| ctx.request_repaint()))
        });
        Self { orders, answers }
    }

    /// Has `course` played, and its world at `tick` fetched first. It replaces every earlier order.
    pub fn order(&self, course: Course, tick: Option<u64>) {
        let _ = self.orders.send(Order { course, tick });
    }

    pub fn answers(&self) -> Vec<Answer> {
        self.answers.try_iter().collect()
    }
}

struct Job {
    order: Order,
    run: Run,
    spell_ticks: u64,
    plays_ahead: bool,
    told: (Instant, Option<u64>),
}

impl Job {
    fn new(order: Order, last: Option<Self>) -> Self {
        let plays_ahead = order.tick != Some(0);
        if let Some(last) = last.filter(|last| last.order.course.id == order.course.id) {
            return Self { order, plays_ahead: plays_ahead || last.plays_ahead, ..last };
        }
        let (course, first) = (&order.course, order.course.first_world());
        let bytes = first.clone_bytes() as u64;
        Self {
            plays_ahead: order.tick.is_some_and(|tick| tick > 0) || bytes * course.tick_count <= MOST_UNASKED_WORK,
            run: Run::new(first, course.script.clone(), course.tick_count),
            spell_ticks: (SPELL_OF_WORK / bytes).max(1),
            told: (Instant::now(), None),
            order,
        }
    }

    /// Does one spell of work, and returns how long to wait for an order before the next.
    fn work(&mut self, answer: &impl Fn(Answer), index: &mut Index, is_fresh: bool) -> Duration {
        let mut patience = Duration::ZERO;
        match self.order.tick {
            Some(tick) => {
                if let Some(world) = self.run.seek_within(tick, self.spell_ticks) {
                    let course = self.order.course.clone();
                    let index = is_crowded(&course.level).then(|| {
                        index.update(&course.level.entities, &course.game);
                        index.clone()
                    });
                    answer(Answer::Moment(Box::new((course, world, index))));
                    (self.order.tick, patience) = (None, SETTLING_TIME);
                }
            }
            None if is_fresh => patience = SETTLING_TIME,
            None if self.plays_ahead => self.run.build(self.spell_ticks),
            None => {}
        }
        let is_done = self.order.tick.is_none() && (self.run.is_built() || !self.plays_ahead);
        let ticks_built = self.run.ticks_built();
        if (is_done || self.told.0.elapsed() > PROGRESS_INTERVAL) && self.told.1 != Some(ticks_built) {
            self.told = (Instant::now(), Some(ticks_built));
            let (course, highlights) = (self.order.course.id, self.run.highlights().to_vec());
            answer(Answer::Progress(Progress { course, ticks_built, highlights }));
        }
        if is_done { Duration::MAX } else { patience }
    }
}

fn serve(orders: &Receiver<Order>, answer: impl Fn(Answer)) {
    let (mut job, mut patience, mut index) = (None, Duration::MAX, Index::default());
    loop {
        let is_fresh = match orders.recv_timeout(patience) {
            Ok(first) => {
                job = Some(Job::new(orders.try_iter().last().unwrap_or(first), job.take()));
                true
            }
            Err(RecvTimeoutError::Timeout) => false,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        patience = job.as_mut().map_or(Duration::MAX, |job| job.work(&answer, &mut index, is_fresh));
    }
}
