//! Laying the cels of one frame over one another, as Aseprite shows them.

use std::{collections::HashMap, io::Read};

use aseprite_loader::binary::{
    chunks::cel::{CelChunk, CelContent},
    color_depth::ColorDepth,
};
use flate2::read::ZlibDecoder;
use image::{Rgba, RgbaImage};

use super::{
    blend::blend,
    document::{Document, damaged},
};
use crate::AssetFault;

/// The most pixels that are unpacked or painted for one file. A small file can stand for any number.
const MOST_PIXELS: u64 = 1 << 28;
// The library's own names for these two flags have the wrong bits.
const BACKGROUND_LAYER: u16 = 8;
const REFERENCE_LAYER: u16 = 64;

pub(super) struct Flattener<'a> {
    document: &'a Document<'a>,
    /// Each layer's opacity within its groups, or 0 if it does not show.
    opacities: Vec<f32>,
    /// The tilesets that have been unpacked, by id.
    tiles: HashMap<u32, Vec<u8>>,
    pixels_left: u64,
}

impl<'a> Flattener<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        let mut groups: Vec<f32> = Vec::new();
        let opacities = document.layers.iter().map(|layer| {
            use aseprite_loader::binary::chunks::layer::LayerType::Group;
            let shows = layer.flags.bits() & (1 | REFERENCE_LAYER) == 1;
            let has_opacity = document.header.flags & if layer.layer_type == Group { 2 } else { 1 } != 0;
            let own = if has_opacity { f32::from(layer.opacity) / 255.0 } else { 1.0 };
            groups.truncate(layer.child_level.into());
            *groups.push_mut(f32::from(shows) * own * groups.last().unwrap_or(&1.0))
        });
        Self { document, opacities: opacities.collect(), tiles: HashMap::new(), pixels_left: MOST_PIXELS }
    }

    pub fn frame(&mut self, index: usize) -> Result<RgbaImage, AssetFault> {
        let Document { header, frames, .. } = self.document;
        let mut canvas = RgbaImage::new(header.width.into(), header.height.into());
        let mut cels: Vec<_> = frames[index].cels.iter().collect();
        cels.retain(|cel| self.opacities.get(usize::from(cel.layer_index)).is_some_and(|&opacity| opacity > 0.0));
        cels.sort_by_key(|cel| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index));
        for cel in cels {
            let CelContent::LinkedCel { frame_position } = cel.content else {
                self.paint(&mut canvas, cel)?;
                continue;
            };
            let others = frames.get(usize::from(frame_position)).map_or(&[][..], |frame| &frame.cels);
            let source = others.iter().find(|other| other.layer_index == cel.layer_index);
            self.paint(&mut canvas, source.ok_or_else(|| damaged("a cel is linked to one that is missing"))?)?;
        }
        Ok(canvas)
    }

    fn spend(&mut self, pixels: u64) -> Result<(), AssetFault> {
        let too_large = || AssetFault::new(format!("too large: the limit is {MOST_PIXELS} pixels over all its cels"));
        self.pixels_left = self.pixels_left.checked_sub(pixels).ok_or_else(too_large)?;
        Ok(())
    }

    /// The bytes of `count` values of `size` bytes each.
    fn unpack(&mut self, data: &[u8], is_packed: bool, count: u64, size: usize) -> Result<Vec<u8>, AssetFault> {
        self.spend(count)?;
        let (length, mut bytes) = (count * size as u64, Vec::new());
        let read = match is_packed {
            true => ZlibDecoder::new(data).take(length).read_to_end(&mut bytes),
            false => data.take(length).read_to_end(&mut bytes),
        };
        if read.is_ok_and(|read| read as u64 == length) { Ok(bytes) } else { Err(damaged("some pixels are missing")) }
    }

    fn paint(&mut self, canvas: &mut RgbaImage, cel: &CelChunk) -> Result<(), AssetFault> {
        let Document { header, layers, palette, tilesets, .. } = self.document;
        let (layer, size) = (&layers[usize::from(cel.layer_index)], header.color_depth.pixel_size().unwrap_or(4));
        let opacity = self.opacities[usize::from(cel.layer_index)] * f32::from(cel.opacity) / 255.0;
        let clear_index = (layer.flags.bits() & BACKGROUND_LAYER == 0).then_some(header.transparent_index);
        let mut put = |x: usize, y: usize, bytes: &[u8]| {
            let colour = match header.color_depth {
                ColorDepth::Indexed if Some(bytes[0]) == clear_index => return,
                ColorDepth::Indexed => palette[usize::from(bytes[0])],
                ColorDepth::Grayscale => [bytes[0], bytes[0], bytes[0], bytes[1]],
                _ => [bytes[0], bytes[1], bytes[2], bytes[3]],
            };
            let along = |start: i16, offset: usize| u32::try_from(i64::from(start) + offset as i64).unwrap_or(u32::MAX);
            if let Some(Rgba(below)) = canvas.get_pixel_mut_checked(along(cel.x, x), along(cel.y, y)) {
                *below = blend(layer.blend_mode, *below, colour, opacity);
            }
        };
        match cel.content {
            CelContent::Image(ref image) => {
                let (width, count) = (usize::from(image.width), u64::from(image.width) * u64::from(image.height));
                for (index, bytes) in self.unpack(image.data, image.compressed, count, size)?.chunks(size).enumerate() {
                    put(index % width, index / width, bytes);
                }
            }
            // The library reads the masks of the two flips in each other's places.
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id: id_mask,
                bitmask_y_flip: flips_x,
                bitmask_x_flip: flips_y,
                bitmask_diagonal_flip: swaps,
                data,
            } => {
                let tileset = tilesets.iter().find(|tileset| Some(tileset.id) == layer.tileset_index);
                let Some((tileset, packed)) = tileset.and_then(|tileset| Some((tileset, tileset.tiles.as_ref()?)))
                else {
                    return Err(AssetFault::new(format!(
                        "the tiles of layer {:?} are not within the file",
                        layer.name
                    )));
                };
                let (across, down) = (usize::from(tileset.width), usize::from(tileset.height));
                let (area, cells) = (across * down, u64::from(width) * u64::from(height));
                self.spend(cells * area as u64)?;
                if !self.tiles.contains_key(&tileset.id) {
                    let pixels =
                        self.unpack(packed.data, true, area as u64 * u64::from(tileset.number_of_tiles), size)?;
                    self.tiles.insert(tileset.id, pixels);
                }
                let (map, tiles) = (self.unpack(data, true, cells, 4)?, &self.tiles[&tileset.id]);
                for (cell, tile) in map.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).enumerate() {
                    let pixels = tiles.chunks((area * size).max(1)).nth((tile & id_mask) as usize).unwrap_or_default();
                    for (index, bytes) in pixels.chunks(size).enumerate() {
                        let (x, y) = (index % across, index / across);
                        let (x, y) = if tile & swaps != 0 && across == down { (y, x) } else { (x, y) };
                        let x = if tile & flips_x != 0 { across - 1 - x } else { x };
                        let y = if tile & flips_y != 0 { down - 1 - y } else { y };
                        put(cell % usize::from(width) * across + x, cell / usize::from(width) * down + y, bytes);
                    }
                }
            }
            _ => return Err(damaged(&format!("layer {:?} has a cel of an unknown kind", layer.name))),
        }
        Ok(())
    }
}
