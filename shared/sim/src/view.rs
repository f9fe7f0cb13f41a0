//! What a [`World`](crate::World) shows of itself to those who draw it, play its sounds or report on it.
//!
//! Positions are in tiles and speeds in tiles a tick. `feet` is the middle of a body's bottom edge.

use ledge_format::{
    Cell, EntityId, Glyph, Name,
    entity::{Effect, Facing},
    rules::Movement,
};

use crate::{Fixed, Rect, Vector};

/// How a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The player is alive, or the world has no player.
    Playing,
    /// The player touched an exit.
    Won,
    /// The player is dead: for a moment, or for good if the [game is over](crate::World::is_game_over).
    Dead,
}

impl Outcome {
    /// What `ledge simulate` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Dead => "dead",
        }
    }
}

/// What the player, a monster and the decoy have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyView {
    /// Where it stands.
    pub feet: Vector,
    /// Its box.
    pub bounds: Rect,
    /// Its own speed, without that of a mover under it.
    pub velocity: Vector,
    /// Which way it looks.
    pub facing: Facing,
    /// Whether something holds it up.
    pub grounded: bool,
}

/// How to draw a body among slopes, where only a corner of its box touches the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stance {
    /// How far below its feet to draw them. It fades out as the body leaves the ground.
    pub sink: Fixed,
    /// How far the ground under its middle falls for each tile to the right.
    pub incline: Fixed,
}

/// The player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerView {
    /// Its place and motion.
    pub body: BodyView,
    /// From 1 down to 0.
    pub life: f64,
    /// False from a death until the respawn.
    pub alive: bool,
    /// Whether it is ducking.
    pub ducking: bool,
    /// Whether it holds on to a ladder.
    pub climbing: bool,
    /// Whether it is wholly inside cover.
    pub hidden: bool,
    /// How much longer it flashes and cannot be hurt.
    pub invulnerable_ticks: u32,
    /// Whether a knock-back has the controls.
    pub stunned: bool,
    /// Whether a dash is under way.
    pub dashing: bool,
    /// The side of the wall that it slides down.
    pub wall: Option<Facing>,
    /// How many more jumps it can make in the air.
    pub air_jumps_left: u32,
    /// Whether a press would start a dash now.
    pub can_dash: bool,
}

/// What a monster is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MonsterState {
    /// A wanderer at rest, or a patrol with no room to walk.
    Idle,
    /// Walking to and fro.
    Patrol,
    /// Roaming.
    Wander,
    /// Standing watch.
    Guard,
    /// Running at a target that it sees.
    Chase,
    /// Going to where it last saw a target, looking about, or going home.
    Search,
    /// Winding up, striking or recovering.
    Attack,
    /// Reeling from a hit.
    Hurt,
    /// Running away.
    Flee,
    /// Gone until the player respawns, or a spawner's that is not out.
    Dead,
}

impl MonsterState {
    /// What `ledge simulate` and the overlay call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Patrol => "patrol",
            Self::Wander => "wander",
            Self::Guard => "guard",
            Self::Chase => "chase",
            Self::Search => "search",
            Self::Attack => "attack",
            Self::Hurt => "hurt",
            Self::Flee => "flee",
            Self::Dead => "dead",
        }
    }
}

/// The parts of an attack, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackPhase {
    /// The harmless warning.
    WindUp,
    /// The attack box is live.
    Strike,
    /// The pause afterwards.
    Recover,
}

/// An attack under way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AttackView {
    /// The part that it is in.
    pub phase: AttackPhase,
    /// How much of that part has passed, from 0 to 1.
    pub progress: f32,
    /// Where it hurts during the strike, or the point that it shoots from.
    pub bounds: Rect,
}

/// A monster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MonsterView<'a> {
    /// Its place in the order of ids, which holds until the next reload.
    pub index: usize,
    /// Its entity, or for a spawner's `spawner#number`, with numbers from 1 to the spawner's limit.
    pub id: &'a EntityId,
    /// The index of the spawner that releases it, among the things.
    pub spawner: Option<usize>,
    /// How its kind gets about.
    pub movement: Movement,
    /// Its row in the game's table of monsters.
    pub kind: &'a Name,
    /// The name of its figure: that of its kind, unless the kind states another.
    pub figure: &'a Name,
    /// The name of its set of sounds, likewise.
    pub sounds: &'a Name,
    /// Its place and motion.
    pub body: BodyView,
    /// What it is doing.
    pub state: MonsterState,
    /// How many more hits kill it.
    pub life: u32,
    /// How many its kind starts with.
    pub full_life: u32,
    /// How much longer it flashes and cannot be hurt.
    pub invulnerable_ticks: u32,
    /// Its attack, while its state is [`MonsterState::Attack`].
    pub attack: Option<AttackView>,
    /// The box in which it notices the middle of a target that nothing hides.
    pub sight: Rect,
}

/// A mover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoverView<'a> {
    /// Its place in the order of ids, which holds until the next reload.
    pub index: usize,
    /// Its entity.
    pub id: &'a EntityId,
    /// Where it is.
    pub bounds: Rect,
    /// How far it moved during the last tick.
    pub velocity: Vector,
    /// Whether only its top holds.
    pub one_way: bool,
    /// Whether wires lead to it.
    pub wired: bool,
    /// False while its wires hold it still.
    pub running: bool,
}

/// A straight stretch of a mover's round trip, or a pause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoverLeg {
    /// The first tick of the mover's [clock](crate::World::mover_clock) on which it starts it.
    /// It does so again after each round trip.
    pub start_tick: u64,
    /// How long it takes. The legs of a mover add up to its round trip.
    pub ticks: u64,
    /// The mover's top-left corner at its start.
    pub from: Vector,
    /// How far the mover goes in each tick.
    pub velocity: Vector,
}

/// A spell in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpellView {
    /// Its middle.
    pub centre: Vector,
    /// The box in which it hits monsters.
    pub bounds: Rect,
    /// How far it moved during the last tick.
    pub velocity: Vector,
    /// How much of its flight has passed, from 0 to 1.
    pub progress: f32,
}

/// A monster's projectile in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProjectileView {
    /// The index of the monster that shot it.
    pub monster: usize,
    /// Its middle.
    pub centre: Vector,
    /// The box in which it hits.
    pub bounds: Rect,
    /// How far it moves in a tick.
    pub velocity: Vector,
    /// How much of its flight has passed, from 0 to 1.
    pub progress: f32,
}

/// A cell that is crumbling or gone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WornCell {
    /// Where it is.
    pub cell: Cell,
    /// What the level has there.
    pub glyph: Glyph,
    /// Whether it is air for now.
    pub gone: bool,
    /// From 0 to 1: how far it has crumbled, or once gone, how far it has regrown.
    pub progress: f32,
}

/// The exit that the player left by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExitView<'a> {
    /// Its entity.
    pub id: &'a EntityId,
    /// The level that it leads to, if not the next.
    pub level: Option<&'a Name>,
    /// The entrance there, if not the start.
    pub entrance: Option<&'a Name>,
}

/// The decoy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DecoyView {
    /// Its place and motion.
    pub body: BodyView,
    /// How much of its time is left, from 1 to 0.
    pub time_left: f32,
}

/// The type of an entity that stays in its place and reacts to bodies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are those of the entity")]
pub enum ThingKind {
    /// Active once it is taken.
    Crystal,
    /// Active once it is taken.
    Key { colour: Name },
    /// Active while it is open.
    Door { colour: Name },
    /// Never active: see [`EventKind::Bounced`](crate::EventKind::Bounced).
    Spring { height: i32 },
    /// Active while it is where the player would respawn.
    Checkpoint,
    /// Active while its text shows.
    Sign { text: Name },
    /// Active once the level is won.
    Exit,
    /// Never active.
    Entrance { name: Name },
    /// Active while it is on.
    Switch,
    /// Active while it is on.
    Plate,
    /// Active while it is on.
    Trigger,
    /// Active while it is on and has not run out.
    Spawner,
    /// Of a type of the game's own that has an effect. Active once it is taken, used up or on.
    Custom { type_name: Name, effect: Effect },
}

/// An entity that stays in its place and plays a part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ThingView<'a> {
    /// Its place in the order of ids, which holds until the next reload.
    pub index: usize,
    /// Its entity.
    pub id: &'a EntityId,
    /// Its type.
    pub kind: &'a ThingKind,
    /// Its entity's `at`.
    pub cell: Cell,
    /// A door's solid box, or the box in which any other thing reacts.
    pub bounds: Rect,
    /// The middle of its bottom edge, which is on the slope that it stands on.
    pub feet: Vector,
    /// What this means depends on its [type](ThingKind).
    pub active: bool,
    /// Whether wires lead to it.
    pub wired: bool,
    /// From 1 to 0, while the time of a switch or a plate runs out.
    pub time_left: Option<f32>,
}
