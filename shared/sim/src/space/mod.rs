//! All that stands in a body's way on one tick: terrain, closed doors and movers.

mod free_place;
mod sight;
mod sweep;
mod terrain;

pub(crate) use self::{
    sweep::{Hit, Platforms},
    terrain::{SPIKES_TOP, Terrain},
};
use crate::{
    Fixed, Rect, ThingKind, Vector,
    bits::Bits,
    body::Ground,
    layout::{Fixture, Layout, MoverPlace},
};

/// A level's doors, springs and movers as they are now.
#[derive(Clone, Copy)]
pub(crate) struct Fixtures<'a> {
    pub layout: &'a Layout,
    pub movers: &'a [MoverPlace],
    /// The things that are taken or open.
    pub used: &'a Bits,
}

#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    pub terrain: &'a Terrain,
    fixtures: Option<&'a Fixtures<'a>>,
    movers: Movers,
}

/// Where a space has its movers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Movers {
    Moved,
    /// They have made only the vertical part of this tick's move.
    Halfway,
    Absent,
}

/// A closed door or a mover.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub bounds: Rect,
    pub shift: Vector,
    pub one_way: bool,
    /// What a body on top of it stands on.
    pub ground: Ground,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spring {
    pub thing: u32,
    pub trigger: Rect,
    pub height: i32,
}

impl<'a> Space<'a> {
    #[inline]
    pub fn new(terrain: &'a Terrain, fixtures: &'a Fixtures<'a>) -> Self {
        Self {
            terrain,
            fixtures: Some(fixtures).filter(|fixtures| !fixtures.layout.fixtures.is_empty()),
            movers: Movers::Moved,
        }
    }

    #[inline]
    pub fn of_terrain(terrain: &'a Terrain) -> Self {
        Self { terrain, fixtures: None, movers: Movers::Moved }
    }

    /// A space that is right within `area`, and quicker to ask where that holds only terrain.
    #[inline]
    pub fn within(self, area: Rect) -> Self {
        let mut any = false;
        self.visit(area, |fixtures, fixture| {
            any |= match fixture {
                Fixture::Mover(index) => fixtures.movers[index as usize].bounds.overlaps(area),
                Fixture::Door(_) | Fixture::Spring(_) => true,
            }
        });
        if any { self } else { Self::of_terrain(self.terrain) }
    }

    #[inline]
    pub fn is_only_terrain(self) -> bool {
        self.fixtures.is_none()
    }

    /// Whether no door, spring or mover ever comes into `area`.
    pub fn is_always_only_terrain(self, area: Rect) -> bool {
        let mut any = false;
        self.visit(area, |_, _| any = true);
        !any
    }

    /// The space between the movers' vertical move and their horizontal one.
    pub fn halfway(self) -> Self {
        Self { movers: Movers::Halfway, ..self }
    }

    pub fn without_movers(self) -> Self {
        Self { movers: Movers::Absent, ..self }
    }

    #[inline]
    fn visit(self, area: Rect, mut found: impl FnMut(&Fixtures<'_>, Fixture)) {
        if let Some(fixtures) = self.fixtures {
            let cells = area.grown(Fixed::EPSILON, Fixed::EPSILON).cells();
            fixtures.layout.fixtures.visit(cells, |fixture| found(fixtures, fixture));
        }
    }

    /// Calls `found` for each block that touches `area` or did a tick ago, and perhaps for others nearby.
    #[inline]
    pub fn blocks(self, area: Rect, mut found: impl FnMut(Block)) {
        self.visit(area, |fixtures, fixture| match fixture {
            Fixture::Door(index) if !fixtures.used.contains(index) => {
                let bounds = fixtures.layout.things[index as usize].bounds;
                found(Block { bounds, shift: Vector::ZERO, one_way: false, ground: Ground::Door });
            }
            Fixture::Mover(index) if self.movers != Movers::Absent => {
                let MoverPlace { bounds, shift } = fixtures.movers[index as usize];
                let bounds = if self.movers == Movers::Halfway {
                    bounds.shifted(Vector::new(-shift.x, Fixed::ZERO))
                } else {
                    bounds
                };
                let one_way = fixtures.layout.tracks[index as usize].one_way;
                found(Block { bounds, shift, one_way, ground: Ground::Mover(index) });
            }
            _ => {}
        });
    }

    /// Calls `found` for each spring whose trigger overlaps `area`.
    #[inline]
    pub fn springs(self, area: Rect, mut found: impl FnMut(Spring)) {
        self.visit(area, |fixtures, fixture| {
            if let Fixture::Spring(index) = fixture
                && let thing = &fixtures.layout.things[index as usize]
                && let ThingKind::Spring { height } = thing.kind
                && thing.bounds.overlaps(area)
            {
                found(Spring { thing: index, trigger: thing.bounds, height });
            }
        });
    }

    /// How far `ground` moved during this tick.
    #[inline]
    pub fn shift_of(self, ground: Ground) -> Vector {
        match (ground, self.fixtures) {
            (Ground::Mover(index), Some(fixtures)) => fixtures.movers[index as usize].shift,
            _ => Vector::ZERO,
        }
    }

    /// Whether `bounds` overlaps nothing solid.
    pub fn is_free(self, bounds: Rect) -> bool {
        let mut obstacles = bounds.cells().cells().filter_map(|cell| self.terrain.obstacle(cell));
        let mut free = obstacles.all(|obstacle| obstacle.one_way || !obstacle.bounds.overlaps(bounds));
        if free {
            self.blocks(bounds, |block| free &= block.one_way || !block.bounds.overlaps(bounds));
        }
        free
    }
}
