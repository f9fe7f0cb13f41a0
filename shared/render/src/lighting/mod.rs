//! Summing a frame's lights into two coarse pictures: their colour, and where they come from.

mod shadows;

use glam::{Vec2, Vec4, ivec2, vec4};
use ledge_format::{Cell, limits};
use shadows::RAYS;

use crate::{
    Frame, Light, Quality, Rect, RenderError,
    artwork::Artwork,
    bitmap::Bitmap,
    frame::Lens,
    gpu::{Batch, Grain, Paint, Passes, Sampling, Shader, Stage, Vertex},
    rgba,
    terrain::Terrain,
    theme::Look,
};

/// The most lights that cast shadows in one frame: those nearest the middle. The others shine through walls.
const MOST_SHADOWS: usize = 256;
/// With fewer pixels to a tile than this, a shadow is not worth its rays.
const FEWEST_SHADOW_PIXELS: f32 = 6.0;
/// The longest radius of a light, in tiles.
const LONGEST_RADIUS: f32 = 256.0;

/// How things that take light are drawn in this frame.
#[derive(Clone, Copy)]
pub struct Shading {
    pub shader: Shader,
    /// What multiplies their colours where no light falls.
    pub ambient: Vec4,
    /// Whether to trade smoothness for speed where that hardly shows.
    pub is_hasty: bool,
}

impl Shading {
    pub const UNLIT: Self = Self { shader: Shader::Plain, ambient: Vec4::ONE, is_hasty: false };

    pub fn of(frame: &Frame, look: &Look) -> Self {
        let ambient = frame.level.settings.ambient.map_or(look.ambient, rgba).with_w(1.0);
        let is_hasty = frame.options.quality == Quality::Low;
        if frame.options.lighting {
            Self { shader: Shader::Lit, ambient, is_hasty }
        } else {
            Self { is_hasty, ..Self::UNLIT }
        }
    }
}

/// Draws the lights that reach the view.
pub fn draw(
    passes: &mut Passes,
    batch: &mut Batch,
    frame: &Frame,
    terrain: &Terrain,
    lens: &Lens,
) -> Result<(), RenderError> {
    let bounds = |light: &Light| Rect::around(light.at, Vec2::splat(light.radius * 2.0));
    let is_sane =
        |light: &&Light| light.at.abs().cmplt(Vec2::splat(limits::COORDINATE as f32)).all() && light.radius > 0.0;
    let lights = frame
        .sprites
        .lights
        .iter()
        .filter(is_sane)
        .map(|&light| Light { radius: light.radius.min(LONGEST_RADIUS), ..light });
    // Quads look up the light at their corners, which can lie outside the view.
    let mut lights: Vec<_> = lights.filter(|light| bounds(light).overlaps(lens.view.grown(2.0))).collect();
    let remoteness = |light: &Light| light.at.distance_squared(lens.view.centre());
    lights.sort_by(|a, b| b.casts_shadows.cmp(&a.casts_shadows).then(remoteness(a).total_cmp(&remoteness(b))));
    let most = if lens.scale.x < FEWEST_SHADOW_PIXELS {
        0
    } else if lens.is_map {
        16 * MOST_SHADOWS
    } else {
        MOST_SHADOWS
    };
    let casting = lights.iter().take(most).take_while(|light| light.casts_shadows).count();

    let shade_at = |cell: Cell| terrain.shade_at(cell);
    let rows = lights[..casting].iter().flat_map(|light| shadows::row(light, shade_at, &frame.sprites.shadow_boxes));
    // The last row stops nothing.
    let pixels = rows.chain([[u8::MAX; 4]; RAYS]).collect();
    let shadow_map = Artwork::new(Bitmap { size: ivec2(RAYS as i32, casting as i32 + 1), pixels }, None);

    let grain = |texel, margin| Grain { texel, margin, anchor: Vec2::ZERO };
    let stages: &[_] = match frame.options.quality {
        Quality::High => &[
            (Stage::Lights, Shader::Light, grain(6.0, 0.0)),
            (Stage::Directions, Shader::Direction, grain(16.0, 128.0)),
        ],
        Quality::Low => &[(Stage::Lights, Shader::Light, grain(12.0, 72.0))],
    };
    for &(stage, shader, grain) in stages {
        for (index, light) in lights.iter().enumerate() {
            let extra = vec4(index.min(casting) as f32, light.radius, 0.0, 0.0);
            let uv = Rect::around(Vec2::ZERO, Vec2::splat(2.0));
            let quad = Vertex::rectangle(lens.project(bounds(light)), uv, light.colour.extend(0.0), extra);
            batch.push(Paint::picture(shader, &shadow_map, Sampling::NEAREST), quad);
        }
        passes.draw_stage(stage, grain, batch)?;
    }
    Ok(())
}
