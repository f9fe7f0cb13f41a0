//! The names under which images and tilesets join a game's assets, without taking another's place.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use ledge_format::{
    Name,
    art::{TileImage, TileMaterial, Tileset},
    schema::Value,
    text::write_record,
};
use ledge_project::{Asset, Assets};
use rustc_hash::FxHashMap;

use super::{Placement, fit::fitted};
use crate::{
    Files, Source,
    names::{first_free, slug},
    source::{ImageId, Images, flattened},
};

pub(super) struct AssetPlan<'a> {
    source: &'a Source,
    files: &'a dyn Files,
    folder: PathBuf,
    may_replace: bool,
    /// The source's, and those that building adds.
    pub images: Images,
    image_names: FxHashMap<ImageId, Name>,
    /// By place among the source's: its name, and its contents if it is to be written.
    tilesets: BTreeMap<usize, (Name, Option<Tileset>)>,
    /// By name in lower case, as some systems tell no cases apart.
    planned: BTreeMap<String, (String, Arc<[u8]>)>,
}

impl<'a> AssetPlan<'a> {
    pub fn new(source: &'a Source, files: &'a dyn Files, root: &Path, placement: &Placement) -> Self {
        Self {
            source,
            files,
            folder: root.join("assets"),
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
        let (image, png) = (&self.images[id], self.images[id].png());
        let is_free = |stem: &String| {
            let name = format!("{stem}.png");
            match (self.planned.get(&name.to_lowercase()), self.existing(&name)) {
                (Some((planned, bytes)), _) => *planned == name && *bytes == png,
                // The designer may have put the real picture where its stand-in was.
                (_, Some(bytes)) => *bytes == *png || (self.may_replace && !image.is_stand_in),
                _ => !Assets::built_in().exists(&name),
            }
        };
        let name = format!("{}.png", first_free(&image.asset, is_free));
        self.planned.insert(name.to_lowercase(), (name.clone(), png));
        self.image_names.entry(id).or_insert(name.into()).clone()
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
            let class = (!own.tags.is_empty()).then(|| ("class".into(), Value::Text(own.tags.join(", ").into())));
            let properties = flattened(&own.fields).into_iter().chain(class);
            tileset
                .properties
                .extend(properties.map(|(name, value): (Name, _)| (format!("{tile}.{name}").into(), value)));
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
