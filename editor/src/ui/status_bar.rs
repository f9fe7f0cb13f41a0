//! The status bar: what the mouse does now, where it is, and the buttons of the panels under the canvas.

use egui::{Align, Label, Layout, RichText, Ui};
use ledge_format::text::counted;
use lucide_icons::Icon;

use super::{panels::problems::Problems, theme, widgets};
use crate::{
    commands::Command,
    session::{Camera, Editor},
};

pub fn show(ui: &mut Ui, editor: &mut Editor, problems: &Problems) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        for command in
            [Command::Versions, Command::History, Command::Runs, Command::Problems, Command::Outliner, Command::Levels]
        {
            let about = command.about();
            let (icon, label) = match (command, problems.counts()) {
                (Command::Problems, (0, 0)) => ((Icon::CircleCheck, theme::GOOD), "No problems".into()),
                (Command::Problems, (errors, warnings)) => {
                    let colour = if errors > 0 { theme::ERROR } else { theme::WARNING };

                    ((about.icon, colour), counted(errors + warnings, "problem"))
                }
                _ => ((about.icon, theme::QUIET), about.label.to_owned()),
            };
            let response = widgets::page_button(ui, Some(icon), &label, editor.is_on(command) == Some(true));
            widgets::attach(response, editor, command);
        }
        let zoom = format!("{:.0}%", editor.tab().camera.zoom() / Camera::NORMAL_ZOOM * 100.0);
        widgets::attach(widgets::page_button(ui, None, &zoom, false), editor, Command::ZoomFit);
        let cell = editor.toolbox.pointer().at.cell();
        ui.add_sized(
            [64.0, theme::ROW],
            Label::new(RichText::new(format!("{}, {}", cell.x, cell.y)).color(theme::QUIET)),
        );
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| hints(ui, editor));
    });
}

fn hints(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().item_spacing.x = 5.0;
    if let Some(progress) = editor.playtest.progress() {
        ui.label(theme::icon(Icon::Hammer).color(theme::ACCENT));
        ui.add(Label::new(format!("Building the runtime: {progress}")).truncate());
        return;
    }

    if editor.play().is_some_and(|play| play.flow() != ledge_stage::Flow::Held) {
        return;
    }
    let hints = editor.toolbox.hints(&mut editor.tabs[editor.active].document);
    for (input, effect) in hints.into_iter().chain([("Space", "Pan")]) {
        let width = ui.painter().layout_no_wrap(format!("{input}{effect}"), theme::small_font(), theme::QUIET).size().x;
        if width + 20.0 > ui.available_width() {
            break;
        }
        widgets::key_hint(ui, input, effect);
    }
}
