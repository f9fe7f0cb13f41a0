//! A tile layer's data, in any of Tiled's encodings.

use std::io::Read;

use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT};
use ledge_format::{Area, Cell, Size, limits};

use crate::{gid::NUMBER_BITS, read::tree::Node, source::CellsBuilder};

/// Further than this from the origin, sums of coordinates could overflow.
const FURTHEST: i32 = 1 << 28;

/// A rectangle of global numbers: a whole layer, or a chunk of an infinite one.
pub(super) struct Block {
    pub area: Area,
    gids: Vec<u32>,
}

impl Block {
    /// The smallest area that holds all its tiles.
    pub fn filled_area(&self) -> Option<Area> {
        let filled = self.area.cells().zip(&self.gids).filter(|(_, gid)| **gid & NUMBER_BITS != 0);
        filled.map(|(cell, _)| Area::spanning(cell, cell)).reduce(joined)
    }
}

pub(super) fn joined(a: Area, b: Area) -> Area {
    Area {
        min: Cell::new(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
        end: Cell::new(a.end.x.max(b.end.x), a.end.y.max(b.end.y)),
    }
}

/// The blocks of a layer, which may hold `cells_left` cells in all.
pub(super) fn blocks(layer: &Node<'_>, map_size: Size, cells_left: &mut u64) -> Result<Vec<Block>, String> {
    // XML says how the data is packed on `<data>`, and JSON on the layer.
    let packing = layer.child("data").filter(|data| data.offset.is_some()).unwrap_or(layer);
    let mut block = |place: &Node<'_>, holder: &Node<'_>, usual: Size| {
        let [x, y] = ["x", "y"].map(|name| place.whole(name).unwrap_or(0).clamp(-FURTHEST, FURTHEST));
        let size =
            Size::new(place.whole("width").unwrap_or(usual.width), place.whole("height").unwrap_or(usual.height));
        limits::check_size(size).map_err(|limit| limit.to_string())?;
        *cells_left = cells_left.checked_sub(size.cells()).ok_or_else(|| limits::Exceeded::LayerCells.to_string())?;
        let gids = decode(holder, packing, size.cells() as usize)?;
        Ok(Block { area: Area::new(Cell::new(x, y), Size::new(size.width.max(0), size.height.max(0))), gids })
    };
    let chunks: Vec<_> = packing.all(["chunk", "chunks"]).collect();
    if chunks.is_empty() {
        Ok(vec![block(layer, packing, map_size)?])
    } else {
        chunks.into_iter().map(|chunk| block(chunk, chunk, Size::new(16, 16))).collect()
    }
}

/// Exactly `count` numbers, or none if the layer has no data.
fn decode(holder: &Node<'_>, packing: &Node<'_>, count: usize) -> Result<Vec<u32>, String> {
    let listed = &holder.child("data").unwrap_or(holder).numbers;
    let text = holder.word("data").unwrap_or(&holder.text).trim();
    let gids = match packing.word("encoding") {
        _ if !listed.is_empty() => listed.clone(),
        _ if text.is_empty() => return Ok(Vec::new()),
        Some("csv") => comma_separated(text, count)?,
        Some("base64") | None => unpacked(text, packing.word("compression"), count)?,
        Some(other) => return Err(format!("unknown encoding {other:?}: Tiled has `csv` and `base64`")),
    };
    match gids.len() {
        found if found < count => Err(format!("its data has {found} tiles, and its size needs {count}")),
        found if found > count => Err(format!("its data has more than the {count} tiles that its size allows")),
        _ => Ok(gids),
    }
}

fn comma_separated(text: &str, count: usize) -> Result<Vec<u32>, String> {
    let mut gids = Vec::with_capacity(count.min(text.len()));
    let (mut number, mut digits, mut is_negative) = (0_u64, 0, false);
    for &byte in text.as_bytes().iter().chain(b",") {
        match byte {
            b'0'..=b'9' if digits < 10 => (number, digits) = (number * 10 + u64::from(byte - b'0'), digits + 1),
            b',' | b'\n' | b' ' | b'\t' if number <= u32::MAX.into() => {
                if digits > 0 {
                    gids.push(if is_negative { (number as u32).wrapping_neg() } else { number as u32 });
                    if gids.len() > count {
                        break;
                    }
                }
                (number, digits, is_negative) = (0, 0, false);
            }
            b'-' if digits == 0 => is_negative = true,
            _ => return Err(format!("tile {} of its data is not a tile's number", gids.len() + 1)),
        }
    }
    Ok(gids)
}

pub(super) fn from_base64(text: &str) -> Result<Vec<u8>, String> {
    let decode = |bytes: &[u8]| STANDARD_PAD_INDIFFERENT.decode(bytes);
    // Some writers break the text into lines.
    let unbroken = || text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>();
    decode(text.as_bytes()).or_else(|_| decode(&unbroken())).map_err(|error| format!("its data is not base64: {error}"))
}

fn unpacked(text: &str, compression: Option<&str>, count: usize) -> Result<Vec<u32>, String> {
    let packed = from_base64(text)?;
    let damaged = |error: &dyn std::fmt::Display| format!("its compressed data is damaged: {error}");
    let stream: Box<dyn Read> = match compression {
        None => Box::new(&packed[..]),
        // Tiled reads either under both names.
        Some("zlib" | "gzip") if packed.starts_with(&[0x1f, 0x8b]) => {
            Box::new(flate2::bufread::GzDecoder::new(&packed[..]))
        }
        Some("zlib" | "gzip") => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        Some("zstd") => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|error| damaged(&error))?)
        }
        Some(other) => return Err(format!("unknown compression {other:?}: Tiled has `zlib`, `gzip` and `zstd`")),
    };
    // One tile more than fits is enough to tell that there are too many, however far the data would unpack.
    let mut bytes = Vec::with_capacity(4 * count + 4);
    stream.take(4 * count as u64 + 4).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes.as_chunks().0.iter().map(|gid| u32::from_le_bytes(*gid)).collect())
}

/// The cells of `area`, from whatever blocks lie in it.
pub(super) fn assemble(mut blocks: Vec<Block>, area: Area) -> CellsBuilder {
    blocks.retain(|block| !block.gids.is_empty());
    blocks.sort_by_key(|block| std::cmp::Reverse(block.area.min.y));
    let (mut cells, mut row) = (CellsBuilder::new(), vec![0; area.size().width as usize]);
    let mut crossed: Vec<Block> = Vec::new();
    for y in area.min.y..area.end.y {
        crossed.extend(std::iter::from_fn(|| blocks.pop_if(|block| block.area.min.y <= y)));
        crossed.retain(|block| block.area.end.y > y);
        row.fill(0);
        for block in &crossed {
            let (first, end) = (block.area.min.x.max(area.min.x), block.area.end.x.min(area.end.x));
            if first < end {
                let start = (y - block.area.min.y) as usize * block.area.size().width as usize;
                let gids = &block.gids[start + (first - block.area.min.x) as usize..][..(end - first) as usize];
                for (slot, &gid) in row[(first - area.min.x) as usize..].iter_mut().zip(gids) {
                    *slot = if gid & NUMBER_BITS == 0 { 0 } else { gid };
                }
            }
        }
        cells.push_row(&row);
    }
    cells
}
