//! A level as a TMX map, with a folder of its images beside it.

mod layers;
mod objects;
mod terrain;
mod tilesets;
mod xml;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use image::RgbaImage;
use ledge_format::{
    Area, Game, Level, LevelSettings, Name, VERSION,
    art::Tileset,
    schema::{Properties, Record, Value},
    text::write_record,
};
use ledge_project::{Asset, AssetFault, Assets, FileError};

pub use self::terrain::{material_mark, role_colour};
use self::xml::{Xml, attribute, free_properties};
use crate::{
    Disk, Files, Progress,
    names::{first_free, slug, stem},
    native,
    notes::Notes,
    source::encode_png,
    writing::Writing,
};

/// Tiles shrink until the baked terrain has no more pixels than this.
const MOST_BAKED_PIXELS: u64 = 1 << 27;

/// Paints the terrain's automatic art, which only the renderer knows.
pub struct TerrainArt<'a> {
    /// How many pixels to a tile that art has.
    pub tile_pixels: u32,
    /// The art of an area at so many pixels to a tile, on transparency.
    pub paint: &'a mut dyn FnMut(Area, u32) -> RgbaImage,
}

/// All that an export would write, and what it has to say.
#[derive(Clone, Debug)]
pub struct Export {
    /// The images, and last the map.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// What could not be carried.
    pub notes: Vec<String>,
}

/// An asset as it lies in its file.
struct Raw(Vec<u8>);

impl Asset for Raw {
    fn decode(bytes: &[u8]) -> Result<Self, AssetFault> {
        Ok(Self(bytes.to_vec()))
    }
}

/// The bytes of an asset.
pub(crate) fn raw_asset(assets: &Assets, name: &str) -> Option<Vec<u8>> {
    assets.find::<Raw>(name).map(|raw| raw.0.clone())
}

/// A map while it is being written.
struct Tmx<'a> {
    level: &'a Level,
    game: &'a Game,
    assets: &'a Assets,
    progress: &'a Progress,
    file: &'a Path,
    /// The name of the folder beside it.
    folder: String,
    tile_pixels: u32,
    /// By name within that folder.
    images: BTreeMap<String, Vec<u8>>,
    /// Those of them that are assets of the game.
    asset_names: Vec<String>,
    tilesets: Xml,
    layers: Xml,
    next_gid: u32,
    next_layer: u32,
    next_object: u32,
    notes: Notes,
}

impl Export {
    /// Works out the map that `file` would hold.
    pub fn tmx(
        level: &Level,
        game: &Game,
        assets: &Assets,
        art: TerrainArt<'_>,
        file: &Path,
        progress: &Progress,
    ) -> Result<Self, FileError> {
        let own = art_tile_pixels(level, assets).unwrap_or(art.tile_pixels);
        let fitting =
            if level.settings.hide_terrain { 1024 } else { (MOST_BAKED_PIXELS / level.size().cells()).isqrt() as u32 };
        let mut tmx = Tmx {
            level,
            game,
            assets,
            progress,
            file,
            folder: folder_for(file),
            tile_pixels: own.min(fitting).clamp(1, 1024),
            images: BTreeMap::new(),
            asset_names: Vec::new(),
            tilesets: Xml::within_root(),
            layers: Xml::within_root(),
            next_gid: 1,
            next_layer: 1,
            next_object: 1,
            notes: Notes::default(),
        };
        if tmx.tile_pixels < own {
            tmx.notes.add(format!("the level is so large that a tile has {} pixels, and not {own}", tmx.tile_pixels));
        }
        let numbering = tmx.art_tilesets()?;
        let mut cast = tmx.cast();
        for front in [false, true] {
            if front {
                tmx.terrain(art.paint)?;
                tmx.entities(&mut cast, None);
            }
            for (place, layer) in level.layers.iter().enumerate().filter(|(_, layer)| layer.settings.front == front) {
                progress.report(file, "Writing layers", place, level.layers.len())?;
                tmx.entities(&mut cast, Some(place));
                tmx.art_layer(place, layer, &numbering);
            }
        }
        Ok(tmx.finish())
    }

    /// Writes it all, or else nothing. It replaces an earlier export.
    pub fn write(&self, progress: &Progress) -> Result<(), FileError> {
        let Some(((map, text), images)) = self.files.split_last() else { return Ok(()) };
        let mut writing = Writing::within(map.parent().unwrap_or(Path::new("")));
        for (done, (path, contents)) in images.iter().enumerate() {
            progress.report(map, "Writing images", done, images.len())?;
            writing.write(path, contents, true)?;
        }
        ledge_project::save(map, text).map(|()| writing.keep())
    }
}

/// The name for the folder of a map's images: that of the export which it replaces, or else one that nothing has.
fn folder_for(map: &Path) -> String {
    let replaced = Disk.read(map).unwrap_or_default();
    let replaced = String::from_utf8_lossy(&replaced);
    let is_own = |folder: &str| replaced.contains(&format!("name=\"{}\" value=\"{folder}\"", native::FOLDER));
    let wanted = format!("{}-files", slug(&stem(map), "map"));
    first_free(&wanted, |folder| is_own(folder) || !Disk.exists(&map.with_file_name(folder)))
}

/// The pixels to a tile at which the first layer with tiles is drawn pixel for pixel.
pub fn art_tile_pixels(level: &Level, assets: &Assets) -> Option<u32> {
    level.layers.iter().find_map(|layer| {
        let tile = layer.stacks().iter().find_map(|stack| stack.tiles().first())?;
        let tileset = assets.find::<Tileset>(&Tileset::asset_name(&tile.tileset))?;
        let cell_pixels = tileset.cell_size.unwrap_or(tileset.tile_size).width;
        Some((f64::from(cell_pixels) / layer.settings.cell.x).round() as u32)
    })
}

impl Tmx<'_> {
    fn pixels(&self, tiles: f64) -> f64 {
        (tiles * f64::from(self.tile_pixels) * 1e4).round() / 1e4
    }

    /// Copies one of the game's images, with its maps. Returns whether there is such an image.
    fn copy_asset(&mut self, name: &str) -> bool {
        if !self.images.contains_key(name) {
            let Some(bytes) = raw_asset(self.assets, name).filter(|_| native::is_safe_image_name(name)) else {
                self.notes.add(format!("the image {name:?} is missing"));
                return false;
            };
            let maps = native::maps_beside(name).filter(|map| self.assets.is_own(map) || !self.assets.is_own(name));
            let maps: Vec<_> = maps.filter_map(|map| Some((map.clone(), raw_asset(self.assets, &map)?))).collect();
            for (name, bytes) in maps.into_iter().chain([(name.to_owned(), bytes)]) {
                self.asset_names.extend(self.images.insert(name.clone(), bytes).is_none().then_some(name));
            }
        }
        true
    }

    fn copy_images_of<R: Record>(&mut self, record: &R) {
        native::each_image(R::schema(), &mut record.to_fields(), &mut |name: &mut Name| _ = self.copy_asset(name));
    }

    /// Adds an image that the export has made, and returns its name within the folder.
    fn add_image(&mut self, stem: &str, pixels: &RgbaImage) -> String {
        let stem = first_free(stem, |stem| !self.images.contains_key(&format!("made/{stem}.png")));
        self.images.insert(format!("made/{stem}.png"), encode_png(pixels));
        format!("made/{stem}.png")
    }

    fn finish(mut self) -> Export {
        let (settings, size) = (&self.level.settings, self.level.size());
        self.copy_images_of(settings);
        self.copy_images_of(self.game);
        if self.assets.is_own(&format!("themes/{}/theme.ron", settings.theme))
            && !Assets::built_in().list("themes").contains(&*settings.theme)
        {
            self.notes.add(format!(
                "the theme {:?} is baked into tiles: another game needs its own copy to draw new terrain",
                settings.theme
            ));
        }
        if *self.level.comments != Default::default() {
            self.notes.add("the comments of the level's file are left out");
        }
        let mut properties = free_properties(&settings.properties, |_| false);
        properties.extend([
            (native::VERSION.into(), Value::Whole(VERSION.into())),
            xml::text(native::GAME, &self.game.to_text("")),
            xml::text(
                native::SETTINGS,
                &write_record(&LevelSettings { properties: Properties::new(), ..settings.clone() }, ""),
            ),
            xml::text(native::FOLDER, &self.folder),
            xml::text(native::IMAGES, &self.asset_names.join("\n")),
        ]);
        let background = settings.background.as_ref().map(|scenery| xml::colour(scenery.colour));
        let first = self.level.layers.first().map(|layer| layer.settings.clone()).unwrap_or_default();
        let map = attribute("version", "1.8")
            .with("orientation", "orthogonal")
            .with(
                "renderorder",
                format!(
                    "{}-{}",
                    if first.draws_leftwards { "left" } else { "right" },
                    if first.draws_upwards { "up" } else { "down" }
                ),
            )
            .with("width", size.width)
            .with("height", size.height)
            .with("tilewidth", self.tile_pixels)
            .with("tileheight", self.tile_pixels)
            .with("infinite", 0)
            .unless("parallaxoriginx", self.pixels(settings.parallax_origin.x), 0.0)
            .unless("parallaxoriginy", self.pixels(settings.parallax_origin.y), 0.0)
            .unless("backgroundcolor", background.unwrap_or_default(), String::new())
            .with("nextlayerid", self.next_layer)
            .with("nextobjectid", self.next_object);
        let mut xml = Xml::default();
        xml.text.push_str("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        xml.element("map", map, |xml| {
            xml.properties(&properties);
            xml.text.extend([&*self.tilesets.text, &*self.layers.text]);
        });
        let folder = self.file.with_file_name(&self.folder);
        let images = self.images.into_iter().map(|(name, bytes)| (folder.join(name), bytes));
        Export {
            files: images.chain([(self.file.to_owned(), xml.text.into_bytes())]).collect(),
            notes: self.notes.to_lines(),
        }
    }
}
