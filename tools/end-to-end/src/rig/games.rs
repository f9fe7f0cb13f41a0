//! Games of any size to measure on: caves with three kinds of art layer, much as an imported map has them.

use std::{
    fs,
    ops::Range,
    path::{Path, PathBuf},
};

use ledge_format::{
    Cell, Entity, EntityId, Game, Glyph, Grid, Level, Size,
    art::{Layer, LayerSettings, Stack},
    entity::{Crystal, Door, Exit, Light, Monster, Mover, Prop, Start, Switch},
};

const GAME: &str = r#"Game(
    version: 1,
    title: "Measured",
    materials: {"ice": (glyph: "I", friction: 0.1)},
    entity_types: {"Coin": (effect: Collect, fields: [(name: "worth", kind: Number)])},
)"#;
/// The rock in these columns is of the game's own material.
const ICY_COLUMNS: Range<i32> = 80..90;

/// How much of everything a game has.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// The size of its first level.
    pub size: Size,
    /// That level's art layers.
    pub layers: usize,
    /// Its entities. Of every twenty there is a monster, a prop, one of the game's own type, and a switch wired to a
    /// door. The rest are crystals.
    pub entities: usize,
    /// Its lights.
    pub lights: usize,
    /// Its movers.
    pub movers: usize,
    /// The game's levels. All but the first are of the usual size.
    pub levels: usize,
    /// The pixels along a side of its tileset's sheet, and of its props' picture.
    pub picture_side: u32,
}

/// Whether a cell is rock. The corner of a large level is the same as a small one.
fn is_rock(cell: Cell) -> bool {
    let (x, y) = (cell.x as f32, cell.y as f32);
    let is_landing = cell.x < 12 && cell.y < 8;
    if is_landing {
        cell.y == 7
    } else {
        (x * 0.21 + (y * 0.13).sin() * 2.0).sin() + (y * 0.33 + (x * 0.011).sin() * 9.0).sin() > 0.5
    }
}

/// Where a door hangs that is placed in a cell of air. In mid-air, monsters would land on it.
fn under_the_ceiling(cell: Cell) -> Cell {
    let top = (1..=cell.y).rev().find(|y| is_rock(Cell::new(cell.x, y - 1)));
    Cell::new(cell.x, top.unwrap_or(0))
}

impl Recipe {
    /// A game that a designer would call ordinary.
    pub const USUAL: Self = Self {
        size: Size::new(300, 60),
        layers: 3,
        entities: 400,
        lights: 40,
        movers: 10,
        levels: 8,
        picture_side: 1024,
    };

    /// The entity type that the game declares.
    pub const OWN_TYPE: &str = "Coin";

    /// The glyph of the material that the game declares.
    pub fn own_glyph() -> Glyph {
        Glyph::try_from('I').expect("that is a glyph")
    }

    /// The rules of every such game.
    pub fn game() -> Game {
        Game::parse(GAME).expect("the game is sound")
    }

    /// Each input's name, the input that has a tenth as much, and what it is.
    pub fn series() -> Vec<(&'static str, Option<&'static str>, Self)> {
        let usual = Self::USUAL;
        let sized = |width, height| Self { size: Size::new(width, height), ..usual };
        let crowd = |entities| Self { layers: 0, entities, ..sized(2048, 1024) };
        vec![
            ("usual", None, usual),
            ("cells", Some("usual"), sized(1000, 180)),
            ("entities", Some("usual"), Self { entities: 10 * usual.entities, ..usual }),
            ("lights", Some("usual"), Self { lights: 10 * usual.lights, ..usual }),
            ("movers", Some("usual"), Self { movers: 10 * usual.movers, ..usual }),
            ("layers", Some("usual"), Self { layers: 10 * usual.layers, ..usual }),
            ("levels", Some("usual"), Self { levels: 10 * usual.levels, ..usual }),
            ("pictures", Some("usual"), Self { picture_side: 3232, ..usual }),
            ("map-648", None, sized(648, 648)),
            ("map-2048", Some("map-648"), sized(2048, 2048)),
            ("crowd-20000", None, crowd(19_980)),
            ("crowd-200000", Some("crowd-20000"), crowd(199_800)),
            ("largest", None, Self { entities: 199_800, ..sized(8192, 4096) }),
        ]
    }

    /// Its first level.
    pub fn level(&self) -> Level {
        let mut level = Level::new(self.size);
        level.terrain = Grid::from_rows(self.size, |y, row| {
            for (glyph, x) in row.iter_mut().zip(0..).filter(|(_, x)| is_rock(Cell::new(*x, y))) {
                *glyph = if ICY_COLUMNS.contains(&x) { Self::own_glyph() } else { Glyph::SOLID };
            }
        });
        level.layers = (0..self.layers).map(|index| layer(index, &level.terrain)).collect();
        let mut random = fastrand::Rng::with_seed(1);
        let mut air = || loop {
            let cell = Cell::new(random.i32(12..self.size.width), random.i32(0..self.size.height));
            if !is_rock(cell) {
                return cell;
            }
        };
        let text = r#"Level(version: 1, terrain: ["."], entities: {"own": Coin(at: (0, 0), worth: 5)})"#;
        let own = Level::parse(text, &Self::game()).expect("the level is sound").entities["own"].clone();
        let mut entities: Vec<Entity> = (0..self.entities)
            .map(|number| (number % 20, air()))
            .map(|(kind, at)| match kind {
                0 => Monster { at, kind: "mouster".into(), ..Monster::default() }.into(),
                1 => Prop { image: "prop.png".into(), at: at.corner(), ..Prop::default() }.into(),
                2 => own.translated(at.x, at.y),
                3 => Door { at: under_the_ceiling(at), height: 1, ..Door::default() }.into(),
                4 => Switch { at, ..Switch::default() }.into(),
                _ => Crystal { at, ..Crystal::default() }.into(),
            })
            .collect();
        entities.extend((0..self.lights).map(|_| Entity::from(Light { at: air(), ..Light::default() })));
        let mover = |at: Cell| Entity::from(Mover { at, path: vec![at.offset(6, 0)], ..Mover::default() });
        entities.extend((0..self.movers).map(|_| mover(air())));
        entities.push(Start { at: Cell::new(2, 6), ..Start::default() }.into());
        entities.push(Exit { at: Cell::new(10, 6), ..Exit::default() }.into());
        let mut last = None;
        for entity in entities {
            let id = EntityId::fresh(&level.entities, &mut random);
            let before = last.replace(id.clone());
            level.entities.insert(id, if entity.is_source() { entity.with_wires(before) } else { entity });
        }
        level
    }

    /// Writes the game into `folder`, and returns the files of its levels.
    pub fn write(&self, folder: &Path) -> Vec<PathBuf> {
        let write = |name: &str, text: &str| {
            let path = folder.join(name);
            path.parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| fs::write(&path, text))
                .expect("the folder is writable");
            path
        };
        write("game.ron", GAME);
        write("assets/tilesets/tiles.ron", r#"Tileset(version: 1, image: "tiles.png")"#);
        let pixel = |x: u32, y: u32| {
            // The layers use the first twelve tiles, which are four of each kind.
            let (x, y) = (x % 64, (y % 16) + (x / 64 + y / 16) % 3 * 16);
            let shows = [true, (x % 16).abs_diff(8) + (y % 16).abs_diff(8) < 7, (x + y) % 7 < 2][y as usize / 16];
            image::Rgba([40 + (x + y * 2) as u8, 60 + y as u8 * 3, 90 + x as u8 % 16, if shows { 255 } else { 0 }])
        };
        let picture = image::RgbaImage::from_fn(self.picture_side, self.picture_side, pixel);
        for name in ["assets/tiles.png", "assets/prop.png"] {
            picture.save(folder.join(name)).expect("the folder is writable");
        }
        let [first, usual] = [self, &Self::USUAL].map(|recipe| recipe.level().to_text(&Self::game()));
        (0..self.levels)
            .map(|number| write(&format!("levels/{number}.ron"), if number == 0 { &first } else { &usual }))
            .collect()
    }
}

/// A wall behind everything, blocks on the rock, or specks. One tile in five is a variant.
fn layer(index: usize, terrain: &Grid<Glyph>) -> Layer {
    let kind = index % 3;
    let settings = LayerSettings {
        name: format!("Layer {index}").into(),
        tileset: Some("tiles".into()),
        front: kind == 2,
        ..LayerSettings::default()
    };
    let tile = |variant| Stack::parse(&format!("tiles:{}", kind * 4 + variant), None).expect("that is a tile");
    let (tiles, mut random) = ([0, 1, 2, 3].map(tile), fastrand::Rng::with_seed(index as u64));
    let mut layer = Layer::new(settings, terrain.size());
    for (cell, glyph) in terrain.area().cells().zip(terrain.values()) {
        let chance = random.usize(..16);
        if [true, glyph == Glyph::SOLID, chance == 0][kind] {
            layer.set(cell, &tiles[chance.saturating_sub(12)]);
        }
    }
    layer
}
