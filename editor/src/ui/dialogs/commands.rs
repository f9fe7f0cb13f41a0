//! The command palette, and the list in which shortcuts are rebound.

use std::path::PathBuf;

use egui::{Align, Align2, Button, Event, Key, Layout, Modifiers, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use lucide_icons::Icon;

use super::{Buttons, Outcome, body_height, focus_first, title};
use crate::{
    commands::Command,
    names,
    session::Editor,
    ui::{theme, widgets},
};

enum Action {
    Run(Command),
    Open(PathBuf),
}

struct Entry {
    icon: Icon,
    label: String,
    group: &'static str,
    action: Action,
}

/// The commands that match, the best first.
fn matching(query: &str) -> Vec<Command> {
    let rank = |command: &Command| {
        let about = command.about();
        let ranks = [
            about.label.to_lowercase().starts_with(&query.trim().to_lowercase()),
            names::matches(query, &format!("{} {}", about.label, about.menu)),
            names::matches(query, &format!("{} {}", about.label, about.help)),
        ];
        ranks.iter().position(|matches| *matches)
    };
    let mut commands: Vec<_> = Command::all().filter(|command| rank(command).is_some()).collect();
    commands.sort_by_cached_key(rank);
    commands
}

fn entries(editor: &Editor, query: &str) -> Vec<Entry> {
    let levels = editor.game().levels.iter().map(|level| &level.entry);
    let levels =
        levels.filter(|level| !query.is_empty() && names::matches(query, &format!("{} {}", level.title(), level.id)));
    let levels = levels.map(|level| Entry {
        icon: Icon::FileText,
        label: level.title().into(),
        group: "Open level",
        action: Action::Open(level.path.clone()),
    });
    let (able, unable): (Vec<_>, Vec<_>) = matching(query).into_iter().partition(|command| editor.can(*command));
    let entry = |command: Command| {
        let about = command.about();
        Entry { icon: about.icon, label: about.label.into(), group: about.menu, action: Action::Run(command) }
    };
    able.into_iter().map(entry).chain(levels).chain(unable.into_iter().map(entry)).collect()
}

pub fn palette(ui: &mut Ui, editor: &mut Editor, query: &mut String, chosen: &mut usize) -> Outcome {
    let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
        .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
    let field = ui
        .add(widgets::search_field(query, "Find a command or a level").margin(vec2(8.0, 7.0)))
        .accessible_name("Find a command");
    focus_first(&field);
    let entries = entries(editor, query);
    *chosen =
        if field.changed() { 0 } else { (*chosen + down).saturating_sub(up).min(entries.len().saturating_sub(1)) };
    let mut taken = (enter > 0).then_some(*chosen);
    let height = body_height(ui);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, entry) in entries.iter().enumerate() {
            let response = widgets::clickable(
                ui,
                vec2(ui.available_width(), theme::TOOL),
                Sense::CLICK,
                &format!("{}: {}", entry.group, entry.label),
                index == *chosen,
            );
            if index == *chosen && (up + down > 0 || field.changed()) {
                response.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
            }
            taken = taken.or(response.clicked().then_some(index));
            if ui.is_rect_visible(response.rect) {
                widgets::highlight(ui, &response, index == *chosen);
                paint_entry(ui, editor, entry, response.rect);
            }
        }
        if entries.is_empty() {
            widgets::note(ui, "Nothing matches.");
        }
    });
    match taken.and_then(|index| entries.get(index)).map(|entry| &entry.action) {
        Some(Action::Run(command)) if editor.can(*command) => editor.run(*command),
        Some(Action::Open(file)) => editor.open(file),
        _ => return Outcome::Open,
    }
    Outcome::Closed
}

fn paint_entry(ui: &Ui, editor: &Editor, entry: &Entry, rect: Rect) {
    let (colour, shortcut) = match entry.action {
        Action::Run(command) => (
            if editor.can(command) { theme::BRIGHT } else { theme::QUIET },
            widgets::shortcut_text(ui, editor, command),
        ),
        Action::Open(_) => (theme::BRIGHT, String::new()),
    };
    widgets::paint_icon(ui, rect.left_center() + vec2(16.0, 0.0), entry.icon, 14.0, colour);
    let (left, right) =
        rect.with_min_x(rect.left() + 34.0).with_max_x(rect.right() - 12.0).split_left_right_at_fraction(0.58);
    widgets::paint_line(ui, left, Align2::LEFT_CENTER, &entry.label, theme::body_font(), colour);
    widgets::paint_line(ui, right, Align2::LEFT_CENTER, entry.group, theme::small_font(), theme::QUIET);
    widgets::paint_line(ui, right, Align2::RIGHT_CENTER, &shortcut, theme::small_font(), theme::TEXT);
}

/// Takes the key that was pressed in this frame away from everything else.
fn take_key(ui: &Ui) -> Option<(Key, Modifiers)> {
    let is_modifier = |key: Key| ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name));
    ui.input_mut(|input| {
        let key = input.events.iter().find_map(|event| match *event {
            Event::Key { key, pressed: true, modifiers, .. } if !is_modifier(key) => Some((key, modifiers)),
            Event::Copy => Some((Key::C, Modifiers::COMMAND)),
            Event::Cut => Some((Key::X, Modifiers::COMMAND)),
            _ => None,
        });
        input.events.retain(|event| !matches!(event, Event::Key { .. } | Event::Text(_)));
        key
    })
}

pub fn shortcuts(ui: &mut Ui, editor: &mut Editor, query: &mut String, listening: &mut Option<Command>) -> Outcome {
    if let Some((command, (key, held))) = listening.and_then(|command| Some((command, take_key(ui)?))) {
        *listening = None;
        if key != Key::Escape
            && let Some(robbed) = editor.settings.keymap.bind(command, key, held)
        {
            editor.warn(format!("That was the shortcut of “{}”", robbed.about().label));
        }
    }
    title(ui, "Keyboard shortcuts");
    let field = ui.add(widgets::search_field(query, "Find a command")).accessible_name("Find a shortcut");
    if listening.is_none() {
        focus_first(&field);
    }
    let (commands, height) = (matching(query), body_height(ui) - 30.0);
    let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
    list.show_rows(ui, theme::ROW - 2.0, commands.len(), |ui, rows| {
        for &command in &commands[rows] {
            ui.horizontal(|ui| shortcut_row(ui, editor, command, listening));
        }
    });
    let news = editor.notice.as_ref().filter(|notice| notice.is_warning).map(|notice| notice.text.clone());
    Buttons { can_cancel: false, takes_enter: false, ..Buttons::new("Done") }.show_with(ui, |ui| {
        if ui.button("Reset all").clicked() {
            editor.settings.keymap = Default::default();
        }
        ui.label(RichText::new(news.unwrap_or_default()).color(theme::WARNING));
        false
    })
}

fn shortcut_row(ui: &mut Ui, editor: &mut Editor, command: Command, listening: &mut Option<Command>) {
    let about = command.about();
    ui.label(theme::icon(about.icon).color(theme::QUIET));
    ui.label(about.label).on_hover_text(about.help);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_space(8.0);
        let (is_listening, shortcut) = (*listening == Some(command), widgets::shortcut_text(ui, editor, command));
        let button = Button::new(if is_listening { "Press a key…" } else { &shortcut }).selected(is_listening);
        if ui
            .add_sized([130.0, theme::ROW - 2.0], button)
            .accessible_name(format!("Shortcut of {}", about.label))
            .clicked()
        {
            *listening = Some(command);
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        let keymap = &mut editor.settings.keymap;
        if !shortcut.is_empty() && widgets::small_button(ui, Icon::X, "No shortcut") {
            keymap.unbind(command);
        }
        if keymap.is_rebound(command) && widgets::small_button(ui, Icon::RotateCcw, "Back to the default") {
            keymap.reset(command);
        }
    });
}
