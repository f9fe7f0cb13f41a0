//! A picture of a whole level, of any size, drawn in parts and handed over in bands.

use glam::{UVec2, Vec2, uvec2};
use ledge_format::{Game, Level, Size};
use ledge_project::Assets;
use notan_graphics::Device;

use crate::{
    Frame, Options, Rect, RenderError, Renderer, Sprites, Target, View,
    bitmap::{Bitmap, straight},
    frame::Lens,
    gallery::Gallery,
    layers::Layers,
};

/// The most pixels along a side of a map.
const LONGEST_SIDE: u64 = 1 << 20;
/// The most pixels in a map.
const MOST_PIXELS: u64 = 1 << 30;
/// The most pixels that are held at once.
const BAND_PIXELS: u32 = 1 << 24;
/// About how many pixels of art are painted at once: few enough to stay in the processor's cache.
const ART_BAND_PIXELS: u32 = 1 << 18;

/// A whole level as one picture.
#[derive(Clone, Copy)]
pub struct Map<'a> {
    /// The level.
    pub level: &'a Level,
    /// The game that it belongs to.
    pub game: &'a Game,
    /// The pixels along one tile.
    pub tile_pixels: u32,
    /// How to draw it.
    pub options: Options,
    /// The most pixels along one of the parts in which it is drawn. The picture is the same for any.
    pub part_side: u32,
}

impl Map<'_> {
    /// Its width and height in pixels, unless it is empty or absurdly large.
    pub fn size(&self) -> Result<UVec2, RenderError> {
        let Size { width, height } = self.level.size();
        let [width, height] = [width, height].map(|tiles| tiles.max(0) as u64 * u64::from(self.tile_pixels));
        if width == 0 || height == 0 {
            Err(RenderError("there is nothing to draw: the level has no cells".to_owned()))
        } else if width.max(height) > LONGEST_SIDE || width * height > MOST_PIXELS {
            let limit = format!("the limit is {LONGEST_SIDE} a side and {MOST_PIXELS} in all");
            Err(RenderError(format!(
                "a picture of {width}x{height} pixels is too large: {limit}; choose a smaller tile size"
            )))
        } else {
            Ok(uvec2(width as u32, height as u32))
        }
    }

    /// Paints the visible art layers alone, as [`Map::draw`] would with [`Options::art_only`], but needs no device.
    pub fn paint_art<E: From<RenderError>>(
        &self,
        assets: &Assets,
        mut take: impl FnMut(&[[u8; 4]]) -> Result<(), E>,
    ) -> Result<(), E> {
        let size = self.size()?;
        let mut layers = Layers::new(assets);
        layers.update(&mut Gallery::new(assets.clone()), self.level, true);
        let rows = (ART_BAND_PIXELS / size.x).max(1).next_multiple_of(self.tile_pixels.min(16)).min(size.y);
        let mut band = Bitmap::filled(uvec2(size.x, rows).as_ivec2(), [0; 4]);
        for top in (0..size.y).step_by(rows as usize) {
            band.pixels.fill([0; 4]);
            layers.paint(&mut band, top as i32, &self.level.layers, self.tile_pixels);
            take(&band.pixels[..size.x as usize * rows.min(size.y - top) as usize])?;
        }
        Ok(())
    }

    /// Draws it from the top down. `fill` adds the sprites in and near a part of the level, and `take` gets whole
    /// rows of red, green, blue and alpha, not premultiplied.
    pub fn draw<E: From<RenderError>>(
        &self,
        renderer: &mut Renderer,
        device: &mut Device,
        mut fill: impl FnMut(View, &mut Sprites),
        mut take: impl FnMut(&[[u8; 4]]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (size, scale) = (self.size()?, Vec2::splat(self.tile_pixels as f32));
        // Parts hold few enough tiles for their quads to fit in memory, and start on whole tiles, where positions are exact.
        let side = self.part_side.min(self.tile_pixels.saturating_mul(256)).max(1);
        let on_tiles =
            |pixels: u32| if pixels > self.tile_pixels { pixels - pixels % self.tile_pixels } else { pixels };
        let part = uvec2(on_tiles(side), on_tiles(side.min(BAND_PIXELS / size.x))).min(size);
        let texture = device.create_render_texture(part.x, part.y).build().map_err(RenderError::from)?;
        let (width, part_width) = (size.x as usize, part.x as usize);
        let mut pixels = vec![[0; 4]; part_width * part.y as usize];
        let mut band = vec![[0; 4]; width * part.y as usize];
        let mut sprites = Sprites::default();
        for top in (0..size.y).step_by(part.y as usize) {
            for left in (0..size.x).step_by(part_width) {
                let view = Rect::new(uvec2(left, top).as_vec2() / scale, part.as_vec2() / scale);
                let camera = self.level.terrain.area().into();
                let lens = Lens { scale, camera, is_map: true, ..Lens::new(view, part.as_vec2(), self.game) };
                sprites.clear();
                // Crystal mirrors what lies beyond the part's edge.
                fill(view.grown(6.0), &mut sprites);
                let frame = Frame {
                    level: self.level,
                    game: self.game,
                    view,
                    time: 0.0,
                    options: self.options,
                    sprites: &sprites,
                };
                renderer.draw_through(device, Target::Texture(&texture), &frame, &lens)?;
                device.read_pixels(&texture).read_to(pixels.as_flattened_mut()).map_err(RenderError::from)?;
                for (row, drawn) in band.chunks_mut(width).zip(pixels.chunks(part_width)) {
                    row[left as usize..].iter_mut().zip(drawn).for_each(|(slot, &pixel)| *slot = straight(pixel));
                }
            }
            take(&band[..width * part.y.min(size.y - top) as usize])?;
        }
        Ok(())
    }
}
