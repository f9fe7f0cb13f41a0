//! Quads waiting to be drawn, in runs that share a shader and a picture.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};

use super::Shader;
use crate::{Rect, artwork::Artwork};

/// All of a texture.
pub const WHOLE: Rect = Rect { min: Vec2::ZERO, max: Vec2::ONE };

/// A corner of a quad. `shaders/frame.glsl` names the same fields.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In pixels from the viewport's top left.
    pub position: Vec2,
    pub uv: Vec2,
    /// Premultiplied, so that an alpha of 0 adds.
    pub tint: Vec4,
    /// Each shader says what it takes here.
    pub extra: Vec4,
    /// Where the picture's x and y axes point on the screen.
    pub axes: Vec4,
}

impl Vertex {
    /// An upright quad.
    #[inline]
    pub fn rectangle(pixels: Rect, uv: Rect, tint: Vec4, extra: Vec4) -> [Self; 4] {
        Self::quad(pixels.corners(), uv.corners(), tint, extra)
    }

    /// A quad whose corners go clockwise from the top left.
    #[inline]
    pub fn quad(corners: [Vec2; 4], uv: [Vec2; 4], tint: Vec4, extra: Vec4) -> [Self; 4] {
        let axes = Vec4::new(1.0, 0.0, 0.0, 1.0);
        let vertex = |index: usize| Self { position: corners[index], uv: uv[index], tint, extra, axes };
        [vertex(0), vertex(1), vertex(2), vertex(3)]
    }
}

/// How a texture is read.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Sampling {
    pub nearest: bool,
    pub repeats: bool,
}

impl Sampling {
    pub const COUNT: usize = 4;
    pub const SMOOTH: Self = Self { nearest: false, repeats: false };
    pub const NEAREST: Self = Self { nearest: true, repeats: false };

    pub fn index(self) -> usize {
        usize::from(self.nearest) * 2 + usize::from(self.repeats)
    }
}

/// How to draw a quad.
#[derive(Clone, Copy)]
pub struct Paint<'a> {
    pub shader: Shader,
    pub artwork: Option<&'a Arc<Artwork>>,
    pub sampling: Sampling,
    /// Whether it replaces what lies behind it, which is quicker than blending.
    pub replaces: bool,
}

impl<'a> Paint<'a> {
    /// A shader that needs no picture.
    pub fn shader(shader: Shader) -> Self {
        Self { shader, artwork: None, sampling: Sampling::SMOOTH, replaces: false }
    }

    pub fn picture(shader: Shader, artwork: &'a Arc<Artwork>, sampling: Sampling) -> Self {
        Self { shader, artwork: Some(artwork), sampling, replaces: false }
    }
}

#[derive(Clone)]
pub(super) struct Run {
    pub shader: Shader,
    pub artwork: Option<Arc<Artwork>>,
    pub sampling: Sampling,
    pub replaces: bool,
    pub quads: usize,
}

/// Quads in the order in which they are drawn.
#[derive(Default)]
pub struct Batch {
    pub(super) vertices: Vec<[Vertex; 4]>,
    pub(super) runs: Vec<Run>,
    /// How long painting and uploading its pictures may take.
    pub allowance: crate::allowance::Allowance,
}

impl Batch {
    #[inline]
    pub fn push(&mut self, paint: Paint, quad: [Vertex; 4]) {
        self.vertices.push(quad);
        let Paint { shader, artwork, sampling, replaces } = paint;
        match self.runs.last_mut() {
            Some(run)
                if (run.shader, run.sampling, run.replaces) == (shader, sampling, replaces)
                    && run.artwork.as_ref().map(Arc::as_ptr) == artwork.map(Arc::as_ptr) =>
            {
                run.quads += 1;
            }
            _ => self.runs.push(Run { shader, artwork: artwork.cloned(), sampling, replaces, quads: 1 }),
        }
    }

    /// Adds a rectangle of one premultiplied colour, unless it is empty.
    pub fn fill(&mut self, pixels: Rect, colour: Vec4) {
        if !pixels.is_empty() {
            let paint = Paint { replaces: colour.w >= 1.0, ..Paint::shader(Shader::Flat) };
            self.push(paint, Vertex::rectangle(pixels, WHOLE, colour, Vec4::ZERO));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.vertices.clear();
        self.runs.clear();
    }
}
