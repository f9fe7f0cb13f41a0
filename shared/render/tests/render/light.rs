//! Light, shadows, normal maps, reflections, and the joins between the parts of a map.

use glam::{Vec2, Vec3, vec2};
use ledge_render::{Light, Quad, Quality, Rect, View};

use crate::studio::{RED, Studio, brightness, difference, level, tile};

fn lamp(x: f32, y: f32) -> Light {
    Light { at: vec2(x, y), radius: 9.0, colour: Vec3::ONE, casts_shadows: true }
}

fn room(middle_row: &str) -> ledge_format::Level {
    let air = "............. ".repeat(3);
    level(&format!("{air} {middle_row} {air}"), r#"theme: "plain""#)
}

#[test]
fn terrain_and_boxes_cast_soft_shadows() {
    let mut studio = Studio::plain();
    studio.sprites.light(lamp(6.5, 3.5));
    for quality in [Quality::High, Quality::Low] {
        studio.options.quality = quality;
        let picture = studio.draw(&room("........#...."), 40.0);
        let (open, shaded) = (brightness(&picture, 96, 136, 8), brightness(&picture, 416, 136, 8));
        assert!(open > 30.0 && shaded < 2.0, "{open} in the open and {shaded} behind the block");
        let penumbra = (140..260).filter(|&y| (0.2..0.7).contains(&(brightness(&picture, 420, y, 1) / open))).count();
        assert!(penumbra >= 8, "the edge is {penumbra} pixels wide");
    }
    studio.sprites.shadow_box(tile(4.0, 3.0));
    assert!(brightness(&studio.draw(&room("........#...."), 40.0), 96, 136, 8) < 2.0);
}

#[test]
fn a_wall_is_lit_on_the_near_side_only() {
    let mut studio = Studio::plain();
    studio.sprites.light(lamp(6.5, 3.5));
    let picture = studio.draw(&room("........###.."), 40.0);
    assert!(brightness(&picture, 326, 136, 6) > 90.0);
    assert_eq!(brightness(&picture, 410, 136, 6), 50.0);
}

#[test]
fn ambient_comes_from_the_level_or_its_theme_unless_lighting_is_off() {
    let mut studio = Studio::plain();
    let (usual, red) = (level("#", r#"theme: "plain""#), level("#", r##"theme: "plain", ambient: "#ff0000""##));
    assert_eq!(studio.draw(&usual, 8.0)[(4, 4)].0, [50, 50, 50, 255]);
    assert_eq!(studio.draw(&red, 8.0)[(4, 4)].0, [100, 0, 0, 255]);
    studio.options.lighting = false;
    studio.sprites.light(lamp(0.5, 0.5));
    assert_eq!(studio.draw(&red, 8.0)[(4, 4)].0, [100, 100, 100, 255]);
}

#[test]
fn normals_face_the_light_however_the_quad_is_turned() {
    let mut studio = Studio::plain();
    studio.image("slope.png", 2, 2, |_, _| [80, 80, 80, 255]);
    let mut lit = |normal: [u8; 4], order: [usize; 4], light: Light| {
        studio.image("slope.normal.png", 2, 2, |_, _| normal);
        studio.sprites.clear();
        studio.sprites.light(light);
        studio.sprites.quad(Quad::new("slope.png".into(), order.map(|corner| tile(6.0, 3.0).corners()[corner])));
        brightness(&studio.draw(&room("............."), 20.0), 126, 66, 8)
    };
    let (leftwards, upwards) = ([40, 128, 220, 255], [128, 215, 220, 255]);
    let (upright, mirrored, turned_clockwise) = ([0, 1, 2, 3], [1, 0, 3, 2], [1, 2, 3, 0]);
    let (left, right, above) = (lamp(3.5, 3.5), lamp(9.5, 3.5), lamp(6.5, 0.5));
    assert!(lit(leftwards, upright, left) > 2.0 * lit(leftwards, upright, right));
    assert!(lit(leftwards, mirrored, right) > 2.0 * lit(leftwards, mirrored, left));
    assert!(lit(upwards, upright, above) > 2.0 * lit(upwards, upright, lamp(6.5, 6.5)));
    assert!(lit(upwards, turned_clockwise, right) > 2.0 * lit(upwards, turned_clockwise, left));
}

#[test]
fn crystal_mirrors_what_is_near_and_shimmers_as_the_camera_moves() {
    let (mut studio, pool) = (Studio::plain(), level("........ ........ CCCCCCCC CCCCCCCC", r#"theme: "plain""#));
    let bare = studio.draw(&pool, 32.0);
    let moved = studio.draw_view(&pool, View::new(vec2(2.0, 0.0), vec2(8.0, 4.0)), 32.0);
    let same_place = |picture, x| image::imageops::crop_imm(picture, x, 76, 96, 40).to_image();
    assert!(difference(&same_place(&bare, 96), &same_place(&moved, 32)) > 30);

    studio.image("red.png", 2, 2, |_, _| RED);
    studio.sprites.quad(Quad::new("red.png".into(), tile(4.0, 1.0).corners()));
    let mirrored = studio.draw(&pool, 32.0);
    let redder = |x, y| i32::from(mirrored[(x, y)][0]) - i32::from(bare[(x, y)][0]);
    assert!(redder(144, 82) > 50 && redder(80, 82) == 0 && redder(144, 112) == 0);
}

#[test]
fn the_parts_of_a_map_join_unseen() {
    let mut studio = Studio::new();
    let cave = level(
        "######......#### ##............## #..===H..CC....# #.%%..H..CC.#..# #######^^####### ################",
        "",
    );
    studio.sprites.light(lamp(4.5, 1.5));
    studio.sprites.light(lamp(13.5, 2.5));
    studio.image("red.png", 2, 2, |_, _| RED);
    studio.sprites.quad(Quad::new("red.png".into(), Rect::new(vec2(7.5, 2.5), Vec2::ONE).corners()));
    let (whole, in_parts) = (studio.map(&cave, 32, 2048), studio.map(&cave, 32, 96));
    assert_eq!(whole.dimensions(), (512, 192));
    let unlike = whole.iter().zip(in_parts.iter()).filter(|(a, b)| a.abs_diff(**b) > 3).count();
    // Rounding picks another texel of a normal map here and there.
    assert!(unlike < 100 && difference(&whole, &in_parts) < 48, "{unlike} channels differ");
    assert!(whole.pixels().all(|pixel| pixel[3] == 255));
}
