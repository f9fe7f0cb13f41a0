//! The colours of each theme. Lists of shades run from dark to light.

use glam::Vec4;

use crate::paint::hex;

pub struct Palette {
    pub name: &'static str,
    /// Whether its rock is columns of basalt with fire between them.
    pub volcanic: bool,
    /// Outlines and cracks.
    pub ink: Vec4,
    pub rock: [Vec4; 3],
    /// What grows on the tops that can be walked on.
    pub moss: [Vec4; 4],
    pub leaves: [Vec4; 3],
    /// The first is also the colour of crystal blocks.
    pub gems: [[Vec4; 3]; 2],
    pub timber: [Vec4; 3],
    /// From the zenith down to the horizon.
    pub sky: [Vec4; 4],
    pub nebula: [Vec4; 2],
    pub moon: Vec4,
    pub fog: Vec4,
    /// The rock of the background, from near to far.
    pub distance: [Vec4; 3],
}

/// What hurts is the same in every theme.
pub const DANGER: [Vec4; 4] = [hex(0x5c0f2e), hex(0xe0284c), hex(0xff6a66), hex(0xffe9dc)];

pub const CAVE: Palette = Palette {
    name: "cave",
    volcanic: false,
    ink: hex(0x0d0b22),
    rock: [hex(0x2c2a58), hex(0x565390), hex(0x8784bd)],
    moss: [hex(0x0f5560), hex(0x169a8e), hex(0x3fdcb4), hex(0xbdffdf)],
    leaves: [hex(0x0b3346), hex(0x16707a), hex(0x4cc4a8)],
    gems: [[hex(0x16428f), hex(0x2fa8dc), hex(0xc4f8ff)], [hex(0x4d1d86), hex(0xc04ee0), hex(0xffd0f8)]],
    timber: [hex(0x5a3230), hex(0xb0744a), hex(0xf4cb8c)],
    sky: [hex(0x090a26), hex(0x171a4c), hex(0x2b3878), hex(0x4577a0)],
    nebula: [hex(0x7a3fa8), hex(0x2f9ab4)],
    moon: hex(0xdcecff),
    fog: hex(0x355c8e),
    distance: [hex(0x151738), hex(0x212859), hex(0x2c3a76)],
};

pub const EMBER: Palette = Palette {
    name: "ember",
    volcanic: true,
    ink: hex(0x140810),
    rock: [hex(0x33202f), hex(0x634455), hex(0x96707a)],
    moss: [hex(0x6e2c1c), hex(0xb85c22), hex(0xe8a53c), hex(0xffe9a6)],
    leaves: [hex(0x34200f), hex(0x74561f), hex(0xc4a648)],
    gems: [[hex(0x8a4a10), hex(0xe8a422), hex(0xfff4bc)], [hex(0x8a3208), hex(0xff8420), hex(0xffe09a)]],
    timber: [hex(0x34404e), hex(0x7690a0), hex(0xd2e6e8)],
    sky: [hex(0x120718), hex(0x2c1030), hex(0x5a2040), hex(0x8c4440)],
    nebula: [hex(0x8a2c5c), hex(0xc8683a)],
    moon: hex(0xffd9ac),
    fog: hex(0x5c2c3e),
    distance: [hex(0x1e0e20), hex(0x331630), hex(0x48203a)],
};

/// The colour that lies `share` of the way through a list of shades.
pub fn shade(shades: &[Vec4], share: f32) -> Vec4 {
    let place = share.clamp(0.0, 0.9999) * (shades.len() - 1) as f32;
    shades[place as usize].lerp(shades[place as usize + 1], place.fract())
}
