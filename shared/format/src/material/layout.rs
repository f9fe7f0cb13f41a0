//! The common arrangements of autotile sheets.

use crate::{Size, choice};

const NORTH: u8 = 1;
const EAST: u8 = 4;
const SOUTH: u8 = 16;
const WEST: u8 = 64;

choice! {
    /// Which tile lies where on an autotile sheet.
    pub enum Layout {
        /// 47 tiles in 12 columns and 4 rows, as in Godot's "3x3 minimal" template.
        Blob12x4,
        /// 47 tiles packed into 7 columns and 7 rows, starting with the lone block.
        Blob7x7,
        /// 16 tiles chosen by the four sides: a column, a block of three by three, and below them a lone tile and a row.
        Sides4x4,
        /// 16 tiles chosen by the four corners and drawn half a cell off the grid: the dual grid.
        Corners4x4,
        /// A block of three by three. Thin ground is put together from halves of its edges.
        Block3x3,
        /// A left end, a middle and a right end, as for a platform.
        Row3x1,
        /// A surface above a body, as for lava or turf.
        Column1x2,
        /// One tile for every cell.
        Single,
    }
}

/// No cell has only a diagonal neighbour, so this marks an unused tile.
const UNUSED: u8 = 2;

#[rustfmt::skip]
const BLOB_12X4: [u8; 48] = [
    16, 20, 84, 80, 213,  92, 116,  87, 28, 125,    124, 112,
    17, 21, 85, 81,  29, 127, 253, 113, 31, 119, UNUSED, 245,
     1,  5, 69, 65,  23, 223, 247, 209, 95, 255,    221, 241,
     0,  4, 68, 64, 117,  71, 197,  93,  7, 199,    215, 193,
];

#[rustfmt::skip]
const BLOB_7X7: [u8; 49] = [
         0,   4,  92, 124, 116,  80, UNUSED,
        16,  20,  87, 223, 241,  21,  64,
        29, 117,  85,  71, 221, 125, 112,
        31, 253, 113,  28, 127, 247, 209,
        23, 199, 213,  95, 255, 245,  81,
         5,  84,  93, 119, 215, 193,  17,
    UNUSED,   1,   7, 197,  69,  68,  65,
];

const SIDES_4X4: [u8; 16] = [16, 20, 84, 80, 17, 21, 85, 81, 1, 5, 69, 65, 0, 4, 68, 64];

const CORNERS_4X4: [u8; 16] = [32, 10, 168, 40, 136, 42, 170, 162, 2, 130, 138, 160, 0, 8, 34, 128];

impl Layout {
    /// All of them.
    pub const ALL: [Self; 8] = [
        Self::Blob12x4,
        Self::Blob7x7,
        Self::Sides4x4,
        Self::Corners4x4,
        Self::Block3x3,
        Self::Row3x1,
        Self::Column1x2,
        Self::Single,
    ];

    /// What designers call it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Blob12x4 => "47 tiles, 12 × 4",
            Self::Blob7x7 => "47 tiles, 7 × 7",
            Self::Sides4x4 => "16 tiles, by sides",
            Self::Corners4x4 => "16 tiles, by corners",
            Self::Block3x3 => "A block, 3 × 3",
            Self::Row3x1 => "Ends and middle, 3 × 1",
            Self::Column1x2 => "Top and body, 1 × 2",
            Self::Single => "One tile",
        }
    }

    /// Its columns and rows.
    pub fn tiles(self) -> Size {
        match self {
            Self::Blob12x4 => Size::new(12, 4),
            Self::Blob7x7 => Size::new(7, 7),
            Self::Sides4x4 | Self::Corners4x4 => Size::new(4, 4),
            Self::Block3x3 => Size::new(3, 3),
            Self::Row3x1 => Size::new(3, 1),
            Self::Column1x2 => Size::new(1, 2),
            Self::Single => Size::new(1, 1),
        }
    }

    /// Whether a sheet of that size in pixels divides into its square tiles.
    pub fn fits(self, sheet: Size) -> bool {
        let Size { width: columns, height: rows } = self.tiles();
        sheet.width % columns == 0 && sheet.width / columns * rows == sheet.height
    }

    /// The number of the tile, counted row by row, for a cell with those neighbours of its own material: one bit
    /// each, clockwise from north. For [`Layout::Corners4x4`] they are the four cells diagonal to a corner.
    pub fn tile_for(self, neighbours: u8) -> usize {
        let sides = neighbours & (NORTH | EAST | SOUTH | WEST);
        // A diagonal neighbour only shows between two that are joined.
        let blob = sides | neighbours & sides.rotate_left(1) & sides.rotate_right(1);
        let third = |before: u8, after: u8| if sides & before == 0 { 0 } else { 1 + usize::from(sides & after == 0) };
        let (table, key): (&[u8], _) = match self {
            Self::Blob12x4 => (&BLOB_12X4, blob),
            Self::Blob7x7 => (&BLOB_7X7, blob),
            Self::Sides4x4 => (&SIDES_4X4, sides),
            Self::Corners4x4 => (&CORNERS_4X4, neighbours ^ sides),
            Self::Block3x3 => return third(NORTH, SOUTH) * 3 + third(WEST, EAST),
            Self::Row3x1 => return third(WEST, EAST),
            Self::Column1x2 => return usize::from(sides & NORTH != 0),
            Self::Single => return 0,
        };
        table.iter().position(|&entry| entry == key).unwrap_or_default()
    }
}
