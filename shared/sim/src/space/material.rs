//! What each material does to bodies, in ticks and fixed-point numbers.

use ledge_format::{Material, Materials, Shape};

use crate::{
    Fixed,
    tuning::{DEADLY, life, per_tick, ticks},
};

/// What every move asks of a material.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tile {
    pub shape: Shape,
    pub hides: bool,
    pub damage: u32,
}

impl Tile {
    pub const AIR: Self = Self { shape: Shape::Empty, hides: false, damage: 0 };
    pub const EDGE: Self = Self { shape: Shape::Full, ..Self::AIR };

    pub fn of(Material { shape, kind, .. }: &Material) -> Self {
        Self { shape: *shape, hides: kind.hides, damage: if kind.deadly { DEADLY } else { life(kind.damage) } }
    }

    /// Whether a body that moves up or sideways can meet it within its cell.
    pub fn is_inset(self) -> bool {
        self.shape.slope().is_some() || self.shape.points().is_some() && self.shape != Shape::Spikes
    }

    /// Whether it hurts what is inside it, as lava does.
    #[inline]
    pub fn is_pool(self) -> bool {
        self.damage > 0 && matches!(self.shape, Shape::Empty | Shape::Ladder)
    }
}

/// What only some materials do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effects {
    /// The player's grip as a share of the usual, if it differs.
    pub friction: Option<Fixed>,
    pub belt_speed: Fixed,
    pub crumble_ticks: Option<u32>,
    pub breakable: bool,
    pub regrow_ticks: Option<u32>,
}

impl Effects {
    pub fn of(Material { kind, .. }: &Material) -> Self {
        Self {
            friction: Some(Fixed::from_f64(kind.friction)).filter(|share| *share != Fixed::ONE),
            belt_speed: per_tick(kind.conveyor),
            crumble_ticks: kind.crumble_time.map(ticks),
            breakable: kind.breakable,
            regrow_ticks: kind.regrow_time.map(ticks),
        }
    }

    pub fn is_fragile(self) -> bool {
        self.breakable || self.crumble_ticks.is_some()
    }
}

/// Which effects any of a game's materials has, so that play looks for no others.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Declared {
    pub pools: bool,
    pub friction: bool,
    pub belts: bool,
    pub crumbling: bool,
    pub breaking: bool,
}

impl Declared {
    pub fn in_any(materials: &Materials) -> Self {
        let any = |has: fn(Effects) -> bool| materials.iter().map(Effects::of).any(has);
        Self {
            pools: materials.iter().map(Tile::of).any(Tile::is_pool),
            friction: any(|effects| effects.friction.is_some()),
            belts: any(|effects| effects.belt_speed != Fixed::ZERO),
            crumbling: any(|effects| effects.crumble_ticks.is_some()),
            breaking: any(|effects| effects.breakable),
        }
    }
}
