//! What a piece asks of the eight cells round its own.

/// A cell's neighbours, one bit each, clockwise from north.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Neighbours {
    /// Those of the same material.
    pub same: u8,
    /// Those that a sheet runs into with no edge.
    pub joined: u8,
    /// Those that are solid blocks or slopes.
    pub ground: u8,
    /// Those that are ground, or that hurt.
    pub solid: u8,
    /// Those that are air.
    pub air: u8,
}

impl Neighbours {
    fn map(self, change: impl Fn(u8) -> u8) -> Self {
        let [same, joined, ground, solid, air] =
            [self.same, self.joined, self.ground, self.solid, self.air].map(change);
        Self { same, joined, ground, solid, air }
    }

    /// With left and right swapped.
    pub fn mirrored(self) -> Self {
        self.map(|bits| bits.reverse_bits().rotate_left(1))
    }

    /// As they lie round something whose top points that way.
    pub fn seen_with_up(self, [dx, dy]: [i32; 2]) -> Self {
        let steps = COMPASS.iter().position(|step| *step == (dx, dy)).unwrap_or(0);
        self.map(|bits| bits.rotate_right(steps as u32))
    }
}

/// Where each bit of [`Neighbours`] lies.
pub const COMPASS: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
pub const NORTH: u8 = 1;
pub const EAST: u8 = 4;
pub const SOUTH: u8 = 16;
pub const WEST: u8 = 64;

/// A piece's `when`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Pattern {
    needed: Neighbours,
    barred: Neighbours,
}

impl Pattern {
    pub fn parse(text: &str) -> Result<Self, String> {
        let rows: Vec<Vec<char>> = text.split_whitespace().map(|row| row.chars().collect()).collect();
        if rows.len() != 3 || rows.iter().any(|row| row.len() != 3) || rows[1][1] != '#' {
            return Err(format!(
                "`when` is {text:?}: write three rows of three with `#` in the middle, as in \"?_? ?#? ???\""
            ));
        }
        let (mut needed, mut barred) = (Neighbours::default(), Neighbours::default());
        for (index, (dx, dy)) in COMPASS.into_iter().enumerate() {
            let bit = 1 << index;
            match rows[(dy + 1) as usize][(dx + 1) as usize] {
                '#' => needed.same |= bit,
                '.' => barred.same |= bit,
                'S' => needed.solid |= bit,
                '_' => (barred.same, barred.solid) = (barred.same | bit, barred.solid | bit),
                '-' => needed.air |= bit,
                '?' => {}
                other => return Err(format!("`when` holds {other:?}: use # . S _ - or ?")),
            }
        }
        Ok(Self { needed, barred })
    }

    /// With left and right swapped.
    pub fn mirrored(self) -> Self {
        Self { needed: self.needed.mirrored(), barred: self.barred.mirrored() }
    }

    /// Whether it fits only cells at the top of their material.
    pub fn is_on_top(&self) -> bool {
        (self.barred.same | self.needed.air) & NORTH != 0
    }

    #[inline]
    pub fn fits(&self, around: Neighbours) -> bool {
        let Self { needed, barred } = self;
        let lacking = needed.same & !around.same | needed.solid & !around.solid | needed.air & !around.air;
        lacking | barred.same & around.same | barred.solid & around.solid == 0
    }
}
