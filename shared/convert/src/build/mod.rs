//! From a source and its meanings to levels, assets and the changes to a game. Nothing here writes.

mod art;
mod assets;
mod custom;
mod entities;
mod fit;
mod joins;
mod laying;
mod materials;
mod paths;
mod rules;
mod sketch;
mod standing;
mod terrain;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use ledge_format::{Game, Level, LevelSettings, Name, look::Scenery, schema::Value};
use ledge_project::FileError;

use self::{assets::AssetPlan, entities::Placed, fit::fitted, terrain::Terrain};
use crate::{
    Choices, Destination, Files, Guess, Progress, Role, Source,
    meaning::{Judge, layer_meanings, object_roles},
    names::{first_free, slug},
    notes::Notes,
    source::{Content, Map, SourceLayer, flattened},
};

/// Where an import's files go among those that a game has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// Whether a file replaces the one of its name, rather than taking another name.
    pub replace: bool,
}

/// One level of an import.
#[derive(Clone, Debug)]
pub struct ImportedLevel {
    /// The file that it goes to.
    pub path: PathBuf,
    /// What the source calls it.
    pub source_level: String,
    /// How many objects were read for it.
    pub objects: usize,
    /// The level.
    pub level: Level,
}

/// All that an import would write, and what it has to say.
#[derive(Clone, Debug)]
pub struct Import {
    /// Its levels, in the source's order.
    pub levels: Vec<ImportedLevel>,
    /// The game, with what the levels need added.
    pub game: Game,
    /// Everything that was worked out rather than read.
    pub guesses: Vec<Guess>,
    /// What could not be carried, and what was made up.
    pub notes: Vec<String>,
    /// The files other than the levels and `game.ron`.
    pub files: Vec<(PathBuf, Arc<[u8]>)>,
    pub(crate) destination: Destination,
    pub(crate) placement: Placement,
}

/// What the levels of one import share while they are built.
struct Build<'a> {
    source: &'a Source,
    judge: Judge<'a>,
    notes: Notes,
    game: Game,
    is_new_game: bool,
    assets: AssetPlan<'a>,
    tile_roles: art::TileRoles,
    /// The id that each map wants.
    level_ids: Vec<String>,
}

impl Import {
    /// Works out what importing `source` would write. `files` is asked only which names the game has taken.
    pub fn plan(
        source: &Source,
        choices: &Choices,
        destination: &Destination,
        placement: &Placement,
        files: &dyn Files,
        progress: &Progress,
    ) -> Result<Self, FileError> {
        let mut taken = BTreeSet::new();
        let unique = |map: &Map| first_free(&slug(&map.name, "level"), |id| id != "game" && taken.insert(id.clone()));
        let mut build = Build {
            source,
            judge: Judge::new(choices),
            notes: source.notes.clone(),
            game: destination.game.clone(),
            is_new_game: destination.game_text.is_none(),
            assets: AssetPlan::new(source, files, destination, placement),
            tile_roles: art::TileRoles::default(),
            level_ids: source.maps.iter().map(unique).collect(),
        };
        let roles = object_roles(source, &mut build.judge);
        build.choose_rules(&roles, &destination.root).map_err(|cause| FileError::new(&source.path, cause))?;
        let mut levels = Vec::new();
        for (place, (map, roles)) in source.maps.iter().zip(&roles).enumerate() {
            progress.report(&source.path, "Building levels", place, source.maps.len())?;
            let level = build.level(map, roles);
            let level =
                level.map_err(|cause| FileError::new(&source.path, format!("level {:?}: {cause}", map.name)))?;
            let path = level_file(&destination.root, &build.level_ids[place]);
            levels.push(ImportedLevel { path, source_level: map.name.clone(), objects: map.objects_read, level });
        }
        progress.report(&source.path, "Finishing", 9, 10)?;
        build.join_levels(&mut levels);
        build.finish_tilesets();
        if !placement.replace {
            build.avoid_taken_names(&mut levels, &destination.root, files);
        }
        build.order_levels(&roles);
        let Build { judge, notes, game, assets, .. } = build;
        let (mut guesses, notes, files) = (judge.guesses, notes.to_lines(), assets.into_files());
        guesses.sort_by_key(|guess| (guess.subject, matches!(guess.guessed, Role::Scenery | Role::Custom)));
        Ok(Self { levels, game, guesses, notes, files, destination: destination.clone(), placement: placement.clone() })
    }
}

fn level_file(root: &Path, id: &str) -> PathBuf {
    root.join("levels").join(format!("{id}.ron"))
}

impl Build<'_> {
    /// `roles` are those of each layer's objects.
    fn level(&mut self, map: &Map, roles: &[Vec<Role>]) -> Result<Level, String> {
        let solid = |(layer, roles): (&SourceLayer, &Vec<Role>)| match &layer.content {
            Content::Objects(objects) => objects
                .iter()
                .zip(roles)
                .filter(|(_, role)| **role == Role::Solid)
                .map(|(object, _)| object.bounds())
                .collect(),
            _ => Vec::new(),
        };
        let solids: Vec<_> = map.layers.iter().zip(roles).flat_map(solid).collect();
        let meanings = layer_meanings(self.source, map, &solids, &mut self.judge);
        let mut terrain = Terrain::of(map);
        let mut placed: Vec<Placed<'_>> = Vec::new();
        let mut art = Vec::new();
        for (place, (layer, meaning)) in map.layers.iter().zip(&meanings).enumerate() {
            let markers = self.lay_cells(map, place, meaning, &mut terrain, &mut placed)?;
            match &layer.content {
                Content::Tiles(cells) => art.push((place, self.art_layer(layer, cells, &markers, map.given.is_some()))),
                Content::Values(_) => {}
                Content::Objects(objects) => {
                    for (object, &role) in objects.iter().zip(&roles[place]) {
                        self.lay_object(object, role, &mut terrain)?;
                        placed.push(Placed { object: std::borrow::Cow::Borrowed(object), role, layer: place });
                    }
                }
            }
        }
        terrain.point_spikes(&self.game.all_materials());
        self.learn_tile_roles(map, &terrain);

        let mut level = map.given.clone().unwrap_or_else(|| Level::new(map.size));
        if self.source.game.is_some() {
            level.settings = self.assets.with_images(level.settings);
            let types = self.game.all_entity_types();
            for (id, mut entity) in level.entities.clone() {
                if let Some((schema, fields)) = types.get(entity.type_name()).zip(entity.fields_mut()) {
                    self.assets.bring_images(schema, fields);
                    schema
                        .admit(fields)
                        .map_err(|cause| format!("{id} does not fit this game's `{}`: {cause}", schema.name))?;
                }
                level.entities.insert(id, entity);
            }
        } else if map.given.is_none() {
            art::arrange(map, &meanings, &mut art);
            let hide_terrain = art::shows_terrain(map, &terrain, &placed);
            if hide_terrain {
                self.sketch_unseen(map, &mut placed);
            }
            let colour =
                map.background.filter(|colour| colour.0[3] > 0).or(hide_terrain.then(|| Scenery::default().colour));
            level.settings = fitted(LevelSettings {
                name: map.name.replace('_', " ").into(),
                hide_terrain,
                background: colour.map(|colour| Scenery { colour: fit::opaque(colour), ..Scenery::default() }),
                parallax_origin: map.parallax_origin,
                properties: flattened(&map.fields),
                ..LevelSettings::default()
            });
        }
        self.add_entities(map, &placed, &art, &mut terrain, &mut level)?;
        (level.terrain, level.layers) = (terrain.into_grid(), art.into_iter().map(|(_, layer)| layer).collect());
        Ok(level)
    }

    /// Gives each level that would replace another a free name, and has exits follow.
    fn avoid_taken_names(&mut self, levels: &mut [ImportedLevel], root: &Path, files: &dyn Files) {
        let is_other = |level: &ImportedLevel| {
            files.exists(&level.path)
                && !files.read(&level.path).is_ok_and(|old| old == level.level.to_text(&self.game).as_bytes())
        };
        // Levels that lead to one another are renamed together.
        if !levels.iter().any(is_other) {
            return;
        }
        let wanted = self.level_ids.clone();
        for (place, level) in levels.iter_mut().enumerate().filter(|(_, level)| files.exists(&level.path)) {
            let id =
                first_free(&wanted[place], |id| !files.exists(&level_file(root, id)) && !self.level_ids.contains(id));
            self.notes.add(format!("levels/{}.ron is there already and stays, so this one is {id}.ron", wanted[place]));
            // An exported level may state an id, which the one that stays has too.
            level.level.settings.id = None;
            (level.path, self.level_ids[place]) = (level_file(root, &id), id);
        }
        for level in levels.iter_mut().filter(|_| wanted.len() > 1) {
            let exits = level.level.entities.iter().filter(|(_, entity)| &**entity.type_name() == "Exit");
            for (id, mut exit) in exits.map(|(id, exit)| (id.clone(), exit.clone())).collect::<Vec<_>>() {
                if let Some(Value::Text(target)) = exit.fields_mut().and_then(|fields| fields.get_mut("level"))
                    && let Some(place) = wanted.iter().position(|id| **id == **target)
                {
                    *target = self.level_ids[place].as_str().into();
                }
                level.level.entities.insert(id, exit);
            }
        }
    }

    /// A new game is played in the source's order, from the level that has the player.
    fn order_levels(&mut self, roles: &[Vec<Vec<Role>>]) {
        if self.is_new_game && self.level_ids.len() > 1 {
            let mut order: Vec<Name> = self.level_ids.iter().map(|id| id.as_str().into()).collect();
            let first = roles.iter().position(|map| map.iter().flatten().any(|role| *role == Role::Start));
            order[..=first.unwrap_or(0)].rotate_right(1);
            order.truncate(ledge_format::limits::LIST_ITEMS);
            self.game.order = order;
        }
    }
}
