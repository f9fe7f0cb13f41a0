//! Text and shapes on the screen.

use glam::{Vec2, Vec4, vec2};
use image::RgbaImage;
use ledge_project::Assets;
use ledge_render::{Align, Font, Rect, Text};

use crate::studio::{Studio, WHITE, level};

fn draw(studio: &mut Studio) -> RgbaImage {
    studio.draw(&level("..", r#"theme: "plain""#), 100.0)
}

/// The bounds of all that is not black.
fn inked(picture: &RgbaImage) -> Option<Rect> {
    let pixels = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 100);
    let squares = pixels.map(|(x, y, _)| Rect::new(vec2(x as f32, y as f32), Vec2::ONE));
    squares.reduce(|a, b| Rect { min: a.min.min(b.min), max: a.max.max(b.max) })
}

#[test]
fn text_lies_where_it_is_measured() {
    let (mut studio, at) = (Studio::plain(), vec2(100.0, 50.0));
    studio.sprites.screen.text(Text { align: Align::Centre, ..Text::new("HOLLOW", at, 30.0, Vec4::ONE) });
    let bounds = inked(&draw(&mut studio)).unwrap();
    assert!(bounds.centre().distance(at) < 1.6, "{bounds:?}");
    assert!((bounds.size().x - Font::load(&studio.assets).width("HOLLOW", 30.0)).abs() < 4.0);
}

#[test]
fn every_character_shows_as_something_even_with_a_broken_font() {
    let mut studio = Studio::plain();
    studio.write("fonts/text.ttf", "not a font");
    for character in ('!'..='~').chain('¡'..='ÿ').chain(['Ж', '猫']) {
        studio.sprites.clear();
        studio.sprites.screen.text(Text::new(character, vec2(50.0, 50.0), 30.0, Vec4::ONE));
        assert!(inked(&draw(&mut studio)).is_some(), "{character:?}");
    }
    assert!(studio.problems().contains("text.ttf"));
}

#[test]
fn wrapping_keeps_every_letter_within_the_width() {
    let font = Font::load(&Assets::built_in());
    let text = "Hold jump to leap higher.\nSupercalifragilisticexpialidocious, naïve café";
    for width in [1.0, 60.0, 200.0] {
        let lines = font.wrap(text, 20.0, width);
        assert!(lines.iter().all(|line| line.chars().count() == 1 || font.width(line, 20.0) <= width), "{lines:?}");
        assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
    }
    assert_eq!(font.wrap("one two three", 20.0, font.width("one two", 20.0)), ["one two", "three"]);
}

#[test]
fn panels_have_round_corners_and_outlines_are_hollow() {
    let mut studio = Studio::plain();
    studio.sprites.screen.panel(Rect::new(vec2(10.0, 10.0), Vec2::splat(60.0)), 20.0, Vec4::ONE);
    studio.sprites.screen.outline(Rect::new(vec2(110.0, 10.0), Vec2::splat(60.0)), 0.0, 4.0, Vec4::ONE);
    let picture = draw(&mut studio);
    let is_white = |(x, y)| picture[(x, y)].0 == WHITE;
    assert_eq!([(10, 40), (9, 40), (12, 12), (113, 40), (114, 40)].map(is_white), [true, false, false, true, false]);
}
