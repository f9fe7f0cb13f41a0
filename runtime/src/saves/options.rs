//! The player's settings.

use ledge_format::text::Version;
use ledge_stage::input::Bindings;
use serde::{Deserialize, Serialize};

/// What the options screen changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    version: Version,
    /// Whether the window fills the screen.
    pub full_screen: bool,
    /// Whether to draw with the best lighting, rather than the quickest.
    pub high_quality: bool,
    /// Whether blows and explosions shake the view.
    pub shake: bool,
    /// Whether anything flashes.
    pub flashing: bool,
    /// The volume of everything, in percent.
    pub master_volume: u8,
    /// The volume of the music, in percent.
    pub music_volume: u8,
    /// The volume of the effects, in percent.
    pub effects_volume: u8,
    /// Which key or gamepad button does what.
    pub bindings: Bindings,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            version: Version,
            full_screen: false,
            high_quality: true,
            shake: true,
            flashing: true,
            master_volume: 80,
            music_volume: 70,
            effects_volume: 100,
            bindings: Bindings::default(),
        }
    }
}
