//! The true jump arcs from the floor under the pointer.

use egui::{Color32, Pos2, Stroke, StrokeKind, vec2};
use ledge_format::{Cell, Shape};
use ledge_prover::{ArcKind, jump_arcs};
use ledge_sim::Vector;

use super::marks::{draw_path, on_screen};
use crate::{canvas::Pen, session::Editor, ui::theme};

/// The kinds that every game has, each with its name in the legend. A spring is shown instead of the jumps.
pub const JUMPS: [(ArcKind, &str, Color32); 4] = [
    (ArcKind::Running, "Running", theme::BRIGHT),
    (ArcKind::Standing, "Standing", theme::ACCENT),
    (ArcKind::Tapped, "Tapped", theme::TAP),
    (ArcKind::Spring, "Spring", theme::BRIGHT),
];

/// The kinds that a game can turn on. At a wall any second jump is a wall jump, so that is drawn over the others.
pub const MOVES: [(ArcKind, &str, Color32); 4] = [
    (ArcKind::WallJump, "Wall jump", theme::TIGHT),
    (ArcKind::DoubleJump, "Double jump", theme::GOOD),
    (ArcKind::Dash, "Dash", theme::TESTER),
    (ArcKind::Furthest, "Double + dash", theme::FAIR),
];

pub fn draw(pen: &Pen, editor: &mut Editor, pointer: Pos2) {
    let (at, tab) = (pen.camera.level_from_screen(pointer), editor.tab_mut());
    let (level, game) = (tab.document.level(), tab.document.game());
    let materials = game.all_materials();
    let is_open = |cell: &Cell| {
        let material = level.terrain.get(*cell).and_then(|glyph| materials.get(glyph));
        material.is_some_and(|material| !matches!(material.shape, Shape::Full | Shape::OneWay))
    };
    // Pointing at a floor means standing on it.
    let Some(cell) = [at.cell(), at.cell().offset(0, -1)].into_iter().find(is_open) else { return };
    let Some(show) = tab.preview.show() else { return };
    let arcs = jump_arcs(show.world(), &game.player, Vector::from_f64(at.x, f64::from(cell.y) + 0.5));

    let size = vec2(pen.length(game.player.body.x), pen.length(game.player.body.y));
    let body = |feet: &[f32; 2], colour: Color32, tint: f32| {
        let rect = egui::Align2::CENTER_BOTTOM.anchor_size(on_screen(pen, *feet, 0.0), size);
        pen.painter.rect(rect, 3, colour.gamma_multiply(tint), (1.0, colour.gamma_multiply(0.8)), StrokeKind::Inside);
    };
    for (kind, _, colour) in JUMPS.into_iter().chain(MOVES).rev() {
        for arc in arcs.iter().filter(|arc| arc.kind == kind) {
            draw_path(pen, &arc.points, 0.0, Stroke::new(1.5, colour));
            arc.points.last().into_iter().for_each(|end| body(end, if arc.lands { colour } else { theme::ERROR }, 0.1));
        }
    }
    for (kind, _, colour) in MOVES.into_iter().rev() {
        let presses =
            arcs.iter().filter(|arc| arc.kind == kind).flat_map(|arc| arc.presses.iter().map(|at| arc.points[*at]));
        presses.for_each(|at| _ = pen.painter.circle(on_screen(pen, at, 0.0), 3.5, colour, (1.0, theme::SHADE)));
    }
    arcs.iter().take(1).for_each(|arc| body(&arc.points[0], theme::BRIGHT, 0.3));
}
