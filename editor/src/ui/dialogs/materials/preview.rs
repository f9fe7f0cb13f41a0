//! A preview of ground made of the material that is being looked at.

use std::time::Duration;

use egui::{Sense, Ui, vec2};
use ledge_format::{Area, Cell, Game, Level, MaterialKind, Shape, Size};

use crate::{
    document::Moment,
    materials::Entry,
    session::{Editor, MaterialWindow},
    ui::{pictures::Pictures, theme, widgets},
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

pub fn show(ui: &mut Ui, editor: &Editor, pictures: &mut Pictures, window: &mut MaterialWindow) {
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
