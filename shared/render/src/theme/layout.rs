//! The common arrangements of autotile sheets.

use ledge_format::{Size, choice};

use super::pattern::{EAST, NORTH, SOUTH, WEST};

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
    pub const ALL: [Self; 4] = [Self::Blob12x4, Self::Blob7x7, Self::Sides4x4, Self::Corners4x4];

    /// Its columns and rows.
    pub fn tiles(self) -> Size {
        match self {
            Self::Blob12x4 => Size::new(12, 4),
            Self::Blob7x7 => Size::new(7, 7),
            Self::Sides4x4 | Self::Corners4x4 => Size::new(4, 4),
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
        let (table, key): (&[u8], _) = match self {
            Self::Blob12x4 => (&BLOB_12X4, blob),
            Self::Blob7x7 => (&BLOB_7X7, blob),
            Self::Sides4x4 => (&SIDES_4X4, sides),
            Self::Corners4x4 => (&CORNERS_4X4, neighbours ^ sides),
        };
        table.iter().position(|&entry| entry == key).unwrap_or_default()
    }
}
