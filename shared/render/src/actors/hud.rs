//! The pictures of the HUD and the menus.

use glam::{Vec2, Vec4, vec2};
use ledge_format::{Look, look::Action};

use super::Actors;
use crate::{Quad, Rect};

/// A picture for the HUD.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HudPicture<'a> {
    /// A whole heart.
    HeartFull,
    /// Half a heart.
    HeartHalf,
    /// A lost heart.
    HeartEmpty,
    /// The hero's head.
    Life,
    /// A crystal.
    Crystal,
    /// The decoy's head.
    Decoy,
    /// The key of that colour.
    Key(&'a str),
}

impl Actors {
    /// A picture for the HUD, unless the game hides it. Its corners are its own pixels, from (0, 0).
    pub fn hud(&mut self, picture: HudPicture, look: &Look) -> Option<Quad> {
        self.wardrobe.refresh(look);
        self.wardrobe.hud(picture)
    }

    /// What marks the chosen row of a menu, if the game replaces that: its picture, or nothing if it is hidden.
    pub fn menu_pointer(&mut self, look: &Look) -> Option<Option<Quad>> {
        self.wardrobe.refresh(look);
        Some(self.wardrobe.flipbooks.get("hud/pointer")?.icon(Action::Idle))
    }

    /// One of the game's images after `seconds`, with its corners in its own pixels. An empty name has none.
    pub fn image(&mut self, name: &str, look: &Look, seconds: f32) -> Option<Quad> {
        self.wardrobe.refresh(look);
        let sheet = (!name.is_empty()).then(|| self.wardrobe.sheet(name))?;
        Some(Quad {
            pixelated: look.pixel_art,
            ..sheet.artwork(Rect::new(Vec2::ZERO, sheet.size()).corners(), seconds)
        })
    }
}

impl super::wardrobe::Wardrobe {
    pub(super) fn hud(&mut self, picture: HudPicture) -> Option<Quad> {
        let (roles, action, built_in): (&[&str], _, _) = match picture {
            HudPicture::HeartFull => (&["hud/heart"], Action::Idle, "heart-full"),
            HudPicture::HeartHalf => (&["hud/heart"], Action::Half, "heart-half"),
            HudPicture::HeartEmpty => (&["hud/heart"], Action::Off, "heart-empty"),
            HudPicture::Life => (&["hud/life", "hero"], Action::Idle, "life"),
            HudPicture::Crystal => (&["hud/crystal", "entity/Crystal"], Action::Idle, "crystal"),
            HudPicture::Decoy => (&["hud/decoy", "decoy", "hero"], Action::Idle, "decoy"),
            HudPicture::Key(colour) => {
                (&[&format!("hud/key/{colour}"), &format!("entity/Key/{colour}")], Action::Idle, "")
            }
        };
        if let Some(book) = roles.iter().find_map(|role| self.flipbooks.get(role)) {
            let opacity = match action {
                _ if book.own(action).is_some() => 1.0,
                Action::Half => 0.6,
                Action::Off => 0.2,
                _ => 1.0,
            };
            return book.icon(action).map(|icon| Quad { tint: Vec4::ONE.with_w(opacity), ..icon });
        }
        let square = Rect::new(Vec2::ZERO, Vec2::ONE).corners();
        Some(match picture {
            HudPicture::Key(colour) => {
                let look = self.key_look(colour);
                Quad { tint: look.tint, ..look.key.whole(square) }
            }
            _ if self.flipbooks.look().pixel_art && roles == ["hud/heart"] => {
                let (sheet, third) = (self.sheet("things/hud/pixel-hearts.png"), vec2(1.0 / 3.0, 1.0));
                let nth = f32::from(action == Action::Half) + 2.0 * f32::from(action == Action::Off);
                let corners = Rect::new(Vec2::ZERO, (sheet.size() * third).round()).corners();
                Quad { pixelated: true, ..sheet.part(Rect::new(Vec2::X * nth / 3.0, third), corners) }
            }
            _ => self.sheet(&format!("things/hud/{built_in}.png")).whole(square),
        })
    }
}
