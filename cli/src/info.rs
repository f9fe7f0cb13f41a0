//! `ledge info`.

use std::{collections::BTreeMap, fmt, path::PathBuf};

use ledge_format::{Name, art::Layer};
use serde::Serialize;

use crate::{
    levels,
    output::{Answer, Output, counted},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The level's file
    level: PathBuf,
}

#[derive(Serialize)]
struct Summary {
    level: String,
    name: Name,
    width: i32,
    height: i32,
    terrain: BTreeMap<char, usize>,
    entities: BTreeMap<Name, usize>,
    tile_layers: usize,
    tiles: usize,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Answer> {
    let (level, game, _) = levels::open(&arguments.level)?;
    let mut cells = [0; 256];
    level.terrain.values().for_each(|glyph| cells[usize::from(glyph.byte())] += 1);
    let materials = game.all_materials();
    let glyphs = materials.iter().map(|material| (material.glyph.into(), cells[usize::from(material.glyph.byte())]));
    let mut entities = BTreeMap::new();
    level.entities.values().for_each(|entity| *entities.entry(entity.type_name().clone()).or_default() += 1);
    output.result(&Summary {
        level: arguments.level.display().to_string(),
        name: level.settings.name.clone(),
        width: level.size().width,
        height: level.size().height,
        terrain: glyphs.filter(|(_, count)| *count > 0).collect(),
        entities,
        tile_layers: level.layers.len(),
        tiles: level.layers.iter().map(Layer::tile_count).sum(),
    })?;
    Ok(Answer::Yes)
}

fn tally<K: fmt::Display>(counts: &BTreeMap<K, usize>) -> String {
    let counts: Vec<_> = counts.iter().map(|(what, count)| format!("{count} {what}")).collect();
    if counts.is_empty() { "none".into() } else { counts.join(", ") }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "name      {}", ledge_format::text::printable(&self.name))?;
        writeln!(f, "size      {} x {}", self.width, self.height)?;
        writeln!(f, "terrain   {}", tally(&self.terrain))?;
        writeln!(f, "entities  {}", tally(&self.entities))?;
        write!(f, "art       {} on {}", counted(self.tiles, "tile"), counted(self.tile_layers, "layer"))
    }
}
