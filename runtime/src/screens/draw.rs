//! How a page looks.

use glam::{Vec2, Vec4, vec2};
use ledge_render::{Align, Rect};
use ledge_stage::{
    canvas::Canvas,
    hud::clock_time,
    menu::{Menu, ROW_HEIGHT, ROW_INDENT, RowPlace},
};

use super::{Detail, Figure, Page, Row, Screen};

const MOST_ROWS: usize = 10;
const PADDING: f32 = 30.0;
const SLIDER_WIDTH: f32 = 200.0;
const DETAIL_TEXT: f32 = 20.0;
/// How far up from the bottom the line that names the keys reaches.
pub(crate) const HINT_HEIGHT: f32 = 44.0;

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
    menu: &Menu<'_>,
    screen: Screen,
    (page, cursor): (&Page, usize),
    age: f32,
    hint: &str,
) -> Vec<Hit> {
    let settled = 1.0 - (1.0 - (age / 0.18).min(1.0)).powi(3);
    let room = canvas.size.y - heading_height(page) - PADDING - HINT_HEIGHT;
    let most_rows = ((room / ROW_HEIGHT) as usize).clamp(1, MOST_ROWS);
    let place = match screen {
        Screen::Title => menu.draw_title(canvas),
        _ => draw_card(canvas, menu, screen, (page, most_rows), 14.0 * (1.0 - settled)),
    };
    canvas.text(hint, canvas.size - vec2(28.0, 24.0), 18.0, canvas.ink.quiet, Align::Right);

    // The list turns a page at a time, so that rows do not slide away from under the pointer.
    let first = cursor / most_rows * most_rows;
    let shown = page.rows.iter().enumerate().skip(first).take(most_rows);
    let (share, columns) = (canvas.size.recip(), column_widths(canvas, page));
    let hits = shown.map(|(index, row)| {
        let bounds = place.row(index - first);
        let colour = match row.choice {
            None => canvas.ink.faint,
            Some(_) if index == cursor => canvas.ink.accent,
            Some(_) => canvas.ink.text,
        };
        let room = bounds.size().x - ROW_INDENT - 20.0 - detail_width(canvas, &row.detail, columns);
        menu.draw_row(canvas, bounds, (&row.label, room, place.align), colour, index == cursor);
        let slider = draw_detail(canvas, menu, row, vec2(bounds.max.x - 20.0, bounds.centre().y), columns);
        Hit { row: index, bounds: bounds.scaled(share), slider: slider.map(|track| track.scaled(share)) }
    });
    let hits = hits.collect();
    if page.rows.len() > most_rows {
        let pages = format!("{} / {}", cursor / most_rows + 1, page.rows.len().div_ceil(most_rows));
        let below = place.corner + vec2(place.width / 2.0, most_rows as f32 * ROW_HEIGHT + 11.0);
        canvas.text(&pages, below, 16.0, canvas.ink.quiet, Align::Centre);
    }
    hits
}

/// From the top of a card to its rows.
fn heading_height(page: &Page) -> f32 {
    104.0 + if page.note.is_empty() { 0.0 } else { 30.0 } + if page.figures.is_empty() { 0.0 } else { 112.0 }
}

/// The widths of the two columns of text. A pixel font cannot shrink, so they grow for it.
fn column_widths(canvas: &Canvas<'_>, page: &Page) -> [f32; 2] {
    [0, 1].map(|column| {
        let width =
            |row: &Row| if let Detail::Columns(texts) = &row.detail { canvas.least_width(&texts[column]) } else { 0.0 };
        page.rows.iter().map(width).fold(190.0, f32::max).min(canvas.size.x * 0.27)
    })
}

fn detail_width(canvas: &Canvas<'_>, detail: &Detail, [first, second]: [f32; 2]) -> f32 {
    let text = |text| canvas.width(text, DETAIL_TEXT) + 24.0;
    match detail {
        Detail::Nothing => 0.0,
        Detail::Columns([text, _]) => second + 20.0 + if text.is_empty() { 0.0 } else { first + 20.0 },
        Detail::Record(_) => text("00:00.00") + 30.0 + text("00 / 00"),
        Detail::Switch(_) => 64.0 + text("Off"),
        Detail::Slider(_) => SLIDER_WIDTH + 28.0 + text("100%"),
    }
}

fn card_width(canvas: &Canvas<'_>, page: &Page, has_details: bool) -> f32 {
    let usual = match has_details {
        true => 720.0,
        false if page.figures.is_empty() => 480.0,
        false => 620.0,
    };
    let columns = column_widths(canvas, page);
    let row =
        |row: &Row| 2.0 * ROW_INDENT + canvas.least_width(&row.label) + detail_width(canvas, &row.detail, columns);
    let figure = |figure: &Figure| {
        (canvas.least_width(&figure.label).max(canvas.least_width(&figure.value)) + 32.0) * page.figures.len() as f32
    };
    let lines = [&page.heading, &page.note].map(|text| canvas.least_width(text));
    let widest = page.rows.iter().map(row).chain(page.figures.iter().map(figure)).chain(lines).fold(0.0, f32::max);
    (widest + 2.0 * PADDING).max(usual).min(canvas.size.x - 16.0)
}

fn draw_card(
    canvas: &mut Canvas<'_>,
    menu: &Menu<'_>,
    screen: Screen,
    (page, most_rows): (&Page, usize),
    drop: f32,
) -> RowPlace {
    let ink = canvas.ink;
    canvas.fill(canvas.bounds(), 0.0, ink.shade.with_w(0.55));
    let has_details = page.rows.iter().any(|row| row.detail != Detail::Nothing);
    let rows_height =
        if page.rows.is_empty() { 0.0 } else { page.rows.len().min(most_rows) as f32 * ROW_HEIGHT + PADDING };
    let size = vec2(card_width(canvas, page, has_details), heading_height(page) + rows_height);
    let card = Rect::new(canvas.snap((canvas.size - size) / 2.0 + Vec2::Y * (drop - 18.0)), size);
    let (tone, heading_ink) = match screen {
        Screen::GameOver => (ink.alarm, ink.alarm),
        Screen::LevelComplete { .. } | Screen::Ending => (ink.accent, ink.accent),
        _ => (ink.trim, ink.text),
    };
    canvas.card(card, 18.0, tone.with_w(0.35));
    menu.gem(canvas, vec2(card.centre().x, card.min.y), 13.0, tone);

    let inner = size.x - 2.0 * PADDING;
    let line = |y: f32| vec2(card.centre().x, card.min.y + y);
    canvas.text_within(&page.heading, line(52.0), [44.0, inner], heading_ink, Align::Centre);
    canvas.text_within(&page.note, line(102.0), [21.0, inner], ink.quiet, Align::Centre);
    let corner = card.min + vec2(PADDING, heading_height(page));
    draw_figures(canvas, &page.figures, Rect::new(corner - Vec2::Y * 112.0, vec2(inner, 102.0)));
    RowPlace { corner, width: inner, align: if has_details { Align::Left } else { Align::Centre } }
}

fn draw_figures(canvas: &mut Canvas<'_>, figures: &[Figure], bounds: Rect) {
    let (each, ink) = (bounds.size() / vec2(figures.len().max(1) as f32, 1.0), canvas.ink);
    for (index, figure) in figures.iter().enumerate() {
        let tile = Rect::new(bounds.min + Vec2::X * each.x * index as f32, each).grown(-4.0);
        let (value_ink, label_ink) = if figure.shines { (ink.accent, ink.accent) } else { (ink.text, ink.quiet) };
        canvas.fill(tile, 12.0, ink.text.with_w(0.05));
        let line = |share| tile.point_at(vec2(0.5, share));
        canvas.text_within(&figure.value, line(0.33), [34.0, each.x - 24.0], value_ink, Align::Centre);
        canvas.text_within(&figure.label, line(0.76), [17.0, each.x - 16.0], label_ink, Align::Centre);
    }
}

/// Draws what stands at the right of a row, up to `right`. Returns the track of its slider, if it has one.
fn draw_detail(canvas: &mut Canvas<'_>, menu: &Menu<'_>, row: &Row, right: Vec2, columns: [f32; 2]) -> Option<Rect> {
    let ink = canvas.ink;
    let quiet = if row.choice.is_none() { ink.faint } else { ink.quiet };
    let text = |canvas: &mut Canvas<'_>, text: &str, before: f32, colour: Vec4| {
        canvas.text(text, right - Vec2::X * before, DETAIL_TEXT, colour, Align::Right);
    };
    match &row.detail {
        Detail::Nothing => {}
        Detail::Columns([first, second]) => {
            canvas.text_within(
                first,
                right - Vec2::X * (columns[1] + 20.0),
                [DETAIL_TEXT, columns[0]],
                ink.text,
                Align::Right,
            );
            canvas.text_within(second, right, [DETAIL_TEXT, columns[1]], quiet, Align::Right);
        }
        Detail::Record(best) => {
            let gathered = if best.crystals == best.of_crystals { ink.trim } else { ink.quiet };
            let before = canvas.width("00:00.00", DETAIL_TEXT) + 40.0;
            text(canvas, &clock_time(best.ticks), 0.0, ink.text);
            if best.of_crystals > 0 {
                text(canvas, &format!("{} / {}", best.crystals, best.of_crystals), before + 14.0, gathered);
                menu.gem(canvas, right - Vec2::X * before, 8.0, gathered);
            }
        }
        &Detail::Switch(on) => {
            let track = Rect::new(canvas.snap(right - vec2(52.0, 14.0)), vec2(52.0, 28.0));
            canvas.fill(track, 14.0, if on { ink.trim.with_w(0.75) } else { ink.faint.with_w(0.6) });
            knob(canvas, track.min + vec2(if on { 38.0 } else { 14.0 }, 14.0));
            text(canvas, if on { "On" } else { "Off" }, 64.0, quiet);
        }
        &Detail::Slider(percent) => {
            let track = Rect::new(right - vec2(SLIDER_WIDTH + 6.0, 3.0), vec2(SLIDER_WIDTH, 6.0));
            let share = f32::from(percent.min(100)) / 100.0;
            canvas.fill(track, 3.0, ink.faint.with_w(0.6));
            canvas.fill(Rect::new(track.min, track.size() * vec2(share, 1.0)), 3.0, ink.trim);
            knob(canvas, track.point_at(vec2(share, 0.5)));
            text(canvas, &format!("{percent}%"), SLIDER_WIDTH + 28.0, quiet);
            return Some(track);
        }
    }
    None
}

fn knob(canvas: &mut Canvas<'_>, centre: Vec2) {
    canvas.fill(Rect::around(centre, Vec2::splat(20.0)), 10.0, canvas.ink.text);
}
