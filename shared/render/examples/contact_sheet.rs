//! Draws every clip of a figure, one to a row, over its body's box.
//!
//! `cargo run --example contact_sheet -- figures/hero.ron hero.png [ASSETS]`

use glam::{Vec2, vec2};
use image::{Rgba, RgbaImage, imageops::overlay};
use ledge_project::Assets;
use ledge_render::{
    Blend, Depth, Rect, Sprites, Triangle,
    actors::{Figure, Placement, portrait},
    hex,
};

const FRAMES: u32 = 8;
const SIDE_PIXELS: u32 = 200;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let (name, out) = arguments.next().zip(arguments.next()).ok_or("usage: contact_sheet FIGURE PNG [ASSETS]")?;
    let assets = arguments.next().map_or_else(Assets::built_in, |folder| Assets::over(folder.into()));
    let figure = Figure::load(&assets, &name);
    assets.problems().iter().for_each(|problem| eprintln!("{problem}"));
    let figure = figure.ok_or("the figure cannot be drawn")?;

    let body = Rect::new(figure.body() * vec2(-0.5, -1.0), figure.body());
    let frame = Rect::around(body.centre() - vec2(0.0, 0.15), Vec2::splat(body.size().max_element() + 0.8));
    let rows = figure.actions().count() as u32;
    let mut sheet = RgbaImage::from_pixel(FRAMES * SIDE_PIXELS, rows * SIDE_PIXELS, Rgba([0x2c, 0x30, 0x5c, 0xff]));
    for (row, action) in (0..).zip(figure.actions()) {
        println!("row {}: {action:?}", row + 1);
        for column in 0..FRAMES {
            let mut sprites = Sprites::default();
            for half in [[0, 1, 2], [0, 2, 3]] {
                let (corners, colours) = (half.map(|corner| body.corners()[corner]), [hex(0x3c4474); 3]);
                sprites.triangle(Triangle { corners, colours, blend: Blend::Alpha, depth: Depth::Behind });
            }
            figure.draw(&figure.pose(action, column as f32 / FRAMES as f32), &Placement::at(Vec2::ZERO), &mut sprites);
            let picture = portrait(&assets, &sprites, frame, SIDE_PIXELS);
            overlay(&mut sheet, &picture, (column * SIDE_PIXELS).into(), row * i64::from(SIDE_PIXELS));
        }
    }
    Ok(sheet.save(out)?)
}
