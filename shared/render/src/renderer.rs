//! A frame from start to end: the order of its passes, and of what lies in front of what.

use std::time::Duration;

use glam::Vec4;
use ledge_format::{Area, Game, Level};
use ledge_project::Assets;
use notan_graphics::Device;

use crate::{
    Blend, Depth, Font, Frame, Options, Quality, Rect, Target,
    allowance::Allowance,
    background::{Backdrop, FADE},
    frame::Lens,
    gpu::{Batch, Conditions, Gpu, Grain, Stage, Start},
    lighting::{self, Shading},
    prepared::Prepared,
    rgba, scenery,
    sprites::SpritePainter,
    theme::Plane,
};

/// How far from crystal a sprite is still mirrored, in tiles.
const MIRROR_REACH: f32 = 3.0;

/// The side, in tiles, from which something additive counts as a large glow.
const LARGE_GLOW: f32 = 1.5;

/// Why nothing could be drawn. A fault in an asset is never the reason: that is listed by [`Assets::problems`].
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct RenderError(pub(crate) String);

impl RenderError {
    pub(crate) fn new(cause: &str) -> Self {
        Self(format!("cannot draw, which needs OpenGL 3.3: {cause}"))
    }
}

impl From<String> for RenderError {
    fn from(cause: String) -> Self {
        Self::new(&cause)
    }
}

/// Draws levels on one device. It notices by itself what has changed in a level or among the assets.
pub struct Renderer {
    gpu: Gpu,
    prepared: Prepared,
    /// That of the assets when the shaders were last compared with them.
    revision: u64,
    batch: Batch,
}

impl Renderer {
    /// One that takes its pictures and shaders from `assets`.
    pub fn new(device: &mut Device, assets: Assets) -> Result<Self, RenderError> {
        Ok(Self {
            gpu: Gpu::new(device)?,
            revision: assets.revision(),
            prepared: Prepared::new(assets),
            batch: Batch::default(),
        })
    }

    /// Goes over to another game's assets.
    pub fn set_assets(&mut self, assets: Assets) {
        self.prepared = Prepared::new(assets);
        self.gpu.assets_changed();
    }

    /// Draws a frame. It depends on no OpenGL state that was there before, and frees what is no longer needed.
    pub fn draw(&mut self, device: &mut Device, target: Target, frame: &Frame) -> Result<(), RenderError> {
        self.draw_through(device, target, frame, &Lens::new(frame.view, target.viewport().size(), frame.game))
    }

    /// The same for a window that must not stall: themes and pictures are loaded on other threads, and it spends
    /// about `patience` on waiting for those and on painting pages for far zoom. Returns whether the picture is whole. If it is not, draw again soon.
    pub fn draw_in_time(
        &mut self,
        device: &mut Device,
        target: Target,
        frame: &Frame,
        patience: Duration,
    ) -> Result<bool, RenderError> {
        let has_theme = self.fetch_theme(frame.level, frame.game);
        let mut frame = *frame;
        frame.options.art_only |= self.prepared.themes.is_empty();
        self.allowances().into_iter().for_each(|allowance| *allowance = Allowance::of(patience / 2));
        let drawn = self.draw(device, target, &frame);
        let has_put_off = self.allowances().map(std::mem::take).iter().any(Allowance::has_put_off);
        drawn.map(|()| has_theme && !has_put_off)
    }

    fn allowances(&mut self) -> [&mut Allowance; 2] {
        [&mut self.prepared.sprites.gallery.allowance, &mut self.batch.allowance]
    }

    /// Starts to load a level's theme for [`Self::draw_in_time`], and returns whether it is there already.
    pub fn fetch_theme(&mut self, level: &Level, game: &Game) -> bool {
        self.prepared.themes.fetch(&self.prepared.assets, level, game)
    }

    pub(crate) fn draw_through(
        &mut self,
        device: &mut Device,
        target: Target,
        frame: &Frame,
        lens: &Lens,
    ) -> Result<(), RenderError> {
        if lens.pixels.is_empty() || lens.view.is_empty() || !(lens.scale.is_finite() && lens.view.size().is_finite()) {
            return Ok(());
        }
        if std::mem::replace(&mut self.revision, self.prepared.assets.revision()) != self.revision {
            self.gpu.assets_changed();
        }
        self.prepared.layers.update(&mut self.prepared.sprites.gallery, frame.level, frame.options.art_only);
        let lighting = frame.options.lighting && frame.game.look.lighting;
        let frame = &Frame { options: Options { lighting, ..frame.options }, ..*frame };
        let drawn = match lens.on_grid(frame.game).filter(|_| !lens.is_map) {
            _ if frame.options.art_only => self.draw_art(device, target, frame, lens),
            Some(small) => self.draw_enlarged(device, target, frame, lens, small),
            None => self.draw_everything(device, target, frame, lens),
        };
        self.prepared.sprites.sweep();
        device.clean();
        drawn
    }

    fn draw_art(&mut self, device: &mut Device, target: Target, frame: &Frame, lens: &Lens) -> Result<(), RenderError> {
        let Self { gpu, prepared, batch, .. } = self;
        if let Some(colour) = frame.options.outside {
            batch.fill(lens.pixels, rgba(colour).with_w(1.0));
        }
        for front in [false, true] {
            prepared.layers.draw(batch, &mut prepared.sprites.gallery, frame.level, front, lens, frame.time);
        }
        let conditions = Conditions { quality: frame.options.quality, ambient: Vec4::ONE, time: frame.time };
        gpu.begin(device, &prepared.assets, lens, conditions).draw(target, Start::Clear, batch)
    }

    /// Draws pixel art with its own pixels, and then spreads those over the target.
    fn draw_enlarged(
        &mut self,
        device: &mut Device,
        target: Target,
        frame: &Frame,
        lens: &Lens,
        (small_lens, covered): (Lens, Rect),
    ) -> Result<(), RenderError> {
        let picture = self.gpu.small_picture(device, small_lens.pixels.size().as_uvec2())?;
        self.draw_everything(device, Target::Texture(&picture), frame, &small_lens)?;
        let Self { gpu, prepared: Prepared { assets, sprites: painter, .. }, batch, .. } = self;
        let conditions = Conditions { quality: frame.options.quality, ambient: Vec4::ONE, time: frame.time };
        let mut passes = gpu.begin(device, assets, lens, conditions);
        passes.enlarge(&picture, covered, batch);
        painter.marks(batch, &frame.sprites.glass.marks, || Font::load(assets));
        passes.draw(target, Start::Covered, batch)
    }

    fn draw_everything(
        &mut self,
        device: &mut Device,
        target: Target,
        frame: &Frame,
        lens: &Lens,
    ) -> Result<(), RenderError> {
        let Self { gpu, prepared: Prepared { assets, themes, layers, sprites: painter }, batch, .. } = self;
        let &Frame { level, time, options, sprites, .. } = frame;
        let terrain = themes.terrain(assets, level, frame.game);
        let look = terrain.look.clone();
        let shading = Shading::of(frame, &look);
        terrain.gather(frame, lens, dressed_cells(frame, lens));
        let mut passes =
            gpu.begin(device, assets, lens, Conditions { quality: options.quality, ambient: shading.ambient, time });

        let is_lit = options.lighting && !sprites.lights.is_empty();
        if is_lit {
            lighting::draw(&mut passes, batch, frame, terrain, lens)?;
        }
        let backdrop = Backdrop::new(frame, &look, lens, shading);
        let scenery = scenery::of(level, frame.game);
        if scenery.is_none() {
            backdrop.paint(batch, is_lit);
        }
        // At low quality, large glows go into the coarse background, unless art layers could hide that.
        let coarsens_glows =
            shading.is_hasty && scenery.is_none() && level.layers.iter().all(|layer| layer.settings.front);
        let is_coarse = |bounds: Rect, blend| {
            coarsens_glows && blend == Blend::Additive && bounds.size().min_element() > LARGE_GLOW
        };
        for list in sprites.by_depth.iter().filter(|_| coarsens_glows) {
            painter.sprites(batch, list, lens, Shading::UNLIT, |bounds, blend| {
                bounds.overlaps(lens.view) && is_coarse(bounds, blend)
            });
        }
        passes.draw_stage(Stage::Backdrop, backdrop.grain(), batch)?;

        let mirrors: Vec<_> = terrain.mirrors().map(|bounds| bounds.grown(MIRROR_REACH)).collect();
        if !mirrors.is_empty() {
            let is_near = |bounds: Rect, _| mirrors.iter().any(|mirror| mirror.overlaps(bounds));
            for list in &sprites.by_depth[..Depth::Overlay as usize] {
                painter.sprites(batch, list, lens, Shading::UNLIT, is_near);
            }
            let texel = if options.quality == Quality::High { 2.0 } else { 4.0 };
            let margin = if lens.is_map { (lens.scale.x * MIRROR_REACH * 2.0).min(1024.0) } else { 0.0 };
            passes.draw_stage(Stage::Mirror, Grain { texel, margin, anchor: lens.camera.min }, batch)?;
        }

        match scenery {
            Some(scenery) => {
                scenery::draw(batch, painter, scenery, frame, lens);
                backdrop.fill_outside(batch);
            }
            None => backdrop.show(batch, &terrain.opaque),
        }
        let sprites_at = |batch: &mut Batch, painter: &mut SpritePainter, depth: Depth| {
            painter.sprites(batch, &sprites.by_depth[depth as usize], lens, shading, |bounds, blend| {
                bounds.overlaps(lens.view) && !is_coarse(bounds, blend)
            });
        };
        layers.draw(batch, &mut painter.gallery, level, false, lens, time);
        terrain.draw(batch, level, lens, Plane::Behind, shading, time);
        sprites_at(batch, painter, Depth::Behind);
        terrain.draw(batch, level, lens, Plane::Terrain, shading, time);
        sprites_at(batch, painter, Depth::Bodies);
        terrain.draw(batch, level, lens, Plane::Front, shading, time);
        sprites_at(batch, painter, Depth::Front);
        layers.draw(batch, &mut painter.gallery, level, true, lens, time);
        backdrop.darken_outside(batch);
        sprites_at(batch, painter, Depth::Overlay);
        painter.marks(batch, &sprites.screen.marks, || Font::of(assets, &frame.game.look));
        if !lens.is_on_grid {
            painter.marks(batch, &sprites.glass.marks, || Font::load(assets));
        }
        passes.draw(target, Start::Covered, batch)
    }
}

/// The cells whose terrain is drawn: the level's own, and in the game those beyond that are not in the dark.
fn dressed_cells(frame: &Frame, lens: &Lens) -> Area {
    let own = frame.level.terrain.area();
    let around = Rect::from(own).grown(FADE);
    match frame.options.outside {
        _ if frame.level.settings.hide_terrain => Area::default(),
        Some(_) => own,
        None => Rect { min: around.min.with_y(around.min.y.min(lens.view.min.y - 1.0)), ..around }.cells(),
    }
}
