//! Assets that change, break or go missing while the renderer runs.

use glam::{Vec2, Vec3, vec2};
use ledge_render::{Light, Quad, View};

use crate::studio::{BLUE, GREEN, RED, Studio, difference, level, shows_stand_in, tile};

const BACKDROP: &str = "shaders/backdrop.frag";

#[test]
fn a_broken_shader_keeps_the_last_good_one_and_is_named() {
    let (mut studio, air) = (Studio::plain(), level(".", r#"theme: "plain""#));
    studio.draw(&air, 4.0);
    // This one reads no texture, though the one that it replaces does.
    studio.write(BACKDROP, "out vec4 result;\nvoid main() { result = vec4(0, 1, 0, 1); }");
    assert_eq!(studio.draw(&air, 4.0)[(1, 1)].0, GREEN);
    for _saved_again in 0..2 {
        studio.write(BACKDROP, "out vec4 result;\nvoid main() { result = nonsense; }");
        assert_eq!(studio.draw(&air, 4.0)[(1, 1)].0, GREEN);
        let problems = studio.problems();
        assert!(
            problems.contains("backdrop.frag") && problems.contains("nonsense") && problems.contains(":2"),
            "{problems}"
        );
    }
    studio.write(BACKDROP, "out vec4 result;\nvoid main() { result = vec4(0, 0, 1, 1); }");
    assert_eq!((studio.draw(&air, 4.0)[(1, 1)].0, studio.problems()), (BLUE, String::new()));
}

#[test]
fn shaders_that_are_broken_from_the_start_give_way_to_the_built_in_ones() {
    let cave = level("..C ###", "");
    let expected = Studio::new().draw(&cave, 16.0);
    for name in ["frame.glsl", "quad.vert", "lit.frag"] {
        let mut studio = Studio::new();
        studio.write(&format!("shaders/{name}"), "not a shader");
        assert_eq!(difference(&studio.draw(&cave, 16.0), &expected), 0);
        assert!(studio.problems().contains(name) && studio.problems().lines().count() == 1, "{}", studio.problems());
    }
}

#[test]
fn a_picture_reloads_and_outlasts_a_broken_save() {
    let (mut studio, air) = (Studio::plain(), level(".", r#"theme: "plain""#));
    studio.sprites.quad(Quad { glow: 1.0, ..Quad::new("thing.png".into(), tile(0.0, 0.0).corners()) });
    assert!(shows_stand_in(&studio.draw(&air, 32.0)) && studio.problems().contains("thing.png"));
    studio.image("thing.png", 2, 2, |_, _| RED);
    assert_eq!(studio.draw(&air, 32.0)[(9, 9)].0, RED);
    studio.write("thing.png", "half a file");
    assert!(studio.draw(&air, 32.0)[(9, 9)].0 == RED && studio.problems().contains("PNG"));
}

#[test]
fn a_faulty_theme_is_named_and_its_base_is_drawn() {
    let mut studio = Studio::new();
    let expected = studio.draw(&level("..# ###", ""), 16.0);
    for (text, cause) in [
        (r#"Theme(version: 1, materials: {"solid": (pieces: [(image: "a.png", when: "?x? ?#? ???")])})"#, "'x'"),
        ("Theme(version: 1, ambiant: 3)", "ambient"),
        (r#"Theme(version: 1, base: "own")"#, ""),
    ] {
        studio.write("themes/own/theme.ron", text);
        assert_eq!(difference(&studio.draw(&level("..# ###", r#"theme: "own""#), 16.0), &expected), 0);
        assert!(studio.problems().contains(cause), "{}", studio.problems());
    }
    studio.image("themes/own/sheet.png", 30, 30, |_, _| RED);
    studio.write(
        "themes/own/theme.ron",
        r#"Theme(version: 1, materials: {"solid": (sheet: (image: "sheet.png", layout: Blob12x4))})"#,
    );
    studio.draw(&level("#", r#"theme: "own""#), 16.0);
    assert!(studio.problems().contains("30x30 pixels do not divide into 12x4 tiles"));
}

#[test]
fn absurd_views_and_lights_do_no_harm() {
    let (mut studio, cave) = (Studio::new(), level("..C ###", ""));
    for (at, radius) in
        [(Vec2::NAN, 3.0), (Vec2::ONE, f32::INFINITY), (Vec2::ONE, f32::NAN), (Vec2::MAX, 1.0), (Vec2::ONE, 0.0)]
    {
        studio.sprites.light(Light { at, radius, colour: Vec3::ONE, casts_shadows: true });
    }
    for (centre, side) in [(Vec2::ONE, 0.01), (Vec2::ONE, 60_000.0), (vec2(1e6, -1e6), 30.0), (vec2(-500.0, 3.0), 30.0)]
    {
        let view = View::around(centre, Vec2::splat(side));
        assert!(studio.draw_view(&cave, view, 32.0 / side).pixels().all(|pixel| pixel[3] == 255), "{view:?}");
    }
}
