//! Questions about the designer's own art, each beside a preview.

use egui::{Id, Rect, ScrollArea, Sense, Stroke, TextureHandle, Ui, Vec2, pos2, vec2};
use ledge_format::{Area, Cell, Name, Size, art::Tileset};
use ledge_render::theme::Layout;

use super::{Buttons, Outcome, body_height, focus_first, title};
use crate::{
    session::{Editor, Import, Purpose},
    ui::{
        form::{Form, row},
        pictures::{Pictures, texture},
        theme,
        tile_sheet::Sheet,
        widgets,
    },
};

const FORM_WIDTH: f32 = 290.0;
/// How many of several images the preview shows.
const SHOWN_IMAGES: usize = 24;
/// Ground with every sort of edge and corner, to try a layout on.
const SAMPLE_GROUND: [&str; 7] =
    ["............", ".###....#...", ".####..###..", ".#.###..#...", ".######...#.", "..###..##.#.", "............"];

/// A form on the left, and on the right the room for its preview, which is returned.
fn beside_preview(ui: &mut Ui, fill: impl FnOnce(&mut Ui)) -> Rect {
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), body_height(ui)), Sense::hover());
    let (left, right) = whole.split_left_right_at_x(whole.left() + FORM_WIDTH);
    ScrollArea::vertical().auto_shrink(false).show(&mut ui.new_child(egui::UiBuilder::new().max_rect(left)), fill);
    let right = right.with_min_x(right.left() + 14.0);
    ui.painter().rect_filled(right, theme::RADIUS, theme::BACKDROP);
    right.shrink(8.0)
}

fn paint_cut_sheet(ui: &Ui, room: Rect, picture: &TextureHandle, tileset: &Tileset) {
    let size = picture.resolution_vec2();
    let rect = Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
    Sheet { tileset, pixels: Size::new(size.x as i32, size.y as i32), rect }.paint(
        ui,
        picture,
        theme::SELECTION.gamma_multiply(0.5),
    );
}

fn paint_images(ui: &Ui, room: Rect, pictures: &[TextureHandle]) {
    let across = (pictures.len() as f32).sqrt().ceil() as usize;
    let size = room.size() / across as f32;
    for (index, picture) in pictures.iter().enumerate() {
        let corner = room.min + size * vec2((index % across) as f32, (index / across) as f32);
        widgets::paint_fitted(ui, picture, Rect::from_min_size(corner, size).shrink(4.0));
    }
}

/// Paints sample ground from an autotile sheet, so that the right layout is plain to see.
fn paint_sample_ground(ui: &Ui, room: Rect, picture: &TextureHandle, layout: Layout) {
    const AROUND: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let is_solid =
        |Cell { x, y }| SAMPLE_GROUND.get(y as usize).and_then(|row| row.as_bytes().get(x as usize)) == Some(&b'#');
    let size = Size::new(SAMPLE_GROUND[0].len() as i32, SAMPLE_GROUND.len() as i32);
    let cells = vec2(size.width as f32, size.height as f32);
    let (side, tiles) = ((room.size() / cells).min_elem().floor(), layout.tiles());
    let (origin, by_corners) = ((room.center() - cells * side / 2.0).round(), layout == Layout::Corners4x4);
    for cell in Area::new(Cell::default(), size).cells().filter(|cell| by_corners || is_solid(*cell)) {
        // Tiles that go by corners lie on a cell's top-left corner, between the four cells that meet there.
        let neighbour =
            |(dx, dy): (i32, i32)| if by_corners { cell.offset(dx.min(0), dy.min(0)) } else { cell.offset(dx, dy) };
        let around = AROUND.into_iter().rev().fold(0, |bits, step| bits << 1 | u8::from(is_solid(neighbour(step))));
        let (tile, step) = (layout.tile_for(around) as i32, Vec2::ONE / vec2(tiles.width as f32, tiles.height as f32));
        let uv =
            Rect::from_min_size(pos2((tile % tiles.width) as f32 * step.x, (tile / tiles.width) as f32 * step.y), step);
        let corner =
            origin + (vec2(cell.x as f32, cell.y as f32) - Vec2::splat(if by_corners { 0.5 } else { 0.0 })) * side;
        ui.painter().image(picture.id(), Rect::from_min_size(corner, Vec2::splat(side)), uv, theme::BRIGHT);
    }
}

pub fn import(ui: &mut Ui, editor: &mut Editor, import: &mut Import) -> Outcome {
    let (sheet, count) = (import.sources[0].picture.size(), import.sources.len());
    let file = import.sources[0].path().file_name().unwrap_or_default().display().to_string();
    title(ui, &if count == 1 { format!("Add {file}") } else { format!("Add {count} images") });
    let purposes =
        [(Purpose::Tileset, "As a tileset"), (Purpose::Props, "As props"), (Purpose::Theme, "As a terrain theme")];
    let offered = if count == 1 || import.purpose == Purpose::Theme { 3 } else { 2 };
    widgets::pages(ui, &mut import.purpose, &purposes[..offered]);
    let room = beside_preview(ui, |ui| {
        if import.purpose == Purpose::Props {
            return widgets::note(
                ui,
                "Props stand anywhere, at any size and angle, and bodies pass through them. The images are copied into the game.",
            );
        }
        focus_first(&row(ui, "Name", |ui| ui.add(widgets::text_field(&mut import.name))));
        if import.purpose == Purpose::Theme {
            row(ui, "Layout", |ui| {
                ui.vertical(|ui| {
                    Layout::ALL.map(|layout| ui.selectable_value(&mut import.layout, layout, layout.label()))
                });
            });
            row(ui, "Hard pixels", |ui| widgets::checkbox(ui, &mut import.pixelated, false));
            return widgets::note(
                ui,
                "Choose the layout with which the ground under the sheet looks whole. Solid terrain then dresses itself from the sheet.",
            );
        }
        let wanted: &[&str] =
            if count == 1 { &["tile_size", "margin", "spacing", "transparent"] } else { &["tile_size"] };
        if let Some((mut tileset, _)) = Form::of(editor).record(ui, &import.tileset, |field| wanted.contains(&field)) {
            // The colour that stands for nothing is nearly always that of the first pixel.
            if let (None, Some(colour)) = (import.tileset.transparent, &mut tileset.transparent) {
                colour.0[..3].copy_from_slice(&import.sources[0].picture.0.get_pixel(0, 0).0[..3]);
            }
            import.tileset = tileset;
        }
        let tiles = import.tileset.tiles_on(sheet);
        widgets::note(ui, match count {
            1 => format!("{} × {} pixels give {} × {} tiles. The image is copied into the game.", sheet.width, sheet.height, tiles.width, tiles.height),
            _ => "Each image is one tile. The tile size is how many pixels fill a cell: larger images stick out of theirs.".into(),
        });
    });

    // The textures last as long as the dialog shows the same images.
    let (id, first) = (Id::unique("import preview"), std::sync::Arc::as_ptr(&import.sources[0].picture) as usize);
    let key = (first, import.sources[0].path().to_owned(), count);
    let kept = ui
        .data(|data| data.get_temp::<((usize, std::path::PathBuf, usize), Vec<TextureHandle>)>(id))
        .filter(|(other, _)| *other == key);
    let pictures = kept.map(|(_, pictures)| pictures).unwrap_or_else(|| {
        import.sources.iter().take(SHOWN_IMAGES).map(|source| texture(ui.ctx(), &source.picture.0)).collect()
    });
    match import.purpose {
        Purpose::Tileset if count == 1 => paint_cut_sheet(ui, room, &pictures[0], &import.tileset),
        Purpose::Theme => {
            let (above, below) = room.split_top_bottom_at_fraction(0.42);
            widgets::paint_fitted(ui, &pictures[0], above.shrink(6.0));
            ui.painter().hline(room.x_range(), above.bottom(), Stroke::new(1.0, theme::LINE));
            paint_sample_ground(ui, below, &pictures[0], import.layout);
        }
        _ => paint_images(ui, room, &pictures),
    }
    ui.data_mut(|data| data.insert_temp(id, (key, pictures)));
    Buttons { obstacle: import.obstacle(&editor.game().assets), ..Buttons::new("Add") }.show(ui, || {})
}

pub fn tileset(
    ui: &mut Ui,
    editor: &mut Editor,
    pictures: &mut Pictures,
    name: &Name,
    tileset: &mut Tileset,
) -> Outcome {
    title(ui, &format!("Tileset “{name}”"));
    let room = beside_preview(ui, |ui| {
        if let Some((changed, _)) = Form::of(editor).record(ui, tileset, |_| true) {
            *tileset = changed;
        }
    });
    match tileset.image.as_ref().and_then(|image| pictures.asset(editor, image)) {
        Some(sheet) => paint_cut_sheet(ui, room, &sheet, tileset),
        None => {
            let images = tileset.images.iter().take(SHOWN_IMAGES).filter_map(|own| pictures.asset(editor, &own.image));
            paint_images(ui, room, &images.collect::<Vec<_>>());
        }
    }
    Buttons { takes_enter: false, ..Buttons::new("Apply") }.show(ui, || {
        let changed = tileset.clone();
        editor.change_tileset(format!("Change tileset “{name}”"), name, move |tileset| *tileset = changed);
    })
}
