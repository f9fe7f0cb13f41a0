//! The tabs of the open levels, and the banners under them about files that have changed.

use egui::{Align, Align2, Color32, Id, Label, Layout, Panel, Rect, ScrollArea, Sense, Stroke, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::{theme, widgets};
use crate::{
    commands::Command,
    session::{AfterSaving, Dock, Editor, Trouble},
};

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let (mut chosen, mut closed) = (None, None);
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (index, tab) in editor.tabs().iter().enumerate() {
                let (title, is_active) = (tab.title(), index == editor.active);
                let width = ui.painter().layout_no_wrap(title.clone(), theme::body_font(), theme::TEXT).size().x;
                let size = vec2(width.min(180.0) + 44.0, ui.available_height());
                let response = widgets::clickable(ui, size, Sense::click(), &format!("Tab {title}"), is_active);
                let rect = response.rect;
                if is_active {
                    ui.painter().rect_filled(rect, 0, theme::RAISED);
                    ui.painter().hline(rect.x_range(), rect.top() + 1.0, Stroke::new(2.0, theme::ACCENT));
                    if ui.data_mut(|data| {
                        std::mem::replace(data.get_temp_mut_or_default(Id::unique("shown tab")), tab.id)
                    }) != tab.id
                    {
                        response.scroll_to_me(None);
                    }
                }
                let colour = if is_active || response.hovered() { theme::BRIGHT } else { theme::QUIET };
                let room = Rect::from_min_max(rect.min + vec2(12.0, 0.0), rect.max - vec2(30.0, 0.0));
                widgets::paint_line(ui, room, Align2::LEFT_CENTER, &title, theme::body_font(), colour);

                let cross = Rect::from_center_size(rect.right_center() - vec2(16.0, 0.0), Vec2::splat(18.0));
                let close = ui
                    .interact(cross, response.id.with("close"), Sense::click())
                    .accessible_name(format!("Close {title}"));
                widgets::highlight(ui, &close, false);
                if tab.is_unsaved() && !close.hovered() {
                    ui.painter().circle_filled(cross.center(), 3.5, theme::WARNING);
                } else if is_active || response.contains_pointer() {
                    widgets::paint_icon(ui, cross.center(), Icon::X, 12.0, theme::QUIET);
                }
                let response = response
                    .on_hover_text(tab.file.as_ref().map_or("Not saved yet".into(), |file| file.display().to_string()));
                chosen = chosen.or(response.clicked().then_some(index));
                closed = closed.or((close.clicked() || response.middle_clicked()).then_some(tab.id));
            }
            ui.add_space(4.0);
            widgets::command_button(ui, editor, Command::New, theme::ROW);
        });
    });
    if let Some(index) = chosen {
        editor.activate(index);
    }
    if let Some(id) = closed {
        editor.ask_to_close(id);
    }
}

fn banner(ui: &mut Ui, id: &str, colour: Color32, text: &str, buttons: impl FnOnce(&mut Ui)) {
    let frame = theme::panel(theme::PANEL.lerp_to_gamma(colour, 0.16), 10, 0);
    Panel::top(id).exact_size(32.0).resizable(false).frame(frame).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            buttons(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(theme::icon(Icon::TriangleAlert).color(colour));
                ui.add(Label::new(text).truncate());
            });
        });
    });
}

pub fn banners(ui: &mut Ui, editor: &mut Editor) {
    if let Some(fault) = &editor.game().fault {
        banner(ui, "game fault", theme::ERROR, &super::panels::problems::briefly(fault), |_| {});
    }
    if let Some(fault) = editor.keeping_fault() {
        banner(ui, "keeping fault", theme::WARNING, &format!("A crash would lose unsaved work. {fault}"), |_| {});
    }
    if let conflicts @ 1.. = editor.tab().incoming.as_ref().map_or(0, |incoming| incoming.conflicts().len()) {
        let places = if conflicts == 1 { "one place".into() } else { format!("{conflicts} places") };
        banner(
            ui,
            "conflicts",
            theme::WARNING,
            &format!("The file has changed on disk, and clashes with your changes in {places}."),
            |ui| {
                if ui.button("Load the file").on_hover_text("Undo brings your version back.").clicked() {
                    editor.read_file(editor.tab().id, true);
                }
                if ui.button("Settle…").clicked() {
                    editor.settings.view.dock = Some(Dock::Versions);
                }
            },
        );
    }
    let (id, Some(trouble), Some(file)) = (editor.tab().id, editor.tab().trouble.clone(), editor.tab().file.clone())
    else {
        return;
    };
    let text = match &trouble {
        Trouble::Broken(error) => {
            format!("The file on disk can no longer be read. {}", super::panels::problems::briefly(error))
        }
        Trouble::Missing => "The file is gone from the disk.".into(),
    };
    banner(ui, "file trouble", theme::WARNING, &text, |ui| {
        if ui.button(if trouble == Trouble::Missing { "Save it again" } else { "Save mine over it" }).clicked() {
            editor.save_to(id, file, trouble != Trouble::Missing, AfterSaving::Stay);
        }
    });
}
