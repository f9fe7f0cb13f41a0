//! The small picture of a pixel-art game, and enlarging it to the screen with hard edges.

use glam::{UVec2, Vec2, Vec4};
use notan_graphics::{Device, RenderTexture, TextureFilter};

use super::{Batch, Gpu, Paint, Passes, Shader, Stage, Vertex, WHOLE};
use crate::{Rect, RenderError};

/// An editor draws its canvas and a preview in turn.
const KEPT_PICTURES: usize = 2;

impl Gpu {
    /// A texture of that size to draw the picture into.
    pub fn small_picture(&mut self, device: &mut Device, size: UVec2) -> Result<RenderTexture, RenderError> {
        let kept = &mut self.small_pictures;
        if let Some(texture) = kept.iter().find(|texture| Vec2::from(texture.size()) == size.as_vec2()) {
            return Ok(texture.clone());
        }
        kept.truncate(KEPT_PICTURES - 1);
        let builder = device.create_render_texture(size.x, size.y);
        kept.insert(0, builder.with_filter(TextureFilter::Nearest, TextureFilter::Nearest).build()?);
        Ok(kept[0].clone())
    }
}

impl Passes<'_> {
    /// Adds `picture`, spread over those pixels. It takes the place of the background in these passes.
    pub fn enlarge(&mut self, picture: &RenderTexture, pixels: Rect, batch: &mut Batch) {
        let slot = Stage::Backdrop as usize;
        self.drawn[slot] = Some(picture.texture().id());
        self.uniforms.stage_from_pixel[slot] = Vec4::from((pixels.size().recip(), -pixels.min / pixels.size()));
        let paint = Paint { replaces: true, ..Paint::shader(Shader::Backdrop) };
        batch.push(paint, Vertex::rectangle(self.lens.pixels, WHOLE, Vec4::ONE, Vec4::ZERO));
    }
}
