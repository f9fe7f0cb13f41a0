//! Bounds on a body in the air: how high it can still be after going a given way sideways.

use ledge_format::{Game, Shape};
use ledge_sim::{Abilities, Fixed};

use crate::chart::{Bounds, Chart, Fall, LONGEST_FALL_TICKS, MoverRoute, Physique, Role};

/// Covers the order of the moves within a tick, and a launch that comes at the end of its tick.
const MARGIN_TICKS: f64 = 2.0;
/// Covers rounding in the simulation's own numbers.
pub(super) const HAIR: f64 = 1e-4;
const MOST_COUNTED_BLOWS: f64 = 16.0;

/// A body that will never be above `peak`, but for knock-backs, and has stopped rising once `ticks` is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Flight {
    pub peak: f64,
    /// The least time since the peak.
    pub ticks: f64,
    /// The most that it goes sideways in a tick.
    pub speed: f64,
}

impl Flight {
    /// Whether it gets everywhere that `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        self.peak <= other.peak && self.ticks <= other.ticks && self.speed >= other.speed
    }
}

/// How flights start and fall in one level.
pub(super) struct Ballistics<'a> {
    physique: &'a Physique,
    /// With the best use of every blow that a monster could land, anywhere.
    pub fall: Fall,
    pub has_blows: bool,
    /// The margin, and the time that speed left over from a ladder or a hit can save.
    head_start: f64,
    /// The most that the player rises in one tick.
    pub fastest_rise: f64,
}

impl<'a> Ballistics<'a> {
    pub fn new(chart: &'a Chart, game: &Game) -> Self {
        let (physique, abilities) = (&chart.physique, &chart.physique.abilities);
        let kinds = chart.world.monsters().filter_map(|monster| game.monsters.get(monster.kind));
        let harms = kinds.flat_map(|kind| [kind.damage, kind.damage * game.player.duck_damage, kind.contact_damage]);
        let least_harm = harms.filter(|harm| *harm > 0.0).reduce(f64::min);

        // Speed above a run's lasts while the player is stunned, and then until the air has slowed it.
        let slowing = abilities.air_stopping.min(abilities.air_speeding_up).to_f64();
        let ticks_saved_by = |speed: Fixed, stun_ticks: u32| {
            let excess = (speed.to_f64() - physique.run_speed).max(0.0);
            excess * (f64::from(stun_ticks + 1) + excess / slowing / 2.0) / physique.run_speed
        };
        let by_hit = ticks_saved_by(abilities.knock_back_speed, abilities.stun_ticks);
        let has = |shape| (0..chart.height).any(|y| (0..chart.width).any(|x| chart.shape(x, y) == shape));
        let sources = [
            (by_hit, least_harm.is_some() || by_hit > 0.0 && has(Shape::Spikes)),
            (ticks_saved_by(abilities.climb_speed, 0), physique.climb_speed > physique.run_speed && has(Shape::Ladder)),
        ];
        let left_over = sources.into_iter().filter(|(_, exists)| *exists).map(|(ticks, _)| ticks).fold(0.0, f64::max);
        let springs = chart.things.iter().filter_map(|thing| match thing.role {
            Role::Spring { height } => Some(height + Abilities::SPRING_MARGIN.to_f64() + lowest_bounce(physique)),
            _ => None,
        });
        let highest_throw = springs.fold(abilities.knock_back_height.to_f64(), f64::max);
        let lift = chart.movers.iter().map(|mover| mover.fastest_up).fold(0.0, f64::max);
        let speeds = [
            abilities.rising_pull().to_f64() * (physique.ticks_to_rise(highest_throw) + 1.0),
            abilities.jump(Fixed::from_f64(lift)).next().unwrap_or_default().to_f64(),
            physique.climb_speed,
        ];
        Self {
            physique,
            fastest_rise: speeds.into_iter().fold(0.0, f64::max) + lift,
            fall: match least_harm {
                Some(harm) => fall_with_blows(physique, (1.0 / harm).ceil(), by_hit),
                None => physique.fall.clone(),
            },
            has_blows: least_harm.is_some(),
            head_start: MARGIN_TICKS + left_over,
        }
    }

    /// The highest that its feet can be from now on.
    #[inline]
    pub fn highest(&self, flight: &Flight) -> f64 {
        flight.peak + self.fall.depth_after(flight.ticks)
    }

    fn launch(&self, peak: f64, rise_ticks: f64, carried: f64) -> Flight {
        Flight { peak: peak - HAIR, ticks: -rise_ticks - self.head_start, speed: self.physique.run_speed + carried }
    }

    /// From ground at `y` that goes `carried` sideways and `lift` up, as late as the ground still counts.
    pub fn jump(&self, y: f64, carried: f64, lift: f64) -> Flight {
        let rise = self.physique.jump_from(lift);
        self.launch(y - rise.height, rise.ticks + self.physique.coyote_ticks, carried)
    }

    /// From a spring of that `height`. Each mover on the way up may shove the body higher once, at no loss of speed.
    pub fn bounce(&self, spring: Bounds, height: f64, movers: &[MoverRoute]) -> Flight {
        let (body, height) = (self.physique, height + Abilities::SPRING_MARGIN.to_f64());
        let flight = self.throw(spring.bottom - height, height + lowest_bounce(body));
        let fastest = movers.iter().map(|mover| mover.fastest_across).fold(0.0, f64::max);
        let way_up = Bounds { top: flight.peak, ..spring };
        let way_up =
            way_up.grown(body.width - flight.ticks * (flight.speed + 2.0 * fastest), lowest_bounce(body) + 1.0);
        let shoves = movers.iter().filter(|mover| mover.swept.overlaps(way_up)).map(|mover| {
            let can_squeeze = !mover.one_way && mover.fastest_across > 0.0;
            mover.fastest_up + if can_squeeze { body.abilities.corner_help.to_f64() } else { 0.0 }
        });
        Flight { peak: flight.peak - shoves.sum::<f64>(), ..flight }
    }

    pub fn knock_back(&self, y: f64) -> Flight {
        let height = self.physique.abilities.knock_back_height.to_f64();
        self.throw(y - height, height)
    }

    /// Between the touch and the throw the body may yet be slid round a corner.
    fn throw(&self, peak: f64, height: f64) -> Flight {
        let slide_ticks = self.physique.abilities.corner_help.to_f64() / self.physique.run_speed;
        self.launch(peak, self.physique.ticks_to_rise(height) + slide_ticks, 0.0)
    }

    pub fn drop(&self, y: f64) -> Flight {
        self.launch(y, 0.0, 0.0)
    }

    /// `flight` after it has had to be as low as `y`, which a body cannot undo once it has stopped rising.
    pub fn under(&self, flight: Flight, y: f64) -> Flight {
        let rising_ticks = (-flight.ticks).max(0.0);
        let lowered =
            Flight { peak: y - HAIR - self.physique.rise_within(rising_ticks), ticks: -rising_ticks, ..flight };
        // Either bound holds. The new one forgets the speed of the fall, so it must be clearly lower.
        if self.highest(&lowered) > self.highest(&flight) + 1.0 { lowered } else { flight }
    }
}

/// How far below a spring's floor a launch can start: the head touches it, in a tick of the fastest fall.
fn lowest_bounce(physique: &Physique) -> f64 {
    physique.height + physique.fall.top_speed()
}

/// Each blow lifts the body and starts its fall afresh. As falls speed up, equal parts lose the least height, but
/// a part between two blows lasts for as long as the player is invulnerable.
fn fall_with_blows(physique: &Physique, most_blows: f64, ticks_saved: f64) -> Fall {
    let Physique { abilities, fall, .. } = physique;
    let lift = abilities.knock_back_height.to_f64() + HAIR;
    let lift_ticks = physique.ticks_to_rise(lift) + 1.0;
    let least_between = (f64::from(abilities.invulnerable_ticks) - lift_ticks).max(0.0);
    let drop = |ticks: f64| {
        let [before, after] = [ticks, ticks + 1.0].map(|ticks| fall.depth_after(ticks));
        before + (after - before) * ticks.fract()
    };
    let with_blows = |blows: f64, ticks: f64| {
        let falling = (ticks - blows * (lift_ticks + ticks_saved)).max(0.0);
        let between = (falling / (blows + 1.0)).max(least_between);
        let at_ends = (falling - (blows - 1.0) * between).max(0.0) / 2.0;
        (blows - 1.0) * drop(between) + 2.0 * drop(at_ends) - blows * lift
    };
    // For more blows than are worked out one by one, only the parts between them are counted.
    let counted = most_blows.min(MOST_COUNTED_BLOWS);
    let many =
        [counted + 1.0, most_blows].map(|blows| if most_blows > counted { with_blows(blows, 0.0) } else { f64::MAX });
    let deepest = many[0].min(many[1]).min(fall.depth_after(f64::INFINITY));

    let mut depths = Vec::new();
    while depths.last().is_none_or(|depth| *depth < deepest) && depths.len() < LONGEST_FALL_TICKS {
        let ticks = depths.len() as f64;
        depths.push((1..=counted as u32).map(|blows| with_blows(blows.into(), ticks)).fold(deepest, f64::min));
    }
    Fall { depths }
}
