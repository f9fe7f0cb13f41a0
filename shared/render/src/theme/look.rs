//! A theme made ready to draw: its bases applied, its pictures loaded and cut.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec4, ivec2, vec2};
use ledge_format::{Colour, Glyph, Material, Materials, Name, Pair, Shape};
use ledge_project::{Assets, Picture};

use super::{
    Background, Fill, Layout, MaterialArt, Piece, Plane, Sheet, Theme,
    cutting::{Cut, cut_tiles, visible_parts},
    pattern::Pattern,
};
use crate::{Rect, artwork::Artwork, rgba};

/// What decides where a [`Coat`] goes.
pub enum Rule {
    Fill { span: f32, inset: f32, deep: Vec4, is_opaque: bool },
    Sheet(Layout),
    Piece { plain: Pattern, mirrored: Option<Pattern>, chance: f32, bounds: Rect, sway: f32 },
}

/// One picture of a material. Each coat is drawn over the whole view before the next.
pub struct Coat {
    pub glyph: Glyph,
    pub rule: Rule,
    pub artwork: Arc<Artwork>,
    /// What stands for its glow map at low quality, so that hazards and floors still show in the dark.
    pub mean_glow: f32,
    pub cuts: Vec<Option<Cut>>,
    pub texels_per_tile: f32,
    pub plane: Plane,
    pub pixelated: bool,
    pub reflects: bool,
    /// Keeps its random choices apart from other coats', and the same whatever others there are.
    pub salt: u32,
}

/// What the renderer knows of the material of one glyph.
#[derive(Clone, Default)]
pub struct Traits {
    pub is_solid: bool,
    pub is_air: bool,
    pub hurts: bool,
    pub casts_shadows: bool,
    /// Its places in [`Look::coats`].
    pub coats: Vec<usize>,
}

/// A picture of the background, with the parts of it that are worth drawing.
pub struct Scenery {
    pub artwork: Arc<Artwork>,
    pub parts: Vec<Rect>,
}

/// All that a level's theme and its game's materials decide.
pub struct Look {
    theme: Name,
    materials: Materials,
    pub ambient: Vec4,
    pub background: Background,
    pub pixelated_background: bool,
    pub sky: Option<Arc<Artwork>>,
    /// One for each of the background's layers.
    pub scenery: Vec<Scenery>,
    /// In the order of drawing.
    pub coats: Vec<Coat>,
    traits: Vec<Traits>,
}

/// A theme and its bases, the theme itself first.
struct Lineage<'a> {
    assets: &'a Assets,
    themes: Vec<(Name, Arc<Theme>)>,
}

impl<'a> Lineage<'a> {
    fn of(assets: &'a Assets, name: &Name) -> Self {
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
    fn nearest<T>(&self, part: impl Fn(&Theme) -> Option<T>) -> Option<(T, bool)> {
        self.themes.iter().find_map(|(_, theme)| Some((part(theme)?, theme.pixelated)))
    }

    fn image_name(&self, file: &str) -> String {
        let mut names = self.themes.iter().map(|(theme, _)| Theme::asset_name(theme, file));
        names.find(|name| self.assets.exists(name)).unwrap_or_else(|| Theme::asset_name(&self.themes[0].0, file))
    }

    fn artwork(&self, file: &str) -> Arc<Artwork> {
        Artwork::load(self.assets, &self.image_name(file), None)
    }

    fn coats(&self, material: &Material, art_name: &Name) -> Vec<Coat> {
        let (art, pixelated) = self.nearest(|theme| theme.materials.get(art_name).cloned()).unwrap_or_else(|| {
            let fill = Fill { image: format!("{art_name}.png").into(), span: 1.0, ..Fill::default() };
            (MaterialArt { fill: Some(fill), ..MaterialArt::default() }, false)
        });
        let coat = |rule, (artwork, cuts): (Arc<Artwork>, _), texels_per_tile| Coat {
            glyph: material.glyph,
            rule,
            mean_glow: artwork.mean_glow(),
            artwork,
            cuts,
            texels_per_tile,
            plane: Plane::Terrain,
            pixelated,
            reflects: false,
            salt: 0,
        };
        let fill = art.fill.iter().map(|Fill { image, span, inset, deep }| {
            let (artwork, span) = (self.artwork(image), *span as f32);
            let is_opaque = deep.0[3] == 255 && artwork.colours.pixels.iter().all(|pixel| pixel[3] == 255);
            let (rule, width) =
                (Rule::Fill { span, inset: *inset as f32, deep: rgba(*deep), is_opaque }, artwork.size().x);
            coat(rule, (artwork, Vec::new()), width / span)
        });
        let sheet = art.sheet.iter().map(|Sheet { image, layout }| {
            let tiles = ivec2(layout.tiles().width, layout.tiles().height);
            let sheet = self.sheet(image, tiles);
            coat(Rule::Sheet(*layout), cut_tiles(&sheet, tiles), sheet.size().x / tiles.x as f32)
        });
        let pieces = art.pieces.iter().zip(0..).map(|(piece, index)| {
            let tiles = ivec2(piece.variants as i32, 1);
            let sheet = self.sheet(&piece.image, tiles);
            let coat = coat(rule_of(piece), cut_tiles(&sheet, tiles), sheet.size().y / piece.size.y as f32);
            Coat { plane: piece.plane, salt: u32::from(material.glyph.byte()) << 16 | index << 4, ..coat }
        });
        let mut coats: Vec<_> = fill.chain(sheet).chain(pieces).collect();
        coats.iter_mut().take(1).for_each(|first| first.reflects = material.kind.reflects);
        for coat in coats.iter_mut().filter(|coat| material.kind.hides && coat.plane == Plane::Terrain) {
            coat.plane = Plane::Front;
        }
        coats
    }

    /// A picture that must divide into that many tiles.
    fn sheet(&self, file: &str, tiles: IVec2) -> Arc<Artwork> {
        let artwork = self.artwork(file);
        let size = artwork.colours.size;
        if !artwork.is_stand_in && size % tiles != IVec2::ZERO {
            let cause = format!("{}x{} pixels do not divide into {}x{} tiles", size.x, size.y, tiles.x, tiles.y);
            self.assets.report::<Picture>(&self.image_name(file), cause);
        }
        artwork
    }
}

/// A pair from a file, as a vector.
pub fn vector(pair: Pair) -> Vec2 {
    vec2(pair.x as f32, pair.y as f32)
}

fn rule_of(piece: &Piece) -> Rule {
    let plain = Pattern::parse(&piece.when).unwrap_or_default();
    Rule::Piece {
        plain,
        mirrored: piece.mirror.then(|| plain.mirrored()),
        chance: piece.chance as f32,
        bounds: Rect::new(vector(piece.offset), vector(piece.size)),
        sway: piece.sway as f32,
    }
}

impl Look {
    pub fn load(assets: &Assets, theme: &Name, materials: &Materials) -> Self {
        let lineage = Lineage::of(assets, theme);
        let mut traits = vec![Traits::default(); 128];
        let mut coats = Vec::new();
        for material in materials.iter() {
            let is_solid = material.shape == Shape::Full;
            let (is_air, casts_shadows) = (material.family.is_none(), is_solid && !material.kind.reflects);
            traits[usize::from(material.glyph.byte())] =
                Traits { is_solid, is_air, hurts: material.kind.damage > 0.0, casts_shadows, coats: Vec::new() };
            coats.extend(material.family.iter().flat_map(|art| lineage.coats(material, art)));
        }
        // Rock comes last, so that its edges overlap whatever is set into it.
        coats.sort_by_key(|coat| (coat.plane as u8, traits[usize::from(coat.glyph.byte())].casts_shadows));
        for (index, coat) in coats.iter().enumerate() {
            traits[usize::from(coat.glyph.byte())].coats.push(index);
        }
        let (background, pixelated_background) = lineage.nearest(|theme| theme.background.clone()).unwrap_or_default();
        let scenery = |artwork: Arc<Artwork>| Scenery { parts: visible_parts(&artwork.colours), artwork };
        Self {
            theme: theme.clone(),
            materials: materials.clone(),
            ambient: rgba(lineage.nearest(|theme| theme.ambient).map_or(Colour::WHITE, |(ambient, _)| ambient)),
            sky: background.sky.as_ref().map(|sky| lineage.artwork(sky)),
            scenery: background.layers.iter().map(|layer| scenery(lineage.artwork(&layer.image))).collect(),
            background,
            pixelated_background,
            coats,
            traits,
        }
    }

    /// The most that any fill keeps from the edges of its cells, in tiles.
    pub fn widest_inset(&self) -> f32 {
        let inset = |coat: &Coat| if let Rule::Fill { inset, .. } = coat.rule { inset } else { 0.0 };
        self.coats.iter().map(inset).fold(0.0, f32::max)
    }

    /// Whether it was loaded for these.
    pub fn is_for(&self, theme: &Name, materials: &Materials) -> bool {
        self.theme == *theme && self.materials == *materials
    }

    #[inline]
    pub fn traits(&self, glyph: Glyph) -> &Traits {
        &self.traits[usize::from(glyph.byte())]
    }
}
