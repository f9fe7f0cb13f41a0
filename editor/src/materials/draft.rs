//! Changes to a game's materials that have yet to be applied.

use std::sync::Arc;

use ledge_format::{Game, Glyph, GlyphMap, Material, MaterialKind, Materials, Name, Shape, schema::Table};

use super::{Census, Preset, counterpart};
use crate::names;

/// One material of a draft.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Its name in the game as it stands. A new material has none.
    pub origin: Option<Name>,
    /// The name that it is to have.
    pub name: String,
    /// What it is to be.
    pub kind: MaterialKind,
}

impl Entry {
    /// Whether every game has it, so that its name, glyphs and shape are fixed.
    pub fn is_built_in(&self) -> bool {
        self.origin.as_ref().is_some_and(|origin| MaterialKind::built_in().contains_key(origin))
    }
}

/// Cells whose material or form a draft does away with.
#[derive(Clone, Debug, PartialEq)]
pub struct Loss {
    /// Their material's name in the game as it stands.
    pub name: Name,
    /// Whether all of it goes, and not just its slopes or turns.
    pub is_removed: bool,
    /// How many there are, once they have been counted.
    pub cells: Option<u64>,
}

/// A game's materials as they are to be.
#[derive(Clone, Debug)]
pub struct Draft {
    /// The materials as they stand.
    pub before: Table<MaterialKind>,
    /// The built-in ones, and then the game's own. There is always one at `chosen`.
    pub entries: Vec<Entry>,
    /// The index of the one being looked at.
    pub chosen: usize,
    /// What the cells of each removed material become. Without an entry here, they become air.
    pub heirs: Table<Name>,
    /// The cells of all the game's levels and stamps, once they have been counted.
    pub census: Option<Census>,
    /// Images that have been chosen and are not among the game's assets yet, by the names that they are to have there.
    pub images: Table<Arc<[u8]>>,
}

/// Every material and form of a game that declares `kinds`.
pub(crate) fn table_of(kinds: &Table<MaterialKind>) -> Materials {
    Game { materials: kinds.clone(), ..Game::default() }.all_materials()
}

impl Draft {
    /// One with no changes, that looks at the material of `glyph`.
    pub fn of(game: &Game, glyph: Glyph) -> Self {
        let materials = game.all_materials();
        let entry = |material: &Material| {
            let name = material.family.clone().filter(|_| material.is_plain_form())?;
            Some(Entry { name: name.to_string(), origin: Some(name), kind: (*material.kind).clone() })
        };
        let entries: Vec<_> = materials.iter().filter_map(entry).collect();
        let family = materials.get(glyph).and_then(|material| material.family.clone());
        let chosen = entries.iter().position(|entry| entry.origin == family).unwrap_or(0);
        Self {
            before: game.materials.clone(),
            entries,
            chosen,
            heirs: Table::new(),
            census: None,
            images: Table::new(),
        }
    }

    /// The material being looked at.
    pub fn current(&mut self) -> &mut Entry {
        &mut self.entries[self.chosen]
    }

    /// The materials as they are to be.
    pub fn kinds(&self) -> Table<MaterialKind> {
        self.entries.iter().map(|entry| (entry.name.trim().into(), entry.kind.clone())).collect()
    }

    /// Those of its images that a material still shows.
    pub fn used_images(&self) -> impl Iterator<Item = (&Name, &Arc<[u8]>)> {
        let used = || self.entries.iter().flat_map(|entry| entry.kind.look.sheet.iter().chain(&entry.kind.look.slopes));
        self.images.iter().filter(move |(name, _)| used().any(|other| other == *name))
    }

    /// Glyphs that neither the game nor the draft uses, and then those that the draft has freed.
    fn free_glyphs(&self) -> Vec<char> {
        let is_taken = |glyph: &char| {
            self.entries.iter().any(|Entry { kind, .. }| kind.glyph.contains(*glyph) || kind.forms.contains(*glyph))
        };
        let mut free: Vec<Glyph> = Game::default().all_materials().free_glyphs().collect();
        let before = table_of(&self.before);
        free.sort_by_key(|glyph| before.get(*glyph).is_some());
        free.into_iter().map(char::from).filter(|glyph| !is_taken(glyph)).collect()
    }

    /// Adds a material under a free name and glyph, and looks at it.
    pub fn add(&mut self, preset: &Preset) {
        let name = names::unused(preset.name, "_", |name| self.entries.iter().any(|entry| entry.name == name));
        let (free, mut kind) = (self.free_glyphs(), MaterialKind::default());
        let initials = name.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_uppercase());
        kind.glyph = initials
            .filter(|glyph| free.contains(glyph))
            .chain(free.iter().copied())
            .take(1)
            .collect::<String>()
            .into();
        (preset.set)(&mut kind);
        self.chosen = self.entries.len();
        self.entries.push(Entry { origin: None, name, kind });
        self.set_forms(preset.has_forms);
    }

    /// Gives the current material its slopes or turns, or takes them away. Returns whether there were glyphs enough.
    pub fn set_forms(&mut self, has_forms: bool) -> bool {
        self.current().kind.forms = "".into();
        let wanted = if has_forms { self.current().kind.shape.other_forms().len() } else { 0 };
        // Capitals are left for whole materials.
        let mut free = self.free_glyphs();
        free.sort_by_key(char::is_ascii_uppercase);
        let forms = free.get(..wanted).map(String::from_iter);
        forms.map(|forms| self.current().kind.forms = forms.into()).is_some()
    }

    /// Changes the current material's shape. It keeps having forms if the new shape can.
    pub fn set_shape(&mut self, shape: Shape) {
        let had_forms = !self.current().kind.forms.is_empty();
        self.current().kind.shape = shape;
        self.set_forms(had_forms || shape == Shape::Spikes);
    }

    /// Removes the current material, unless it is built in. Its cells are to become the built-in one of its shape.
    pub fn remove(&mut self) {
        if self.current().is_built_in() {
            return;
        }
        let Entry { origin, kind, .. } = self.entries.remove(self.chosen);
        self.chosen = self.chosen.min(self.entries.len() - 1);
        let heir = built_in_like(kind.shape).and_then(|material| material.family);
        self.heirs.extend(origin.zip(heir));
    }

    /// The name that the material now called `origin` is to have, if it stays.
    pub fn name_of(&self, origin: &str) -> Option<&str> {
        self.entries.iter().find(|entry| entry.origin.as_deref() == Some(origin)).map(|entry| entry.name.trim())
    }

    /// The name of the material that takes over the cells of the one now called `origin`, which may be itself.
    pub fn successor(&self, origin: &str) -> Option<&str> {
        self.name_of(origin).or_else(|| self.heirs.get(origin).map(|heir| &**heir))
    }

    /// What each glyph of the game's levels becomes, and what each then becomes when that is undone.
    pub fn glyphs(&self) -> [GlyphMap; 2] {
        let (before, after) = (table_of(&self.before), table_of(&self.kinds()));
        let forwards = |glyph| match before.get(glyph).and_then(|old| Some((old, old.family.as_deref()?))) {
            Some((old, origin)) => {
                self.successor(origin).and_then(|name| counterpart(old, name, &after)).unwrap_or(Glyph::AIR)
            }
            None => glyph,
        };
        let backwards = |glyph| {
            let new = after.get(glyph)?;
            let entry = self.entries.iter().find(|entry| Some(entry.name.trim()) == new.family.as_deref())?;
            counterpart(new, entry.origin.as_ref()?, &before)
        };
        [GlyphMap::of(forwards), GlyphMap::of(|glyph| backwards(glyph).unwrap_or(glyph))]
    }

    /// The materials that lose cells by it, as far as is known.
    pub fn losses(&self) -> Vec<Loss> {
        let before = table_of(&self.before);
        let loss = |name: &Name| {
            let entry = self.entries.iter().find(|entry| entry.origin.as_ref() == Some(name));
            let keeps = |old: &Material| {
                entry.is_some_and(|Entry { kind, .. }| {
                    old.is_plain_form() || (kind.shape == old.kind.shape && !kind.forms.is_empty())
                })
            };
            let lost: Vec<_> = before.iter().filter(|old| old.family.as_ref() == Some(name) && !keeps(old)).collect();
            let cells = self.census.as_ref().map(|census| lost.iter().map(|old| census.cells(old.glyph)).sum());
            (!lost.is_empty() && cells != Some(0)).then(|| Loss {
                name: name.clone(),
                is_removed: entry.is_none(),
                cells,
            })
        };
        self.before.keys().filter_map(loss).collect()
    }

    /// Why it cannot be applied as it stands, if it cannot.
    pub fn obstacle(&self) -> Option<String> {
        let names: Vec<_> = self.entries.iter().map(|entry| entry.name.trim()).collect();
        if names.contains(&"") {
            return Some("Every material needs a name.".into());
        }
        if let Some(twice) = (1..names.len()).find(|&nth| names[..nth].contains(&names[nth])) {
            return Some(format!("There are two materials called “{}”.", names[twice]));
        }
        let lacks_heir = |loss: &Loss| self.successor(&loss.name).is_some_and(|heir| !names.contains(&heir));
        match self.losses().into_iter().find(lacks_heir) {
            Some(loss) => Some(format!("Choose what the cells of “{}” become.", loss.name)),
            None => Materials::fault(&self.kinds()).map(|(_, cause)| cause.replacen("the", "The", 1) + "."),
        }
    }
}

/// The built-in material or form that meets bodies in that way, if one stops or holds them so.
pub(super) fn built_in_like(shape: Shape) -> Option<Material> {
    Game::default()
        .all_materials()
        .iter()
        .find(|material| material.shape == shape && material.family.is_some() && !material.kind.hides)
        .cloned()
}
