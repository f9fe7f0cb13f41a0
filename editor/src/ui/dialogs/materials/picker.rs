//! Picking a material's art from the tiles of a tileset.

use egui::{ComboBox, Id, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};
use ledge_format::{Area, MaterialLook, Size, art::Tileset};

use crate::{
    materials::guess_layout,
    session::{ArtSlot, Editor, MaterialWindow},
    ui::{pictures::Pictures, theme, tile_sheet::Sheet, widgets},
};

/// A tileset's sheet, from which the tiles of the current material are picked.
pub fn show(ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures, window: &mut MaterialWindow) {
    let Some((slot, mut name)) = window.picking.take() else { return };
    let is_done = ui.horizontal(|ui| {
        ComboBox::from_id_salt("tileset").width(ui.available_width() - 64.0).truncate().selected_text(&*name).show_ui(
            ui,
            |ui| {
                editor
                    .tilesets()
                    .into_iter()
                    .for_each(|other| _ = ui.selectable_value(&mut name, other.as_str().into(), &other));
            },
        );
        ui.button("Done").clicked()
    });
    window.picking = (!is_done.inner).then(|| (slot, name.clone()));
    widgets::note(
        ui,
        match slot {
            ArtSlot::Sheet => {
                "Drag across one tile, or a block of 3×1, 1×2, 3×3, 4×4, 7×7 or 12×4. Several side by side are frames."
            }
            ArtSlot::Slopes => {
                "Click the steep rise, then the low and the high tile of the gentle rise: the falls are mirrored. Or click all six, in the palette's order."
            }
        },
    );
    let tileset = editor.game().assets.get::<Tileset>(&Tileset::asset_name(&name));
    let picture = tileset
        .as_ref()
        .and_then(|tileset| pictures.asset_without(editor, tileset.image.as_ref()?, tileset.transparent));
    let Some((tileset, picture)) = tileset.zip(picture) else { return widgets::note(ui, "This tileset has no sheet.") };
    let size = picture.resolution_vec2();
    let scale = (ui.available_width() / size.x)
        .clamp(16.0 / tileset.tile_size.width as f32, 64.0 / tileset.tile_size.width as f32);
    ScrollArea::both().show(ui, |ui| {
        let response = widgets::clickable(ui, size * scale, Sense::click_and_drag(), "Tiles to pick from", false);
        let sheet = Sheet { tileset: &tileset, pixels: Size::new(size.x as i32, size.y as i32), rect: response.rect };
        sheet.paint(ui, &picture, theme::GRID);
        let (is_pressed, id) = (ui.input(|input| input.pointer.primary_pressed()), Id::unique("first picked tile"));
        let mut look = window.draft.current().kind.look.clone();
        if look.tileset.as_ref() != Some(&name) {
            (look.tileset, look.tiles, look.slope_tiles) = (Some(name.clone()), Vec::new(), Vec::new());
        }
        if let Some(cell) = response
            .interact_pointer_pos()
            .filter(|_| tileset.tiles_on(sheet.pixels).cells() > 0)
            .map(|at| sheet.cell_at(at))
        {
            let first = ui.data(|data| data.get_temp(id)).filter(|_| !is_pressed).unwrap_or(cell);
            ui.data_mut(|data| data.insert_temp(id, first));
            let block = Area::spanning(first, cell);
            match (slot, guess_layout(Size::new(block.size().width * 16, block.size().height * 16), Some(16))) {
                (ArtSlot::Sheet, Some((layout, frames))) if layout.tiles().height == block.size().height => {
                    (look.layout, look.frames, look.sheet) = (layout, frames, None);
                    look.tiles = block.cells().map(|cell| sheet.index_of(cell)).collect();
                    window.draft.current().kind.look = look.clone();
                    window.guess_pixelated(tileset.tile_size.height, &editor.game().game);
                }
                (ArtSlot::Slopes, _) if is_pressed => {
                    let tile = sheet.index_of(cell);
                    match look.slope_tiles.iter().position(|other| *other == tile) {
                        Some(nth) => look.slope_tiles.truncate(nth),
                        None if look.slope_tiles.len() < 6 => look.slope_tiles.push(tile),
                        None => look.slope_tiles = vec![tile],
                    }
                    window.draft.current().kind.look = MaterialLook { slopes: None, ..look.clone() };
                }
                _ => {}
            }
        }
        let picked = if slot == ArtSlot::Sheet { &look.tiles } else { &look.slope_tiles };
        for (nth, rect) in picked.iter().filter_map(|tile| sheet.rect_of(*tile)).enumerate() {
            ui.painter().rect_stroke(rect, 0, Stroke::new(1.0, theme::SELECTION), StrokeKind::Inside);
            if slot == ArtSlot::Slopes {
                let badge = Rect::from_min_size(rect.min, vec2(12.0, 13.0));
                ui.painter().rect_filled(badge, 0, theme::SELECTION);
                widgets::paint_line(
                    ui,
                    badge,
                    egui::Align2::CENTER_CENTER,
                    &(nth + 1).to_string(),
                    theme::small_font(),
                    theme::BACKDROP,
                );
            }
        }
    });
}
