//! A piece of a level: what the clipboard holds, a stamp keeps and a drag carries.

use std::collections::BTreeMap;

use super::{Edit, Lattice, Region, Surface, Turn};
use crate::{
    Area, Cell, Entities, EntityId, Game, Glyph, Glyphs, Grid, Level, Name, Pair, ReadError, Size,
    art::{Layer, LayerSettings, Stack},
    schema::Value,
};

/// Terrain, tiles and entities, with places counted from its own top-left corner. It is kept as a
/// small level, so its text is a level's. Its empty cells are holes: pasting leaves what lies there.
#[derive(Clone, Debug, PartialEq)]
pub struct Fragment {
    level: Level,
    /// The index that each layer was copied from, which tells layers of one name apart.
    homes: Vec<usize>,
}

impl Fragment {
    /// What `surfaces` hold within `cells`, and the given entities, in the frame `bounds`.
    pub fn copy<'a>(
        from: &Level,
        bounds: Area,
        cells: &Region,
        surfaces: &[Surface],
        entities: impl IntoIterator<Item = &'a EntityId>,
    ) -> Self {
        let mut fragment = Self { level: Level::new(bounds.size()), homes: Vec::new() };
        for &surface in surfaces {
            let Surface::Layer(index) = surface else {
                for (cell, glyph) in cells.cells().filter_map(|cell| Some((cell, from.terrain.get(cell)?))) {
                    fragment.level.terrain.set(cell.offset(-bounds.min.x, -bounds.min.y), glyph);
                }
                continue;
            };
            let Some(source) = from.layers.get(index) else { continue };
            let lattice = Lattice::of(&source.settings);
            let [min, end] = [bounds.min, bounds.end].map(|corner| lattice.nearest_corner(corner.corner()));
            let settings = LayerSettings { offset: Pair::default(), ..source.settings.clone() };
            let cells = lattice.cells_under(cells).within(source.grid.area());
            let mut tiles = filled(source, cells.cells()).peekable();
            if tiles.peek().is_some() {
                let mut layer = Layer::new(settings, Area { min, end }.size());
                tiles.for_each(|(cell, stack)| layer.set(cell.offset(-min.x, -min.y), stack));
                fragment.level.layers.push(layer);
                fragment.homes.push(index);
            }
        }
        let copied =
            |id: &EntityId| Some((id.clone(), from.entities.get(id)?.translated(-bounds.min.x, -bounds.min.y)));
        fragment.level.entities = entities.into_iter().filter_map(copied).collect();
        fragment
    }

    /// Reads a level's text, or a plain drawing in the game's glyphs, whose rows may be in quotes.
    pub fn parse(text: &str, game: &Game) -> Result<Self, ReadError> {
        let level = if text.contains("terrain") { Level::parse(text, game)? } else { read_drawing(text, game)? };
        Ok(Self { homes: vec![0; level.layers.len()], level })
    }

    /// What [`Fragment::parse`] reads back: a plain drawing if it is only terrain.
    pub fn to_text(&self, game: &Game) -> String {
        if !self.level.layers.is_empty() || !self.level.entities.is_empty() {
            return self.level.to_text(game);
        }
        let row = |y| self.level.terrain.row(y).flatten().map(|glyph| char::from(*glyph)).chain(['\n']);
        (0..self.size().height).flat_map(row).collect()
    }

    /// Its contents.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Its width and height in tiles.
    pub fn size(&self) -> Size {
        self.level.size()
    }

    /// Whether it has terrain other than air.
    pub fn has_terrain(&self) -> bool {
        self.level.terrain.values().any(|glyph| glyph != Glyph::AIR)
    }

    /// Sends its tiles to the layer of that index and name, if they are all from one layer.
    pub fn aim_at(&mut self, index: usize, name: &Name) {
        if let ([layer], [home]) = (&mut self.level.layers[..], &mut self.homes[..]) {
            (layer.settings.name, *home) = (name.clone(), index);
        }
    }

    /// It mirrored or turned.
    #[must_use]
    pub fn turned(&self, turn: Turn, game: &Game) -> Self {
        let size = self.size();
        let mut terrain = Grid::new(turn.size(size));
        for (cell, glyph) in self.level.terrain.area().cells().zip(self.level.terrain.values()) {
            terrain.set(turn.cell(cell, size), glyph);
        }
        let turned_layer = |old: &Layer| {
            let size = old.grid.size();
            let mut layer = Layer::new(old.settings.clone(), turn.size(size));
            let stacks: Vec<_> = old.stacks().iter().map(|stack| layer.intern(&turn.stack(stack))).collect();
            for (cell, id) in old.grid.area().cells().zip(old.grid.values()) {
                layer.grid.set(turn.cell(cell, size), stacks[id.index()]);
            }
            layer
        };
        let entities = self.level.entities.iter().map(|(id, entity)| (id.clone(), turn.entity(entity, size, game)));
        let layers = self.level.layers.iter().map(turned_layer).collect();
        let level = Level { terrain, layers, entities: entities.collect(), ..Level::new(Size::default()) };
        let materials = game.all_materials();
        Self { level, homes: self.homes.clone() }.with_glyphs(&Glyphs::of(|glyph| turn.glyph(glyph, &materials)))
    }

    /// It with other glyphs in its terrain.
    #[must_use]
    pub fn with_glyphs(mut self, glyphs: &Glyphs) -> Self {
        glyphs.apply(&mut self.level.terrain);
        self
    }

    /// The edit that lays its terrain and tiles on `onto` with its corner `at` a cell. Each layer goes
    /// to the one of its name, which is added if there is none. Grids not in `surfaces` are left alone.
    pub fn lay_tiles(&self, onto: &Level, at: Cell, surfaces: &[Surface]) -> Edit {
        let mut edits = Vec::new();
        if surfaces.contains(&Surface::Terrain) {
            let cells = self.level.terrain.area().cells().zip(self.level.terrain.values());
            let cells = cells.filter(|(_, glyph)| *glyph != Glyph::AIR);
            edits.push(Edit::Terrain(cells.map(|(cell, glyph)| (cell.offset(at.x, at.y), glyph)).collect()));
        }
        let mut layer_count = onto.layers.len();
        for (layer, &home) in self.level.layers.iter().zip(&self.homes) {
            let is_named_alike =
                |index: &usize| onto.layers.get(*index).is_some_and(|other| other.settings.name == layer.settings.name);
            let (index, lattice) = match std::iter::once(home).chain(0..onto.layers.len()).find(is_named_alike) {
                Some(index) if surfaces.contains(&Surface::Layer(index)) => {
                    (index, onto.lattice(Surface::Layer(index)).0)
                }
                Some(_) => continue,
                None => {
                    let lattice = Lattice::of(&layer.settings);
                    let size = lattice.size_to_cover(onto.size());
                    edits.push(Edit::AddLayer { layer: layer_count, settings: layer.settings.clone(), size });
                    layer_count += 1;
                    (layer_count - 1, lattice)
                }
            };
            let corner = lattice.nearest_corner(at.corner());
            let tiles = filled(layer, layer.grid.area().cells());
            let patch = tiles.map(|(cell, stack)| (cell.offset(corner.x, corner.y), stack.clone())).collect();
            edits.push(Edit::Tiles { layer: index, patch });
        }
        edits.into_iter().collect()
    }

    /// Its entities as they would stand in `onto` with its corner `at` a cell. One whose id is taken
    /// gets a fresh one, and references and wires within the fragment follow. A wire that leads out of it
    /// stays if `onto` has its target. An entrance gets a free name, and a second Start is left out.
    pub fn entities_for(&self, onto: &Level, at: Cell, random: &mut fastrand::Rng) -> Entities {
        let is_start = |entity: &crate::Entity| &**entity.type_name() == "Start";
        let second_start = |entity| is_start(entity) && onto.entities.values().any(is_start);
        let mut taken = onto.entities.clone();
        taken.extend(self.level.entities.clone());
        let mut new_ids = BTreeMap::new();
        for (id, entity) in self.level.entities.iter().filter(|(_, entity)| !second_start(entity)) {
            let new_id = if onto.entities.contains_key(id) { EntityId::fresh(&taken, random) } else { id.clone() };
            taken.insert(new_id.clone(), entity.clone());
            new_ids.insert(id, new_id);
        }
        let mut neighbours = onto.entities.clone();
        let placed = |(id, new_id): (&&EntityId, &EntityId)| {
            let mut entity = self.level.entities[*id].translated(at.x, at.y);
            for (_, value) in entity.fields_mut().into_iter().flat_map(|fields| fields.iter_mut()) {
                if let Value::Reference(target) = value
                    && let Some(copy) = new_ids.get(target)
                {
                    *target = copy.clone();
                }
            }
            if entity.is_source() {
                let follow = |target: &EntityId| {
                    let is_there = || onto.entities.get(target).is_some_and(crate::Entity::can_be_driven);
                    new_ids.get(target).or_else(|| is_there().then_some(target)).cloned()
                };
                entity = entity.with_wires(entity.wires().filter_map(follow));
            }
            let entity = entity.with_free_entrance_name(&neighbours);
            if entity.entrance_name().is_some() {
                neighbours.insert(new_id.clone(), entity.clone());
            }
            (new_id.clone(), entity)
        };
        new_ids.iter().map(placed).collect()
    }
}

impl Edit {
    /// The edit that empties `surfaces` under a region of the terrain's cells.
    pub fn clearing(level: &Level, cells: &Region, surfaces: &[Surface]) -> Self {
        let clear = |&surface: &Surface| {
            let (lattice, area) = level.lattice(surface);
            let cells = lattice.cells_under(cells).within(area);
            let patch: super::Patch<()> = cells.cells().map(|cell| (cell, ())).collect();
            match surface {
                Surface::Terrain => Self::Terrain(patch.map(|()| Glyph::AIR)),
                Surface::Layer(layer) => Self::Tiles { layer, patch: patch.map(|()| Stack::default()) },
            }
        };
        surfaces.iter().map(clear).collect()
    }
}

fn filled(layer: &Layer, cells: impl Iterator<Item = Cell>) -> impl Iterator<Item = (Cell, &Stack)> {
    cells.filter_map(|cell| Some((cell, layer.get(cell).filter(|stack| !stack.tiles().is_empty())?)))
}

fn read_drawing(text: &str, game: &Game) -> Result<Level, ReadError> {
    let mut rows = crate::grid::GridBuilder::default();
    for line in text.trim_start_matches(['\u{feff}', '\r', '\n']).trim_end().lines() {
        let row = line.split('"').nth(1).unwrap_or(line.trim_end());
        let start = row.as_ptr() as usize - text.as_ptr() as usize;
        let glyph = |(offset, character)| {
            let known = Glyph::try_from(character).ok().filter(|glyph| game.all_materials().get(*glyph).is_some());
            let unknown = || ReadError::at(text, start + offset, format!("{character:?} is not a terrain glyph"));
            known.or((character == ' ').then_some(Glyph::AIR)).ok_or_else(unknown)
        };
        crate::limits::check_size(rows.size_with_row(row.len())).map_err(|limit| ReadError::at(text, start, limit))?;
        rows.push_row(&row.char_indices().map(glyph).collect::<Result<Vec<_>, _>>()?);
    }
    let terrain = rows.finish();
    if terrain.area().is_empty() {
        return Err(ReadError::at(text, 0, "there is nothing in it"));
    }
    Ok(Level { terrain, ..Level::new(Size::default()) })
}
