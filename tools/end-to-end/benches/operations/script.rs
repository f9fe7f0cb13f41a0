//! The operations, as a designer would do them one after another.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Instant,
};

use egui::Event;
use ledge_editor::{
    commands::Command::{self, *},
    document::{Moment, Selection},
    session::{Dialog, Editor},
    tools::Pattern,
};
use ledge_end_to_end::rig::{Recipe, Studio, usage};
use ledge_format::{Area, Cell, Edit, Glyph, Point, Size, art::Stack, edit::Surface, schema::Value};

/// A cell of air that is joined to most of the air there is, and a cell of rock.
const AIR: Cell = Cell::new(9, 5);
const ROCK: Cell = Cell::new(6, 7);

struct Script<'a> {
    studio: Studio,
    input: &'a str,
}

fn revision(studio: &mut Studio) -> Moment {
    studio.editor().tab().document.revision()
}

fn run_all(studio: &mut Studio, commands: &[Command]) {
    commands.iter().for_each(|command| studio.act(|editor| editor.run(*command)));
}

impl Script<'_> {
    /// Times `act` and all that follows from it, and prints the figures.
    fn time(&mut self, name: &str, act: impl FnOnce(&mut Studio)) {
        self.studio.settle();
        self.studio.take_cost();
        usage::reset_peak();
        let start = Instant::now();
        act(&mut self.studio);
        self.studio.settle();
        let (total, cost) = (start.elapsed(), self.studio.take_cost());
        let [hold, busy, total] = [cost.hold, cost.busy, total].map(|time| time.as_secs_f64() * 1e3);
        println!("{}", serde_json::json!([name, [hold, busy, total, usage::peak_mebibytes("self")]]));
        self.studio.save_picture(&format!("{} {name}", self.input));
    }

    fn command(&mut self, name: &str, command: Command) {
        self.time(name, |studio| run_all(studio, &[command]));
    }

    /// Times an edit, its undo and its redo, and leaves the level as it was.
    fn edit(&mut self, name: &str, act: impl FnOnce(&mut Studio)) {
        let done = self.studio.editor().tab().document.history().done();
        self.time(name, act);
        assert_eq!(self.studio.editor().tab().document.history().done(), done + 1, "{name} made no step");
        self.command(&format!("{name}: undo"), Undo);
        self.command(&format!("{name}: redo"), Redo);
        self.prepare(&[Undo]);
    }

    fn edit_by(&mut self, name: &str, command: Command) {
        self.edit(name, |studio| run_all(studio, &[command]));
    }

    fn prepare(&mut self, commands: &[Command]) {
        run_all(&mut self.studio, commands);
        self.studio.settle();
    }

    fn look_at_the_start(&mut self) {
        self.studio.editor().tab_mut().camera.look_at(Point::new(12.0, 8.0));
        self.prepare(&[ZoomNormal]);
    }

    fn painting(&mut self) {
        let stroke: Vec<_> = (0..4).map(|x| AIR.offset(-x, -1)).collect();
        self.edit("paint", |studio| studio.drag(&stroke));
        self.prepare(&[Fill]);
        self.edit("fill", |studio| studio.drag(&[AIR]));
        if !self.studio.editor().tab().document.level().layers.is_empty() {
            self.studio.editor().activate_surface(Surface::Layer(0));
            self.studio.editor().pick_tiles(Pattern::single(Stack::parse("tiles:9", None).expect("that is a tile")));
            self.edit("fill tiles", |studio| studio.drag(&[AIR]));
            self.edit_by("duplicate layer", DuplicateLayer);
            self.edit_by("raise layer", RaiseLayer);
            self.edit_by("hide layer", ToggleLayer);
            self.edit_by("delete layer", DeleteLayer);
            self.studio.editor().pick_terrain(Glyph::SOLID);
        }
        self.edit_by("add layer", AddLayer);
        self.studio.editor().pick_terrain(Glyph::SOLID);
        self.command("see all", ZoomFit);
        let Size { width, height } = self.studio.editor().tab().document.level().size();
        self.prepare(&[Ellipse]);
        let corners = [(1, 1), (5, 5), (8, 8), (9, 9)].map(|(x, y)| Cell::new(width * x / 10, height * y / 10));
        self.edit("draw an ellipse", |studio| studio.drag(&corners));
        self.prepare(&[BoxSelect]);
        self.time("select a box", |studio| studio.drag(&corners));
        self.edit("move, all in view", |studio| studio.drag(&corners[1..]));
        self.prepare(&[Deselect, Wand]);
        self.look_at_the_start();
    }

    fn selecting(&mut self) {
        self.time("select by material", |studio| {
            studio.send(Event::ModifiersChanged(egui::Modifiers::ALT));
            let pos = studio.point_at(ROCK);
            for pressed in [true, false] {
                studio.send(Event::PointerButton {
                    pos,
                    button: egui::PointerButton::Primary,
                    pressed,
                    modifiers: egui::Modifiers::ALT,
                });
            }
            studio.send(Event::ModifiersChanged(egui::Modifiers::NONE));
        });
        self.command("see all of it", ZoomFit);
        self.look_at_the_start();
        self.edit_by("turn it", RotateRight);
        self.command("invert selection", InvertSelection);
        self.prepare(&[Deselect, BoxSelect]);
        self.command("select all", SelectAll);
        self.edit("move", |studio| studio.drag(&[AIR, AIR.offset(1, 0), AIR.offset(2, 1)]));
        self.edit_by("nudge", NudgeRight);
        self.edit_by("flip", FlipX);
        self.edit_by("turn", RotateRight);
        self.edit("inspector, all selected", |studio| {
            let annotated = |entity: &_| {
                let properties = [("note".into(), Value::Flag(true))].into();
                ledge_editor::tools::handles::with_field(entity, "properties", Value::Table(properties))
            };
            studio.act(|editor| {
                editor.perform("Change", move |document| {
                    document.adjust("Change", &document.changing_selected(annotated))
                })
            });
        });
        self.edit_by("delete", Delete);
        self.edit_by("cut", Cut);
        self.command("copy", Copy);
        self.time("keep a stamp", |studio| studio.act(|editor| editor.keep_stamp("all")));
        self.prepare(&[Delete]);
        self.edit("paste", |studio| {
            let text = std::mem::take(&mut studio.clipboard);
            studio.send(Event::Paste(text));
            studio.settle();
            studio.drag(&[AIR]);
        });
        self.edit("stamp", |studio| {
            studio.act(|editor| editor.pick_stamp("all"));
            studio.settle();
            studio.drag(&[AIR, AIR.offset(1, 0)]);
        });
        self.prepare(&[Undo, Deselect, BoxSelect]);
    }

    fn reshaping(&mut self) {
        let Area { end, .. } = self.studio.editor().tab().document.level().terrain.area();
        self.edit("resize", |studio| {
            studio.act(|editor| editor.resize(Area { min: Cell::new(-3, 0), end: end.offset(-8, -5) }))
        });
        let rows = Area::spanning(Cell::new(0, 9), Cell::new(end.x - 1, 10));
        self.studio.editor().document().select(Selection { cells: rows.into(), ..Selection::default() });
        self.edit_by("delete rows", DeleteRows);
        if ledge_format::limits::check_size(Size::new(end.x, end.y + 2)).is_ok() {
            self.edit_by("insert rows", InsertRowsAbove);
        }
        self.prepare(&[Deselect, Brush]);
        self.look_at_the_start();
    }

    fn panels(&mut self, other_level: &Path) {
        self.command("outliner", Outliner);
        self.time("search", |studio| "mous".chars().for_each(|letter| studio.send(Event::Text(letter.into()))));
        self.command("problems", Problems);
        self.command("history", History);
        self.command("thumbnails", Levels);
        self.time("open another", |studio| studio.act(|editor| editor.open(other_level)));
        self.command("switch tabs", NextTab);
        self.prepare(&[Levels]);
    }

    fn files(&mut self, file: &Path) {
        self.studio.drag(&[AIR]);
        self.command("save", Save);
        let text = fs::read_to_string(file).expect("the level was saved");
        for (name, row) in [("outside reload", "\"=."), ("outside merge", "\"H.")] {
            let (changed, before) = (text.replacen("\"..", row, 1), revision(&mut self.studio));
            self.time(name, |studio| {
                fs::write(file, &changed).expect("the level can be written");
                studio.settle_until(|editor| editor.tab().document.revision() != before);
            });
            self.studio.drag(&[AIR.offset(0, -2)]);
        }
    }

    fn playing(&mut self) {
        self.time("start a playtest", |studio| {
            run_all(studio, &[Playtest]);
            studio.settle_until(Editor::is_playtest_showing);
        });
        self.prepare(&[StopPlaytest]);
        self.time("play on the canvas", |studio| {
            run_all(studio, &[PlayHere]);
            studio.settle_until(|editor| editor.play().is_some());
        });
        self.command("stop playing", PlayHere);
    }
}

/// Prints the figures of each operation on the game of `recipe`, as a line of JSON.
pub fn run(input: &str, recipe: &Recipe) {
    let scratch = tempfile::tempdir().expect("a temporary folder can be made");
    let [game, home]: [PathBuf; 2] = ["game", "home"].map(|name| scratch.path().join(name));
    let files = recipe.write(&game);
    let mut script = Script { studio: Studio::start(&game, &home), input };
    script.time("open", |studio| studio.act(|editor| editor.open(&files[0])));
    script.look_at_the_start();
    script.painting();
    script.selecting();
    script.reshaping();
    script.panels(&files[1]);
    script.files(&files[0]);
    script.playing();

    script.prepare(&[Save]);
    let journals =
        || fs::read_dir(home.join("recovery")).into_iter().flatten().flatten().filter_map(|file| file.metadata().ok());
    script.studio.settle_until(|_| journals().count() == 0);
    script.time("crash protection", |studio| {
        let edit = Edit::Terrain([(AIR, Glyph::LADDER)].into_iter().collect());
        studio.act(|editor| editor.document().apply("Paint", &edit));
        studio.settle_until(|_| journals().any(|journal| journal.len() > 0));
    });
    drop(script);
    let mut script = Script { studio: Studio::start(&game, &home), input };
    script.studio.settle();
    let Some(Dialog::Recover(orphans)) = script.studio.editor().dialogs.pop() else {
        panic!("no work is offered back")
    };
    script.time("recover", |studio| studio.act(|editor| editor.recover(orphans)));
    assert_eq!(script.studio.editor().tab().document.level().terrain.get(AIR), Some(Glyph::LADDER));
    script.time("close", |studio| studio.act(|editor| editor.close(editor.tab().id)));
}
