//! What each kind of terrain does, and which kinds a level holds.

use ledge_format::{Cell, Game, Glyph, Grid, Shape};
use ledge_sim::{Abilities, TICKS_PER_SECOND};

use super::Chart;

/// A material in one of its forms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tile {
    pub shape: Shape,
    /// Whether touching it hurts or kills.
    pub hurts: bool,
    pub is_deadly: bool,
    pub friction: f64,
    /// In tiles a tick, to the right.
    pub conveyor: f64,
    pub crumbles: bool,
    /// Whether a spell breaks it, in a game that has one.
    pub breaks: bool,
    pub regrows: bool,
}

impl Tile {
    pub const AIR: Self = Self {
        shape: Shape::Empty,
        hurts: false,
        is_deadly: false,
        friction: 1.0,
        conveyor: 0.0,
        crumbles: false,
        breaks: false,
        regrows: false,
    };
    const EDGE: Self = Self { shape: Shape::Full, ..Self::AIR };

    /// Whether it can vanish.
    pub fn is_fragile(&self) -> bool {
        self.crumbles || self.breaks
    }

    /// Whether bodies pass through it from every side.
    pub fn is_hollow(&self) -> bool {
        matches!(self.shape, Shape::Empty | Shape::Ladder | Shape::OneWay)
    }

    /// Whether it fills its cell for good.
    pub fn is_rock(&self) -> bool {
        self.shape == Shape::Full && !self.is_fragile()
    }

    /// How far below the cell's top its highest and its lowest surface is, between two offsets from its left edge.
    pub fn surface(&self, from: f64, to: f64) -> [f64; 2] {
        let Some([left, right]) = self.shape.slope().map(|ends| ends.map(|halves| 1.0 - f64::from(halves) / 2.0))
        else {
            return [if self.shape == Shape::Spikes { Abilities::SPIKES_TOP.to_f64() } else { 0.0 }; 2];
        };
        let [a, b] = [from, to].map(|x| left + (right - left) * x.clamp(0.0, 1.0));
        [a.min(b), a.max(b)]
    }
}

pub(crate) struct Ground {
    terrain: Grid<Glyph>,
    tiles: [Tile; 128],
    /// Each kind that the level holds.
    pub used: Vec<Tile>,
    pub has_slopes: bool,
    pub has_bricks: bool,
    pub has_belts: bool,
}

impl Ground {
    pub fn new(terrain: &Grid<Glyph>, game: &Game) -> Self {
        let mut tiles = [Tile::AIR; 128];
        for material in game.all_materials().iter() {
            let kind = &material.kind;
            tiles[usize::from(material.glyph.byte())] = Tile {
                shape: material.shape,
                hurts: kind.hurts(),
                is_deadly: kind.deadly,
                friction: kind.friction,
                conveyor: kind.conveyor / f64::from(TICKS_PER_SECOND),
                crumbles: kind.crumble_time.is_some(),
                breaks: kind.breakable && game.player.spell.enabled,
                regrows: kind.regrow_time.is_some(),
            };
        }
        let mut is_used = [false; 128];
        for (_, chunk) in terrain.chunks() {
            chunk.cells().iter().for_each(|glyph| is_used[usize::from(glyph.byte() & 127)] = true);
        }
        let used: Vec<_> = tiles.iter().zip(is_used).filter(|(_, is_used)| *is_used).map(|(tile, _)| *tile).collect();
        Self {
            terrain: terrain.clone(),
            tiles,
            has_slopes: used.iter().any(|tile| tile.shape.slope().is_some()),
            has_bricks: used.iter().any(|tile| tile.breaks),
            has_belts: used.iter().any(|tile| tile.conveyor != 0.0),
            used,
        }
    }
}

impl Chart {
    /// Left and right of the level are walls. Above and below it is air.
    #[inline]
    pub fn tile(&self, x: i32, y: i32) -> &Tile {
        match self.ground.terrain.get(Cell::new(x, y)) {
            Some(glyph) => &self.ground.tiles[usize::from(glyph.byte() & 127)],
            None if (0..self.width).contains(&x) => &Tile::AIR,
            None => &Tile::EDGE,
        }
    }

    #[inline]
    pub fn shape(&self, x: i32, y: i32) -> Shape {
        self.tile(x, y).shape
    }

    pub fn is_ladder(&self, x: i32, y: i32) -> bool {
        self.shape(x, y) == Shape::Ladder
    }

    /// Whether terrain holds up a body that stands in `cell`, be it on spikes. On a slope it stands in the cell above.
    pub fn is_footing(&self, Cell { x, y }: Cell) -> bool {
        let tile = self.tile(x, y);
        let is_beside_spikes = tile.shape != Shape::Spikes && tile.shape.points().is_some();
        (tile.is_hollow() || tile.is_fragile() || is_beside_spikes) && self.shape(x, y + 1) != Shape::Empty
    }

    /// Whether the player can jump off the side of that cell unhurt.
    pub fn is_wall(&self, x: i32, y: i32) -> bool {
        let tile = self.tile(x, y);
        tile.shape == Shape::Full && !tile.hurts && (0..self.width).contains(&x)
    }

    /// The side, -1 or 1, on which a body with its feet there is near enough to a wall to jump off it.
    pub fn wall_beside(&self, x: f64, y: f64) -> Option<i8> {
        let body = self.body_at(x, y).grown(Abilities::WALL_REACH.to_f64() - 0.01, -0.01);
        let is_wall =
            |x: f64| (body.top.floor() as i32..body.bottom.ceil() as i32).any(|y| self.is_wall(x.floor() as i32, y));
        [(-1, body.left), (1, body.right)].into_iter().find(|(_, edge)| is_wall(*edge)).map(|(side, _)| side)
    }

    /// Whether a spell could open a way sideways through that cell, without opening a floor or a ceiling.
    pub fn is_plug(&self, x: i32, y: i32) -> bool {
        self.tile(x, y).breaks && !self.tile(x, y - 1).is_hollow() && self.shape(x, y + 1) != Shape::Empty
    }

    /// Whether feet at that place may be on a slope.
    pub fn is_near_slope(&self, x: f64, y: f64) -> bool {
        let (half, row) = (self.physique.width / 2.0 + 0.01, y.floor() as i32);
        let mut columns = (x - half).floor() as i32..=(x + half).floor() as i32;
        self.ground.has_slopes && columns.any(|x| (row - 1..=row).any(|y| self.shape(x, y).slope().is_some()))
    }

    /// What is under the middle of feet at that place, or else under their edges.
    pub fn tile_under(&self, x: f64, y: f64) -> &Tile {
        let half = self.physique.width / 2.0 - 0.01;
        let mut tiles = [x, x - half, x + half].into_iter().map(|x| self.tile(x.floor() as i32, y.floor() as i32));
        tiles.find(|tile| tile.shape != Shape::Empty).unwrap_or(&Tile::AIR)
    }
}
