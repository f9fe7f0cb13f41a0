//! A map's tile layers as art layers, and the materials that their tiles paint.

use std::collections::BTreeSet;

use ledge_format::{
    Cell, Glyph, Point, Shape,
    art::{Flips, Layer, LayerBuilder, LayerSettings, Stack, Tile, TileMaterial},
};
use rustc_hash::FxHashMap;

use super::{Build, entities::Placed, fit::fitted, terrain::Terrain};
use crate::{
    Role,
    meaning::{LayerMeaning, TileReader, Words},
    names::first_free,
    source::{Cells, Content, Map, SourceLayer, TileRef},
};

/// The terrain that each tile has been seen to stand for, by tileset and number. Air if it is scenery.
#[derive(Default)]
pub(super) struct TileRoles(FxHashMap<(usize, u32), Glyph>);

impl TileRoles {
    /// A tile that is terrain in one layer is that, whatever else it decorates.
    pub fn see(&mut self, tile: TileRef, glyph: Glyph) {
        let known = self.0.entry((tile.set, tile.index)).or_default();
        if *known == Glyph::AIR {
            *known = glyph;
        }
    }
}

impl Build<'_> {
    /// `markers` are its tiles that have become entities.
    pub(super) fn art_layer(
        &mut self,
        layer: &SourceLayer,
        cells: &Cells<Vec<TileRef>>,
        markers: &[TileRef],
        is_exact: bool,
    ) -> Layer {
        let mut named =
            |tile: &TileRef| Tile { tileset: self.assets.tileset(tile.set), index: tile.index, flips: tile.flips };
        let mut builder = LayerBuilder::default();
        let ids: Vec<_> =
            cells.palette.iter().map(|stack| builder.id_of(stack.iter().map(&mut named).collect())).collect();
        let mut row = Vec::new();
        for y in 0..cells.grid.size().height {
            row.clear();
            cells.grid.row(y).for_each(|piece| row.extend(piece.iter().map(|entry| ids[*entry as usize])));
            builder.push_row(&row);
        }
        if is_exact {
            let sets =
                self.source.tilesets.iter().position(|set| Some(&*set.name) == layer.settings.tileset.as_deref());
            let tileset = sets.map(|set| self.assets.tileset(set)).or(layer.settings.tileset.clone());
            return builder.finish(LayerSettings { tileset, ..layer.settings.clone() });
        }
        let mut uses: FxHashMap<usize, u64> = FxHashMap::default();
        cells
            .used()
            .for_each(|(_, stack, count)| stack.iter().for_each(|tile| *uses.entry(tile.set).or_default() += count));
        let commonest = uses.into_iter().max_by_key(|(set, count)| (*count, *set));
        let tileset = commonest.map(|(set, _)| named(&TileRef { set, index: 0, flips: Flips::default() }).tileset);
        let markers: BTreeSet<_> =
            markers.iter().map(|tile| Stack::from(named(tile)).to_word(tileset.as_ref()).into()).collect();
        builder.finish(fitted(LayerSettings {
            tileset,
            markers: markers.into_iter().collect(),
            ..layer.settings.clone()
        }))
    }

    /// Where a grid of values has tiles of its own, a tile that always lies on one material paints that.
    pub(super) fn learn_tile_roles(&mut self, map: &Map, terrain: &Terrain) {
        for pair in map.layers.windows(2).filter(|pair| pair[0].settings == pair[1].settings) {
            let (Content::Values(_), Content::Tiles(cells)) = (&pair[0].content, &pair[1].content) else { continue };
            let mut under: FxHashMap<(usize, u32), Glyph> = FxHashMap::default();
            cells.each(|cell, entry| {
                let glyph = terrain.get(in_level(&pair[1].settings, cell.x, cell.y).cell());
                for tile in &cells.palette[entry] {
                    let known = under.entry((tile.set, tile.index)).or_insert(glyph);
                    *known = if *known == glyph { glyph } else { Glyph::AIR };
                }
            });
            under.into_iter().for_each(|((set, index), glyph)| {
                self.tile_roles.see(TileRef { set, index, flips: Flips::default() }, glyph)
            });
        }
    }

    /// Brings in the tilesets that no layer uses yet, and gives the tiles of all their materials.
    pub(super) fn finish_tilesets(&mut self) {
        let (source, reader) = (self.source, TileReader(self.source));
        for (set, _) in source
            .tilesets
            .iter()
            .enumerate()
            .filter(|(_, set)| source.game.is_none() && (set.sheet.is_some() || !set.tiles.is_empty()))
        {
            self.assets.tileset(set);
        }
        for set in self.assets.new_tilesets().into_iter().filter(|set| !source.tilesets[*set].is_exact) {
            let seen = self.tile_roles.0.keys().filter(|(of, _)| *of == set).map(|(_, index)| *index);
            let numbers: BTreeSet<_> = seen.chain(source.tilesets[set].tiles.keys().copied()).collect();
            let mut glyphs = Vec::new();
            for index in numbers {
                let tile = TileRef { set, index, flips: Flips::default() };
                let seen = self.tile_roles.0.get(&(set, index)).copied();
                let marked = || reader.unused_role(tile, &self.judge).filter(|role| role.is_terrain());
                let role = seen.is_none().then(marked).flatten();
                glyphs
                    .extend(seen.or(role.map(|role| self.glyph(role, reader.form(tile)))).map(|glyph| (index, glyph)));
            }
            let materials = self.game.all_materials();
            let material = |(tile, glyph)| {
                let found = materials.get(glyph)?;
                let form: Option<Shape> = Some(found.shape).filter(|shape| shape.slope().is_some());
                Some(TileMaterial { tile, material: found.family.clone()?, form })
            };
            self.assets.add_materials(set, glyphs.into_iter().filter_map(material).collect());
        }
    }
}

/// The middle of one of a layer's cells.
pub(super) fn in_level(layer: &LayerSettings, x: i32, y: i32) -> Point {
    Point::new(
        layer.offset.x + (f64::from(x) + 0.5) * layer.cell.x,
        layer.offset.y + (f64::from(y) + 0.5) * layer.cell.y,
    )
}

/// The cell of a layer that holds a point of the level.
pub(super) fn in_layer(layer: &LayerSettings, at: Point) -> Cell {
    Point::new((at.x - layer.offset.x) / layer.cell.x, (at.y - layer.offset.y) / layer.cell.y).cell()
}

/// Names the layers apart, and puts the last ones in front of bodies if they are called so. `art` has each one's place in `map`.
pub(super) fn arrange(map: &Map, meanings: &[LayerMeaning], art: &mut [(usize, Layer)]) {
    let mut names = BTreeSet::new();
    for (_, layer) in art.iter_mut() {
        let wanted = if layer.settings.name.is_empty() { "Tiles" } else { &layer.settings.name };
        layer.settings.name = first_free(wanted, |name| names.insert(name.clone())).into();
    }
    let is_scenery =
        |(place, _): &&(usize, Layer)| matches!(meanings[*place], LayerMeaning::Tiles { role: Role::Scenery, .. });
    let last_ground = art.len() - art.iter().rev().take_while(is_scenery).count();
    let is_front = |(place, _): &(usize, Layer)| is_called_front(&map.layers[*place]);
    let first_front =
        art.iter().skip(last_ground.max(1)).position(is_front).map_or(art.len(), |nth| nth + last_ground.max(1));
    art[first_front..].iter_mut().for_each(|(_, layer)| layer.settings.front = true);
}

pub(super) fn is_called_front(layer: &SourceLayer) -> bool {
    Words::of(&layer.settings.name).is_foreground() || layer.tags.iter().any(|tag| Words::of(tag).is_foreground())
}

/// Whether the map's own art shows where its ground is, so that the terrain need not be drawn.
pub(super) fn shows_terrain(map: &Map, terrain: &Terrain, placed: &[Placed<'_>]) -> bool {
    let tiles: Vec<_> = map.layers.iter().filter_map(SourceLayer::shown_tiles).collect();
    if !map.layers.iter().any(|layer| matches!(layer.content, Content::Values(_))) {
        return tiles.iter().any(|(_, cells)| cells.filled() > 0)
            || placed.iter().any(|placed| placed.object.picture.is_some());
    }
    let is_drawn = |at: Point| {
        tiles.iter().any(|(layer, cells)| cells.is_filled(in_layer(layer, Point::new(at.x + 0.5, at.y + 0.5))))
    };
    // Ground is often drawn only at its edges.
    let cells = terrain.area().cells().step_by(map.size.cells().div_ceil(1 << 16) as usize);
    let tops =
        cells.filter(|cell| terrain.get(*cell) == Glyph::SOLID && terrain.get(cell.offset(0, -1)) != Glyph::SOLID);
    let (all, drawn) = tops.fold((0, 0), |(all, drawn), cell| (all + 1, drawn + usize::from(is_drawn(cell.corner()))));
    !tiles.is_empty() && 2 * drawn >= all
}
