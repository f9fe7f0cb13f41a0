//! Cells of an open level whose glyph the game no longer declares. Such a level is never saved, as it could not be read.

use ledge_format::{Edit, Game, Glyph, GlyphMap, Level, MaterialKind, Materials, Name, schema::Table};

use super::{Dialog, Editor, TabId, TabState, Trouble, file_edit::FileEdit};
use crate::{
    materials::{Census, counterpart, placeholder, table_of},
    names,
    tools::Pattern,
};

/// The question of what becomes of them.
#[derive(Clone)]
pub struct Strays {
    /// The level.
    pub id: TabId,
    /// Each such glyph, with what it is to be replaced by.
    pub replacements: Vec<(Glyph, Glyph)>,
    /// The materials that the game had before, if it has only just changed.
    pub former: Materials,
}

/// The glyphs in `level` that `game` does not declare. It looks at every cell.
pub(super) fn stray_glyphs(level: &Level, game: &Game) -> Vec<Glyph> {
    let materials = game.all_materials();
    Census::of([&level.terrain]).glyphs().filter(|glyph| materials.get(*glyph).is_none()).collect()
}

/// `game` with a material for every glyph, in which a level can be read whatever its terrain holds.
pub(super) fn with_every_glyph(game: &Game) -> Game {
    let mut lenient = game.clone();
    lenient.materials.extend(game.all_materials().free_glyphs().map(placeholder));
    lenient
}

impl Strays {
    /// Materials that would give each stray glyph a meaning in `game`: those that it had, or else plain ones.
    fn declarations(&self, game: &Game) -> Table<MaterialKind> {
        let mut kinds = game.materials.clone();
        for &(glyph, _) in &self.replacements {
            if table_of(&kinds).get(glyph).is_some() {
                continue;
            }
            let former = self.former.get(glyph);
            let wanted = former.and_then(|material| material.family.as_deref()).unwrap_or("unknown");
            let name: Name = names::unused(wanted, "_", |name| kinds.contains_key(name)).into();
            let kind = former.map(|material| MaterialKind::clone(&material.kind)).unwrap_or_default();
            let shape = former.map_or(kind.shape, |material| material.shape);
            let alone = MaterialKind { glyph: glyph.to_string().into(), shape, forms: "".into(), ..kind.clone() };
            kinds.insert(name.clone(), kind);
            if Materials::fault(&kinds).is_some() {
                kinds.insert(name, alone);
            }
        }
        kinds
    }
}

impl Editor {
    /// Asks what becomes of a level's stray glyphs, offering for each the material of the name that it had.
    pub(super) fn ask_about_strays(&mut self, id: TabId, glyphs: Vec<Glyph>, former: Materials) {
        let Some(materials) = self.find_tab(id).map(|tab| tab.document.game().all_materials()) else { return };
        let heir = |glyph| {
            let old = former.get(glyph)?;
            counterpart(old, old.family.as_ref()?, &materials)
                .or_else(|| Some(materials.iter().find(|new| new.shape == old.shape)?.glyph))
        };
        let replacements = glyphs.into_iter().map(|glyph| (glyph, heir(glyph).unwrap_or(Glyph::SOLID))).collect();
        self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Strays(strays) if strays.id == id));
        self.show(Dialog::Strays(Box::new(Strays { id, replacements, former })));
    }

    /// Catches up with a game whose materials were `former` until now.
    pub(super) fn follow_materials(&mut self, index: usize, former: Materials) {
        let materials = self.games[index].game.all_materials();
        if materials == former {
            return;
        }
        self.games[index].former_materials.push(former.clone());
        self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Strays(strays) if strays.replacements.iter().all(|(glyph, _)| materials.get(*glyph).is_some())));
        let has_lost_glyphs = former.iter().any(|material| materials.get(material.glyph).is_none());
        let tabs = self.tabs.iter().filter(|tab| tab.game == index);
        let is_broken = |tab: &super::Tab| {
            matches!(tab.state, TabState::Unreadable(_)) || matches!(tab.trouble, Some(Trouble::Broken(_)))
        };
        for (id, is_broken) in tabs.map(|tab| (tab.id, is_broken(tab))).collect::<Vec<_>>() {
            if is_broken {
                self.read_file(id, false);
            }
            if has_lost_glyphs {
                self.look_for_strays(id, former.clone());
            }
        }
    }

    /// Asks what becomes of these glyphs in the level on the canvas, once the edit that brings them in is done.
    pub(super) fn expect_strays(&mut self, glyphs: &[Glyph]) {
        if glyphs.is_empty() {
            return;
        }
        let had_them = |former: &&Materials| glyphs.iter().all(|glyph| former.get(*glyph).is_some());
        let former = self.game().former_materials.iter().rfind(had_them).cloned();
        let (id, former) = (self.tab().id, former.unwrap_or_else(|| self.game().game.all_materials()));
        self.workers.on_disk(|| (), move |editor, ()| editor.look_for_strays(id, former));
    }

    fn look_for_strays(&mut self, id: TabId, former: Materials) {
        let Some(document) = self.find_tab(id).filter(|tab| tab.is_open()).map(|tab| &tab.document) else { return };
        let (level, game, revision) = (document.level().clone(), document.game().clone(), document.revision());
        self.workers.on_disk(
            move || stray_glyphs(&level, &game),
            move |editor, glyphs| match editor.find_tab(id).map(|tab| tab.document.revision()) {
                _ if glyphs.is_empty() => {}
                // The level's file may have changed along with the game's.
                Some(now) if now != revision => editor.look_for_strays(id, former),
                _ => editor.ask_about_strays(id, glyphs, former),
            },
        );
    }

    /// Empties the brush of terrain that the game on the canvas lacks, such as another game's.
    pub(super) fn keep_ink_declared(&mut self) {
        let (game, kit) = (self.tabs[self.active].document.game(), &mut self.toolbox.kit);
        if kit.checked_for.as_ref().is_some_and(|checked| std::sync::Arc::ptr_eq(checked, game)) {
            return;
        }
        let Some(former) = kit.checked_for.replace(game.clone()).map(|former| former.all_materials()) else { return };
        let materials = game.all_materials();
        let here = |glyph| {
            let old = former.get(glyph)?;
            counterpart(old, old.family.as_ref()?, &materials)
        };
        let or_else = |glyph, other| here(glyph).or(materials.get(glyph).map(|_| glyph)).unwrap_or(other);
        let glyphs = GlyphMap::of(|glyph| or_else(glyph, Glyph::SOLID));
        if former != materials {
            kit.ink.terrain = Pattern::map(&kit.ink.terrain, |glyph| glyphs.get(*glyph));
            kit.held.iter_mut().for_each(|held| held.fragment = held.fragment.clone().with_glyphs(&glyphs));
        }
    }

    /// Replaces a level's stray glyphs as chosen, in one step.
    pub fn replace_strays(&mut self, strays: &Strays) {
        let Some(index) = self.tabs.iter().position(|tab| tab.id == strays.id) else { return };
        let replacement =
            |glyph| strays.replacements.iter().find(|(stray, _)| *stray == glyph).map_or(glyph, |(_, new)| *new);
        let glyphs = GlyphMap::of(replacement);
        self.activate(index);
        self.perform_step("Replace unknown terrain", move |document| {
            let mut level = document.level().clone();
            glyphs.apply(&mut level.terrain);
            document.extend(&Edit::between(document.level(), &level));
        });
    }

    /// Declares materials for a level's stray glyphs, in `game.ron`.
    pub fn declare_strays(&mut self, strays: Strays) {
        let Some(index) = self.find_tab(strays.id).map(|tab| tab.game) else { return };
        let project = self.games[index].project.clone();
        let plan =
            move |edit: &mut FileEdit| edit.change_game(&project, |game| game.materials = strays.declarations(game));
        self.change_files_of(index, "Declare materials".into(), plan, |_, ()| {});
    }
}
