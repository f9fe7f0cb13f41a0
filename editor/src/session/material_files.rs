//! Changing a game's materials, together with every file that holds their glyphs or their names.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use ledge_format::{
    Game, Glyph, GlyphMap, Level,
    art::{TileMaterial, Tileset},
    edit::Fragment,
    schema::Record,
    text::{read_record, write_record},
};
use ledge_project::{Assets, FileError, Project, holds, load, load_level, read_text};
use ledge_render::theme::Theme;

use super::{
    Editor,
    amending::OpenLevel,
    art_files::STAMP_ENDING,
    file_edit::{FileEdit, Rewrite},
    workers::Reply,
};
use crate::{
    materials::{Census, Draft},
    tools::Pattern,
};

/// How a change to `game.ron` moves its glyphs, for open levels to follow. Each pair is the way there and the way back.
#[derive(Clone)]
pub(super) struct Recasting {
    project: Project,
    games: [Arc<Game>; 2],
    glyphs: [GlyphMap; 2],
}

impl Recasting {
    pub fn inverse(&self) -> Self {
        let mut inverse = self.clone();
        inverse.games.reverse();
        inverse.glyphs.reverse();
        inverse
    }

    /// The glyphs that would no longer stand for what they do.
    fn disturbed(&self) -> Vec<Glyph> {
        let [after, before] = self.games.each_ref().map(|game| game.all_materials());
        let glyphs = before.iter().map(|material| material.glyph);
        glyphs.filter(|&glyph| self.glyphs[0].get(glyph) != glyph || after.get(glyph).is_none()).collect()
    }

    /// Refuses if a level that `edit` leaves alone holds such a glyph, as one may that was saved since.
    pub fn admit(&self, edit: &FileEdit) -> Result<(), FileError> {
        let disturbed = self.disturbed();
        let files = if disturbed.is_empty() { Vec::new() } else { self.project.level_files()? };
        for file in files.iter().filter(|file| !edit.touches(file)) {
            let census = Census::of([&load_level(file, &self.games[1])?.terrain]);
            if let Some(glyph) = disturbed.iter().find(|glyph| census.cells(**glyph) > 0) {
                return Err(FileError::new(file, format!("it holds cells of `{glyph}`, which needs its material")));
            }
        }
        Ok(())
    }

    fn plan_terrain(&self, assets: &Assets, edit: &mut FileEdit) -> Result<(), FileError> {
        let ([after, before], files) = (&self.games, self.project.level_files()?);
        let files = edit.progress.counting("Going through the levels", files.len(), files);
        let mut rewrite = |file: PathBuf, mut level: Level| match self.glyphs[0].apply(&mut level.terrain) {
            true => edit.write(file, level.to_text(after).as_bytes()),
            false => Ok(()),
        };
        for file in files {
            let unreadable = |error: FileError| FileError {
                cause: format!("{}. Mend this level first: it may hold the material", error.cause),
                ..error
            };
            rewrite(file.clone(), load_level(&file, before).map_err(unreadable)?)?;
        }
        stamps(assets, before).try_for_each(|(file, stamp)| rewrite(file, stamp.level().clone()))
    }
}

/// The game's stamps that can be read, with their files.
pub(super) fn stamps(assets: &Assets, game: &Game) -> impl Iterator<Item = (PathBuf, Fragment)> {
    let files = own_files(assets, "stamps", |name| name.ends_with(STAMP_ENDING).then(|| name.into())).into_iter();
    files.filter_map(|file| load(&file, |text| Fragment::parse(text, game)).ok().map(|stamp| (file, stamp)))
}

/// The game's own files that `file_of` makes of the names in a folder of its assets.
fn own_files(assets: &Assets, folder: &str, file_of: impl Fn(&str) -> Option<String>) -> Vec<PathBuf> {
    let names = assets.list(folder).into_iter().filter_map(|name| Some(format!("{folder}/{}", file_of(&name)?)));
    names.filter(|name| assets.is_own(name)).filter_map(|name| Some(assets.folder()?.join(name))).collect()
}

/// Changes a file that holds one record. One that cannot be read is already among the problems, and is left alone.
fn change_record<R: Record + Clone + PartialEq>(
    file: &Path,
    edit: &mut FileEdit,
    change: impl FnOnce(&mut R),
) -> Result<(), FileError> {
    let Some((old, text)) = read_text(file).ok().and_then(|text| Some((read_record::<R>(&text).ok()?, text))) else {
        return Ok(());
    };
    let mut new = old.clone();
    change(&mut new);
    if new == old { Ok(()) } else { edit.write(file.to_owned(), write_record(&new, &text).as_bytes()) }
}

/// Has the game's tilesets and themes follow materials that are renamed or removed.
fn plan_names(draft: &Draft, assets: &Assets, edit: &mut FileEdit) -> Result<(), FileError> {
    for file in own_files(assets, "tilesets", |name| name.ends_with(".ron").then(|| name.into())) {
        change_record(&file, edit, |tileset: &mut Tileset| {
            tileset.materials.retain_mut(|TileMaterial { material, .. }| {
                !draft.before.contains_key(material)
                    || draft.successor(material).map(|name| *material = name.into()).is_some()
            });
        })?;
    }
    for file in own_files(assets, "themes", |name| Some(format!("{name}/theme.ron"))) {
        change_record(&file, edit, |theme: &mut Theme| {
            let entries = std::mem::take(&mut theme.materials).into_iter();
            let mut entries: Vec<_> =
                entries.map(|(name, art)| (draft.name_of(&name).map(Into::into), name, art)).collect();
            // Where two names meet, the entry of a material that stays wins.
            entries.sort_by_key(|(new, ..)| Option::is_some(new));
            theme.materials = entries.into_iter().map(|(new, old, art)| (new.unwrap_or(old), art)).collect();
        })?;
    }
    Ok(())
}

impl Editor {
    /// Gives the game other materials, as one step that also changes its levels, stamps, tilesets and themes to match.
    pub fn apply_materials(&mut self, draft: Draft) {
        let (project, assets, kinds) = (self.game().project.clone(), self.game().assets.clone(), draft.kinds());
        if kinds == draft.before {
            return;
        }
        let (chosen, root) = (draft.entries[draft.chosen].name.trim().to_owned(), self.assets_folder());
        let plan = move |edit: &mut FileEdit| {
            let before = project.load_game()?;
            if before.materials != draft.before {
                return Err(FileError::new(&project.game_file(), "its materials have changed since the window opened"));
            }
            edit.change_game(&project, |game| game.materials = kinds.clone())?;
            let games = [Game { materials: kinds, ..before.clone() }, before].map(Arc::new);
            let recasting = Recasting { project, games, glyphs: draft.glyphs() };
            if !recasting.disturbed().is_empty() {
                recasting.plan_terrain(&assets, edit)?;
            }
            edit.rewrites = Some(Rewrite::GlyphMap(recasting.into()));
            let images = draft.used_images().map(|(name, bytes)| (root.join(&**name), bytes));
            images
                .filter(|(file, bytes)| !holds(file, bytes))
                .try_for_each(|(file, bytes)| edit.create(file, bytes))?;
            plan_names(&draft, &assets, edit)
        };
        self.change_files("Change materials".into(), plan, move |editor, ()| {
            if let Some(material) = editor
                .game()
                .game
                .all_materials()
                .named(&chosen)
                .filter(|_| editor.tab().document.active_layer().is_none())
            {
                editor.pick_terrain(material.glyph);
            }
        });
    }

    /// Has the open levels and the tools of a game follow a change that has been made to its files.
    pub(super) fn follow_recasting(&mut self, index: usize, recasting: Recasting, then: Reply) {
        let glyphs = recasting.glyphs[0].clone();
        let rest: Reply = Box::new(move |editor| {
            editor.adopt_materials(index, recasting);
            then(editor);
        });
        if glyphs.changes_nothing() {
            return rest(self);
        }
        let amend = move |level: &mut OpenLevel| {
            level.document.amend_glyphs(&glyphs);
            glyphs.apply(&mut level.base.terrain);
        };
        self.amend_levels(index, amend, rest);
    }

    fn adopt_materials(&mut self, index: usize, Recasting { games, glyphs, .. }: Recasting) {
        self.adopt_game(index, Ok(Game::clone(&games[0])));
        if self.tab().game == index {
            let (kit, materials) = (&mut self.toolbox.kit, games[0].all_materials());
            kit.checked_for = Some(self.games[index].game.clone());
            kit.ink.terrain = kit.ink.terrain.map(|glyph| glyphs[0].get(*glyph));
            kit.held.iter_mut().for_each(|held| held.fragment = held.fragment.clone().with_glyphs(&glyphs[0]));
            if kit
                .ink
                .terrain
                .cells()
                .iter()
                .all(|glyph| materials.get(*glyph).is_none_or(|material| material.family.is_none()))
            {
                kit.ink.terrain = Pattern::single(Glyph::SOLID);
            }
        }
    }
}
