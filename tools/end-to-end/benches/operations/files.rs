//! What reaches the disk: saving, outside changes, changes to the whole game, and exchanging levels.

use std::{fs, path::Path};

use ledge_editor::{
    commands::Command::*,
    materials::Draft,
    session::{Converting, Dialog, Editor, PackOrder, Publishing},
};
use ledge_end_to_end::rig::Recipe;
use ledge_format::{
    Game, Named, Pair, Rename,
    entity::{CustomField, CustomType},
};

use crate::script::{AIR, Script};

impl Script<'_> {
    pub fn saving(&mut self, file: &Path) {
        self.prepare(&[Brush]);
        self.studio.drag(&[AIR]);
        self.command("save", Save);
        let text = fs::read_to_string(file).expect("the level was saved");
        for (name, row) in [("outside reload", "\"=."), ("outside merge", "\"H.")] {
            let (changed, before) = (text.replacen("\"..", row, 1), self.studio.editor().tab().document.revision());
            self.time(name, |studio| {
                fs::write(file, &changed).expect("the level can be written");
                studio.settle_until(|editor| editor.tab().document.revision() != before);
            });
            self.studio.drag(&[AIR.offset(0, -2)]);
        }
        let (assets, picture) = {
            let game = self.studio.editor().game();
            (game.assets.clone(), game.project.root().join("assets/tiles.png"))
        };
        let (before, image) = (assets.revision(), image::open(&picture).expect("the picture can be read"));
        self.time("outside picture", |studio| {
            image.fliph().save(&picture).expect("the picture can be written");
            studio.settle_until(|_| assets.revision() != before);
        });
        self.prepare(&[Save]);
    }

    /// Times a step of the game's own history, and its undo.
    fn change_game(&mut self, name: &str, act: impl FnOnce(&mut Editor)) {
        let done = self.studio.editor().game().history.done();
        self.time(name, |studio| {
            studio.act(act);
            studio.settle_until(|editor| editor.game().history.done() > done || !editor.dialogs.is_empty());
        });
        assert!(self.studio.editor().dialogs.is_empty(), "{name} failed");
        self.time(&format!("{name}: undo"), |studio| studio.act(|editor| editor.travel_in_files(done)));
    }

    pub fn whole_game(&mut self) {
        let changed = |change: fn(&mut CustomType)| {
            move |editor: &mut Editor| {
                let mut game = Game::clone(editor.tuned_game());
                change(game.entity_types.get_mut(Recipe::OWN_TYPE).expect("the game has that type"));
                editor.tune(game, "Change the type");
            }
        };
        self.change_game("resize a type", changed(|own| own.size = Pair::new(2.0, 2.0)));
        self.change_game(
            "add a field",
            changed(|own| own.fields.push(CustomField { name: "weight".into(), ..own.fields[0].clone() })),
        );
        self.change_game("drop values", |editor| editor.retype(Recipe::OWN_TYPE.into(), CustomType::default()));
        let rename = Rename { what: Named::EntityType, from: Recipe::OWN_TYPE.into(), to: "Medal".into() };
        self.change_game("rename a type", |editor| editor.rename(rename));

        self.prepare(&[BoxSelect, SelectAll, Copy, Deselect]);
        let text = std::mem::take(&mut self.studio.clipboard);
        self.studio.send(egui::Event::Paste(text));
        self.change_game("change a glyph", |editor| {
            let mut draft = Draft::of(&editor.game().game, Recipe::own_glyph());
            draft.current().kind.glyph = "J".into();
            editor.apply_materials(draft);
        });
        self.studio.act(Editor::escape);
        self.change_game("rename the level", |editor| {
            let file = editor.tab().file.clone().expect("the level has a file");
            editor.rename_level(&file, "Renamed", "renamed");
        });
        self.prepare(&[Brush]);
    }

    pub fn exchanging(&mut self, folder: &Path) {
        let map = folder.join("exported.tmx");
        self.time("export", |studio| {
            studio.act(|editor| editor.export(map.clone()));
            let is_working = |dialog: &Dialog| matches!(dialog, Dialog::Converting(Converting::Working(..)));
            studio.settle_until(|editor| !editor.dialogs.iter().any(is_working));
        });
        self.studio.editor().dialogs.clear();
        self.time("preview an import", |studio| studio.act(|editor| editor.ask_to_import(&map)));
        self.studio.editor().dialogs.clear();
        let order = PackOrder { folder: folder.join("packed").display().to_string(), archive: String::new() };
        self.time("pack", |studio| {
            studio.act(|editor| editor.pack(&order));
            studio.settle_until(|editor| {
                matches!(editor.dialogs.last(), Some(Dialog::Publishing(Publishing::Packed(_))))
            });
        });
        self.studio.editor().dialogs.clear();
    }
}
