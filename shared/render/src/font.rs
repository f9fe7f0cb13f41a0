//! The game's font: measuring, wrapping and rasterising text, without a GPU.

use std::sync::{Arc, LazyLock};

use ledge_format::Look;
use ledge_project::{Asset, AssetFault, Assets};

/// The height of capitals as a share of a text's size, which is what layouts are made for.
const CAPITALS: f32 = 0.7;
/// In pixel art, a smooth font cannot be read at a smaller size than this.
const SMALLEST_SMOOTH_SIZE: f32 = 10.0;

struct Face {
    outlines: fontdue::Font,
    /// The least size at which its letters are made of whole pixels, if it is a pixel font.
    crisp_size: Option<f32>,
}

impl Asset for Face {
    fn decode(bytes: &[u8]) -> Result<Self, AssetFault> {
        // Curves are cut into lines fine enough for this size, that of a title.
        let outlines = fontdue::Font::from_bytes(bytes, fontdue::FontSettings { scale: 300.0, ..Default::default() })
            .map_err(|cause| AssetFault::new(format!("this is not a TrueType or OpenType font: {cause}")))?;
        let is_crisp = |&size: &f32| {
            let letters = "SQ@ag2".chars().filter(|&letter| outlines.has_glyph(letter));
            // The limit keeps a font whose letters are absurdly large from filling the memory.
            let sane = letters.filter(|&letter| {
                outlines.metrics(letter, size).bounds.width.max(outlines.metrics(letter, size).bounds.height) < 256.0
            });
            let inked: Vec<_> =
                sane.flat_map(|letter| outlines.rasterize(letter, size).1).filter(|&ink| ink > 40).collect();
            inked.iter().filter(|&&ink| ink < 215).count() * 50 < inked.len()
        };
        Ok(Self { crisp_size: (5..=48_u8).map(f32::from).find(is_crisp), outlines })
    }
}

/// Has the letters that the game's font lacks, such as Greek and Cyrillic, and a box for all others.
static FALLBACK: LazyLock<Face> =
    LazyLock::new(|| Face::decode(epaint_default_fonts::UBUNTU_LIGHT).expect("the built-in font is whole"));

/// A font, with the sizes at which it may be drawn. Cloning is cheap.
#[derive(Clone)]
pub struct Font {
    face: Option<Arc<Face>>,
    crisp_size: Option<f32>,
    is_in_pixel_art: bool,
}

impl Font {
    /// The distance between lines, as a multiple of the font's size.
    pub const LINE_HEIGHT: f32 = 1.3;

    /// The asset `fonts/text.ttf`, whatever a game's look. This is quick enough to call for every frame.
    pub fn load(assets: &Assets) -> Self {
        let face = assets.get::<Face>("fonts/text.ttf");
        Self { crisp_size: face.as_ref().and_then(|face| face.crisp_size), face, is_in_pixel_art: false }
    }

    /// The font of a game with that look, which is as quick.
    pub fn of(assets: &Assets, look: &Look) -> Self {
        let own = look.font.as_ref().filter(|name| !name.is_empty()).and_then(|name| assets.get::<Face>(name));
        let stated_size = look.font_size.filter(|_| own.is_some()).map(|size| size as f32);
        let face = own.or_else(|| assets.get(if look.pixel_art { "fonts/pixel.ttf" } else { "fonts/text.ttf" }));
        let crisp_size = stated_size.or(face.as_ref().and_then(|face| face.crisp_size));
        Self { face, crisp_size, is_in_pixel_art: look.pixel_art }
    }

    /// Why those bytes are no font, if they are not.
    pub fn check(bytes: &[u8]) -> Result<(), AssetFault> {
        Face::decode(bytes).map(drop)
    }

    /// What tells its letters from another font's.
    pub(crate) fn identity(&self) -> (usize, bool) {
        (self.face.as_ref().map_or(0, |face| Arc::as_ptr(face) as usize), self.crisp_size.is_some())
    }

    fn own_face_for(&self, character: char) -> Option<&fontdue::Font> {
        self.face.as_deref().map(|face| &face.outlines).filter(|face| face.has_glyph(character))
    }

    fn face_for(&self, character: char) -> &fontdue::Font {
        self.own_face_for(character).unwrap_or_else(|| &FALLBACK.outlines)
    }

    /// The size at which text of the size `wanted` is rasterised, and for a pixel font how many times that is enlarged.
    pub(crate) fn raster(&self, wanted: f32) -> (f32, Option<f32>) {
        match self.crisp_size {
            Some(size) => {
                let capitals = self.face_for('H').metrics('H', size).bounds.height.max(1.0);
                (size, Some((wanted * CAPITALS / capitals + 0.55).floor().max(1.0)))
            }
            None if self.is_in_pixel_art => (wanted.round().max(SMALLEST_SMOOTH_SIZE), None),
            None => (wanted, None),
        }
    }

    /// How much of each pixel a character covers. Those of a pixel font are all or nothing.
    pub(crate) fn rasterise(&self, character: char, size: f32) -> (fontdue::Metrics, Vec<u8>) {
        let (metrics, mut coverage) = self.face_for(character).rasterize(character, size);
        if self.crisp_size.is_some() && self.own_face_for(character).is_some() {
            coverage.iter_mut().for_each(|share| *share = if *share > 127 { 255 } else { 0 });
        }
        (metrics, coverage)
    }

    /// How high the capitals of text of that size are, in pixels.
    pub fn capitals(&self, size: f32) -> f32 {
        let (size, times) = self.raster(size);
        let height = self.face_for('H').metrics('H', size).bounds.height;
        times.map_or(height, |times| height.round() * times)
    }

    /// Each character of one line with where it starts and ends, in the pixels of a raster of that size.
    pub(crate) fn lay_out(&self, line: &str, size: f32) -> impl Iterator<Item = (char, f32, f32)> {
        let (mut pen, mut previous) = (0.0, ' ');
        let step = |length: f32| if self.crisp_size.is_some() { length.round() } else { length };
        line.chars().map(|character| if character.is_control() { ' ' } else { character }).map(move |character| {
            let face = self.face_for(character);
            let start = pen + step(face.horizontal_kern(previous, character, size).unwrap_or(0.0));
            (pen, previous) = (start + step(face.metrics(character, size).advance_width), character);
            (character, start, pen)
        })
    }

    /// Where each character of one line ends, in pixels.
    fn ends(&self, line: &str, size: f32) -> impl Iterator<Item = f32> {
        let (size, times) = self.raster(size);
        self.lay_out(line, size).map(move |(.., end)| end * times.unwrap_or(1.0))
    }

    /// The width in pixels of the longest line of `text`.
    pub fn width(&self, text: &str, size: f32) -> f32 {
        text.lines().filter_map(|line| self.ends(line, size).last()).fold(0.0, f32::max)
    }

    /// `text` in lines no wider than `width`, broken at spaces, or within a word that is too long.
    pub fn wrap(&self, text: &str, size: f32, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            loop {
                let fitting = self.ends(rest, size).take_while(|&end| end <= width).count().max(1);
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
