//! A background of the game's own.

use crate::{Colour, Name, Pair, record, schema::Meaning};

record! {
    /// What lies behind a level, in place of its theme's background. No light changes it.
    pub struct Scenery {
        /// The colour behind everything.
        colour: Colour = Colour::rgb(0x78, 0xb4, 0xe4),
        /// The colour that it fades to at the bottom of the view, if it is not plain.
        colour_below: Option<Colour> = None,
        /// Pictures in front of that, the furthest first.
        layers: Vec<SceneryLayer> = Vec::new(),
    }

    /// One picture of a background. It rests on the bottom of the view while the view rests on the level's.
    pub struct SceneryLayer {
        /// Its file. The frames of an Aseprite file play in turn.
        image: Name => meaning(Meaning::Image),
        /// How fast it scrolls, across and down: 0 stands still on the screen, and 1 moves with the terrain.
        parallax: Pair = Pair::new(0.25, 0.0) => within(0.0..=2.0, ""),
        /// Moves it right and down.
        offset: Pair = Pair::default() => within(-1024.0..=1024.0, "tiles"),
        /// How fast it drifts to the right by itself, as clouds do.
        drift: f64 = 0.0 => within(-60.0..=60.0, "tiles/s"),
        /// Whether it is scaled to the height of the view. Pixel art is only enlarged, by a whole number.
        fill_view: bool = false,
        /// Whether it repeats sideways.
        repeat_x: bool = true,
        /// Whether it repeats upwards and downwards. If not, an opaque top or bottom row runs on.
        repeat_y: bool = false,
        /// Multiplies its colours and its opacity.
        tint: Colour = Colour::WHITE,
    }
}
