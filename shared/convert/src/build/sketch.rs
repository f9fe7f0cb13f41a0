//! Plain pictures for ladders and spikes that a map only outlines, and that its own game would have drawn.

use std::borrow::Cow;

use image::{Rgba, RgbaImage};
use ledge_format::{Pair, Point};

use super::{Build, entities::Placed};
use crate::{
    Role,
    meaning::Words,
    source::{Map, Object, ObjectPicture, Outline, SourceLayer},
};

const CELL_PIXELS: u32 = 16;
/// Something longer is a zone, and no ladder or row of spikes.
const LONGEST_SIDE: f64 = 64.0;

fn pixel(role: Role, x: u32, y: u32) -> Rgba<u8> {
    Rgba(match role {
        Role::Ladder if matches!(x, 2 | 3 | 12 | 13) => [0x8a, 0x5a, 0x32, 255],
        Role::Ladder if (4..12).contains(&x) && matches!(y % 8, 2 | 3) => [0xc0, 0x8a, 0x4e, 255],
        Role::Spikes if y >= 7 + (2 * (x % 8)).abs_diff(7) => {
            if y < 11 {
                [0xff, 0xe0, 0xd8, 255]
            } else {
                [0xe8, 0x48, 0x50, 255]
            }
        }
        _ => [0; 4],
    })
}

impl Build<'_> {
    /// Adds a prop for each such object that no tile shows.
    pub(super) fn sketch_unseen(&mut self, map: &Map, placed: &mut Vec<Placed<'_>>) {
        let shown = map.layers.iter().filter_map(SourceLayer::shown_tiles);
        let tiles: Vec<_> = shown.filter(|(settings, _)| !Words::of(&settings.name).is_background()).collect();
        let mut sketches = Vec::new();
        for Placed { object, role, layer } in
            placed.iter().filter(|placed| matches!(placed.role, Role::Ladder | Role::Spikes))
        {
            let [min, max] = object.bounds();
            let size = Pair::new((max.x - min.x).round().max(1.0), (max.y - min.y).round().max(1.0));
            let is_thin = size.x.min(size.y) == 1.0 && size.x.max(size.y) <= LONGEST_SIDE;
            let is_drawn =
                tiles.iter().any(|(settings, cells)| cells.is_filled(super::art::in_layer(settings, object.centre)));
            if object.picture.is_none()
                && matches!(object.outline, Outline::Box | Outline::Point)
                && is_thin
                && !is_drawn
            {
                let [width, height] = [size.x, size.y].map(|tiles| tiles as u32 * CELL_PIXELS);
                let paint = || RgbaImage::from_fn(width, height, |x, y| pixel(*role, x % CELL_PIXELS, y % CELL_PIXELS));
                let image = self.assets.images.made_once(&format!("{}-{}x{}", role.label(), size.x, size.y), paint);
                let on_grid = |middle: f64, side: f64| (middle - side / 2.0).round() + side / 2.0;
                let centre = Point::new(on_grid(object.centre.x, size.x), on_grid(object.centre.y, size.y));
                let sketch = Object { centre, size, picture: Some(ObjectPicture::plain(image)), ..Object::default() };
                sketches.push(Placed { object: Cow::Owned(sketch), role: Role::Scenery, layer: *layer });
                self.notes.add(format!("a plain picture stands for the {} that the map only outlines", role.label()));
            }
        }
        placed.extend(sketches);
    }
}
