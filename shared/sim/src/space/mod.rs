//! All that stands in a body's way on one tick: terrain, closed doors and movers.

mod free_place;
mod material;
mod sight;
mod slope;
mod sweep;
mod terrain;

pub(crate) use self::{
    slope::Slope,
    sweep::{Hit, Platforms, WALL_REACH},
    terrain::{SPIKES_TOP, Terrain},
};
use crate::{
    Fixed, Rect, Vector,
    bits::Bits,
    body::{Body, Ground},
    layout::{Fixture, Layout, MoverPlace},
};

/// A level's doors, springs, plates and movers as they are now.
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
    pub height: Fixed,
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
                _ => true,
            }
        });
        if any { self } else { Self::of_terrain(self.terrain) }
    }

    #[inline]
    pub fn is_only_terrain(self) -> bool {
        self.fixtures.is_none()
    }

    /// Whether no door, spring, plate or mover ever comes into `area`.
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
            if let Fixture::Spring(index) = fixture {
                self.spring_within(fixtures, index, area).into_iter().for_each(&mut found);
            }
        });
    }

    /// The same for the things that bounce only the player.
    #[inline]
    pub fn bouncers(self, area: Rect, mut found: impl FnMut(Spring)) {
        self.visit(area, |fixtures, fixture| {
            if let Fixture::Bouncer(index) = fixture {
                self.spring_within(fixtures, index, area).into_iter().for_each(&mut found);
            }
        });
    }

    #[inline]
    pub fn has_bouncers(self) -> bool {
        self.fixtures.is_some_and(|fixtures| fixtures.layout.has_bouncers)
    }

    fn spring_within(self, fixtures: &Fixtures<'_>, index: u32, area: Rect) -> Option<Spring> {
        let thing = &fixtures.layout.things[index as usize];
        let (trigger, height) = (thing.bounds_on(self.terrain), thing.launch_height()?);
        trigger.overlaps(area).then_some(Spring { thing: index, trigger, height })
    }

    /// Calls `found` for each plate that `body` stands on.
    #[inline]
    pub fn plates(self, body: &Body, mut found: impl FnMut(u32)) {
        if body.is_grounded() && self.fixtures.is_some_and(|fixtures| fixtures.layout.has_plates) {
            let is_held_aloft = self.terrain.has_slope_at_feet(body.bounds());
            let weight = body.bounds().deepened(if is_held_aloft { body.size.x / 2 } else { Fixed::ZERO });
            self.visit(weight, |fixtures, fixture| {
                if let Fixture::Plate(index) = fixture
                    && fixtures.layout.things[index as usize].bounds_on(self.terrain).overlaps(weight)
                {
                    found(index);
                }
            });
        }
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
        let mut free = obstacles.all(|obstacle| !obstacle.blocks(bounds));
        if free {
            self.blocks(bounds, |block| free &= block.one_way || !block.bounds.overlaps(bounds));
        }
        free
    }
}
