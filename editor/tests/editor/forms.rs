//! Slopes and spikes under the tools.

use egui::Modifiers;
use ledge_editor::tools::{Pattern, ToolKind};
use ledge_format::{
    Game, Glyph,
    edit::{Fragment, Turn},
};

use crate::fixture::{Bench, rows};

const FLOOR: &str = "...... ...... ...... ######";

fn line(from: (i32, i32), to: (i32, i32), held: Modifiers) -> String {
    let mut bench = Bench::new(FLOOR, "");
    bench.with(ToolKind::Line).point(f64::from(from.0) + 0.5, f64::from(from.1) + 0.5);
    bench.input(ledge_editor::tools::Input::Press(ledge_editor::tools::Button::Primary));
    bench.held = held;
    bench.point(f64::from(to.0) + 0.5, f64::from(to.1) + 0.5);
    bench.input(ledge_editor::tools::Input::Release(ledge_editor::tools::Button::Primary));
    assert_eq!(bench.steps(), 1);
    bench.rows()
}

#[test]
fn the_line_tool_draws_slopes_on_ground() {
    let plain = |from, to| line(from, to, Modifiers::NONE);
    assert_eq!(plain((1, 2), (3, 0)), ".../.. ../#.. ./##.. ######");
    assert_eq!(plain((3, 0), (1, 2)), plain((1, 2), (3, 0)));
    assert_eq!(plain((0, 1), (3, 2)), "...... ]).... ##]).. ######");
    assert_eq!(plain((0, 2), (4, 1)), "...... ..([.. ([##.. ######", "it snaps to 1:2");
    assert_eq!(plain((1, 3), (3, 1)), "...... .../.. ../#.. ######", "a floor is not notched");
    assert_eq!(plain((0, 1), (3, 1)), "...... ####.. ...... ######");
    assert_eq!(line((1, 2), (3, 0), Modifiers::ALT), "...#.. ..#... .#.... ######");
}

#[test]
fn spikes_face_away_from_what_holds_them_unless_a_form_is_chosen() {
    let painted = |keeps_form| {
        let mut bench = Bench::new("##### #...# #...# #...# #####", "");
        (bench.toolbox.kit.ink.terrain, bench.toolbox.kit.ink.keeps_form) =
            (Pattern::single(Glyph::SPIKES), keeps_form);
        bench.with(ToolKind::Rectangle).drag(&[(1, 1), (3, 3)]);
        bench.rows()
    };
    assert_eq!(painted(false), "##### #vvv# #>^<# #^^^# #####");
    assert_eq!(painted(true), "##### #^^^# #^^^# #^^^# #####");
}

#[test]
fn turning_turns_slopes_and_spikes_and_loses_nothing() {
    let game = Game::default();
    let fragment = Fragment::parse("([/^<", &game).unwrap();
    let turned =
        |turns: &[Turn]| rows(turns.iter().fold(fragment.clone(), |piece, turn| piece.turned(*turn, &game)).level());
    assert_eq!(turned(&[Turn::FlipX]), ">^`])");
    assert_eq!(turned(&[Turn::FlipY]), "])`v<");
    assert_eq!(turned(&[Turn::Right]), "( [ ` > ^");
    for turns in [&[Turn::FlipX; 2][..], &[Turn::FlipY; 2], &[Turn::Left; 4], &[Turn::Right, Turn::Left]] {
        assert_eq!(turned(turns), "([/^<");
    }
}

#[test]
fn spikes_grow_from_the_upright_side_of_a_slope() {
    let mut bench = Bench::new("./.. .... ....", "");
    bench.toolbox.kit.ink.terrain = Pattern::single(Glyph::SPIKES);
    [(0, 0), (2, 0), (1, 1)].into_iter().for_each(|cell| bench.drag(&[cell]));
    assert_eq!(bench.rows(), "^/>. .v.. ....");
}
