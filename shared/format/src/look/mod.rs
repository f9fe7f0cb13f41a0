//! How a game is drawn. None of it changes how the game plays out.

mod action;
mod interface;
mod scenery;
mod sprite;

pub use action::Action;
pub use interface::{Colours, Hud, Title};
pub use scenery::{Scenery, SceneryLayer};
pub use sprite::{Clip, Sprite};

use crate::{
    Name, record,
    schema::{Meaning, Table},
};

record! {
    /// How the game is drawn.
    pub struct Look {
        /// How many pixels of the game's art make one tile.
        pixels_per_tile: u32 = 64 => within(1..=1024, "pixels"),
        /// Whether the picture is made of whole, square pixels of that size, which stay still as the camera moves.
        pixel_art: bool = false,
        /// Whether lights, shadows and normal maps are used. Without them, art shows as it was painted.
        lighting: bool = true,
        /// The font of the HUD, signs and menus, if not the built-in one.
        font: Option<Name> = None => meaning(Meaning::Font),
        /// The size at which a pixel font is crisp, if Ledge does not find it. Text is a whole multiple of it.
        font_size: Option<u32> = None => within(5..=64, "pixels"),
        /// The colours of the HUD, signs and menus.
        colours: Colours = Colours::default(),
        /// Whether their panels have round corners. In pixel art they never do.
        rounded: bool = true,
        /// What the player reads while playing.
        hud: Hud = Hud::default(),
        /// The title screen.
        title: Title = Title::default(),
        /// What lies behind each level that has no background of its own, if not its theme's.
        background: Option<Scenery> = None,
        /// What plays in each level that has no music of its own, if not its theme's. An empty name is silence.
        music: Option<Name> = None => meaning(Meaning::Music),
        /// Frame-by-frame pictures in place of the built-in ones, by what they show, such as `hero` or `entity/Door`.
        sprites: Table<Sprite> = Table::new(),
    }
}

impl Look {
    /// The sprite for `role` with its key: its own, or else that of a wider role, as `entity/Key` is to `entity/Key/red`.
    pub fn sprite(&self, role: &str) -> Option<(&Name, &Sprite)> {
        let mut roles = std::iter::successors(Some(role), |role| Some(role.rsplit_once('/')?.0));
        roles.find_map(|role| self.sprites.get_key_value(role).filter(|(_, sprite)| sprite.replaces()))
    }
}
