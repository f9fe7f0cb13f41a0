//! Moving, turning, copying, pasting and deleting the selection, and reshaping the level round it.
//!
//! Each is part of a gesture: wrap it in [`Document::step`] to make it a step of its own.

use ledge_format::{
    Area, Cell, Edit, Entity, Glyph, Grid, Level, Point, Size,
    art::Layer,
    edit::{Fragment, Lines, Region, Splice, Surface, Turn},
};

use super::{Document, Selection};

/// Tiles that were just moved or pasted. Until something else is done they float: moving them on
/// or deleting them brings back what they covered, and what hung over the level's edge.
#[derive(Clone)]
pub(super) struct Float {
    tiles: Fragment,
    at: Cell,
    surfaces: Vec<Surface>,
    /// The terrain and the layers without them.
    beneath: (Grid<Glyph>, Vec<Layer>),
}

impl Document {
    /// The selection as a fragment, and the cell of its top-left corner.
    pub fn copy(&self) -> Option<(Fragment, Cell)> {
        let bounds = self.selection_bounds()?;
        // Entities can lie far outside the level, where a frame round them would be too large.
        let inside = bounds.intersection(self.level.terrain.area());
        let bounds = if inside.is_empty() { Area::new(bounds.min, Size::new(1, 1)) } else { inside };
        let Selection { cells, entities } = &self.selection;
        let entities = self.progress.counting("Copying", entities.len(), entities);
        Some((Fragment::copy(&self.level, bounds, cells, &self.selected_surfaces(), entities), bounds.min))
    }

    /// The selection as the clipboard's text.
    pub fn copy_as_text(&self) -> Option<String> {
        let (fragment, _) = self.copy()?;
        self.progress.enter("Writing it out", 0);
        Some(crate::materials::with_legend(&fragment, &self.game))
    }

    /// Empties the selected cells and removes the selected entities.
    pub fn delete_selection(&mut self) {
        self.uncover(self.float.clone());
        let removal = self.selection.entities.iter().cloned().map(Edit::remove).collect();
        self.extend(&removal);
        self.cut_loose_wires();
        self.select(Selection::default());
    }

    /// Lays `fragment` down with its corner `at` a cell, and selects it.
    pub fn paste(&mut self, fragment: &Fragment, at: Cell) {
        self.progress.enter("Naming the copies", 0);
        let entities = fragment.entities_for(&self.level, at, &mut self.random);
        let has_tiles = !fragment.level().layers.is_empty() || fragment.has_terrain();
        let cells = if has_tiles { Area::new(at, fragment.size()).into() } else { Region::default() };
        let selection = Selection { cells, entities: entities.keys().cloned().collect() };
        if self.extend(&entities.into_iter().map(|(id, entity)| Edit::place(id, entity)).collect()).is_some() {
            self.select(selection);
            let mut surfaces = self.open_surfaces();
            surfaces.retain(|surface| *surface != Surface::Terrain || fragment.has_terrain());
            self.lay(fragment.clone(), at, surfaces);
        }
    }

    /// Copies the selection to that many cells away, and selects the copy.
    pub fn duplicate_selection(&mut self, dx: i32, dy: i32) {
        let Some((fragment, at)) = self.copy() else { return };
        let cells = self.selection.cells.translated(dx, dy);
        self.paste(&fragment, at.offset(dx, dy));
        self.selection.cells = cells;
    }

    /// Moves the selection by whole cells.
    pub fn move_selection(&mut self, dx: i32, dy: i32) {
        let lifted = self.lift();
        self.change_selected(|entity| entity.translated(dx, dy));
        self.selection.cells = self.selection.cells.translated(dx, dy);
        if let Some((tiles, at, surfaces)) = lifted {
            self.lay(tiles, at.offset(dx, dy), surfaces);
        }
    }

    /// Mirrors or turns the selection about its middle.
    pub fn turn_selection(&mut self, turn: Turn) {
        let Some(bounds) = self.selection_bounds() else { return };
        let size = bounds.size();
        let turned = turn.size(size);
        let corner = bounds.min.offset((size.width - turned.width) / 2, (size.height - turned.height) / 2);
        let place = |cell: Cell| {
            let within = cell.offset(-bounds.min.x, -bounds.min.y).corner();
            turn.point(within, size).cell().offset(corner.x, corner.y)
        };
        let (lifted, game) = (self.lift(), self.game.clone());
        self.change_selected(|entity| {
            turn.entity(&entity.translated(-bounds.min.x, -bounds.min.y), size, &game).translated(corner.x, corner.y)
        });
        self.selection.cells = self.selection.cells.mapped(place);
        if let Some((tiles, at, surfaces)) = lifted {
            self.progress.enter("Turning tiles", 0);
            let [a, b] = [at, Area::new(at, tiles.size()).end].map(place);
            self.lay(tiles.turned(turn, &game), Cell::new(a.x.min(b.x), a.y.min(b.y)), surfaces);
        }
    }

    /// Moves by any distance those selected entities that need not stand on the grid, and the others
    /// by the nearest whole cells.
    pub fn slide_entities(&mut self, dx: f64, dy: f64) {
        self.change_selected(|entity| match entity.fields().and_then(|fields| fields.get("at")) {
            Some(ledge_format::schema::Value::Point(_)) => entity.with_places(|at| Point::new(at.x + dx, at.y + dy)),
            _ => entity.translated(dx.round() as i32, dy.round() as i32),
        });
    }

    /// The edit that sends each selected entity through `change`.
    pub fn changing_selected(&self, change: impl Fn(&Entity) -> Entity) -> Edit {
        let changed = |id: &ledge_format::EntityId| Some(Edit::place(id.clone(), change(self.level.entities.get(id)?)));
        let selected = &self.selection.entities;
        self.progress.counting("Changing entities", selected.len(), selected).filter_map(changed).collect()
    }

    fn change_selected(&mut self, change: impl Fn(&Entity) -> Entity) {
        self.extend(&self.changing_selected(change));
    }

    /// Takes the selected tiles off the level. Returns them, their corner, and the grids that they came from.
    fn lift(&mut self) -> Option<(Fragment, Cell, Vec<Surface>)> {
        self.begin();
        self.progress.enter("Lifting tiles", 0);
        let floating = self.float.as_ref().map(|float| (float.tiles.clone(), float.at, float.surfaces.clone()));
        let lifted = floating.or_else(|| {
            let (cells, surfaces) = (&self.selection.cells, self.selected_surfaces());
            let bounds = cells.bounds()?;
            Some((Fragment::copy(&self.level, bounds, cells, &surfaces, []), bounds.min, surfaces))
        })?;
        self.uncover(self.float.clone());
        Some(lifted)
    }

    /// Brings back what lies beneath floating tiles, or else empties the selected cells.
    fn uncover(&mut self, float: Option<Float>) {
        match float {
            Some(Float { beneath: (terrain, layers), .. }) => {
                self.go_on_with(Level { terrain, layers, ..self.level.clone() })
            }
            None => self.clear(&self.selection.cells.clone()),
        }
    }

    /// Empties `cells` on the grids within reach.
    pub fn clear(&mut self, cells: &Region) {
        let (mut level, surfaces) = (self.level.clone(), self.selected_surfaces());
        level.clear(cells, &surfaces);
        if !surfaces.contains(&Surface::Terrain) {
            self.follow_tiles(&mut level);
        }
        self.go_on_with(level);
    }

    /// Tiles that are laid without any terrain bring their own.
    fn lay(&mut self, tiles: Fragment, at: Cell, surfaces: Vec<Surface>) {
        self.progress.enter("Laying tiles", 0);
        let (mut level, Level { terrain, layers, .. }) = (self.level.clone(), self.level.clone());
        match tiles.lay_on(&mut level, at, &surfaces, None) {
            Ok(()) => {
                if !surfaces.contains(&Surface::Terrain) {
                    self.follow_tiles(&mut level);
                }
                self.go_on_with(level);
                self.float = Some(Float { tiles, at, surfaces, beneath: (terrain, layers) });
            }
            Err(error) => self.refuse(error),
        }
    }

    /// Moves the level's edges to those of `area`.
    pub fn resize(&mut self, area: Area) {
        self.progress.enter("Moving the edges", 0);
        match Edit::resizing(&self.level, area) {
            Ok(edit) if self.extend(&edit).is_some() => {
                self.cut_loose_wires();
                self.shift = area.min;
                self.selection.cells =
                    self.selection.cells.translated(-area.min.x, -area.min.y).within(self.level.terrain.area());
            }
            Ok(_) => {}
            Err(error) => self.refuse(error),
        }
    }

    /// Removes and inserts whole rows or columns, with everything beyond them following.
    pub fn splice(&mut self, lines: Lines, at: i32, remove: i32, insert: i32) {
        let [at, remove, insert] = [at, remove, insert].map(|count| count.clamp(0, u16::MAX.into()) as u16);
        let edit = Edit::reshaping(&self.level, Splice { lines, at, remove, insert });
        if self.extend(&edit).is_some() {
            self.cut_loose_wires();
            self.select(Selection::default());
        }
    }
}
