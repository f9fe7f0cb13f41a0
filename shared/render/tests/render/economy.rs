//! The ways in which the renderer saves or spreads its work, none of which may change the picture.

use std::time::{Duration, Instant};

use glam::{Vec2, vec2};
use image::RgbaImage;
use ledge_format::{Area, Cell, Game, Level, Size};
use ledge_render::{Quad, Thumbnails, View};

use crate::studio::{BLUE, GREEN, RED, Studio, WHITE, difference, level, shows_stand_in, tile};

fn glowing(image: &str, bounds: View) -> Quad {
    Quad { glow: 1.0, ..Quad::new(image.into(), bounds.corners()) }
}

#[test]
fn a_heap_of_sprites_keeps_its_order_when_it_is_regrouped() {
    const COLOURS: [[u8; 4]; 4] = [RED, GREEN, BLUE, WHITE];
    let (mut studio, air) =
        (Studio::plain(), level(&"................................ ".repeat(32), r#"theme: "plain""#));
    (0..4).for_each(|number| studio.image(&format!("{number}.png"), 1, 1, |_, _| COLOURS[number]));
    let (mut expected, mut random) = (studio.draw(&air, 8.0), fastrand::Rng::with_seed(1));
    for _ in 0..1500 {
        let (number, [x, y], side) = (random.usize(..4), [0; 2].map(|_| random.u32(..240)), random.u32(1..16));
        let bounds = View::new(vec2(x as f32, y as f32) / 8.0, Vec2::splat(side as f32 / 8.0));
        studio.sprites.quad(glowing(&format!("{number}.png"), bounds));
        (0..side * side).for_each(|at| expected[(x + at % side, y + at / side)].0 = COLOURS[number]);
    }
    assert_eq!(difference(&studio.draw(&air, 8.0), &expected), 0);
}

#[test]
fn a_changed_file_remakes_only_what_was_made_from_it() {
    let (mut studio, cave) = (Studio::new(), level(".. ##", ""));
    for (name, x) in [("a.png", 0.0), ("b.png", 1.0)] {
        studio.image(name, 2, 2, |_, _| RED);
        studio.sprites.quad(glowing(name, tile(x, 0.0)));
    }
    studio.draw(&cave, 16.0);
    let mut made_after = |name: &str| {
        studio.image(name, 2, 2, |_, _| BLUE);
        let before = studio.textures_made();
        studio.draw(&cave, 16.0);
        // One is the frame's target, and one is made to count.
        studio.textures_made() - before - 2
    };
    assert_eq!(["unused.png", "a.png", "b.normal.png"].map(&mut made_after), [0, 1, 2]);
}

/// Every frame until one is whole.
fn frames_in_time(studio: &mut Studio, level: &Level) -> Vec<RgbaImage> {
    let (start, mut frames) = (Instant::now(), vec![studio.draw(level, 32.0)]);
    while !studio.is_whole {
        assert!(start.elapsed() < Duration::from_secs(60), "it never catches up");
        std::thread::sleep(Duration::from_millis(2));
        frames.push(studio.draw(level, 32.0));
    }
    frames
}

#[test]
fn a_large_picture_comes_over_several_frames_and_the_old_one_shows_meanwhile() {
    let layer = r#"theme: "plain", layers: [(name: "Art", tileset: "set", rows: ["0 9999"])]"#;
    let (mut studio, level) = (Studio::plain(), level("..", layer));
    studio.write("tilesets/set.ron", r#"Tileset(version: 1, image: "sheet.png")"#);
    studio.patience = Some(Duration::from_nanos(2));
    let mut show = |top, bottom| {
        studio.image("sheet.png", 1600, 1600, |_, y| if y < 800 { top } else { bottom });
        let frames = frames_in_time(&mut studio, &level);
        assert!(frames.len() > 3 && !frames.iter().any(shows_stand_in));
        Vec::from_iter(frames.iter().map(|frame| [16, 48].map(|x| frame[(x, 16)].0)))
    };
    assert_eq!(show(RED, GREEN).last(), Some(&[RED, GREEN]));
    let mut seen = show(BLUE, WHITE);
    seen.dedup();
    assert_eq!(seen, [[RED, GREEN], [BLUE, WHITE]]);
}

#[test]
fn terrain_is_baked_alike_whatever_was_baked_before() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut glyph = |cell: usize| if cell % 60 < 20 { '#' } else { char::from(b"...####=^H/"[random.usize(..11)]) };
    let rows: Vec<String> = (0..20).map(|y| (0..120).map(|x| glyph(y * 120 + x)).collect()).collect();
    let (caves, assets) = (level(&rows.join(" "), ""), Studio::new().assets);
    let half = |x| Area::new(Cell::new(x, 0), Size::new(60, 20));
    let bake = |painter: &mut Thumbnails, x| painter.terrain(&caves, &Game::default(), half(x), 16, 0.0);
    let (mut used, fresh) = (Thumbnails::new(assets.clone()), bake(&mut Thumbnails::new(assets), 60));
    bake(&mut used, 0);
    // A pixel on the very edge of a texel may fall either way.
    let differing = bake(&mut used, 60).pixels().zip(fresh.pixels()).filter(|(a, b)| a != b).count();
    assert!(differing < fresh.pixels().len() / 200, "{differing}");
}
