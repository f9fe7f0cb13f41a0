//! The look of the HUD, the menus and the title screen.

use crate::{Colour, Name, record, schema::Meaning};

record! {
    /// The colours of the HUD, signs and menus.
    pub struct Colours {
        /// Text.
        text: Colour = Colour::rgb(0xf6, 0xef, 0xdc),
        /// Text of less weight.
        quiet: Colour = Colour::rgb(0xa9, 0xa5, 0xcf),
        /// What cannot be chosen.
        faint: Colour = Colour::rgb(0x62, 0x5e, 0x8a),
        /// What is chosen, or new.
        accent: Colour = Colour::rgb(0xff, 0xc1, 0x5e),
        /// Rims, sliders and good news.
        trim: Colour = Colour::rgb(0x7f, 0xe7, 0xff),
        /// Defeat.
        alarm: Colour = Colour::rgb(0xff, 0x7a, 0x6e),
        /// Panels.
        panel: Colour = Colour::rgb(0x21, 0x1c, 0x47),
        /// Signs, shade over the game, and the wipe between screens.
        shade: Colour = Colour::rgb(0x0b, 0x09, 0x20),
    }

    /// Which parts of the HUD show. Its pictures are the sprites under `hud/`.
    pub struct Hud {
        /// How many hearts stand for the player's life. With 0 there are none.
        hearts: u32 = 5 => within(0..=20, ""),
        /// Whether it shows how many lives are left, in a game that counts them.
        lives: bool = true,
        /// Whether it shows the decoy, in a game that has one.
        decoy: bool = true,
        /// Whether it counts what has been collected.
        collected: bool = true,
        /// What the results call that.
        collected_name: Name = "Crystals".into(),
        /// Whether it shows the keys that the player holds.
        keys: bool = true,
        /// Whether it shows a level's name as the level begins.
        level_name: bool = true,
        /// Whether it shows the time of the run.
        clock: bool = false,
    }

    /// The title screen.
    pub struct Title {
        /// What covers the screen behind it and behind the ending, if not a view of a level.
        picture: Option<Name> = None => meaning(Meaning::Image),
        /// What stands in place of the game's name.
        logo: Option<Name> = None => meaning(Meaning::Image),
        /// Whether the name and the menu lie in the middle, and not on the left.
        centred: bool = false,
        /// Whether shade sets them off from what lies behind.
        shaded: bool = true,
        /// What plays there, if not the built-in music. An empty name is silence.
        music: Option<Name> = None => meaning(Meaning::Music),
    }
}
