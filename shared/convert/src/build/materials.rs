//! The glyph of each role, with a material added to the game where it has none that fits.

use ledge_format::{Glyph, MaterialKind, Shape};

use super::Build;
use crate::{
    Role,
    names::{first_free, slug},
};

impl Build<'_> {
    /// Air for a role that is no terrain. `form` counts only for solid ground.
    pub(super) fn glyph(&mut self, role: Role, form: Shape) -> Glyph {
        match role {
            Role::Solid if form == Shape::Full => Glyph::SOLID,
            Role::Solid => self.game.all_materials().in_form(Glyph::SOLID, form).unwrap_or(Glyph::SOLID),
            Role::OneWay => Glyph::ONE_WAY,
            Role::Ladder => Glyph::LADDER,
            Role::Spikes => Glyph::SPIKES,
            Role::Cover => Glyph::COVER,
            Role::Deadly => {
                let kind = MaterialKind { shape: Shape::Empty, deadly: true, ..MaterialKind::default() };
                self.own_material("deadly", 'X', kind).unwrap_or(Glyph::SPIKES)
            }
            Role::Ice => self
                .own_material("ice", 'I', MaterialKind { friction: 0.1, ..MaterialKind::default() })
                .unwrap_or(Glyph::SOLID),
            _ => Glyph::AIR,
        }
    }

    /// A material that does nothing, and only keeps the cells of a value that means nothing in Ledge.
    pub(super) fn marker_glyph(&mut self, name: &str) -> Glyph {
        let initial = name.chars().next().unwrap_or('M').to_ascii_uppercase();
        let kind = MaterialKind { shape: Shape::Empty, ..MaterialKind::default() };
        self.own_material(&slug(name, "marker"), initial, kind).unwrap_or(Glyph::AIR)
    }

    fn own_material(&mut self, name: &str, wanted: char, kind: MaterialKind) -> Option<Glyph> {
        let acts_alike = |other: &MaterialKind| {
            (other.shape, other.deadly, other.friction < 1.0) == (kind.shape, kind.deadly, kind.friction < 1.0)
        };
        let name = first_free(name, |name| self.game.materials.get(&**name).is_none_or(acts_alike));
        let materials = self.game.all_materials();
        if let Some(known) = materials.named(&name) {
            return Some(known.glyph);
        }
        let glyph =
            materials.free_glyphs().find(|glyph| char::from(*glyph) == wanted).or(materials.free_glyphs().next());
        match glyph {
            Some(glyph) => {
                drop(self.game.materials.insert(name.into(), MaterialKind { glyph: glyph.to_string().into(), ..kind }))
            }
            None => self.notes.add(format!("the game has no glyph left for the material {name:?}")),
        }
        glyph
    }
}
