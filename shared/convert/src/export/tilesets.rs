//! The level's tilesets as Tiled's, which cannot scale a tile to its cell, nor mix a sheet with single images.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use image::{RgbaImage, imageops};
use ledge_format::{
    Name, Size,
    art::{Tile, Tileset},
    limits::IMAGE_SIDE,
    schema::{Table, Value},
    text::write_record,
};
use ledge_project::{FileError, Picture};

use super::{
    Tmx,
    xml::{self, Attributes, Xml, attribute},
};
use crate::{
    gid::{NUMBER_BITS, with_flips},
    names::slug,
    native,
};

/// The global numbers of one of the level's tilesets.
#[derive(Default)]
pub(super) struct Numbered {
    /// Of tile 0 on the sheet, and how many tiles that has.
    sheet: Option<(u32, u32)>,
    /// Of each tile that is an image of its own, with its size in the map's pixels.
    images: BTreeMap<u32, (u32, Size)>,
    tile_size: Size,
}

pub(super) struct Numbering(BTreeMap<Name, Numbered>);

impl Numbering {
    /// A tile's global number with its flips, and its size.
    pub fn of(&self, tile: &Tile) -> (u32, Size) {
        let found = self.0.get(&tile.tileset).and_then(|set| {
            let on_sheet = set
                .sheet
                .filter(|(_, count)| tile.index < *count)
                .map(|(first, _)| (first + tile.index, set.tile_size));
            set.images.get(&tile.index).copied().or(on_sheet)
        });
        found.map_or((0, Size::default()), |(gid, size)| (with_flips(gid, tile.flips), size))
    }
}

/// An image in the export's folder.
pub(super) struct Image {
    pub name: String,
    pub size: Size,
}

/// The tile size that Tiled gives a collection of images.
pub(super) fn largest<'a>(images: impl IntoIterator<Item = &'a Image>) -> Size {
    let wider =
        |most: Size, image: &Image| Size::new(most.width.max(image.size.width), most.height.max(image.size.height));
    images.into_iter().fold(Size::new(1, 1), wider)
}

impl Tmx<'_> {
    pub(super) fn image_attributes(&self, image: &Image) -> Attributes {
        attribute("source", format!("{}/{}", self.folder, image.name))
            .with("width", image.size.width)
            .with("height", image.size.height)
    }

    /// Writes a tileset that takes `numbers` global numbers, and returns the first.
    pub(super) fn tileset(
        &mut self,
        name: &str,
        tile: Size,
        numbers: u32,
        more: impl FnOnce(Attributes) -> Attributes,
        fill: impl FnOnce(&mut Xml),
    ) -> u32 {
        let first = self.next_gid;
        self.next_gid = first.saturating_add(numbers.max(1));
        let attributes = attribute("firstgid", first)
            .with("name", name)
            .with("tilewidth", tile.width)
            .with("tileheight", tile.height);
        self.tilesets.element("tileset", more(attributes), fill);
        first
    }

    /// Copies one of the game's images and gives its pixels, or notes why it cannot. The empty name stands for none.
    fn copy_picture(&mut self, name: &str) -> Option<Arc<Picture>> {
        if name.is_empty() || !self.copy_asset(name) {
            return None;
        }
        let picture = self.assets.find::<Picture>(name);
        if picture.is_none() {
            self.notes.add(format!("the image {name:?} cannot be read"));
        }
        picture
    }

    /// One of the game's images as Tiled can read it, stretched by `scale`. One that is missing is an empty square.
    pub(super) fn tiled_image(&mut self, name: &str, scale: [f64; 2]) -> Image {
        let picture = self.copy_picture(name);
        match picture {
            Some(picture) if scale == [1.0; 2] && name.to_lowercase().ends_with(".png") => {
                Image { name: name.into(), size: picture.size() }
            }
            _ => {
                let pixels = picture.map_or_else(
                    || RgbaImage::new(self.tile_pixels, self.tile_pixels),
                    |picture| stretched(&picture.0, scale),
                );
                Image { name: self.add_image(&slug(name, "image"), &pixels), size: Picture(pixels).size() }
            }
        }
    }

    pub(super) fn art_tilesets(&mut self) -> Result<Numbering, FileError> {
        let mut used: BTreeMap<&Name, BTreeSet<u32>> = BTreeMap::new();
        for layer in &self.level.layers {
            if let Some(name) = &layer.settings.tileset {
                used.entry(name).or_default();
            }
            for tile in layer.stacks().iter().flat_map(|stack| stack.tiles()) {
                used.entry(&tile.tileset).or_default().insert(tile.index);
            }
        }
        let mut numbering = BTreeMap::new();
        for (name, indices) in used {
            let tileset = self.assets.find::<Tileset>(&Tileset::asset_name(name)).unwrap_or_else(|| {
                self.notes.add(format!("the tileset {name:?} is missing or broken, so its tiles have no pictures"));
                Tileset::default().into()
            });
            numbering.insert(name.clone(), self.art_tileset(name, &tileset, &indices));
            if self.next_gid > NUMBER_BITS / 2 {
                return Err(FileError::new(
                    self.file,
                    format!("the tileset {name:?} has higher numbers than Tiled allows"),
                ));
            }
        }
        Ok(Numbering(numbering))
    }

    fn art_tileset(&mut self, name: &str, tileset: &Tileset, used: &BTreeSet<u32>) -> Numbered {
        let cell = tileset.cell_size.unwrap_or(tileset.tile_size);
        let scale = [cell.width, cell.height].map(|side| f64::from(self.tile_pixels) / f64::from(side));
        let properties =
            Table::from([xml::text(native::TILESET, name), xml::text(native::SETTINGS, &write_record(tileset, ""))]);
        let shared = |xml: &mut Xml| {
            let [x, y] = [tileset.offset.x * scale[0], tileset.offset.y * scale[1]].map(f64::round);
            if [x, y] != [0.0; 2] {
                xml.empty("tileoffset", attribute("x", x).with("y", y));
            }
            xml.properties(&properties);
        };
        let clear = tileset.transparent.map(|colour| xml::colour(colour)[3..].to_owned()).unwrap_or_default();
        let mut numbered = Numbered::default();
        if let Some((sheet, cut)) = self.sheet(tileset, scale) {
            let (tiles, image) = (cut.tiles_on(sheet.size), self.image_attributes(&sheet).unless("trans", &*clear, ""));
            let count = tiles.cells() as u32;
            let more = |attributes: Attributes| {
                attributes
                    .unless("spacing", cut.spacing, 0)
                    .unless("margin", cut.margin, 0)
                    .with("tilecount", count)
                    .with("columns", tiles.width)
            };
            let first = self.tileset(name, cut.tile_size, count, more, |xml| {
                shared(xml);
                xml.empty("image", image);
                let described = tileset
                    .animations
                    .iter()
                    .map(|animation| animation.tile)
                    .chain(tileset.materials.iter().map(|material| material.tile));
                let on_sheet = |tile: &u32| *tile < count;
                described
                    .filter(on_sheet)
                    .collect::<BTreeSet<_>>()
                    .into_iter()
                    .for_each(|tile| describe(xml, tileset, tile, None, on_sheet));
            });
            (numbered.sheet, numbered.tile_size) = (Some((first, count)), cut.tile_size);
        }

        let mut images: BTreeMap<u32, &str> = tileset.images.iter().rev().map(|own| (own.tile, &*own.image)).collect();
        let lacking = used.iter().filter(|index| numbered.sheet.is_none_or(|(_, count)| **index >= count));
        lacking.for_each(|index| _ = images.entry(*index).or_insert(""));
        if !images.is_empty() || numbered.sheet.is_none() {
            let mut made = BTreeMap::new();
            images.values().for_each(|name| _ = made.entry(*name).or_insert_with(|| self.tiled_image(name, scale)));
            let sources: Vec<_> = images
                .iter()
                .map(|(tile, name)| (*tile, self.image_attributes(&made[name]).unless("trans", &*clear, "")))
                .collect();
            let numbers = images.keys().last().map_or(1, |last| last.saturating_add(1));
            let first = self.tileset(
                name,
                largest(made.values()),
                numbers,
                |attributes| attributes.with("tilecount", images.len()).with("columns", 0),
                |xml| {
                    shared(xml);
                    sources.into_iter().for_each(|(tile, image)| {
                        describe(xml, tileset, tile, Some(image), |frame| images.contains_key(frame))
                    });
                },
            );
            numbered.images =
                images.iter().map(|(tile, name)| (*tile, (first.saturating_add(*tile), made[name].size))).collect();
        }
        numbered
    }

    /// A tileset's sheet and how it is cut: as they are, or else made anew with every tile stretched by `scale`.
    fn sheet(&mut self, tileset: &Tileset, scale: [f64; 2]) -> Option<(Image, Tileset)> {
        let name = tileset.image.as_ref()?;
        let picture = self.copy_picture(name)?;
        let tiles = Some(tileset.tiles_on(picture.size())).filter(|tiles| tiles.cells() > 0)?;
        if scale == [1.0; 2] {
            return Some((self.tiled_image(name, scale), tileset.clone()));
        }
        let side = |pixels: i32, axis: usize, count: i32| {
            ((f64::from(pixels) * scale[axis]).round() as i32).clamp(1, (IMAGE_SIDE as i32 / count).max(1))
        };
        let (from, to) = (
            tileset.tile_size,
            Size::new(side(tileset.tile_size.width, 0, tiles.width), side(tileset.tile_size.height, 1, tiles.height)),
        );
        let mut sheet = RgbaImage::new((tiles.width * to.width) as u32, (tiles.height * to.height) as u32);
        for index in 0..tiles.cells() as i32 {
            let [x, y] = tileset.corner_on(picture.size(), index as u32)?;
            let tile = imageops::crop_imm(&picture.0, x, y, from.width as u32, from.height as u32);
            let tile = imageops::resize(&*tile, to.width as u32, to.height as u32, imageops::FilterType::Nearest);
            imageops::replace(
                &mut sheet,
                &tile,
                (index % tiles.width * to.width).into(),
                (index / tiles.width * to.height).into(),
            );
        }
        let image = Image { name: self.add_image(&slug(name, "sheet"), &sheet), size: Picture(sheet).size() };
        Some((image, Tileset { tile_size: to, ..Tileset::default() }))
    }
}

fn stretched(pixels: &RgbaImage, scale: [f64; 2]) -> RgbaImage {
    let side = |pixels: u32, axis: usize| ((f64::from(pixels) * scale[axis]).round() as u32).clamp(1, IMAGE_SIDE);
    imageops::resize(pixels, side(pixels.width(), 0), side(pixels.height(), 1), imageops::FilterType::Nearest)
}

/// Writes a tile's material, image and animation. `is_here` tells the tiles that its frames can be.
fn describe(xml: &mut Xml, tileset: &Tileset, tile: u32, image: Option<Attributes>, is_here: impl Fn(&u32) -> bool) {
    xml.element("tile", attribute("id", tile), |xml| {
        let materials = tileset.materials.iter().filter(|material| material.tile == tile);
        xml.properties(
            &materials.map(|material| ("material".into(), Value::Text(material.material.clone()))).collect(),
        );
        image.into_iter().for_each(|image| xml.empty("image", image));
        let animation = tileset.animations.iter().rfind(|animation| animation.tile == tile);
        if let Some(animation) = animation.filter(|animation| animation.frames.iter().all(|frame| is_here(&frame.tile)))
        {
            xml.element("animation", Attributes::default(), |xml| {
                let frames = animation.frames.iter();
                frames.for_each(|frame| {
                    xml.empty(
                        "frame",
                        attribute("tileid", frame.tile).with("duration", (frame.seconds * 1000.0).round()),
                    )
                });
            });
        }
    });
}
