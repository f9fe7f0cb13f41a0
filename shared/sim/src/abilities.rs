//! What the tuning lets the player do, for those who reason about a level instead of playing it.

use ledge_format::rules::PlayerRules;

use crate::{
    Fixed, Vector,
    body::SPRING_MARGIN,
    gravity::Gravity,
    monster::LEAP_COLUMNS,
    space::{SPIKES_TOP, WALL_REACH},
    tuning::{Tuning, per_tick, ticks},
};

/// Jumping in the air.
#[derive(Clone, Copy, Debug)]
pub struct AirJump {
    /// How often between two landings.
    pub jumps: u32,
    /// How high a held one rises.
    pub height: Fixed,
    /// Its first speed upwards.
    pub speed: Fixed,
}

/// Sliding down a wall and jumping off it.
#[derive(Clone, Copy, Debug)]
pub struct WallJump {
    /// The top speed of the slide.
    pub slide_speed: Fixed,
    /// How high a held jump rises.
    pub height: Fixed,
    /// Its first speed upwards.
    pub speed: Fixed,
    /// Its speed away from the wall.
    pub push_speed: Fixed,
    /// How long that speed cannot be steered.
    pub push_ticks: u32,
}

/// A level burst ahead.
#[derive(Clone, Copy, Debug)]
pub struct Dash {
    /// How far each tick of it goes.
    pub speed: Fixed,
    /// How long it lasts.
    pub ticks: u32,
    /// The least time from its end to the next.
    pub cooldown_ticks: u32,
    /// How often it can start in the air between two landings.
    pub in_air: u32,
}

/// Landing on a monster.
#[derive(Clone, Copy, Debug)]
pub struct Stomp {
    /// How much life it takes.
    pub damage: u32,
    /// How high above the monster the player bounces.
    pub bounce_height: Fixed,
    /// The same with jump held.
    pub held_height: Fixed,
}

/// The moves that a game turns on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveTuning {
    pub any: bool,
    pub air_jump: Option<AirJump>,
    pub wall_jump: Option<WallJump>,
    pub dash: Option<Dash>,
    pub stomp: Option<Stomp>,
}

impl MoveTuning {
    pub fn new(PlayerRules { double_jump, wall_jump, dash, stomp, .. }: &PlayerRules, gravity: &Gravity) -> Self {
        let speed = |height| gravity.jump_speed_for(Fixed::from_f64(height));
        let dash_ticks = ticks(dash.time).max(1);
        Self {
            any: double_jump.enabled || wall_jump.enabled || dash.enabled || stomp.enabled,
            air_jump: double_jump.enabled.then(|| AirJump {
                jumps: double_jump.jumps,
                height: Fixed::from_f64(double_jump.height),
                speed: speed(double_jump.height),
            }),
            wall_jump: wall_jump.enabled.then(|| WallJump {
                slide_speed: per_tick(wall_jump.slide_speed),
                height: Fixed::from_f64(wall_jump.height),
                speed: speed(wall_jump.height),
                push_speed: per_tick(wall_jump.push_speed),
                push_ticks: ticks(wall_jump.push_time),
            }),
            dash: dash.enabled.then(|| Dash {
                speed: Fixed::from_f64(dash.distance) / i64::from(dash_ticks) + Fixed::EPSILON,
                ticks: dash_ticks,
                cooldown_ticks: ticks(dash.cooldown),
                in_air: dash.in_air,
            }),
            stomp: stomp.enabled.then(|| Stomp {
                damage: stomp.damage,
                bounce_height: Fixed::from_f64(stomp.bounce_height),
                held_height: Fixed::from_f64(stomp.held_height),
            }),
        }
    }
}

/// The very numbers that the simulation uses, in tiles and ticks.
#[derive(Clone, Copy, Debug)]
pub struct Abilities {
    /// The standing body. Ducking halves its height.
    pub size: Vector,
    /// The top speed of a run.
    pub run_speed: Fixed,
    /// The speed on a ladder.
    pub climb_speed: Fixed,
    /// How much speed a tick in the air adds.
    pub air_speeding_up: Fixed,
    /// How much speed a tick in the air takes away.
    pub air_stopping: Fixed,
    /// How long a jump still works after leaving an edge.
    pub coyote_ticks: u32,
    /// How far a head slides to get round a corner.
    pub corner_help: Fixed,
    /// How fast a hit throws the player back.
    pub knock_back_speed: Fixed,
    /// How high it does.
    pub knock_back_height: Fixed,
    /// How long it takes the steering away.
    pub stun_ticks: u32,
    /// The least time between two hits.
    pub invulnerable_ticks: u32,
    /// Jumps in the air, if the game has them.
    pub air_jump: Option<AirJump>,
    /// Wall jumps, likewise.
    pub wall_jump: Option<WallJump>,
    /// The dash, likewise.
    pub dash: Option<Dash>,
    /// Stomps, likewise.
    pub stomp: Option<Stomp>,
    /// Whether the player can cast the spell.
    pub has_spell: bool,
    /// Whether the player can drop the decoy.
    pub has_decoy: bool,
    gravity: Gravity,
}

impl Abilities {
    /// How far above the floor that it promises a spring's launch peaks.
    pub const SPRING_MARGIN: Fixed = SPRING_MARGIN;
    /// How far below its cell's top the top of spikes is.
    pub const SPIKES_TOP: Fixed = SPIKES_TOP;
    /// The most columns that a monster's leap covers.
    pub const MONSTER_LEAP_COLUMNS: i32 = LEAP_COLUMNS;
    /// How near a wall must be to slide down it or jump off it.
    pub const WALL_REACH: Fixed = WALL_REACH;

    pub(crate) fn new(Tuning { player, gravity, corner_help, moves, has_spell, has_decoy, .. }: &Tuning) -> Self {
        Self {
            size: player.size,
            run_speed: player.run_speed,
            climb_speed: player.climb_speed,
            air_speeding_up: player.air_grip.speeding_up,
            air_stopping: player.air_grip.stopping,
            coyote_ticks: player.coyote_ticks,
            corner_help: *corner_help,
            knock_back_speed: player.knock_back_speed,
            knock_back_height: player.knock_back_height,
            stun_ticks: player.stun_ticks,
            invulnerable_ticks: player.invulnerable_ticks,
            air_jump: moves.air_jump,
            wall_jump: moves.wall_jump,
            dash: moves.dash,
            stomp: moves.stomp,
            has_spell: *has_spell,
            has_decoy: *has_decoy,
            gravity: *gravity,
        }
    }

    /// How far each tick of a held jump rises, from ground that itself rises at `lift`.
    pub fn jump(&self, lift: Fixed) -> impl Iterator<Item = Fixed> {
        self.rise(self.gravity.jump_speed + lift)
    }

    /// The same for any held jump whose first tick rises by `speed`.
    pub fn rise(&self, speed: Fixed) -> impl Iterator<Item = Fixed> {
        self.gravity.held_rise(speed)
    }

    /// How much of its speed a rising body loses in a tick, unless it hangs or cuts its jump.
    pub fn rising_pull(&self) -> Fixed {
        self.gravity.pull(-Fixed::whole(1000)) + Fixed::whole(1000)
    }

    /// How far each tick of the slowest fall drops, which is that from the top of a held jump. It never ends.
    pub fn fall(&self) -> impl Iterator<Item = Fixed> {
        std::iter::successors(Some(Fixed::ZERO), |speed| Some(self.gravity.pull_held(*speed)))
    }
}
