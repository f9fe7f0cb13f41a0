//! Tiled's global tile numbers, whose top bits are flips.

use ledge_format::art::Flips;

/// The bits of a tile's global number that are not flips. The fourth flip turns only hexagons.
pub(crate) const NUMBER_BITS: u32 = 0x0fff_ffff;

/// A global number without its flips, and the flips.
pub(crate) fn split_flips(gid: u32) -> (u32, Flips) {
    let bit = |nth: u32| gid >> nth & 1 == 1;
    (gid & NUMBER_BITS, Flips { horizontal: bit(31), vertical: bit(30), diagonal: bit(29) })
}

/// The reverse of [`split_flips`].
pub(crate) fn with_flips(number: u32, flips: Flips) -> u32 {
    number | u32::from(flips.horizontal) << 31 | u32::from(flips.vertical) << 30 | u32::from(flips.diagonal) << 29
}
