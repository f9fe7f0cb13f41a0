//! A material's art in the materials window: where it comes from, and a preview of ground made of it.

use std::time::Duration;

use egui::{ComboBox, Id, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};
use ledge_format::{Area, Cell, Game, Layout, Level, MaterialKind, MaterialLook, Shape, Size, art::Tileset};
use ledge_render::theme::plain_colour;
use lucide_icons::Icon;

use super::form;
use crate::{
    document::Moment,
    materials::{Entry, guess_layout},
    names,
    session::{ArtSlot, Editor, MaterialWindow, Request},
    ui::{form::row, panels::tiles::Sheet, pictures::Pictures, theme, widgets},
};

/// Sample ground in the built-in glyphs of each shape. `#` is the material too where it is solid, and `X` is always rock.
const HILL: [&str; 7] = [
    "..............",
    "....([##`...#.",
    ".../#####`....",
    ".##########.#.",
    ".####..####.#.",
    ".###..........",
    "......####....",
];
const POOL: [&str; 7] = [
    "..............",
    "..............",
    ".XX#####XX.##.",
    ".XX#####XX.##.",
    ".XXX###XXX....",
    ".XXXXXXXXX.#..",
    "..............",
];
const SPIKES: [&str; 7] = [
    "..............",
    "....^^^^^^....",
    "...<XXXXXX>...",
    "...<XXXXXX>...",
    "....vvvvvv....",
    "..............",
    "..............",
];
const FITTINGS: [[&str; 7]; 2] = [
    [
        "..............",
        "..#####...#...",
        "..............",
        ".XX#####..###.",
        ".XX...........",
        ".XX...........",
        "..............",
    ],
    [
        "..............",
        "....#XXX#.....",
        "....#XXX#..#..",
        "....#XXX#..#..",
        "....#XXX#..#..",
        "..XXXXXXXXXX..",
        "..............",
    ],
];
/// How often a moving preview is painted, in seconds.
const PREVIEW_FRAME: f64 = 0.1;

/// A small level that shows a material, in a game that has no other of its own.
fn sample(entry: &Entry, shown: &Level, game: &Game) -> (Level, Game) {
    let (mut materials, mut kind) = (MaterialKind::built_in(), entry.kind.clone());
    let name = entry.name.trim();
    // The draft may be at fault, so the sample has glyphs of its own.
    if !entry.is_built_in() {
        (kind.glyph, kind.forms) =
            ("G".into(), "abcdef"[..kind.forms.len().min(kind.shape.other_forms().len())].into());
    }
    let name = if materials.contains_key(name) && !entry.is_built_in() { "sample" } else { name };
    materials.insert(name.into(), kind);
    let game = Game { materials, ..game.clone() };
    let (materials, built_in) = (game.all_materials(), Game::default().all_materials());
    let rows = match entry.kind.shape {
        Shape::Spikes => SPIKES,
        Shape::OneWay => FITTINGS[0],
        Shape::Ladder => FITTINGS[1],
        Shape::Empty => POOL,
        _ => HILL,
    };
    let mut level = Level {
        settings: shown.settings.clone(),
        ..Level::new(Size::new(rows[0].len() as i32, rows.len() as i32 + 1))
    };
    for cell in Area::new(Cell::default(), Size::new(rows[0].len() as i32, rows.len() as i32)).cells() {
        let own = materials.named(name).map(|material| material.glyph);
        let glyph = match char::from(rows[cell.y as usize].as_bytes()[cell.x as usize]) {
            '.' => None,
            'X' => materials.named("solid").map(|rock| rock.glyph),
            '#' => own,
            form => form.try_into().ok().and_then(|form| materials.in_form(own?, built_in.get(form)?.shape)),
        };
        level.terrain.set(cell, glyph.unwrap_or_default());
    }
    (level, game)
}

fn preview(ui: &mut Ui, editor: &Editor, pictures: &mut Pictures, window: &mut MaterialWindow) {
    let (room, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), (ui.available_width() * 8.0 / 14.0).min(ui.available_height() / 2.0)),
        Sense::hover(),
    );
    ui.painter().rect_filled(room, theme::RADIUS, theme::HOVER);
    let entry = window.draft.current().clone();
    let MaterialKind { look, conveyor, shape, .. } = &entry.kind;
    let moves = look.frames > 1
        || (*conveyor != 0.0 && look.marked)
        || (entry.kind.hurts() && !look.has_art() && shape.points().is_none());
    let frame = if moves { (ui.input(|input| input.time) / PREVIEW_FRAME) as u64 } else { 0 };
    if moves {
        ui.ctx().request_repaint_after(Duration::from_secs_f64(PREVIEW_FRAME));
    }
    let kept = window.previewed.take().filter(|(shown, at, _)| (shown, *at) == (&entry, frame));
    let (.., revision) = *window.previewed.insert(kept.unwrap_or_else(|| (entry.clone(), frame, Moment::now())));
    let sample = || sample(&entry, editor.tab().document.level(), &editor.game().game);
    if let Some(picture) = pictures.terrain(editor, &window.painter, revision, frame as f64 * PREVIEW_FRAME, sample) {
        widgets::paint_fitted(ui, &picture, room);
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures, window: &mut MaterialWindow) {
    preview(ui, editor, pictures, window);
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
        if let Some((changed, _)) = form(editor).record(ui, &kind.look, |field| wanted.contains(&field)) {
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

/// A tileset's sheet, from which the tiles of the current material are picked.
pub fn picker(ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures, window: &mut MaterialWindow) {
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
