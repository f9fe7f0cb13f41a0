//! Slopes, turned spikes and a game's own materials.

use glam::{Vec3, vec2};
use image::RgbaImage;
use ledge_format::{Cell, Game, Level};
use ledge_render::{Light, Thumbnails, Wear};

use crate::studio::{BLUE, CLEAR, GREEN, RED, Studio, WHITE, brightness, difference, level, shows_stand_in};

const BLACK: [u8; 4] = [0, 0, 0, 255];

/// An unlit studio whose game has these materials, and a level of it in the plain theme.
fn studio_with(materials: &str, rows: &str, fields: &str) -> (Studio, Level) {
    let mut studio = Studio::plain();
    studio.options.lighting = false;
    studio.game = Game::parse(&format!("Game(version: 1, materials: {{{materials}}})")).expect("the game reads");
    let rows: Vec<_> = rows.split_whitespace().collect();
    let text = format!(r#"Level(version: 1, theme: "plain", terrain: {rows:?}, {fields})"#);
    let level = Level::parse(&text, &studio.game).expect("the level reads");
    (studio, level)
}

/// A block of 3 by 3 tiles of 8 pixels: green along its top, blue along its other edges and red within.
fn turf(x: u32, y: u32) -> [u8; 4] {
    if y < 2 {
        GREEN
    } else if x == 0 || x == 23 || y == 23 {
        BLUE
    } else {
        RED
    }
}

const TURF: &str = r#""turf": (glyph: "G", forms: "abcdef", look: (sheet: "turf.png", layout: Block3x3))"#;

fn column(picture: &RgbaImage, x: u32) -> Vec<[u8; 4]> {
    (0..picture.height()).map(|y| picture[(x, y)].0).collect()
}

#[test]
fn a_sheet_follows_every_slope_in_whole_pixels_on_the_gpu_and_off_it() {
    let (mut studio, hill) = studio_with(TURF, "........... ...cdGb.... ..aGGGGef.. GGGGGGGGGGG GGGGGGGGGGG", "");
    studio.image("turf.png", 24, 24, turf);
    let picture = studio.draw(&hill, 8.0);
    // The floor's height at each column of cells, in half tiles.
    let heights = [4, 4, 4, 6, 7, 8, 8, 6, 5, 4, 4, 4];
    for x in 0..88 {
        let (left, right) = (heights[x as usize / 8] as f32, heights[x as usize / 8 + 1] as f32);
        let sky = 40 - (4.0 * (left + (right - left) * ((x % 8) as f32 + 0.5) / 8.0)).ceil() as usize;
        assert_eq!(column(&picture, x), [vec![BLACK; sky], vec![GREEN; 2], vec![RED; 38 - sky]].concat(), "column {x}");
    }
    let large = studio.draw(&hill, 24.0);
    assert!(large.enumerate_pixels().all(|(x, y, pixel)| *pixel == picture[(x / 3, y / 3)]));
    let baked = Thumbnails::new(studio.assets.clone()).terrain(&hill, &studio.game, hill.terrain.area(), 8, 0.0);
    assert!(
        baked
            .pixels()
            .zip(picture.pixels())
            .all(|(baked, drawn)| baked == drawn || (baked.0, drawn.0) == (CLEAR, BLACK))
    );
    assert_eq!(studio.problems(), "");
}

#[test]
fn slope_pictures_are_used_and_mirrored_and_a_misfit_is_reported() {
    let with_slopes = TURF.replace("layout:", r#"slopes: "slopes.png", layout:"#);
    let (mut studio, hill) = studio_with(&with_slopes, ".ab.cd GGGGGG", "");
    studio.image("turf.png", 24, 24, turf);
    studio.image("slopes.png", 8, 8, |x, _| if x < 4 { WHITE } else { BLUE });
    let picture = studio.draw(&hill, 8.0);
    assert_eq!([9, 14, 17, 22].map(|x| picture[(x, 1)].0), [WHITE, BLUE, BLUE, WHITE]);
    assert_eq!(picture[(47, 0)].0, GREEN, "the gentle slope is still sheared");
    studio.image("slopes.png", 9, 8, |_, _| WHITE);
    studio.draw(&hill, 8.0);
    assert!(studio.problems().contains("9x8 pixels are not slopes"));
}

#[test]
fn solid_materials_meet_with_no_edge_but_what_breaks_keeps_its_own() {
    let others = [("S", ""), ("B", "breakable: true,")].map(|(glyph, effect)| {
        format!(r#""{glyph}": (glyph: "{glyph}", {effect} look: (sheet: "turf.png", layout: Block3x3, marked: false))"#)
    });
    let (mut studio, ground) = studio_with(&format!("{TURF}, {}", others.join(",")), "..... .GSB. .....", "");
    studio.image("turf.png", 24, 24, turf);
    let picture = studio.draw(&ground, 8.0);
    assert_eq!([8, 15, 16, 23, 24, 31].map(|x| picture[(x, 12)].0), [BLUE, RED, RED, BLUE, BLUE, BLUE]);
    assert_eq!([8, 15].map(|y| picture[(12, y)].0), [GREEN, BLUE], "thin ground has a top and an underside");
}

#[test]
fn frames_come_from_a_sheet_or_from_tiles_and_a_theme_of_the_games_wins() {
    let materials = r#""a": (glyph: "A", look: (sheet: "two.png", frames: 2, frame_time: 1)),
        "b": (glyph: "B", look: (tileset: "set", tiles: [1, 0], frames: 2, frame_time: 1)),
        "solid": (look: (sheet: "two.png")), "spikes": (look: (sheet: "two.png", frames: 2, frame_time: 1, marked: false))"#;
    let (mut studio, row) = studio_with(materials, "AB#^", "");
    studio.image("two.png", 16, 8, |x, _| if x < 8 { RED } else { BLUE });
    studio.write("tilesets/set.ron", r#"Tileset(version: 1, image: "two.png", tile_size: (8, 8))"#);
    for (time, first, second) in [(0.5, RED, BLUE), (1.5, BLUE, RED)] {
        studio.time = time;
        let picture = studio.draw(&row, 8.0);
        assert_eq!([4, 12, 20, 28].map(|x| picture[(x, 4)].0), [first, second, [100, 100, 100, 255], first]);
    }
}

#[test]
fn spikes_are_turned_to_face_each_way() {
    let (mut studio, spikes) = studio_with(r#""spikes": (look: (sheet: "tip.png"))"#, "^v<>", "");
    studio.image("tip.png", 8, 8, |_, y| if y < 2 { WHITE } else { RED });
    let picture = studio.draw(&spikes, 8.0);
    assert_eq!([(4, 0), (12, 7), (16, 4), (31, 4)].map(|at| picture[at].0), [WHITE; 4]);
    assert_eq!(picture.pixels().filter(|pixel| pixel.0 == WHITE).count(), 4 * 16);
}

#[test]
fn materials_with_no_art_can_be_told_apart() {
    let effects =
        ["", "friction: 0.1", "deadly: true", "conveyor: 3", "conveyor: -3", "crumble_time: 1", "breakable: true"];
    let pictures = effects.map(|effect| {
        let (mut studio, block) =
            studio_with(&format!(r##""own": (glyph: "A", look: (colour: "#8090a0"), {effect})"##), "... .A. ...", "");
        studio.draw(&block, 16.0)
    });
    for (nth, picture) in pictures.iter().enumerate() {
        assert!(
            !shows_stand_in(picture) && pictures[..nth].iter().all(|other| difference(picture, other) > 40),
            "{}",
            effects[nth]
        );
    }
}

#[test]
fn a_cell_shakes_goes_with_its_shadow_and_comes_back() {
    let (mut studio, wall) = (Studio::plain(), level("...#.... ...#.... ...#....", r#"theme: "plain""#));
    studio.sprites.light(Light { at: vec2(1.5, 1.5), radius: 8.0, colour: Vec3::ONE, casts_shadows: true });
    let (lit, whole) = (studio.sprites.clone(), studio.draw(&wall, 16.0));
    studio.sprites.wear(Cell::new(3, 1), Wear::Gone);
    let gone = studio.draw(&wall, 16.0);
    assert_eq!(difference(&gone, &studio.draw(&level("...#.... ........ ...#....", r#"theme: "plain""#), 16.0)), 0);
    assert!(brightness(&gone, 84, 20, 8) > brightness(&whole, 84, 20, 8) + 5.0);
    studio.sprites = lit;
    assert_eq!(difference(&whole, &studio.draw(&wall, 16.0)), 0);
    studio.time = 0.02;
    studio.sprites.wear(Cell::new(3, 1), Wear::Shaking(1.0));
    assert!((0..8).any(|_| {
        studio.time += 0.016;
        difference(&whole, &studio.draw(&wall, 16.0)) > 30
    }));
}

#[test]
fn light_passes_over_a_slope_and_not_through_it() {
    let haze_behind = |middle: char, height: f32| {
        let mut studio = Studio::plain();
        studio.sprites.light(Light { at: vec2(0.5, height), radius: 9.0, colour: Vec3::ONE, casts_shadows: true });
        let picture = studio.draw(&level(&format!("...... ..{middle}... ......"), r#"theme: "plain""#), 48.0);
        brightness(&picture, 200, (height * 48.0) as u32 - 1, 2)
    };
    let open = haze_behind('.', 1.2);
    assert!(haze_behind('(', 1.2) > open * 0.8 && haze_behind('#', 1.2) < open * 0.4);
    assert!(haze_behind('/', 1.6) < open * 0.4);
}

#[test]
fn a_tile_that_names_its_material_is_not_covered_by_the_terrains_art() {
    let (mut studio, tiled) = studio_with("", "##", r#"layers: [(name: "a", tileset: "set", rows: ["0 1"])]"#);
    studio.image("red.png", 16, 8, |_, _| RED);
    studio.write(
        "tilesets/set.ron",
        r#"Tileset(version: 1, image: "red.png", tile_size: (8, 8), materials: [(tile: 0, material: "solid")])"#,
    );
    let picture = studio.draw(&tiled, 8.0);
    assert_eq!([4, 12].map(|x| picture[(x, 4)].0), [RED, [100, 100, 100, 255]]);
}

#[test]
fn the_built_in_themes_fill_a_hill_up_to_its_floor_near_and_far() {
    let studio = Studio::plain();
    let mut thumbnails = Thumbnails::new(studio.assets.clone());
    for theme in ["cave", "ember"] {
        let hill = level("........ ...([`.. ../###]) ########", &format!("theme: {theme:?}"));
        let picture = thumbnails.terrain(&hill, &Game::default(), hill.terrain.area(), 32, 0.0);
        let floors = [96, 96, 96, 64, 48, 32, 64, 80, 96];
        for x in 0..256 {
            let floor = floors[x / 32] + (floors[x / 32 + 1] - floors[x / 32]) * (x % 32) as i32 / 32;
            assert!(
                column(&picture, x as u32)[floor as usize + 2..].iter().all(|pixel| pixel[3] > 240),
                "{theme}, column {x}"
            );
        }
    }
    let small = thumbnails.level(&level("./ /#", r#"theme: "plain""#), &Game::default(), 32);
    assert_ne!(small[(18, 2)], small[(29, 13)]);
}
