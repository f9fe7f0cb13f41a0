//! Pictures ready to draw, and the cache of those that come from assets.

use std::sync::{Arc, OnceLock};

use glam::{IVec2, Vec2};
use ledge_format::{Colour, Name};
use ledge_project::{Aseprite, Assets, Picture};
use notan_graphics::Texture;

use crate::{
    bitmap::{Bitmap, Pixel},
    gpu::Sampling,
    recent::Recent,
};

/// The surface of a picture with no maps: facing the viewer, and not glowing.
pub const FLAT_SURFACE: Pixel = [128, 128, 0, 255];

/// A picture with its maps. Its textures are made when first drawn, and freed with it.
pub struct Artwork {
    pub colours: Bitmap,
    /// The normal's x and y in red and green, and the glow in blue.
    pub surface: Option<Bitmap>,
    /// Whether it stands in for a picture that is missing.
    pub is_stand_in: bool,
    half: OnceLock<Arc<Artwork>>,
    pub textures: [OnceLock<(Texture, Option<Texture>)>; Sampling::COUNT],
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
    fn load_frames(assets: &Assets, name: &str) -> Arc<Self> {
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
            Bitmap::from_fn(colours.size, |at| {
                let read =
                    |map: &Bitmap| map.at(if map.size == colours.size { at } else { at * map.size / colours.size });
                let [x, y, ..] = normals.as_ref().map(read).filter(|normal| normal[3] == 255).unwrap_or(FLAT_SURFACE);
                [x, y, glow.as_ref().map_or(0, |glow| read(glow)[0]), 255]
            })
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

/// The artwork that sprites name.
pub struct Artworks(Recent<(Name, bool), Arc<Artwork>>);

impl Artworks {
    pub fn new() -> Self {
        Self(Recent::new(256))
    }

    pub fn get(&mut self, assets: &Assets, name: &Name, all_frames: bool) -> &Arc<Artwork> {
        let is_sheet = all_frames && Aseprite::is_named(name);
        let load = || if is_sheet { Artwork::load_frames(assets, name) } else { Artwork::load(assets, name, None) };
        self.0.get((name.clone(), is_sheet), load)
    }

    pub fn sweep(&mut self) {
        self.0.sweep();
    }
}
