//! Compiling the GLSL files among the assets, again whenever they change.

use std::sync::Arc;

use ledge_project::Assets;
use notan_graphics::prelude::{BlendFactor, BlendMode, Device, Pipeline, PipelineOptions, VertexFormat, VertexInfo};
use rustc_hash::FxHashMap;

use super::open_gl;
use crate::{Quality, RenderError};

/// The text that every shader starts with.
const PRELUDE: &str = "shaders/frame.glsl";

/// The samplers that a shader may declare, by texture unit.
const SAMPLERS: [&str; 6] = ["colours", "surface", "lights", "directions", "backdrop", "mirror"];

/// One of the programs in `shaders/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shader {
    Flat,
    Plain,
    Silhouette,
    Tinted,
    Lit,
    Crystal,
    Light,
    Direction,
    Haze,
    Backdrop,
    Star,
    Panel,
}

impl Shader {
    /// Its vertex and fragment files, and a name that is defined in both.
    fn files(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Flat => ("quad.vert", "flat.frag", "FLAT"),
            Self::Plain => ("quad.vert", "plain.frag", "PLAIN"),
            Self::Silhouette => ("quad.vert", "plain.frag", "SILHOUETTE"),
            Self::Tinted => ("quad.vert", "plain.frag", "TINTED"),
            Self::Lit => ("lit.vert", "lit.frag", "LIT"),
            Self::Crystal => ("quad.vert", "crystal.frag", "CRYSTAL"),
            Self::Light => ("quad.vert", "light.frag", "LIGHT"),
            Self::Direction => ("quad.vert", "light.frag", "DIRECTION"),
            Self::Haze => ("quad.vert", "haze.frag", "HAZE"),
            Self::Backdrop => ("quad.vert", "backdrop.frag", "BACKDROP"),
            Self::Star => ("quad.vert", "star.frag", "STAR"),
            Self::Panel => ("quad.vert", "panel.frag", "PANEL"),
        }
    }

    /// How its result meets what is there.
    pub(super) fn blending(self) -> PipelineOptions {
        let (colour, alpha) = match self {
            Self::Light | Self::Direction => (BlendMode::ADD, BlendMode::ADD),
            // Darkness hides the background, but not the stars.
            Self::Haze => (BlendMode::OVER, BlendMode::new(BlendFactor::Zero, BlendFactor::One)),
            _ => (BlendMode::OVER, BlendMode::OVER),
        };
        PipelineOptions { color_blend: Some(colour), alpha_blend: Some(alpha), ..Default::default() }
    }

    /// The prelude, the vertex shader and the fragment shader.
    fn asset_names(self) -> [String; 3] {
        let (vertex, fragment, _) = self.files();
        [PRELUDE.to_owned(), format!("shaders/{vertex}"), format!("shaders/{fragment}")]
    }

    fn sources(self, assets: &Assets) -> Sources {
        self.asset_names().map(|name| assets.get::<String>(&name).unwrap_or_default())
    }
}

type Sources = [Arc<String>; 3];

pub struct Program {
    pub pipeline: Pipeline,
    /// Which of `SAMPLERS` it reads. notan panics when given a texture for any other.
    pub reads: [bool; SAMPLERS.len()],
}

struct Entry {
    program: Program,
    /// What was last tried, whether or not it compiled.
    tried: Sources,
    checked: bool,
}

/// The last good version of each program that has been used.
#[derive(Default)]
pub struct Shaders(FxHashMap<(Shader, bool), Entry>);

pub fn vertex_layout() -> VertexInfo {
    use VertexFormat::{Float32x2, Float32x4};
    let formats = [Float32x2, Float32x2, Float32x4, Float32x4, Float32x4];
    (0..).zip(formats).fold(VertexInfo::new(), |layout, (location, format)| layout.attr(location, format))
}

impl Shaders {
    /// Has each program's files looked at again when it is next used.
    pub fn assets_changed(&mut self) {
        self.0.values_mut().for_each(|entry| entry.checked = false);
    }

    pub fn get(
        &mut self,
        device: &mut Device,
        assets: &Assets,
        shader: Shader,
        quality: Quality,
    ) -> Result<&Program, RenderError> {
        let key = (shader, quality == Quality::Low);
        if !self.0.get(&key).is_some_and(|entry| entry.checked) {
            let (old, sources) = (self.0.remove(&key), shader.sources(assets));
            // A file that was saved again is compiled again, even with the same text: its fault has been forgotten.
            let unchanged = |old: &Entry| old.tried.iter().zip(&sources).all(|(a, b)| Arc::ptr_eq(a, b));
            let program = match old {
                Some(old) if unchanged(&old) => old.program,
                old => compile(device, key, &sources).or_else(|log| {
                    report(assets, shader, &log);
                    let built_in = || compile(device, key, &shader.sources(&Assets::built_in()));
                    old.map(|old| Ok(old.program))
                        .unwrap_or_else(built_in)
                        .map_err(|log| RenderError::new(summary(&log)))
                })?,
            };
            self.0.insert(key, Entry { program, tried: sources, checked: true });
        }
        Ok(&self.0[&key].program)
    }
}

fn compile(device: &mut Device, (shader, low): (Shader, bool), sources: &Sources) -> Result<Program, String> {
    let [prelude, vertex, fragment] = sources;
    let (name, quality) = (shader.files().2, if low { "LOW_QUALITY" } else { "HIGH_QUALITY" });
    let [vertex, fragment] = [("VERTEX", vertex), ("FRAGMENT", fragment)].map(|(stage, text)| {
        format!(
            "#version 330\n#define {stage}\n#define {name}\n#define {quality}\n#line 1 1\n{prelude}\n#line 1 0\n{text}"
        )
    });
    let builder = device.create_pipeline().from_raw(vertex.as_bytes(), fragment.as_bytes());
    let builder = (0..).zip(SAMPLERS).fold(builder, |builder, (unit, name)| builder.with_texture_location(unit, name));
    let pipeline = builder.with_vertex_info(&vertex_layout()).build()?;
    Ok(Program { pipeline, reads: SAMPLERS.map(|name| open_gl::current_program_has(device, name)) })
}

/// The compiler's first complaint. notan appends the whole source.
fn summary(log: &str) -> &str {
    log.lines().next().unwrap_or_default().trim()
}

fn report(assets: &Assets, shader: Shader, log: &str) {
    let [prelude, vertex, fragment] = shader.asset_names();
    // Each driver starts a complaint with the number of the source, which `#line` made 1 for the prelude.
    let in_prelude = log.trim_start_matches("ERROR: ").starts_with('1');
    let stage = if log.contains(" with vertex shader: \n--") { &vertex } else { &fragment };
    let suspects = [if in_prelude { &prelude } else { stage }, &fragment, &vertex, &prelude];
    // A built-in file can only fail because of one that the game replaced.
    let name = suspects.into_iter().find(|name| assets.is_own(name)).unwrap_or(stage);
    assets.report::<String>(name, format!("this shader does not compile: {}", summary(log)));
}
