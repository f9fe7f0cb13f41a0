//! A grid of tile numbers, as spreadsheets and Tiled save it.

use ledge_format::{
    ReadError, Size,
    art::{LayerSettings, Tileset},
    limits::{self, IMAGE_SIDE},
};

use super::{fault, rows};
use crate::{
    gid::split_flips,
    names::stem,
    read::{Reading, Sheet},
    source::{CellValue, CellsBuilder, Content, Map, SourceLayer, SourceTileset, TileRef},
};

/// Rows of numbers, in which an empty cell is `None`.
pub(super) struct Numbers {
    pub rows: Vec<Vec<Option<i64>>>,
    pub size: Size,
}

impl Numbers {
    /// `lines` are parts of `text`. With no `separator`, spaces part the cells. `admit` says why a number cannot be.
    pub fn parse<'t>(
        text: &'t str,
        lines: impl Iterator<Item = &'t str>,
        separator: Option<char>,
        admit: impl Fn(i64) -> Result<(), String>,
    ) -> Result<Self, ReadError> {
        let mut numbers = Self { rows: Vec::new(), size: Size::default() };
        for line in lines {
            let cells = line.split(|c: char| separator.map_or(c.is_whitespace(), |separator| c == separator));
            let cells = cells.filter(|cell| separator.is_some() || !cell.is_empty()).take(limits::SIDE as usize + 1);
            let row = cells.map(|cell| {
                let number = number(cell).and_then(|number| number.map_or(Ok(()), &admit).map(|()| number));
                number.map_err(|cause| fault(text, cell, cause))
            });
            let row = row.collect::<Result<Vec<_>, _>>()?;
            numbers.size = Size::new(numbers.size.width.max(row.len() as i32), numbers.size.height + 1);
            limits::check_size(numbers.size).map_err(|limit| fault(text, line, limit))?;
            numbers.rows.push(row);
        }
        if numbers.size.cells() == 0 {
            Err(ReadError::at(text, 0, "the map has no rows of numbers"))
        } else {
            Ok(numbers)
        }
    }

    /// `code` gives 0 for an empty cell.
    pub fn to_cells(&self, code: impl Fn(i64) -> u32) -> CellsBuilder {
        let (mut cells, mut codes) = (CellsBuilder::new(), Vec::new());
        for row in &self.rows {
            codes.clear();
            codes.extend(row.iter().map(|number| number.map_or(0, &code)));
            codes.resize(self.size.width as usize, 0);
            cells.push_row(&codes);
        }
        cells
    }
}

fn number(cell: &str) -> Result<Option<i64>, String> {
    let plain = cell.trim().trim_matches(['"', '\'']).trim();
    // A spreadsheet may show decimals, with a point or a comma.
    match plain.parse::<i32>().map(f64::from).or_else(|_| plain.replacen(',', ".", 1).parse::<f64>()) {
        _ if plain.is_empty() => Ok(None),
        Ok(number) if number.fract() == 0.0 && (i32::MIN.into()..=u32::MAX.into()).contains(&number) => {
            Ok(Some(number as i64))
        }
        _ => Err(format!("{:?} is not a tile's number", plain.chars().take(40).collect::<String>())),
    }
}

pub(super) fn read(
    reading: &mut Reading<'_>,
    text: &str,
    name: String,
    sheet: Option<&Sheet>,
) -> Result<Map, ReadError> {
    let mut lines = rows(text).peekable();
    // Excel reads, and some programs write, a first line that names the separator.
    let stated = lines
        .next_if(|line| line.trim_start_matches('"').starts_with("sep="))
        .and_then(|line| line.split_once('=')?.1.chars().next());
    let separator = stated.or([';', '\t', ',', '|'].into_iter().find(|separator| text.contains(*separator)));
    let mut numbers = Numbers::parse(text, lines, separator, |_| Ok(()))?;
    // Rows copied out of a TMX file end in a comma, all but the last.
    if let [rows @ .., last] = &mut numbers.rows[..]
        && !rows.is_empty()
        && !last.is_empty()
        && rows.iter().all(|row| row.len() == last.len() + 1 && row.last() == Some(&None))
    {
        numbers.size.width -= 1;
    }

    let is_blank = |cells: &[Option<i64>]| cells.iter().all(Option::is_none);
    let last_column = numbers.size.width as usize - 1;
    if numbers.rows.iter().any(|row| is_blank(row))
        || numbers.rows.iter().all(|row| is_blank(row.get(last_column..).unwrap_or_default()))
    {
        let Size { width, height } = numbers.size;
        reading.source.notes.add(format!("blank rows and columns are air, so the level is {width} by {height}"));
    }
    let first = i64::from(!numbers.rows.iter().flatten().any(|number| *number == Some(-1)));
    if first == 0 && numbers.rows.iter().flatten().any(|number| *number == Some(0)) {
        reading.source.notes.add("-1 is an empty cell here, so 0 is a tile");
    }
    // Tiled writes a flipped tile as a negative number, whose top bits are the flips. Other negative numbers are empty.
    let is_flipped = |number: i64| number < -(1 << 24);
    let code = |number: i64| {
        if number >= first || is_flipped(number) { (number as u32).wrapping_add(1 - first as u32) } else { 0 }
    };

    let side = sheet.map_or(16, |sheet| sheet.tile_pixels.clamp(1, IMAGE_SIDE) as i32);
    let source = &mut reading.source;
    let image = sheet
        .map(|sheet| source.images.load(reading.files, &sheet.image, "tilesets", Size::default(), &mut source.notes));
    let set = reading.add_tileset(SourceTileset {
        name: sheet.map_or_else(|| name.clone(), |sheet| stem(&sheet.image)),
        cut: Tileset { tile_size: Size::new(side, side), ..Tileset::default() },
        sheet: image,
        ..SourceTileset::default()
    });
    let tiles = numbers.to_cells(code).finish(|code| {
        let (number, flips) = split_flips(code);
        vec![TileRef { set, index: number.saturating_sub(1), flips }]
    });
    let plain_code = |number| split_flips(code(number)).0;
    let values = numbers
        .to_cells(plain_code)
        .finish(|code| CellValue { number: i64::from(code) - 1 + first, ..CellValue::default() });
    if sheet.is_none() {
        reading.source.notes.add("the grid has no image, so its layer of tiles is hidden and its terrain shown");
    }
    let settings = LayerSettings { name: name.as_str().into(), visible: sheet.is_some(), ..LayerSettings::default() };
    let layer = |content| SourceLayer { settings: settings.clone(), tags: Vec::new(), content };
    Ok(Map {
        tile_pixels: sheet.map(|_| side as u32),
        layers: vec![layer(Content::Values(values)), layer(Content::Tiles(tiles))],
        ..Map::new(name, numbers.size)
    })
}
