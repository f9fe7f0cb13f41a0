//! Whole frames of the editor, panels and pixels included, in a 2048x2048 level beside the same view of a small one.

use std::time::Duration;

use egui::{Event, Modifiers, PointerButton, vec2};
use ledge_editor::commands::Command;
use ledge_end_to_end::rig::{Recipe, Studio};
use ledge_format::{Cell, Glyph, Point, Size};

const ROUNDS: usize = 12;
/// Frames of one case in a row. Each round has a run of each case, in each level.
const RUN: i32 = 6;

fn pan(studio: &mut Studio, frame: i32) {
    studio.act(|editor| editor.tab_mut().camera.pan(vec2(if frame < RUN / 2 { 9.0 } else { -9.0 }, 0.0)));
}

/// The mean time of a run of frames. What the work before it left to do is finished first.
fn time(studio: &mut Studio, mut frame: impl FnMut(&mut Studio, i32)) -> Duration {
    studio.settle();
    studio.take_cost();
    (0..RUN).for_each(|number| frame(studio, number));
    studio.take_cost().all / RUN as u32
}

/// Panning, painting and undoing, in the level on the canvas.
fn cases(studio: &mut Studio) -> [Duration; 3] {
    studio.editor().tab_mut().camera.look_at(Point::new(32.0, 32.0));
    studio.act(|editor| editor.run(Command::ZoomNormal));
    // The level stays unsaved from the first round on, as it does for most of a designer's day.
    if !studio.editor().tab().is_unsaved() {
        studio.drag(&[Cell::new(30, 34)]);
    }
    let panning = time(studio, pan);
    let cell = |number| Cell::new(28 + number, 30);
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let at = studio.point_at(cell(-1));
    studio.send(button(at, true));
    let painting = time(studio, |studio, number| _ = studio.point_at(cell(number)));
    studio.act(|editor| editor.escape());
    studio.send(button(at, false));
    (0..RUN).for_each(|number| studio.drag(&[cell(number)]));
    assert_eq!(studio.editor().tab().document.history().done(), RUN as usize + 1);
    [panning, painting, time(studio, |studio, _| studio.act(|editor| editor.run(Command::Undo)))]
}

fn print(case: &str, pairs: impl Iterator<Item = [Duration; 2]>, beside: &str, target: f64) {
    let (mut times, mut ratios): (Vec<_>, Vec<_>) =
        pairs.map(|[own, other]| (own, own.div_duration_f64(other))).unzip();
    times.sort_unstable();
    ratios.sort_by(f64::total_cmp);
    let [low, median, high] = [1, ROUNDS / 2, ROUNDS - 2].map(|rank| ratios[rank]);
    println!("{case:12} {:6.1?}  {median:.2} x {beside} ({low:.2} to {high:.2})   target {target}", times[ROUNDS / 2]);
}

fn main() {
    let scratch = tempfile::tempdir().expect("a temporary folder can be made");
    let bare = Recipe { entities: 0, lights: 0, movers: 0, levels: 2, ..Recipe::USUAL };
    let game = scratch.path().join("game");
    let files = Recipe { size: Size::new(2048, 2048), ..bare }.write(&game);
    let small = Recipe { size: Size::new(64, 64), ..bare }.level().to_text(&Recipe::game());
    std::fs::write(&files[1], small).expect("the folder is writable");
    let studio = &mut Studio::start(&game, &scratch.path().join("home"));
    studio.editor().pick_terrain(Glyph::CRYSTAL);

    let round = |_| {
        let [small, large] = [&files[1], &files[0]].map(|file| {
            studio.act(|editor| editor.open(file));
            studio.settle();
            cases(studio)
        });
        studio.save_picture("normal zoom");
        studio.act(|editor| editor.run(Command::ZoomFit));
        let all_in_view = time(studio, pan);
        studio.save_picture("all in view");
        (small, large, all_in_view)
    };
    // The first round warms the caches up.
    let rounds: Vec<_> = (0..=ROUNDS).map(round).collect();
    println!("A frame at 2048x2048: the median of {ROUNDS} rounds, and the second least and greatest ratio");
    for (index, case) in ["panning", "painting", "undoing"].into_iter().enumerate() {
        print(case, rounds[1..].iter().map(|(small, large, _)| [large[index], small[index]]), "the 64x64 level", 1.5);
    }
    print("all in view", rounds[1..].iter().map(|(_, large, all)| [*all, large[0]]), "normal zoom", 2.0);
}
