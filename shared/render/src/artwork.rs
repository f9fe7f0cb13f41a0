//! Pictures ready to draw.

use std::sync::{Arc, OnceLock};

use glam::{IVec2, Vec2};
use ledge_format::Colour;
use ledge_project::{Aseprite, Assets, Picture};

use crate::{
    bitmap::{Bitmap, Pixel},
    gpu::{Sampling, Textures},
};

/// The surface of a picture with no maps: facing the viewer, and not glowing.
pub const FLAT_SURFACE: Pixel = [128, 128, 0, 255];
/// More pixels than this take several milliseconds to copy.
pub const LARGE_PIXELS: usize = 1 << 20;

/// A picture with its maps. Its textures are made when first drawn, and freed with it.
pub struct Artwork {
    pub colours: Bitmap,
    /// The normal's x and y in red and green, and the glow in blue.
    pub surface: Option<Bitmap>,
    /// Whether it stands in for a picture that is missing.
    pub is_stand_in: bool,
    half: OnceLock<Arc<Artwork>>,
    pub textures: [OnceLock<Textures>; Sampling::COUNT],
}

impl Artwork {
    pub fn new(colours: Bitmap, surface: Option<Bitmap>) -> Arc<Self> {
        Arc::new(Self::plain(colours, surface))
    }

    fn plain(colours: Bitmap, surface: Option<Bitmap>) -> Self {
        Self { colours, surface, is_stand_in: false, half: OnceLock::new(), textures: Default::default() }
    }

    /// A magenta check that nobody takes for art.
    pub fn stand_in() -> Arc<Self> {
        let check = |at: IVec2| if (at.x / 8 + at.y / 8) % 2 == 0 { [255, 0, 255, 255] } else { [40, 0, 40, 255] };
        Arc::new(Self { is_stand_in: true, ..Self::plain(Bitmap::from_fn(IVec2::splat(32), check), None) })
    }

    /// The image `name` with the maps beside it, or else a stand-in.
    pub fn load(assets: &Assets, name: &str, transparent: Option<Colour>) -> Arc<Self> {
        let Some(picture) = assets.get::<Picture>(name) else { return Self::stand_in() };
        let read_map = |map: &str| Some(Bitmap::from_image(&assets.find::<Picture>(map)?.0, None));
        Self::with_maps(assets, name, Bitmap::from_image(&picture.0, transparent), read_map)
    }

    /// The sheet of all the frames of an Aseprite file, or else a stand-in.
    pub fn load_frames(assets: &Assets, name: &str) -> Arc<Self> {
        let bitmap = |file: Arc<Aseprite>| Bitmap::from_image(&file.sheet.0, None);
        let with_maps = |colours| Self::with_maps(assets, name, colours, |map| assets.find(map).map(bitmap));
        assets.get(name).map(bitmap).map_or_else(Self::stand_in, with_maps)
    }

    fn with_maps(assets: &Assets, name: &str, colours: Bitmap, read: impl Fn(&str) -> Option<Bitmap>) -> Arc<Self> {
        let map = |kind: &str| {
            let map = name.rsplit_once('.').map(|(stem, ending)| format!("{stem}.{kind}.{ending}"))?;
            // The maps of a built-in picture do not fit the one that replaces it.
            let fits = assets.is_own(&map) || !assets.is_own(name);
            read(&map).filter(|_| fits)
        };
        let (normals, glow) = (map("normal"), map("glow"));
        let surface = (normals.is_some() || glow.is_some()).then(|| {
            let mut surface = Bitmap::filled(colours.size, FLAT_SURFACE);
            let fitted = |map: Option<Bitmap>| map.map(|map| map.stretched(colours.size).pixels).unwrap_or_default();
            for (pixel, normal) in surface.pixels.iter_mut().zip(fitted(normals)).filter(|(_, normal)| normal[3] == 255)
            {
                pixel[..2].copy_from_slice(&normal[..2]);
            }
            surface.pixels.iter_mut().zip(fitted(glow)).for_each(|(pixel, glow)| pixel[2] = glow[0]);
            surface
        });
        Self::new(colours, surface)
    }

    pub fn size(&self) -> Vec2 {
        self.colours.size.as_vec2()
    }

    /// How much it glows on the whole, from 0 to 1.
    pub fn mean_glow(&self) -> f32 {
        let pixels = self.colours.pixels.iter().zip(self.surface.iter().flat_map(|surface| &surface.pixels));
        let weigh = |(glow, all): (u64, u64), (colour, surface): (&Pixel, &Pixel)| {
            (glow + u64::from(colour[3]) * u64::from(surface[2]), all + u64::from(colour[3]))
        };
        let (glow, all) = pixels.fold((0, 1), weigh);
        glow as f32 / all as f32 / 255.0
    }

    /// Whether uploading it or halving it takes so long that a frame would be late.
    pub fn is_large(&self) -> bool {
        self.colours.pixels.len() > LARGE_PIXELS
    }

    /// Makes now those of its smaller copies that take long.
    pub fn reduce_ahead(&self) {
        if self.is_large() {
            self.half().reduce_ahead();
        }
    }

    /// Itself at half the size.
    pub fn half(&self) -> &Arc<Self> {
        self.half.get_or_init(|| Self::new(self.colours.halved(), self.surface.as_ref().map(Bitmap::halved)))
    }

    /// The copy that suits being drawn with that many of its texels to a pixel. Choosing here costs much less
    /// than mipmapping does on a software rasteriser.
    pub fn reduced(self: &Arc<Self>, texels_per_pixel: f32) -> &Arc<Self> {
        let shrinks = texels_per_pixel > 1.8 && self.colours.size.min_element() > 1;
        if shrinks { self.half().reduced(texels_per_pixel / 2.0) } else { self }
    }
}
