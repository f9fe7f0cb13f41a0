//! The list of layers, the foremost at the top.

use egui::{Align, Align2, Layout, Rect, Response, ScrollArea, Sense, Stroke, Ui, UiBuilder, vec2};
use ledge_format::edit::Surface;
use lucide_icons::Icon;

use crate::{
    commands::Command,
    session::Editor,
    ui::{form, menus, theme, widgets},
};

const BUTTONS: [Command; 5] =
    [Command::DeleteLayer, Command::LowerLayer, Command::RaiseLayer, Command::DuplicateLayer, Command::AddLayer];

/// What one row shows.
struct Row<'a> {
    icon: Icon,
    name: &'a str,
    is_active: bool,
    is_visible: Option<bool>,
    is_locked: bool,
}

impl Row<'_> {
    /// Returns the row's response, and whether its eye and its lock were clicked.
    fn show(&self, ui: &mut Ui) -> (Response, bool, bool) {
        let size = vec2(ui.available_width(), theme::ROW);
        let response =
            widgets::clickable(ui, size, Sense::click_and_drag(), &format!("Layer {}", self.name), self.is_active);
        let rect = response.rect;
        widgets::highlight(ui, &response, self.is_active);
        let colour = if self.is_visible == Some(false) {
            theme::QUIET
        } else if self.is_active {
            theme::BRIGHT
        } else {
            theme::TEXT
        };
        widgets::paint_icon(ui, rect.left_center() + vec2(14.0, 0.0), self.icon, 13.0, colour);
        let room = Rect::from_min_max(rect.min + vec2(28.0, 0.0), rect.max - vec2(50.0, 0.0));
        widgets::paint_line(ui, room, Align2::LEFT_CENTER, self.name, theme::body_font(), colour);

        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)));
        ui.spacing_mut().item_spacing.x = 0.0;
        let mut switch = |is_usual: bool, icons: [Icon; 2], verbs: [&str; 2]| {
            ui.set_opacity(if is_usual && !response.contains_pointer() { 0.4 } else { 1.0 });
            let state = usize::from(!is_usual);
            widgets::small_button(ui, icons[state], &format!("{} {}", verbs[state], self.name))
        };
        let lock = switch(!self.is_locked, [Icon::LockOpen, Icon::Lock], ["Lock", "Unlock"]);
        let eye =
            self.is_visible.is_some_and(|is_visible| switch(is_visible, [Icon::Eye, Icon::EyeOff], ["Hide", "Show"]));
        (response, eye, lock)
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    widgets::heading(ui, "Layers", |ui| {
        BUTTONS.into_iter().for_each(|command| widgets::command_button(ui, editor, command, theme::ROW - 2.0));
    });
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        // A click may change the layers, so the rows come from how they were.
        let (level, order) = (editor.tab().document.level().clone(), editor.tab().document.stacking_order());
        for (depth, &surface) in order.iter().enumerate().rev() {
            let document = &editor.tab().document;
            let (icon, name, is_visible, is_locked) = match surface {
                Surface::Terrain => {
                    (Icon::Mountain, "Terrain", !level.settings.hide_terrain, document.reach.terrain_locked)
                }
                Surface::Layer(index) => {
                    let settings = &level.layers[index].settings;
                    (Icon::LayoutGrid, &*settings.name, settings.visible, settings.locked)
                }
            };
            let row =
                Row { icon, name, is_active: surface == document.surface(), is_visible: Some(is_visible), is_locked };
            if surface == Surface::Terrain {
                entities_row(ui, editor);
            }
            let (response, eye, lock) = ui.push_id(surface, |ui| row.show(ui)).inner;
            if eye {
                editor.document().toggle_visible(surface);
            } else if lock {
                editor.document().toggle_locked(surface);
            } else if response.clicked() || response.secondary_clicked() {
                editor.activate_surface(surface);
            }
            if response.double_clicked() && surface != Surface::Terrain {
                form::focus_soon(ui.ctx(), "Name");
            }
            response.context_menu(|ui| {
                let switches = [Command::ToggleLayer, Command::LockLayer, Command::HighlightLayer];
                menus::groups(ui, editor, &[&[Command::DuplicateLayer, Command::DeleteLayer], &switches]);
            });
            response.dnd_set_drag_payload((surface, depth));
            if let Some(dragged) = response.dnd_hover_payload::<(Surface, usize)>().filter(|dragged| dragged.1 != depth)
            {
                let edge = if dragged.1 < depth { response.rect.top() } else { response.rect.bottom() };
                ui.painter().hline(response.rect.x_range(), edge, Stroke::new(2.0, theme::ACCENT));
            }
            if let Some(dragged) = response.dnd_release_payload::<(Surface, usize)>() {
                editor.document().restack(dragged.0, depth);
            }
        }
    });
}

/// Entities are no layer, but they lie just in front of the terrain and can be locked like one.
fn entities_row(ui: &mut Ui, editor: &mut Editor) {
    let is_locked = editor.tab().document.reach.entities_locked;
    let (response, _, lock) =
        Row { icon: Icon::Shapes, name: "Entities", is_active: false, is_visible: None, is_locked }.show(ui);
    if lock {
        editor.document().reach.entities_locked ^= true;
        editor.run(Command::Deselect);
    } else if response.clicked() {
        editor.run(Command::Select);
    }
}
