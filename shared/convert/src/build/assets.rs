//! The names under which images and tilesets join a game's assets, without taking another's place.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use ledge_format::{
    Name,
    art::{TileImage, TileMaterial, Tileset},
    schema::{Fields, Record, Schema, Value},
    text::write_record,
};
use ledge_project::{Asset, Assets};
use rustc_hash::FxHashMap;

use super::{Placement, fit::fitted};
use crate::{
    Destination, Files, Source,
    export::raw_asset,
    names::{add_beside, first_free, slug},
    native::{each_image, maps_beside},
    source::{ImageId, Images, flattened},
};

pub(super) struct AssetPlan<'a> {
    source: &'a Source,
    files: &'a dyn Files,
    folder: PathBuf,
    may_replace: bool,
    is_new_game: bool,
    /// The source's, and those that building adds.
    pub images: Images,
    image_names: FxHashMap<ImageId, Name>,
    /// By place among the source's: its name, and its contents if it is to be written.
    tilesets: BTreeMap<usize, (Name, Option<Tileset>)>,
    /// By name in lower case, as some systems tell no cases apart.
    planned: BTreeMap<String, (String, Arc<[u8]>)>,
}

impl<'a> AssetPlan<'a> {
    pub fn new(source: &'a Source, files: &'a dyn Files, destination: &Destination, placement: &Placement) -> Self {
        Self {
            source,
            files,
            folder: destination.root.join("assets"),
            is_new_game: destination.game_text.is_none(),
            may_replace: placement.replace,
            images: source.images.clone(),
            image_names: FxHashMap::default(),
            tilesets: BTreeMap::new(),
            planned: BTreeMap::new(),
        }
    }

    /// What the game has under that name. What cannot be read is still there.
    fn existing(&self, name: &str) -> Option<Vec<u8>> {
        let path = self.folder.join(name);
        self.files.exists(&path).then(|| self.files.read(&path).unwrap_or_default())
    }

    /// The asset that holds an image.
    pub fn image(&mut self, id: ImageId) -> Name {
        if let Some(known) = self.image_names.get(&id) {
            return known.clone();
        }
        let image = &self.images[id];
        let (wanted, bytes) = image.kept.clone().unwrap_or_else(|| (format!("{}.png", image.asset), image.png()));
        let (stem, ending) = wanted.rsplit_once('.').unwrap_or((&wanted, "png"));
        let is_built_in = |name: &str| raw_asset(&Assets::built_in(), name).map(|built_in| *built_in == *bytes);
        let is_free = |stem: &String| {
            let name = format!("{stem}.{ending}");
            match (self.planned.get(&name.to_lowercase()), self.existing(&name)) {
                (Some((planned, same)), _) => *planned == name && *same == bytes,
                // The designer may have put the real picture where its stand-in was.
                (_, Some(old)) => *old == *bytes || (self.may_replace && !image.is_stand_in),
                _ => is_built_in(&name) != Some(false) || (self.is_new_game && image.kept.is_some()),
            }
        };
        let stem = first_free(stem, is_free);
        let name = format!("{stem}.{ending}");
        if is_built_in(&name) != Some(true) || self.existing(&name).is_some() {
            self.planned.insert(name.to_lowercase(), (name.clone(), bytes));
            for (old, new) in maps_beside(&wanted).zip(maps_beside(&name)) {
                let map = self.images.named(&old).filter(|_| self.may_replace || self.existing(&new).is_none());
                self.planned.extend(map.map(|map| (new.to_lowercase(), (new, self.images[map].png()))));
            }
        }
        self.image_names.entry(id).or_insert(name.into()).clone()
    }

    /// Brings in the images that an exported record names, and has it follow those that get other names.
    pub fn bring_images(&mut self, schema: &Schema, fields: &mut Fields) {
        each_image(schema, fields, &mut |name| {
            if let Some(image) = self.images.named(name) {
                *name = self.image(image);
            }
        });
    }

    /// The same, for a typed record.
    pub fn with_images<R: Record>(&mut self, record: R) -> R {
        let mut fields = record.to_fields();
        self.bring_images(R::schema(), &mut fields);
        R::from_fields(&fields).unwrap_or(record)
    }

    /// The name of one of the source's tilesets. The game's own is used if it differs only in its materials.
    pub fn tileset(&mut self, set: usize) -> Name {
        if let Some((name, _)) = self.tilesets.get(&set) {
            return name.clone();
        }
        let read = &self.source.tilesets[set];
        let mut tileset = Tileset { image: read.sheet.map(|sheet| self.image(sheet)), ..read.cut.clone() };
        for (&tile, own) in &read.tiles {
            tileset.images.extend(own.image.map(|image| TileImage { tile, image: self.image(image) }));
            let mut properties = flattened(&own.fields);
            if !own.tags.is_empty() {
                add_beside(&mut properties, "class", Value::Text(own.tags.join(", ").into()));
            }
            let numbered = properties.into_iter().map(|(name, value)| (format!("{tile}.{name}").into(), value));
            tileset.properties.extend(numbered);
        }
        let tileset = if read.is_exact { tileset } else { fitted(tileset) };
        let mut is_new = true;
        let name = first_free(&if read.is_exact { read.name.clone() } else { slug(&read.name, "tiles") }, |name| {
            let is_same = |old: Tileset| Tileset { materials: tileset.materials.clone(), ..old } == tileset;
            let old = self.existing(&Tileset::asset_name(name));
            is_new = old.is_none() || self.may_replace;
            !self.tilesets.values().any(|(taken, _)| taken.to_lowercase() == name.to_lowercase())
                && (is_new || old.is_some_and(|old| Tileset::decode(&old).is_ok_and(is_same)))
        });
        self.tilesets.entry(set).or_insert((name.into(), is_new.then_some(tileset))).0.clone()
    }

    /// The tilesets that are to be written.
    pub fn new_tilesets(&self) -> Vec<usize> {
        self.tilesets.iter().filter(|(_, (_, tileset))| tileset.is_some()).map(|(set, _)| *set).collect()
    }

    pub fn add_materials(&mut self, set: usize, materials: Vec<TileMaterial>) {
        if let Some((_, Some(tileset))) = self.tilesets.get_mut(&set) {
            tileset.materials.extend(materials);
            tileset.materials.truncate(ledge_format::limits::LIST_ITEMS);
        }
    }

    pub fn into_files(self) -> Vec<(PathBuf, Arc<[u8]>)> {
        let text = |(name, tileset): (Name, Option<Tileset>)| {
            Some((Tileset::asset_name(&name), write_record(&tileset?, "").into_bytes().into()))
        };
        let files = self.planned.into_values().chain(self.tilesets.into_values().filter_map(text));
        files.map(|(name, bytes)| (self.folder.join(name), bytes)).collect()
    }
}
