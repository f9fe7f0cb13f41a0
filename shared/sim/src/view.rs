//! What a [`World`](crate::World) shows of itself to those who draw it, play its sounds or report on it.
//!
//! Positions are in tiles and speeds in tiles a tick. `feet` is the middle of a body's bottom edge.

use ledge_format::{Cell, EntityId, Name, entity::Facing};

use crate::{Rect, Vector};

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
    /// Gone until the player respawns.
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
    /// Where it hurts during the strike.
    pub bounds: Rect,
}

/// A monster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MonsterView<'a> {
    /// Its place in the order of ids, which holds until the next reload.
    pub index: usize,
    /// Its entity.
    pub id: &'a EntityId,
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
}

/// A straight stretch of a mover's round trip, or a pause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoverLeg {
    /// The first tick on which the mover starts it. It does so again after each round trip.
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

/// The decoy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DecoyView {
    /// Its place and motion.
    pub body: BodyView,
    /// How much of its time is left, from 1 to 0.
    pub time_left: f32,
    /// How many more blows end it.
    pub blows_left: u32,
}

/// The type of an entity that stays in its place and reacts to bodies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are those of the entity")]
pub enum ThingKind {
    /// Active once it is taken.
    Crystal,
    /// Active once it is taken.
    Key { colour: Name },
    /// Active once it is open.
    Door { colour: Name },
    /// Never active: see [`EventKind::Bounced`](crate::EventKind::Bounced).
    Spring { height: i32 },
    /// Active while it is where the player would respawn.
    Checkpoint,
    /// Active while its text shows.
    Sign { text: Name },
    /// Active once the level is won.
    Exit,
}

/// A crystal, key, door, spring, checkpoint, sign or exit.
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
    /// What this means depends on its [type](ThingKind).
    pub active: bool,
}

/// What a [`Collider`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ColliderKind {
    /// Solid terrain, a closed door or a mover.
    Solid,
    /// A top that holds from above. Its box has no height.
    OneWay,
    /// Terrain that is solid and hurts.
    Spikes,
    /// Can be climbed.
    Ladder,
    /// Hides those wholly inside.
    Cover,
    /// Where a thing reacts to a body.
    Trigger,
    /// The player, a monster or the decoy.
    Body,
    /// A spell or a live attack box.
    Attack,
    /// An attack box that is not live.
    IdleAttack,
    /// Where a monster sees, but for what walls hide.
    Sight,
}

/// One of the shapes that the simulation works with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Collider {
    /// What it does.
    pub kind: ColliderKind,
    /// Where it is.
    pub bounds: Rect,
}
