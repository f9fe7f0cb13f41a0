//! Art layers as Tiled's, which hold one tile to a cell and share the map's grid.

use ledge_format::{
    Cell, Colour, Pair, Size,
    art::{Layer, LayerSettings},
    schema::{Properties, Table, Value},
    text::write_record,
};

use super::{
    Tmx,
    tilesets::Numbering,
    xml::{self, Attributes, attribute, free_properties},
};
use crate::native;

/// A layer on a grid of its own is shown as objects only if it has no more tiles than this.
const MOST_TILE_OBJECTS: usize = 50_000;

impl Tmx<'_> {
    pub(super) fn layer_attributes(&mut self, settings: &LayerSettings) -> Attributes {
        self.next_layer += 1;
        attribute("id", self.next_layer - 1)
            .with("name", &settings.name)
            .unless("visible", u8::from(settings.visible), 1)
            .unless("locked", u8::from(settings.locked), 0)
            .unless("opacity", settings.opacity, 1.0)
            .unless("tintcolor", xml::colour(settings.tint), xml::colour(Colour::WHITE))
            .unless("offsetx", self.pixels(settings.offset.x), 0.0)
            .unless("offsety", self.pixels(settings.offset.y), 0.0)
            .unless("parallaxx", settings.parallax.x, 1.0)
            .unless("parallaxy", settings.parallax.y, 1.0)
    }

    pub(super) fn tile_layer(
        &mut self,
        settings: &LayerSettings,
        properties: &Table<Value>,
        size: Size,
        gid: impl Fn(Cell) -> u32,
    ) {
        let attributes = self.layer_attributes(settings).with("width", size.width).with("height", size.height);
        self.layers.element("layer", attributes, |xml| {
            xml.properties(properties);
            xml.element("data", attribute("encoding", "csv"), |xml| {
                let mut digits = itoa::Buffer::new();
                for y in 0..size.height {
                    for x in 0..size.width {
                        xml.text.push_str(digits.format(gid(Cell::new(x, y))));
                        xml.text.push(',');
                    }
                    xml.text.push('\n');
                }
                xml.text.replace_range(xml.text.len() - 2.., "\n");
            });
        });
    }

    pub(super) fn art_layer(&mut self, place: usize, layer: &Layer, numbering: &Numbering) {
        let (settings, own, map) = (&layer.settings, layer.grid().size(), self.level.size());
        let size = Size::new(own.width.max(map.width), own.height.max(map.height));
        let is_on_grid = settings.cell == Pair::new(1.0, 1.0);
        let mut is_used = vec![false; layer.stacks().len()];
        layer.grid().values().for_each(|id| is_used[id.index()] = true);
        let depths =
            layer.stacks().iter().zip(is_used).filter(|(_, is_used)| *is_used).map(|(stack, _)| stack.tiles().len());
        for depth in 0..depths.max().unwrap_or(0).max(1) {
            let (name, properties) = if depth == 0 {
                let mut properties = free_properties(&settings.properties, |_| false);
                properties.extend([
                    xml::text(
                        native::SETTINGS,
                        &write_record(&LayerSettings { properties: Properties::new(), ..settings.clone() }, ""),
                    ),
                    xml::text(native::EXACT, &format!("{place} {} {}", own.width, own.height)),
                ]);
                (settings.name.clone(), properties)
            } else {
                (format!("{} ({})", settings.name, depth + 1).into(), Table::from([xml::flag(native::STACKED)]))
            };
            let gids: Vec<_> = layer
                .stacks()
                .iter()
                .map(|stack| stack.tiles().get(depth).map_or(0, |tile| numbering.of(tile).0))
                .collect();
            let shown = LayerSettings { name, visible: settings.visible && is_on_grid, ..settings.clone() };
            self.tile_layer(&shown, &properties, size, |cell| layer.grid().get(cell).map_or(0, |id| gids[id.index()]));
        }
        if !is_on_grid {
            self.tiles_as_objects(layer, numbering);
        }
    }

    fn tiles_as_objects(&mut self, layer: &Layer, numbering: &Numbering) {
        let (settings, is_shown) = (&layer.settings, layer.tile_count() <= MOST_TILE_OBJECTS);
        let rest = if is_shown { "and shown as locked objects" } else { "and too large to show as objects" };
        self.notes.add(format!("layer {:?} has a grid of its own, so it is hidden, {rest}", settings.name));
        let shown =
            LayerSettings { name: format!("{} (to scale)", settings.name).into(), locked: true, ..settings.clone() };
        let attributes = self.layer_attributes(&shown).with("draworder", "index");
        let mut objects = Vec::new();
        for cell in layer.grid().area().cells().filter(|_| is_shown) {
            for (gid, size) in
                layer.get(cell).into_iter().flat_map(|stack| stack.tiles()).map(|tile| numbering.of(tile))
            {
                objects.push(
                    attribute("id", self.next_object + objects.len() as u32)
                        .with("gid", gid)
                        .with("x", self.pixels(f64::from(cell.x) * settings.cell.x))
                        .with("y", self.pixels(f64::from(cell.y + 1) * settings.cell.y))
                        .with("width", f64::from(size.width) * settings.cell.x)
                        .with("height", f64::from(size.height) * settings.cell.y),
                );
            }
        }
        self.next_object += objects.len() as u32;
        self.layers.element("objectgroup", attributes, |xml| {
            xml.properties(&Table::from([xml::flag(native::BAKED)]));
            objects.into_iter().for_each(|object| xml.empty("object", object));
        });
    }
}
