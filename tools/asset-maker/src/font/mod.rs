//! The game's font: round strokes of one width.

mod letters;
mod pixel;
mod truetype;

use anyhow::{Context, Result};
use glam::{Affine2, Vec2, vec2};
use letters::{ACCENTS, COMPOUNDS, LETTERS};
use tiny_skia::{PathBuilder, PathSegment};
use truetype::{Glyph, Metrics, Point};

use crate::{
    output::Output,
    paint::{Shape, shape},
};

/// The file's units in one of the grid that the letters are drawn on.
const UNIT: f32 = 50.0;
const STROKE: f32 = 2.5 * UNIT;
/// The room to either side of a letter.
const BEARING: f32 = 0.8 * UNIT;
const DIGIT_ADVANCE: f32 = 11.3 * UNIT;
const SPACE_ADVANCE: f32 = 5.4 * UNIT;
const MISSING: &str = "0,0 0,13 7,13 7,0 0,0";

pub fn make(output: &Output) -> Result<()> {
    pixel::make(output)?;
    let plain = |letter: char| LETTERS.iter().find(|(known, _)| *known == letter).map_or("", |(_, strokes)| strokes);
    let drawn = |strokes, place| outlines(strokes, place, STROKE);
    let mut glyphs = vec![glyph('\0', drawn(MISSING, Affine2::IDENTITY)?, Vec::new())];
    for &(character, strokes) in LETTERS.iter().chain(&[(' ', ""), ('\u{a0}', "")]) {
        glyphs.push(glyph(character, drawn(strokes, Affine2::IDENTITY)?, Vec::new()));
    }
    for (mark, bases, accented) in ACCENTS {
        for (base, character) in bases.chars().zip(accented.chars()) {
            let letter = drawn(plain(base), Affine2::IDENTITY)?;
            let (left, right) = span(&letter).unwrap_or_default();
            let rise = if base.is_uppercase() && !mark.contains(",-") { 3.9 } else { 0.0 };
            let mark =
                outlines(mark, Affine2::from_translation(vec2((left + right) / 2.0 / UNIT, rise)), STROKE * 0.72)?;
            glyphs.push(if base == ' ' { glyph(character, mark, Vec::new()) } else { glyph(character, letter, mark) });
        }
    }
    for &(character, parts) in COMPOUNDS {
        let part = |&(letter, at, scale): &letters::Shrunk| {
            let place = Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, at.into());
            outlines(plain(letter), place, STROKE * scale.max(0.7))
        };
        glyphs.push(glyph(character, parts.iter().map(part).collect::<Result<Vec<_>>>()?.concat(), Vec::new()));
    }
    glyphs.sort_by_key(|glyph| glyph.character);
    output.bytes("fonts/text.ttf", &truetype::write(&glyphs, Metrics { em: 1050, ascent: 1040, descent: -280 }))
}

/// The outline of each stroke, in the file's units.
fn outlines(strokes: &str, place: Affine2, width: f32) -> Result<Vec<Shape>> {
    let point = |word: &str| {
        let (x, y) = word.trim_start_matches('~').split_once(',')?;
        let on_grid = place.transform_point2(vec2(x.parse().ok()?, y.parse().ok()?));
        Some((on_grid * UNIT + Vec2::Y * STROKE / 2.0, word.starts_with('~')))
    };
    let outline = |stroke: &str| {
        let points: Vec<_> =
            stroke.split(' ').map(point).collect::<Option<_>>().with_context(|| format!("bad stroke {stroke:?}"))?;
        let mut path = PathBuilder::new();
        path.move_to(points[0].0.x, points[0].0.y);
        for pair in points.windows(2) {
            match (pair[0], pair[1]) {
                ((bend, true), (next, bends_again)) => {
                    let end = if bends_again { bend.midpoint(next) } else { next };
                    path.quad_to(bend.x, bend.y, end.x, end.y);
                }
                (_, (next, false)) => path.line_to(next.x, next.y),
                _ => {}
            }
        }
        let dot = || shape::curve(&[points[0].0, points[0].0 + Vec2::Y]).stroked(width * 1.2);
        Ok(if points.len() == 1 { dot() } else { Shape(path.finish()).stroked(width) })
    };
    strokes.split_terminator('|').map(outline).collect()
}

fn span(outlines: &[Shape]) -> Option<(f32, f32)> {
    let bounds = outlines.iter().filter_map(|outline| outline.0.as_ref()?.compute_tight_bounds());
    bounds.map(|bounds| (bounds.left(), bounds.right())).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// A letter between its bearings. Its `marks` take no room.
fn glyph(character: char, letter: Vec<Shape>, marks: Vec<Shape>) -> Glyph {
    let (left, right) = span(&letter).unwrap_or_default();
    let advance = match character {
        _ if letter.is_empty() => SPACE_ADVANCE,
        // A timer must not wobble.
        '0'..='9' => DIGIT_ADVANCE,
        // These leave room enough by their shapes.
        'A' | 'T' | 'V' | 'W' | 'Y' | 'f' | 'j' | 't' | 'v' | 'w' | 'x' | 'y' => right - left + BEARING * 1.1,
        _ => right - left + BEARING * 2.0,
    };
    let shift = Vec2::X * (advance - left - right) / 2.0;
    let mut contours: Vec<Vec<Point>> = Vec::new();
    for segment in letter.iter().chain(&marks).filter_map(|outline| outline.0.as_ref()).flat_map(|path| path.segments())
    {
        let point = |at: tiny_skia::Point, is_on_curve| ((vec2(at.x, at.y) + shift).round().as_ivec2(), is_on_curve);
        match (segment, contours.last_mut()) {
            (PathSegment::MoveTo(to), _) => contours.push(vec![point(to, true)]),
            (PathSegment::LineTo(to), Some(contour)) => contour.push(point(to, true)),
            (PathSegment::QuadTo(bend, to), Some(contour)) => contour.extend([point(bend, false), point(to, true)]),
            // The stroker makes no cubic curves, and a contour closes by itself.
            _ => {}
        }
    }
    Glyph { character, advance: advance.round() as i32, contours }
}
