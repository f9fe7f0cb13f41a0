//! A theme made ready to draw: its bases applied, its pictures loaded and cut.

use std::sync::Arc;

use glam::Vec4;
use ledge_format::{Colour, Game, Glyph, Material, MaterialKind, Materials, Name, Shape, schema::Table};
use ledge_project::Assets;

use super::{
    Background, Coat, Plane, Rule, cutting::visible_parts, lineage::Lineage, own_art, plain_art::Grain, tiled::Tiled,
};
use crate::{Rect, artwork::Artwork, rgba};

/// What the renderer knows of the material of one glyph.
#[derive(Clone)]
pub struct Traits {
    pub shape: Shape,
    /// The glyph that it shares with the cells that count as the same: slopes go with their blocks.
    pub kin: Glyph,
    pub is_air: bool,
    pub hurts: bool,
    pub is_fragile: bool,
    pub casts_shadows: bool,
    /// Whether it is ground that meets other such ground with no edge between them.
    blends: bool,
    /// Its places in [`Look::coats`].
    pub coats: Vec<usize>,
}

impl Traits {
    /// Whether a sheet draws it with no edge towards `other`. What can vanish keeps its edges, and so do its neighbours.
    #[inline]
    pub fn joins(&self, other: &Self) -> bool {
        let is_pool = self.hurts && self.shape == Shape::Empty;
        self.kin == other.kin || ((self.blends || is_pool) && other.blends)
    }

    fn of(material: &Material, materials: &Materials) -> Self {
        let Material { glyph, shape, kind, .. } = material;
        let plain = materials.in_form(*glyph, kind.shape).filter(|_| shape.is_ground());
        Self {
            shape: *shape,
            kin: plain.unwrap_or(*glyph),
            is_air: material.family.is_none(),
            hurts: kind.hurts(),
            is_fragile: kind.is_fragile(),
            casts_shadows: shape.is_ground() && !kind.reflects,
            blends: shape.is_ground() && !kind.is_fragile() && !kind.reflects,
            coats: Vec::new(),
        }
    }

    /// Those of a glyph that the game no longer declares, which shows a stand-in and stops nothing.
    fn stray(coat: usize) -> Self {
        let (shape, kin, coats) = (Shape::Empty, Glyph::AIR, vec![coat]);
        Self { shape, kin, is_air: false, hurts: false, is_fragile: false, casts_shadows: false, blends: false, coats }
    }
}

/// A picture of the background, with the parts of it that are worth drawing.
pub struct LayerPicture {
    pub artwork: Arc<Artwork>,
    pub parts: Vec<Rect>,
}

/// All that a level's theme and its game's materials decide.
pub struct Look {
    pub theme: Name,
    pub materials: Materials,
    kinds: Table<MaterialKind>,
    grain: Grain,
    pub tiled: Tiled,
    pub ambient: Vec4,
    pub background: Background,
    pub pixelated_background: bool,
    pub sky: Option<Arc<Artwork>>,
    /// One for each of the background's layers.
    pub layer_pictures: Vec<LayerPicture>,
    /// In the order of drawing.
    pub coats: Vec<Coat>,
    traits: Vec<Traits>,
}

fn grain_of(game: &Game) -> Grain {
    Grain::new(game.look.pixels_per_tile, game.look.pixel_art)
}

/// Every material's coats, in the order of drawing.
fn coats(assets: &Assets, lineage: &Lineage, materials: &Materials, grain: Grain) -> Vec<Coat> {
    let mut all = Vec::new();
    for material in materials.iter().filter(|material| material.family.is_some() && material.is_plain_form()) {
        let Material { kind, glyph, shape, .. } = material;
        let mut coats = match lineage.art_for(material) {
            Some((art, pixelated)) => lineage.coats(material, &art, pixelated),
            None => own_art::coats(assets, kind, grain),
        };
        coats.iter_mut().take(1).for_each(|first| first.reflects = kind.reflects);
        // Rock comes last, and that with pieces last of all, so that its edges overlap whatever is set into it.
        let rank = (
            shape.is_ground() && !kind.reflects,
            shape.is_ground() && coats.iter().any(|coat| matches!(coat.rule, Rule::Piece { .. })),
        );
        all.extend(coats.into_iter().map(|coat| {
            let plane = if kind.hides && coat.plane == Plane::Terrain { Plane::Front } else { coat.plane };
            ((plane as u8, rank), Coat { glyph: *glyph, plane, ..coat })
        }));
    }
    all.sort_by_key(|(rank, _)| *rank);
    all.into_iter().map(|(_, coat)| coat).collect()
}

impl Look {
    /// Without `has_layers`, the background's layers are left out. They are most of a theme's memory.
    pub fn load(assets: &Assets, theme: &Name, game: &Game, has_layers: bool) -> Self {
        let (lineage, materials) = (Lineage::of(assets, theme), game.all_materials());
        let mut coats = coats(assets, &lineage, &materials, grain_of(game));
        let mut traits = vec![Traits::stray(coats.len()); 128];
        for material in materials.iter() {
            let plain = materials.in_form(material.glyph, material.kind.shape);
            let own = (0..coats.len()).filter(|&index| Some(coats[index].glyph) == plain).collect();
            traits[usize::from(material.glyph.byte())] = Traits { coats: own, ..Traits::of(material, &materials) };
        }
        let stray = Rule::Fill { span: 1.0, inset: 0.0, deep: Vec4::ONE, is_opaque: false };
        coats.push(Coat::new(stray, (Artwork::stand_in(), Vec::new()), 32.0));
        let (background, pixelated_background) = lineage.nearest(|theme| theme.background.clone()).unwrap_or_default();
        let picture = |artwork: Arc<Artwork>| LayerPicture { parts: visible_parts(&artwork.colours), artwork };
        Self {
            theme: theme.clone(),
            materials,
            kinds: game.materials.clone(),
            grain: grain_of(game),
            tiled: Tiled::load(assets),
            ambient: rgba(lineage.nearest(|theme| theme.ambient).map_or(Colour::WHITE, |(ambient, _)| ambient)),
            sky: background.sky.as_ref().map(|sky| lineage.artwork(sky)),
            layer_pictures: background
                .layers
                .iter()
                .filter(|_| has_layers)
                .map(|layer| picture(lineage.artwork(&layer.image)))
                .collect(),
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
    pub fn is_for(&self, theme: &Name, game: &Game) -> bool {
        self.theme == *theme && self.grain == grain_of(game) && self.kinds == game.materials
    }

    #[inline]
    pub fn traits(&self, glyph: Glyph) -> &Traits {
        &self.traits[usize::from(glyph.byte())]
    }
}
