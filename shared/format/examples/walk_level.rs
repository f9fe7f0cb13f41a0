//! Loads a level and walks its terrain, tiles and entities, as another engine would.
//!
//! `cargo run --example walk_level -- LEVEL [GAME.ron]`

use std::{env, error::Error, fs};

use ledge_format::{Game, Level, Shape, entity::View, text::decode};

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = env::args_os().skip(1);
    let level_file = fs::read(paths.next().ok_or("name a level, and perhaps its game.ron")?)?;
    // The game says which materials and entity types there are.
    let game = match paths.next() {
        Some(path) => Game::parse(&decode(&fs::read(path)?)?)?,
        None => Game::default(),
    };
    let level = Level::parse(&decode(&level_file)?, &game)?;

    let materials = game.all_materials();
    let is_solid = |glyph| materials.get(glyph).is_some_and(|material| material.shape == Shape::Full);
    println!("{:?} has {} solid cells", level.settings.name, level.terrain.values().filter(|it| is_solid(*it)).count());

    for layer in &level.layers {
        for cell in layer.grid().area().cells() {
            for tile in layer.get(cell).map_or(&[][..], |stack| stack.tiles()) {
                println!("{} {cell}: tile {} of {}", layer.settings.name, tile.index, tile.tileset);
            }
        }
    }

    for (id, entity) in &level.entities {
        match entity.view() {
            View::Start(start) => println!("{id}: the player starts in {}", start.at),
            View::Monster(monster) => println!("{id}: a {} in {}", monster.kind, monster.at),
            _ => println!("{id}: a {} at {:?}", entity.type_name(), entity.position().unwrap_or_default()),
        }
    }
    Ok(())
}
