//! What the prover knows of a level without playing it. Lengths are in tiles and times in ticks.

mod band;
mod physique;
mod route;

use std::collections::BTreeMap;

use ledge_format::{Cell, Game, Glyph, Grid, Level, Shape};
use ledge_sim::{Rect, ThingKind, World};
use rustc_hash::FxHashMap;

pub(crate) use self::{
    band::Gap,
    physique::{Fall, LONGEST_FALL_TICKS, Physique},
    route::MoverRoute,
};

/// A bit for each colour of door. Colours past the last bit share it, which only makes the estimate more generous.
pub(crate) type Keys = u64;

/// A box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Bounds {
    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    pub fn grown(self, x: f64, y: f64) -> Self {
        Self { left: self.left - x, top: self.top - y, right: self.right + x, bottom: self.bottom + y }
    }
}

impl From<Rect> for Bounds {
    fn from(Rect { min, max }: Rect) -> Self {
        Self { left: min.x.to_f64(), top: min.y.to_f64(), right: max.x.to_f64(), bottom: max.y.to_f64() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Exit,
    Checkpoint,
    Crystal,
    /// With no bit if there is no door of its colour.
    Key(Keys),
    Door(Keys),
    Spring {
        height: f64,
    },
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Thing {
    pub role: Role,
    pub cell: Cell,
    pub bounds: Bounds,
}

pub(crate) struct Chart {
    /// The level at tick 0.
    pub world: World,
    pub physique: Physique,
    pub width: i32,
    pub height: i32,
    /// With the indices that the world gives them.
    pub things: Vec<Thing>,
    pub movers: Vec<MoverRoute>,
    /// Whether a spring or a mover lies so low that it can catch a body that is already under the level.
    has_cellar: bool,
    terrain: Grid<Glyph>,
    shapes: [Shape; 128],
    things_by_column: FxHashMap<i32, Vec<usize>>,
}

impl Chart {
    pub fn new(level: &Level, game: &Game, world: World) -> Self {
        let mut shapes = [Shape::Empty; 128];
        for material in game.all_materials().iter() {
            shapes[usize::from(material.glyph.byte())] = material.shape;
        }
        let mut colours = BTreeMap::new();
        for thing in world.things() {
            if let ThingKind::Door { colour } = thing.kind {
                let bit: Keys = 1 << colours.len().min(Keys::BITS as usize - 1);
                colours.entry(colour).or_insert(bit);
            }
        }
        let bit = |colour| colours.get(colour).copied().unwrap_or_default();
        let mut things_by_column = FxHashMap::<i32, Vec<usize>>::default();
        let things = world.things().map(|thing| {
            things_by_column.entry(thing.cell.x).or_default().push(thing.index);
            let role = match thing.kind {
                ThingKind::Exit => Role::Exit,
                ThingKind::Checkpoint => Role::Checkpoint,
                ThingKind::Crystal => Role::Crystal,
                ThingKind::Key { colour } => Role::Key(bit(colour)),
                ThingKind::Door { colour } => Role::Door(bit(colour)),
                ThingKind::Spring { height } => Role::Spring { height: f64::from(*height) },
                _ => Role::Sign,
            };
            Thing { role, cell: thing.cell, bounds: thing.bounds.into() }
        });
        let (things, physique): (Vec<_>, _) = (things.collect(), Physique::new(world.abilities(), level.size().height));
        let movers: Vec<_> = world.movers().map(|mover| MoverRoute::new(&mover, &world)).collect();
        let bottom = f64::from(level.size().height);
        let is_low_spring = |thing: &Thing| {
            matches!(thing.role, Role::Spring { .. }) && thing.bounds.bottom + physique.fall.top_speed() > bottom
        };
        Self {
            has_cellar: things.iter().any(is_low_spring) || movers.iter().any(|mover| mover.swept.bottom > bottom),
            things,
            things_by_column,
            physique,
            width: level.size().width,
            height: level.size().height,
            movers,
            terrain: level.terrain.clone(),
            shapes,
            world,
        }
    }

    /// Left and right of the level are walls. Above and below it is air.
    #[inline]
    pub fn shape(&self, x: i32, y: i32) -> Shape {
        match self.terrain.get(Cell::new(x, y)) {
            Some(glyph) => self.shapes[usize::from(glyph.byte() & 127)],
            None if (0..self.width).contains(&x) => Shape::Empty,
            None => Shape::Full,
        }
    }

    pub fn is_ladder(&self, x: i32, y: i32) -> bool {
        self.shape(x, y) == Shape::Ladder
    }

    /// Whether terrain holds up a body that stands in `cell`, be it on spikes.
    pub fn is_footing(&self, Cell { x, y }: Cell) -> bool {
        !matches!(self.shape(x, y), Shape::Full | Shape::Spikes) && self.shape(x, y + 1) != Shape::Empty
    }

    /// The things of `count` columns from `first` on, with their indices.
    pub fn things_in(&self, first: i32, count: i32) -> impl Iterator<Item = (usize, &Thing)> {
        let indices = (first..first + count).filter_map(|x| self.things_by_column.get(&x)).flatten();
        indices.map(|index| (*index, &self.things[*index]))
    }
}
