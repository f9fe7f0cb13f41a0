//! Small pictures of materials and levels, painted without a GPU.

use glam::{Vec2, Vec4};
use image::RgbaImage;
use ledge_format::{Area, Cell, Game, Glyph, Level, Shape};
use ledge_project::Assets;

use crate::{
    Rect,
    bitmap::Bitmap,
    layers::{Props, tint_of},
    overview::{Subject, Zoom},
    prepared::Prepared,
    rgba, scenery,
    terrain::{miniature, mosaic::Mosaic},
};

/// The longest side of a thumbnail, in pixels.
const LONGEST_SIDE: u32 = 4096;

/// Paints pictures for palettes, level browsers and minimaps, on any thread. Keep it: it caches the theme.
pub struct Thumbnails {
    prepared: Prepared,
    mosaic: Option<Mosaic>,
}

impl Thumbnails {
    /// One that takes its pictures from `assets`, and follows their changes.
    pub fn new(assets: Assets) -> Self {
        let mut prepared = Prepared::new(assets);
        prepared.themes.is_for_thumbnails = true;
        Self { prepared, mosaic: None }
    }

    /// A little of one material in the theme of `level`, unlit and on transparency, in a square of `side` pixels.
    pub fn material(&mut self, level: &Level, game: &Game, glyph: Glyph, side: u32) -> RgbaImage {
        let look = &self.prepared.themes.terrain(&self.prepared.assets, level, game).look;
        let (shape, side) = (look.traits(glyph).shape, side.clamp(1, LONGEST_SIDE) as i32);
        let (last, centre) = match shape {
            Shape::Full if look.materials.get(glyph).is_some_and(|material| material.kind.conveyor != 0.0) => {
                (Cell::new(1, 0), Vec2::new(1.0, 0.5))
            }
            Shape::OneWay => (Cell::new(1, 0), Vec2::new(1.0, 0.25)),
            Shape::Spikes => (Cell::new(1, 0), Vec2::new(1.0, 0.6)),
            Shape::SpikesDown => (Cell::new(1, 0), Vec2::new(1.0, 0.4)),
            Shape::Ladder | Shape::SpikesLeft | Shape::SpikesRight => (Cell::new(0, 1), Vec2::new(0.5, 0.95)),
            _ => (Cell::new(1, 1), Vec2::ONE),
        };
        let area = Area::spanning(Cell::default(), last);
        let glyph_at = |cell| match shape.slope() {
            Some(_) => miniature::hillside(look, look.traits(glyph).kin, shape, cell),
            None if area.contains(cell) => glyph,
            None => Glyph::AIR,
        };
        miniature::paint(look, area, glyph_at, Rect::around(centre, Vec2::splat(2.4)), side).to_image()
    }

    /// The terrain's own art within `area` of a level at `time` seconds, unlit and on transparency, with whatever
    /// hangs into it from outside. The caller keeps the picture to a size that it can hold.
    pub fn terrain(&mut self, level: &Level, game: &Game, area: Area, tile_pixels: u32, time: f64) -> RgbaImage {
        let look = &self.prepared.themes.terrain(&self.prepared.assets, level, game).look;
        Mosaic::of(&mut self.mosaic, look, tile_pixels.clamp(1, LONGEST_SIDE), time).paint(level, area)
    }

    /// How many pixels to a tile the art of solid ground has, in the theme of `level`.
    pub fn terrain_tile_pixels(&mut self, level: &Level, game: &Game) -> u32 {
        let look = &self.prepared.themes.terrain(&self.prepared.assets, level, game).look;
        let first = look.materials.named("solid").into_iter().flat_map(|solid| &look.traits(solid.glyph).coats);
        let texels = first.map(|&coat| look.coats[coat].texels_per_tile.round() as u32).max();
        if game.look.pixel_art { game.look.pixels_per_tile } else { texels.unwrap_or(64).clamp(1, 64) }
    }

    /// The terrain and art layers of a whole level before its sky, with `longest_side` pixels along its longer side.
    /// The work follows the picture's size, not the level's.
    pub fn level(&mut self, level: &Level, game: &Game, longest_side: u32) -> RgbaImage {
        let Prepared { assets, themes, layers, sprites } = &mut self.prepared;
        layers.update(&mut sprites.gallery, level, false);
        // Where the terrain is hidden, props may be all that there is to see.
        let props = if level.settings.hide_terrain { Props::all(&mut sprites.gallery, level) } else { Vec::new() };
        let mut props = props.iter().peekable();
        let terrain = themes.terrain(assets, level, game);
        let tiles = Rect::from(level.terrain.area()).size().max(Vec2::ONE);
        let scale = longest_side.clamp(1, LONGEST_SIDE) as f32 / tiles.max_element();
        let mut picture = Bitmap::filled((tiles * scale).round().as_ivec2(), [0, 0, 0, 255]);
        let own = scenery::of(level, game).map(|scenery| scenery.colour);
        let sky = terrain.look.sky.as_ref().filter(|_| own.is_none());
        let colour = rgba(own.unwrap_or(terrain.look.background.colour)).with_w(1.0);
        let whole = Rect::new(Vec2::ZERO, picture.size.as_vec2());
        // The zenith is left out: it is as dark as rock.
        picture.paint(whole, 1, |at| sky.map_or(colour, |sky| sky.colours.sample(Vec2::Y * (0.45 + at.y * 0.2))));

        let lay = |picture: &mut Bitmap, bitmap: Bitmap, tiles: Rect, tint: Vec4| {
            picture.paint(tiles.scaled(Vec2::splat(scale)), 2, |at| bitmap.sample(at) * tint);
        };
        for front in [false, true] {
            if front && !level.settings.hide_terrain {
                let (bitmap, covered) = terrain.miniature(level).paint(level.terrain.area(), Zoom::near(scale));
                lay(&mut picture, bitmap, covered, Vec4::ONE);
            }
            let mut props_up_to = |picture: &mut Bitmap, place: usize| {
                while let Some(prop) = props.next_if(|prop| prop.front == front && prop.place <= place) {
                    prop.paint(picture, scale);
                }
            };
            for (place, subject) in layers.miniatures(&level.layers, front) {
                props_up_to(&mut picture, place);
                let cell = subject.in_level(Rect::new(Vec2::ZERO, Vec2::ONE));
                let within_level = Rect::new(-cell.min, tiles).scaled(cell.size().recip()).cells();
                let zoom = Zoom::near(scale * cell.size().min_element());
                let (bitmap, covered) = subject.paint(within_level.intersection(subject.grid().area()), zoom);
                lay(&mut picture, bitmap, subject.in_level(covered), tint_of(subject.layer));
            }
            props_up_to(&mut picture, level.layers.len());
        }
        picture.to_image()
    }
}
