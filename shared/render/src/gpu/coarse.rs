//! A picture of the view at a fraction of its resolution, for what is soft anyway: light, background, reflections.

use glam::{UVec2, Vec2, Vec4};
use notan_graphics::{Device, RenderTexture, TextureFilter};

use crate::{Rect, RenderError, frame::Lens};

/// A texture and the viewport's pixels that it covers.
#[derive(Default)]
pub struct Coarse {
    pub texture: Option<RenderTexture>,
    pub covers: Rect,
}

/// Where the texels of a [`Coarse`] picture lie.
#[derive(Clone, Copy)]
pub struct Grain {
    /// Pixels to a texel.
    pub texel: f32,
    /// How many pixels it reaches beyond the viewport.
    pub margin: f32,
    /// The place in the level that texels are counted from. It keeps them still, and lets parts of a picture join.
    pub anchor: Vec2,
}

impl Coarse {
    /// Makes it cover what `lens` shows.
    pub fn fit(&mut self, device: &mut Device, lens: &Lens, grain: Grain) -> Result<(), RenderError> {
        let Grain { texel, margin, anchor } = grain;
        let wanted = lens.pixels.grown(margin + texel);
        let phase = (wanted.min - lens.pixel(anchor)).rem_euclid(Vec2::splat(texel));
        let size = (wanted.size() / texel).ceil().as_uvec2() + UVec2::ONE;
        self.covers = Rect::new(wanted.min - phase, size.as_vec2() * texel);
        if self.texture.as_ref().is_none_or(|texture| Vec2::from(texture.size()) != size.as_vec2()) {
            let builder = device.create_render_texture(size.x, size.y);
            self.texture = Some(builder.with_filter(TextureFilter::Linear, TextureFilter::Linear).build()?);
        }
        Ok(())
    }

    /// The factor and the offset that turn a pixel into a place on the texture.
    pub fn uv_from_pixel(&self) -> Vec4 {
        let size = self.covers.size().max(Vec2::ONE);
        Vec4::from((size.recip(), -self.covers.min / size))
    }
}
