//! Choosing the material that picked tiles bring with them, and marking the tiles that have one.

use std::collections::BTreeSet;

use egui::{ComboBox, Rect, Stroke, Ui, Vec2, vec2};
use ledge_format::{
    Material, Materials,
    art::{Flips, TileMaterial, Tileset},
};

use crate::{
    session::Editor,
    ui::{shapes, theme},
};

fn material_of<'a>(named: &TileMaterial, materials: &'a Materials) -> Option<&'a Material> {
    materials.get(named.glyph(Flips::default(), materials)?)
}

/// A list of materials for the `picked` tiles, and the forms of the one that they have.
pub fn chooser(ui: &mut Ui, editor: &mut Editor, tileset: &Tileset, picked: &BTreeSet<u32>) {
    let materials = editor.game().game.all_materials();
    let of_tile = |tile: &u32| material_of(tileset.materials.iter().find(|named| named.tile == *tile)?, &materials);
    let all: Vec<_> = picked.iter().map(of_tile).collect();
    let first = all.first().copied().flatten();
    let family = |material: Option<&Material>| material.and_then(|material| material.family.clone());
    let is_mixed = all.iter().any(|other| family(*other) != family(first));
    let shown = match first {
        _ if picked.is_empty() => "Pick tiles to give them collision".into(),
        _ if is_mixed => "Collision: mixed".into(),
        Some(material) => format!("Collision: {}", shapes::family_label(material, &materials)),
        None => "Collision: none".into(),
    };
    ui.add_enabled_ui(!picked.is_empty(), |ui| {
        let list = ComboBox::from_id_salt("tile material")
            .width(ui.available_width())
            .height(400.0)
            .truncate()
            .selected_text(shown);
        let list = list.show_ui(ui, |ui| {
            for material in materials.iter().filter(|material| material.is_plain_form()) {
                let label = material
                    .family
                    .as_ref()
                    .map_or("No collision".into(), |_| shapes::family_label(material, &materials));
                if ui.selectable_label(!is_mixed && family(first) == material.family, label).clicked() {
                    editor.set_tile_material(material.family.clone().map(|name| (name, None)));
                }
            }
        });
        list.response
            .accessible_name("Material of the picked tiles")
            .on_hover_text("Painting these tiles also sets the terrain under them.");
    });
    ui.horizontal(|ui| {
        ui.set_min_height(theme::ROW);
        let Some(material) = first.filter(|material| !is_mixed && !material.kind.forms.is_empty()) else { return };
        let shape = Some(material.shape).filter(|_| all.iter().all(|other| *other == first));
        if let Some(form) = shapes::form_buttons(ui, material, &materials, shape) {
            editor.set_tile_material(
                form.family.clone().map(|name| (name, Some(form.shape).filter(|_| !form.is_plain_form()))),
            );
        }
    });
}

/// Marks a tile that lies at `tile` on screen with the shape and colour of its material.
pub fn mark(ui: &Ui, named: &TileMaterial, materials: &Materials, tile: Rect) {
    let side = (tile.width() * 0.38).clamp(5.0, 11.0);
    let corner = Rect::from_min_size(tile.left_bottom() + vec2(2.0, -2.0 - side), Vec2::splat(side));
    let (shape, colour) = material_of(named, materials)
        .map_or((ledge_format::Shape::Full, theme::ERROR), |material| (material.shape, shapes::tint(material)));
    ui.painter().rect_filled(corner.expand(1.5), 2, theme::BACKDROP);
    shapes::paint(ui, shape, corner, colour, Stroke::NONE);
}
