//! Terrain, themes and the background.

use std::collections::BTreeSet;

use glam::{Vec2, vec2};
use ledge_format::{Cell, Colour, Glyph, Level, Size};
use ledge_render::{
    Quad, Quality, Thumbnails, View,
    theme::{Layout, Theme},
};

use crate::studio::{BLUE, CLEAR, GREEN, RED, Studio, WHITE, brightness, difference, level, shows_stand_in, tile};

const EVERYTHING: &str = "..........## .==H...CC.## ...H.%.CC..# ###H.%.CC..# ####^^######";

#[test]
fn both_themes_have_every_picture_at_either_quality() {
    let mut studio = Studio::new();
    for quality in [Quality::High, Quality::Low] {
        studio.options.quality = quality;
        let [cave, ember] =
            ["cave", "ember"].map(|theme| studio.draw(&level(EVERYTHING, &format!("theme: {theme:?}")), 24.0));
        assert!(!shows_stand_in(&cave) && !shows_stand_in(&ember));
        assert!(difference(&cave, &ember) > 100);
    }
    assert_eq!(studio.problems(), "");
}

#[test]
fn an_edit_at_a_chunks_edge_redraws_as_a_fresh_renderer_would() {
    let mut edited = Level::new(Size::new(64, 40));
    edited
        .terrain
        .area()
        .cells()
        .filter(|cell| cell.y > 26)
        .for_each(|cell| _ = edited.terrain.set(cell, Glyph::SOLID));
    let view = View::new(vec2(24.0, 24.0), Vec2::splat(16.0));
    let mut studio = Studio::new();
    let before = studio.draw_view(&edited, view, 16.0);
    edited.terrain.set(Cell::new(31, 31), Glyph::AIR);
    let after = studio.draw_view(&edited, view, 16.0);
    drop(studio);
    assert!(difference(&before, &after) > 40);
    assert_eq!(difference(&after, &Studio::new().draw_view(&edited, view, 16.0)), 0);
}

#[test]
fn solid_ground_has_no_seams_at_any_zoom() {
    let mut studio = Studio::new();
    // Each tile has a colour that no other has, so a seam or a neighbour's edge would show.
    let inner = Layout::Sides4x4.tile_for(u8::MAX) as u32;
    studio.image("themes/own/sheet.png", 64, 64, |x, y| if y / 16 * 4 + x / 16 == inner { GREEN } else { RED });
    studio.options.lighting = false;
    let ground = level(&format!("{} ", "#".repeat(80)).repeat(80), r#"theme: "own""#);
    for pixelated in [false, true] {
        studio.write(
            "themes/own/theme.ron",
            Theme::from_sheet("sheet.png".into(), Layout::Sides4x4, pixelated).to_text(""),
        );
        for zoom in [2.7, 5.3, 11.1, 16.0, 37.9] {
            let picture = studio.draw_view(&ground, View::around(vec2(32.37, 32.11), Vec2::splat(140.0 / zoom)), zoom);
            assert!(picture.pixels().all(|pixel| pixel.0 == GREEN), "at {zoom} pixels a tile");
        }
    }
}

#[test]
fn each_layout_gives_each_case_a_tile_of_its_own() {
    for (layout, cases) in Layout::ALL.into_iter().zip([47, 47, 16, 16, 9, 3, 2, 1]) {
        assert_eq!(
            (0..=u8::MAX).map(|around| layout.tile_for(around)).collect::<BTreeSet<_>>().len(),
            cases,
            "{layout:?}"
        );
    }
}

#[test]
fn a_sheet_is_read_by_its_layout_and_the_rest_comes_from_the_base() {
    let mut studio = Studio::new();
    studio.options.lighting = false;
    let island = level("....... .###... .###.^. .###... .......", r#"theme: "own""#);
    // The tiles for the island's top left, middle and bottom right, and where to look at them.
    for (layout, tiles) in [
        (Layout::Blob12x4, [(8, 0), (9, 2), (11, 3)]),
        (Layout::Blob7x7, [(3, 3), (4, 4), (5, 5)]),
        (Layout::Sides4x4, [(1, 0), (2, 1), (3, 2)]),
        (Layout::Corners4x4, [(1, 3), (2, 1), (3, 3)]),
    ] {
        let colour = |x, y| {
            tiles.iter().position(|&tile| tile == (x / 8, y / 8)).map_or(CLEAR, |index| [RED, GREEN, BLUE][index])
        };
        studio.image("themes/own/sheet.png", layout.tiles().width as u32 * 8, layout.tiles().height as u32 * 8, colour);
        studio.write("themes/own/theme.ron", Theme::from_sheet("sheet.png".into(), layout, true).to_text(""));
        let picture = studio.draw(&island, 16.0);
        assert_eq!([18, 40, 61].map(|at| picture[(at, at)].0), [RED, GREEN, BLUE], "{layout:?}");
        let [red, green, ..] = picture[(88, 45)].0;
        assert!(red > 130 && green < 90, "the spikes are the cave's");
    }
    assert_eq!(studio.problems(), "");
}

#[test]
fn cover_is_in_front_of_bodies_and_rock_behind() {
    let mut studio = Studio::new();
    studio.image("white.png", 2, 2, |_, _| WHITE);
    for x in [1.0, 4.0] {
        studio.sprites.quad(Quad { glow: 1.0, ..Quad::new("white.png".into(), tile(x, 1.0).corners()) });
    }
    let picture = studio.draw(&level("###%%% ###%%% ###%%%", ""), 20.0);
    assert_eq!(brightness(&picture, 22, 22, 16), 255.0);
    assert!(brightness(&picture, 82, 22, 16) < 150.0);
}

#[test]
fn hidden_terrain_looks_like_air() {
    let mut studio = Studio::new();
    let hidden = studio.draw(&level("..# #C^", "hide_terrain: true"), 20.0);
    assert_eq!(difference(&hidden, &studio.draw(&level("... ...", ""), 20.0)), 0);
}

#[test]
fn outside_a_level_is_a_plain_colour_or_darkness() {
    let (mut studio, small) = (Studio::new(), level(".... ####", ""));
    let view = View::from(small.terrain.area()).grown(4.0);
    let game = studio.draw_view(&small, view, 10.0);
    assert!(brightness(&game, 0, 45, 10) < 15.0 && brightness(&game, 55, 28, 10) > 30.0, "the sky goes on above");
    studio.options.outside = Some(Colour(RED));
    let editor = studio.draw_view(&small, view, 10.0);
    let is_outside = |x: u32, y: u32| !((39..81).contains(&x) && (40..60).contains(&y));
    assert!(editor.enumerate_pixels().all(|(x, y, pixel)| !is_outside(x, y) || pixel.0 == RED));
    assert_ne!(editor[(60, 44)].0, RED);
}

#[test]
fn far_zoom_shows_edits_and_reuses_its_pages() {
    let (mut studio, mut large) = (Studio::plain(), level(".", r#"theme: "plain""#));
    large.terrain = Level::new(Size::new(1024, 1024)).terrain;
    assert_eq!(brightness(&studio.draw(&large, 0.25), 200, 200, 4), 0.0);
    View::new(Vec2::splat(780.0), Vec2::splat(60.0))
        .cells()
        .cells()
        .for_each(|cell| _ = large.terrain.set(cell, Glyph::SOLID));
    assert_eq!(brightness(&studio.draw(&large, 0.25), 200, 200, 4), 100.0);
    let before = studio.textures_made();
    studio.draw(&large, 0.25);
    assert_eq!(studio.textures_made() - before, 2, "the only new ones are the test's own");
}

#[test]
fn thumbnails_show_materials_and_levels() {
    let studio = Studio::plain();
    let (mut thumbnails, plain) = (Thumbnails::new(studio.assets.clone()), level(".... ..##", r#"theme: "plain""#));
    for material in studio.game.all_materials().iter() {
        let picture = thumbnails.material(&plain, &studio.game, material.glyph, 24);
        assert_eq!(picture.pixels().any(|pixel| pixel[3] > 200), material.family.is_some(), "{}", material.name);
    }
    let picture = thumbnails.level(&plain, &studio.game, 40);
    assert_eq!(
        (picture.dimensions(), picture[(5, 5)].0, picture[(35, 15)].0),
        ((40, 20), [0, 0, 0, 255], [100, 100, 100, 255])
    );
}
