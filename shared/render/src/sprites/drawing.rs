//! Turning sprites and marks into quads.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec4, ivec2, vec2, vec4};
use ledge_format::Name;
use ledge_project::Assets;

use super::{Align, Blend, Mark, Quad, Sprite, Text, Triangle};
use crate::{
    Font, Rect,
    actors::Sheet,
    artwork::Artwork,
    bitmap::{Bitmap, premultiplied},
    frame::Lens,
    gallery::{Gallery, Reading},
    gpu::{Batch, Paint, Sampling, Shader, Vertex, WHOLE},
    lighting::Shading,
    recent::Recent,
};

/// How strongly a sprite takes light at low quality. Most are paler than rock.
const LIGHT_GAIN: f32 = 0.6;
/// In texels.
const EDGE_GUARD: f32 = 1.0 / 64.0;
/// In square pixels.
const SMALL_AREA: f32 = 400.0;
/// Text of a larger size, in pixels, is enlarged from this one.
const LARGEST_LETTERS: f32 = 512.0;
/// A line is cut off after this many pixels.
const LONGEST_LINE: f32 = 8192.0;

/// One line of text in white, and where its top left lies from the start of its baseline.
struct Lettering {
    artwork: Arc<Artwork>,
    offset: Vec2,
    width: f32,
}

/// The pictures that sprites and text have lately needed.
pub struct SpritePainter {
    pub gallery: Gallery,
    lines: Recent<(String, u32, (usize, bool)), Lettering>,
}

fn blended(colour: Vec4, blend: Blend) -> Vec4 {
    let colour = premultiplied(colour.with_w(colour.w.clamp(0.0, 1.0)));
    if blend == Blend::Additive { colour.with_w(0.0) } else { colour }
}

impl SpritePainter {
    pub fn new(assets: Assets) -> Self {
        Self { gallery: Gallery::new(assets), lines: Recent::new(8) }
    }

    /// Ends a frame.
    pub fn sweep(&mut self) {
        self.gallery.sweep();
        self.lines.sweep();
    }

    /// Adds those sprites that are `wanted` for their bounds in tiles and their blend.
    pub fn sprites(
        &mut self,
        batch: &mut Batch,
        sprites: &[Sprite],
        lens: &Lens,
        shading: Shading,
        wanted: impl Fn(Rect, Blend) -> bool,
    ) {
        for sprite in sprites {
            match sprite {
                Sprite::Quad(quad) if wanted(Rect::holding(quad.corners), quad.blend) => {
                    let corners = quad.corners.map(|corner| lens.pixel(corner));
                    let nudge = if quad.pixelated { lens.snapped(corners[0]) - corners[0] } else { Vec2::ZERO };
                    self.quad(batch, quad, corners.map(|corner| corner + nudge), shading);
                }
                Sprite::Triangle(shape @ Triangle { corners: [a, b, c], .. })
                    if wanted(Rect::holding([*a, *b, *c, *c]), shape.blend) =>
                {
                    triangle(batch, shape, shape.corners.map(|corner| lens.pixel(corner)));
                }
                _ => {}
            }
        }
    }

    /// An image, and the part of it that shows after `seconds`.
    pub fn playing(&mut self, image: &Name, seconds: f64) -> (&Arc<Artwork>, Rect) {
        let frame = Sheet::load(&self.gallery.assets, image).frame_at(seconds);
        let artwork = self.gallery.get(image, Reading::of(image, frame.is_some()));
        (artwork, frame.unwrap_or(Rect::new(Vec2::ZERO, artwork.size())))
    }

    fn quad(&mut self, batch: &mut Batch, quad: &Quad, corners: [Vec2; 4], shading: Shading) {
        let artwork = self.gallery.get(&quad.image, Reading::of(&quad.image, quad.all_frames));
        let source = quad.source.filter(|_| !artwork.is_stand_in).unwrap_or(Rect::new(Vec2::ZERO, artwork.size()));
        let [top_left, top_right, bottom_right, bottom_left] = corners;
        let across = (top_right - top_left + bottom_right - bottom_left) / 2.0;
        let down = (bottom_left - top_left + bottom_right - top_right) / 2.0;
        let texels_per_pixel = (source.size().abs() / vec2(across.length(), down.length())).min_element();
        let takes_light = quad.blend == Blend::Alpha && quad.glow < 1.0 && !artwork.is_stand_in;
        // A figure's glowing parts are small, and changing the shader for each would cost more than lighting them.
        let is_small = across.length() * down.length() < SMALL_AREA;
        let shader = if takes_light || is_small { shading.shader } else { Shader::Plain };
        let paint = match quad.pixelated {
            true => Paint::picture(shader, artwork, Sampling::NEAREST),
            // What adds is mostly large and soft.
            false => Paint::picture(
                shader,
                artwork.reduced(texels_per_pixel),
                Sampling { nearest: shading.is_hasty && quad.blend == Blend::Additive, repeats: false },
            ),
        };
        // At any zoom, the edge of a frame must not read the one beside it.
        let source = if quad.pixelated && quad.source.is_some() { source.grown(-EDGE_GUARD) } else { source };
        let (uv, extra) = (
            source.scaled(artwork.size().recip()),
            vec4(LIGHT_GAIN, if takes_light { quad.glow } else { 1.0 }, 1.0, 0.0),
        );
        let axes = Vec4::from((across.normalize_or_zero(), down.normalize_or_zero()));
        let vertices = Vertex::quad(corners, uv.corners(), blended(quad.tint, quad.blend), extra);
        batch.push(paint, vertices.map(|vertex| Vertex { axes, ..vertex }));
        if quad.flash > 0.0 {
            let tint = blended(Vec4::ONE.with_w(quad.tint.w * quad.flash), quad.blend);
            batch.push(Paint { shader: Shader::Silhouette, ..paint }, vertices.map(|vertex| Vertex { tint, ..vertex }));
        }
    }

    /// Adds the HUD and menus.
    pub fn marks(&mut self, batch: &mut Batch, marks: &[Mark], load_font: impl Fn() -> Font) {
        let mut font = None;
        for mark in marks {
            match *mark {
                Mark::Text(ref text) => {
                    let font = font.get_or_insert_with(&load_font);
                    self.text(batch, font, text);
                }
                Mark::Panel { bounds, radius, outline, softness, colours } => {
                    panel(batch, bounds.centre(), Vec2::X, bounds.size(), [radius, outline, softness], colours);
                }
                Mark::Line { ends: [from, to], width, colour } => {
                    let (along, size) = ((to - from).normalize_or(Vec2::X), vec2(from.distance(to) + width, width));
                    panel(batch, from.midpoint(to), along, size, [width, 0.0, 1.0], [colour; 2]);
                }
                Mark::Image(ref quad) => self.quad(batch, quad, quad.corners, Shading::UNLIT),
                Mark::Triangle(ref shape) => triangle(batch, shape, shape.corners),
            }
        }
    }

    fn text(&mut self, batch: &mut Batch, font: &Font, text: &Text) {
        if !(1.0..LONGEST_LINE).contains(&text.size) {
            return;
        }
        let (wanted, times) = font.raster(text.size);
        let size = wanted.min(LARGEST_LETTERS);
        let (enlargement, capitals) = (times.unwrap_or(wanted / size), font.capitals(text.size));
        for (index, line) in text.text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
            let lettering =
                self.lines.get((line.to_owned(), size.to_bits(), font.identity()), || letter(font, line, size));
            let before = match text.align {
                Align::Left => 0.0,
                Align::Centre => lettering.width / 2.0,
                Align::Right => lettering.width,
            };
            let start = text.at
                + vec2(-before * enlargement, capitals / 2.0 + index as f32 * size * enlargement * Font::LINE_HEIGHT);
            let bounds = Rect::new(lettering.offset, lettering.artwork.size()).scaled(Vec2::splat(enlargement));
            let drop = Vec2::Y * times.unwrap_or((text.size / 14.0).ceil());
            let shadow = text.shadow.map(|colour| (drop, blended(colour, Blend::Alpha) * text.colour.w));
            let copies = shadow.into_iter().chain([(Vec2::ZERO, blended(text.colour, Blend::Alpha))]);
            for (offset, colour) in copies {
                // On whole pixels, each texel lands on one.
                let quad = Vertex::rectangle(bounds.moved(start.round() + offset), WHOLE, colour, Vec4::ZERO);
                let sampling = Sampling { nearest: enlargement == 1.0 || times.is_some(), repeats: false };
                batch.push(Paint::picture(Shader::Plain, &lettering.artwork, sampling), quad);
            }
        }
    }
}

fn letter(font: &Font, line: &str, size: f32) -> Lettering {
    let (mut glyphs, mut min, mut max, mut width) = (Vec::new(), IVec2::ZERO, IVec2::ONE, 0.0);
    for (character, start, end) in font.lay_out(line, size).take_while(|&(.., end)| end < LONGEST_LINE) {
        let (metrics, coverage) = font.rasterise(character, size);
        let extent = ivec2(metrics.width as i32, metrics.height as i32);
        let corner = ivec2(start.round() as i32 + metrics.xmin, -metrics.ymin - extent.y);
        (min, max, width) = (min.min(corner), max.max(corner + extent), end);
        glyphs.push((corner, Bitmap { size: extent, pixels: coverage.into_iter().map(|share| [share; 4]).collect() }));
    }
    let mut bitmap = Bitmap::filled(max - min, [0; 4]);
    glyphs.iter().for_each(|(corner, glyph)| bitmap.stamp(glyph, corner - min));
    Lettering { artwork: Artwork::new(bitmap, None), offset: min.as_vec2(), width }
}

fn triangle(batch: &mut Batch, triangle: &Triangle, corners: [Vec2; 3]) {
    let vertex = |index: usize| Vertex {
        position: corners[index],
        tint: blended(triangle.colours[index], triangle.blend),
        ..Vertex::default()
    };
    batch.push(Paint::shader(Shader::Flat), [0, 1, 2, 2].map(vertex));
}

/// A rounded rectangle whose width lies `along`.
fn panel(
    batch: &mut Batch,
    centre: Vec2,
    along: Vec2,
    size: Vec2,
    [radius, outline, softness]: [f32; 3],
    colours: [Vec4; 2],
) {
    let (half, softness) = (size / 2.0, softness.max(1.0));
    let local = Rect::around(Vec2::ZERO, size + softness).corners();
    let extra = Vec4::from((half, radius.min(half.min_element()), softness));
    let mut quad = Vertex::quad(local.map(|corner| centre + along.rotate(corner)), local, Vec4::ONE, extra);
    for (vertex, colour) in quad.iter_mut().zip([colours[0], colours[0], colours[1], colours[1]]) {
        (vertex.tint, vertex.axes.x) = (blended(colour, Blend::Alpha), outline);
    }
    batch.push(Paint::shader(Shader::Panel), quad);
}
