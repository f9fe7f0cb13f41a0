//! Materials to start from.

use ledge_format::{MaterialKind, Shape};

/// A material to start from.
pub struct Preset {
    /// The name that it gets.
    pub name: &'static str,
    /// What it does.
    pub help: &'static str,
    /// Whether it starts with slopes or turns.
    pub has_forms: bool,
    /// Sets what makes it so.
    pub set: fn(&mut MaterialKind),
}

const fn preset(name: &'static str, help: &'static str, has_forms: bool, set: fn(&mut MaterialKind)) -> Preset {
    Preset { name, help, has_forms, set }
}

/// In the order of a menu.
pub const PRESETS: [Preset; 10] = [
    preset("ground", "Solid, with slopes: grass, stone, sand", true, |_| {}),
    preset("ice", "Slippery, with slopes", true, |kind| kind.friction = 0.1),
    preset("lava", "Kills whatever falls in", false, |kind| (kind.shape, kind.deadly) = (Shape::Empty, true)),
    preset("belt_right", "A conveyor that runs right", false, |kind| kind.conveyor = 4.0),
    preset("belt_left", "A conveyor that runs left", false, |kind| kind.conveyor = -4.0),
    preset("crumbling", "Gives way underfoot, and comes back", false, |kind| {
        (kind.crumble_time, kind.regrow_time) = (Some(0.5), Some(3.0));
    }),
    preset("breakable", "Breaks under a spell", false, |kind| kind.breakable = true),
    preset("thorns", "Spikes that kill at once, facing four ways", true, |kind| {
        (kind.shape, kind.deadly) = (Shape::Spikes, true)
    }),
    preset("platform", "Holds from above only", false, |kind| kind.shape = Shape::OneWay),
    preset("vine", "Can be climbed", false, |kind| kind.shape = Shape::Ladder),
];
