//! Inserting and deleting rows and columns of a whole level, with everything in it following.

use std::sync::Arc;

use super::{Edit, EditError, Lines, Splice, Surface};
use crate::{
    Area, Level, Point,
    art::{Layer, LayerSettings},
    text::{Comments, Step},
};

impl Edit {
    /// The edit that splices the terrain, and moves layers, entities, ranges, paths and the comments
    /// of rows along. Entities that stand in removed lines go with them.
    pub fn reshaping(level: &Level, splice: Splice) -> Self {
        let mut edits = spliced(Surface::Terrain, splice, &level.comments, "terrain");
        for (index, layer) in level.layers.iter().enumerate() {
            edits.extend(layer_edits(index, layer, splice));
        }

        let (at, end) = (f64::from(splice.at), f64::from(splice.at) + f64::from(splice.remove));
        let growth = f64::from(splice.insert) - f64::from(splice.remove);
        let size = splice.applied_to(level.size());
        let last_line = f64::from(along(splice.lines, size.width, size.height) - 1);
        let follow = |line: f64| match line {
            _ if line >= end => line + growth,
            _ if line >= at => at.min(last_line),
            _ => line,
        };
        for (id, entity) in &level.entities {
            if entity.position().is_some_and(|place| (at..end).contains(&along(splice.lines, place.x, place.y))) {
                edits.push(Self::remove(id.clone()));
                continue;
            }
            let moved = entity.with_places(|Point { x, y }| match splice.lines {
                Lines::Columns => Point::new(follow(x), y),
                Lines::Rows => Point::new(x, follow(y)),
            });
            if moved != *entity {
                edits.push(Self::place(id.clone(), moved));
            }
        }
        edits.into_iter().collect()
    }

    /// The edit that moves the level's edges to those of `area`, which must overlap it.
    pub fn resizing(level: &Level, area: Area) -> Result<Self, EditError> {
        super::check_grid_size(area.size())?;
        let size = level.size();
        let kept = area.intersection(level.terrain.area());
        if kept.is_empty() {
            return Err(EditError::NoCells);
        }
        let kept_size = kept.size();
        let splice = |lines, at: i32, remove: i32, insert: i32| Splice {
            lines,
            at: at as u16,
            remove: remove as u16,
            insert: insert as u16,
        };
        // Shrinking goes first, so that no step passes a limit.
        let splices = [
            splice(Lines::Columns, kept.end.x, size.width - kept.end.x, 0),
            splice(Lines::Rows, kept.end.y, size.height - kept.end.y, 0),
            splice(Lines::Columns, 0, kept.min.x, 0),
            splice(Lines::Rows, 0, kept.min.y, 0),
            splice(Lines::Columns, kept_size.width, 0, area.end.x - kept.end.x),
            splice(Lines::Rows, kept_size.height, 0, area.end.y - kept.end.y),
            splice(Lines::Columns, 0, 0, kept.min.x - area.min.x),
            splice(Lines::Rows, 0, 0, kept.min.y - area.min.y),
        ];
        let mut level = level.clone();
        let step = |splice| {
            let edit = Self::reshaping(&level, splice);
            level.apply(&edit).map(|_| edit)
        };
        splices.into_iter().filter(|splice| splice.remove != splice.insert).map(step).collect()
    }
}

fn along<T>(lines: Lines, x: T, y: T) -> T {
    if lines == Lines::Columns { x } else { y }
}

/// A layer has cells of its own size and place, so the terrain's lines are rounded to its own.
fn layer_edits(index: usize, layer: &Layer, splice: Splice) -> Vec<Edit> {
    let (settings, size, lines) = (&layer.settings, layer.grid.size(), splice.lines);
    let origin = along(lines, settings.offset.x, settings.offset.y);
    let cell = along(lines, settings.cell.x, settings.cell.y);
    let count = f64::from(along(lines, size.width, size.height));
    let own_line = |tiles: f64| ((tiles - origin) / cell).round();
    let (at, remove, insert) = (f64::from(splice.at), f64::from(splice.remove), f64::from(splice.insert));
    if own_line(at) > count {
        return Vec::new();
    }
    let first = own_line(at).max(0.0);
    let removed = own_line(at + remove).clamp(0.0, count) - first;
    let inserted = if own_line(at) < 0.0 { 0.0 } else { (insert / cell).round() };
    let inserted = if removed == count { inserted.max(1.0) } else { inserted };

    let own = Splice { lines, at: first as u16, remove: removed as u16, insert: inserted as u16 };
    let mut edits = spliced(Surface::Layer(index), own, &layer.comments, "rows");
    // At the layer's near edge, its offset can take up what whole cells cannot.
    let rest = insert - remove - (inserted - removed) * cell;
    if first == 0.0 && removed < count && rest.abs() > 1e-9 {
        let mut offset = settings.offset;
        *along(lines, &mut offset.x, &mut offset.y) = ((origin + rest) * 1e9).round() / 1e9;
        edits.push(Edit::LayerSettings { layer: index, settings: LayerSettings { offset, ..settings.clone() } });
    }
    edits
}

/// The splice of one grid, and the edit that keeps comments with their rows in the list `field`.
fn spliced(surface: Surface, splice: Splice, comments: &Comments, field: &str) -> Vec<Edit> {
    if (splice.remove, splice.insert) == (0, 0) {
        return Vec::new();
    }
    let mut edits = vec![Edit::Splice { surface, splice }];
    let mut moved = comments.clone();
    if let Some(rows) = moved.items.get_mut(&Step::named(field)).filter(|_| splice.lines == Lines::Rows) {
        let (at, remove, insert) = (usize::from(splice.at), usize::from(splice.remove), usize::from(splice.insert));
        let mut orphans = Vec::new();
        for (step, row) in std::mem::take(&mut rows.items) {
            match step {
                Step::Index(y) if y >= at + remove => drop(rows.items.insert(Step::Index(y - remove + insert), row)),
                Step::Index(y) if y >= at => orphans.extend(row.all().into_iter().cloned()),
                step => drop(rows.items.insert(step, row)),
            }
        }
        if !orphans.is_empty() {
            rows.items.entry(Step::Index(at + insert)).or_default().above.splice(0..0, orphans);
        }
        edits.push(Edit::Comments { surface, comments: Arc::new(moved) });
    }
    edits
}
