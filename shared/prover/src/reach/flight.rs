//! Bounds on a body in the air: how high it can still be after going a given way sideways.

use ledge_format::{Game, Shape};
use ledge_sim::{Abilities, Fixed};

use super::fall::{Blows, slowest_fall};
use crate::{
    Stop,
    chart::{Bounds, Chart, Fall, Physique, Role},
    territory::Haunts,
};

/// Covers the order of the moves within a tick, and a launch that comes at the end of its tick.
const MARGIN_TICKS: f64 = 2.0;
/// Covers rounding in the simulation's own numbers.
pub(super) const HAIR: f64 = 1e-4;

/// A body that will never be above `peak`, but for blows and air jumps, and has stopped rising once `ticks` is 0.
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
    chart: &'a Chart,
    physique: &'a Physique,
    /// With the best use of every move in the air, and of every blow that a monster could land, anywhere.
    pub fall: Fall,
    /// Whether a body may rise again after its peak.
    pub has_lifts: bool,
    /// The margin, and the time that speed left over from a ladder, a wall or a hit can save.
    head_start: f64,
    /// The most that the player rises and goes sideways in one tick, but for a dash.
    pub fastest_rise: f64,
    pub fastest_across: f64,
    fastest_mover: f64,
    /// The most that a hit, a wall jump or a stomp lifts.
    pub highest_throw: f64,
    /// Where there may be a monster to stomp.
    pub prey: Haunts,
}

impl<'a> Ballistics<'a> {
    pub fn new(chart: &'a Chart, game: &Game, stop: Stop<'_>) -> Self {
        let (physique, abilities) = (&chart.physique, &chart.physique.abilities);
        let kinds = chart.world.monsters().filter_map(|monster| game.monsters.get(monster.kind));
        let harms = kinds.flat_map(|kind| [kind.damage, kind.damage * game.player.duck_damage, kind.contact_damage]);
        let least_harm = harms.filter(|harm| *harm > 0.0).reduce(f64::min);
        let (mut life, mut highest_spring, mut has_hazard) = (1.0, 0.0_f64, false);
        for thing in &chart.things {
            match thing.role {
                Role::Heal { amount } => life += amount,
                Role::Hazard => has_hazard = true,
                Role::Spring { height } | Role::Bouncer { height } => {
                    let height = height + Abilities::SPRING_MARGIN.to_f64() + lowest_bounce(physique);
                    highest_spring = highest_spring.max(height);
                }
                _ => {}
            }
        }

        // Speed above a run's lasts while the player cannot steer, and then until the air has slowed it.
        let slowing = abilities.air_stopping.min(abilities.air_speeding_up).to_f64();
        let ticks_saved_by = |(speed, held_ticks): (Fixed, u32)| {
            let excess = (speed.to_f64() - physique.run_speed).max(0.0);
            excess * (f64::from(held_ticks + 1) + excess / slowing / 2.0) / physique.run_speed
        };
        let (tiles, hit) = (&chart.ground.used, (abilities.knock_back_speed, abilities.stun_ticks));
        let pushes = [
            (least_harm.is_some() || has_hazard || tiles.iter().any(|tile| tile.hurts)).then_some(hit),
            tiles.iter().any(|tile| tile.shape == Shape::Ladder).then_some((abilities.climb_speed, 0)),
            abilities.wall_jump.map(|jump| (jump.push_speed, jump.push_ticks)),
        ];
        let left_over = pushes.into_iter().flatten().map(ticks_saved_by).fold(0.0, f64::max);
        let own_speed = pushes.iter().flatten().map(|(speed, _)| speed.to_f64()).fold(physique.run_speed, f64::max);
        let fastest_mover = chart.movers.iter().map(|mover| mover.fastest_across).fold(0.0, f64::max);
        let carried = tiles.iter().map(|tile| tile.conveyor.abs()).fold(fastest_mover, f64::max);

        let wall_jump = physique.wall_jump.map(|jump| jump.rise).unwrap_or_default();
        let highest_throw = abilities.knock_back_height.to_f64().max(physique.stomp_height).max(wall_jump.height);
        let lift = chart.movers.iter().map(|mover| mover.fastest_up).fold(0.0, f64::max);
        let highest = highest_spring.max(highest_throw).max(physique.air_jump.height);
        let speeds = [
            abilities.rising_pull().to_f64() * (physique.ticks_to_rise(highest) + 1.0),
            abilities.jump(Fixed::from_f64(lift)).next().unwrap_or_default().to_f64(),
            physique.climb_speed,
        ];
        let blows = least_harm.map(|harm| Blows { most: (life / harm).ceil(), ticks_saved: ticks_saved_by(hit) });
        Self {
            chart,
            physique,
            has_lifts: blows.is_some() || physique.air_jumps > 0,
            fall: slowest_fall(physique, blows),
            head_start: MARGIN_TICKS + left_over,
            fastest_rise: speeds.into_iter().fold(0.0, f64::max) + lift,
            fastest_across: own_speed + carried + fastest_mover,
            fastest_mover,
            highest_throw,
            prey: Haunts::of(chart, game, |kind| kind.stompable && abilities.stomp.is_some(), stop),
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
        let (body, rise) = (self.physique, self.physique.jump_from(lift));
        // Dashes are free for as long as the ground counts, and a jump can cut one short.
        let (dash, ticks) = (body.dash, (body.coyote_ticks + 1.0) * body.dash.speed / body.run_speed);
        let repeats =
            body.abilities.dash.is_some_and(|dash| dash.ticks + dash.cooldown_ticks <= body.abilities.coyote_ticks + 1);
        let [cut_short, earlier] = if repeats { [ticks; 2] } else { [ticks.min(dash.worth_ticks), 0.0] };
        let ticks = body.coyote_ticks + (rise.ticks + cut_short).max(earlier + dash.worth_ticks);
        self.launch(y - rise.height, ticks, carried)
    }

    /// `jump` from a slope, or what is left of any other rise that was slow enough for the slope to catch up with it.
    pub fn off_slope(&self, jump: Flight) -> Flight {
        let body = self.physique;
        let left = self.fastest_across * self.fastest_across / body.abilities.rising_pull().to_f64();
        if left <= body.jump.height {
            return jump;
        }
        Flight { peak: jump.peak + body.jump.height - left, ticks: jump.ticks - body.ticks_to_rise(2.0 * left), ..jump }
    }

    /// From a wall that the feet touch at `y`, as late as it still counts, by when they may have risen past it.
    pub fn wall_jump(&self, y: f64) -> Flight {
        let (body, rise) = (self.physique, self.physique.wall_jump.map(|jump| jump.rise).unwrap_or_default());
        let late_ticks = body.coyote_ticks + 1.0;
        let ticks = rise.ticks + late_ticks + Abilities::WALL_REACH.to_f64() / body.run_speed;
        self.launch(y - rise.height - late_ticks * self.fastest_rise, ticks, 0.0)
    }

    /// From the head of a monster at `y`.
    pub fn stomp(&self, y: f64) -> Flight {
        let height = self.physique.stomp_height;
        let flight = self.throw(y - height, 2.0 * height);
        Flight { ticks: flight.ticks - self.physique.coyote_ticks, ..flight }
    }

    /// What is left of a throw once a mover has shoved the body to `y`.
    pub fn shoved(&self, y: f64) -> Flight {
        self.throw(y - self.highest_throw, 2.0 * self.highest_throw)
    }

    /// To `height` above the bottom of `spring`. Each mover on the way up may shove the body higher once, at no loss
    /// of speed.
    pub fn bounce(&self, spring: Bounds, height: f64) -> Flight {
        let body = self.physique;
        let flight = self.throw(spring.bottom - height, height + lowest_bounce(body));
        let across = body.width - flight.ticks * self.fastest_across.max(flight.speed + 2.0 * self.fastest_mover);
        let way_up = Bounds { top: flight.peak, ..spring }.grown(across, lowest_bounce(body) + 1.0);
        let movers = self.chart.movers_between(way_up.left, way_up.right).map(|(_, mover)| mover);
        let shoves = movers.filter(|mover| mover.swept.overlaps(way_up)).map(|mover| {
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
