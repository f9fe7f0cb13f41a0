//! The player's size, speed, jump and fall, as plain numbers.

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
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rise {
    pub height: f64,
    pub ticks: f64,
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
    rising_pull: f64,
}

impl Physique {
    pub fn new(abilities: Abilities, level_height: i32) -> Self {
        let depths = abilities.fall().scan(0.0, |depth, speed| {
            *depth += speed.to_f64();
            Some(*depth)
        });
        let depths = depths.take_while(|depth| *depth < f64::from(level_height) + SKY).take(LONGEST_FALL_TICKS);
        Self {
            abilities,
            width: abilities.size.x.to_f64(),
            height: abilities.size.y.to_f64(),
            ducked_height: (abilities.size.y / 2).to_f64(),
            columns: abilities.size.x.ceil(),
            run_speed: abilities.run_speed.to_f64(),
            climb_speed: abilities.climb_speed.to_f64(),
            braking: abilities.air_stopping.max(abilities.air_speeding_up).to_f64(),
            coyote_ticks: abilities.coyote_ticks.into(),
            jump: jump_from(&abilities, 0.0),
            fall: Fall { depths: depths.collect() },
            rising_pull: abilities.rising_pull().to_f64(),
        }
    }

    /// A held jump from ground that rises at `lift`.
    pub fn jump_from(&self, lift: f64) -> Rise {
        if lift > 0.0 { jump_from(&self.abilities, lift) } else { self.jump }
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

fn jump_from(abilities: &Abilities, lift: f64) -> Rise {
    let add = |rise: Rise, step: Fixed| Rise { height: rise.height + step.to_f64(), ticks: rise.ticks + 1.0 };
    abilities.jump(Fixed::from_f64(lift)).fold(Rise { height: 0.0, ticks: 0.0 }, add)
}
