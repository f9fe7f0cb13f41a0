//! The terrain as two layers: its automatic art baked into tiles, and a hidden one of its materials, for collision.

use image::{Rgba, RgbaImage, imageops};
use ledge_format::{
    Area, Cell, Glyph, Grid, Material, Point, Shape, Size,
    art::LayerSettings,
    schema::{Table, Value},
};
use ledge_project::{FileError, Picture};
use rustc_hash::FxHashMap;

use super::{
    Tmx,
    tilesets::Image,
    xml::{self, Attributes, Xml, attribute},
};
use crate::{Role, meaning::Mask, native};

/// The most pixels along a sheet of baked tiles, which any engine can hold in a texture.
const SHEET_SIDE: u32 = 2048;
/// How far a theme's pieces are taken to reach beyond their cells, in tiles.
const OVERHANG: i32 = 4;
/// About how many pixels along the parts in which the terrain is painted.
const PART_PIXELS: u32 = 1024;

/// The corners of what a shape fills of a unit square.
fn outline(shape: Shape) -> Vec<Point> {
    let bounds =
        |[left, top, right, bottom]: [f64; 4]| vec![(left, top), (right, top), (right, bottom), (left, bottom)];
    let (spike, gap) = (9.0 / 16.0, 7.0 / 16.0);
    let mut corners = match (shape, shape.slope()) {
        (_, Some([left, right])) => {
            vec![(0.0, 1.0 - f64::from(left) / 2.0), (1.0, 1.0 - f64::from(right) / 2.0), (1.0, 1.0), (0.0, 1.0)]
        }
        (Shape::OneWay, _) => bounds([0.0, 0.0, 1.0, 0.25]),
        (Shape::Spikes, _) => bounds([0.0, gap, 1.0, 1.0]),
        (Shape::SpikesDown, _) => bounds([0.0, 0.0, 1.0, spike]),
        (Shape::SpikesLeft, _) => bounds([gap, 0.0, 1.0, 1.0]),
        (Shape::SpikesRight, _) => bounds([0.0, 0.0, spike, 1.0]),
        (Shape::Ladder, _) => bounds([0.25, 0.0, 0.75, 1.0]),
        _ => bounds([0.0, 0.0, 1.0, 1.0]),
    };
    corners.dedup();
    corners.pop_if(|last| shape.slope().is_some_and(|[left, _]| left == 0) && *last == (0.0, 1.0));
    corners.into_iter().map(|(x, y)| Point::new(x, y)).collect()
}

/// The colour in which terrain of that role is marked over a map's own art.
pub fn role_colour(role: Role) -> [u8; 3] {
    match role {
        Role::Solid | Role::ByTile => [0x3f, 0x8c, 0xff],
        Role::Spikes | Role::Deadly => [0xff, 0x45, 0x4f],
        Role::OneWay => [0xff, 0xc4, 0x3d],
        Role::Ladder => [0x4f, 0xe0, 0x7c],
        Role::Ice => [0xa8, 0xf4, 0xff],
        _ => [0xc9, 0x7b, 0xff],
    }
}

fn material_colour(material: &Material) -> [u8; 3] {
    role_colour(match material.shape {
        _ if material.kind.hurts() => Role::Deadly,
        Shape::OneWay => Role::OneWay,
        Shape::Ladder => Role::Ladder,
        Shape::Empty => Role::Custom,
        _ if material.kind.friction < 1.0 => Role::Ice,
        _ => Role::Solid,
    })
}

/// A material's shape in its [colour](role_colour), half clear, in a square of `side` pixels.
pub fn material_mark(material: &Material, side: u32) -> RgbaImage {
    let (mask, [red, green, blue]) =
        (Mask::of_polygon(&outline(material.shape), Point::default()), material_colour(material));
    let share = |pixel: u32| (f64::from(pixel) + 0.5) / f64::from(side);
    RgbaImage::from_fn(side, side, |x, y| {
        Rgba(if mask.covers(share(x), share(y)) { [red, green, blue, 150] } else { [0; 4] })
    })
}

impl Tmx<'_> {
    pub(super) fn terrain(&mut self, paint: &mut dyn FnMut(Area, u32) -> RgbaImage) -> Result<(), FileError> {
        let (level, materials) = (self.level, self.game.all_materials());
        if !level.settings.hide_terrain {
            self.bake(paint)?;
        }
        let materials: Vec<_> = materials.iter().filter(|material| material.glyph != Glyph::AIR).collect();
        let (marks, side) =
            (materials.iter().map(|material| material_mark(material, self.tile_pixels)), f64::from(self.tile_pixels));
        let first = self.sheet_of("terrain", &marks.collect::<Vec<_>>(), |xml| {
            materials.iter().enumerate().for_each(|(tile, material)| describe(xml, tile, material, side));
        });
        let mut gids = [0; 256];
        materials.iter().zip(first..).for_each(|(material, gid)| gids[usize::from(material.glyph.byte())] = gid);
        let settings = LayerSettings { name: "Collision".into(), visible: false, ..LayerSettings::default() };
        let gid = |cell| level.terrain.get(cell).map_or(0, |glyph| gids[usize::from(glyph.byte())]);
        self.tile_layer(&settings, &Table::from([xml::flag(native::TERRAIN)]), level.size(), gid);
        Ok(())
    }

    /// Writes a tileset of these tiles, and returns the global number of the first.
    fn sheet_of(&mut self, name: &str, tiles: &[RgbaImage], describe: impl FnOnce(&mut Xml)) -> u32 {
        let (side, count) = (self.tile_pixels, tiles.len() as u32);
        let columns = (SHEET_SIDE / side).min((count - 1).isqrt() + 1);
        let rows = count.div_ceil(columns);
        let mut sheet = RgbaImage::new(columns * side, rows * side);
        for (tile, nth) in tiles.iter().zip(0..) {
            imageops::replace(&mut sheet, tile, (nth % columns * side).into(), (nth / columns * side).into());
        }
        let image = Image { name: self.add_image(name, &sheet), size: Picture(sheet).size() };
        let (image, count) = (self.image_attributes(&image), columns * rows);
        let more = |attributes: Attributes| attributes.with("tilecount", count).with("columns", columns);
        self.tileset(name, Size::new(side as i32, side as i32), count, more, |xml| {
            xml.empty("image", image);
            describe(xml);
        })
    }

    fn bake(&mut self, paint: &mut dyn FnMut(Area, u32) -> RgbaImage) -> Result<(), FileError> {
        let (terrain, side) = (&self.level.terrain, self.tile_pixels);
        let (mut numbers, mut baked) = (FxHashMap::<Vec<u8>, u32>::default(), Grid::<u32>::new(terrain.size()));
        let (part_side, mut tile) = ((PART_PIXELS / side).clamp(16, 128) as i32, Vec::new());
        let starts = |cells: i32| (0..cells).step_by(part_side as usize);
        let Size { width, height } = terrain.size();
        for corner in starts(height).flat_map(|y| starts(width).map(move |x| Cell::new(x, y))) {
            self.progress.report(self.file, "Baking the terrain", corner.y as usize, height as usize)?;
            let part = Area::new(corner, Size::new(part_side, part_side)).intersection(terrain.area());
            let around = Area { min: part.min.offset(-OVERHANG, -OVERHANG), end: part.end.offset(OVERHANG, OVERHANG) };
            if around.cells().all(|cell| terrain.get(cell).unwrap_or_default() == Glyph::AIR) {
                continue;
            }
            let picture = paint(part, side);
            let (row_bytes, tile_row_bytes) = (picture.width() as usize * 4, side as usize * 4);
            for cell in part.cells() {
                let [x, y] = [cell.x - corner.x, cell.y - corner.y].map(|tiles| tiles as usize * side as usize);
                tile.clear();
                for row in y..y + side as usize {
                    tile.extend_from_slice(&picture.as_raw()[row * row_bytes + x * 4..][..tile_row_bytes]);
                }
                if tile.as_chunks::<4>().0.iter().any(|pixel| pixel[3] > 0) {
                    let next = numbers.len() as u32 + 1;
                    baked.set(
                        cell,
                        numbers.get(&tile).copied().unwrap_or_else(|| *numbers.entry(tile.clone()).or_insert(next)),
                    );
                }
            }
        }
        let mut tiles: Vec<_> = numbers.into_iter().collect();
        tiles.sort_unstable_by_key(|(_, number)| *number);
        let tiles: Vec<_> =
            tiles.into_iter().filter_map(|(pixels, _)| RgbaImage::from_raw(side, side, pixels)).collect();
        // Every sheet but the last is full, so the tiles' numbers run on from one to the next.
        let (first, sheets) = (self.next_gid, tiles.chunks((SHEET_SIDE / side).pow(2) as usize));
        for (sheet, name) in sheets.zip(crate::names::numbered("terrain-art")) {
            self.sheet_of(&name, sheet, |_| {});
        }
        let settings = LayerSettings { name: "Terrain art".into(), ..LayerSettings::default() };
        let gid = |cell: Cell| baked.get(cell).filter(|number| *number > 0).map_or(0, |number| first + number - 1);
        self.tile_layer(&settings, &Table::from([xml::flag(native::BAKED)]), terrain.size(), gid);
        Ok(())
    }
}

/// Writes what an engine needs to know of a material, in the words that most of them use.
fn describe(xml: &mut Xml, tile: usize, material: &Material, side: f64) {
    let (kind, shape) = (&material.kind, material.shape);
    let mut properties = Table::from([xml::text(native::GLYPH, &material.glyph.to_string())]);
    let flags = [
        ("collides", shape.is_ground()),
        ("one_way", shape == Shape::OneWay),
        ("ladder", shape == Shape::Ladder),
        ("deadly", kind.deadly),
    ];
    properties.extend(flags.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| xml::flag(name)));
    let numbers = [("damage", kind.damage, 0.0), ("friction", kind.friction, 1.0), ("conveyor", kind.conveyor, 0.0)];
    properties.extend(
        numbers
            .into_iter()
            .filter(|(_, value, usual)| value != usual)
            .map(|(name, value, _)| (name.into(), Value::Number(value))),
    );
    xml.element("tile", attribute("id", tile).with("type", material.family.as_deref().unwrap_or_default()), |xml| {
        xml.properties(&properties);
        if !matches!(shape, Shape::Empty | Shape::Ladder) {
            let points: Vec<_> =
                outline(shape).iter().map(|corner| format!("{},{}", corner.x * side, corner.y * side)).collect();
            xml.element("objectgroup", attribute("draworder", "index"), |xml| {
                xml.element("object", attribute("id", 1).with("x", 0).with("y", 0), |xml| {
                    xml.empty("polygon", attribute("points", points.join(" ")))
                });
            });
        }
    });
}
