//! Cuts one slice into its shafts, and finds all in each that can start a new flight.

use std::ops::Range;

use ledge_format::{Area, Cell, Shape};
use ledge_sim::Abilities;

use super::{
    flight::{Ballistics, Flight, HAIR},
    machines::Setting,
    shafts::{Footing, Shaft, Support, span},
};
use crate::chart::{Bounds, Chart, Fill, Gap, MoverRoute, Reading, Role, Thing, Tile};

pub(super) struct Cutter<'a> {
    chart: &'a Chart,
    ballistics: &'a Ballistics<'a>,
    setting: &'a Setting,
    slice: i32,
    /// Those that the body covers.
    columns: Range<i32>,
    /// How far a slope can lift or lower a body within a tick. It touches what it would have on the flat, too.
    shove: f64,
}

impl Reading for Cutter<'_> {
    #[inline]
    fn cell(&self, x: i32, y: i32, tile: &Tile) -> Fill {
        // A body misses the solid part of sideways spikes unless it goes on past their base.
        let is_missed = tile.shape.points().is_some_and(|[tips, _]| tips != 0 && !self.columns.contains(&(x - tips)));
        match tile.shape {
            Shape::Empty => Fill::Air,
            _ if tile.is_fragile() && self.setting.is_gone(self.chart, Cell::new(x, y)) => Fill::Air,
            _ if is_missed || tile.is_fragile() => Fill::Ledge,
            // A small body fits between them and the foot of a slope in the same row.
            Shape::SpikesDown if self.tiles(y).any(|other| other.shape.slope().is_some()) => Fill::Ledge,
            _ => self.chart.fill(x, y, tile),
        }
    }

    fn thing(&self, thing: &Thing) -> Fill {
        match thing.role {
            Role::Door(lock) if !self.setting.is_open(lock) => Fill::block(false),
            _ => Fill::Air,
        }
    }
}

impl<'a> Cutter<'a> {
    pub fn cut(chart: &'a Chart, ballistics: &'a Ballistics<'a>, setting: &'a Setting, slice: i32) -> Vec<Shaft> {
        let (first, count) = (slice / 2, chart.physique.columns + slice % 2);
        let fastest = ballistics.fastest_across + chart.physique.dash.speed;
        let around = fastest.ceil() as i32 + 1;
        let has_slope = |x| (0..chart.height).any(|y| chart.shape(x, y).slope().is_some());
        let is_near_slope = chart.ground.has_slopes && (first - around..first + count + around).any(has_slope);
        let shove = if is_near_slope { fastest } else { 0.0 };
        let cutter = Self { chart, ballistics, setting, slice, columns: first..first + count, shove };

        let gaps = chart.gaps(first, count, &cutter);
        let height = chart.physique.ducked_height;
        let mut shafts: Vec<_> = gaps.iter().map(|gap| Shaft::new(slice, gap.ceiling + height, gap.floor)).collect();
        for (gap, shaft) in gaps.iter().zip(&mut shafts) {
            cutter.add_floors(gap, shaft);
            cutter.add_cells(gap, shaft);
        }
        cutter.add_things(&mut shafts);
        cutter.add_movers(&mut shafts);
        for [top, bottom] in ballistics.prey.heights(first, count) {
            let to = bottom + chart.physique.height;
            cutter.add_to_all(&mut shafts, Footing::Spring, [top, to], &|y| ballistics.stomp(y));
        }
        shafts
    }

    /// Adds what acts on feet from `from` down to `to`, with the flight that it starts from the highest of them.
    fn add(&self, shaft: &mut Shaft, footing: Footing, [from, to]: [f64; 2], launch: &dyn Fn(f64) -> Flight) {
        if from <= shaft.bottom + HAIR && to >= shaft.top - HAIR {
            let top = from.clamp(shaft.top, shaft.bottom);
            let launch = Flight { peak: launch(top).peak - self.shove, ..launch(top) };
            shaft.supports.push(Support { footing, top, bottom: to.clamp(top, shaft.bottom), launch });
        }
    }

    fn add_to_all(&self, shafts: &mut [Shaft], footing: Footing, feet: [f64; 2], launch: &dyn Fn(f64) -> Flight) {
        among(shafts, feet).for_each(|shaft| self.add(shaft, footing, feet, launch));
    }

    fn tiles(&self, row: i32) -> impl Iterator<Item = &Tile> {
        self.columns.clone().map(move |x| self.chart.tile(x, row))
    }

    /// A jump from `y` off what `row` holds.
    fn jump_off(&self, row: i32, y: f64) -> Flight {
        self.ballistics.jump(y, self.tiles(row).map(|tile| tile.conveyor.abs()).fold(0.0, f64::max), 0.0)
    }

    /// Whether feet at `y` on what `row` holds mean death, so that no jump starts there.
    fn kills(&self, row: i32, y: f64) -> bool {
        let mut under = self.tiles(row).filter(|tile| tile.shape != Shape::Empty).peekable();
        let is_lava = |tile: &Tile| tile.is_deadly && tile.shape == Shape::Empty && !tile.is_fragile();
        let is_deadly_on_top = |tile: &Tile| tile.is_deadly && tile.shape != Shape::SpikesDown;
        under.peek().is_some() && under.all(is_deadly_on_top) || self.tiles(y.ceil() as i32 - 1).any(is_lava)
    }

    fn add_floors(&self, gap: &Gap, shaft: &mut Shaft) {
        let ledges = gap.ledges.iter().map(|row| (*row, f64::from(*row), false));
        // The lowest surface of a slope may be its cell's bottom.
        let floor_row = (gap.floor - HAIR).floor() as i32;
        let is_sloped = self.tiles(floor_row).any(|tile| tile.shape.slope().is_some() && !tile.is_fragile());
        let floor = (gap.floor.is_finite() && !is_sloped).then_some((gap.floor as i32, gap.floor, gap.is_spiked));
        for (row, y, is_spiked) in ledges.chain(floor).filter(|(row, y, _)| !self.kills(*row, *y)) {
            let is_spiked = is_spiked || self.tiles(row).all(|tile| tile.hurts || tile.shape == Shape::Empty);
            self.add(shaft, if is_spiked { Footing::Other } else { Footing::Floor }, [y, y], &|y| {
                self.jump_off(row, y)
            });
        }
    }

    /// Adds the ladders, slopes, harmful cells and walls in and beside a gap.
    fn add_cells(&self, gap: &Gap, shaft: &mut Shaft) {
        let (chart, ballistics, body) = (self.chart, self.ballistics, &self.chart.physique);
        let rows = (gap.ceiling.max(0.0) as i32)..(gap.floor.min(f64::from(chart.height)).ceil() as i32);
        let touching = |margin: i32| self.columns.start - margin..self.columns.end + margin;
        // The body of a wider slice is never against a wall, but may be near enough to jump off it.
        let is_narrow = self.slice % 2 == 0;
        let is_near_walls = is_narrow || f64::from(body.columns) - body.width <= Abilities::WALL_REACH.to_f64() + HAIR;
        for x in touching(1) {
            let is_within = self.columns.contains(&x);
            for y in rows.start - i32::from(is_within)..=rows.end {
                let (tile, top) = (chart.tile(x, y), f64::from(y));
                let is_first = |is_like: &dyn Fn(i32) -> bool| y <= rows.start || !is_like(y - 1);
                let end =
                    |is_like: &dyn Fn(i32) -> bool| f64::from((y..rows.end).find(|y| !is_like(*y)).unwrap_or(rows.end));
                if tile.shape == Shape::Empty && !tile.hurts {
                    continue;
                }
                let is_ladder = |y| chart.is_ladder(x, y);
                if is_within && rows.contains(&y) && is_ladder(y) && is_first(&is_ladder) {
                    let feet = [top, end(&is_ladder) + body.height];
                    self.add(shaft, Footing::Other, feet, &|y| ballistics.jump(y, 0.0, 0.0));
                }
                let [high, low] = tile.surface(0.0, 1.0).map(|depth| top + depth);
                if is_within && rows.contains(&y) && low > top && (low > high || tile.is_fragile()) {
                    // A body in the air climbs a slope's face too, and keeps its speed.
                    let launch = |feet| ballistics.off_slope(self.jump_off(y, feet));
                    self.add(shaft, if tile.hurts { Footing::Spring } else { Footing::Slope }, [high, low], &launch);
                }
                if tile.hurts && (is_within || is_narrow) {
                    let feet = [high - ballistics.fastest_rise - self.shove, top + 1.0 + body.height];
                    if feet[0] <= shaft.bottom && (y >= rows.start || tile.shape != Shape::Spikes) {
                        shaft.lowest_harm = shaft.lowest_harm.max(feet[1]);
                        // The throw comes at the end of the tick, by when the body may have risen.
                        if !tile.is_deadly {
                            self.add(shaft, Footing::Harm, feet, &|y| ballistics.knock_back(y));
                        }
                    }
                }
                let is_wall = |y| {
                    let tile = chart.tile(x, y);
                    let is_there = !is_within || tile.is_fragile();
                    // The base of sideways spikes is harmless.
                    let is_wall =
                        |[tips, _]: [i32; 2]| !tile.hurts || !is_within && tips * (x - self.columns.start) > 0;
                    is_there && !tile.is_hollow() && !tile.hurts || tile.shape.points().is_some_and(is_wall)
                };
                let is_beside = (0..chart.width).contains(&x) && rows.contains(&y) && (is_near_walls || is_within);
                if body.wall_jump.is_some() && is_beside && is_wall(y) && is_first(&is_wall) {
                    self.add_wall(shaft, top, end(&is_wall));
                }
            }
        }
    }

    fn add_wall(&self, shaft: &mut Shaft, top: f64, bottom: f64) {
        let (ballistics, body) = (self.ballistics, &self.chart.physique);
        // The floor of a gap, or its ceiling, is no wall.
        if body.wall_jump.is_some() && top < shaft.bottom && bottom > shaft.top - body.ducked_height {
            self.add(shaft, Footing::Wall, [top, bottom + body.height], &|y| ballistics.wall_jump(y));
        }
    }

    fn add_things(&self, shafts: &mut [Shaft]) {
        let (chart, ballistics, height) = (self.chart, self.ballistics, self.chart.physique.height);
        let (first, count) = (self.columns.start, self.columns.len() as i32);
        let near = chart.things_in(first - 1, count + 2).map(|(_, thing)| thing);
        let doors: Vec<_> = near.filter(|thing| matches!(thing.role, Role::Door(_))).map(|door| door.bounds).collect();
        for &Bounds { top, bottom, .. } in &doors {
            among(shafts, [top, bottom + height]).for_each(|shaft| self.add_wall(shaft, top, bottom));
        }
        for (index, thing) in chart.things_in(first, count) {
            let Bounds { top: from, bottom: to, .. } = thing.bounds.grown(0.0, self.shove);
            let from = from - if self.is_cut_into(thing, &doors) { ballistics.fastest_rise } else { 0.0 };
            // It acts at the end of the tick, by when the body may have risen past it.
            let passing = [from - ballistics.fastest_rise, to + height];
            match thing.role {
                // A door holds for the tick on which it opens, which is enough for a jump.
                Role::Door(_) => {
                    self.add_to_all(shafts, Footing::Other, [thing.bounds.top; 2], &|y| ballistics.jump(y, 0.0, 0.0))
                }
                Role::Spring { height: lift } => {
                    let launch = ballistics.bounce(thing.bounds, lift + Abilities::SPRING_MARGIN.to_f64());
                    self.add_to_all(shafts, Footing::Spring, [from, to + height], &|_| launch);
                }
                Role::Bouncer { height: lift } => {
                    let launch = |y| ballistics.bounce(Bounds { bottom: y, ..thing.bounds }, lift);
                    self.add_to_all(shafts, Footing::Spring, passing, &launch);
                }
                Role::Hazard => {
                    self.add_to_all(shafts, Footing::Harm, passing, &|y| ballistics.knock_back(y));
                    among(shafts, passing).for_each(|shaft| shaft.lowest_harm = shaft.lowest_harm.max(passing[1]));
                }
                Role::Other | Role::Heal { .. } => {}
                Role::Exit | Role::Checkpoint | Role::Crystal | Role::Key(_) | Role::Source(_) => {
                    let ducked = chart.physique.ducked_height;
                    let beside = among(shafts, [from, to + height]);
                    let open_to_it = beside.filter(|shaft| from < shaft.bottom && to > shaft.top - ducked);
                    open_to_it.for_each(|shaft| shaft.things.push((index, to + height)));
                }
            }
        }
    }

    /// Whether `thing` lies in a wall or a door where a head that is slid round a corner above can drag the feet
    /// through it.
    fn is_cut_into(&self, thing: &Thing, doors: &[Bounds]) -> bool {
        let (chart, Thing { cell, bounds, .. }) = (self.chart, *thing);
        let is_buried = !chart.tile(cell.x, cell.y).is_hollow() || doors.iter().any(|door| door.overlaps(bounds));
        let above = Bounds { top: bounds.top - chart.physique.height - 1.0, bottom: bounds.top, ..bounds };
        let above = above.grown(chart.physique.width + 0.5, 0.0);
        let has_corner = || {
            let cells = Area::spanning(
                Cell::new(above.left as i32, above.top as i32),
                Cell::new(above.right as i32, cell.y - 1),
            );
            cells
                .cells()
                .any(|cell| !chart.tile(cell.x, cell.y).is_hollow() && !chart.tile(cell.x, cell.y + 1).is_rock())
                || chart.things_at(above).any(|thing| matches!(thing.role, Role::Door(_)))
                || chart.movers_between(above.left, above.right).any(|(_, mover)| mover.swept.overlaps(above))
        };
        is_buried && [-1, 1].iter().any(|side| !chart.tile(cell.x + side, cell.y).is_rock()) && has_corner()
    }

    fn add_movers(&self, shafts: &mut [Shaft]) {
        let (chart, ballistics, [left, right]) = (self.chart, self.ballistics, span(self.chart, self.slice));
        let margin = chart.physique.width / 2.0 + 1.0;
        for (_, mover) in chart.movers_between(left - margin, right + margin) {
            let parked = (!self.setting.may_travel(mover.drive)).then(|| mover.parked());
            let mover = parked.as_ref().unwrap_or(mover);
            let footing = if mover.one_way { Footing::Other } else { Footing::Crusher };
            self.along(mover, 0.0, |feet| {
                self.add_to_all(shafts, footing, feet, &|y| ballistics.jump(y, mover.fastest_across, mover.fastest_up));
                for shaft in among(shafts, feet).filter(|_| !mover.one_way) {
                    shaft.push = shaft.push.max(mover.fastest_across);
                }
                // It can also shove a body that something else has thrown, which matters where that beats a jump.
                if ballistics.highest_throw > chart.physique.jump.height {
                    self.add_to_all(shafts, Footing::Spring, feet, &|y| ballistics.shoved(y));
                }
            });
            if !mover.one_way && chart.physique.wall_jump.is_some() {
                self.along(mover, Abilities::WALL_REACH.to_f64(), |feet| {
                    self.add_to_all(shafts, Footing::Wall, feet, &|y| ballistics.wall_jump(y));
                });
            }
        }
    }

    /// The heights of feet that are within `margin` of `mover`. A mover is taken to be all along its way at once,
    /// to stop nothing, and to give its greatest speeds everywhere.
    fn along(&self, mover: &MoverRoute, margin: f64, mut found: impl FnMut([f64; 2])) {
        let (half, [left, right]) = (self.chart.physique.width / 2.0 + HAIR + margin, span(self.chart, self.slice));
        for leg in &mover.legs {
            // On a slant it makes its two moves in turn, and so strays from the line by a tick.
            let stray = if leg.velocity[1] == 0.0 { 0.0 } else { leg.velocity[0].abs() };
            let (least, most) = (left - half - stray - mover.width, right + half + stray);
            let ([x0, y0], [x1, y1]) = (leg.from, leg.end());
            if x0.max(x1) < least || x0.min(x1) > most {
                continue;
            }
            let at = |x: f64| y0 + (y1 - y0) * ((x - x0) / (x1 - x0)).clamp(0.0, 1.0);
            let (a, b) = if x0 == x1 { (y0, y1) } else { (at(least), at(most)) };
            let below = if mover.one_way { 0.0 } else { mover.height + self.chart.physique.height };
            found([a.min(b) - HAIR, a.max(b) + below + HAIR]);
        }
    }
}

/// The shafts that hold feet anywhere from `from` down to `to`.
fn among(shafts: &mut [Shaft], [from, to]: [f64; 2]) -> impl Iterator<Item = &mut Shaft> {
    let first = shafts.partition_point(|shaft| shaft.bottom + HAIR < from);
    shafts[first..].iter_mut().take_while(move |shaft| shaft.top - HAIR <= to)
}
