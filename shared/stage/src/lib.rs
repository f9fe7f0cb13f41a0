//! A world as the player meets it: input, camera, effects, HUD, overlays, sound and saves.

pub mod camera;
pub mod canvas;
pub mod clock;
pub mod effects;
pub mod hud;
pub mod input;
pub mod journey;
pub mod menu;
pub mod overlay;
mod play;
pub mod saves;
mod show;
pub mod sound;
pub mod steady;

pub use play::{Flow, Play, Reload};
pub use show::Show;
