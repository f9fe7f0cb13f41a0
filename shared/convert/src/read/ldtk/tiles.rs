//! LDtk's tiles, which lie at any pixel and on top of one another, as stacks in cells.

use std::collections::BTreeMap;

use image::{RgbaImage, imageops};
use ledge_format::{
    Pair, Size,
    art::{Flips, Tileset},
    limits::IMAGE_SIDE,
    schema::Value,
};
use rustc_hash::FxHashMap;

use super::{Ldtk, file};
use crate::source::{Cells, CellsBuilder, ImageId, SourceTile, SourceTileset, TileRef};

/// Beyond this many tilesets, a tile that lies between cells is moved onto the nearest.
const MOST_VARIANTS: usize = 64;

/// A tileset as some tiles use it. Each way of lying off the grid needs a tileset of its own, with that offset.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    uid: Option<i64>,
    grid: i32,
    shift: [i32; 2],
}

impl file::TilesetDefinition {
    fn cut(&self) -> Tileset {
        let pixels = |pixels: i32, least| pixels.clamp(least, IMAGE_SIDE as i32);
        let side = pixels(self.tile_grid_size, 1);
        let [margin, spacing] = [self.padding, self.spacing].map(|gap| pixels(gap, 0) as u32);
        Tileset { tile_size: Size::new(side, side), margin, spacing, ..Tileset::default() }
    }

    /// The size of a sheet on which the tiles at the edges, which LDtk counts even when they are cut short, are whole.
    fn whole_size(&self, sheet: Size) -> Size {
        let Tileset { tile_size, margin, spacing, .. } = self.cut();
        let (margin, spacing, step) = (margin as i32, spacing as i32, tile_size.width + spacing as i32);
        let whole = |side: i32| (margin + ((side - 2 * margin).max(1) + step - 1) / step * step - spacing).max(side);
        Size::new(whole(sheet.width).min(IMAGE_SIDE as i32), whole(sheet.height).min(IMAGE_SIDE as i32))
    }
}

impl Ldtk<'_, '_> {
    /// The image of a tileset. That of LDtk's own icons is in no file.
    pub(super) fn sheet(&mut self, uid: i64) -> Option<ImageId> {
        let definition = self.definitions.tilesets.iter().find(|definition| definition.uid == uid)?;
        let named = definition.rel_path.as_ref()?;
        Some(*self.sheets.entry(uid).or_insert_with(|| {
            let sheet =
                self.reading.image(&self.path, named, "tilesets", Size::new(definition.px_wid, definition.px_hei));
            let images = &mut self.reading.source.images;
            let (found, whole) = (&images[sheet], definition.whole_size(images[sheet].size()));
            if whole == found.size() {
                return sheet;
            }
            let mut padded = RgbaImage::new(whole.width as u32, whole.height as u32);
            imageops::replace(&mut padded, &*found.pixels, 0, 0);
            images.add(&found.title.clone(), "tilesets", padded, found.is_stand_in)
        }))
    }

    fn tileset(&mut self, mut variant: Variant) -> usize {
        if self.sets.len() >= MOST_VARIANTS && variant.shift != [0, 0] && !self.sets.contains_key(&variant) {
            self.reading.source.notes.add("a tile that lay between cells is moved onto the nearest");
            variant.shift = [0, 0];
        }
        if let Some(known) = self.sets.get(&variant) {
            return *known;
        }
        let sheet = variant.uid.and_then(|uid| self.sheet(uid));
        let unknown = file::TilesetDefinition {
            identifier: "unknown".into(),
            tile_grid_size: variant.grid,
            ..Default::default()
        };
        let definition =
            self.definitions.tilesets.iter().find(|definition| Some(definition.uid) == variant.uid).unwrap_or(&unknown);
        let mut tiles: BTreeMap<u32, SourceTile> = BTreeMap::new();
        for (tag, tile) in definition.enum_tags.iter().flat_map(|tag| tag.tile_ids.iter().map(move |tile| (tag, tile)))
        {
            tiles.entry(*tile).or_default().tags.push(tag.enum_value_id.clone());
        }
        for custom in &definition.custom_data {
            tiles
                .entry(custom.tile_id)
                .or_default()
                .fields
                .insert("data".into(), Value::Text(custom.data.as_str().into()));
        }
        let (cut, [dx, dy]) = (definition.cut(), variant.shift);
        // Ledge holds a tile of another size by its bottom left, and LDtk by its top left.
        let pixels = |pixels: i32| f64::from(pixels.clamp(-(IMAGE_SIDE as i32), IMAGE_SIDE as i32));
        let offset = Pair::new(pixels(dx), pixels(dy + cut.tile_size.height - variant.grid));
        let cell_size = Some(Size::new(variant.grid, variant.grid)).filter(|cell| *cell != cut.tile_size);
        let signed =
            |pixels: i32, [less, more]: [char; 2]| format!("{}{}", if pixels < 0 { less } else { more }, pixels.abs());
        let name = match variant.shift {
            [0, 0] => definition.identifier.clone(),
            _ => format!("{} {}{}", definition.identifier, signed(dx, ['l', 'r']), signed(dy, ['u', 'd'])),
        };
        let set = self.reading.add_tileset(SourceTileset {
            name,
            cut: Tileset { offset, cell_size, ..cut },
            sheet,
            tiles,
            is_exact: false,
        });
        *self.sets.entry(variant).or_insert(set)
    }

    pub(super) fn tiles(&mut self, layer: &file::Layer) -> Cells<Vec<TileRef>> {
        let (size, grid) = (layer.size(), layer.grid_size);
        let definition = self.definitions.tilesets.iter().find(|definition| Some(definition.uid) == layer.tileset);
        let spare = f64::from(grid - definition.map_or(grid, |definition| definition.cut().tile_size.width));
        let pivot = self.definition(layer).map_or([0.0; 2], |layer| [layer.tile_pivot_x, layer.tile_pivot_y]);
        // Each stack is one tile on top of an earlier stack, so a cell needs only the number of its last.
        let (mut stacks, mut numbers) = (vec![None], FxHashMap::default());
        let mut tops = vec![0_u32; size.cells() as usize];
        for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
            let place = |axis: usize, cells: i32| {
                let pixel = f64::from(tile.px[axis]).clamp(-1e8, 1e8);
                let cell = ((pixel / f64::from(grid)).round() as i32).clamp(0, cells - 1);
                (cell, (pixel + spare * pivot[axis].clamp(0.0, 1.0)).round() as i32 - cell * grid)
            };
            let [(x, dx), (y, dy)] = [place(0, size.width), place(1, size.height)];
            let set = self.tileset(Variant { uid: layer.tileset, grid, shift: [dx, dy] });
            let flips = Flips { horizontal: tile.f & 1 != 0, vertical: tile.f & 2 != 0, diagonal: false };
            let top = &mut tops[(y * size.width + x) as usize];
            let stack = (*top, TileRef { set, index: self.index_at(set, tile.src), flips });
            *top = *numbers.entry(stack).or_insert_with(|| {
                stacks.push(Some(stack));
                stacks.len() as u32 - 1
            });
            if tile.a.is_some_and(|alpha| alpha < 1.0) {
                self.reading
                    .source
                    .notes
                    .add(format!("a translucent tile of layer {:?} is drawn opaque", layer.identifier));
            }
        }
        let mut cells = CellsBuilder::new();
        tops.chunks(size.width as usize).for_each(|row| cells.push_row(row));
        cells.finish(|top| {
            let downwards = std::iter::successors(stacks[top as usize], |(below, _)| stacks[*below as usize]);
            let mut tiles: Vec<_> = downwards.map(|(_, tile)| tile).collect();
            tiles.reverse();
            tiles
        })
    }

    /// The number of the tile whose top left is that pixel of its sheet.
    fn index_at(&self, set: usize, [x, y]: [i32; 2]) -> u32 {
        let source = &self.reading.source;
        let SourceTileset { cut, sheet, .. } = &source.tilesets[set];
        let columns = sheet.map_or(IMAGE_SIDE as i32, |sheet| cut.tiles_on(source.images[sheet].size()).width);
        let nth = |pixel: i32| {
            (pixel.clamp(0, IMAGE_SIDE as i32) - cut.margin as i32).max(0) / (cut.tile_size.width + cut.spacing as i32)
        };
        (nth(y) * columns + nth(x)) as u32
    }
}
