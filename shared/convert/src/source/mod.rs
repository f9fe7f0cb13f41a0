//! What was read, in one form for every format, before anything has a meaning.

mod cells;
mod codecs;
mod images;
mod object;

use std::{collections::BTreeMap, path::PathBuf};

pub(crate) use cells::{Cells, CellsBuilder};
pub(crate) use codecs::encode_png;
pub(crate) use images::{ImageId, Images};
use ledge_format::{
    Colour, Game, Level, Pair, Point, Size,
    art::{Flips, LayerSettings, Tileset},
    schema::{Table, Value},
};
pub(crate) use object::{Object, ObjectPicture, Outline, flattened};

use crate::notes::Notes;

/// A file of maps, with everything that it names.
pub struct Source {
    pub(crate) path: PathBuf,
    pub(crate) maps: Vec<Map>,
    pub(crate) tilesets: Vec<SourceTileset>,
    pub(crate) images: Images,
    pub(crate) notes: Notes,
    /// The game that the map was exported from, if Ledge wrote it.
    pub(crate) game: Option<Game>,
}

impl Source {
    /// The file that it was read from.
    pub fn path(&self) -> &std::path::Path {
        &self.path
    }
}

/// What becomes one level. Its lengths are in Ledge's tiles, from its top left.
pub(crate) struct Map {
    /// What its file calls it.
    pub name: String,
    /// How many of its pixels make a tile, if it has pixels.
    pub tile_pixels: Option<u32>,
    pub size: Size,
    pub background: Option<Colour>,
    pub parallax_origin: Pair,
    pub fields: Table<Value>,
    /// From the back to the front.
    pub layers: Vec<SourceLayer>,
    pub objects_read: usize,
    pub place: Option<WorldPlace>,
    /// The terrain, settings and entities, where the file states them in Ledge's own terms.
    pub given: Option<Level>,
}

/// Where a map lies among the others of its source.
pub(crate) struct WorldPlace {
    pub world: Option<String>,
    pub depth: i32,
    /// Its top left.
    pub pixels: [i32; 2],
}

impl Map {
    pub fn new(name: String, size: Size) -> Self {
        Self {
            name,
            tile_pixels: None,
            size,
            background: None,
            parallax_origin: Pair::default(),
            fields: Table::new(),
            layers: Vec::new(),
            objects_read: 0,
            place: None,
            given: None,
        }
    }
}

pub(crate) struct SourceLayer {
    /// With its groups' place and look worked in.
    pub settings: LayerSettings,
    /// Its class, then the names of its groups from the inside out.
    pub tags: Vec<String>,
    pub content: Content,
}

impl SourceLayer {
    /// Its settings and its cells, if it is a visible layer of tiles.
    pub fn shown_tiles(&self) -> Option<(&LayerSettings, &Cells<Vec<TileRef>>)> {
        match &self.content {
            Content::Tiles(cells) if self.settings.visible => Some((&self.settings, cells)),
            _ => None,
        }
    }
}

pub(crate) enum Content {
    /// Stacks of tiles, the hindmost first.
    Tiles(Cells<Vec<TileRef>>),
    /// Cells that have no picture and only mean something.
    Values(Cells<CellValue>),
    /// In the order in which they are drawn.
    Objects(Vec<Object>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct CellValue {
    pub number: i64,
    pub name: Option<String>,
    /// The name of the group of values that it is in.
    pub group: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TileRef {
    /// A place in [`Source::tilesets`].
    pub set: usize,
    pub index: u32,
    pub flips: Flips,
}

#[derive(Clone, Default)]
pub(crate) struct SourceTileset {
    pub name: String,
    /// All but the names of its images, which are only known once the game is.
    pub cut: Tileset,
    pub sheet: Option<ImageId>,
    pub tiles: BTreeMap<u32, SourceTile>,
    /// Whether its name and cut are already in Ledge's terms, and stay as they are.
    pub is_exact: bool,
}

#[derive(Clone, Default)]
pub(crate) struct SourceTile {
    pub image: Option<ImageId>,
    /// Its class, or its tags.
    pub tags: Vec<String>,
    pub fields: Table<Value>,
    /// What it collides with, in pixels from its picture's top left.
    pub shapes: Vec<Vec<Point>>,
    pub has_curves: bool,
}

/// A rectangle of pixels: left, top, width and height.
pub(crate) type PixelBox = [u32; 4];

impl SourceTileset {
    /// Where a tile's picture lies, if it has one.
    pub fn picture(&self, index: u32, images: &Images) -> Option<(ImageId, PixelBox)> {
        if let Some(image) = self.tiles.get(&index).and_then(|tile| tile.image) {
            let size = images[image].size();
            return Some((image, [0, 0, size.width as u32, size.height as u32]));
        }
        let (sheet, tile) = (self.sheet?, self.cut.tile_size);
        let [x, y] = self.cut.corner_on(images[sheet].size(), index)?;
        Some((sheet, [x, y, tile.width as u32, tile.height as u32]))
    }

    /// How many pixels fill one cell of a layer.
    pub fn cell_size(&self) -> Size {
        self.cut.cell_size.unwrap_or(self.cut.tile_size)
    }
}
