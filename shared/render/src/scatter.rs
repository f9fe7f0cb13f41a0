//! Random-looking numbers that depend on a place alone, so that a level always looks the same.

use ledge_format::Cell;

/// A number from 0 up to 1 for a cell. Each `salt` gives an unrelated one.
pub fn roll(cell: Cell, salt: u32) -> f32 {
    let mut bits = (cell.x as u32).wrapping_mul(0x9e37_79b1)
        ^ (cell.y as u32).wrapping_mul(0x85eb_ca6b).rotate_left(13)
        ^ salt.wrapping_mul(0xc2b2_ae35);
    for factor in [0x7feb_352d_u32, 0x846c_a68b] {
        bits = (bits ^ (bits >> 16)).wrapping_mul(factor);
    }
    ((bits ^ (bits >> 16)) >> 8) as f32 / (1 << 24) as f32
}

/// A wave between -1 and 1 with that many radians a second, which stays smooth however late it is.
pub fn wave(time: f64, speed: f32, phase: f32) -> f32 {
    (time * f64::from(speed) + f64::from(phase)).sin() as f32
}
