//! Noticing that rows or columns were inserted or removed. Cell by cell that looks like painting, and
//! merging it as such would leave the other side's work in the wrong place.

use std::{collections::BTreeSet, hash::Hasher, ops::Range};

use rustc_hash::FxHasher;

use super::{cells::changed_terrain, layers::origins};
use crate::{Area, Cell, Level, Point, Size, limits};

/// The farthest slide that is looked for in a level that kept its size.
const FARTHEST: i32 = 512;
const EVERYWHERE: Range<i32> = -limits::COORDINATE..limits::COORDINATE + 1;

/// The parts of `base` that may lie elsewhere in `side`, or be cut off.
pub(super) fn displaced(base: &Level, side: &Level) -> Vec<Area> {
    let moves: Vec<[Point; 2]> = base
        .entities
        .iter()
        .filter_map(|(id, old)| Some([old.position()?, side.entities.get(id)?.position()?]))
        .collect();
    if base.size() != side.size() {
        return if has_only_grown(base, side, &moves) { Vec::new() } else { vec![area(EVERYWHERE, EVERYWHERE)] };
    }
    let [base_lines, side_lines] = [base, side].map(line_hashes);
    let along = |axis: usize| {
        let straight =
            moves.iter().map(|ends| ends.map(|end| [end.x, end.y])).filter(|[from, to]| from[1 - axis] == to[1 - axis]);
        let slides: Vec<_> =
            straight.map(|[from, to]| (to[axis] as i32, to[axis] - from[axis])).filter(|(_, by)| *by != 0.0).collect();
        let all_slid_alike =
            slides.len() >= 3 && slides.len() == moves.len() && slides.iter().all(|(_, by)| *by == slides[0].1);
        if all_slid_alike { vec![EVERYWHERE] } else { slid_lines(&base_lines[axis], &side_lines[axis], &slides) }
    };
    along(0)
        .into_iter()
        .map(|columns| area(columns, EVERYWHERE))
        .chain(along(1).into_iter().map(|rows| area(EVERYWHERE, rows)))
        .collect()
}

fn area(columns: Range<i32>, rows: Range<i32>) -> Area {
    Area { min: Cell::new(columns.start, rows.start), end: Cell::new(columns.end, rows.end) }
}

/// Whether `side` is all of `base`, untouched and in its place, with more to the right or below.
fn has_only_grown(base: &Level, side: &Level, moves: &[[Point; 2]]) -> bool {
    let covers = |new: Size, old: Size| new.width >= old.width && new.height >= old.height;
    let mut kept_layers = origins(&base.layers, &side.layers)
        .into_iter()
        .zip(&side.layers)
        .filter_map(|(origin, new)| Some((&base.layers[origin?], new)));
    covers(side.size(), base.size())
        && changed_terrain(&base.terrain, &side.terrain).all(|(cell, _)| !base.terrain.area().contains(cell))
        && moves.iter().all(|[from, to]| from == to)
        && kept_layers.all(|(old, new)| {
            old.settings.offset == new.settings.offset
                && old.grid().area().cells().all(|cell| old.get(cell) == new.get(cell))
        })
}

/// A hash of each column of the terrain, and of each row.
fn line_hashes(level: &Level) -> [Vec<u64>; 2] {
    let Size { width, height } = level.size();
    let [mut columns, mut rows] = [width, height].map(|count| vec![FxHasher::default(); count as usize]);
    for (y, row) in rows.iter_mut().enumerate() {
        for (glyph, column) in level.terrain.row(y as i32).flatten().zip(&mut columns) {
            column.write_u8(glyph.byte());
            row.write_u8(glyph.byte());
        }
    }
    [columns, rows].map(|lines| lines.iter().map(Hasher::finish).collect())
}

/// The stretches where the lines of `side` are those of `base` slid along. `slides` holds, for each
/// entity that moved along this axis, where it is now and how far it came.
fn slid_lines(base: &[u64], side: &[u64], slides: &[(i32, f64)]) -> Vec<Range<i32>> {
    let count = base.len() as i32;
    let mut stretches = Vec::new();
    for by in (-FARTHEST..=FARTHEST).filter(|by| *by != 0 && base != side) {
        let lines: Vec<_> = (by.max(0)..count.min(count + by)).collect();
        for run in lines.split(|&line| side[line as usize] != base[(line - by) as usize]) {
            let (Some(&first), Some(&last)) = (run.first(), run.last()) else { continue };
            // Drawing a platform longer changes lines in one way, and moving it in two. Sliding a
            // part of the level changes them in many, or takes its entities along.
            let ways: BTreeSet<_> = run
                .iter()
                .map(|&line| (base[line as usize], side[line as usize]))
                .filter(|(old, new)| old != new)
                .collect();
            let carried =
                || slides.iter().filter(|(line, came)| *came == f64::from(by) && (first..=last).contains(line)).count();
            if ways.len() >= 3 || (!ways.is_empty() && ways.len() + carried() >= 3) {
                stretches.push(first.min(first - by)..last.max(last - by) + 1);
            }
        }
    }
    stretches
}
