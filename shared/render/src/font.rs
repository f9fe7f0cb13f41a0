//! The game's font: measuring, wrapping and rasterising text, without a GPU.

use std::sync::{Arc, LazyLock};

use ledge_project::{Asset, AssetFault, Assets};

struct Face(fontdue::Font);

impl Asset for Face {
    fn decode(bytes: &[u8]) -> Result<Self, AssetFault> {
        // Curves are cut into lines fine enough for this size, that of a title.
        let font = fontdue::Font::from_bytes(bytes, fontdue::FontSettings { scale: 300.0, ..Default::default() });
        font.map(Self).map_err(|cause| AssetFault::new(format!("this is not a TrueType or OpenType font: {cause}")))
    }
}

/// Has the letters that the game's font lacks, such as Greek and Cyrillic, and a box for all others.
static FALLBACK: LazyLock<Face> =
    LazyLock::new(|| Face::decode(epaint_default_fonts::UBUNTU_LIGHT).expect("the built-in font is whole"));

/// The asset `fonts/text.ttf`. Cloning is cheap.
#[derive(Clone)]
pub struct Font(Option<Arc<Face>>);

impl Font {
    /// The distance between lines, as a multiple of the font's size.
    pub const LINE_HEIGHT: f32 = 1.3;

    /// The font as it is now. This is quick enough to call for every frame.
    pub fn load(assets: &Assets) -> Self {
        Self(assets.get("fonts/text.ttf"))
    }

    pub(crate) fn face_for(&self, character: char) -> &fontdue::Font {
        self.0.as_deref().filter(|face| face.0.has_glyph(character)).map_or_else(|| &FALLBACK.0, |face| &face.0)
    }

    /// Each character of one line with where it starts and ends, in pixels.
    pub(crate) fn lay_out(&self, line: &str, size: f32) -> impl Iterator<Item = (char, f32, f32)> {
        let (mut pen, mut previous) = (0.0, ' ');
        line.chars().map(|character| if character.is_control() { ' ' } else { character }).map(move |character| {
            let face = self.face_for(character);
            let start = pen + face.horizontal_kern(previous, character, size).unwrap_or(0.0);
            (pen, previous) = (start + face.metrics(character, size).advance_width, character);
            (character, start, pen)
        })
    }

    /// The width in pixels of the longest line of `text`.
    pub fn width(&self, text: &str, size: f32) -> f32 {
        text.lines().filter_map(|line| self.lay_out(line, size).last()).map(|(.., end)| end).fold(0.0, f32::max)
    }

    /// `text` in lines no wider than `width`, broken at spaces, or within a word that is too long.
    pub fn wrap(&self, text: &str, size: f32, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            loop {
                let fitting = self.lay_out(rest, size).take_while(|&(.., end)| end <= width).count().max(1);
                let Some((cut, next)) = rest.char_indices().nth(fitting) else { break };
                let cut = rest[..cut + next.len_utf8()].rfind(' ').filter(|&space| space > 0).unwrap_or(cut);
                lines.push(rest[..cut].trim_end().to_owned());
                rest = rest[cut..].trim_start();
            }
            lines.push(rest.to_owned());
        }
        lines
    }
}
