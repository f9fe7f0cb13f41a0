//! The player's size, speed, jump and fall, as plain numbers.

use ledge_format::Game;
use ledge_sim::{Abilities, Fixed};

/// No fall is followed for longer. Past its table's end a fall is taken to get no deeper.
pub(crate) const LONGEST_FALL_TICKS: usize = 20_000;
/// How far above a level's top row a fall is expected to start.
const SKY: f64 = 160.0;

/// How far below its peak a body is at the least, by the ticks since then.
#[derive(Clone, Debug)]
pub(crate) struct Fall {
    pub depths: Vec<f64>,
}

impl Fall {
    #[inline]
    pub fn depth_after(&self, ticks: f64) -> f64 {
        self.depths[(ticks as usize).min(self.depths.len() - 1)]
    }

    pub fn top_speed(&self) -> f64 {
        if let [.., before, last] = self.depths[..] { last - before } else { 0.0 }
    }

    /// For how long it stays within `depth` of its peak.
    #[inline]
    pub fn ticks_within(&self, depth: f64) -> f64 {
        self.depths.partition_point(|fallen| *fallen <= depth) as f64
    }
}

/// The way up to a peak.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rise {
    pub height: f64,
    pub ticks: f64,
}

/// A jump off a wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WallJump {
    pub rise: Rise,
    /// About how long it takes to be back at the same wall.
    pub return_ticks: f64,
}

/// A dash, or all zeros in a game that has none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dash {
    pub in_air: u32,
    pub distance: f64,
    pub speed: f64,
    /// How long it takes, or how long a run of its length does if that is longer.
    pub worth_ticks: f64,
}

pub(crate) struct Physique {
    pub abilities: Abilities,
    pub width: f64,
    pub height: f64,
    pub ducked_height: f64,
    /// The fewest columns that the body covers.
    pub columns: i32,
    pub run_speed: f64,
    pub climb_speed: f64,
    /// How much speed a tick in the air can take away.
    pub braking: f64,
    pub coyote_ticks: f64,
    /// From still ground.
    pub jump: Rise,
    pub fall: Fall,
    pub air_jumps: u32,
    pub air_jump: Rise,
    pub wall_jump: Option<WallJump>,
    pub dash: Dash,
    /// The highest bounce off a monster, or 0.
    pub stomp_height: f64,
    pub spell_radius: f64,
    pub spell_range: f64,
    rising_pull: f64,
}

impl Physique {
    pub fn new(abilities: Abilities, game: &Game, level_height: i32) -> Self {
        let depths = abilities.fall().scan(0.0, |depth, speed| {
            *depth += speed.to_f64();
            Some(*depth)
        });
        let depths = depths.take_while(|depth| *depth < f64::from(level_height) + SKY).take(LONGEST_FALL_TICKS);
        let (run_speed, braking) =
            (abilities.run_speed.to_f64(), abilities.air_stopping.max(abilities.air_speeding_up));
        let wall_jump = abilities.wall_jump.map(|jump| {
            let (push, held_ticks) = (jump.push_speed.to_f64(), f64::from(jump.push_ticks));
            let turning_ticks = push / braking.to_f64();
            let way_out = push * (held_ticks + turning_ticks / 2.0);
            let back_ticks = way_out / run_speed + run_speed / abilities.air_speeding_up.to_f64() / 2.0;
            WallJump { rise: total(abilities.rise(jump.speed)), return_ticks: held_ticks + turning_ticks + back_ticks }
        });
        let dash = abilities.dash.map(|dash| {
            let (speed, ticks) = (dash.speed.to_f64(), f64::from(dash.ticks));
            Dash {
                in_air: dash.in_air,
                distance: speed * ticks,
                speed,
                worth_ticks: ticks * (speed / run_speed).max(1.0),
            }
        });
        Self {
            air_jumps: abilities.air_jump.map_or(0, |jump| jump.jumps),
            air_jump: abilities.air_jump.map(|jump| total(abilities.rise(jump.speed))).unwrap_or_default(),
            wall_jump,
            dash: dash.unwrap_or_default(),
            stomp_height: abilities.stomp.map_or(0.0, |stomp| stomp.held_height.max(stomp.bounce_height).to_f64()),
            spell_radius: game.player.spell.size / 2.0,
            spell_range: game.player.spell.range,
            abilities,
            width: abilities.size.x.to_f64(),
            height: abilities.size.y.to_f64(),
            ducked_height: (abilities.size.y / 2).to_f64(),
            columns: abilities.size.x.ceil(),
            run_speed,
            climb_speed: abilities.climb_speed.to_f64(),
            braking: braking.to_f64(),
            coyote_ticks: abilities.coyote_ticks.into(),
            jump: total(abilities.jump(Fixed::ZERO)),
            fall: Fall { depths: depths.collect() },
            rising_pull: abilities.rising_pull().to_f64(),
        }
    }

    pub fn has_air_moves(&self) -> bool {
        self.air_jumps > 0 || self.dash.distance > 0.0
    }

    /// Whether a press of jump can count in the air.
    pub fn has_second_jumps(&self) -> bool {
        self.air_jumps > 0 || self.wall_jump.is_some()
    }

    /// A held jump from ground that rises at `lift`.
    pub fn jump_from(&self, lift: f64) -> Rise {
        if lift > 0.0 { total(self.abilities.jump(Fixed::from_f64(lift))) } else { self.jump }
    }

    /// How long a body takes that is thrown `height` up, to within a tick above.
    pub fn ticks_to_rise(&self, height: f64) -> f64 {
        (2.0 * height.max(0.0) / self.rising_pull).sqrt().ceil()
    }

    /// The most that a body rises in its last `ticks` before a peak.
    pub fn rise_within(&self, ticks: f64) -> f64 {
        self.rising_pull * ticks * (ticks + 1.0) / 2.0
    }

    /// How far the body moves while it covers one column more than the fewest.
    pub fn overhang(&self) -> f64 {
        self.width - f64::from(self.columns - 1)
    }
}

fn total(steps: impl Iterator<Item = Fixed>) -> Rise {
    let add = |rise: Rise, step: Fixed| Rise { height: rise.height + step.to_f64(), ticks: rise.ticks + 1.0 };
    steps.fold(Rise::default(), add)
}
