//! Pixel art stays square and still: on a real device, at any offset of the camera, and in motion.

use std::{collections::BTreeSet, sync::Arc};

use glam::{Vec2, vec2};
use image::{RgbaImage, imageops};
use ledge_format::{Buttons, Game, Level, Replay};
use ledge_project::{Assets, Picture};
use ledge_render::{Font, Frame, Headless, Mark, Options, Projection, Renderer, Sprites, Target, View};
use ledge_stage::{Play, canvas::Canvas};

use crate::{
    fixture::{extent, level},
    own_sprites::frozen_game,
};

const PICTURE: Vec2 = vec2(320.0, 180.0);
const THINGS: &str = r#""coin": Crystal(at: (9, 7)), "door": Door(at: (12, 7), height: 3), "sign": Sign(at: (2, 9), text: "Hello"),
    "prop": Prop(image: "sprites/plank.png", at: (5.03125, 6.3), size: (2.0, 0.5))"#;

struct Screen {
    renderer: Renderer,
    headless: Headless,
}

impl Screen {
    fn new(assets: &Assets) -> Self {
        let mut headless = Headless::new().expect("these tests need OpenGL");
        Self { renderer: Renderer::new(&mut headless.device, assets.clone()).expect("the renderer starts"), headless }
    }

    /// The picture, once it is seen to be made of whole squares of that side.
    fn draw(&mut self, (level, game): (&Level, &Game), view: View, sprites: &Sprites, times: u32) -> RgbaImage {
        let (device, size) = (&mut self.headless.device, PICTURE.as_uvec2() * times);
        let texture = device.create_render_texture(size.x, size.y).build().expect("a texture can be made");
        let frame = Frame { level, game, view, time: 0.0, options: Options::default(), sprites };
        self.renderer.draw(device, Target::Texture(&texture), &frame).expect("the frame is drawn");
        let mut large = RgbaImage::new(size.x, size.y);
        device.read_pixels(&texture).read_to(&mut large).expect("the frame can be read");
        let small = RgbaImage::from_fn(size.x / times, size.y / times, |x, y| large[(x * times, y * times)]);
        assert!(large.enumerate_pixels().all(|(x, y, pixel)| *pixel == small[(x / times, y / times)]));
        small
    }
}

fn start(game: &Game, assets: &Assets, entities: &str) -> Play {
    Play::for_real(level(entities, game), Arc::new(game.clone()), &Replay::default(), 0, assets)
        .expect("there is a start")
}

#[test]
fn a_window_of_any_size_enlarges_by_a_whole_number() {
    let game = frozen_game().0;
    for (room, times) in [(vec2(1920.0, 1080.0), 6.0), (vec2(1279.0, 901.0), 3.0), (vec2(333.0, 2000.0), 1.0)] {
        let Projection { viewport, picture } = Projection::of(&game, room);
        assert_eq!((viewport.size(), viewport.min.fract(), picture), (PICTURE * times, Vec2::ZERO, PICTURE));
    }
    assert_eq!(Projection::of(&game, vec2(160.0, 400.0)).viewport.size(), vec2(160.0, 90.0));
}

#[test]
fn at_any_offset_of_the_camera_the_picture_is_the_same_one_moved_by_whole_pixels() {
    let (mut game, assets) = frozen_game();
    game.look.background.as_mut().unwrap().layers[0].parallax = ledge_format::Pair::new(1.0, 1.0);
    let (mut screen, mut play) = (Screen::new(&assets), start(&game, &assets, THINGS));
    let mut part_at = |offset: Vec2, times| {
        let (view, mut sprites) = (View::new((vec2(16.0, -8.0) + offset) / 16.0, PICTURE / 16.0), Sprites::default());
        play.show.draw(view, 1.0, 0.0, &mut sprites);
        let corner = (Vec2::splat(8.0) - offset.round()).as_uvec2();
        let picture = screen.draw((play.show.level(), &game), view, &sprites, times);
        imageops::crop_imm(&picture, corner.x, corner.y, 300, 168).to_image()
    };
    let first = part_at(Vec2::ZERO, 1);
    assert!(first.pixels().map(|pixel| pixel.0).collect::<BTreeSet<_>>().len() > 10);
    for (offset, times) in [(vec2(0.3, 0.0), 2), (vec2(0.7, 0.4), 3), (vec2(3.25, -1.8), 1), (vec2(7.0, 3.0), 2)] {
        assert!(part_at(offset, times) == first, "{offset} at {times}");
    }
}

#[test]
fn a_background_at_half_speed_moves_whole_and_unlit_art_shows_as_painted() {
    let (game, assets) = frozen_game();
    let (mut screen, hills) = (Screen::new(&assets), assets.get::<Picture>("sprites/hills.png").unwrap());
    let mut level = level("", &game);
    level.settings.hide_terrain = true;
    for (left, shift) in [(32.0, 16), (33.0, 16), (34.0, 17), (35.0, 17)] {
        let view = View::new(vec2(left, -4.0) / 16.0, PICTURE / 16.0);
        let picture = screen.draw((&level, &game), view, &Sprites::default(), 1);
        for (x, y) in (0..320).flat_map(|x| (0..90).map(move |y| (x, y))) {
            let painted = Some(hills.0[((x + shift) % 160, y)].0).filter(|pixel| pixel[3] > 0);
            assert_eq!(picture[(x, y + 90)].0, painted.unwrap_or([0x78, 0xb4, 0xe4, 255]), "{x}, {y} at {left}");
        }
    }
}

#[test]
fn the_hud_and_its_text_are_made_of_the_same_hard_pixels() {
    let (mut game, assets) = frozen_game();
    (game.look.font, game.look.font_size) = (None, None);
    (game.look.colours.text.0, game.look.colours.shade.0) = ([20, 20, 60, 255], [255; 4]);
    (game.look.background.as_mut().unwrap().layers, game.player.decoy.enabled) = (Vec::new(), false);
    let (mut screen, mut play) = (Screen::new(&assets), start(&game, &assets, THINGS));
    let (mut sprites, font) = (Sprites::default(), Font::of(&assets, &game.look));
    let view = play.draw(PICTURE * 3.0, &mut sprites);
    play.hud.draw(
        &mut Canvas::of_game(&mut sprites.screen, &font, PICTURE, &game.look),
        &mut play.show,
        view,
        str::to_owned,
    );
    let picture = screen.draw((play.show.level(), &game), view, &sprites, 3);
    let clock: BTreeSet<_> =
        imageops::crop_imm(&picture, 130, 0, 60, 20).to_image().pixels().map(|pixel| pixel.0).collect();
    // The sky, the letters and their shadow.
    assert!(clock.len() == 3 && clock.contains(&game.look.colours.text.0), "{clock:?}");
    // Dark letters on a light shade get no dark smear beneath them.
    assert!(clock.iter().all(|&pixel| pixel == game.look.colours.text.0 || pixel[0] >= 0x78), "{clock:?}");
}

#[test]
fn the_name_of_the_level_gives_way_to_a_sign() {
    let (mut game, assets) = frozen_game();
    game.look.hud.level_name = true;
    let shows_name = |entities| {
        let mut play = start(&game, &assets, entities);
        play.hud.announce("Meadow");
        (0..40).for_each(|_| _ = play.tick(Buttons::NONE, false));
        let (mut sprites, font) = (Sprites::default(), Font::of(&assets, &game.look));
        let view = play.draw(PICTURE, &mut sprites);
        let mut canvas = Canvas::of_game(&mut sprites.screen, &font, PICTURE, &game.look);
        play.hud.draw(&mut canvas, &mut play.show, view, str::to_owned);
        let is_name = |mark: &Mark| matches!(mark, Mark::Text(text) if text.text == "Meadow" && text.colour.w > 0.0);
        sprites.screen.marks.iter().any(is_name)
    };
    assert_eq!(["", THINGS].map(shows_name), [true, false]);
}

/// How often a sequence changes its direction.
fn reversals(places: impl Iterator<Item = f32>) -> usize {
    let places: Vec<_> = places.collect();
    let steps: Vec<_> = places.windows(2).map(|pair| (pair[1] - pair[0]).round()).filter(|&step| step != 0.0).collect();
    steps.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count()
}

#[test]
fn a_running_hero_does_not_shiver_against_the_camera_nor_the_level_against_the_screen() {
    let mut shivers_if_merely_rounded = 0;
    for (frames_a_second, speed, smoothing) in [(60.0, 9.0, 0.1), (144.0, 9.0, 0.1), (75.0, 2.3, 0.3), (60.0, 7.1, 1.0)]
    {
        let (mut game, assets) = frozen_game();
        (game.player.run_speed, game.camera.smoothing, game.camera.look_ahead) = (speed, smoothing, 0.0);
        let mut play = start(&game, &assets, "");
        let frames: Vec<_> = (0..frames_a_second as u32 * 9)
            .map(|_| {
                (0..play.ticks_due(1.0 / frames_a_second)).for_each(|_| _ = play.tick(Buttons::RIGHT, false));
                let mut sprites = Sprites::default();
                let view = play.draw(PICTURE, &mut sprites);
                [extent(&sprites, "sprites/fox.aseprite").min.x, view.min.x, play.view().min.x].map(|x| x * 16.0)
            })
            .collect();
        assert_eq!(reversals(frames.iter().map(|[hero, view, _]| hero - view)), 0, "{frames_a_second} {speed}");
        assert_eq!(reversals(frames.iter().map(|[_, view, _]| *view)), 0);
        assert!(frames.iter().all(|[_, view, wanted]| view.fract() == 0.0 && (view - wanted).abs() < 1.6));
        shivers_if_merely_rounded += reversals(frames.iter().map(|[hero, _, wanted]| hero - wanted.round()));
    }
    assert!(shivers_if_merely_rounded > 30);
}
