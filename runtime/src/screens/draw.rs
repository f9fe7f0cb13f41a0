//! How a page looks.

use glam::{Vec2, Vec4};
use ledge_render::{Align, Rect};
use ledge_stage::{
    canvas::{Canvas, ink},
    hud::clock_time,
};

use super::{Detail, Figure, Page, Row, Screen};

const ROW_HEIGHT: f32 = 46.0;
const ROW_TEXT: f32 = 25.0;
const MOST_ROWS: usize = 10;
const PADDING: f32 = 30.0;
const SLIDER_WIDTH: f32 = 200.0;

/// Where a row was drawn, as shares of the viewport, for the pointer to find.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub row: usize,
    pub bounds: Rect,
    /// The track of its slider, if it has one.
    pub slider: Option<Rect>,
}

/// Draws a screen that opened `age` seconds ago, with the row at `cursor` chosen.
pub(crate) fn draw_page(
    canvas: &mut Canvas<'_>,
    screen: Screen,
    page: &Page,
    cursor: usize,
    age: f32,
    hint: &str,
) -> Vec<Hit> {
    let settled = 1.0 - (1.0 - (age / 0.18).min(1.0)).powi(3);
    let (rows_at, rows_width, align) = match screen {
        Screen::Title => draw_title(canvas, page),
        _ => draw_card(canvas, screen, page, 14.0 * (1.0 - settled)),
    };
    canvas.text(hint, Vec2::new(canvas.size.x - 28.0, canvas.size.y - 24.0), 18.0, ink::QUIET, Align::Right);

    // The list turns a page at a time, so that rows do not slide away from under the pointer.
    let first = cursor / MOST_ROWS * MOST_ROWS;
    let shown = page.rows.iter().enumerate().skip(first).take(MOST_ROWS);
    let share = canvas.size.recip();
    let hits = shown.map(|(index, row)| {
        let bounds =
            Rect::new(rows_at + Vec2::Y * (index - first) as f32 * ROW_HEIGHT, Vec2::new(rows_width, ROW_HEIGHT));
        let slider = draw_row(canvas, row, bounds, index == cursor, align);
        Hit { row: index, bounds: bounds.scaled(share), slider: slider.map(|track| track.scaled(share)) }
    });
    let hits = hits.collect();
    if page.rows.len() > MOST_ROWS {
        let pages = format!("{} / {}", cursor / MOST_ROWS + 1, page.rows.len().div_ceil(MOST_ROWS));
        let below = rows_at + Vec2::new(rows_width / 2.0, MOST_ROWS as f32 * ROW_HEIGHT + 13.0);
        canvas.text(&pages, below, 16.0, ink::QUIET, Align::Centre);
    }
    hits
}

/// Each layout returns the top-left corner of its rows, their width, and how their labels are aligned.
type RowPlace = (Vec2, f32, Align);

fn draw_title(canvas: &mut Canvas<'_>, page: &Page) -> RowPlace {
    const LEFT: f32 = 96.0;
    let shade = Rect::new(Vec2::ZERO, canvas.size * Vec2::new(0.7, 1.0));
    canvas.fade(shade, ink::NIGHT.with_w(0.92), ink::NIGHT.with_w(0.0));
    let size = canvas.fit(&page.heading, 96.0, 1000.0).max(40.0);
    let lines = canvas.wrap(&page.heading, size, 560.0);
    let lines = &lines[..lines.len().min(3)];
    let last_line = canvas.size.y * 0.41;
    for (from_last, line) in lines.iter().rev().enumerate() {
        canvas.text(line, Vec2::new(LEFT, last_line - from_last as f32 * size * 1.02), size, ink::TEXT, Align::Left);
    }
    let rule = Vec2::new(LEFT + 6.0, last_line + size * 0.5 + 22.0);
    canvas.fade(Rect::new(rule - Vec2::Y, Vec2::new(400.0, 2.0)), ink::CRYSTAL, ink::CRYSTAL.with_w(0.0));
    gem(canvas, rule, 9.0, ink::CRYSTAL);
    (Vec2::new(LEFT - 12.0, rule.y + 40.0), 280.0, Align::Left)
}

fn draw_card(canvas: &mut Canvas<'_>, screen: Screen, page: &Page, drop: f32) -> RowPlace {
    canvas.fill(canvas.bounds(), 0.0, ink::NIGHT.with_w(0.55));
    let has_details = page.rows.iter().any(|row| row.detail != Detail::Nothing);
    let width = if has_details {
        720.0
    } else if page.figures.is_empty() {
        480.0
    } else {
        620.0
    };
    let note_height = if page.note.is_empty() { 0.0 } else { 30.0 };
    let figures_height = if page.figures.is_empty() { 0.0 } else { 112.0 };
    let rows_height = page.rows.len().min(MOST_ROWS) as f32 * ROW_HEIGHT;
    let height = 104.0 + note_height + figures_height + rows_height + if page.rows.is_empty() { 0.0 } else { PADDING };
    let card = Rect::around(canvas.size / 2.0 + Vec2::Y * (drop - 8.0), Vec2::new(width, height));
    let tone = match screen {
        Screen::GameOver => ink::ALARM,
        Screen::LevelComplete { .. } | Screen::Ending => ink::ACCENT,
        _ => ink::CRYSTAL,
    };
    canvas.card(card, 18.0, tone.with_w(0.35));
    gem(canvas, Vec2::new(card.centre().x, card.min.y), 13.0, tone);

    let inner = width - 2.0 * PADDING;
    let line = |y: f32| Vec2::new(card.centre().x, card.min.y + y);
    canvas.text(&page.heading, line(56.0), 44.0, if tone == ink::CRYSTAL { ink::TEXT } else { tone }, Align::Centre);
    canvas.text(&page.note, line(100.0), canvas.fit(&page.note, 21.0, inner), ink::QUIET, Align::Centre);
    let figures_at = Vec2::new(card.min.x + PADDING, card.min.y + 104.0 + note_height);
    draw_figures(canvas, &page.figures, Rect::new(figures_at, Vec2::new(inner, 94.0)));
    (figures_at + Vec2::Y * figures_height, inner, if has_details { Align::Left } else { Align::Centre })
}

fn draw_figures(canvas: &mut Canvas<'_>, figures: &[Figure], bounds: Rect) {
    let each = bounds.size() / Vec2::new(figures.len().max(1) as f32, 1.0);
    for (index, figure) in figures.iter().enumerate() {
        let tile = Rect::new(bounds.min + Vec2::X * each.x * index as f32, each).grown(-4.0);
        let (value_ink, label_ink) = if figure.shines { (ink::ACCENT, ink::ACCENT) } else { (ink::TEXT, ink::QUIET) };
        canvas.fill(tile, 12.0, ink::TEXT.with_w(0.05));
        let size = canvas.fit(&figure.value, 34.0, each.x - 24.0);
        canvas.text(&figure.value, tile.point_at(Vec2::new(0.5, 0.38)), size, value_ink, Align::Centre);
        canvas.text(figure.label, tile.point_at(Vec2::new(0.5, 0.78)), 17.0, label_ink, Align::Centre);
    }
}

/// Returns the track of the row's slider, if it has one.
fn draw_row(canvas: &mut Canvas<'_>, row: &Row, bounds: Rect, is_chosen: bool, align: Align) -> Option<Rect> {
    let colour = if row.choice.is_none() {
        ink::FAINT
    } else if is_chosen {
        ink::ACCENT
    } else {
        ink::TEXT
    };
    let y = bounds.centre().y;
    if is_chosen {
        canvas.fill(bounds.grown(-2.0), 12.0, colour.with_w(0.13));
        gem(canvas, Vec2::new(bounds.min.x + 20.0, y), 8.0, colour);
    }
    let x = if align == Align::Centre { bounds.centre().x } else { bounds.min.x + 40.0 };
    let room = bounds.size().x - if row.detail == Detail::Nothing { 60.0 } else { 290.0 };
    canvas.text(&row.label, Vec2::new(x, y), canvas.fit(&row.label, ROW_TEXT, room), colour, align);

    let right = Vec2::new(bounds.max.x - 20.0, y);
    let quiet = if row.choice.is_none() { ink::FAINT } else { ink::QUIET };
    match &row.detail {
        Detail::Nothing => {}
        Detail::Columns([first, second]) => {
            canvas.text(first, right - Vec2::X * 210.0, canvas.fit(first, 20.0, 190.0), ink::TEXT, Align::Right);
            canvas.text(second, right, canvas.fit(second, 20.0, 190.0), quiet, Align::Right);
        }
        Detail::Record(best) => {
            let gathered = if best.crystals == best.of_crystals { ink::CRYSTAL } else { ink::QUIET };
            canvas.text(&clock_time(best.ticks), right, 20.0, ink::TEXT, Align::Right);
            canvas.text(
                &format!("{} / {}", best.crystals, best.of_crystals),
                right - Vec2::X * 134.0,
                20.0,
                gathered,
                Align::Right,
            );
            gem(canvas, right - Vec2::X * 120.0, 8.0, gathered);
        }
        &Detail::Switch(on) => {
            let track = Rect::new(right - Vec2::new(50.0, 13.0), Vec2::new(50.0, 26.0));
            canvas.fill(track, 13.0, if on { ink::CRYSTAL.with_w(0.75) } else { ink::FAINT.with_w(0.6) });
            knob(canvas, track.point_at(Vec2::new(if on { 0.74 } else { 0.26 }, 0.5)));
            canvas.text(if on { "On" } else { "Off" }, right - Vec2::X * 64.0, 20.0, quiet, Align::Right);
        }
        &Detail::Slider(percent) => {
            let track = Rect::new(right - Vec2::new(SLIDER_WIDTH + 6.0, 3.0), Vec2::new(SLIDER_WIDTH, 6.0));
            let share = f32::from(percent.min(100)) / 100.0;
            canvas.fill(track, 3.0, ink::FAINT.with_w(0.6));
            canvas.fill(Rect::new(track.min, track.size() * Vec2::new(share, 1.0)), 3.0, ink::CRYSTAL);
            knob(canvas, track.point_at(Vec2::new(share, 0.5)));
            canvas.text(&format!("{percent}%"), Vec2::new(track.min.x - 22.0, y), 20.0, quiet, Align::Right);
            return Some(track);
        }
    }
    None
}

fn knob(canvas: &mut Canvas<'_>, centre: Vec2) {
    canvas.fill(Rect::around(centre, Vec2::splat(20.0)), 10.0, ink::TEXT);
}

/// A small cut crystal, lit from the left.
fn gem(canvas: &mut Canvas<'_>, centre: Vec2, radius: f32, colour: Vec4) {
    let [top, bottom, left, right] =
        [-Vec2::Y, Vec2::Y, Vec2::X * -0.68, Vec2::X * 0.68].map(|corner| centre + corner * radius);
    canvas.triangle([top, left, bottom], [colour.lerp(Vec4::ONE, 0.35); 3]);
    canvas.triangle([top, bottom, right], [colour.lerp(ink::NIGHT, 0.25); 3]);
    // Triangles have hard edges, and lines are smooth.
    for (from, to) in [(top, left), (left, bottom), (bottom, right), (right, top)] {
        canvas.line(from, to, 1.5, colour);
    }
}
