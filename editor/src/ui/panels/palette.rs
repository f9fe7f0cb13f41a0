//! The palette: terrain, entities, props, tiles and stamps to pick from.

use egui::{ScrollArea, Ui, vec2};
use ledge_format::{Area, Cell, Edit, Entity, Game, edit::Fragment, entity::View};
use ledge_project::Assets;
use lucide_icons::Icon;

use super::tiles::TileShelf;
use crate::{
    commands::Command,
    document::Moment,
    session::{Editor, Shelf, stamp_asset},
    tools::{Placeable, ToolKind, placeables},
    ui::{pictures::Pictures, theme, widgets},
};

pub(super) const SWATCH_WIDTH: f32 = 64.0;
pub(super) const SWATCH_HEIGHT: f32 = 50.0;

pub fn show(ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures, tiles: &mut TileShelf) {
    widgets::pages(
        ui,
        &mut editor.shelf,
        &[(Shelf::Build, "Build"), (Shelf::Tiles, "Tiles"), (Shelf::Stamps, "Stamps")],
    );
    if editor.shelf == Shelf::Tiles {
        return tiles.show(ui, editor, pictures);
    }
    ScrollArea::vertical().id_salt(editor.shelf == Shelf::Build).auto_shrink(false).show(ui, |ui| {
        if editor.shelf == Shelf::Stamps {
            return stamps(ui, editor, pictures);
        }
        super::terrain::show(ui, editor, pictures);
        entities(ui, editor, pictures);
        props(ui, editor, pictures);
    });
}

pub(super) fn is_picked(response: &egui::Response) -> bool {
    response.clicked() || response.drag_started()
}

/// Whether two entities come from the same entry of the palette.
fn same_entry(a: &Entity, b: &Entity) -> bool {
    match (a.view(), b.view()) {
        (View::Monster(a), View::Monster(b)) => a.kind == b.kind,
        _ => a.type_name() == b.type_name(),
    }
}

fn in_hand(editor: &Editor) -> Option<&Entity> {
    editor.toolbox.kit.placing.as_ref().filter(|_| editor.toolbox.kit.tool == ToolKind::Place)
}

fn entities(ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures) {
    let offers = placeables(&editor.game().game);
    for (nth, group) in offers.chunk_by(|a, b| a.group == b.group).enumerate() {
        widgets::heading(ui, group[0].group, |ui| {
            if nth == 0 {
                widgets::command_button(ui, editor, Command::EntityTypes, theme::ROW - 2.0);
            }
        });
        widgets::swatches(ui, SWATCH_WIDTH, |ui, width| {
            for Placeable { label, doc, entity, .. } in group {
                let is_chosen = in_hand(editor).is_some_and(|held| same_entry(held, entity));
                // Areas are not seen in the game, so they have no picture.
                let icon = match entity.view() {
                    View::CameraZone(_) => Some(Icon::Video),
                    View::Trigger(_) => Some(Icon::SquareDashed),
                    _ => None,
                };
                let picture = pictures
                    .entity(editor, &format!("{} {label}", entity.type_name()), entity)
                    .filter(|_| icon.is_none());
                let response = widgets::swatch(ui, vec2(width, SWATCH_HEIGHT), picture.as_ref(), label, is_chosen);
                if let Some(icon) = icon {
                    widgets::paint_icon(ui, response.rect.center() - vec2(0.0, 7.0), icon, 22.0, theme::PATH);
                }
                if is_picked(&response.on_hover_text(format!("{label}\n{doc}").trim_end())) {
                    editor.pick_entity(entity.clone());
                }
            }
        });
    }
}

fn props(ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures) {
    widgets::heading(ui, "Props", |ui| widgets::command_button(ui, editor, Command::AddProps, theme::ROW - 2.0));
    let images = editor.game().assets_in("props", crate::session::FileKind::Image);
    if images.is_empty() {
        return widgets::note(ui, "Drop images on the window to stand them anywhere in a level.");
    }
    widgets::swatches(ui, SWATCH_WIDTH, |ui, width| {
        for image in images {
            let stem = crate::names::stem(image.as_ref());
            let is_chosen =
                in_hand(editor).is_some_and(|held| matches!(held.view(), View::Prop(prop) if *prop.image == *image));
            let response = widgets::swatch(
                ui,
                vec2(width, SWATCH_HEIGHT),
                pictures.asset(editor, &image).as_ref(),
                &stem,
                is_chosen,
            );
            if is_picked(&response.on_hover_text(&image)) {
                editor.pick_prop(image.into());
            }
        }
    });
}

fn stamps(ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures) {
    let names = editor.stamps();
    widgets::labelled_command(ui, editor, Command::KeepStamp);
    if names.is_empty() {
        return widgets::note(
            ui,
            "Select any part of a level and keep it here, to lay it down in any level of the game.",
        );
    }
    widgets::swatches(ui, 96.0, |ui, width| {
        for name in names {
            let kit = &editor.toolbox.kit;
            let is_chosen =
                kit.tool == ToolKind::Stamp && kit.held.as_ref().is_some_and(|held| held.name.as_ref() == Some(&name));
            let asset = stamp_asset(&name);
            let picture = pictures.level(editor, (asset.clone(), Moment::default()), 96.0, || {
                move |game: &Game, assets: &Assets| {
                    let mut level = Fragment::parse(&assets.get::<String>(&asset)?, game).ok()?.level().clone();
                    // Rock is drawn as running on past a level's edges, so its outline needs air round it.
                    let framed = Area { min: Cell::new(-1, -1), end: level.terrain.area().end.offset(1, 1) };
                    level.apply(&Edit::resizing(&level, framed).ok()?).ok().map(|_| level)
                }
            });
            let response = widgets::swatch(ui, vec2(width, 84.0), picture.as_ref(), &name, is_chosen);
            response.context_menu(|ui| {
                if ui.button("Delete stamp").clicked() {
                    editor.delete_stamp(&name);
                }
            });
            if is_picked(&response) {
                editor.pick_stamp(&name);
            }
        }
    });
}
