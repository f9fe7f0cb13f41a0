//! The tree of a map's layers as a flat list, each with the place and look that its groups give it.

use ledge_format::{
    Colour, Pair, Point, Size,
    art::LayerSettings,
    limits::{self, Exceeded},
    schema::Value,
};
use ledge_project::FileError;

use super::{
    Tiled,
    cells::{Block, blocks},
    properties::{add_class, colour, properties},
    tileset::{Numbering, transparent_colour},
};
use crate::{
    native,
    read::tree::Node,
    source::{Object, ObjectPicture, Outline, flattened},
};

/// A layer's contents, before the map's extent is known.
pub(super) enum Pending {
    Tiles(Vec<Block>),
    Objects(Vec<Object>),
}

pub(super) struct Gathered {
    /// Each layer's settings, tags and contents.
    pub layers: Vec<(LayerSettings, Vec<String>, Pending)>,
    pub objects: usize,
    cells_left: u64,
}

impl Tiled<'_, '_> {
    pub(super) fn layers(&mut self, root: &Node<'_>, numbering: &Numbering, size: Size) -> Result<Gathered, FileError> {
        let mut gathered = Gathered { layers: Vec::new(), objects: 0, cells_left: limits::LAYER_CELLS };
        let order = root.word("renderorder").unwrap_or_default();
        let top = LayerSettings {
            cell: self.cell(),
            draws_leftwards: order.starts_with("left"),
            draws_upwards: order.ends_with("up"),
            ..LayerSettings::default()
        };
        self.gather(root, (&top, &[]), numbering, size, &mut gathered)?;
        Ok(gathered)
    }

    fn gather(
        &mut self,
        parent: &Node<'_>,
        (outer, groups): (&LayerSettings, &[String]),
        numbering: &Numbering,
        size: Size,
        gathered: &mut Gathered,
    ) -> Result<(), FileError> {
        for (done, node) in parent.children.iter().enumerate() {
            let kind = if node.tag == "layers" { node.word("type").unwrap_or("tilelayer") } else { &node.tag };
            if !matches!(kind, "layer" | "tilelayer" | "objectgroup" | "imagelayer" | "group") {
                continue;
            }
            self.reading.progress.report(&self.path, "Reading layers", done, parent.children.len())?;
            let mut settings = self.settings(node, outer);
            if self.reading.source.game.is_some() && settings.properties.contains_key(native::BAKED) {
                continue;
            }
            let tags: Vec<String> =
                node.word("class").map(Into::into).into_iter().chain(groups.iter().cloned()).collect();
            self.field_budget.spend_on_layer(&settings, &tags).map_err(|cause| self.fault(node, cause))?;
            let pending = match kind {
                "group" => {
                    let groups = [&[settings.name.to_string()], &tags[..]].concat();
                    let path = settings.properties.get("group").map_or_else(String::new, |outer| match outer {
                        Value::Text(outer) => format!("{outer}/"),
                        _ => String::new(),
                    });
                    // A group has no place of its own in a level, so its layers keep its properties.
                    let own = flattened(&properties(node)).into_iter();
                    settings.properties.clone_from(&outer.properties);
                    settings
                        .properties
                        .extend(own.map(|(name, value)| (format!("{}.{name}", settings.name).into(), value)));
                    settings.properties.insert("group".into(), Value::Text(format!("{path}{}", settings.name).into()));
                    self.gather(node, (&settings, &groups), numbering, size, gathered)?;
                    continue;
                }
                "objectgroup" => Pending::Objects(self.objects(node, numbering, &settings, &mut gathered.objects)?),
                "imagelayer" => Pending::Objects(self.backdrop(node, &settings).into_iter().collect()),
                _ => {
                    let read = blocks(node, size, &mut gathered.cells_left);
                    Pending::Tiles(
                        read.map_err(|cause| self.fault(node, format!("layer {:?}: {cause}", settings.name)))?,
                    )
                }
            };
            gathered.layers.push((settings, tags, pending));
        }
        Ok(())
    }

    fn settings(&mut self, node: &Node<'_>, outer: &LayerSettings) -> LayerSettings {
        let number = |name, usual| node.number(name).unwrap_or(usual);
        let tint = node.word("tintcolor").and_then(colour).unwrap_or(Colour::WHITE);
        let multiplied =
            |channel: usize| ((u32::from(tint.0[channel]) * u32::from(outer.tint.0[channel]) + 127) / 255) as u8;
        let mut settings = LayerSettings {
            name: node.word("name").unwrap_or_default().into(),
            visible: outer.visible && node.flag("visible") != Some(false),
            locked: outer.locked || node.flag("locked") == Some(true),
            opacity: outer.opacity * number("opacity", 1.0).clamp(0.0, 1.0),
            tint: Colour(std::array::from_fn(multiplied)),
            parallax: Pair::new(
                outer.parallax.x * number("parallaxx", 1.0),
                outer.parallax.y * number("parallaxy", 1.0),
            ),
            offset: Pair::new(
                outer.offset.x + number("offsetx", 0.0) / self.unit,
                outer.offset.y + number("offsety", 0.0) / self.unit,
            ),
            ..outer.clone()
        };
        settings.properties.extend(flattened(&properties(node)));
        add_class(&mut settings.properties, node);
        if let Some(mode) = node.word("mode").filter(|mode| *mode != "normal") {
            self.reading
                .source
                .notes
                .add(format!("layer {:?} is blended as usual, and not by {mode:?}", settings.name));
        }
        settings
    }

    fn objects(
        &mut self,
        layer: &Node<'_>,
        numbering: &Numbering,
        settings: &LayerSettings,
        count: &mut usize,
    ) -> Result<Vec<Object>, FileError> {
        let mut nodes: Vec<_> = layer.all(["object", "objects"]).collect();
        *count += nodes.len();
        if *count > limits::ENTITIES {
            return Err(self.fault(layer, Exceeded::Entities));
        }
        if layer.word("draworder") != Some("index") {
            nodes.sort_by(|a, b| a.number("y").unwrap_or(0.0).total_cmp(&b.number("y").unwrap_or(0.0)));
        }
        let path = self.path.clone();
        let read = |node| {
            let mut object = self.object(node, numbering, &path)?;
            self.field_budget.spend_on_object(&object, settings).map_err(|cause| self.fault(node, cause))?;
            object.shift(settings.offset.x, settings.offset.y);
            Ok(object)
        };
        nodes.into_iter().map(read).collect()
    }

    fn backdrop(&mut self, layer: &Node<'_>, settings: &LayerSettings) -> Option<Object> {
        let whole = self.image(layer, &self.path.clone(), "props")?;
        let images = &mut self.reading.source.images;
        let image = images.part(whole, [0, 0, u32::MAX, u32::MAX], None, transparent_colour(layer));
        let pixels = images[image].size();
        let size = Pair::new(f64::from(pixels.width) / self.unit, f64::from(pixels.height) / self.unit);
        // Before Tiled 0.15 an image layer had `x` and `y` in place of an offset.
        let [x, y] = ["x", "y"].map(|axis| layer.number(axis).unwrap_or(0.0) / self.unit);
        let [repeat_x, repeat_y] = ["repeatx", "repeaty"].map(|name| layer.flag(name) == Some(true));
        Some(Object {
            name: settings.name.to_string(),
            outline: Outline::Backdrop { repeat_x, repeat_y },
            centre: Point::new(settings.offset.x + x + size.x / 2.0, settings.offset.y + y + size.y / 2.0),
            size,
            picture: Some(ObjectPicture::plain(image)),
            ..Object::default()
        })
    }
}
