//! Lays a map's tiles, values and shapes into one grid of terrain.

use std::borrow::Cow;

use ledge_format::{
    Area, Cell, Glyph, Grid, Materials, Pair, Point, Shape, Size,
    art::{Flips, LayerSettings},
    grid::GridBuilder,
    limits::{self, Exceeded},
};

use super::{Build, art::in_level, entities::Placed};
use crate::{
    Role,
    meaning::{LayerMeaning, Mask, TileMeaning, TileReader},
    source::{Cells, Content, Map, Object, ObjectPicture, Outline, TileRef},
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
    fn admit(&mut self, glyph: Glyph, role: Role, form: Shape) -> Glyph {
        self.ranks[usize::from(glyph.byte())] = if glyph == Glyph::AIR { 0 } else { rank(role, form) };
        self.has_new_spikes |= role == Role::Spikes;
        glyph
    }

    #[inline]
    fn stronger(ranks: &[u8; 256], old: Glyph, new: Glyph) -> Glyph {
        if ranks[usize::from(new.byte())] > ranks[usize::from(old.byte())] { new } else { old }
    }

    fn lay(&mut self, cell: Cell, glyph: Glyph) {
        self.set(cell, Self::stronger(&self.ranks, self.get(cell), glyph));
    }

    fn spend(&mut self, work: u64) -> Result<(), String> {
        self.work = self.work.saturating_add(work);
        if self.work > MOST_WORK {
            Err(format!("too large: its shapes cover more than {MOST_WORK} cells in all"))
        } else {
            Ok(())
        }
    }

    /// The cells whose middles lie in a box. With `at_least_one`, a thinner box gets the row or column of its own middle.
    fn cells_in(&self, [min, max]: [Point; 2], at_least_one: bool) -> Area {
        let span = |from: f64, to: f64| {
            let cell = |edge: f64| (edge - 0.5).ceil().clamp(-1e6, 1e6) as i32;
            let middle = from.midpoint(to).floor().clamp(-1e6, 1e6) as i32;
            if at_least_one && cell(from) >= cell(to) { (middle, middle + 1) } else { (cell(from), cell(to)) }
        };
        let [(left, right), (top, bottom)] = [span(min.x, max.x), span(min.y, max.y)];
        Area { min: Cell::new(left, top), end: Cell::new(right, bottom) }.intersection(self.area())
    }

    fn fill(&mut self, area: Area, glyph: Glyph) -> Result<(), String> {
        self.spend(area.size().cells())?;
        area.cells().for_each(|cell| self.lay(cell, glyph));
        Ok(())
    }

    /// `marks` has a glyph for each entry of the palette, and what it covers if that is more than its cell.
    fn lay_grid<T>(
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

impl Build<'_> {
    /// Lays a layer of tiles or values. Cells that stand for entities join `placed`, and their tiles are returned.
    pub(super) fn lay_cells(
        &mut self,
        map: &Map,
        place: usize,
        meaning: &LayerMeaning,
        terrain: &mut Terrain,
        placed: &mut Vec<Placed<'_>>,
    ) -> Result<Vec<TileRef>, String> {
        let (layer, mut markers) = (&map.layers[place], Vec::new());
        match (&layer.content, meaning) {
            (Content::Tiles(cells), &LayerMeaning::Tiles { role, is_loosely_named }) => {
                let (mut marks, mut things) =
                    (vec![(Glyph::AIR, None); cells.palette.len()], vec![None; cells.palette.len()]);
                let reader = TileReader(self.source);
                for (entry, stack, count) in cells.used() {
                    for &tile in stack {
                        let TileMeaning { role, form, reach } =
                            reader.meaning(tile, role, is_loosely_named, count, &mut self.judge, &mut self.notes);
                        let glyph = terrain.admit(self.glyph(role, form), role, form);
                        if Terrain::stronger(&terrain.ranks, marks[entry].0, glyph) != marks[entry].0 {
                            marks[entry] = (glyph, reach);
                        }
                        let unflipped = TileRef { flips: Flips::default(), ..tile };
                        let painted = if role == Role::Solid && tile != unflipped {
                            self.glyph(role, reader.form(unflipped))
                        } else {
                            glyph
                        };
                        self.tile_roles.see(tile, painted);
                        if role.is_entity() {
                            things[entry] = Some((role, self.tile_as_object(tile, &layer.settings)));
                            markers.push(tile);
                        }
                    }
                }
                lay(cells, &layer.settings, &marks, &things, place, terrain, placed)?;
            }
            (Content::Values(cells), LayerMeaning::Values(roles)) => {
                let (mut marks, mut things) = (vec![(Glyph::AIR, None); roles.len()], vec![None; roles.len()]);
                for (entry, value, _) in cells.used() {
                    let (role, name) = (
                        roles[entry],
                        value.name.clone().unwrap_or_else(|| format!("{} {}", layer.settings.name, value.number)),
                    );
                    let glyph =
                        if role == Role::Custom { self.marker_glyph(&name) } else { self.glyph(role, Shape::Full) };
                    marks[entry].0 = terrain.admit(glyph, role, Shape::Full);
                    things[entry] = role
                        .is_entity()
                        .then(|| (role, Object { class: name, size: layer.settings.cell, ..Object::default() }));
                }
                lay(cells, &layer.settings, &marks, &things, place, terrain, placed)?;
                let mut lost = 0;
                cells.each(|cell, entry| {
                    let glyph = marks[entry].0;
                    lost += usize::from(
                        glyph != Glyph::AIR && terrain.get(in_level(&layer.settings, cell.x, cell.y).cell()) != glyph,
                    );
                });
                if lost > 0 {
                    self.notes.add(format!(
                        "{}: {lost} values of layer {:?} give way to other terrain in the same cells",
                        map.name, layer.settings.name
                    ));
                }
            }
            _ => {}
        }
        Ok(markers)
    }

    fn tile_as_object(&mut self, tile: TileRef, layer: &LayerSettings) -> Object {
        let tileset = &self.source.tilesets[tile.set];
        let picture =
            tileset.picture(tile.index, &self.source.images).filter(|_| layer.visible).map(|(whole, part)| {
                let image = self.assets.images.part(whole, part, None, tileset.cut.transparent);
                ObjectPicture { image, flip_x: tile.flips.horizontal, flip_y: tile.flips.vertical }
            });
        Object { size: layer.cell, picture, tile: Some(tile), ..Object::default() }
    }

    pub(super) fn lay_object(&mut self, object: &Object, role: Role, terrain: &mut Terrain) -> Result<(), String> {
        if !role.is_terrain() {
            return Ok(());
        }
        let glyph = terrain.admit(self.glyph(role, Shape::Full), role, Shape::Full);
        let is_upright = object.rotation % 90.0 == 0.0;
        match &object.outline {
            Outline::Line(points) if points.first() != points.last() => {
                // A line is the top of the ground that lies under it.
                for ends in points.windows(2) {
                    let [a, b] = [ends[0], ends[1]];
                    if (a.y - b.y).abs() > 2.0 * (a.x - b.x).abs() {
                        terrain.fill(terrain.cells_in(Object::bounds_of(ends), true), glyph)?;
                    } else {
                        self.lay_polygon(
                            &[a, b, Point::new(b.x, b.y + 1.1), Point::new(a.x, a.y + 1.1)],
                            role,
                            terrain,
                        )?;
                    }
                }
            }
            Outline::Polygon(_) | Outline::Line(_) => self.lay_polygon(&object.corners(), role, terrain)?,
            Outline::Ellipse => {
                self.notes.add("a curved collision shape is made of whole cells and slopes");
                self.lay_polygon(&object.corners(), role, terrain)?;
            }
            _ if is_upright => {
                let [mut min, mut max] = object.bounds();
                if role == Role::OneWay {
                    (min.y, max.y) = (min.y.round(), min.y.round() + 1.0);
                }
                terrain.fill(terrain.cells_in([min, max], true), glyph)?;
            }
            _ => self.lay_polygon(&object.corners(), role, terrain)?,
        }
        if !is_on_grid(object) && object.picture.is_none() && object.outline != Outline::Ellipse {
            self.notes.add("a collision shape that does not follow the grid is moved onto it");
        }
        Ok(())
    }

    fn lay_polygon(&mut self, corners: &[Point], role: Role, terrain: &mut Terrain) -> Result<(), String> {
        let [min, max] = Object::bounds_of(corners);
        let area = terrain.cells_in([Point::new(min.x - 0.5, min.y - 0.5), Point::new(max.x + 0.5, max.y + 0.5)], true);
        terrain.spend(area.size().cells().saturating_mul(4 * corners.len() as u64))?;
        let (whole, mut is_laid) = (self.glyph(role, Shape::Full), false);
        for cell in area.cells() {
            let mask = Mask::of_polygon(corners, cell.corner());
            let glyph = match mask.slope().filter(|_| role == Role::Solid) {
                Some(form) => terrain.admit(self.glyph(role, form), role, form),
                None if mask.share() >= 0.5 => whole,
                None => continue,
            };
            terrain.lay(cell, glyph);
            is_laid = true;
        }
        // Too thin to fill half of any cell, it would vanish.
        if !is_laid && (max.x - min.x).min(max.y - min.y) <= 1.0 {
            terrain.fill(terrain.cells_in([min, max], true), whole)
        } else {
            Ok(())
        }
    }
}

/// Whether every corner of an object lies on a corner of a cell, or nearly.
pub(super) fn is_on_grid(object: &Object) -> bool {
    object
        .corners()
        .iter()
        .all(|corner| (corner.x - corner.x.round()).abs().max((corner.y - corner.y.round()).abs()) < 0.1)
}

/// Lays a grid's terrain, and places a copy of an entry's thing in each of its cells.
fn lay<T>(
    cells: &Cells<T>,
    settings: &LayerSettings,
    marks: &[(Glyph, Option<[Point; 2]>)],
    things: &[Option<(Role, Object)>],
    layer: usize,
    terrain: &mut Terrain,
    placed: &mut Vec<Placed<'_>>,
) -> Result<(), String> {
    if marks.iter().any(|(glyph, _)| *glyph != Glyph::AIR) {
        terrain.lay_grid(cells, settings, marks)?;
    }
    let count: u64 = cells.used().filter(|(entry, ..)| things[*entry].is_some()).map(|(.., count)| count).sum();
    if placed.len() as u64 + count > limits::ENTITIES as u64 {
        return Err(format!("layer {:?}: {}", settings.name, Exceeded::Entities));
    } else if count > 0 {
        cells.each(|cell, entry| {
            placed.extend(things[entry].iter().map(|(role, thing)| {
                let object = Object { centre: in_level(settings, cell.x, cell.y), ..thing.clone() };
                Placed { object: Cow::Owned(object), role: *role, layer }
            }));
        });
    }
    Ok(())
}
