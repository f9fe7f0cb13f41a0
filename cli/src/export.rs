//! `ledge export`.

use std::path::PathBuf;

use anyhow::bail;
use ledge_convert::{Export, Progress, TerrainArt, level_json};
use ledge_render::Thumbnails;
use serde::Serialize;

use crate::{
    levels,
    output::{Answer, Output, say},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The level's file
    level: PathBuf,
    /// The file to write, whose ending names the format: .tmx for Tiled, with a folder of images beside it,
    /// or .json
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
}

#[derive(Serialize)]
struct Report<'a> {
    /// The file that was written.
    level: String,
    source_level: String,
    objects: usize,
    notes: &'a [String],
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Answer> {
    let Arguments { level: file, out } = arguments;
    let (level, game, project) = levels::open(file)?;
    let (assets, progress) = (project.assets(), Progress::default());
    let export = match &*out.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "tmx" => {
            let mut painter = Thumbnails::new(assets.clone());
            let tile_pixels = painter.terrain_tile_pixels(&level, &game);
            let paint = &mut |area, pixels| painter.terrain(&level, &game, area, pixels, 0.0);
            Export::tmx(&level, &game, &assets, TerrainArt { tile_pixels, paint }, out, &progress)?
        }
        "json" => Export { files: vec![(out.clone(), level_json(&level, &game, &assets))], notes: Vec::new() },
        _ => bail!("{}: the file's name must end in .tmx or .json", out.display()),
    };
    export.write(&progress)?;
    export.notes.iter().for_each(|note| say(format_args!("note: {note}")));
    let [level_written, source_level] = [out, file].map(|path| path.display().to_string());
    say(format_args!("wrote {level_written}"));
    output.result_if_json(&Report {
        level: level_written,
        source_level,
        objects: level.entities.len(),
        notes: &export.notes,
    })?;
    Ok(Answer::Yes)
}
