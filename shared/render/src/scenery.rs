//! A background of the game's own: a colour, and pictures that scroll at their own speeds.

use glam::{Vec2, Vec4, vec2};
use ledge_format::{
    Game, Level,
    look::{Scenery, SceneryLayer},
};

use crate::{
    Frame, Rect,
    actors::is_pixel_art,
    bitmap::premultiplied,
    frame::Lens,
    gpu::{Batch, Paint, Sampling, Shader, Vertex, WHOLE},
    rgba,
    sprites::SpritePainter,
    vector,
};

/// A picture that would repeat more often than this is too small to make out.
const MOST_COPIES: f32 = 20_000.0;

/// The background that replaces the theme's in that level, if any does.
pub fn of<'a>(level: &'a Level, game: &'a Game) -> Option<&'a Scenery> {
    level.settings.background.as_ref().or(game.look.background.as_ref())
}

/// Adds it over all of the view.
pub fn draw(batch: &mut Batch, painter: &mut SpritePainter, scenery: &Scenery, frame: &Frame, lens: &Lens) {
    let (level, camera) = (Rect::from(frame.level.terrain.area()), lens.camera);
    // An editor can look beyond the level, where no player's view would go.
    let bottom_left = match frame.options.outside {
        Some(_) => vec2(camera.min.x.max(0.0), camera.max.y.min(level.max.y)),
        None => camera.min.with_y(camera.max.y),
    };
    let view_height = frame.game.camera.view.y as f32;
    let [above, below] =
        [scenery.colour, scenery.colour_below.unwrap_or(scenery.colour)].map(|colour| rgba(colour).with_w(1.0));
    batch.fill(lens.pixels, above);
    if above != below {
        let [top, bottom] = [view_height, 0.0].map(|rise| lens.pixel(bottom_left - Vec2::Y * rise).y);
        let band = Rect { min: vec2(0.0, top), max: lens.pixels.max.with_y(bottom) };
        let mut quad = Vertex::rectangle(band, WHOLE, above, Vec4::ZERO);
        quad[2..].iter_mut().for_each(|vertex| vertex.tint = below);
        batch.push(Paint::shader(Shader::Flat), quad);
    }
    for layer in scenery.layers.iter().filter(|layer| !layer.image.is_empty()) {
        let scrolled = (bottom_left - Vec2::Y * level.max.y) * vector(layer.parallax);
        draw_layer(batch, painter, layer, frame, lens, bottom_left - scrolled + vector(layer.offset));
    }
}

fn draw_layer(
    batch: &mut Batch,
    painter: &mut SpritePainter,
    layer: &SceneryLayer,
    frame: &Frame,
    lens: &Lens,
    bottom_left: Vec2,
) {
    let look = &frame.game.look;
    let (artwork, source) = painter.playing(&layer.image, frame.time);
    let per_tile = look.pixels_per_tile as f32;
    let filling = (frame.game.camera.view.y as f32 * per_tile).round() / source.size().y;
    let enlargement = match (layer.fill_view, look.pixel_art) {
        (false, _) => 1.0,
        (true, false) => filling,
        (true, true) => filling.ceil(),
    };
    let tiles = source.size() * enlargement / per_tile;
    let drifted = layer.drift * frame.time;
    let drifted = if layer.repeat_x { drifted % f64::from(tiles.x) } else { drifted } as f32;
    let (size, origin) = (tiles * lens.scale, lens.snapped(lens.pixel(bottom_left + vec2(drifted, -tiles.y))));

    let repeats = glam::bvec2(layer.repeat_x, layer.repeat_y);
    let [first, last] = [lens.pixels.min, lens.pixels.max]
        .map(|pixel| Vec2::select(repeats, ((pixel - origin) / size).floor(), Vec2::ZERO));
    if (last - first + 1.0).element_product() > MOST_COPIES {
        return;
    }
    let texels_per_pixel = source.size().y / size.y;
    let nearest = (look.pixel_art || is_pixel_art(per_tile / enlargement)) && texels_per_pixel < 1.01;
    let paint = Paint::picture(Shader::Plain, artwork.reduced(texels_per_pixel), Sampling { nearest, repeats: false });
    let mut push = |pixels: Rect, texels: Rect| {
        if pixels.overlaps(lens.pixels) {
            let (uv, tint) = (texels.scaled(artwork.size().recip()), premultiplied(rgba(layer.tint)));
            batch.push(paint, Vertex::rectangle(pixels, uv, tint, Vec4::ZERO));
        }
    };
    let is_opaque =
        |y: f32| (source.min.x as i32..source.max.x as i32).all(|x| artwork.colours.at([x, y as i32].into())[3] == 255);
    let [top, bottom] = [source.min.y + 0.5, source.max.y - 0.5].map(|y| {
        (!layer.repeat_y && is_opaque(y)).then_some(Rect { min: source.min.with_y(y), max: source.max.with_y(y) })
    });
    for copy in (Rect { min: first, max: last + 1.0 }).cells().cells() {
        let [min, max] = [0.0, 1.0].map(|end| origin + (vec2(copy.x as f32, copy.y as f32) + end) * size);
        push(Rect { min, max }, source);
        top.into_iter().for_each(|row| push(Rect { min: min.with_y(0.0), max: max.with_y(min.y) }, row));
        bottom
            .into_iter()
            .for_each(|row| push(Rect { min: min.with_y(max.y), max: max.with_y(lens.pixels.max.y) }, row));
    }
}
