//! Frames of an editor, on caves with three art layers.

use std::{fs, path::Path};

use glam::{Vec2, vec2};
use ledge_format::{
    Cell, Colour, Game, Glyph, Level, Size,
    art::{Layer, LayerSettings, Stack},
};
use ledge_project::Assets;
use ledge_render::{Device, Frame, Options, Renderer, Sprites, Target, View};

use crate::{Draw, Outcome};

#[derive(Clone, Copy, PartialEq)]
pub enum Activity {
    Panning,
    Painting,
    SeeingAll,
}

/// A sheet with a row of four tiles for each layer: a wall, blocks with holes, and specks.
pub fn write_tileset(folder: &Path) -> Outcome<Assets> {
    fs::create_dir(folder.join("tilesets"))?;
    fs::write(folder.join("tilesets/tiles.ron"), r#"Tileset(version: 1, image: "tiles.png")"#)?;
    let pixel = |x: u32, y: u32| {
        let shows = [true, (x % 16).abs_diff(8) + (y % 16).abs_diff(8) < 7, (x + y) % 7 < 2][y as usize / 16];
        image::Rgba([40 + (x + y * 2) as u8, 60 + y as u8 * 3, 90 + x as u8 % 16, if shows { 255 } else { 0 }])
    };
    image::RgbaImage::from_fn(64, 48, pixel).save(folder.join("tiles.png"))?;
    Ok(Assets::over(folder.to_owned()))
}

/// A square level. The corner of a large one is the same as a small one.
pub fn level(side: i32) -> Outcome<Level> {
    let size = Size::new(side, side);
    let mut level = Level::new(size);
    let tiles = (0..12).map(|index| Stack::parse(&format!("tiles:{index}"), None)).collect::<Result<Vec<_>, _>>()?;
    level.layers =
        [false, true, true].map(|front| Layer::new(LayerSettings { front, ..Default::default() }, size)).into();
    for cell in level.terrain.area().cells() {
        let (x, y) = (cell.x as f32, cell.y as f32);
        let is_rock = (x * 0.21 + (y * 0.13).sin() * 2.0).sin()
            + (y * 0.33 + (x * 0.011).sin() * 9.0).sin()
            + (x * 0.02).sin() * 0.4
            > 0.1;
        let variant = (cell.x * 7 + cell.y * 13) as usize;
        level.terrain.set(cell, if is_rock { Glyph::SOLID } else { Glyph::AIR });
        for (index, _) in [true, is_rock, variant.is_multiple_of(11)].into_iter().enumerate().filter(|(_, has)| *has) {
            level.layers[index].set(cell, &tiles[index * 4 + variant % 4]);
        }
    }
    Ok(level)
}

pub fn case(device: &mut Device, assets: &Assets, level: &Level, activity: Activity) -> Outcome<Draw> {
    let (mut renderer, mut level, game) = (Renderer::new(device, assets.clone())?, level.clone(), Game::default());
    let options = Options { outside: Some(Colour::rgb(20, 20, 24)), ..Options::default() };
    let mut count = 0;
    Ok(Box::new(move |device, screen| {
        count += 1;
        let centre = Vec2::splat(32.0) + Vec2::from_angle(count as f32 * 0.05) * 10.0;
        let view = match activity {
            Activity::SeeingAll => View::around(
                View::from(level.terrain.area()).centre(),
                vec2(16.0 / 9.0, 1.0) * level.size().height as f32,
            ),
            _ => View::around(centre, vec2(40.0, 22.5)),
        };
        if activity == Activity::Painting {
            let cell = Cell::new(centre.x as i32, centre.y as i32);
            level
                .terrain
                .set(cell, if level.terrain.get(cell) == Some(Glyph::AIR) { Glyph::SOLID } else { Glyph::AIR });
        }
        let frame = Frame { level: &level, game: &game, view, time: 0.0, options, sprites: &Sprites::default() };
        Ok(renderer.draw(device, Target::Texture(screen), &frame)?)
    }))
}
