//! A tileset: the asset `tilesets/NAME.ron`, which says where each tile's picture lies.

use super::Flips;
use crate::{
    Colour, Glyph, Materials, Name, Pair, Shape, Size,
    edit::Turn,
    record,
    schema::{Meaning, Properties},
};

record! {
    /// Tiles cut from one sheet, or given as separate images, or both.
    pub struct Tileset {
        /// The sheet, among the game's assets. Its tiles are numbered from 0, row by row.
        image: Option<Name> = None => meaning(Meaning::Image),
        /// The size of one tile on the sheet.
        tile_size: Size = Size::new(16, 16) => within(1..=8192, "pixels"),
        /// The border round the sheet's tiles.
        margin: u32 = 0 => within(0..=8192, "pixels"),
        /// The gap between the sheet's tiles.
        spacing: u32 = 0 => within(0..=8192, "pixels"),
        /// How many pixels fill one cell of a layer, if not `tile_size`. A larger tile sticks out of
        /// its cell upwards and to the right.
        cell_size: Option<Size> = None => within(1..=8192, "pixels"),
        /// How far every tile is drawn from its place.
        offset: Pair = Pair::default() => within(-8192..=8192, "pixels"),
        /// A colour of the images that is drawn as nothing.
        transparent: Option<Colour> = None,
        /// Tiles that are images of their own.
        images: Vec<TileImage> = Vec::new(),
        /// Tiles that show other tiles in turn.
        animations: Vec<Animation> = Vec::new(),
        /// Tiles that set the terrain under them when they are painted.
        materials: Vec<TileMaterial> = Vec::new(),
        /// Free values for other tools and engines. Those of one tile start with its number, as `12.class` does.
        properties: Properties = Properties::new(),
    }

    /// A tile that sets the terrain under it when it is painted.
    pub struct TileMaterial {
        /// The tile's number.
        tile: u32,
        /// A key of the game's `materials`.
        material: Name => meaning(Meaning::Material),
        /// One of that material's slopes or turns, if not its plain form.
        form: Option<Shape> = None,
    }

    /// A tile that is a whole image.
    pub struct TileImage {
        /// The tile's number.
        tile: u32,
        /// Its picture, among the game's assets.
        image: Name => meaning(Meaning::Image),
    }

    /// A tile that shows other tiles in turn, for ever.
    pub struct Animation {
        /// The number of the tile that layers hold.
        tile: u32,
        /// What it shows.
        frames: Vec<Frame>,
    }

    /// One picture of an animated tile.
    pub struct Frame {
        /// The number of the tile to show.
        tile: u32,
        /// How long it shows.
        seconds: f64 = 0.1 => within(0.001..=3600.0, "s"),
    }
}

impl TileMaterial {
    /// The terrain under the tile when it is mirrored in that way, if the game has its material. A form that the
    /// material lacks, such as a slope that has become a ceiling, gives the plain one.
    pub fn glyph(&self, flips: Flips, materials: &Materials) -> Option<Glyph> {
        let plain = materials.named(&self.material)?;
        let mut shape = self.form.unwrap_or(plain.shape);
        if shape.slope().is_some() {
            // A quarter turn leaves a steep slope a floor if its solid corner ends up at the bottom.
            let is_floor = if flips.diagonal {
                shape == if flips.vertical { Shape::Fall } else { Shape::Rise }
            } else {
                !flips.vertical
            };
            if !is_floor {
                return Some(plain.glyph);
            }
            shape = if flips.diagonal { Shape::Rise } else { shape };
        } else {
            shape = if flips.diagonal { Turn::FlipX.shape(Turn::Right.shape(shape)) } else { shape };
            shape = if flips.vertical { Turn::FlipY.shape(shape) } else { shape };
        }
        shape = if flips.horizontal { Turn::FlipX.shape(shape) } else { shape };
        materials.in_form(plain.glyph, shape).or(Some(plain.glyph))
    }
}

impl Tileset {
    /// The name of the asset that describes the tileset called `name`.
    pub fn asset_name(name: &str) -> String {
        format!("tilesets/{name}.ron")
    }

    /// How many columns and rows of tiles fit on a sheet of that size in pixels.
    pub fn tiles_on(&self, sheet: Size) -> Size {
        let (margin, spacing) = (self.margin as i32, self.spacing as i32);
        let count = |side: i32, tile: i32| ((side - margin + spacing) / (tile + spacing)).max(0);
        Size::new(count(sheet.width, self.tile_size.width), count(sheet.height, self.tile_size.height))
    }

    /// The top-left pixel of tile `index` on a sheet of that size, if the sheet has such a tile.
    pub fn corner_on(&self, sheet: Size, index: u32) -> Option<[u32; 2]> {
        let tiles = self.tiles_on(sheet);
        let corner = |nth: u32, tile: i32| self.margin + nth * (tile as u32 + self.spacing);
        (u64::from(index) < tiles.cells()).then(|| {
            let columns = tiles.width as u32;
            [corner(index % columns, self.tile_size.width), corner(index / columns, self.tile_size.height)]
        })
    }
}
