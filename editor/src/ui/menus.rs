//! The menu bar and the canvas's own menu, both from the command table.

use egui::{Align, Button, Layout, MenuBar, RichText, ScrollArea, Ui};
use lucide_icons::Icon;

use super::{theme, widgets};
use crate::{
    commands::{Command, MENUS},
    document::Direction,
    names,
    session::Editor,
};

/// How many files "Open recent" lists.
const RECENT_FILES: usize = 12;

pub const RESHAPE_COLUMNS: &[Command] =
    &[Command::InsertColumnsLeft, Command::InsertColumnsRight, Command::DeleteColumns];
pub const RESHAPE_ROWS: &[Command] = &[Command::InsertRowsAbove, Command::InsertRowsBelow, Command::DeleteRows];

/// What a right click offers with a tool that selects.
pub const ON_SELECTION: &[&[Command]] = &[
    &[Command::Cut, Command::Copy, Command::Paste, Command::Duplicate, Command::Delete],
    &[Command::FlipX, Command::FlipY, Command::RotateRight, Command::RotateLeft],
    &[Command::KeepStamp, Command::Crop],
    RESHAPE_COLUMNS,
    RESHAPE_ROWS,
];

pub fn bar(ui: &mut Ui, editor: &mut Editor) {
    ui.add_space(4.0);
    MenuBar::new().ui(ui, |ui| {
        (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.x) = (8.0, 0.0);
        for (title, commands) in MENUS {
            ui.menu_button(*title, |ui| groups(ui, editor, commands));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.available_width() > 200.0 {
                let label = format!("Find a command   {}", widgets::shortcut_text(ui, editor, Command::Palette));
                let response = widgets::page_button(ui, Some((Icon::Search, theme::QUIET)), &label, false);
                widgets::attach(response, editor, Command::Palette);
            }
        });
    });
}

/// Commands as the items of a menu, with a line between groups.
pub fn groups(ui: &mut Ui, editor: &mut Editor, groups: &[&[Command]]) {
    ui.set_min_width(230.0);
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.x) = (0.0, 6.0);
    let height = ui.ctx().content_rect().height() - 56.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for &command in *group {
                item(ui, editor, command);
                if command == Command::Open {
                    recent_files(ui, editor);
                }
            }
        }
    });
}

fn item(ui: &mut Ui, editor: &mut Editor, command: Command) {
    let about = command.about();
    let step = match command {
        Command::Undo => editor.next_step(Direction::Back),
        Command::Redo => editor.next_step(Direction::Forward),
        _ => None,
    };
    let label = step.map_or(about.label.into(), |step| format!("{}: {step}", about.label));
    let is_on = editor.is_on(command) == Some(true);
    let icon =
        if is_on { theme::icon(Icon::Check).color(theme::ACCENT) } else { theme::icon(about.icon).color(theme::QUIET) };
    let shortcut = RichText::new(format!("    {}", widgets::shortcut_text(ui, editor, command)));
    let button = Button::new((icon, label)).gap(8.0).shortcut_text(shortcut);
    if ui.add_enabled(editor.can(command), button).accessible_name(about.label).on_hover_text(about.help).clicked() {
        editor.run(command);
    }
}

fn recent_files(ui: &mut Ui, editor: &mut Editor) {
    let files: Vec<_> = editor.settings.recent.iter().take(RECENT_FILES).map(|(file, _)| file.clone()).collect();
    ui.add_enabled_ui(!files.is_empty(), |ui| {
        ui.spacing_mut().icon_spacing = 8.0;
        ui.menu_button((theme::icon(Icon::History).color(theme::QUIET), "Open recent"), |ui| {
            for file in files {
                let folder = RichText::new(file.parent().unwrap_or(&file).display().to_string()).small();
                if ui.add(Button::new(names::stem(&file)).shortcut_text(folder)).clicked() {
                    editor.open(&file);
                }
            }
        });
    });
}
