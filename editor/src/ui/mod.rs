//! The window's layout: bars, panels and dialogs round the canvas.

mod dialogs;
pub mod form;
mod game_settings;
mod keyboard;
mod looks;
pub mod menus;
pub mod panels;
pub mod pictures;
pub mod shapes;
mod status_bar;
mod tab_bar;
pub mod theme;
mod tile_sheet;
mod toolbar;
pub mod widgets;

use egui::{CentralPanel, Context, Panel, Popup, RawInput, Ui};

use crate::{
    canvas::Canvas,
    session::{Dock, Editor},
    timeline,
};

/// What the window keeps between frames, none of which is the designer's work.
#[derive(Default)]
pub struct Interface {
    canvas: Canvas,
    keyboard: keyboard::Keyboard,
    pictures: pictures::Pictures,
    tiles: panels::tiles::TileShelf,
    inspector: panels::inspector::Inspector,
    outliner: panels::outliner::Outliner,
    problems: panels::problems::Problems,
    game_settings: game_settings::GameSettings,
    looks: looks::Looks,
}

impl Interface {
    pub fn pace(&mut self, ctx: &Context, input: &mut RawInput, editor: &Editor) {
        self.keyboard.pace(ctx, input, editor.tab().camera.screen());
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let ctx = ui.ctx().clone();
        self.canvas.take_input(&ctx, editor, self.keyboard.is_taken());
        self.keyboard.run_shortcuts(&ctx, editor);
        let dropped: Vec<_> =
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        editor.take_dropped(dropped);
        self.problems.refresh(editor);

        let bar =
            |panel: Panel, height, fill| panel.exact_size(height).resizable(false).frame(theme::panel(fill, 8, 0));
        bar(Panel::top("menus"), 30.0, theme::BAR).show(ui, |ui| menus::bar(ui, editor));
        bar(Panel::top("toolbar"), 38.0, theme::PANEL).show(ui, |ui| toolbar::show(ui, editor));
        bar(Panel::bottom("status"), 28.0, theme::BAR).show(ui, |ui| status_bar::show(ui, editor, &self.problems));
        if editor.settings.view.tuning {
            let panel = Panel::right("tuning").resizable(true).default_size(304.0).size_range(250.0..=480.0);
            panel.frame(theme::panel(theme::PANEL, 10, 8)).show(ui, |ui| self.game_settings.panel(ui, editor));
        }
        if editor.settings.view.side_panels {
            self.side_panels(ui, editor);
        }
        if let Some(dock) = editor.settings.view.dock {
            let panel = Panel::bottom("dock").resizable(true).default_size(176.0).size_range(110.0..=520.0);
            panel.frame(theme::panel(theme::PANEL, 10, 6)).show(ui, |ui| {
                ui.take_available_space();
                match dock {
                    Dock::Levels => panels::levels::show(ui, editor, &mut self.pictures),
                    Dock::Outliner => self.outliner.show(ui, editor),
                    Dock::Problems => self.problems.show(ui, editor),
                    Dock::Versions => panels::versions::show(ui, editor, &mut self.pictures),
                    Dock::Runs => timeline::runs_panel::show(ui, editor),
                    Dock::History => panels::history::show(ui, editor),
                }
            });
        }
        if editor.tab().is_open() {
            bar(Panel::bottom("timeline"), timeline::bar::HEIGHT, theme::PANEL)
                .show(ui, |ui| timeline::bar::show(ui, editor));
        }
        let tabs = Panel::top("tabs").exact_size(30.0).resizable(false).show_separator_line(false);
        tabs.frame(theme::panel(theme::BAR, 0, 0)).show(ui, |ui| tab_bar::show(ui, editor));
        tab_bar::banners(ui, editor);
        CentralPanel::no_frame()
            .show(ui, |ui| self.canvas.show(ui, editor, &mut self.pictures, self.problems.of_level()));
        self.game_settings.window(&ctx, editor, self.keyboard.is_taken());
        self.looks.window(&ctx, editor, &mut self.pictures, self.keyboard.is_taken());
        dialogs::show(&ctx, editor, &mut self.pictures);

        form::ask_for_files(&ctx, editor);
        self.keyboard.end_frame(&ctx, editor);
        editor.settle_tuning();
        if !(ctx.egui_is_using_pointer() || ctx.text_edit_focused() || Popup::is_any_open(&ctx)) {
            editor.document().seal();
        }
    }

    fn side_panels(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let (is_open, most) = (editor.tab().is_open(), (ui.available_width() * 0.4).max(220.0));
        let side = |panel: Panel, width| panel.resizable(true).default_size(width).size_range(210.0..=most);
        let inside = theme::panel(theme::PANEL, 10, 8);
        side(Panel::left("palette"), 232.0).frame(inside).show(ui, |ui| {
            ui.take_available_space();
            ui.add_enabled_ui(is_open, |ui| panels::palette::show(ui, editor, &mut self.pictures, &mut self.tiles));
        });
        if editor.settings.view.tuning {
            return;
        }
        side(Panel::right("properties"), 264.0).frame(theme::panel(theme::PANEL, 0, 0)).show(ui, |ui| {
            if !is_open {
                ui.disable();
            }
            Panel::top("layers").resizable(true).default_size(176.0).size_range(90.0..=520.0).frame(inside).show(
                ui,
                |ui| {
                    ui.take_available_space();
                    panels::layers::show(ui, editor);
                },
            );
            CentralPanel::no_frame().frame(inside).show(ui, |ui| self.inspector.show(ui, editor));
        });
    }
}
