//! The kinds of particle that effects are made of.

use glam::Vec4;
use ledge_render::{Blend, actors::Speck, hex};

use super::particle::Style;

pub const FIRE: Vec4 = hex(0xff8420);
pub const PAIN: Vec4 = hex(0xff5a50);
pub const CRYSTAL: Vec4 = hex(0x58d8ff);
pub const SPIRIT: Vec4 = hex(0x58f0c8);
pub const STARLIGHT: Vec4 = hex(0xffc050);

fn light(speck: Speck, seconds: f32, sides: [f32; 2], colour: Vec4) -> Style {
    let colours = [colour.lerp(Vec4::ONE, 0.15), colour];
    Style { speck, blend: Blend::Additive, seconds, sides, colours, flatness: 1.0, gravity: 0.0, drag: 0.0 }
}

pub fn dust(side: f32) -> Style {
    let colours = [hex(0xf4ecf0).with_w(0.8), hex(0xb8acc8).with_w(0.4)];
    Style {
        blend: Blend::Alpha,
        colours,
        gravity: -1.5,
        drag: 0.11,
        ..light(Speck::Puff, 0.42, [side * 0.5, side], Vec4::ONE)
    }
}

pub fn smoke(side: f32) -> Style {
    Style { colours: [hex(0x2c1830), hex(0x585078).with_w(0.7)], seconds: 0.85, gravity: -4.0, ..dust(side) }
}

/// Solid fire, for [`flame`] to brighten. On a pale background, light alone would turn white.
pub fn fireball(side: f32) -> Style {
    Style { blend: Blend::Alpha, colours: [hex(0xff7a18), hex(0xa81c20)], seconds: 0.5, ..flame(side) }
}

pub fn flame(side: f32) -> Style {
    let colours = [hex(0xffa020).with_w(0.7), hex(0xd02000).with_w(0.6)];
    Style { colours, gravity: -6.0, drag: 0.12, ..light(Speck::Puff, 0.42, [side, side * 0.45], FIRE) }
}

pub fn spark(colour: Vec4) -> Style {
    Style { flatness: 0.7, gravity: 14.0, drag: 0.07, ..light(Speck::Streak, 0.4, [0.65, 0.18], colour) }
}

pub fn ember(colour: Vec4) -> Style {
    Style { blend: Blend::Alpha, gravity: -2.5, drag: 0.06, ..light(Speck::Disc, 0.55, [0.13, 0.03], colour) }
}

pub fn twinkle(colour: Vec4) -> Style {
    Style { gravity: -1.5, drag: 0.08, ..light(Speck::Twinkle, 0.7, [0.5, 0.08], colour) }
}

pub fn shard(colour: Vec4) -> Style {
    let solid = Style { blend: Blend::Alpha, colours: [colour; 2], ..light(Speck::Shard, 0.65, [0.3, 0.16], colour) };
    Style { gravity: 20.0, drag: 0.03, ..solid }
}

pub fn ring(side: f32, colour: Vec4) -> Style {
    light(Speck::Ring, 0.22 + side * 0.04, [side * 0.3, side], colour.with_w(0.7))
}

pub fn glow(side: f32, colour: Vec4) -> Style {
    Style { colours: [colour.with_w(0.6); 2], ..light(Speck::Glow, 0.3, [side, side * 0.6], colour) }
}

pub fn impact(side: f32, colour: Vec4) -> Style {
    Style { blend: Blend::Alpha, colours: [Vec4::ONE, colour], ..light(Speck::Burst, 0.12, [side * 0.6, side], colour) }
}
