//! Where a mover is, as a function of its clock alone.

use std::sync::Arc;

use ledge_format::{
    Area, Cell, EntityId,
    entity::{Mover, Needs},
};

use crate::{MoverLeg, Rect, TICKS_PER_SECOND, Vector, tuning::ticks};

/// Slower than this, in tiles a second, a mover would take days over a tile: it stands.
const LEAST_SPEED: f64 = 1e-5;

/// A straight stretch of a round trip, or a pause.
#[derive(Clone, Copy, Debug)]
struct Leg {
    start_tick: u64,
    from: Vector,
    velocity: Vector,
}

/// A mover's round trip. It reaches each point of its path on a whole tick, and so turns exactly there.
#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub id: EntityId,
    pub one_way: bool,
    pub needs: Needs,
    /// All that it ever covers.
    pub swept: Rect,
    size: Vector,
    legs: Arc<[Leg]>,
    period: u64,
    phase: u64,
}

/// A mover on one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoverPlace {
    pub bounds: Rect,
    /// How far it came during that tick. Neither part is above one tile.
    pub shift: Vector,
}

impl Track {
    pub fn new(id: &EntityId, mover: &Mover) -> Self {
        let mut points: Vec<Cell> = std::iter::once(mover.at).chain(mover.path.iter().copied()).collect();
        points.dedup();
        if mover.speed < LEAST_SPEED {
            points.truncate(1);
        }
        let far_end = points.len() - 1;
        if mover.looping {
            points.push(mover.at);
            points.dedup();
        } else {
            points.extend(points.clone().into_iter().rev().skip(1));
        }

        let (mut legs, mut tick, mut travel_ticks, mut distance) = (Vec::new(), 0, 0, 0.0);
        for (number, pair) in points.windows(2).enumerate() {
            let (dx, dy) = (f64::from(pair[1].x - pair[0].x), f64::from(pair[1].y - pair[0].y));
            distance += (dx * dx + dy * dy).sqrt();
            // Rounding the running total keeps the mean speed true over many short legs.
            let due = (distance / mover.speed * f64::from(TICKS_PER_SECOND)).round() as u64;
            let leg_ticks = due.saturating_sub(travel_ticks).max(dx.abs().max(dy.abs()) as u64);
            let (from, to) = (Vector::corner_of(pair[0]), Vector::corner_of(pair[1]));
            let velocity = Vector::new((to.x - from.x) / leg_ticks as i64, (to.y - from.y) / leg_ticks as i64);
            legs.push(Leg { start_tick: tick, from, velocity });
            travel_ticks += leg_ticks;
            tick += leg_ticks;
            if ticks(mover.pause) > 0 && (mover.looping || number + 1 == far_end || number + 2 == points.len()) {
                legs.push(Leg { start_tick: tick, from: to, velocity: Vector::ZERO });
                tick += u64::from(ticks(mover.pause));
            }
        }
        let first = Rect::of_area(Area::new(mover.at, mover.size));
        if legs.is_empty() {
            legs.push(Leg { start_tick: 0, from: first.min, velocity: Vector::ZERO });
        }
        Self {
            id: id.clone(),
            one_way: mover.one_way,
            swept: points.iter().map(|point| Rect::of_area(Area::new(*point, mover.size))).fold(first, Rect::union),
            size: first.size(),
            legs: legs.into(),
            needs: mover.needs,
            period: tick.max(1),
            phase: (mover.phase * tick as f64).round() as u64,
        }
    }

    #[inline]
    fn corner_at(&self, tick: u64) -> Vector {
        let tick = (tick + self.phase) % self.period;
        let leg = &self.legs[self.legs.partition_point(|leg| leg.start_tick <= tick) - 1];
        let elapsed = (tick - leg.start_tick) as i64;
        leg.from + Vector::new(leg.velocity.x * elapsed, leg.velocity.y * elapsed)
    }

    /// Its place on `tick`, having come from `before`.
    #[inline]
    pub fn place_after(&self, before: Vector, tick: u64) -> MoverPlace {
        let corner = self.corner_at(tick);
        MoverPlace { bounds: Rect::new(corner, corner + self.size), shift: corner - before }
    }

    pub fn legs(&self) -> impl Iterator<Item = MoverLeg> {
        let ends = self.legs.iter().skip(1).map(|leg| leg.start_tick).chain([self.period]);
        self.legs.iter().zip(ends).map(|(&Leg { start_tick, from, velocity }, end)| MoverLeg {
            start_tick: (start_tick + self.period - self.phase % self.period) % self.period,
            ticks: end - start_tick,
            from,
            velocity,
        })
    }

    pub fn place(&self, tick: u64) -> MoverPlace {
        self.place_after(self.corner_at(tick.saturating_sub(1)), tick)
    }
}
