//! What lies behind and round a level: sky, stars, parallax layers, and the dark beyond its edges.

use std::{f32::consts::TAU, sync::Arc};

use glam::{Vec2, Vec3, Vec4, vec2, vec4};
use ledge_format::Cell;

use crate::{
    Frame, Quality, Rect,
    artwork::Artwork,
    frame::Lens,
    gpu::{Batch, Grain, Paint, Sampling, Shader, Vertex, WHOLE},
    lighting::Shading,
    rgba,
    scatter::{roll, wave},
    snapshot::grown,
    theme::Look,
};

const SKY_PARALLAX: f32 = 0.015;
const STAR_PARALLAX: f32 = 0.025;
const MOTE_PARALLAX: f32 = 0.7;
/// How far beyond the level's edges the terrain fades into darkness, in tiles.
pub const FADE: f32 = 2.5;

/// The background of one frame.
pub struct Backdrop<'a> {
    frame: &'a Frame<'a>,
    look: &'a Look,
    lens: &'a Lens,
    /// The pixels that it fills.
    shown: Rect,
    /// The pixel at the middle of its top, and its height in pixels. It keeps its size on screen at any zoom.
    top: Vec2,
    height: f32,
    /// How far the camera has moved, in heights of the game's view.
    travel: Vec2,
    /// How its level's ambient colour differs from its theme's: in hue, and by being darker where no light falls.
    tint: Vec4,
    darkness: f32,
}

impl<'a> Backdrop<'a> {
    pub fn new(frame: &'a Frame<'a>, look: &'a Look, lens: &'a Lens, shading: Shading) -> Self {
        let (level, camera) = (Rect::from(frame.level.terrain.area()), lens.camera);
        let game_height = frame.game.camera.view.y as f32;
        let (shown, height) = match frame.options.outside {
            Some(_) => (lens.view.intersection(level), camera.size().y.min(level.size().y.max(game_height))),
            None => (lens.view, camera.size().y),
        };
        let top = (level.centre().y - height / 2.0).min(camera.max.y - height).max(camera.min.y);
        // However tall the level, the layers slide by no more than the margins that they are painted with.
        let descent = (camera.centre().y - level.centre().y) / (level.size().y - game_height).max(game_height);
        let dimming =
            (shading.ambient / look.ambient.max(Vec4::splat(0.01))).truncate().clamp(Vec3::splat(0.001), Vec3::ONE);
        Self {
            frame,
            look,
            lens,
            shown: lens.project(shown),
            top: lens.pixel(vec2(camera.centre().x, top)),
            height: height * lens.scale.y,
            travel: vec2(camera.centre().x / game_height, descent.clamp(-0.5, 0.5)),
            tint: (dimming / dimming.max_element()).extend(1.0),
            darkness: 1.0 - dimming.max_element(),
        }
    }

    pub fn grain(&self) -> Grain {
        let texel = match self.frame.options.quality {
            _ if self.look.pixelated_background => 1.0,
            Quality::High => 2.0,
            Quality::Low => 4.0,
        };
        Grain { texel, margin: 0.0, anchor: self.lens.camera.min }
    }

    /// Adds the sky, the layers and the light in the air. Their alpha says how much hides the stars.
    pub fn paint(&self, batch: &mut Batch, is_lit: bool) {
        let (background, covered) = (&self.look.background, self.shown.grown(self.grain().texel * 2.0));
        if self.shown.is_empty() {
            return;
        }
        match &self.look.sky {
            Some(sky) => {
                let origin = self.top - Vec2::X * self.travel.x * SKY_PARALLAX * self.height;
                self.repeat(batch, sky, &[WHOLE], self.lens.snapped(origin), self.height, self.tint.with_w(0.0));
            }
            None => batch.fill(covered, (rgba(background.colour) * self.tint).with_w(0.0)),
        }
        for (layer, picture) in background.layers.iter().zip(&self.look.layer_pictures) {
            let origin = self.top + (Vec2::Y * layer.top as f32 - self.travel * layer.parallax as f32) * self.height;
            self.repeat(
                batch,
                &picture.artwork,
                &picture.parts,
                self.lens.snapped(origin),
                self.height * layer.height as f32,
                self.tint,
            );
        }
        if is_lit || self.darkness > 0.0 {
            let haze = Vec3::splat(background.haze as f32).extend(self.darkness);
            batch.push(Paint::shader(Shader::Haze), Vertex::rectangle(covered, WHOLE, haze, Vec4::ZERO));
        }
    }

    /// Adds copies of a picture side by side, one of them with its top left at the pixel `origin`.
    fn repeat(&self, batch: &mut Batch, artwork: &Arc<Artwork>, parts: &[Rect], origin: Vec2, height: f32, tint: Vec4) {
        let texel = self.grain().texel;
        let (covered, size) =
            (self.shown.grown(texel * 2.0), vec2((height * artwork.size().x / artwork.size().y).max(16.0), height));
        let sampling = Sampling { nearest: self.look.pixelated_background, repeats: false };
        let paint = Paint::picture(Shader::Plain, artwork.reduced(artwork.size().y / height * texel), sampling);
        // Only the sky has no alpha, and nothing lies behind it.
        let paint = Paint { replaces: tint.w == 0.0, ..paint };
        let copy = |x: f32| ((x - origin.x) / size.x).floor() as i32;
        for index in copy(covered.min.x)..=copy(covered.max.x) {
            for part in parts {
                let place = |part: Rect| part.moved(Vec2::X * index as f32).scaled(size).moved(origin);
                // The picture's first and last rows run on for a texel, so that filtering finds no gap.
                let spill = |edge: f32| if edge == 0.0 || edge == 1.0 { texel * 2.0 / height } else { 0.0 };
                let uv =
                    Rect { min: part.min - Vec2::Y * spill(part.min.y), max: part.max + Vec2::Y * spill(part.max.y) };
                if place(uv).overlaps(covered) {
                    batch.push(paint, Vertex::rectangle(place(uv), uv, tint, Vec4::ZERO));
                }
            }
        }
    }

    /// Adds the plain colour round the level, if the viewer wants one.
    pub fn fill_outside(&self, batch: &mut Batch) {
        if let Some(colour) = self.frame.options.outside {
            let hole = if self.shown.is_empty() { Rect::default() } else { self.shown };
            surround(self.lens.pixels, hole).into_iter().for_each(|part| batch.fill(part, rgba(colour).with_w(1.0)));
        }
    }

    /// Adds the painted background wherever no `opaque` cell hides it, the stars, and any plain colour round the level.
    pub fn show(&self, batch: &mut Batch, opaque: &[Cell]) {
        self.fill_outside(batch);
        if self.shown.is_empty() {
            return;
        }
        let paint = Paint { replaces: true, ..Paint::shader(Shader::Backdrop) };
        let open = if opaque.is_empty() { vec![self.shown] } else { self.open_parts(opaque) };
        for part in open.into_iter().map(|part| part.intersection(self.shown)).filter(|part| !part.is_empty()) {
            batch.push(paint, Vertex::rectangle(part, WHOLE, Vec4::ONE, Vec4::ZERO));
        }
        let (background, time) = (&self.look.background, self.frame.time);
        self.specks(batch, background.stars, self.travel * STAR_PARALLAX, |cell| {
            let (rank, twinkle) = (roll(cell, 3).powi(9), wave(time, 0.6 + 2.0 * roll(cell, 4), roll(cell, 5) * TAU));
            let colour = vec4(0.7, 0.82, 1.0, 0.0).lerp(vec4(1.0, 0.88, 0.78, 0.0), roll(cell, 6).powi(2));
            let brightness = (0.3 + 0.45 * roll(cell, 7) + rank * 0.5) * (0.8 + 0.2 * twinkle);
            Speck {
                drift: Vec2::ZERO,
                radius: 0.0035 + 0.011 * rank,
                colour: colour * brightness,
                extra: vec4(1.0, rank, 0.0, 0.0),
            }
        });
        self.specks(batch, background.motes, self.travel * MOTE_PARALLAX, |cell| {
            let swing = |speed: f32, salt| wave(time, speed * (0.6 + roll(cell, salt)), roll(cell, salt + 1) * TAU);
            let colour = (rgba(background.mote_colour) * (0.35 + 0.3 * swing(0.9, 8))).with_w(0.0);
            Speck {
                drift: vec2(swing(0.17, 10), swing(0.23, 12)),
                radius: 0.006 + 0.006 * roll(cell, 14),
                colour,
                extra: Vec4::ZERO,
            }
        });
    }

    /// The pixels of the view's cells that are not `opaque`, in few rectangles.
    fn open_parts(&self, opaque: &[Cell]) -> Vec<Rect> {
        // A cell just out of view can show through the inset of one within.
        let cells = grown(self.lens.view.cells(), 1);
        let width = cells.size().width as usize;
        let mut hidden = vec![false; cells.size().cells() as usize];
        for cell in opaque.iter().filter(|&&cell| cells.contains(cell)) {
            hidden[(cell.y - cells.min.y) as usize * width + (cell.x - cells.min.x) as usize] = true;
        }
        let mut parts: Vec<Rect> = Vec::new();
        let mut above = 0..0;
        for (y, row) in (cells.min.y..).zip(hidden.chunks(width)) {
            let (first, mut x) = (parts.len(), cells.min.x as f32);
            for run in row.chunk_by(|a, b| a == b) {
                parts.extend((!run[0]).then(|| Rect::new(vec2(x, y as f32), vec2(run.len() as f32, 1.0))));
                x += run.len() as f32;
            }
            let columns = |part: &Rect| (part.min.x, part.max.x);
            if parts[above.clone()].iter().map(columns).eq(parts[first..].iter().map(columns)) {
                parts.truncate(first);
                parts[above.clone()].iter_mut().for_each(|part| part.max.y += 1.0);
            } else {
                above = first..parts.len();
            }
        }
        let inset = self.look.widest_inset();
        parts.into_iter().map(|part| self.lens.project(part.grown(inset)).grown(0.5)).collect()
    }

    /// Adds a speck for each cell of a grid that has about `count` cells in a view, and has moved by `shift` heights.
    fn specks(&self, batch: &mut Batch, count: u32, shift: Vec2, speck: impl Fn(Cell) -> Speck) {
        let spacing = self.height * (16.0 / 9.0 / count as f32).sqrt();
        if count == 0 || spacing < 6.0 {
            return;
        }
        let origin = self.top - shift * self.height;
        for cell in self.shown.moved(-origin).scaled(Vec2::splat(spacing.recip())).grown(1.5).cells().cells() {
            let Speck { drift, radius, colour, extra } = speck(cell);
            let place = vec2(cell.x as f32 + roll(cell, count), cell.y as f32 + roll(cell, count + 1)) + drift * 0.6;
            // In a map of a tall level the background is huge, but a star is still a point.
            let radius = (radius * self.height.min(self.lens.scale.y * 40.0)).max(1.5);
            let whole = Rect::around(origin + place * spacing, Vec2::splat(radius * 2.0));
            let part = whole.intersection(self.shown);
            if !part.is_empty() {
                let uv = Rect { min: whole.share_of(part.min), max: whole.share_of(part.max) };
                batch.push(Paint::shader(Shader::Star), Vertex::rectangle(part, uv, colour, extra));
            }
        }
    }

    /// Adds the darkness beyond the level's sides and bottom. Above it is open sky.
    pub fn darken_outside(&self, batch: &mut Batch) {
        let (level, view) = (Rect::from(self.frame.level.terrain.area()), self.lens.view);
        if level.is_empty() || self.frame.options.outside.is_some() {
            return;
        }
        let own = crate::scenery::of(self.frame.level, self.frame.game).map(|_| self.frame.game.look.colours.shade);
        let dark = rgba(own.unwrap_or(self.look.background.colour)).with_w(1.0);
        let clear = Rect { min: level.min.with_y(view.min.y.min(0.0)), max: level.max };
        let inner_corners = [[2, 3], [0, 1], [1, 2], [0, 3]];
        for (strip, inner) in surround(clear.grown(FADE), clear).into_iter().zip(inner_corners) {
            let mut quad = Vertex::rectangle(self.lens.project(strip), WHOLE, dark, Vec4::ZERO);
            inner.into_iter().for_each(|corner| quad[corner].tint = Vec4::ZERO);
            if strip.overlaps(view) {
                batch.push(Paint::shader(Shader::Flat), quad);
            }
        }
        for part in surround(view, clear.grown(FADE)) {
            batch.fill(self.lens.project(part.intersection(view)), dark);
        }
    }
}

struct Speck {
    /// How far it has wandered from its place, from -1 to 1.
    drift: Vec2,
    /// As a share of the background's height.
    radius: f32,
    colour: Vec4,
    extra: Vec4,
}

/// What lies in `outer` above, below, left and right of `inner`. The four overlap in the corners.
fn surround(outer: Rect, inner: Rect) -> [Rect; 4] {
    [
        Rect { max: outer.max.with_y(inner.min.y), ..outer },
        Rect { min: outer.min.with_y(inner.max.y), ..outer },
        Rect { max: outer.max.with_x(inner.min.x), ..outer },
        Rect { min: outer.min.with_x(inner.max.x), ..outer },
    ]
}
