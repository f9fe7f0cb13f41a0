//! One picture of a material, with the rule that puts it on cells.

use std::sync::Arc;

use glam::{IVec2, Vec4, ivec2};
use ledge_format::{Glyph, Shape};

use super::{
    Layout, Plane,
    cutting::{Cut, cut_tiles},
    pattern::Pattern,
};
use crate::{Rect, artwork::Artwork};

/// What decides where a [`Coat`] goes.
pub enum Rule {
    Fill {
        span: f32,
        inset: f32,
        deep: Vec4,
        is_opaque: bool,
    },
    /// A sheet, which leaves alone the cells that the `pictures` of its slopes dress.
    Sheet {
        layout: Layout,
        is_mirrored: bool,
        pictures: SlopePictures,
    },
    Slopes(SlopePictures),
    Piece {
        plain: Pattern,
        mirrored: Option<Pattern>,
        chance: f32,
        bounds: Rect,
        sway: f32,
        tilts: bool,
    },
}

/// For each slope and then for the cell beneath each: its tile if it has one, and whether that is mirrored.
#[derive(Clone, Copy, Default)]
pub struct SlopePictures([[Option<(u8, bool)>; 6]; 2]);

impl SlopePictures {
    /// Whether a picture of slopes may have that many columns and rows.
    pub fn admits(tiles: IVec2) -> bool {
        matches!(tiles.x, 1 | 2 | 3 | 6) && matches!(tiles.y, 1 | 2)
    }

    fn of(columns: i32, cuts: &[Option<Cut>]) -> Self {
        let forms: &[(u8, bool)] = match columns {
            1 => &[(0, false), (0, true)],
            2 => &[(0, false), (1, false)],
            3 => &[(0, false), (0, true), (1, false), (2, false), (2, true), (1, true)],
            _ => &[(0, false), (1, false), (2, false), (3, false), (4, false), (5, false)],
        };
        let tile = |row: u8, form: usize| {
            let picture = forms.get(form).map(|&(column, is_mirrored)| (row * columns as u8 + column, is_mirrored));
            picture.filter(|(tile, _)| cuts.get(usize::from(*tile)).is_some_and(Option::is_some))
        };
        Self([0, 1].map(|row| std::array::from_fn(|form| tile(row, form).filter(|_| tile(0, form).is_some()))))
    }

    /// The picture of the slope with those heights, or in `row` 1 of the cell beneath it.
    pub fn tile_for(&self, slope: [u8; 2], row: usize) -> Option<(usize, bool)> {
        let form = Shape::Full.other_forms().iter().position(|form| form.slope() == Some(slope))?;
        self.0[row][form].map(|(tile, is_mirrored)| (tile.into(), is_mirrored))
    }
}

/// One picture of a material. Each coat is drawn over the whole view before the next.
pub struct Coat {
    /// That of its material's plain form.
    pub glyph: Glyph,
    pub rule: Rule,
    pub artwork: Arc<Artwork>,
    /// What it shows in turn if it is animated, each cut as `artwork` is, and the seconds that each shows.
    pub frames: (Vec<Arc<Artwork>>, f64),
    /// What stands for its glow map at low quality, so that hazards and floors still show in the dark.
    pub mean_glow: f32,
    /// How much all of it shines by itself.
    pub glow: f32,
    pub cuts: Vec<Option<Cut>>,
    pub texels_per_tile: f32,
    /// The most of a sheet's top tile that is sheared along a slope, in tiles.
    pub turf: f32,
    pub plane: Plane,
    pub pixelated: bool,
    pub reflects: bool,
    /// Keeps its random choices apart from other coats', and the same whatever others there are.
    pub salt: u32,
}

impl Coat {
    pub fn new(rule: Rule, (artwork, cuts): (Arc<Artwork>, Vec<Option<Cut>>), texels_per_tile: f32) -> Self {
        Self {
            glyph: Glyph::AIR,
            rule,
            mean_glow: artwork.mean_glow(),
            glow: 0.0,
            artwork,
            frames: (Vec::new(), 1.0),
            cuts,
            texels_per_tile,
            turf: 1.0,
            plane: Plane::Terrain,
            pixelated: false,
            reflects: false,
            salt: 0,
        }
    }

    /// The coat of a sheet with at least one frame, and then that of its slopes if they have pictures in so many tiles.
    pub fn of_sheet(
        (frames, frame_time): (&[Arc<Artwork>], f64),
        layout: Layout,
        is_mirrored: bool,
        slopes: Option<(Arc<Artwork>, IVec2)>,
    ) -> Vec<Self> {
        let slopes = slopes.map(|(picture, tiles)| {
            let cut = cut_tiles(&picture, tiles);
            Self::new(Rule::Slopes(SlopePictures::of(tiles.x, &cut.1)), cut, picture.size().x / tiles.x as f32)
        });
        let pictures = match slopes {
            Some(Self { rule: Rule::Slopes(pictures), .. }) => pictures,
            _ => SlopePictures::default(),
        };
        let tiles = ivec2(layout.tiles().width, layout.tiles().height);
        let (artworks, cuts): (Vec<_>, Vec<_>) = frames.iter().map(|frame| cut_tiles(frame, tiles)).unzip();
        let cuts = (0..cuts[0].len()).map(|tile| cuts.iter().filter_map(|cuts| cuts[tile]).reduce(Cut::with)).collect();
        let (rule, texels) = (Rule::Sheet { layout, is_mirrored, pictures }, frames[0].size().x / tiles.x as f32);
        let sheet = Self::new(rule, (artworks[0].clone(), cuts), texels.max(1.0));
        [Self { frames: (artworks, frame_time), ..sheet }].into_iter().chain(slopes).collect()
    }

    /// What it shows at that moment.
    pub fn artwork_at(&self, time: f64) -> &Arc<Artwork> {
        let (frames, frame_time) = &self.frames;
        frames.get((time / frame_time) as usize % frames.len().max(1)).unwrap_or(&self.artwork)
    }
}
