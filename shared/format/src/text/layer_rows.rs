//! A layer's rows as text: a word for each cell. Most of a large file is this, and nearly every word
//! is short and has come before, so such words are handled as one number each.

use std::{borrow::Cow, sync::Arc, thread};

use rustc_hash::FxHashMap;

use super::rows::{RowFault, fault};
use crate::{
    art::{Layer, LayerSettings, Stack, StackId, Stacks},
    grid::GridBuilder,
    limits::{self, Exceeded},
};

/// The bytes of a short word with the space after it.
const SHORT: usize = size_of::<u64>();
const RECENT_BITS: u32 = 11;
/// How many layers are read side by side, and the bytes of text that make one worth a thread.
const LAYERS_AT_ONCE: usize = 4;
const LARGE_LAYER_BYTES: usize = 1 << 16;

/// A layer's settings, and its rows as text.
type Written<'a> = (&'a LayerSettings, &'a [Cow<'a, str>]);

/// The start of `text` up to and with its first space, as a number, and its length, if that is short.
#[inline]
fn short_word(text: &[u8]) -> Option<(u64, usize)> {
    const EACH_BYTE: u64 = u64::from_le_bytes([1; SHORT]);
    let bytes = u64::from_le_bytes(*text.first_chunk()?);
    let zero_at_spaces = bytes ^ (EACH_BYTE * u64::from(b' '));
    // The lowest bit that is set here is the top bit of the first space.
    let spaces = zero_at_spaces.wrapping_sub(EACH_BYTE) & !zero_at_spaces & (EACH_BYTE << 7);
    (spaces != 0).then(|| (bytes & (spaces ^ (spaces - 1)), spaces.trailing_zeros() as usize / 8 + 1))
}

/// What the words of one layer stand for.
struct Words<'a> {
    settings: &'a LayerSettings,
    stacks: Stacks,
    known: FxHashMap<&'a str, StackId>,
    /// Short words by their hash, each in place of the one before it. No word is 0.
    recent: Box<[(u64, StackId); 1 << RECENT_BITS]>,
}

impl<'a> Words<'a> {
    /// Reads the cells of a row, and stops at one too many. An error has its offset in the row.
    fn read(&mut self, row: &'a str, cells: &mut Vec<StackId>) -> Result<(), (usize, String)> {
        let slot = |word: u64| (word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - RECENT_BITS)) as usize;
        let mut offset = 0;
        while cells.len() <= limits::SIDE as usize {
            let short = short_word(&row.as_bytes()[offset..]);
            if let Some((word, length)) = short
                && let (known, id) = self.recent[slot(word)]
                && known == word
            {
                cells.push(id);
                offset += length;
                continue;
            }
            let Some(text) = row[offset..].split_ascii_whitespace().next() else { break };
            let start = text.as_ptr().addr() - row.as_ptr().addr();
            let id = self.id_of(text).map_err(|cause| (start, cause))?;
            let end = start + text.len() + 1;
            if let Some((word, _)) = short.filter(|(_, length)| offset + length == end) {
                self.recent[slot(word)] = (word, id);
            }
            cells.push(id);
            offset = end.min(row.len());
        }
        Ok(())
    }

    fn id_of(&mut self, word: &'a str) -> Result<StackId, String> {
        if let Some(id) = self.known.get(word) {
            return Ok(*id);
        }
        let id = self.stacks.intern(Stack::parse(word, self.settings.tileset.as_ref())?);
        self.known.insert(word, id);
        Ok(id)
    }
}

/// Reads a level's layers, the large ones side by side. An error has the index of its layer.
pub(super) fn read_layers(written: &[Written<'_>]) -> Result<Vec<Layer>, (usize, RowFault)> {
    let (mut layers, mut cells_left) = (Vec::new(), limits::LAYER_CELLS);
    for batch in written.chunks(LAYERS_AT_ONCE) {
        thread::scope(|scope| {
            let start = |&layer| {
                let layer: Written<'_> = layer;
                let is_large = layer.1.iter().map(|row| row.len()).sum::<usize>() >= LARGE_LAYER_BYTES;
                is_large
                    .then(|| thread::Builder::new().spawn_scoped(scope, move || read_layer(layer, cells_left)).ok())?
            };
            let threads: Vec<_> = batch.iter().map(start).collect();
            for (&layer, thread) in batch.iter().zip(threads) {
                // A fault, and the cells that the layers before it have used up, are found in order.
                let early = thread.and_then(|thread| thread.join().ok()?.ok());
                let early = early.filter(|early| early.grid().size().cells() <= cells_left);
                let layer = early.map_or_else(|| read_layer(layer, cells_left), Ok).map_err(|it| (layers.len(), it))?;
                cells_left -= layer.grid().size().cells();
                layers.push(layer);
            }
            Ok(())
        })?;
    }
    Ok(layers)
}

fn read_layer((settings, rows): Written<'_>, cells_left: u64) -> Result<Layer, RowFault> {
    let recent = Box::new([Default::default(); _]);
    let mut words = Words { settings, stacks: Stacks::default(), known: FxHashMap::default(), recent };
    let mut grid = GridBuilder::default();
    let mut cells = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        cells.clear();
        words.read(row, &mut cells).map_err(|(offset, cause)| fault(y, offset, cause))?;
        let size = grid.size_with_row(cells.len());
        limits::check_size(size).map_err(|limit| fault(y, 0, limit))?;
        if size.cells() > cells_left {
            return Err(fault(y, 0, Exceeded::LayerCells));
        }
        grid.push_row(&cells);
    }
    let grid = Some(grid.finish())
        .filter(|grid| grid.size().cells() > 0)
        .ok_or_else(|| fault(0, 0, "a layer needs at least one cell"))?;
    let stacks = Arc::new(words.stacks);
    Ok(Layer { settings: settings.clone(), comments: Arc::default(), grid, stacks })
}

/// Writes the rows of one layer, spelling each distinct stack only once.
pub(super) struct LayerRows<'a> {
    layer: &'a Layer,
    /// With the space after each.
    words: Vec<String>,
    /// The first bytes of each, and its whole length.
    starts: Vec<([u8; SHORT], usize)>,
}

impl<'a> LayerRows<'a> {
    pub fn new(layer: &'a Layer) -> Self {
        let spell = |stack: &Stack| stack.to_word(layer.settings.tileset.as_ref()) + " ";
        let words: Vec<_> = layer.stacks().iter().map(spell).collect();
        let start =
            |word: &String| (std::array::from_fn(|at| word.as_bytes().get(at).copied().unwrap_or(0)), word.len());
        Self { layer, starts: words.iter().map(start).collect(), words }
    }

    pub fn write(&self, y: i32, out: &mut Vec<u8>) {
        for piece in self.layer.grid().row(y) {
            // A copy of a fixed size is one instruction. What it writes beyond the word, the next word replaces.
            let (mut text, mut length) = ([0; SHORT * crate::grid::CHUNK_SIDE as usize], 0);
            for id in piece {
                let (start, word_length) = self.starts[id.index()];
                if word_length <= SHORT {
                    text[length..length + SHORT].copy_from_slice(&start);
                    length += word_length;
                } else {
                    out.extend_from_slice(&text[..std::mem::take(&mut length)]);
                    out.extend_from_slice(self.words[id.index()].as_bytes());
                }
            }
            out.extend_from_slice(&text[..length]);
        }
        out.pop_if(|last| *last == b' ');
    }
}
