//! All that talks to the graphics device. The rest of the renderer only fills [`Batch`]es.

mod batch;
mod coarse;
mod enlarging;
mod headless;
mod open_gl;
mod regroup;
mod shaders;
mod textures;

use std::sync::Arc;

pub use batch::{Batch, Paint, Sampling, Vertex, WHOLE};
use bytemuck::{Pod, Zeroable};
use coarse::Coarse;
pub use coarse::Grain;
use glam::{IVec2, Vec2, Vec4, vec2};
pub use headless::Headless;
use ledge_project::Assets;
use notan_graphics::prelude::{Buffer, Color, Commands, Device, DrawPrimitive, PipelineOptions, RenderTexture};
pub use open_gl::{device_from_loader, finish};
pub use shaders::Shader;
use shaders::{Shaders, vertex_layout};
pub use textures::Textures;

use crate::{
    Quality, Rect, RenderError, Target,
    artwork::{Artwork, FLAT_SURFACE},
    bitmap::Bitmap,
    frame::Lens,
};

/// The coarse pictures that later passes read, in the order of their samplers.
#[derive(Clone, Copy)]
pub enum Stage {
    Lights,
    Directions,
    Backdrop,
    Mirror,
}

/// What a pass needs of the texture that it draws into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// That it is clear.
    Clear,
    /// Nothing, since it covers every pixel.
    Covered,
}

/// The block `Frame` of `shaders/frame.glsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Uniforms {
    clip_from_pixel: Vec4,
    stage_from_pixel: [Vec4; 4],
    tile_from_pixel: Vec4,
    ambient: Vec4,
    camera: Vec4,
}

/// The device's objects that outlast a frame.
pub struct Gpu {
    shaders: Shaders,
    vertices: Buffer,
    indices: Buffer,
    indexed_quads: usize,
    uniforms: Buffer,
    stages: [Coarse; 4],
    small_pictures: Vec<RenderTexture>,
    /// Read in place of whatever a quad or a frame lacks.
    blank: Arc<Artwork>,
}

/// One frame's use of the device.
pub struct Passes<'a> {
    gpu: &'a mut Gpu,
    device: &'a mut Device,
    assets: &'a Assets,
    lens: &'a Lens,
    quality: Quality,
    uniforms: Uniforms,
    /// The texture of each stage that has been drawn.
    drawn: [Option<u64>; 4],
}

/// What is the same for all of a frame's shaders.
pub struct Conditions {
    pub quality: Quality,
    pub ambient: Vec4,
    pub time: f64,
}

impl Gpu {
    pub fn new(device: &mut Device) -> Result<Self, RenderError> {
        // Making a buffer changes whichever vertex array is bound, so that must not be the caller's.
        device.render(&[Commands::End]);
        let mut shaders = Shaders::default();
        shaders.get(device, &Assets::built_in(), Shader::Flat, Quality::High)?;
        shaders.assets_changed();
        let [colours, surface] = [[0; 4], FLAT_SURFACE].map(|pixel| Bitmap::filled(IVec2::ONE, pixel));
        let gpu = Self {
            shaders,
            vertices: device.create_vertex_buffer().with_info(&vertex_layout()).build()?,
            indices: device.create_index_buffer().build()?,
            indexed_quads: 0,
            uniforms: device.create_uniform_buffer(0, "Frame").build()?,
            stages: Default::default(),
            small_pictures: Vec::new(),
            blank: Artwork::new(colours, Some(surface)),
        };
        device.render(&[Commands::End]);
        Ok(gpu)
    }

    pub fn assets_changed(&mut self) {
        self.shaders.assets_changed();
    }

    pub fn begin<'a>(
        &'a mut self,
        device: &'a mut Device,
        assets: &'a Assets,
        lens: &'a Lens,
        Conditions { quality, ambient, time }: Conditions,
    ) -> Passes<'a> {
        // This also turns off the scissor test, which egui leaves on.
        device.render(&[Commands::End]);
        // Shaders get the time in single precision, which would grow coarse over hours.
        let time = time.rem_euclid(std::f64::consts::TAU * 500.0) as f32;
        let uniforms = Uniforms {
            tile_from_pixel: Vec4::from((lens.scale.recip(), lens.view.min)),
            ambient,
            camera: lens.camera.centre().extend(time).extend(0.0),
            ..Uniforms::default()
        };
        Passes { gpu: self, device, assets, lens, quality, uniforms, drawn: [None; 4] }
    }
}

impl Passes<'_> {
    /// Draws and empties `batch` into one of the coarse pictures, which starts clear.
    pub fn draw_stage(&mut self, stage: Stage, grain: Grain, batch: &mut Batch) -> Result<(), RenderError> {
        if batch.is_empty() {
            return Ok(());
        }
        let coarse = &mut self.gpu.stages[stage as usize];
        // A pixel of pixel art is several of a screen's.
        let texel = if self.lens.is_on_grid { (grain.texel / 3.0).ceil() } else { grain.texel };
        coarse.fit(self.device, self.lens, Grain { texel, ..grain })?;
        let (texture, covers) = (coarse.texture.clone(), coarse.covers);
        self.uniforms.stage_from_pixel[stage as usize] = coarse.uv_from_pixel();
        if let Some(texture) = texture {
            self.draw_covering(Target::Texture(&texture), Start::Clear, covers, batch)?;
            self.drawn[stage as usize] = Some(texture.texture().id());
        }
        Ok(())
    }

    /// Draws and empties `batch` into the target.
    pub fn draw(&mut self, target: Target, start: Start, batch: &mut Batch) -> Result<(), RenderError> {
        self.draw_covering(target, start, self.lens.pixels, batch)
    }

    fn draw_covering(
        &mut self,
        target: Target,
        start: Start,
        pixels: Rect,
        batch: &mut Batch,
    ) -> Result<(), RenderError> {
        // A window's first row is its bottom one.
        let up = vec2(1.0, if matches!(target, Target::Window { .. }) { -1.0 } else { 1.0 });
        let factor = 2.0 / pixels.size() * up;
        self.uniforms.clip_from_pixel = Vec4::from((factor, -pixels.centre() * factor));
        batch.regroup(pixels);
        let commands = self.commands(batch);
        batch.clear();
        let commands = commands?;
        let begin = |color| Commands::Begin { color, depth: None, stencil: None };
        match target {
            Target::Texture(texture) => {
                self.device.render_to(texture, &[begin((start == Start::Clear).then_some(Color::TRANSPARENT))]);
                self.device.render_to(texture, &commands);
            }
            Target::Window { size, .. } => {
                let (own_size, own_dpi) = (self.device.size(), self.device.dpi());
                self.device.set_size(size.x, size.y);
                self.device.set_dpi(1.0);
                let (Vec2 { x, y }, Vec2 { x: width, y: height }) = (target.viewport().min, target.viewport().size());
                self.device.render(&[begin(None), Commands::Viewport { x, y, width, height }]);
                self.device.render(&commands);
                self.device.set_size(own_size.0, own_size.1);
                self.device.set_dpi(own_dpi);
            }
        }
        Ok(())
    }

    /// Uploads what the batch needs, and returns the commands that draw it.
    fn commands(&mut self, batch: &mut Batch) -> Result<Vec<Commands>, RenderError> {
        let Self { gpu, device, .. } = self;
        let blank = Textures::ids(device, &gpu.blank, Sampling::NEAREST, &mut batch.allowance)?;
        let blank = [blank[0].unwrap_or_default(), blank[1].unwrap_or_default()];
        let (mut commands, mut offset, mut bound) = (Vec::new(), 0, None);
        for run in &batch.runs {
            let program = gpu.shaders.get(device, self.assets, run.shader, self.quality)?;
            if bound.replace((run.shader, run.replaces)) != Some((run.shader, run.replaces)) {
                let options = if run.replaces { PipelineOptions::default() } else { run.shader.blending() };
                commands.push(Commands::Pipeline { id: program.pipeline.id(), options });
                let buffers = [&gpu.vertices, &gpu.indices, &gpu.uniforms];
                commands.extend(buffers.map(|buffer| Commands::BindBuffer { id: buffer.id() }));
            }
            let own = run
                .artwork
                .as_ref()
                .map_or(Ok([None; 2]), |artwork| Textures::ids(device, artwork, run.sampling, &mut batch.allowance))?;
            for (slot, texture) in
                (0..).zip(own.iter().chain(&self.drawn)).filter(|(slot, _)| program.reads[*slot as usize])
            {
                let id = texture.unwrap_or(blank[usize::from(slot == 1)]);
                commands.push(Commands::BindTexture { id, slot, location: slot });
            }
            let count = run.quads as i32 * 6;
            commands.push(Commands::Draw { primitive: DrawPrimitive::Triangles, offset, count });
            offset += count;
        }
        commands.push(Commands::End);

        if gpu.indexed_quads < batch.vertices.len() {
            gpu.indexed_quads = batch.vertices.len().next_power_of_two();
            let quads = (0..gpu.indexed_quads as u32).map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner));
            device.set_buffer_data(&gpu.indices, quads.collect::<Vec<_>>().as_flattened());
        }
        device.set_buffer_data(&gpu.vertices, bytemuck::cast_slice::<_, f32>(&batch.vertices));
        device.set_buffer_data(&gpu.uniforms, bytemuck::cast_slice::<_, f32>(&[self.uniforms]));
        Ok(commands)
    }
}
