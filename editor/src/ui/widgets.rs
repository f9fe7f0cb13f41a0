//! The small controls that panels are made of.

use egui::{
    Align, Align2, Button, Color32, Layout, Rect, Response, RichText, Sense, Stroke, StrokeKind, TextEdit,
    TextureHandle, Ui, Vec2, WidgetInfo, pos2,
    text::{CCursor, CCursorRange, LayoutJob, TextWrapping},
    vec2,
};
use lucide_icons::Icon;

use super::theme;
use crate::{commands::Command, session::Editor};

/// Takes room for something that is painted by hand and clicked, and names it for screen readers.
pub fn clickable(ui: &mut Ui, size: Vec2, sense: Sense, name: &str, chosen: bool) -> Response {
    let response = ui.allocate_response(size, sense);
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, ui.is_enabled(), chosen, name));
    response
}

/// Names a part of the window that is painted by hand, for screen readers.
pub fn name(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, response.enabled(), name));
    response
}

/// Paints what lies behind something that is chosen or under the pointer.
pub fn highlight(ui: &Ui, response: &Response, chosen: bool) {
    if chosen || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(response.rect, theme::RADIUS, if chosen { theme::CHOSEN } else { theme::CONTROL });
    }
}

pub fn paint_icon(ui: &Ui, centre: egui::Pos2, icon: Icon, size: f32, colour: Color32) {
    ui.painter().text(centre, Align2::CENTER_CENTER, icon.unicode(), theme::icon_font(size), colour);
}

/// Paints one line of text within `room`, cut short if need be.
pub fn paint_line(ui: &Ui, room: Rect, align: Align2, text: &str, font: egui::FontId, colour: Color32) {
    let wrap = TextWrapping::truncate_at_width(room.width());
    let galley = ui.painter().layout_job(LayoutJob { wrap, ..LayoutJob::simple_singleline(text.into(), font, colour) });
    ui.painter().galley(align.align_size_within_rect(galley.size(), room).min, galley, colour);
}

/// A square button that shows only an icon.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, side: f32, chosen: bool) -> Response {
    let response = clickable(ui, Vec2::splat(side), Sense::click(), name, chosen);
    highlight(ui, &response, chosen);
    let colour = if chosen || response.hovered() { theme::BRIGHT } else { theme::TEXT };
    paint_icon(ui, response.rect.center(), icon, (side * 0.58).round(), colour);
    response
}

/// A small icon button, with its name as its tooltip. Returns whether it was clicked.
pub fn small_button(ui: &mut Ui, icon: Icon, name: &str) -> bool {
    icon_button(ui, icon, name, theme::ROW - 2.0, false).on_hover_text(name).clicked()
}

pub fn shortcut_text(ui: &Ui, editor: &Editor, command: Command) -> String {
    let shortcuts = editor.settings.keymap.shortcuts(command);
    let Some(shortcut) = shortcuts.first() else { return String::new() };
    let (held, key) = (ui.ctx().format_modifiers(shortcut.modifiers), shortcut.logical_key);
    let key =
        if key.symbol_or_name().is_ascii() || key == egui::Key::Minus { key.symbol_or_name() } else { key.name() };
    if held.is_empty() { key.into() } else { format!("{held}+{key}") }
}

/// Gives a control a command's tooltip, and runs the command when it is clicked.
pub fn attach(response: Response, editor: &mut Editor, command: Command) {
    let tooltip = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.strong(command.about().label);
            ui.weak(shortcut_text(ui, editor, command));
        });
        ui.weak(command.about().help);
    };
    if response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip).clicked() {
        editor.run(command);
    }
}

/// A command as an icon button.
pub fn command_button(ui: &mut Ui, editor: &mut Editor, command: Command, side: f32) {
    let (about, is_on) = (command.about(), editor.is_on(command) == Some(true));
    let icon = if command == Command::PlayPreview && is_on { Icon::Pause } else { about.icon };
    let response = ui.add_enabled_ui(editor.can(command), |ui| icon_button(ui, icon, about.label, side, is_on)).inner;
    attach(response, editor, command);
}

/// A command as a button with its icon and label.
pub fn labelled_command(ui: &mut Ui, editor: &mut Editor, command: Command) {
    let about = command.about();
    let response = ui.add_enabled(editor.can(command), Button::new((theme::icon(about.icon), about.label)));
    attach(response.accessible_name(about.label), editor, command);
}

/// A flat button with a word, and perhaps an icon, that is one of several pages.
pub fn page_button(ui: &mut Ui, icon: Option<(Icon, Color32)>, label: &str, chosen: bool) -> Response {
    let indent = if icon.is_some() { 18.0 } else { 0.0 };
    let galley = ui.painter().layout_no_wrap(label.into(), theme::body_font(), Color32::PLACEHOLDER);
    let response =
        clickable(ui, vec2(galley.size().x + indent + 16.0, theme::ROW - 2.0), Sense::click(), label, chosen);
    let (rect, lit) = (response.rect, chosen || response.hovered() || response.has_focus());
    if lit {
        ui.painter().rect_filled(rect, theme::RADIUS, if chosen { theme::HOVER } else { theme::CONTROL });
    }
    if let Some((icon, colour)) = icon {
        paint_icon(ui, rect.left_center() + vec2(14.0, 0.0), icon, 13.0, colour);
    }
    let corner = pos2(rect.left() + 8.0 + indent, rect.center().y - galley.size().y / 2.0);
    ui.painter().galley(corner, galley, if lit { theme::BRIGHT } else { theme::QUIET });
    response
}

/// A row of pages, of which one is `current`.
pub fn pages<T: Copy + PartialEq>(ui: &mut Ui, current: &mut T, pages: &[(T, &str)]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (page, label) in pages {
            if page_button(ui, None, label, current == page).clicked() {
                *current = *page;
            }
        }
    });
}

/// A part of a window that keeps to its room, whatever it holds.
pub fn part(ui: &mut Ui, room: Rect, salt: impl std::hash::Hash + std::fmt::Debug) -> Ui {
    ui.new_child(egui::UiBuilder::new().id_salt(salt).max_rect(room).layout(Layout::top_down(Align::Min)))
}

/// The title of a part of a panel, with buttons on its right, the rightmost first.
pub fn heading(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(title.to_uppercase()).size(10.5).extra_letter_spacing(0.8).color(theme::QUIET));
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.with_layout(Layout::right_to_left(Align::Center), buttons);
    });
}

/// Quiet words where there is nothing to show yet.
pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).color(theme::QUIET)).wrap());
}

/// Words on what is in the way, or would be lost.
pub fn warning(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).color(theme::WARNING)).wrap());
}

/// Paints a picture as large as fits in `room`.
pub fn paint_fitted(ui: &Ui, picture: &TextureHandle, room: Rect) -> Rect {
    let size = picture.resolution_vec2();
    let rect = Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
    ui.painter().image(picture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), theme::BRIGHT);
    rect
}

/// A picture over its name, to be picked.
pub fn swatch(ui: &mut Ui, size: Vec2, picture: Option<&TextureHandle>, name: &str, chosen: bool) -> Response {
    let response = clickable(ui, size, Sense::click_and_drag(), name, chosen);
    let (rect, lit) = (response.rect, response.hovered() || response.has_focus());
    if ui.is_rect_visible(rect) {
        let fill = if chosen {
            theme::CHOSEN
        } else if lit {
            theme::HOVER
        } else {
            theme::RAISED
        };
        let outline = if chosen { Stroke::new(1.0, theme::ACCENT) } else { Stroke::NONE };
        ui.painter().rect(rect, theme::RADIUS + 1, fill, outline, StrokeKind::Inside);
        let (above, below) = rect.shrink(4.0).split_top_bottom_at_y(rect.bottom() - 18.0);
        picture.map(|picture| paint_fitted(ui, picture, above));
        let colour = if chosen || lit { theme::BRIGHT } else { theme::TEXT };
        paint_line(ui, below.expand2(vec2(2.0, 0.0)), Align2::CENTER_BOTTOM, name, theme::small_font(), colour);
    }
    response
}

/// Lays swatches out in even columns about `width` wide. `add` is given their width.
pub fn swatches(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui, f32)) {
    const GAP: f32 = 4.0;
    let room = ui.available_width() + GAP;
    let width = (room / (room / (width + GAP)).floor().max(1.0) - GAP).floor();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        add(ui, width);
    });
}

/// A box to tick, with an edge, as it is too small to show by its fill alone.
pub fn checkbox(ui: &mut Ui, flag: &mut bool, is_mixed: bool) -> Response {
    let add = |ui: &mut Ui| {
        let inactive = &mut ui.visuals_mut().widgets.inactive;
        inactive.bg_stroke = Stroke::new(1.0, theme::QUIET.gamma_multiply(0.5));
        inactive.bg_fill = if *flag { theme::PRIMARY } else { theme::BAR };
        ui.add(egui::Checkbox::without_text(flag).indeterminate(is_mixed))
    };
    ui.scope(add).inner
}

/// A field for one line of text, as high as the other controls.
pub fn text_field(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).margin(vec2(6.0, 3.0)).desired_width(f32::INFINITY)
}

/// Gives a field the keyboard, with its text selected.
pub fn focus(field: &Response) {
    field.request_focus();
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(usize::MAX))));
    state.store(&field.ctx, field.id);
}

pub fn search_field<'a>(query: &'a mut String, hint: &'static str) -> TextEdit<'a> {
    text_field(query).hint_text(hint).prefix(theme::icon(Icon::Search).color(theme::QUIET))
}

/// A key's name on a keycap, and what it does.
pub fn key_hint(ui: &mut Ui, name: &str, effect: &str) {
    let galley = ui.painter().layout_no_wrap(name.into(), theme::small_font(), theme::TEXT);
    let (rect, _) = ui.allocate_exact_size(vec2(galley.size().x + 10.0, 17.0), Sense::hover());
    ui.painter().rect_filled(rect, theme::RADIUS - 1, theme::CONTROL);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, theme::TEXT);
    ui.label(RichText::new(effect).small().color(theme::QUIET));
    ui.add_space(7.0);
}
