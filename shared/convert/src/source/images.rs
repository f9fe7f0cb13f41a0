//! The pictures of a source: decoded, so that only real images are ever copied, and kept to become PNG files.

use std::{
    ops::Index,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use image::{ImageFormat, Rgba, RgbaImage, imageops};
use ledge_format::{Colour, Size, limits::IMAGE_SIDE};
use ledge_project::{Aseprite, Picture};
use rustc_hash::FxHashMap;

use super::{
    PixelBox,
    codecs::{decode, encode_png},
};
use crate::{
    Files,
    files::without_dots,
    names::{slug, stem},
    notes::Notes,
};

/// Four of the largest images. A small file can name far more than fit in memory.
const MOST_PIXELS: u64 = 1 << 28;
const STAND_IN_SIDE: i32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ImageId(usize);

#[derive(Clone)]
pub(crate) struct SourceImage {
    /// What its file was called, without the ending.
    pub title: String,
    /// Where it wants to lie among the assets, without the ending.
    pub asset: String,
    pub pixels: Arc<RgbaImage>,
    pub is_stand_in: bool,
    /// The name that it had among a game's assets, with its file's bytes.
    pub kept: Option<(String, Arc<[u8]>)>,
    png: Arc<OnceLock<Arc<[u8]>>>,
}

impl SourceImage {
    pub fn size(&self) -> Size {
        Size::new(self.pixels.width() as i32, self.pixels.height() as i32)
    }

    /// The file that it came from if that is a PNG, or else a new one.
    pub fn png(&self) -> Arc<[u8]> {
        self.png.get_or_init(|| encode_png(&self.pixels).into()).clone()
    }
}

/// An image, a box of it, the size that this is stretched to, and the colour that is made clear.
type Part = (ImageId, PixelBox, Size, Option<[u8; 4]>);

/// Cloning is cheap.
#[derive(Clone, Default)]
pub(crate) struct Images {
    list: Vec<SourceImage>,
    by_path: FxHashMap<PathBuf, ImageId>,
    by_title: FxHashMap<String, ImageId>,
    by_kept_name: FxHashMap<String, ImageId>,
    parts: FxHashMap<Part, ImageId>,
    squares: FxHashMap<(ImageId, u32), ImageId>,
    /// The first stand-in of each size, whose pixels the others share.
    stand_ins: FxHashMap<[u32; 2], ImageId>,
    pixel_count: u64,
}

impl Index<ImageId> for Images {
    type Output = SourceImage;

    fn index(&self, id: ImageId) -> &SourceImage {
        &self.list[id.0]
    }
}

impl Images {
    /// The image at `path`, to lie in `folder` of the assets. One that cannot be read gives a note and a stand-in,
    /// of the size that the map expects.
    pub fn load(&mut self, files: &dyn Files, path: &Path, folder: &str, expected: Size, notes: &mut Notes) -> ImageId {
        let key = without_dots(path);
        if let Some(known) = self.by_path.get(&key) {
            return *known;
        }
        let bytes =
            files.read(path).map_err(|error| if files.exists(path) { error.cause } else { "it is missing".into() });
        let id = self.decode(bytes, &stem(path), folder).unwrap_or_else(|cause| {
            notes.add(format!("the image {} has a stand-in: {cause}", key.display()));
            self.stand_in(&stem(path), folder, expected)
        });
        *self.by_path.entry(key).or_insert(id)
    }

    pub fn decode(&mut self, bytes: Result<Vec<u8>, String>, title: &str, folder: &str) -> Result<ImageId, String> {
        if self.pixel_count > MOST_PIXELS {
            return Err(format!("the map's images are past the limit of {MOST_PIXELS} pixels in all"));
        }
        let bytes = bytes?;
        let id = self.add(title, folder, decode(&bytes)?, false);
        if matches!(image::guess_format(&bytes), Ok(ImageFormat::Png)) {
            self.list[id.0].png = Arc::new(OnceLock::from(Arc::from(bytes)));
        }
        Ok(id)
    }

    /// A magenta check that nobody takes for art.
    pub fn stand_in(&mut self, title: &str, folder: &str, size: Size) -> ImageId {
        let fits = |side: i32| (1..=IMAGE_SIDE as i32).contains(&side) && self.pixel_count < MOST_PIXELS;
        let [width, height] =
            [size.width, size.height].map(|side| if fits(side) { side } else { STAND_IN_SIDE } as u32);
        if let Some(first) = self.stand_ins.get(&[width, height]) {
            let (title, asset) = (title.to_owned(), asset_name(folder, title));
            self.list.push(SourceImage { title, asset, kept: None, ..self[*first].clone() });
            return ImageId(self.list.len() - 1);
        }
        let check = |x: u32, y: u32| {
            Rgba(if (x / 8 + y / 8).is_multiple_of(2) { [255, 0, 255, 255] } else { [40, 0, 40, 255] })
        };
        let id = self.add(title, folder, RgbaImage::from_fn(width, height, check), true);
        *self.stand_ins.entry([width, height]).or_insert(id)
    }

    pub fn add(&mut self, title: &str, folder: &str, pixels: RgbaImage, is_stand_in: bool) -> ImageId {
        self.pixel_count += u64::from(pixels.width()) * u64::from(pixels.height());
        self.list.push(SourceImage {
            title: title.to_owned(),
            asset: asset_name(folder, title),
            pixels: pixels.into(),
            is_stand_in,
            kept: None,
            png: Arc::default(),
        });
        ImageId(self.list.len() - 1)
    }

    /// Loads an image of an export, which keeps its name among the assets and its format.
    pub fn load_kept(&mut self, files: &dyn Files, folder: &Path, name: &str, notes: &mut Notes) {
        let path = folder.join(name);
        let id = self.load(files, &path, "props", Size::default(), notes);
        let is_aseprite = !self[id].is_stand_in && Aseprite::is_named(name);
        let own = is_aseprite.then(|| files.read(&path).ok()).flatten().filter(|bytes| Aseprite::is_in(bytes));
        self.list[id.0].kept = Some((name.to_owned(), own.map_or_else(|| self[id].png(), Into::into)));
        self.by_kept_name.insert(name.to_owned(), id);
    }

    /// The image that had that name in the game that a map was exported from.
    pub fn named(&self, name: &str) -> Option<ImageId> {
        self.by_kept_name.get(name).copied()
    }

    /// An image that the import draws itself, the same for each `title`.
    pub fn made_once(&mut self, title: &str, paint: impl FnOnce() -> RgbaImage) -> ImageId {
        let known = self.by_title.get(title).copied();
        let id = known.unwrap_or_else(|| self.add(title, "props", paint(), false));
        *self.by_title.entry(title.into()).or_insert(id)
    }

    /// An image in the middle of a clear square that is at least `side` pixels across.
    pub fn squared(&mut self, id: ImageId, side: u32) -> ImageId {
        let image = &self.list[id.0];
        let (width, height) = image.pixels.dimensions();
        let side = side.min(IMAGE_SIDE).max(width).max(height);
        if (width, height) == (side, side) || self.pixel_count > MOST_PIXELS {
            return id;
        }
        let key = (id, side);
        if let Some(known) = self.squares.get(&key) {
            return *known;
        }
        let mut square = RgbaImage::new(side, side);
        imageops::replace(&mut square, &*image.pixels, ((side - width) / 2).into(), ((side - height) / 2).into());
        let made = self.add(&image.title.clone(), "icons", square, image.is_stand_in);
        *self.squares.entry(key).or_insert(made)
    }

    /// A part of an image as one of its own, stretched to `size` if one is given, and with a colour made clear.
    pub fn part(&mut self, id: ImageId, part: PixelBox, size: Option<Size>, clear: Option<Colour>) -> ImageId {
        let (whole, [x, y, width, height]) = (&self.list[id.0], part);
        let view = imageops::crop_imm(&*whole.pixels, x, y, width, height);
        let own =
            Size::new(image::GenericImageView::width(&*view) as i32, image::GenericImageView::height(&*view) as i32);
        let size =
            size.filter(|size| size.cells() > 0 && size.width.max(size.height) <= IMAGE_SIDE as i32).unwrap_or(own);
        let is_whole = own == whole.size() && size == own && clear.is_none();
        if is_whole || own.cells() == 0 || self.pixel_count > MOST_PIXELS {
            return id;
        }
        let key = (id, part, size, clear.map(|colour| colour.0));
        if let Some(known) = self.parts.get(&key) {
            return *known;
        }
        let cut = Picture(view.to_image()).without(clear).0;
        let pixels = imageops::resize(&cut, size.width as u32, size.height as u32, imageops::FilterType::Nearest);
        let (title, is_stand_in) = (whole.title.clone(), whole.is_stand_in);
        let asset =
            if own == whole.size() { whole.asset.clone() } else { format!("props/{}-{x}-{y}", slug(&title, "image")) };
        let made = self.add(&title, "", pixels, is_stand_in);
        self.list[made.0].asset = asset;
        *self.parts.entry(key).or_insert(made)
    }
}

fn asset_name(folder: &str, title: &str) -> String {
    format!("{folder}/{}", slug(title, "image"))
}
