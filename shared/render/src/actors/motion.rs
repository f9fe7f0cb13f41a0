//! What one body's figure remembers from tick to tick: its clip, the blend into it, and its springs.

use std::sync::Arc;

use glam::{FloatExt, Vec2};
use ledge_format::entity::Facing;
use ledge_sim::BodyView;

use super::{
    TICK_SECONDS,
    figure::{Action, Figure, Pose},
    playhead::Playhead,
    point,
};

/// A damped spring, stepped once a tick.
#[derive(Clone, Copy, Default)]
struct Spring {
    value: f32,
    speed: f32,
}

impl Spring {
    fn pull(&mut self, goal: f32, stiffness: f32, damping: f32, limit: f32) -> f32 {
        self.speed += (goal - self.value) * stiffness - self.speed * damping;
        self.value = (self.value + self.speed).clamp(-limit, limit);
        self.value
    }
}

/// What a body is doing on one tick.
#[derive(Clone, Copy)]
pub(super) struct Cue {
    pub action: Action,
    /// Where in the clip, if the simulation decides that rather than time or distance.
    pub phase: Option<f32>,
    pub body: BodyView,
    /// Whether it is in cover.
    pub hidden: bool,
    /// Whether it shows a mark over its head, and which.
    pub alert: Option<Alert>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alert {
    Noticed,
    Searching,
}

impl Cue {
    /// Standing, walking, running or in the air, as the body's speed suggests.
    pub fn moving(body: BodyView) -> Self {
        let speed = point(body.velocity) / TICK_SECONDS;
        let action = match (body.grounded, speed.x.abs()) {
            (false, _) if speed.y < -1.0 => Action::Jump,
            (false, _) => Action::Fall,
            (true, ..0.3) => Action::Idle,
            (true, ..3.3) => Action::Walk,
            (true, _) => Action::Run,
        };
        Self { action, phase: None, body, hidden: false, alert: None }
    }
}

/// -1 for left, and 1 for right.
pub fn side_of(facing: Facing) -> f32 {
    if facing == Facing::Left { -1.0 } else { 1.0 }
}

pub(super) struct Motion {
    pub figure: Arc<Figure>,
    /// The game's own sprite, which is drawn in place of the figure.
    pub playhead: Option<Playhead>,
    /// What shows in place of a jump, until the body stops rising.
    pub leap: Option<Action>,
    action: Action,
    phase: f32,
    /// The pose that the clip took over from, and how far it has.
    blend: (Pose, f32),
    /// How much of the cast, which plays over the other clips, has passed.
    cast: f32,
    velocity: Vec2,
    lean: Spring,
    squash: Spring,
    drag: Spring,
    /// After the previous tick and after the last one.
    poses: [Pose; 2],
    /// From -1, left, to 1.
    side: f32,
    /// From 1 just after a hit down to 0.
    pub sting: f32,
    /// From 0 in the open to 1 in cover.
    pub concealment: f32,
    /// Its mark, and for how many ticks it has shown.
    pub alert: (Option<Alert>, u32),
    /// How many ticks have passed since it was last drawn.
    pub unseen_ticks: u32,
}

impl Motion {
    /// Starts in the middle of `cue`, at `phase` unless the cue has its own.
    pub fn new(figure: Arc<Figure>, cue: &Cue, phase: f32) -> Self {
        let phase = cue.phase.unwrap_or(phase);
        let pose = figure.pose(cue.action, phase);
        Self {
            figure,
            playhead: None,
            leap: None,
            action: cue.action,
            phase,
            blend: (pose.clone(), 1.0),
            cast: 1.0,
            velocity: point(cue.body.velocity) / TICK_SECONDS,
            lean: Spring::default(),
            squash: Spring::default(),
            drag: Spring::default(),
            poses: [pose.clone(), pose],
            side: side_of(cue.body.facing),
            sting: 0.0,
            concealment: f32::from(cue.hidden),
            alert: (cue.alert, u32::MAX),
            unseen_ticks: 0,
        }
    }

    /// Squashes it, or stretches it if `amount` is negative.
    pub fn jolt(&mut self, amount: f32) {
        self.squash = Spring { value: self.squash.value * 0.5 + amount * 0.5, speed: amount * 0.45 };
    }

    pub fn cast(&mut self) {
        self.cast = 0.0;
        self.interrupt(Action::Cast);
    }

    pub fn interrupt(&mut self, action: Action) {
        self.playhead.iter_mut().for_each(|playhead| playhead.interrupt(action));
    }

    pub fn tick(&mut self, cue: &Cue) {
        self.leap = self.leap.filter(|_| cue.action == Action::Jump);
        let cue = &Cue { action: self.leap.unwrap_or(cue.action), ..*cue };
        self.playhead.iter_mut().for_each(|playhead| playhead.tick(cue));
        let velocity = point(cue.body.velocity) / TICK_SECONDS;
        let mut pose = self.advance_clips(cue, velocity);

        let side = side_of(cue.body.facing);
        let acceleration = ((velocity.x - self.velocity.x) / TICK_SECONDS).clamp(-120.0, 120.0);
        let stretch = if cue.body.grounded || cue.action == Action::Climb { 0.0 } else { velocity.y.abs() * 0.005 };
        // The springs work in the level's directions, so that turning round does not reverse them.
        pose.lean = side * self.lean.pull(acceleration * 0.0026 + velocity.x * 0.005, 0.13, 0.34, 0.35);
        pose.drag = side * self.drag.pull(velocity.x * 0.06 + acceleration * 0.008, 0.06, 0.14, 1.5);
        pose.squash = self.squash.pull(-stretch.min(0.12), 0.2, 0.3, 0.42);

        self.poses.swap(0, 1);
        self.poses[1] = pose;
        self.velocity = velocity;
        self.side += (side - self.side).clamp(-0.7, 0.7);
        self.sting = (self.sting - 0.11).max(0.0);
        self.concealment = self.concealment.lerp(f32::from(cue.hidden), 0.2);
        self.alert = (cue.alert, if cue.alert == self.alert.0 { self.alert.1.saturating_add(1) } else { 0 });
        self.unseen_ticks += 1;
    }

    fn advance_clips(&mut self, cue: &Cue, velocity: Vec2) -> Pose {
        if cue.action != self.action {
            let is_gait = |action| matches!(action, Action::Walk | Action::Run);
            self.phase = if is_gait(cue.action) && is_gait(self.action) { self.phase } else { 0.0 };
            (self.action, self.blend) = (cue.action, (self.poses[1].clone(), 0.0));
        }
        let speed = if cue.action == Action::Climb { velocity.length() } else { velocity.x.abs() };
        let own_tiles = speed * TICK_SECONDS / self.figure.fit(point(cue.body.bounds.size())).x;
        self.phase = cue.phase.unwrap_or(self.phase + self.figure.pace(cue.action, TICK_SECONDS, own_tiles));
        // Far from zero a float has no precision left, and a clip that plays once is over by 1.
        self.phase = if self.phase < 2.0 { self.phase } else { 1.0 + self.phase.fract() };

        let (from, share) = &mut self.blend;
        *share = (*share + TICK_SECONDS / self.figure.blend_seconds(cue.action).max(TICK_SECONDS)).min(1.0);
        let mut pose = from.towards(&self.figure.pose(cue.action, self.phase), *share * (2.0 - *share));
        if self.cast < 1.0 {
            self.cast += self.figure.pace(Action::Cast, TICK_SECONDS, 0.0).max(0.01);
            self.figure.layer(Action::Cast, self.cast, ((1.0 - self.cast) * 2.5).clamp(0.0, 1.0), &mut pose);
        }
        pose
    }

    /// Its pose `alpha` of the way through the last tick.
    pub fn pose(&self, alpha: f32) -> Pose {
        self.poses[0].towards(&self.poses[1], alpha)
    }

    /// Its scale across: negative to the left, and narrower for a moment as it turns.
    pub fn width(&self) -> f32 {
        self.side.abs().max(0.6).copysign(self.side)
    }
}
