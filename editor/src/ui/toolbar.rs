//! The toolbar: the tools, the options of the one in hand, the view's switches and playing.

use egui::{Align, Button, DragValue, Layout, RichText, ScrollArea, Separator, Ui, vec2};
use ledge_format::edit::Surface;

use super::{theme, widgets};
use crate::{
    commands::Command::{self, *},
    session::Editor,
    tools::{Ink, ToolKind},
};

const TURNS: &[Command] = &[FlipX, FlipY, RotateRight];

fn group(ui: &mut Ui, editor: &mut Editor, commands: &[Command]) {
    for &command in commands {
        widgets::command_button(ui, editor, command, theme::TOOL);
    }
}

fn divider(ui: &mut Ui) {
    ui.add(Separator::default().spacing(11.0).shrink(9.0));
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        playtest(ui, editor);
        ui.add_space(2.0);
        widgets::labelled_command(ui, editor, PlayHere);
        ui.add_space(2.0);
        group(ui, editor, &[Tuning]);
        divider(ui);
        group(ui, editor, &[Colliders, Lighting, Grid]);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
                for commands in [
                    &[Undo, Redo][..],
                    &[Select, BoxSelect, Wand],
                    &[Brush, Eraser, Line, Rectangle, Ellipse, Fill, Eyedropper, Place],
                ] {
                    group(ui, editor, commands);
                    divider(ui);
                }
                options(ui, editor);
            });
        });
    });
}

fn playtest(ui: &mut Ui, editor: &mut Editor) {
    let label = if editor.playtest.progress().is_some() { "Building…" } else { Playtest.about().label };
    let words = (theme::icon(Playtest.about().icon).color(theme::BRIGHT), RichText::new(label).color(theme::BRIGHT));
    let button = Button::new(words).fill(theme::PRIMARY).min_size(vec2(0.0, theme::TOOL - 2.0));
    widgets::attach(ui.add_enabled(editor.can(Playtest), button).accessible_name(label), editor, Playtest);
    if editor.can(StopPlaytest) {
        group(ui, editor, &[StopPlaytest]);
    }
}

/// What changes how the tool in hand works.
fn options(ui: &mut Ui, editor: &mut Editor) {
    let (tool, on_terrain) = (editor.toolbox.kit.tool, editor.tab().document.surface() == Surface::Terrain);
    let is_shape = matches!(tool, ToolKind::Rectangle | ToolKind::Ellipse);
    let ink = &mut editor.toolbox.kit.ink;
    if matches!(tool, ToolKind::Brush | ToolKind::Eraser | ToolKind::Line) || (is_shape && ink.hollow) {
        let width = DragValue::new(&mut ink.width).range(1..=Ink::MAX_WIDTH).speed(0.08).prefix("Size ");
        ui.add(width).accessible_name("Brush size").on_hover_text("Drag, or click and type. [ and ] change it too.");
        ui.add_space(4.0);
    }
    if is_shape {
        group(ui, editor, &[Hollow]);
    }
    if tool.paints() {
        group(ui, editor, if on_terrain { &[Scatter] } else { &[StackTiles, Scatter] });
        let ink = &mut editor.toolbox.kit.ink;
        if ink.scatters {
            let mut percent = ink.density * 100.0;
            let density = DragValue::new(&mut percent).range(1.0..=100.0).max_decimals(0).suffix("%");
            ui.add(density).accessible_name("Density").on_hover_text("The share of cells that scattering paints.");
            ink.density = percent / 100.0;
        }
    }
    if tool.selects() {
        group(ui, editor, &[ActiveLayerOnly, KeepStamp]);
    }
    if !matches!(tool, ToolKind::Eraser | ToolKind::Eyedropper) {
        group(ui, editor, TURNS);
    }
}
