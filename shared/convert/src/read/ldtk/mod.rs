//! LDtk's projects: each of their levels is a map.

mod entities;
mod file;
mod tiles;

use std::path::{Path, PathBuf};

use ledge_format::{
    Pair, Point, Size,
    art::LayerSettings,
    limits::{self, Exceeded, IMAGE_SIDE},
    schema::Value,
};
use ledge_project::FileError;
use rustc_hash::FxHashMap;

use super::{
    Reading,
    budget::{GridBudget, ProjectBudget},
    json_error,
};
use crate::{
    files::named_by,
    names::add_beside,
    source::{
        CellValue, Cells, CellsBuilder, Content, ImageId, Map, Object, ObjectPicture, Outline, SourceLayer, WorldPlace,
    },
};

/// Whether a JSON text has keys that only LDtk writes.
pub(super) fn is_project(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(4096)];
    start.contains("\"__header__\"") || start.contains("\"jsonVersion\"")
}

struct Ldtk<'r, 'a> {
    reading: &'r mut Reading<'a>,
    path: PathBuf,
    definitions: file::Definitions,
    /// The image of each tileset that has been used, by its `uid`.
    sheets: FxHashMap<i64, ImageId>,
    sets: FxHashMap<tiles::Variant, usize>,
    budget: ProjectBudget,
}

pub(super) fn read(reading: &mut Reading<'_>, text: &str) -> Result<(), FileError> {
    let path = reading.source.path.clone();
    let project: file::Project = parse(text, &path)?;
    let not_a_project =
        || FileError::new(&path, "this is not an LDtk project: import the `.ldtk` file, not one of its levels");
    let definitions = project.defs.ok_or_else(not_a_project)?;
    let has_several = project.worlds.len() > 1;
    let mut levels: Vec<_> = project.levels.into_iter().map(|level| (None, level)).collect();
    for file::World { identifier, levels: within } in project.worlds {
        levels.extend(within.into_iter().map(|level| (has_several.then(|| identifier.clone()), level)));
    }
    if levels.is_empty() {
        return Err(FileError::new(&path, "this project has no levels"));
    }
    let mut ldtk = Ldtk {
        reading,
        path,
        definitions,
        sheets: FxHashMap::default(),
        sets: FxHashMap::default(),
        budget: ProjectBudget::default(),
    };
    let all = levels.len();
    for (done, (world, mut level)) in levels.into_iter().enumerate() {
        ldtk.reading.progress.report(&ldtk.path, "Reading levels", done, all)?;
        if let Some(named) = level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_none()) {
            let file = named_by(ldtk.reading.files, &ldtk.path, named);
            level = parse(&ldtk.reading.text(&file)?, &file)?;
        }
        let map = ldtk.map(&level, project.default_grid_size);
        let mut map =
            map.map_err(|cause| FileError::new(&ldtk.path, format!("level {:?}: {cause}", level.identifier)))?;
        // LDtk writes -1 for both where levels only follow one another.
        if (level.world_x, level.world_y) != (-1, -1) {
            let place = [("world_x", level.world_x), ("world_y", level.world_y), ("world_depth", level.world_depth)];
            for (name, number) in place {
                add_beside(&mut map.fields, name, Value::Whole(number.into()));
            }
            map.place = Some(WorldPlace {
                world: world.clone(),
                depth: level.world_depth,
                pixels: [level.world_x, level.world_y],
            });
        }
        if let Some(world) = world {
            add_beside(&mut map.fields, "world", Value::Text(world.into()));
        }
        ldtk.reading.source.maps.push(map);
    }
    Ok(())
}

fn parse<T: serde::de::DeserializeOwned>(text: &str, path: &Path) -> Result<T, FileError> {
    serde_json::from_str(text).map_err(|error| FileError::in_text(path, json_error(&error)))
}

impl file::Layer {
    fn size(&self) -> Size {
        Size::new(self.columns.max(1), self.rows.max(1))
    }

    fn has_tiles(&self) -> bool {
        matches!(&*self.kind, "Tiles" | "AutoLayer") || (self.kind == "IntGrid" && self.tileset.is_some())
    }

    fn values(&self) -> usize {
        self.int_grid_csv.iter().filter(|value| **value != 0).count().max(self.int_grid.len())
    }
}

impl Ldtk<'_, '_> {
    fn map(&mut self, level: &file::Level, usual_grid: i32) -> Result<Map, String> {
        let layers = level.layer_instances.as_deref().unwrap_or_default();
        // The grid that most of the level's meaning is drawn on becomes the terrain's.
        let fullest = layers.iter().rev().filter(|layer| layer.values() > 0).max_by_key(|layer| layer.values());
        let grid =
            fullest.or(layers.iter().find(|layer| layer.has_tiles())).map_or(usual_grid, |layer| layer.grid_size);
        let grids = layers.iter().map(|layer| layer.grid_size).chain([grid]);
        if grids.into_iter().any(|grid| !(1..=IMAGE_SIDE as i32).contains(&grid)) {
            return Err(format!("its grids must be from 1 to {IMAGE_SIDE} pixels"));
        }
        let unit = f64::from(grid);
        let tiles = |pixels: i32| (f64::from(pixels) / unit).ceil().max(1.0) as i32;
        let size = Size::new(tiles(level.px_wid), tiles(level.px_hei));
        limits::check_size(size).map_err(|limit| limit.to_string())?;
        self.budget.spend(size)?;

        let mut map = Map {
            tile_pixels: Some(grid as u32),
            background: level.background.parse().ok(),
            fields: entities::fields(&level.field_instances, 1.0, Pair::default()),
            ..Map::new(level.identifier.clone(), size)
        };
        if !level.iid.is_empty() {
            add_beside(&mut map.fields, "iid", Value::Text(level.iid.as_str().into()));
        }
        map.layers.extend(self.background(level, unit));
        let mut budget = GridBudget::default();
        for layer in layers.iter().rev() {
            let fault = |cause: Exceeded| format!("layer {:?}: {cause}", layer.identifier);
            let settings = self.settings(layer, unit);
            if settings.parallax != Pair::new(1.0, 1.0) {
                map.parallax_origin = Pair::new(f64::from(size.width) / 2.0, f64::from(size.height) / 2.0);
            }
            let mut add =
                |content| map.layers.push(SourceLayer { settings: settings.clone(), tags: Vec::new(), content });
            if layer.values() > 0 || layer.has_tiles() {
                budget.spend(layer.size()).map_err(fault)?;
                self.budget.spend(layer.size())?;
            }
            if layer.values() > 0 {
                add(Content::Values(self.values(layer)));
            }
            if layer.has_tiles() {
                add(Content::Tiles(self.tiles(layer)));
            }
            if !layer.entity_instances.is_empty() {
                map.objects_read += layer.entity_instances.len();
                if map.objects_read > limits::ENTITIES {
                    return Err(fault(Exceeded::Entities));
                }
                let objects = layer.entity_instances.iter().map(|entity| self.object(entity, &settings, unit));
                add(Content::Objects(objects.collect()));
            }
        }
        Ok(map)
    }

    fn definition(&self, layer: &file::Layer) -> Option<&file::LayerDefinition> {
        self.definitions.layers.iter().find(|definition| definition.uid == layer.layer_def_uid)
    }

    fn settings(&mut self, layer: &file::Layer, unit: f64) -> LayerSettings {
        let definition = self.definition(layer);
        let parallax = definition.map_or(Pair::new(1.0, 1.0), |definition| {
            Pair::new(1.0 - definition.parallax_factor_x, 1.0 - definition.parallax_factor_y)
        });
        if parallax != Pair::new(1.0, 1.0) && definition.is_some_and(|definition| definition.parallax_scaling) {
            self.reading
                .source
                .notes
                .add(format!("layer {:?} scrolls with parallax, but is not scaled by it", layer.identifier));
        }
        let cell = f64::from(layer.grid_size) / unit;
        LayerSettings {
            name: layer.identifier.as_str().into(),
            visible: layer.visible != Some(false),
            opacity: layer.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            parallax,
            offset: Pair::new(f64::from(layer.offset_x) / unit, f64::from(layer.offset_y) / unit),
            cell: Pair::new(cell, cell),
            ..LayerSettings::default()
        }
    }

    fn values(&self, layer: &file::Layer) -> Cells<CellValue> {
        let mut numbers = layer.int_grid_csv.clone();
        numbers.resize(layer.size().cells() as usize, 0);
        // Before LDtk 0.8 only the filled cells were listed, and values counted from 0.
        for old in layer.int_grid.iter().filter(|_| layer.int_grid_csv.is_empty()) {
            numbers.get_mut(old.coord_id).into_iter().for_each(|number| *number = u32::from(old.v) + 1);
        }
        let mut cells = CellsBuilder::new();
        numbers.chunks(layer.size().width as usize).for_each(|row| cells.push_row(row));
        let definition = self.definition(layer);
        cells.finish(|number| {
            let number = i64::from(number);
            let declared = definition.and_then(|definition| {
                let mut values = definition.int_grid_values.iter().zip(1..);
                let (value, _) = values.find(|(value, place)| value.value.unwrap_or(*place) == number)?;
                let group = definition.int_grid_values_groups.iter().find(|group| group.uid == value.group_uid);
                Some((value.identifier.clone(), group.and_then(|group| group.identifier.clone())))
            });
            let (name, group) = declared.unwrap_or_default();
            CellValue { number, name, group }
        })
    }

    fn background(&mut self, level: &file::Level, unit: f64) -> Option<SourceLayer> {
        let (named, place) = (level.bg_rel_path.as_ref()?, level.background_place.as_ref()?);
        let whole = self.reading.image(&self.path, named, "props", Size::default());
        let image =
            self.reading.source.images.part(whole, place.crop_rect.map(|pixels| pixels.round() as u32), None, None);
        let [width, height] = [0, 1].map(|axis| place.crop_rect[2 + axis] * place.scale[axis] / unit);
        let picture = Object {
            name: "Background".into(),
            outline: Outline::Backdrop { repeat_x: false, repeat_y: false },
            centre: Point::new(place.top_left_px[0] / unit + width / 2.0, place.top_left_px[1] / unit + height / 2.0),
            size: Pair::new(width, height),
            picture: Some(ObjectPicture::plain(image)),
            ..Object::default()
        };
        let settings = LayerSettings { name: "Background".into(), ..LayerSettings::default() };
        Some(SourceLayer { settings, tags: Vec::new(), content: Content::Objects(vec![picture]) })
    }
}
