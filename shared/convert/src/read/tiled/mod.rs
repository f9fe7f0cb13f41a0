//! Tiled's maps, in TMX or JSON.

mod cells;
mod layers;
mod object;
mod properties;
mod restore;
mod restore_entities;
mod tileset;

use std::{path::PathBuf, rc::Rc};

use ledge_format::{
    Area, Cell, Pair, ReadError, Size,
    limits::{self, IMAGE_SIDE},
    schema::Value,
};
use ledge_project::FileError;
use rustc_hash::FxHashMap;

use self::{
    layers::{Gathered, Pending},
    properties::add_class,
};
use super::{
    Reading,
    budget::{FieldBudget, GridBudget},
    tree::Node,
};
use crate::{
    names::{add_beside, stem},
    source::{Content, Map, Outline, SourceLayer},
};

struct Tiled<'r, 'a> {
    reading: &'r mut Reading<'a>,
    path: PathBuf,
    text: &'r str,
    tile_size: Size,
    /// The pixels along one of Ledge's tiles, which are square.
    unit: f64,
    tileset_files: FxHashMap<PathBuf, usize>,
    templates: FxHashMap<PathBuf, Rc<object::Template>>,
    /// Where each tileset's objects are held.
    anchors: FxHashMap<usize, Pair>,
    field_budget: FieldBudget,
}

pub(super) fn read(reading: &mut Reading<'_>, text: &str) -> Result<(), FileError> {
    let path = reading.source.path.clone();
    let root = Node::parse(text).map_err(|error| FileError::in_text(&path, error))?;
    let side = |name| root.whole(name).unwrap_or(0);
    let tile_size = Size::new(side("tilewidth"), side("tileheight"));
    let mut tiled = Tiled {
        reading,
        path,
        text,
        tile_size,
        unit: tile_size.width.min(tile_size.height).into(),
        tileset_files: FxHashMap::default(),
        templates: FxHashMap::default(),
        anchors: FxHashMap::default(),
        field_budget: FieldBudget::default(),
    };
    tiled.admit(&root).map_err(|cause| tiled.fault(&root, cause))?;
    tiled.restore_game(&properties::properties(&root)).map_err(|cause| tiled.fault(&root, cause))?;
    let mut map = tiled.map(&root)?;
    if let Some(game) = tiled.reading.source.game.clone() {
        tiled.restore_level(&mut map, &game).map_err(|cause| FileError::new(&tiled.path, cause))?;
    }
    reading.source.maps.push(map);
    Ok(())
}

impl Tiled<'_, '_> {
    fn fault(&self, node: &Node<'_>, cause: impl ToString) -> FileError {
        match node.offset {
            Some(offset) => FileError::in_text(&self.path, ReadError::at(self.text, offset, cause)),
            None => FileError::new(&self.path, cause),
        }
    }

    fn admit(&self, root: &Node<'_>) -> Result<(), String> {
        let kind = if root.offset.is_some() { Some(&*root.tag) } else { root.word("type") };
        let sides = [self.tile_size.width, self.tile_size.height];
        match (kind, root.word("orientation").unwrap_or("orthogonal")) {
            (Some(kind @ ("tileset" | "template" | "world")), _) => {
                Err(format!("this is a Tiled {kind}: import a map that uses it"))
            }
            _ if root.scalar("tilewidth").is_none() || (root.offset.is_some() && kind != Some("map")) => {
                Err("this is not a Tiled map or an LDtk project".into())
            }
            (_, "orthogonal") if sides.iter().all(|side| (1..=IMAGE_SIDE as i32).contains(side)) => Ok(()),
            (_, "orthogonal") => Err(format!("its tiles must be from 1 to {IMAGE_SIDE} pixels a side")),
            (_, other) => {
                let name = if other == "staggered" { "isometric (staggered)" } else { other };
                Err(format!("this map is {name}, and only orthogonal maps can be imported"))
            }
        }
    }

    /// The size of one of the map's cells, in tiles.
    fn cell(&self) -> Pair {
        Pair::new(f64::from(self.tile_size.width) / self.unit, f64::from(self.tile_size.height) / self.unit)
    }

    fn map(&mut self, root: &Node<'_>) -> Result<Map, FileError> {
        let is_infinite = root.flag("infinite") == Some(true);
        let declared = Size::new(root.whole("width").unwrap_or(0), root.whole("height").unwrap_or(0));
        if !is_infinite {
            limits::check_size(declared).map_err(|limit| self.fault(root, limit))?;
            if declared.cells() == 0 {
                return Err(self.fault(root, "the map needs a `width` and a `height` of at least 1"));
            }
        }
        let numbering = self.tilesets(root, &self.path.clone())?;
        let gathered = self.layers(root, &numbering, if is_infinite { Size::default() } else { declared })?;
        let area = if is_infinite { self.extent(&gathered, declared) } else { Area::new(Cell::default(), declared) };

        let cell = self.cell();
        let tiles = |cells: i32, side: f64| (f64::from(cells) * side).ceil() as i32;
        let size = Size::new(tiles(area.size().width, cell.x), tiles(area.size().height, cell.y));
        limits::check_size(size).map_err(|limit| self.fault(root, limit))?;
        let origin = Pair::new(f64::from(area.min.x) * cell.x, f64::from(area.min.y) * cell.y);
        let parallax = |name| root.number(name).unwrap_or(0.0) / self.unit;
        let mut map = Map {
            tile_pixels: Some(self.unit as u32),
            background: root.word("backgroundcolor").and_then(properties::colour),
            parallax_origin: Pair::new(parallax("parallaxoriginx") - origin.x, parallax("parallaxoriginy") - origin.y),
            fields: properties::properties(root),
            objects_read: gathered.objects,
            ..Map::new(stem(&self.path), size)
        };
        add_class(&mut map.fields, root);
        if area.min != Cell::default() {
            add_beside(&mut map.fields, "origin_x", Value::Whole(area.min.x.into()));
            add_beside(&mut map.fields, "origin_y", Value::Whole(area.min.y.into()));
        }

        let (mut budget, all) = (GridBudget::default(), gathered.layers.len());
        for (done, (settings, tags, pending)) in gathered.layers.into_iter().enumerate() {
            self.reading.progress.report(&self.path, "Sorting tiles", done, all)?;
            let content = match pending {
                Pending::Tiles(blocks) => {
                    // The layers of an export keep their own sizes, and several of them can be one of the level's.
                    let is_export = self.reading.source.game.is_some();
                    let own = blocks.first().map(|block| block.area).filter(|_| is_export && !is_infinite);
                    let area = own.map_or(area, |own| cells::joined(area, Area::new(area.min, own.size())));
                    let spent = if is_export { budget.spend_cells(area.size()) } else { budget.spend(area.size()) };
                    spent.map_err(|limit| self.fault(root, limit))?;
                    Content::Tiles(cells::assemble(blocks, area).finish(|gid| vec![self.tile(&numbering, gid)]))
                }
                Pending::Objects(mut objects) => {
                    objects.iter_mut().for_each(|object| object.shift(-origin.x, -origin.y));
                    Content::Objects(objects)
                }
            };
            map.layers.push(SourceLayer { settings, tags, content });
        }
        Ok(map)
    }

    /// The cells of an infinite map that hold its tiles, and the objects that stand rather than cover an area.
    fn extent(&self, gathered: &Gathered, declared: Size) -> Area {
        let cell = self.cell();
        let filled = gathered.layers.iter().flat_map(|(_, _, pending)| match pending {
            Pending::Tiles(blocks) => blocks.iter().filter_map(cells::Block::filled_area).collect::<Vec<_>>(),
            Pending::Objects(objects) => {
                let stands = objects.iter().filter(|object| object.outline == Outline::Point || object.tile.is_some());
                let place = |along: f64, side: f64| (along / side).floor().clamp(-1e8, 1e8) as i32;
                let cells =
                    stands.map(|object| Cell::new(place(object.centre.x, cell.x), place(object.centre.y, cell.y)));
                cells.map(|cell| Area::spanning(cell, cell)).collect()
            }
        });
        let empty = Area::new(Cell::default(), Size::new(declared.width.max(1), declared.height.max(1)));
        filled.reduce(cells::joined).unwrap_or(empty)
    }
}
