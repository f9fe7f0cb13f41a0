//! Grids as rows of text: a glyph for each cell of terrain, and a word for each cell of a layer.

use std::{borrow::Cow, sync::Arc};

use rustc_hash::FxHashMap;

use crate::{
    Glyph, Grid, Materials,
    art::{Layer, LayerSettings, Stack, Stacks},
    grid::GridBuilder,
    limits::{self, Exceeded},
};

/// How many materials an error names.
const MOST_LISTED: usize = 10;

pub(super) struct RowFault {
    pub row: usize,
    /// In bytes, within the row.
    pub offset: usize,
    pub cause: String,
}

fn fault(row: usize, offset: usize, cause: impl ToString) -> RowFault {
    RowFault { row, offset, cause: cause.to_string() }
}

pub(super) fn read_terrain(rows: &[Cow<'_, str>], materials: &Materials) -> Result<Grid<Glyph>, RowFault> {
    let mut glyphs = [None; 256];
    glyphs[usize::from(b' ')] = Some(Glyph::AIR);
    for material in materials.iter() {
        glyphs[usize::from(material.glyph.byte())] = Some(material.glyph);
    }
    let mut grid = GridBuilder::default();
    let mut cells = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        limits::check_size(grid.size_with_row(row.len())).map_err(|limit| fault(y, 0, limit))?;
        if let Some(x) = row.bytes().position(|byte| glyphs[usize::from(byte)].is_none()) {
            return Err(fault(y, x, unknown_glyph(row[x..].chars().next().unwrap_or_default(), materials)));
        }
        cells.clear();
        cells.extend(row.bytes().map(|byte| glyphs[usize::from(byte)].unwrap_or_default()));
        grid.push_row(&cells);
    }
    Some(grid.finish())
        .filter(|grid| grid.size().cells() > 0)
        .ok_or_else(|| fault(0, 0, "the terrain needs at least one cell"))
}

fn unknown_glyph(found: char, materials: &Materials) -> String {
    let nearest = materials
        .iter()
        .filter(|material| material.is_plain_form())
        .find(|material| char::from(material.glyph).eq_ignore_ascii_case(&found));
    let hint = nearest.map(|material| format!(" did you mean `{}`? The", material.glyph)).unwrap_or(" the".into());
    let families = materials.iter().filter(|material| material.is_plain_form());
    let known: Vec<_> =
        families.map(|material| format!("`{}` {}", material.glyph, material.name.to_lowercase())).collect();
    let known = if known.len() > MOST_LISTED { known[..MOST_LISTED].join(", ") + ", …" } else { known.join(", ") };
    format!("unknown glyph {found:?};{hint} materials are {known}. Others are declared in game.ron")
}

pub(super) fn write_terrain_row(terrain: &Grid<Glyph>, y: i32, out: &mut Vec<u8>) {
    for piece in terrain.row(y) {
        out.extend(piece.iter().map(|glyph| glyph.byte()));
    }
}

pub(super) fn read_layer(settings: LayerSettings, rows: &[Cow<'_, str>], cells_left: u64) -> Result<Layer, RowFault> {
    let mut stacks = Stacks::default();
    let mut known_words = FxHashMap::default();
    let mut grid = GridBuilder::default();
    let mut cells = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        cells.clear();
        let mut previous = (".", Default::default());
        for word in row.split_ascii_whitespace().take(limits::SIDE as usize + 1) {
            if word != previous.0 {
                let id = match known_words.get(word) {
                    Some(id) => *id,
                    None => {
                        let offset = word.as_ptr().addr() - row.as_ptr().addr();
                        let stack =
                            Stack::parse(word, settings.tileset.as_ref()).map_err(|cause| fault(y, offset, cause))?;
                        *known_words.entry(word).or_insert(stacks.intern(stack))
                    }
                };
                previous = (word, id);
            }
            cells.push(previous.1);
        }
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
    Ok(Layer { settings, comments: Arc::default(), grid, stacks: Arc::new(stacks) })
}

/// Writes the rows of one layer, spelling each distinct stack only once.
pub(super) struct LayerRows<'a> {
    layer: &'a Layer,
    words: Vec<String>,
}

impl<'a> LayerRows<'a> {
    pub fn new(layer: &'a Layer) -> Self {
        Self {
            layer,
            words: layer.stacks().iter().map(|stack| stack.to_word(layer.settings.tileset.as_ref()) + " ").collect(),
        }
    }

    pub fn write(&self, y: i32, out: &mut Vec<u8>) {
        for id in self.layer.grid().row(y).flatten() {
            out.extend_from_slice(self.words[id.index()].as_bytes());
        }
        out.pop_if(|last| *last == b' ');
    }
}
