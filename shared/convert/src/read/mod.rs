//! Tells a file's format, and hands it to the reader of that format.

mod budget;
mod ldtk;
mod text;
mod tiled;
mod tree;

use std::path::{Path, PathBuf};

use ledge_format::{Game, ReadError, Size, limits, text::decode};
use ledge_project::FileError;

use crate::{
    Files, Progress, Source,
    files::named_by,
    notes::Notes,
    source::{Content, ImageId, Images, Map, SourceTileset},
};

/// The endings of the files that can be imported.
pub const EXTENSIONS: [&str; 9] = ["tmx", "tmj", "json", "ldtk", "csv", "tsv", "txt", "map", "layer"];

/// The pictures of a grid of numbers, which names none itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    /// An image whose tiles are numbered from 0, row by row.
    pub image: PathBuf,
    /// The pixels along one of them.
    pub tile_pixels: u32,
}

/// What every reader works with.
struct Reading<'a> {
    files: &'a dyn Files,
    progress: &'a Progress,
    source: Source,
}

impl Source {
    /// Reads a map or a project of maps. A drawing is in the glyphs of `game`.
    pub fn read(
        path: &Path,
        sheet: Option<&Sheet>,
        game: &Game,
        files: &dyn Files,
        progress: &Progress,
    ) -> Result<Self, FileError> {
        progress.report(path, "Reading the map", 0, 1)?;
        let (images, notes) = (Images::default(), Notes::default());
        let source = Self { path: path.to_owned(), maps: Vec::new(), tilesets: Vec::new(), images, notes, game: None };
        let mut reading = Reading { files, progress, source };
        let bytes = files.read(path)?;
        let text = decode(&bytes).map_err(|error| FileError::in_text(path, error))?;
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let start = text.trim_start();
        // `<` and `{` can be glyphs too.
        let is_xml = ["<?xml", "<map", "<!", "<tileset", "<template"].iter().any(|opening| start.starts_with(opening));
        let is_json = start.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
        if start.is_empty() {
            return Err(FileError::new(path, "the file is empty"));
        } else if ending == "ldtk" || (is_json && ldtk::is_project(&text)) {
            ldtk::read(&mut reading, &text)?;
        } else if is_xml || is_json || matches!(&*ending, "tmx" | "tmj" | "json") {
            tiled::read(&mut reading, &text)?;
        } else {
            let is_table = matches!(&*ending, "csv" | "tsv");
            text::read(&mut reading, &text, is_table, sheet, game).map_err(|error| FileError::in_text(path, error))?;
        }
        reading.stand_in_for_missing_tiles();
        Ok(reading.source)
    }
}

impl Reading<'_> {
    /// The image that the file at `by` names.
    fn image(&mut self, by: &Path, named: &str, folder: &str, expected: Size) -> ImageId {
        let Source { images, notes, .. } = &mut self.source;
        images.load(self.files, &named_by(self.files, by, named), folder, expected, notes)
    }

    /// The text of a file that another names.
    fn text(&self, path: &Path) -> Result<String, FileError> {
        decode(&self.files.read(path)?).map(Into::into).map_err(|error| FileError::in_text(path, error))
    }

    fn add_tileset(&mut self, tileset: SourceTileset) -> usize {
        self.source.tilesets.push(tileset);
        self.source.tilesets.len() - 1
    }

    fn stand_in_for_missing_tiles(&mut self) {
        let Source { maps, tilesets, images, notes, .. } = &mut self.source;
        let mut stand_ins = vec![None; tilesets.len()];
        for layer in maps.iter().flat_map(|map: &Map| &map.layers) {
            let Content::Tiles(cells) = &layer.content else { continue };
            for tile in cells.palette.iter().flatten() {
                let tileset = &mut tilesets[tile.set];
                if tileset.picture(tile.index, images).is_none() && tileset.tiles.len() < limits::LIST_ITEMS {
                    let image = *stand_ins[tile.set].get_or_insert_with(|| {
                        notes.add(format!(
                            "tiles that the tileset {:?} has no picture for show a stand-in",
                            tileset.name
                        ));
                        images.stand_in("stand-in", "tilesets", tileset.cell_size())
                    });
                    tileset.tiles.entry(tile.index).or_default().image = Some(image);
                }
            }
        }
    }
}

fn json_error(error: &serde_json::Error) -> ReadError {
    let (message, place) =
        (error.to_string(), ledge_format::Place { line: error.line().max(1), column: error.column().max(1) });
    ReadError { place, cause: message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned() }
}
