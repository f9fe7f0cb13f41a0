//! Painting, selecting and reshaping.

use egui::Event;
use ledge_editor::{commands::Command::*, document::Selection, tools::Pattern};
use ledge_format::{Area, Cell, Glyph, Size, art::Stack, edit::Surface, schema::Value};

use crate::script::{AIR, Script};

/// A cell of rock.
const ROCK: Cell = Cell::new(6, 7);

impl Script<'_> {
    pub fn painting(&mut self) {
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
        self.prepare(&[Deselect]);
        self.look_at_the_start();
    }

    pub fn selecting(&mut self) {
        self.prepare(&[Wand]);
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

    pub fn reshaping(&mut self) {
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
}
