//! A game's materials while they are being changed, and what a change means for the terrain. It knows no window or file.

mod clipboard;
mod draft;
mod presets;

pub use clipboard::{read_pasted, with_legend};
pub(crate) use draft::table_of;
pub use draft::{Draft, Entry, Loss};
use ledge_format::{Glyph, Grid, Layout, Material, MaterialKind, Materials, Name, Size};
pub use presets::{PRESETS, Preset};

/// How many cells hold each glyph.
#[derive(Clone, Debug, PartialEq)]
pub struct Census([u64; 128]);

impl Census {
    /// That of some terrains together. It looks at every cell.
    pub fn of<'a>(terrains: impl IntoIterator<Item = &'a Grid<Glyph>>) -> Self {
        let mut census = Self([0; 128]);
        terrains.into_iter().for_each(|terrain| census.add(terrain));
        census
    }

    /// Counts one more terrain.
    pub fn add(&mut self, terrain: &Grid<Glyph>) {
        terrain.values().for_each(|glyph| self.0[usize::from(glyph.byte())] += 1);
    }

    /// The cells that hold `glyph`.
    pub fn cells(&self, glyph: Glyph) -> u64 {
        self.0[usize::from(glyph.byte())]
    }

    /// The glyphs that some cell holds.
    pub fn glyphs(&self) -> impl Iterator<Item = Glyph> {
        ('!'..='~').filter_map(|character| Glyph::try_from(character).ok()).filter(|glyph| self.cells(*glyph) > 0)
    }
}

/// A declaration that only lets text with `glyph` be read.
pub(crate) fn placeholder(glyph: Glyph) -> (Name, MaterialKind) {
    (format!("glyph {glyph}").into(), MaterialKind { glyph: glyph.to_string().into(), ..MaterialKind::default() })
}

/// The glyph among `materials` for a form of another game's material, if one of them is called `name`.
/// If that lacks the form, it is its plain one.
pub fn counterpart(material: &Material, name: &str, materials: &Materials) -> Option<Glyph> {
    let plain = materials.named(name)?.glyph;
    Some(materials.in_form(plain, material.shape).filter(|_| !material.is_plain_form()).unwrap_or(plain))
}

/// The likeliest layout and number of frames of a sheet of that size, whose tiles may be `usual` pixels wide.
pub fn guess_layout(sheet: Size, usual: Option<i32>) -> Option<(Layout, u32)> {
    let cases = Layout::ALL.into_iter().flat_map(|layout| (1..=32).map(move |frames| (layout, frames)));
    let fitting = cases.filter(|&(layout, frames)| {
        sheet.width % frames == 0 && layout.fits(Size::new(sheet.width / frames, sheet.height))
    });
    let oddity = |&(layout, frames): &(Layout, i32)| {
        let side = sheet.height / layout.tiles().height;
        let from_common = ((f64::from(side) / 20.0).log2().abs() * 100.0) as i32;
        (Some(side) != usual, side < 8, frames > 1, side % 8 != 0, from_common)
    };
    fitting.min_by_key(oddity).map(|(layout, frames)| (layout, frames as u32))
}
