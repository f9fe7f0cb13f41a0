//! Makes the wells of a column and the spots in them.

use ledge_format::Shape;
use ledge_sim::Abilities;

use super::{
    Goal,
    spots::{Hold, Prize, Spot, SpotId, Spots, Well, ladder_column, middle},
};
use crate::chart::{Chart, Fill, Gap, Keys, Reading, Role, Thing, Tile};

/// How far into a thing the head must reach, for a touch to be planned on.
const TOUCH: f64 = 0.1;

/// The level as a player would read it.
struct Likely<'a> {
    chart: &'a Chart,
    keys: Keys,
    takes_hits: bool,
    /// The edges of a body in the middle of the band.
    sides: [f64; 2],
}

impl Reading for Likely<'_> {
    #[inline]
    fn cell(&self, x: i32, y: i32, tile: &Tile) -> Fill {
        match tile.shape {
            _ if tile.hurts && tile.is_hollow() && (tile.is_deadly || !self.takes_hits) => Fill::block(true),
            Shape::Empty => Fill::Air,
            _ if tile.breaks && self.chart.is_plug(x, y) => Fill::Ledge,
            _ if tile.shape.slope().is_some() => {
                let [top, _] = tile.surface(self.sides[0] - f64::from(x), self.sides[1] - f64::from(x));
                Fill::Solid { top, bottom: 1.0, hurts: tile.hurts }
            }
            _ => self.chart.fill(x, y, tile),
        }
    }

    fn thing(&self, thing: &Thing) -> Fill {
        match thing.role {
            Role::Door(lock) if !self.chart.is_open(lock, self.keys) => Fill::block(false),
            Role::Hazard if !self.takes_hits => Fill::block(true),
            _ => Fill::Air,
        }
    }
}

/// A well in the making.
struct Room<'a, 'chart> {
    spots: &'a mut Spots<'chart>,
    chart: &'chart Chart,
    keys: Keys,
    column: i32,
    x: f64,
    gap: Gap,
    /// The index of its first landing.
    first: usize,
}

impl Spots<'_> {
    pub(super) fn furnish(&mut self, keys: Keys, column: i32) {
        let (chart, x) = (self.chart, middle(self.chart, column));
        let body = chart.body_at(x, 0.0);
        let reading = Likely { chart, keys, takes_hits: self.takes_hits, sides: [body.left, body.right] };
        let things: Vec<_> = chart.things_in(column, chart.physique.columns).map(|(_, thing)| thing).collect();
        let movers: Vec<_> = chart.movers_between(x, x).map(|(index, _)| index as u32).collect();
        for gap in chart.gaps(column, chart.physique.columns, &reading) {
            let (first, Gap { ceiling, floor, has_hot_ceiling, .. }) = (self.landings.len(), &gap);
            let well =
                Well { ceiling: *ceiling, floor: *floor, has_hot_ceiling: *has_hot_ceiling, landings: 0..0, stamp: 0 };
            let mut room = Room { spots: self, chart, keys, column, x, gap, first };
            room.add_floors();
            room.add_ladders_and_walls();
            things.iter().for_each(|thing| room.add_thing(thing));
            room.add_prey();
            for index in first..room.spots.landings.len() {
                room.spots.note_sources(room.spots.landings[index].1);
            }
            movers.iter().for_each(|mover| room.add_decks(*mover));
            self.landings[first..].sort_by(|a, b| a.0.total_cmp(&b.0));
            self.wells.push(Well { landings: first..self.landings.len(), ..well });
        }
    }
}

impl Room<'_, '_> {
    fn add(&mut self, at: [f64; 2], lowest: f64, hold: Hold) -> SpotId {
        let id = self.spots.add(self.keys, self.column, at, hold);
        self.spots.landings.push((lowest.min(self.gap.floor), id));
        id
    }

    fn spot(&mut self, id: SpotId) -> &mut Spot {
        &mut self.spots.all[id as usize]
    }

    fn is_cramped(&self, y: f64) -> bool {
        y - self.gap.ceiling < self.chart.physique.height
    }

    fn floor_at(&self, is_at: impl Fn(f64) -> bool) -> Option<SpotId> {
        let mut ids = self.spots.landings[self.first..].iter().map(|(_, id)| *id);
        ids.find(|id| self.spots.get(*id).is_floor() && is_at(self.spots.get(*id).y))
    }

    fn add_floors(&mut self) {
        let (chart, ledges) = (self.chart, std::mem::take(&mut self.gap.ledges));
        for (y, is_ledge) in ledges.into_iter().map(|row| (f64::from(row), true)).chain([(self.gap.floor, false)]) {
            if y.is_finite() && y - self.gap.ceiling >= chart.physique.ducked_height {
                let under = chart.tile_under(self.x, y);
                let hold = Hold::Floor {
                    is_spiked: if is_ledge { under.hurts } else { self.gap.is_spiked },
                    is_thin: is_ledge && under.is_hollow(),
                    is_cramped: self.is_cramped(y),
                    is_sloped: under.shape.slope().is_some(),
                };
                let id = self.add([self.x, y], y, hold);
                if matches!(self.spots.goal, Goal::Floors(cells) if cells.contains(&self.spots.get(id).cell())) {
                    self.spot(id).prize = Prize::Goal;
                }
            }
        }
    }

    fn add_ladders_and_walls(&mut self) {
        let (chart, body, ladder) = (self.chart, &self.chart.physique, ladder_column(self.chart, self.column));
        for row in self.gap.ceiling.max(0.0) as i32..self.gap.floor.min(chart.height.into()) as i32 {
            let y = f64::from(row + 1);
            let is_free = |room: &Self| !room.is_cramped(y) && room.floor_at(|floor| floor == y).is_none();
            if chart.is_ladder(ladder, row) && is_free(self) {
                let reach = if chart.is_ladder(ladder, row + 1) { 0.0 } else { body.height - TOUCH };
                self.add([f64::from(ladder) + 0.5, y], y + reach, Hold::Ladder);
            }
            for (side, wall) in [(-1, self.column - 1), (1, self.column + body.columns)] {
                if body.wall_jump.is_some() && chart.is_wall(wall, row) && is_free(self) {
                    let x = self.x + f64::from(side) * (f64::from(body.columns) - body.width) / 2.0;
                    self.add([x, y], y, Hold::Wall { side });
                }
            }
        }
    }

    fn add_thing(&mut self, thing: &Thing) {
        let (top, bottom, keys) = (thing.bounds.top, thing.bounds.bottom, self.keys);
        let lowest = bottom + self.chart.physique.height - TOUCH;
        let in_air = [self.x, lowest.min(self.gap.floor)];
        let prize = match (thing.role, self.spots.goal) {
            _ if top >= self.gap.floor || bottom <= self.gap.ceiling => return,
            (Role::Exit, Goal::Exit) => Prize::Goal,
            (Role::Exit, Goal::Floors(_)) => Prize::DeadEnd,
            (Role::Key(colour), _) if colour & !keys != 0 => Prize::Flip(colour),
            (Role::Spring { height }, _) => return self.add_spring(bottom, height + Abilities::SPRING_MARGIN.to_f64()),
            (Role::Bouncer { height }, _) => return self.add_spring(bottom, height + bottom - top),
            (Role::Source(source), _) => {
                // What it does at each spot is noted once they are all there.
                if !self.chart.wiring.sources[source].is_plate() && self.floor_at(|y| top < y && y <= lowest).is_none()
                {
                    self.add(in_air, lowest, Hold::Air);
                }
                return;
            }
            _ => return,
        };
        let floor = self.floor_at(|y| top < y && y <= lowest);
        let free = floor.filter(|id| self.spots.get(*id).prize == Prize::Nothing || prize == Prize::Goal);
        let id = free.unwrap_or_else(|| self.add(in_air, lowest, Hold::Air));
        self.spot(id).prize = prize;
    }

    /// One that throws to `height` above `y`.
    fn add_spring(&mut self, y: f64, height: f64) {
        match self.floor_at(|floor| (floor - y).abs() < 0.45) {
            Some(id) => {
                let spot = self.spot(id);
                spot.hold = Hold::Spring { height: (height + spot.y - y) as f32 };
            }
            None => _ = self.add([self.x, y], y, Hold::Spring { height: height as f32 }),
        }
    }

    fn add_prey(&mut self) {
        for y in self.spots.heads.get(&self.column).cloned().unwrap_or_default() {
            if y < self.gap.floor && !self.is_cramped(y) {
                // The feet must come from above.
                self.add([self.x, y], y - 0.3, Hold::Prey);
            }
        }
    }

    fn add_decks(&mut self, mover: u32) {
        let route = &self.chart.movers[mover as usize];
        let travels = route.drive.is_none_or(|receiver| self.chart.wiring.works(receiver, self.keys));
        if route.swept.top > self.gap.floor || route.swept.bottom < self.gap.ceiling || self.spots.is_full() {
            return;
        }
        for (station, place) in (0..).zip(&route.stations) {
            let is_over = (place.left..=place.left + route.width).contains(&self.x);
            let is_there = travels || route.station_at(route.first_clock) == station as usize;
            if is_over && is_there && !self.is_cramped(place.top) && place.top <= self.gap.floor {
                let id = self.spots.deck(self.keys, mover, station);
                self.spots.landings.push((place.top, id));
            }
        }
    }
}
