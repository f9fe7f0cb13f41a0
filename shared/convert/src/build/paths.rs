//! Where a monster patrols or a platform travels, from the ways in which maps say so.

use ledge_format::{Point, schema::Value};
use rustc_hash::FxHashMap;

use crate::{
    meaning::Words,
    source::{Map, Object, Outline},
};

/// The points that an object's middle passes through after its own, in tiles. `objects` are its map's, by id.
pub(super) fn route(object: &Object, objects: &FxHashMap<&str, &Object>, map: &Map) -> Vec<Point> {
    let tile_pixels = f64::from(map.tile_pixels.unwrap_or(16));
    let points = |value: &Value| match value {
        Value::Point(point) => vec![*point],
        Value::Reference(id) => objects.get(id.as_str()).map_or_else(Vec::new, |other| match &other.outline {
            Outline::Line(points) | Outline::Polygon(points) => points.clone(),
            _ => vec![other.centre],
        }),
        _ => Vec::new(),
    };
    let is_route = |name: &str| Words::of(name).has("path route patrol waypoint point target destination end to move");
    let listed = object.fields.iter().filter(|(name, _)| is_route(name)).flat_map(|(_, value)| match value {
        Value::List(items) => items.iter().flat_map(points).collect(),
        single => points(single),
    });
    let listed: Vec<_> = listed.collect();
    if !listed.is_empty() {
        return listed;
    }
    let distance = |names: [&str; 4]| {
        let is_named = |name: &str| names.contains(&&*name.to_lowercase().replace(['_', '-', ' '], ""));
        object.fields.iter().filter(|(name, _)| is_named(name)).find_map(|(_, value)| number(value))
    };
    // Python's Arcade bounds a walk in pixels, with y upwards. Bounds that leave the object out are for another scale.
    let bound = |side: &str| {
        object.fields.get(&*format!("boundary_{side}")).and_then(number).map(|pixels| pixels / tile_pixels)
    };
    let (Point { x, y }, bottom) = (object.centre, f64::from(map.size.height));
    if let Some((left, right)) = bound("left").zip(bound("right")).filter(|(left, right)| (*left..=*right).contains(&x))
    {
        return vec![Point::new(right - object.size.x / 2.0, y), Point::new(left + object.size.x / 2.0, y)];
    }
    if let Some((low, high)) =
        bound("bottom").zip(bound("top")).filter(|(low, high)| (*low..=*high).contains(&(bottom - y)))
    {
        return vec![
            Point::new(x, bottom - high + object.size.y / 2.0),
            Point::new(x, bottom - low - object.size.y / 2.0),
        ];
    }
    match (distance(["dx", "movex", "distancex", "distance"]), distance(["dy", "movey", "distancey", "rangey"])) {
        (None, None) => Vec::new(),
        (dx, dy) => {
            // Games give it in tiles or in pixels, and a way of less than a tile would be pointless.
            let tiles = |length: Option<f64>| {
                length.map_or(0.0, |length| if length.abs() > tile_pixels { length / tile_pixels } else { length })
            };
            vec![Point::new(object.centre.x + tiles(dx), object.centre.y + tiles(dy))]
        }
    }
}

/// The track of a platform that is drawn only as its track: a line, or a long box.
pub(super) fn own_track(object: &Object) -> Option<Vec<Point>> {
    let (width, height) = (object.size.x, object.size.y);
    match &object.outline {
        Outline::Line(points) | Outline::Polygon(points) => Some(points.clone()),
        _ if object.picture.is_some() || width.max(height) < 4.0 * width.min(height).max(1.0) => None,
        _ if width > height => Some([-0.5, 0.5].map(|end| object.beside_centre(end * width, 0.0)).into()),
        _ => Some([-0.5, 0.5].map(|end| object.beside_centre(0.0, end * height)).into()),
    }
}

pub(super) fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Whole(whole) => Some(*whole as f64),
        Value::Number(number) => Some(*number),
        Value::Text(text) => text.trim().parse().ok(),
        _ => None,
    }
    .filter(|number: &f64| number.is_finite())
}
