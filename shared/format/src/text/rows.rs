//! The terrain's rows as text: a glyph for each cell.

use std::borrow::Cow;

use crate::{Glyph, Grid, Materials, grid::GridBuilder, limits};

/// How many materials an error names.
const MOST_LISTED: usize = 10;

pub(super) struct RowFault {
    pub row: usize,
    /// In bytes, within the row.
    pub offset: usize,
    pub cause: String,
}

pub(super) fn fault(row: usize, offset: usize, cause: impl ToString) -> RowFault {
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
