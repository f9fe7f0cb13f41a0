//! The palette's terrain: each material once, and the forms of the one in hand.

use egui::{Ui, vec2};
use ledge_format::{Material, Materials, Shape, edit::Surface};

use super::palette::{SWATCH_HEIGHT, SWATCH_WIDTH, is_picked};
use crate::{
    commands::Command,
    session::Editor,
    ui::{pictures::Pictures, shapes, theme, widgets},
};

pub fn show(ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures) {
    widgets::heading(ui, "Terrain", |ui| {
        for command in [Command::Materials, Command::AddTheme] {
            widgets::command_button(ui, editor, command, theme::ROW - 2.0);
        }
    });
    let (materials, kit) = (editor.game().game.all_materials(), &editor.toolbox.kit);
    let held = match kit.ink.terrain.cells() {
        [glyph] if kit.tool.paints() && editor.tab().document.surface() == Surface::Terrain => materials.get(*glyph),
        _ => None,
    };
    widgets::swatches(ui, SWATCH_WIDTH, |ui, width| {
        for material in materials.iter().filter(|material| material.family.is_some() && material.is_plain_form()) {
            swatch(
                ui,
                editor,
                pictures,
                (material, &materials),
                width,
                held.is_some_and(|held| held.family == material.family),
            );
        }
    });
    // The row is always there, so that nothing moves from under the pointer.
    ui.horizontal(|ui| {
        ui.set_min_height(theme::ROW);
        let Some(held) = held.filter(|held| !held.kind.forms.is_empty()) else { return };
        let faces_itself = held.shape == Shape::Spikes && !editor.toolbox.kit.ink.keeps_form;
        if held.kind.shape == Shape::Spikes {
            let auto = widgets::page_button(ui, None, "Auto", faces_itself);
            if auto.on_hover_text("They face away from the floor, wall or ceiling beside them.").clicked() {
                materials.in_form(held.glyph, Shape::Spikes).into_iter().for_each(|plain| editor.pick_terrain(plain));
            }
        }
        if let Some(form) = shapes::form_buttons(ui, held, &materials, Some(held.shape).filter(|_| !faces_itself)) {
            editor.pick_terrain(form.glyph);
            editor.toolbox.kit.ink.keeps_form = true;
        }
    });
}

fn swatch(
    ui: &mut Ui,
    editor: &mut Editor,
    pictures: &mut Pictures,
    (material, materials): (&Material, &Materials),
    width: f32,
    is_chosen: bool,
) {
    let (glyph, label) = (material.glyph, shapes::family_label(material, materials));
    let command = Command::all().find(|command| command.glyph() == Some(glyph));
    // The first word of a built-in name is enough beside the picture, and fits.
    let name = label.split(' ').next().filter(|_| command.is_some()).unwrap_or(&label);
    let response =
        widgets::swatch(ui, vec2(width, SWATCH_HEIGHT), pictures.material(editor, material).as_ref(), name, is_chosen);
    let key = command.map(|command| widgets::shortcut_text(ui, editor, command)).unwrap_or_default();
    ui.painter().text(
        response.rect.min + vec2(5.0, 3.0),
        egui::Align2::LEFT_TOP,
        key,
        theme::small_font(),
        theme::QUIET,
    );
    let response = response.on_hover_text(format!("{label}: {glyph} in the file. Double-click to change it."));
    if is_picked(&response) {
        editor.pick_terrain(glyph);
    }
    if response.double_clicked() {
        editor.run(Command::Materials);
    }
}
