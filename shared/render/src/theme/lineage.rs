//! A theme with its bases applied, and the coats that it gives a material.

use std::sync::Arc;

use glam::{IVec2, ivec2};
use ledge_format::{Material, Name};
use ledge_project::Assets;

use super::{Coat, Fill, MaterialArt, Piece, Rule, Sheet, Theme, cutting::cut_tiles, own_art, pattern::Pattern};
use crate::{Rect, artwork::Artwork, rgba, vector};

/// A theme and its bases, the theme itself first.
pub struct Lineage<'a> {
    assets: &'a Assets,
    themes: Vec<(Name, Arc<Theme>)>,
}

impl<'a> Lineage<'a> {
    pub fn of(assets: &'a Assets, name: &Name) -> Self {
        let root = Theme::default().base;
        let read = |assets: &Assets, name: &str| assets.get::<Theme>(&Theme::asset_name(name, "theme.ron"));
        let (mut themes, mut name) = (Vec::<(Name, Arc<Theme>)>::new(), name.clone());
        while themes.iter().all(|(seen, _)| *seen != name) {
            let theme = read(assets, &name).unwrap_or_default();
            let base = theme.base.clone();
            themes.push((std::mem::replace(&mut name, base), theme));
        }
        // A game's own version of the root theme may leave things out too.
        themes.extend(read(&Assets::built_in(), &root).map(|theme| (root, theme)));
        Self { assets, themes }
    }

    /// What the nearest theme that has it says, and whether that theme is pixelated.
    pub fn nearest<T>(&self, part: impl Fn(&Theme) -> Option<T>) -> Option<(T, bool)> {
        self.themes.iter().find_map(|(_, theme)| Some((part(theme)?, theme.pixelated)))
    }

    fn image_name(&self, file: &str) -> String {
        let mut names = self.themes.iter().map(|(theme, _)| Theme::asset_name(theme, file));
        names.find(|name| self.assets.exists(name)).unwrap_or_else(|| Theme::asset_name(&self.themes[0].0, file))
    }

    pub fn artwork(&self, file: &str) -> Arc<Artwork> {
        Artwork::load(self.assets, &self.image_name(file), None)
    }

    /// The art that it has for a material, and whether that is pixelated. A look that the material states itself
    /// gives way only to the game's own themes.
    pub fn art_for(&self, material: &Material) -> Option<(MaterialArt, bool)> {
        let (name, look) = (material.family.as_ref()?, &material.kind.look);
        if look.has_art() || look.colour.is_some() {
            let chain = self.themes.split_last()?.1.iter();
            let mut own = chain.filter(|(theme, _)| self.assets.is_own(&Theme::asset_name(theme, "theme.ron")));
            return own.find_map(|(_, theme)| Some((theme.materials.get(name)?.clone(), theme.pixelated)));
        }
        self.nearest(|theme| theme.materials.get(name).cloned())
    }

    pub fn coats(&self, material: &Material, art: &MaterialArt, pixelated: bool) -> Vec<Coat> {
        let fill = art.fill.iter().map(|Fill { image, span, inset, deep }| {
            let (artwork, span) = (self.artwork(image), *span as f32);
            let is_opaque = deep.0[3] == 255 && artwork.colours.pixels.iter().all(|pixel| pixel[3] == 255);
            let (rule, width) =
                (Rule::Fill { span, inset: *inset as f32, deep: rgba(*deep), is_opaque }, artwork.size().x);
            Coat::new(rule, (artwork, Vec::new()), width / span)
        });
        let sheet = art.sheet.iter().flat_map(|Sheet { image, layout, slopes }| {
            let tiles = ivec2(layout.tiles().width, layout.tiles().height);
            let sheet = self.sheet(image, tiles);
            let tile = sheet.colours.size / tiles;
            let slopes = slopes.as_ref().and_then(|file| own_art::slopes(self.assets, &self.image_name(file), tile));
            Coat::of_sheet((&[sheet], 1.0), *layout, false, slopes)
        });
        let pieces = art.pieces.iter().zip(0..).map(|(piece, index)| {
            let tiles = ivec2(piece.variants as i32, 1);
            let sheet = self.sheet(&piece.image, tiles);
            let coat = Coat::new(rule_of(piece), cut_tiles(&sheet, tiles), sheet.size().y / piece.size.y as f32);
            Coat { plane: piece.plane, salt: u32::from(material.glyph.byte()) << 16 | index << 4, ..coat }
        });
        fill.chain(sheet).chain(pieces).map(|coat| Coat { pixelated, ..coat }).collect()
    }

    fn sheet(&self, file: &str, tiles: IVec2) -> Arc<Artwork> {
        own_art::sheet(self.assets, &self.image_name(file), tiles)
    }
}

fn rule_of(piece: &Piece) -> Rule {
    let plain = Pattern::parse(&piece.when).unwrap_or_default();
    Rule::Piece {
        plain,
        mirrored: piece.mirror.then(|| plain.mirrored()),
        chance: piece.chance as f32,
        bounds: Rect::new(vector(piece.offset), vector(piece.size)),
        sway: piece.sway as f32,
        tilts: piece.tilts,
    }
}
