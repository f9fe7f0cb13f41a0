//! Finds and moves the `at` of an entity that is kept as its text, and touches nothing else in it.

use std::ops::Range;

use super::{Outline, Step};
use crate::{Point, schema::Bounds};

/// Where the two numbers of `at` stand in the text, and what they say.
fn find_at(text: &str) -> Option<([Range<usize>; 2], Point)> {
    let outline = Outline::new(text, 2);
    let [x, y] = &outline.item(&Step::named("at"))?.items[..] else { return None };
    let number =
        |item: &Outline| text[item.value.clone()].parse().ok().filter(|n: &f64| n.abs() <= Bounds::COORDINATE.max);
    Some(([x.value.clone(), y.value.clone()], Point::new(number(x)?, number(y)?)))
}

pub(crate) fn position(text: &str) -> Option<Point> {
    find_at(text).map(|(_, at)| at)
}

pub(crate) fn moved(text: &str, move_place: impl Fn(Point) -> Point) -> String {
    let mut moved = text.to_owned();
    if let Some(([x, y], from)) = find_at(text) {
        let to = move_place(from);
        for (span, from, to) in [(y, from.y, to.y), (x, from.x, to.x)] {
            if from != to {
                moved.replace_range(span, &to.to_string());
            }
        }
    }
    moved
}
