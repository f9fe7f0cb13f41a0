//! The chunks of an Aseprite file that decide its pictures, with their pixels still packed.

use aseprite_loader::binary::{
    chunk::{Chunk, parse_chunk},
    chunks::{cel::CelChunk, layer::LayerChunk, tags::Tag, tileset::TilesetChunk},
    color_depth::ColorDepth,
    header::{Header, parse_header},
};
use ledge_format::limits;

use crate::AssetFault;

const MOST_LAYERS: usize = 1024;
const MOST_TAGS: usize = 1024;

pub(super) struct Document<'a> {
    pub header: Header,
    /// From the bottom up, each group before its members.
    pub layers: Vec<LayerChunk<'a>>,
    /// At least one.
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub tilesets: Vec<TilesetChunk<'a>>,
    pub palette: [[u8; 4]; 256],
}

pub(super) struct Frame<'a> {
    pub milliseconds: u16,
    pub cels: Vec<CelChunk<'a>>,
}

pub(super) fn damaged(what: &str) -> AssetFault {
    AssetFault::new(format!("this is not a whole Aseprite file: {what}"))
}

fn word(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

/// Splits off a frame or a chunk, each of which starts with its own length.
fn split_block<'a>(bytes: &mut &'a [u8], least_length: usize) -> Result<&'a [u8], AssetFault> {
    let length = bytes.first_chunk().map(|length| u32::from_le_bytes(*length) as usize);
    let block = length.filter(|&length| length >= least_length).and_then(|length| bytes.split_off(..length));
    block.ok_or_else(|| damaged("it is cut short"))
}

impl<'a> Document<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, AssetFault> {
        let (mut rest, header) = parse_header(bytes).map_err(|_| damaged("its header cannot be read"))?;
        let (width, height, limit) = (header.width, header.height, limits::IMAGE_SIDE);
        if u32::from(width.max(height)) > limit {
            return Err(AssetFault::new(format!("too large at {width}x{height}: the limit is {limit} pixels a side")));
        } else if width.min(height).min(header.frames) == 0 || header.color_depth.pixel_size().is_none() {
            return Err(damaged("it has no picture"));
        }
        let (layers, frames, tags, tilesets) = Default::default();
        let mut document = Self { header, layers, frames, tags, tilesets, palette: [[0; 4]; 256] };
        for _ in 0..header.frames {
            document.read_frame(split_block(&mut rest, 16)?)?;
        }
        Ok(document)
    }

    fn read_frame(&mut self, bytes: &'a [u8]) -> Result<(), AssetFault> {
        const LAYER_CEL_TAGS_TILESET: [u16; 4] = [0x2004, 0x2005, 0x2018, 0x2023];
        const PALETTES: [u16; 2] = [0x0004, 0x2019];
        let (mut rest, mut cels, mut has_new_palette) = (&bytes[16..], Vec::new(), false);
        let uses_palette = self.header.color_depth == ColorDepth::Indexed && self.frames.is_empty();
        while !rest.is_empty() {
            let chunk = split_block(&mut rest, 6)?;
            // The library refuses some chunks that do not matter here, such as a palette of over 256 colours.
            if !(LAYER_CEL_TAGS_TILESET.contains(&word(chunk, 4)) || uses_palette && PALETTES.contains(&word(chunk, 4)))
            {
                continue;
            }
            let unreadable = |_| damaged(&format!("a part of frame {} cannot be read", self.frames.len() + 1));
            match parse_chunk(chunk).map_err(unreadable)?.1 {
                Chunk::Layer(layer) => self.layers.push(layer),
                Chunk::Cel(cel) => cels.push(cel),
                Chunk::Tags(chunk) => self.tags.extend(chunk.tags),
                Chunk::Tileset(tileset) => self.tilesets.push(tileset),
                Chunk::Palette(chunk) => {
                    has_new_palette = true;
                    for (index, colour) in chunk.indices.zip(chunk.entries.iter().map(|entry| entry.color)) {
                        self.palette[usize::from(index)] = [colour.red, colour.green, colour.blue, colour.alpha];
                    }
                }
                Chunk::Palette0004(chunk) if !has_new_palette => {
                    let mut slots = self.palette.iter_mut();
                    for packet in chunk.packets {
                        let slots = slots.by_ref().skip(packet.entries_to_skip.into());
                        packet
                            .colors
                            .iter()
                            .zip(slots)
                            .for_each(|(rgb, slot)| *slot = [rgb.red, rgb.green, rgb.blue, 255]);
                    }
                }
                _ => {}
            }
            if self.layers.len().max(cels.len()).max(self.tilesets.len()) > MOST_LAYERS || self.tags.len() > MOST_TAGS {
                return Err(AssetFault::new(format!(
                    "too large: the limit is {MOST_LAYERS} layers and {MOST_TAGS} tags"
                )));
            }
        }
        self.frames.push(Frame { milliseconds: word(bytes, 8), cels });
        Ok(())
    }
}
