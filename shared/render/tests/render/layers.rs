//! Art layers, pixel for pixel as Tiled draws them.

use glam::vec2;
use image::RgbaImage;
use ledge_format::Level;
use ledge_render::View;

use crate::studio::{BLUE, CLEAR, GREEN, RED, Studio, WHITE, level, shows_stand_in};

/// A studio with the tileset `t` of tiles 4 pixels a side: 0 has four coloured quarters, 1 is red and 2 is blue.
fn studio(fields: &str) -> Studio {
    let mut studio = Studio::new();
    studio.options.art_only = true;
    let quarters = [RED, GREEN, BLUE, WHITE];
    studio.image("t.png", 12, 4, |x, y| [quarters[(y / 2 * 2 + x % 4 / 2) as usize], RED, BLUE][x as usize / 4]);
    studio.write("tilesets/t.ron", format!(r#"Tileset(version: 1, image: "t.png", tile_size: (4, 4), {fields})"#));
    studio
}

/// A level of three by two tiles, with a layer for each text of fields.
fn layered(layers: &[&str]) -> Level {
    let layers: Vec<_> = layers.iter().map(|fields| format!(r#"Layer(name: "a", tileset: "t", {fields})"#)).collect();
    level("... ...", &format!("layers: [{}]", layers.join(",")))
}

/// Every second pixel as the initial of its colour, with rows parted by spaces.
fn spelled(picture: &RgbaImage) -> String {
    let letters = [(RED, 'r'), (GREEN, 'g'), (BLUE, 'b'), (WHITE, 'w'), (CLEAR, '.')];
    let letter = |pixel: &image::Rgba<u8>| {
        letters.iter().find(|(colour, _)| *colour == pixel.0).map_or('?', |(_, letter)| *letter)
    };
    picture.rows().step_by(2).map(|row| row.step_by(2).map(letter).collect()).collect::<Vec<String>>().join(" ")
}

#[test]
fn flips_follow_tiled() {
    let mut studio = studio("");
    // In Tiled, `dh` turns a tile clockwise and `dv` the other way.
    let picture = studio.map(&layered(&[r#"rows: ["0 0h 0v", "0d 0hd 0vd"]"#]), 4, 64);
    assert_eq!(spelled(&picture), "rggrbw bwwbrg rbbrgw gwwgrb");
}

#[test]
fn stacks_and_layers_lie_in_order() {
    let layers = [
        r#"front: true, rows: [". 2 ."]"#,
        r#"rows: ["2+1 1 1"]"#,
        r#"rows: [". . 2"]"#,
        r#"visible: false, rows: ["0 0 0"]"#,
    ];
    assert_eq!(spelled(&studio("").map(&layered(&layers), 4, 64)), "rrbbbb rrbbbb ...... ......");
}

#[test]
fn opacity_and_tint_blend_in_gamma_space() {
    let layers = [r#"rows: ["1"]"#, r#"opacity: 0.5, rows: ["2 2"]"#, r##"tint: "#8040ff", rows: [". . 0"]"##];
    let picture = studio("").map(&layered(&layers), 4, 64);
    for (x, y, expected) in [(0, 0, [127, 0, 128, 255]), (4, 0, [0, 0, 255, 128]), (11, 3, [128, 64, 255, 255])] {
        let found = picture[(x, y)].0;
        assert!(found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 1), "{found:?} at {x}");
    }
}

#[test]
fn a_layer_has_its_own_cell_and_offset() {
    let picture = studio("").map(&layered(&[r#"cell: (0.5, 1.0), offset: (1.0, 0.5), rows: ["1 2"]"#]), 8, 64);
    assert_eq!(spelled(&picture)[13..51], *"............ ....rrbb.... ....rrbb....");
}

#[test]
fn parallax_moves_a_layer_in_a_view_but_not_on_a_map() {
    let (mut studio, far) = (studio(""), layered(&[r#"parallax: (0.5, 1.0), rows: ["1"]"#]));
    let mut seen = |left| spelled(&studio.draw_view(&far, View::new(vec2(left, 0.0), vec2(4.0, 0.5)), 4.0));
    assert_eq!([seen(-2.0), seen(0.0)], ["....rr..", "..rr...."]);
    assert!(spelled(&studio.map(&far, 4, 64)).starts_with("rr...."));
}

#[test]
fn margin_spacing_and_a_transparent_colour() {
    let mut studio = studio(r##"margin: 1, spacing: 2, transparent: "#00ff00""##);
    studio.image("t.png", 12, 6, |x, y| match (x, y) {
        (1..5, 1..5) => RED,
        (7..9, 1..5) => GREEN,
        (9..11, 1..5) => BLUE,
        _ => WHITE,
    });
    assert_eq!(spelled(&studio.map(&layered(&[r#"rows: ["0 1"]"#]), 4, 64)), "rr.b.. rr.b.. ...... ......");
}

#[test]
fn an_oversized_image_sticks_out_upwards_and_to_the_right() {
    let mut studio = studio(r#"images: [(tile: 9, image: "wide.png")]"#);
    studio.image("wide.png", 8, 6, |x, _| if x < 4 { GREEN } else { WHITE });
    // Parts of one tile show that a tile is drawn though its own cell is out of view.
    assert_eq!(spelled(&studio.map(&layered(&[r#"rows: [".", "9"]"#]), 4, 4)), "...... ggww.. ggww.. ggww..");
    assert_eq!(spelled(&studio.map(&layered(&[r#"rows: [".", "9d"]"#]), 4, 4)), "ggg... ggg... www... www...");
}

#[test]
fn an_animated_tile_follows_the_time() {
    let mut studio = studio("animations: [(tile: 0, frames: [(tile: 1, seconds: 0.5), (tile: 2, seconds: 0.25)])]");
    for (time, colour) in [(0.0, RED), (0.6, BLUE), (0.8, RED)] {
        studio.time = time;
        assert_eq!(studio.draw(&layered(&[r#"rows: ["0"]"#]), 4.0)[(1, 1)].0, colour);
    }
}

#[test]
fn what_is_missing_shows_a_stand_in_until_it_comes() {
    let mut studio = studio(r#"images: [(tile: 9, image: "late.png")]"#);
    for word in ["gone:0", "77", "9"] {
        assert!(shows_stand_in(&studio.draw(&layered(&[&format!("rows: [{word:?}]")]), 8.0)), "{word}");
    }
    assert!(studio.problems().contains("gone.ron") && studio.problems().contains("late.png"));
    studio.image("late.png", 4, 4, |_, _| GREEN);
    assert_eq!(studio.draw(&layered(&[r#"rows: ["9"]"#]), 8.0)[(4, 4)].0, GREEN);
}

#[test]
fn far_zoom_averages_tiles_and_follows_edits() {
    let mut studio = studio("");
    let rows = vec!["0 ".repeat(200); 200];
    let mut large = layered(&[&format!("rows: {rows:?}")]);
    let view = View::new(vec2(0.0, 0.0), vec2(200.0, 200.0));
    assert_eq!(studio.draw_view(&large, view, 1.0)[(150, 150)].0, [128, 128, 128, 255]);
    let blue = ledge_format::art::Stack::parse("t:2", None).unwrap();
    large.layers[0].set(ledge_format::Cell::new(150, 150), &blue);
    assert_eq!(studio.draw_view(&large, view, 1.0)[(150, 150)].0, BLUE);
}

#[test]
fn a_tint_lightens_what_is_partly_clear_as_tiled_does() {
    let mut studio = studio("");
    studio.image("t.png", 4, 4, |_, _| [0, 0, 0, 128]);
    let [red, green, _, alpha] = studio.map(&layered(&[r##"tint: "#ff0000", rows: ["0"]"##]), 4, 64)[(0, 0)].0;
    assert!(red.abs_diff(127) <= 2 && (green, alpha) == (0, 128), "{red} {green} {alpha}");
}

#[test]
fn props_lie_behind_the_layer_that_they_name_and_markers_show_only_in_the_art() {
    let mut studio = studio("");
    studio.image("green.png", 4, 4, |_, _| GREEN);
    let level = level(
        "... ...",
        r#"layers: [Layer(name: "far", tileset: "t", rows: ["1 1 1", "1 1 1"]),
            Layer(name: "near", tileset: "t", markers: ["0"], rows: ["2 0 .", ". . 0"])],
        entities: {"p": Prop(image: "green.png", at: (7, 0), behind: "near", repeat_x: true)}"#,
    );
    assert_eq!(spelled(&studio.map(&level, 4, 64)), "bbrgrr bbbwrr rrrrrg rrrrbw");
    studio.options.art_only = false;
    assert_eq!(spelled(&studio.map(&level, 4, 64)), "bbgggg bbgggg rrrrrr rrrrrr");
}
