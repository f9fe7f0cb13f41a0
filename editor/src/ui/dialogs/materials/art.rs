//! Where a material's art comes from, and how it is cut.

use egui::{ComboBox, ScrollArea, Ui};
use ledge_format::{Layout, MaterialLook, Shape};
use ledge_render::theme::plain_colour;
use lucide_icons::Icon;

use crate::{
    names,
    session::{ArtSlot, Editor, MaterialWindow, Request},
    ui::{
        form::{Form, row},
        pictures::Pictures,
        theme, widgets,
    },
};

pub fn show(ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures, window: &mut MaterialWindow) {
    super::preview::show(ui, editor, pictures, window);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        source(ui, editor, window, ArtSlot::Sheet);
        let kind = &window.draft.current().kind;
        if kind.look.has_art() && kind.shape == Shape::Full && !kind.forms.is_empty() {
            source(ui, editor, window, ArtSlot::Slopes);
        }
        let kind = &mut window.draft.current().kind;
        let mut wanted = vec!["marked"];
        if kind.look.has_art() {
            layout(ui, &mut kind.look);
            wanted.extend(
                ["pixelated"]
                    .into_iter()
                    .chain(kind.look.sheet.is_some().then_some("frames"))
                    .chain((kind.look.frames > 1).then_some("frame_time")),
            );
        } else {
            let mut colour = plain_colour(kind);
            row(ui, "Colour", |ui| {
                if ui.color_edit_button_srgba_unmultiplied(&mut colour.0).changed() {
                    kind.look.colour = Some(colour);
                }
                if kind.look.colour.is_some() && widgets::small_button(ui, Icon::X, "Back to the usual look") {
                    kind.look.colour = None;
                }
            });
        }
        if let Some((changed, _)) = Form::of(editor).record(ui, &kind.look, |field| wanted.contains(&field)) {
            kind.look = changed;
        }
        if !kind.look.has_art() {
            widgets::note(
                ui,
                "Drop a PNG here to use it as the sheet: one tile, a block of 3 × 3, or 16 or 47 autotiles.",
            );
        }
    });
}

fn layout(ui: &mut Ui, look: &mut MaterialLook) {
    // Picked tiles keep their rows, so only layouts of their size are offered.
    let (size, is_picked) = (look.layout.tiles(), look.sheet.is_none());
    let offered = Layout::ALL.into_iter().filter(|layout| {
        !is_picked
            || (layout.tiles().height == size.height
                && (look.tiles.len() as u64).is_multiple_of(layout.tiles().cells()))
    });
    let offered: Vec<_> = offered.collect();
    row(ui, "Layout", |ui| {
        ComboBox::from_id_salt("layout")
            .width(ui.available_width())
            .height(300.0)
            .selected_text(look.layout.label())
            .show_ui(ui, |ui| {
                for layout in offered {
                    if ui.selectable_value(&mut look.layout, layout, layout.label()).changed() && is_picked {
                        look.frames = (look.tiles.len() as u64 / layout.tiles().cells()).clamp(1, 32) as u32;
                    }
                }
            });
    });
}

/// What one part of the art comes from, with the ways to change that.
fn source(ui: &mut Ui, editor: &mut Editor, window: &mut MaterialWindow, slot: ArtSlot) {
    let look = &mut window.draft.entries[window.draft.chosen].kind.look;
    let (label, part, image, tiles, without) = match slot {
        ArtSlot::Sheet => ("Art", "sheet", &mut look.sheet, &mut look.tiles, "No sheet"),
        ArtSlot::Slopes => ("Slopes", "slopes", &mut look.slopes, &mut look.slope_tiles, "Sheared from the top"),
    };
    let shown = image
        .as_ref()
        .map(|image| names::stem((**image).as_ref()))
        .or((!tiles.is_empty()).then(|| format!("{} tiles", tiles.len())));
    ui.horizontal(|ui| {
        ui.label(egui::RichText::new(label).color(theme::QUIET));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let tileset = look.tileset.clone().or(editor.tileset());
            let pick = ui
                .add_enabled(tileset.is_some(), egui::Button::new("Tiles…"))
                .accessible_name(format!("Pick tiles for the {part}"));
            if pick
                .on_hover_text("Pick them from a tileset.")
                .on_disabled_hover_text("The game has no tileset yet.")
                .clicked()
            {
                window.picking = tileset.map(|tileset| (slot, tileset));
            }
            if ui
                .button("Image…")
                .accessible_name(format!("Choose an image for the {part}"))
                .on_hover_text("Applying copies it into the game.")
                .clicked()
            {
                editor.ask_for(Request::MaterialArt(slot));
            }
            if shown.is_some() && widgets::small_button(ui, Icon::X, &format!("Do without the {part}")) {
                (*image, *tiles) = (None, Vec::new());
            }
            ui.add(egui::Label::new(shown.as_deref().unwrap_or(without)).truncate());
        });
    });
    if look.tiles.is_empty() && look.slope_tiles.is_empty() {
        look.tileset = None;
    }
}
