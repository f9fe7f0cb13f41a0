//! Everything that is wrong with a level, its assets included.

mod materials;

use std::{collections::BTreeSet, path::Path};

use ledge_format::{
    Entity, EntityId, Game, Level, Problem, Severity,
    art::{Layer, Tileset},
    schema::Value,
    text::nearest_hint,
};

use crate::{Assets, FileError, LevelEntry, Picture, Rooms, load};

/// Reads a level, and gives its [`problems`], each also as a message with its place in the file.
/// The game's `levels` are asked for only if one of its exits names where it leads.
pub fn load_checked<'a>(
    path: &Path,
    game: &Game,
    assets: &Assets,
    levels: impl FnOnce() -> &'a [LevelEntry],
) -> Result<(Level, Vec<(Problem, FileError)>), FileError> {
    load(path, |text| {
        let level = Level::parse(text, game)?;
        let mut problems = problems(&level, game, assets);
        if Rooms::matter_to(&level) {
            problems.extend(Rooms(levels()).problems(&LevelEntry::new(path.to_owned(), Ok(&level)).id, &level));
            problems.sort_by_key(|problem| problem.severity);
        }
        let places = Problem::places(&problems, text);
        let located = problems.into_iter().zip(places).map(|(problem, place)| {
            let error = FileError { path: path.to_owned(), place: Some(place), cause: problem.message.clone() };
            (problem, error)
        });
        Ok((level, located.collect()))
    })
}

/// Every problem of a level, errors first: what `ledge check` prints and the editor lists.
pub fn problems(level: &Level, game: &Game, assets: &Assets) -> Vec<Problem> {
    let mut problems = ledge_format::check(level, game);
    problems.extend(ledge_sim::check(level, game));
    problems.extend(ledge_timeline::troubles(level, game));

    problems.extend(missing_looks(level, game, assets));
    let (theme, themes) = (&level.settings.theme, assets.list("themes"));
    if !themes.contains(&**theme) {
        problems.push(Problem::of_level(
            Severity::Error,
            format!("unknown theme {theme:?}{}", nearest_hint(theme, &themes)),
        ));
    }
    problems.extend(materials::problems(level, game, assets));
    problems.extend(level.layers.iter().flat_map(|layer| layer_problems(layer, assets)));
    problems.extend(level.entities.iter().filter_map(|(id, entity)| missing_picture(id, entity, assets)));
    problems.sort_by_key(|problem| problem.severity);
    problems
}

/// A prop is nothing without its picture, while a crystal can still be taken.
fn missing_picture(id: &EntityId, entity: &Entity, assets: &Assets) -> Option<Problem> {
    let severity = match &**entity.type_name() {
        "Prop" => Severity::Error,
        "Crystal" => Severity::Warning,
        _ => return None,
    };
    let Value::Text(image) = entity.fields()?.get("image")? else { return None };
    let fault = || Problem::of_entity(severity, id, entity, format!("shows {image:?}, which is missing or broken"));
    assets.find::<Picture>(image).is_none().then(fault)
}

/// The files that the level's own look and its game's name, but that are not there. Something else shows in their place.
fn missing_looks(level: &Level, game: &Game, assets: &Assets) -> Vec<Problem> {
    let (own, look) = (&level.settings, &game.look);
    let layers = own.background.iter().chain(&look.background).flat_map(|background| &background.layers);
    let single = [&own.music, &look.music, &look.font, &look.title.music, &look.title.picture, &look.title.logo];
    let sprites = look.sprites.values().flat_map(|sprite| sprite.images());
    let named: BTreeSet<_> =
        layers.map(|layer| &layer.image).chain(single.into_iter().flatten()).chain(sprites).collect();
    let missing = named.into_iter().filter(|name| !name.is_empty() && !assets.exists(name));
    missing
        .map(|name| Problem::of_level(Severity::Warning, format!("its look uses {name:?}, which is missing")))
        .collect()
}

fn layer_problems(layer: &Layer, assets: &Assets) -> Vec<Problem> {
    let mut in_use = vec![false; layer.stacks().len()];
    layer.grid().values().for_each(|id| in_use[id.index()] = true);
    let tiles = layer.stacks().iter().zip(in_use).filter(|(_, used)| *used).flat_map(|(stack, _)| stack.tiles());
    let faults: BTreeSet<_> = tiles.filter_map(|tile| tile_fault(&tile.tileset, tile.index, assets)).collect();
    let problem = |fault| Problem::of_level(Severity::Error, format!("layer {:?} uses {fault}", layer.settings.name));
    faults.into_iter().map(problem).collect()
}

fn tile_fault(name: &str, index: u32, assets: &Assets) -> Option<String> {
    let file = Tileset::asset_name(name);
    let Some(tileset) = assets.find::<Tileset>(&file) else {
        return Some(format!("the tileset {name:?}, but {file} is missing or broken"));
    };
    let own_image = tileset.images.iter().find(|image| image.tile == index).map(|image| &image.image);
    let no_such_tile = || Some(format!("tiles that the tileset {name:?} does not have"));
    let Some(image) = own_image.or(tileset.image.as_ref()) else { return no_such_tile() };
    match assets.find::<Picture>(image) {
        None => Some(format!("the tileset {name:?}, whose image {image:?} is missing or broken")),
        Some(sheet) if own_image.is_none() && tileset.corner_on(sheet.size(), index).is_none() => no_such_tile(),
        Some(_) => None,
    }
}
