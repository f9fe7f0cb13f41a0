//! `ledge render`: a whole level as a PNG, by the game's own renderer.

use std::{
    io::Write,
    path::PathBuf,
    sync::mpsc::{self, Receiver},
    thread,
};

use anyhow::{Context, Result, ensure};
use ledge_convert::art_tile_pixels;
use ledge_project::Assets;
use ledge_render::{Headless, Map, Options, Renderer, actors::Actors};

use crate::{
    levels,
    output::{Answer, say},
};

const USUAL_TILE_PIXELS: u32 = 32;
/// Unless told otherwise, tiles shrink until a picture has no more pixels than this.
const USUAL_MOST_PIXELS: u64 = 1 << 26;
/// Every OpenGL 3.3 card has textures of this size, with room for the margins of the light.
const PART_SIDE: u32 = 2048;

#[derive(clap::Args)]
pub struct Arguments {
    /// The level to draw
    level: PathBuf,
    /// The PNG file to write
    #[arg(short, long, value_name = "PNG")]
    out: PathBuf,
    /// Pixels along one tile [default: 32, or the tileset's own size with --art-only; less for a very large level]
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u32).range(1..))]
    tile_size: Option<u32>,
    /// Draw the visible tile layers alone, unlit, on transparency
    #[arg(long)]
    art_only: bool,
}

pub fn run(arguments: &Arguments) -> Result<Answer> {
    // A slip of the shell's completion must not replace a level with its picture.
    let is_other_file =
        arguments.out.is_file() && !arguments.out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
    ensure!(!is_other_file, "{}: a file that a picture replaces must end in .png", arguments.out.display());
    let (level, game, project) = levels::open(&arguments.level)?;
    let assets = project.assets();
    let tile_pixels = arguments.tile_size.unwrap_or_else(|| {
        let own = arguments.art_only.then(|| art_tile_pixels(&level, &assets)).flatten();
        let fitting = (USUAL_MOST_PIXELS / level.size().cells().max(1)).isqrt() as u32;
        own.unwrap_or(USUAL_TILE_PIXELS).min(fitting).max(1)
    });
    let options = Options { art_only: arguments.art_only, ..Options::default() };
    let map = Map { level: &level, game: &game, tile_pixels, options, part_side: PART_SIDE };
    let png = encode(&map, &assets).with_context(|| arguments.level.display().to_string())?;
    ledge_project::save(&arguments.out, &png)?;
    for problem in assets.problems() {
        say(format_args!("warning: {problem}"));
    }
    Ok(Answer::Yes)
}

/// Draws on this thread, which OpenGL is tied to, while another compresses.
fn encode(map: &Map, assets: &Assets) -> Result<Vec<u8>> {
    let (size, art_only) = (map.size()?, map.options.art_only);
    let (sender, bands) = mpsc::sync_channel(1);
    thread::scope(|scope| {
        let compressor = scope.spawn(move || compress(size.into(), art_only, bands));
        let drawn = draw(map, assets, move |band| Ok(sender.send(band.as_flattened().to_vec())?));
        let png = compressor.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        drawn.and(png)
    })
}

fn draw(map: &Map, assets: &Assets, take: impl FnMut(&[[u8; 4]]) -> Result<()>) -> Result<()> {
    if map.options.art_only {
        return map.paint_art(assets, take);
    }
    let mut headless = Headless::new()?;
    let mut renderer = Renderer::new(&mut headless.device, assets.clone())?;
    let mut actors = Actors::new(assets.clone());
    let fill = |view, sprites: &mut _| actors.draw_still(map.level, map.game, view, sprites);
    map.draw(&mut renderer, &mut headless.device, fill, take)
}

fn compress([width, height]: [u32; 2], art_only: bool, bands: Receiver<Vec<u8>>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_deflate_compression(png::DeflateCompression::Level(6));
    // Tiles repeat exactly, which a filter would only hide from the compressor.
    encoder.set_filter(if art_only { png::Filter::NoFilter } else { png::Filter::Paeth });
    let mut file = encoder.write_header()?;
    let mut rows = file.stream_writer_with_size(1 << 20)?;
    bands.into_iter().try_for_each(|band| rows.write_all(&band))?;
    rows.finish()?;
    file.finish()?;
    Ok(bytes)
}
