//! Something that stands in a map, apart from its grids.

use std::f64::consts::TAU;

use ledge_format::{
    Pair, Point,
    schema::{Properties, Table, Value},
};

use super::{ImageId, TileRef};

const CORNERS_OF_AN_ELLIPSE: u32 = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Object {
    /// What references call it.
    pub id: String,
    pub name: String,
    pub class: String,
    pub tags: Vec<String>,
    pub outline: Outline,
    /// The middle of its box, about which it is turned.
    pub centre: Point,
    pub size: Pair,
    /// In degrees, clockwise.
    pub rotation: f64,
    /// From 0 for opaque to 1 for hidden.
    pub transparency: f64,
    pub picture: Option<ObjectPicture>,
    /// The tile that it shows, whose class and fields are its own too.
    pub tile: Option<TileRef>,
    /// References hold an object's `id`, and points lie in the map.
    pub fields: Table<Value>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Outline {
    #[default]
    Box,
    Point,
    Ellipse,
    /// Its corners in the map, already turned.
    Polygon(Vec<Point>),
    /// The same, but open.
    Line(Vec<Point>),
    Text(String),
    /// A picture that is a whole layer, and means nothing.
    Backdrop {
        repeat_x: bool,
        repeat_y: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ObjectPicture {
    pub image: ImageId,
    pub flip_x: bool,
    pub flip_y: bool,
}

impl ObjectPicture {
    pub fn plain(image: ImageId) -> Self {
        Self { image, flip_x: false, flip_y: false }
    }
}

impl Object {
    /// The point that lies that far from its middle before it is turned.
    pub fn beside_centre(&self, dx: f64, dy: f64) -> Point {
        let (sin, cos) = self.rotation.to_radians().sin_cos();
        Point::new(self.centre.x + dx * cos - dy * sin, self.centre.y + dx * sin + dy * cos)
    }

    /// The top left of its box before it is turned.
    pub fn top_left(&self) -> Point {
        Point::new(self.centre.x - self.size.x / 2.0, self.centre.y - self.size.y / 2.0)
    }

    /// Whether each of its corners lies on a corner of a cell, or nearly.
    pub fn is_on_grid(&self) -> bool {
        let is_near = |along: f64| (along - along.round()).abs() < 0.1;
        self.corners().iter().all(|corner| is_near(corner.x) && is_near(corner.y))
    }

    /// The corners of its outline. A point has one.
    pub fn corners(&self) -> Vec<Point> {
        let on_box = |(x, y): (f64, f64)| self.beside_centre(x * self.size.x / 2.0, y * self.size.y / 2.0);
        match &self.outline {
            Outline::Point => vec![self.centre],
            Outline::Polygon(corners) | Outline::Line(corners) => corners.clone(),
            Outline::Ellipse => {
                let angle = |corner| f64::from(corner) * TAU / f64::from(CORNERS_OF_AN_ELLIPSE);
                (0..CORNERS_OF_AN_ELLIPSE).map(|corner| on_box(angle(corner).sin_cos())).collect()
            }
            _ => [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(on_box).into(),
        }
    }

    /// The top left and bottom right of all that it covers.
    pub fn bounds(&self) -> [Point; 2] {
        Self::bounds_of(&self.corners())
    }

    pub fn bounds_of(points: &[Point]) -> [Point; 2] {
        let first = points.first().copied().unwrap_or_default();
        points.iter().fold([first; 2], |[min, max], point| {
            [Point::new(min.x.min(point.x), min.y.min(point.y)), Point::new(max.x.max(point.x), max.y.max(point.y))]
        })
    }

    /// Moves it with all its points.
    pub fn shift(&mut self, dx: f64, dy: f64) {
        let corners = match &mut self.outline {
            Outline::Polygon(corners) | Outline::Line(corners) => &mut corners[..],
            _ => &mut [],
        };
        for point in corners.iter_mut().chain([&mut self.centre]) {
            *point = Point::new(point.x + dx, point.y + dy);
        }
    }
}

/// Fields as free properties, which hold only flags, numbers and texts. A list's items are `name.0`, `name.1` and so on.
pub(crate) fn flattened(fields: &Table<Value>) -> Properties {
    fn add(properties: &mut Properties, name: &str, value: &Value) {
        let text = |text: String| Value::Text(text.into());
        let plain = match value {
            Value::Absent => return,
            Value::List(items) => {
                return items
                    .iter()
                    .enumerate()
                    .for_each(|(place, item)| add(properties, &format!("{name}.{place}"), item));
            }
            Value::Number(number) if !number.is_finite() => text(number.to_string()),
            Value::Flag(_) | Value::Whole(_) | Value::Number(_) | Value::Text(_) => value.clone(),
            Value::Choice(name) => Value::Text(name.clone()),
            Value::Colour(colour) => text(colour.to_string()),
            Value::Reference(id) => text(id.to_string()),
            Value::Point(point) => text(format!("{}, {}", point.x, point.y)),
            other => text(ledge_format::text::value_text(other)),
        };
        properties.insert(name.into(), plain);
    }

    let mut properties = Properties::new();
    fields.iter().for_each(|(name, value)| add(&mut properties, name, value));
    properties
}
