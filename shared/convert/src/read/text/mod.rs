//! Maps in plain text: tables of numbers, sectioned files and drawings.

mod sections;
mod table;

use ledge_format::{Game, Glyph, Level, ReadError, grid::GridBuilder, limits};

use super::{Reading, Sheet};
use crate::{names::stem, source::Map};

pub(super) fn read(
    reading: &mut Reading<'_>,
    text: &str,
    is_table: bool,
    sheet: Option<&Sheet>,
    game: &Game,
) -> Result<(), ReadError> {
    let name = stem(&reading.source.path);
    let only_numbers = || text.bytes().all(|byte| byte.is_ascii_digit() || b" \t\n,;-\"".contains(&byte));
    let map = if sections::is_sectioned(text) {
        sections::read(reading, text, name)?
    } else if is_table || text.starts_with("sep=") {
        table::read(reading, text, name, sheet)?
    } else {
        // A game can have digits for glyphs, so a drawing comes first.
        match drawing(text, name.clone(), game) {
            Err(_) if only_numbers() => table::read(reading, text, name, sheet)?,
            drawn => drawn?,
        }
    };
    reading.source.maps.push(map);
    Ok(())
}

/// Its lines, without the blank ones at its end.
fn rows(text: &str) -> std::str::Lines<'_> {
    let last_mark = text.trim_end_matches([' ', '\n']).len();
    text[..text[last_mark..].find('\n').map_or(text.len(), |rest| last_mark + rest)].lines()
}

/// A fault at `piece`, which is a part of `text`.
fn fault(text: &str, piece: &str, cause: impl ToString) -> ReadError {
    ReadError::at(text, piece.as_ptr().addr() - text.as_ptr().addr(), cause)
}

fn drawing(text: &str, name: String, game: &Game) -> Result<Map, ReadError> {
    let materials = game.all_materials();
    let mut glyphs = [None; 128];
    glyphs[usize::from(b' ')] = Some(Glyph::AIR);
    materials.iter().for_each(|material| glyphs[usize::from(material.glyph.byte())] = Some(material.glyph));
    let (mut grid, mut row) = (GridBuilder::default(), Vec::new());
    for line in rows(text) {
        limits::check_size(grid.size_with_row(line.len())).map_err(|limit| fault(text, line, limit))?;
        row.clear();
        for (at, character) in line.char_indices() {
            row.push(glyphs.get(character as usize).copied().flatten().ok_or_else(|| {
                let known: String = materials.iter().map(|material| format!(" {}", material.glyph)).collect();
                fault(
                    text,
                    &line[at..],
                    format!("unknown glyph {character:?} in a drawing; the game's glyphs are{known}"),
                )
            })?);
        }
        grid.push_row(&row);
    }
    let terrain = grid.finish();
    let mut level = Level::new(terrain.size());
    (level.terrain, level.settings.name) = (terrain, name.as_str().into());
    Ok(Map { given: Some(level.clone()), ..Map::new(name, level.size()) })
}
