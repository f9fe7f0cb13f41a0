//! Which cells a line or an ellipse covers.

use ledge_format::{Area, Cell, edit::Region};

/// The cells from `from` to `to`, both included, each touching the one before.
pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let steps = dx.abs().max(dy.abs());
    let part =
        move |whole: i32, step: i32| (f64::from(whole) * f64::from(step) / f64::from(steps.max(1))).round() as i32;
    (0..=steps).map(move |step| from.offset(part(dx, step), part(dy, step)))
}

/// The filled ellipse that touches all four sides of `area`.
pub fn ellipse(area: Area) -> Region {
    let size = area.size();
    let (radius_x, radius_y) = (f64::from(size.width) / 2.0, f64::from(size.height) / 2.0);
    let row = |y: i32| {
        let from_middle = (f64::from(y) + 0.5 - radius_y).abs();
        // The middle rows reach the sides, and the others are drawn a little in, so that 3 by 3 is round.
        let height = if from_middle < 1.0 { 0.0 } else { (from_middle + 0.15) / radius_y };
        let inset =
            ((radius_x * (1.0 - (1.0 - height * height).max(0.0).sqrt())).round() as i32).min((size.width - 1) / 2);
        (area.min.y + y, area.min.x + inset..area.end.x - inset)
    };
    (0..size.height).map(row).collect()
}

/// The cells of `shape` that lie within `thickness` of its outside.
pub fn rim(shape: &Region, thickness: i32) -> Region {
    let shifts = [(thickness, 0), (-thickness, 0), (0, thickness), (0, -thickness)];
    let core = shifts.into_iter().fold(shape.clone(), |core, (dx, dy)| {
        core.combined(&shape.translated(dx, dy), |core, shifted| core && shifted)
    });
    shape.combined(&core, |shape, core| shape && !core)
}
