//! Importing and exporting, on small maps that are written here.

mod encodings;
mod exporting;
mod installing;
mod json;
mod ldtk;
mod meaning;
mod text;
mod tiled;

use std::{
    collections::BTreeMap,
    io::Cursor,
    path::{Path, PathBuf},
};

use image::{ImageFormat, Rgba, RgbaImage};
use ledge_convert::{Choices, Destination, Import, Placement, Progress, Source};
use ledge_format::{Cell, Level, art::Tileset};
use ledge_project::FileError;

/// Four tiles of 8 pixels in a row: a block, a rising slope, a tuft and another block.
fn sheet() -> Vec<u8> {
    let is_filled = |x: u32, y: u32| match x / 8 {
        1 => x % 8 + y >= 7,
        2 => y > 5 && x % 8 == 3,
        _ => true,
    };
    encoded(
        &RgbaImage::from_fn(32, 8, |x, y| Rgba([x as u8 * 8, 90, 40, if is_filled(x, y) { 255 } else { 0 }])),
        ImageFormat::Png,
    )
}

fn encoded(pixels: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    pixels.write_to(&mut bytes, format).expect("the format can be written");
    bytes.into_inner()
}

/// A map of tiles of 8 pixels, whose tileset is [`sheet`] with `tiles` described in it.
fn tmx(size: (u32, u32), tiles: &str, layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{}" height="{}" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="set" tilewidth="8" tileheight="8"><image source="sheet.png"/>{tiles}</tileset>
{layers}</map>"#,
        size.0, size.1
    )
}

/// A layer whose rows are separated by spaces, with a digit for each cell.
fn layer(name: &str, rows: &str) -> String {
    let cells: Vec<_> =
        rows.chars().filter(|c| *c != ' ').map(|c| if c == '.' { '0' } else { c }.to_string()).collect();
    format!(r#"<layer name="{name}"><data encoding="csv">{}</data></layer>"#, cells.join(","))
}

/// Files in memory, among which is always `sheet.png`.
struct Folder(BTreeMap<PathBuf, Vec<u8>>);

impl Folder {
    fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        Self(BTreeMap::new()).and("sheet.png", sheet()).and(name, contents)
    }

    fn and(mut self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        self.0.insert(name.into(), contents.as_ref().to_vec());
        self
    }

    fn try_import(&self, name: &str, choices: &Choices) -> Result<Import, FileError> {
        let (destination, progress) = (Destination::new_game(Path::new("game")), Progress::default());
        let source = Source::read(Path::new(name), None, &destination.game, &self.0, &progress)?;
        let import = Import::plan(&source, choices, &destination, &Placement::default(), &self.0, &progress)?;
        for imported in &import.levels {
            let text = imported.level.to_text(&import.game);
            assert_eq!(Level::parse(&text, &import.game).as_ref(), Ok(&imported.level), "{text}");
        }
        Ok(import)
    }

    fn import(&self, name: &str) -> Import {
        self.try_import(name, &Choices::default()).expect("the map is sound")
    }

    fn refusal(&self, name: &str) -> String {
        self.try_import(name, &Choices::default()).expect_err("the map is refused").to_string()
    }
}

fn import(map: &str) -> Import {
    Folder::with("map.tmx", map).import("map.tmx")
}

/// A level's terrain, as rows separated by spaces.
fn rows(level: &Level) -> String {
    let row = |y| level.terrain.row(y).flatten().map(ToString::to_string).collect::<String>();
    (0..level.size().height).map(row).collect::<Vec<_>>().join(" ")
}

/// A layer's rows, separated by `/`.
fn words(level: &Level, index: usize) -> String {
    let (layer, size) = (&level.layers[index], level.layers[index].grid().size());
    let word = |x, y| layer.get(Cell::new(x, y)).expect("within the layer").to_word(layer.settings.tileset.as_ref());
    let row = |y| (0..size.width).map(|x| word(x, y)).collect::<Vec<_>>().join(" ");
    (0..size.height).map(row).collect::<Vec<_>>().join(" / ")
}

/// The first level's entities as its file writes them, without their ids and free properties.
fn entities(import: &Import) -> Vec<String> {
    let text = import.levels[0].level.to_text(&import.game);
    let lines = text.split("entities: {").nth(1).expect("a level has entities").lines();
    let plain = |line: &str| line.split_once(", properties").map_or(line.to_owned(), |(start, _)| format!("{start})"));
    lines.filter_map(|line| line.split_once("\": ")?.1.strip_suffix(',')).map(plain).collect()
}

fn tileset(import: &Import, name: &str) -> Tileset {
    Tileset::clone(&import.assets().find(&Tileset::asset_name(name)).expect("the import has that tileset"))
}

#[track_caller]
fn assert_noted(import: &Import, words: &str) {
    assert!(import.notes.iter().any(|note| note.contains(words)), "{:#?}", import.notes);
}
