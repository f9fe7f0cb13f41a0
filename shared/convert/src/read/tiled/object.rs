//! Objects, and the templates that fill in what they leave out.

use std::{path::Path, rc::Rc};

use ledge_format::{Pair, Point};
use ledge_project::FileError;

use super::{
    Tiled,
    properties::{class_of, properties},
    tileset::{Numbering, anchor},
};
use crate::{
    files::{named_by, without_dots},
    names::stem,
    read::tree::Node,
    source::{Object, ObjectPicture, Outline, TileRef},
};

pub(super) struct Template {
    object: Node<'static>,
    tile: Option<TileRef>,
}

/// An object's outline and place, in units of so many pixels.
pub(super) fn shape(node: &Node<'_>, template: Option<&Node<'_>>, unit: f64) -> Object {
    let number = |name| node.number(name).or(template.and_then(|template| template.number(name))).unwrap_or(0.0);
    let position = Point::new(number("x") / unit, number("y") / unit);
    let size = Pair::new(number("width").abs() / unit, number("height").abs() / unit);
    let mut object = Object { centre: position, size, rotation: number("rotation") % 360.0, ..Object::default() };
    let outline = |owner: &Node<'_>| {
        let has = |name| owner.child(name).is_some() || owner.flag(name) == Some(true);
        let corners = |tag| {
            let points = listed_points(owner, tag).map(|(x, y)| object.beside_centre(x / unit, y / unit));
            Some(points.collect::<Vec<_>>()).filter(|points| !points.is_empty())
        };
        let words = owner.child("text").map(|text| text.word("text").unwrap_or(&text.text).to_owned());
        (corners("polygon").map(Outline::Polygon))
            .or(corners("polyline").map(Outline::Line))
            .or(words.map(Outline::Text))
            .or((has("ellipse") || has("capsule")).then_some(Outline::Ellipse))
            .or(has("point").then_some(Outline::Point))
    };
    let plain = if size == Pair::default() { Outline::Point } else { Outline::Box };
    object.outline = outline(node).or(template.and_then(outline)).unwrap_or(plain);
    match &object.outline {
        Outline::Polygon(corners) | Outline::Line(corners) => {
            let [min, max] = Object::bounds_of(corners);
            object.centre = Point::new(min.x.midpoint(max.x), min.y.midpoint(max.y));
            (object.size, object.rotation) = (Pair::new(max.x - min.x, max.y - min.y), 0.0);
        }
        Outline::Point => object.size = Pair::default(),
        _ => object.centre = object.beside_centre(size.x / 2.0, size.y / 2.0),
    }
    object
}

fn listed_points<'n>(owner: &'n Node<'_>, tag: &'static str) -> impl Iterator<Item = (f64, f64)> + 'n {
    owner.all([tag, tag]).flat_map(|list| {
        let number = |text: &str| text.parse().ok().filter(|number: &f64| number.abs() < 1e15);
        let pairs = list.word("points").unwrap_or_default().split_whitespace();
        let in_text = pairs.filter_map(move |pair| pair.split_once(',').and_then(|(x, y)| number(x).zip(number(y))));
        in_text.chain(list.number("x").zip(list.number("y")))
    })
}

impl Tiled<'_, '_> {
    pub(super) fn object(&mut self, node: &Node<'_>, numbering: &Numbering, path: &Path) -> Result<Object, FileError> {
        let named = node.word("template").map(|named| named_by(self.reading.files, path, named));
        let template = named.as_ref().map(|file| self.template(file)).transpose()?.flatten();
        let base = template.as_ref().map(|template| &template.object);
        let mut object = shape(node, base, self.unit);
        object.id = node.scalar("id").map(|id| id.to_text().into_owned()).unwrap_or_default();
        object.name = node.word("name").or(base.and_then(|base| base.word("name"))).unwrap_or_default().into();
        object.class = class_of(node).or(base.and_then(class_of)).unwrap_or_default().into();
        object.tags.extend(named.as_deref().map(stem));
        let is_hidden = node.flag("visible").or(base.and_then(|base| base.flag("visible"))) == Some(false);
        let opacity = node.number("opacity").or(base.and_then(|base| base.number("opacity"))).unwrap_or(1.0);
        object.transparency = if is_hidden { 1.0 } else { 1.0 - opacity.clamp(0.0, 1.0) };
        object.fields = base.map(properties).unwrap_or_default();
        object.fields.extend(properties(node));
        if let Some(tile) = self.tile_of(node, numbering).or(template.as_ref().and_then(|template| template.tile)) {
            let [x, y] = ["x", "y"].map(|axis| node.number(axis).unwrap_or(0.0) / self.unit);
            object.centre = Point::new(x, y);
            self.show_tile(&mut object, tile);
        }
        Ok(object)
    }

    fn tile_of(&mut self, object: &Node<'_>, numbering: &Numbering) -> Option<TileRef> {
        let gid = object.number("gid").map(|gid| gid as i64 as u32).filter(|gid| *gid != 0)?;
        Some(self.tile(numbering, gid))
    }

    /// Makes a tile object of one whose `centre` is still the position that Tiled states.
    fn show_tile(&mut self, object: &mut Object, tile: TileRef) {
        let source = &mut self.reading.source;
        let tileset = &mut source.tilesets[tile.set];
        let (whole, part) = tileset.picture(tile.index, &source.images).unwrap_or_else(|| {
            source.notes.add(format!("objects that the tileset {:?} has no picture for show a stand-in", tileset.name));
            let (image, size) = (source.images.stand_in("stand-in", "props", self.tile_size), self.tile_size);
            tileset.tiles.entry(tile.index).or_default().image = Some(image);
            (image, [0, 0, size.width as u32, size.height as u32])
        });
        let image = source.images.part(whole, part, None, tileset.cut.transparent);
        let own = Pair::new(f64::from(part[2]) / self.unit, f64::from(part[3]) / self.unit);
        if object.size.x == 0.0 || object.size.y == 0.0 {
            object.size = own;
        }
        let (size, offset) = (object.size, tileset.cut.offset);
        let anchor = self.anchors.get(&tile.set).copied().unwrap_or(anchor(""));
        let shift = |size: f64, anchor: f64, offset: f64, own: u32| size * (0.5 - anchor + offset / f64::from(own));
        object.centre = object
            .beside_centre(shift(size.x, anchor.x, offset.x, part[2]), shift(size.y, anchor.y, offset.y, part[3]));
        let (mut flip_x, mut flip_y) = (tile.flips.horizontal, tile.flips.vertical);
        if tile.flips.diagonal {
            (flip_x, flip_y, object.rotation) = (flip_y, !flip_x, (object.rotation + 90.0) % 360.0);
        }
        (object.outline, object.tile) = (Outline::Box, Some(tile));
        object.picture = Some(ObjectPicture { image, flip_x, flip_y });
        if tileset.cut.animations.iter().any(|animation| animation.tile == tile.index) {
            source.notes.add("an object that is an animated tile stands still");
        }
    }

    fn template(&mut self, path: &Path) -> Result<Option<Rc<Template>>, FileError> {
        let key = without_dots(path);
        if let Some(known) = self.templates.get(&key) {
            return Ok(Some(known.clone()));
        }
        if !self.reading.files.exists(path) {
            self.reading.source.notes.add(format!("the template {} is missing", key.display()));
            return Ok(None);
        }
        let text = self.reading.text(path)?;
        let root = Node::parse(&text).map_err(|error| FileError::in_text(path, error))?;
        let object = root.child("object").ok_or_else(|| FileError::new(path, "this template has no object"))?;
        let numbering = self.tilesets(&root, path)?;
        let template = Template { tile: self.tile_of(object, &numbering), object: object.to_owned_tree() };
        Ok(Some(self.templates.entry(key).or_insert(Rc::new(template)).clone()))
    }
}
