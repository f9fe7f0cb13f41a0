//! What the tuning lets the player do, for those who reason about a level instead of playing it.

use crate::{
    Fixed, Vector, body::SPRING_MARGIN, gravity::Gravity, monster::LEAP_COLUMNS, space::SPIKES_TOP, tuning::Tuning,
};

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
    gravity: Gravity,
}

impl Abilities {
    /// How far above the floor that it promises a spring's launch peaks.
    pub const SPRING_MARGIN: Fixed = SPRING_MARGIN;
    /// How far below its cell's top the top of spikes is.
    pub const SPIKES_TOP: Fixed = SPIKES_TOP;
    /// The most columns that a monster's leap covers.
    pub const MONSTER_LEAP_COLUMNS: i32 = LEAP_COLUMNS;

    pub(crate) fn new(Tuning { player, gravity, corner_help, .. }: &Tuning) -> Self {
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
            gravity: *gravity,
        }
    }

    /// How far each tick of a held jump rises, from ground that itself rises at `lift`.
    pub fn jump(&self, lift: Fixed) -> impl Iterator<Item = Fixed> {
        let first = -(self.gravity.jump_speed + lift);
        let speeds = std::iter::successors(Some(first), |speed| Some(self.gravity.pull_held(*speed)));
        speeds.take_while(|speed| *speed < Fixed::ZERO).map(|speed| -speed)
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
