//! A piece of a level: what the clipboard holds, a stamp keeps and a drag carries.

use std::collections::BTreeMap;

use super::{Edit, EditError, Lattice, Region, Surface, Turn};
use crate::{
    Area, Cell, Entities, EntityId, Game, Glyph, GlyphMap, Level, Name, Pair, ReadError, Size,
    art::{Layer, LayerSettings},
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
                fragment.level.terrain = from.terrain.copied(bounds, cells);
                continue;
            };
            let Some(source) = from.layers.get(index) else { continue };
            let lattice = Lattice::of(&source.settings);
            let [min, end] = [bounds.min, bounds.end].map(|corner| lattice.nearest_corner(corner.corner()));
            let settings = LayerSettings { offset: Pair::default(), ..source.settings.clone() };
            let grid = source.grid.copied(Area { min, end }, &lattice.cells_under(cells));
            if !grid.is_blank() {
                fragment.level.layers.push(Layer { settings, comments: Default::default(), grid, ..source.clone() });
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
        !self.level.terrain.is_blank()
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
        let terrain = self.level.terrain.turned(turn, |glyph| glyph);
        let turned_layer = |old: &Layer| {
            let mut layer = Layer::new(old.settings.clone(), Size::default());
            let stacks: Vec<_> = old.stacks().iter().map(|stack| layer.intern(&turn.stack(stack))).collect();
            layer.grid = old.grid.turned(turn, |id| stacks[id.index()]);
            layer
        };
        let entities = self.level.entities.iter().map(|(id, entity)| (id.clone(), turn.entity(entity, size, game)));
        let layers = self.level.layers.iter().map(turned_layer).collect();
        let level = Level { terrain, layers, entities: entities.collect(), ..Level::new(Size::default()) };
        let materials = game.all_materials();
        Self { level, homes: self.homes.clone() }.with_glyphs(&GlyphMap::of(|glyph| turn.glyph(glyph, &materials)))
    }

    /// It with other glyphs in its terrain.
    #[must_use]
    pub fn with_glyphs(mut self, glyphs: &GlyphMap) -> Self {
        glyphs.apply(&mut self.level.terrain);
        self
    }

    /// Lays its terrain and tiles on `onto` with its corner `at` a cell, or only those `within` an area of the level.
    /// Each layer goes to the one of its name, which is added if there is none. Grids not in `surfaces` are left
    /// alone. After an error, a part of it may have been laid.
    pub fn lay_on(
        &self,
        onto: &mut Level,
        at: Cell,
        surfaces: &[Surface],
        within: Option<Area>,
    ) -> Result<(), EditError> {
        if surfaces.contains(&Surface::Terrain) {
            let within = within.unwrap_or(onto.terrain.area());
            onto.terrain.overlay(&self.level.terrain, at, within, |glyph| glyph);
        }
        let layer_count = onto.layers.len();
        for (layer, &home) in self.level.layers.iter().zip(&self.homes) {
            let is_named_alike = |index: &usize| {
                onto.layers[..layer_count].get(*index).is_some_and(|other| other.settings.name == layer.settings.name)
            };
            let index = match std::iter::once(home).chain(0..layer_count).find(is_named_alike) {
                Some(index) if surfaces.contains(&Surface::Layer(index)) => index,
                Some(_) => continue,
                None => {
                    let (index, size) = (onto.layers.len(), Lattice::of(&layer.settings).size_to_cover(onto.size()));
                    onto.apply(&Edit::AddLayer { layer: index, settings: layer.settings.clone(), size })?;
                    index
                }
            };
            let (lattice, all) = onto.lattice(Surface::Layer(index));
            let own = |corner: Cell| lattice.nearest_corner(corner.corner());
            let within = within.map_or(all, |area| Area { min: own(area.min), end: own(area.end) });
            onto.layers[index].overlay(layer, own(at), within);
        }
        Ok(())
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

fn read_drawing(text: &str, game: &Game) -> Result<Level, ReadError> {
    let (mut rows, materials) = (crate::grid::GridBuilder::default(), game.all_materials());
    for line in text.trim_start_matches(['\u{feff}', '\r', '\n']).trim_end().lines() {
        let row = line.split('"').nth(1).unwrap_or(line.trim_end());
        let start = row.as_ptr() as usize - text.as_ptr() as usize;
        let glyph = |(offset, character)| {
            let known = Glyph::try_from(character).ok().filter(|glyph| materials.get(*glyph).is_some());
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
