//! A level's terrain while it is laid: what stays where two things share a cell, and how much work that may take.

use ledge_format::{
    Area, Cell, Glyph, Grid, Materials, Pair, Point, Shape, Size, art::LayerSettings, grid::GridBuilder,
};

use super::art::in_level;
use crate::{
    Role,
    source::{Cells, Map},
};

/// How many cells and edges all the shapes and large tiles of a map may add up to.
const MOST_WORK: u64 = 1 << 28;

/// Where two things share a cell, the one with the higher rank stays: a ladder leads through a floor, and lava ends at its bank.
fn rank(role: Role, form: Shape) -> u8 {
    match role {
        Role::Ladder => 8,
        Role::Ice => 7,
        Role::Solid if form == Shape::Full => 6,
        Role::Solid => 5,
        Role::Spikes => 4,
        Role::OneWay => 3,
        Role::Deadly => 2,
        Role::Cover | Role::Custom => 1,
        _ => 0,
    }
}

pub(super) struct Terrain {
    size: Size,
    cells: Vec<Glyph>,
    /// By glyph.
    ranks: [u8; 256],
    has_new_spikes: bool,
    work: u64,
}

impl Terrain {
    pub fn of(map: &Map) -> Self {
        match &map.given {
            Some(level) => Self::like(&level.terrain),
            None => Self::with(map.size, vec![Glyph::AIR; map.size.cells() as usize]),
        }
    }

    pub fn like(grid: &Grid<Glyph>) -> Self {
        Self::with(grid.size(), grid.values().collect())
    }

    fn with(size: Size, cells: Vec<Glyph>) -> Self {
        Self { size, cells, ranks: [0; 256], has_new_spikes: false, work: 0 }
    }

    pub fn area(&self) -> Area {
        Area::new(Cell::default(), self.size)
    }

    fn place(&self, cell: Cell) -> Option<usize> {
        self.area().contains(cell).then(|| cell.y as usize * self.size.width as usize + cell.x as usize)
    }

    /// Air outside.
    pub fn get(&self, cell: Cell) -> Glyph {
        self.place(cell).map_or(Glyph::AIR, |place| self.cells[place])
    }

    pub fn set(&mut self, cell: Cell, glyph: Glyph) {
        self.place(cell).into_iter().for_each(|place| self.cells[place] = glyph);
    }

    /// Makes ready to lay `glyph` for that role.
    pub fn admit(&mut self, glyph: Glyph, role: Role, form: Shape) -> Glyph {
        self.ranks[usize::from(glyph.byte())] = if glyph == Glyph::AIR { 0 } else { rank(role, form) };
        self.has_new_spikes |= role == Role::Spikes;
        glyph
    }

    /// Whether `new` takes a cell from `old`.
    pub fn outranks(&self, new: Glyph, old: Glyph) -> bool {
        Self::stronger(&self.ranks, old, new) != old
    }

    #[inline]
    fn stronger(ranks: &[u8; 256], old: Glyph, new: Glyph) -> Glyph {
        if ranks[usize::from(new.byte())] > ranks[usize::from(old.byte())] { new } else { old }
    }

    pub fn lay(&mut self, cell: Cell, glyph: Glyph) {
        self.set(cell, Self::stronger(&self.ranks, self.get(cell), glyph));
    }

    pub fn spend(&mut self, work: u64) -> Result<(), String> {
        self.work = self.work.saturating_add(work);
        if self.work > MOST_WORK {
            Err(format!("too large: its shapes cover more than {MOST_WORK} cells in all"))
        } else {
            Ok(())
        }
    }

    /// The cells whose middles lie in a box. With `at_least_one`, a thinner box gets the row or column of its own middle.
    pub fn cells_in(&self, [min, max]: [Point; 2], at_least_one: bool) -> Area {
        let span = |from: f64, to: f64| {
            let cell = |edge: f64| (edge - 0.5).ceil().clamp(-1e6, 1e6) as i32;
            let middle = from.midpoint(to).floor().clamp(-1e6, 1e6) as i32;
            if at_least_one && cell(from) >= cell(to) { (middle, middle + 1) } else { (cell(from), cell(to)) }
        };
        let [(left, right), (top, bottom)] = [span(min.x, max.x), span(min.y, max.y)];
        Area { min: Cell::new(left, top), end: Cell::new(right, bottom) }.intersection(self.area())
    }

    pub fn fill(&mut self, area: Area, glyph: Glyph) -> Result<(), String> {
        self.spend(area.size().cells())?;
        area.cells().for_each(|cell| self.lay(cell, glyph));
        Ok(())
    }

    /// `marks` has a glyph for each entry of the palette, and what it covers if that is more than its cell.
    pub fn lay_grid<T>(
        &mut self,
        cells: &Cells<T>,
        layer: &LayerSettings,
        marks: &[(Glyph, Option<[Point; 2]>)],
    ) -> Result<(), String> {
        let is_aligned = layer.offset == Pair::default() && layer.cell == Pair::new(1.0, 1.0);
        if is_aligned {
            let glyphs: Vec<_> =
                marks.iter().map(|(glyph, reach)| if reach.is_none() { *glyph } else { Glyph::AIR }).collect();
            for (y, row) in self.cells.chunks_mut(self.size.width as usize).enumerate() {
                for (slots, entries) in
                    row.chunks_mut(ledge_format::grid::CHUNK_SIDE as usize).zip(cells.grid.row(y as i32))
                {
                    for (slot, entry) in slots.iter_mut().zip(entries) {
                        *slot = Self::stronger(&self.ranks, *slot, glyphs[*entry as usize]);
                    }
                }
            }
        }
        let mut outcome = Ok(());
        if !is_aligned || marks.iter().any(|(_, reach)| reach.is_some()) {
            cells.each(|cell, entry| {
                let (glyph, reach) = marks[entry];
                if glyph != Glyph::AIR && (!is_aligned || reach.is_some()) && outcome.is_ok() {
                    let middle = in_level(layer, cell.x, cell.y);
                    let place = |at: Point| {
                        Point::new(middle.x + (at.x - 0.5) * layer.cell.x, middle.y + (at.y - 0.5) * layer.cell.y)
                    };
                    let covered = reach.unwrap_or([Point::default(), Point::new(1.0, 1.0)]).map(place);
                    outcome = self.fill(self.cells_in(covered, reach.is_some()), glyph);
                }
            });
        }
        outcome
    }

    /// Turns spikes away from the ground that they stand on or hang from.
    pub fn point_spikes(&mut self, materials: &Materials) {
        let holds = |glyph| {
            glyph != Glyph::SPIKES
                && materials.get(glyph).is_some_and(|found| found.shape.is_ground() || found.shape == Shape::OneWay)
        };
        for cell in self.area().cells().take(if self.has_new_spikes { usize::MAX } else { 0 }) {
            if self.get(cell) == Glyph::SPIKES {
                let is_rooted =
                    |shape: &Shape| shape.points().is_some_and(|[dx, dy]| holds(self.get(cell.offset(-dx, -dy))));
                // Those of a pit, which has walls, point up from whatever lies under them.
                let is_in_row =
                    [-1, 1].iter().any(|dx| materials.in_form(self.get(cell.offset(*dx, 0)), Shape::Spikes).is_some());
                let forms = [Shape::Spikes, Shape::SpikesDown, Shape::SpikesLeft, Shape::SpikesRight];
                let turned = forms[..if is_in_row { 2 } else { 4 }].iter().copied().find(is_rooted);
                self.set(
                    cell,
                    turned.and_then(|shape| materials.in_form(Glyph::SPIKES, shape)).unwrap_or(Glyph::SPIKES),
                );
            }
        }
    }

    pub fn into_grid(self) -> Grid<Glyph> {
        let mut grid = GridBuilder::default();
        self.cells.chunks(self.size.width as usize).for_each(|row| grid.push_row(row));
        grid.finish()
    }
}
