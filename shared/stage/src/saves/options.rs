//! The player's settings.

use ledge_format::text::Version;
use ledge_render::Quality;
use serde::{Deserialize, Serialize};

use crate::{effects::Comfort, input::Bindings, sound::Volumes};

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

impl Options {
    /// How loud to play.
    pub fn volumes(&self) -> Volumes {
        let share = |percent: u8| f32::from(percent.min(100)) / 100.0;
        Volumes {
            master: share(self.master_volume),
            music: share(self.music_volume),
            effects: share(self.effects_volume),
        }
    }

    /// Which effects to show.
    pub fn comfort(&self) -> Comfort {
        Comfort { shake: self.shake, flashing: self.flashing }
    }

    /// How well to draw.
    pub fn quality(&self) -> Quality {
        if self.high_quality { Quality::High } else { Quality::Low }
    }
}
