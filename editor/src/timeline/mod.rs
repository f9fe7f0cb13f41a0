//! The playtest loop: the preview and its timeline, monsters' futures, playing on the canvas and recorded runs.

pub(crate) mod bar;
mod patrol_marks;
pub(crate) mod play_view;
mod playing;
mod preview;
mod previewing;
mod runs;
pub(crate) mod runs_panel;
mod scrubber;
mod seeker;
pub(crate) mod stand_in;
pub(crate) mod trail_marks;

use egui::Color32;
use ledge_format::Point;
use ledge_sim::Vector;

pub(crate) use self::{
    patrol_marks::{PatrolMarks, draw_origins},
    playing::Playing,
    runs::Owner,
};
pub use self::{
    preview::{Preview, Subject},
    runs::{Outlook, RecordedRun, Runs},
};

fn point(at: Vector) -> Point {
    Point::new(at.x.to_f64(), at.y.to_f64())
}

/// The colour of a cell of a heat map, `share` of the way from the coldest to the hottest.
fn heat_colour(share: f32) -> Color32 {
    let [cold, warm, hot] = crate::ui::theme::HEAT;
    // Most cells are far below the hottest, and would all look alike on a straight scale.
    let share = share.clamp(0.0, 1.0).sqrt();
    let colour =
        if share < 0.5 { cold.lerp_to_gamma(warm, share * 2.0) } else { warm.lerp_to_gamma(hot, share * 2.0 - 1.0) };
    colour.gamma_multiply(0.2 + 0.45 * share)
}

/// Tints each cell of `heat` that is in view.
fn draw_heat(pen: &crate::canvas::Pen, heat: &ledge_timeline::Heat) {
    let (Some((_, most)), visible) = (heat.hottest(), pen.camera.visible()) else { return };
    let mut mesh = egui::Mesh::default();
    for (cell, ticks) in heat.cells().filter(|(cell, _)| visible.contains(*cell)) {
        mesh.add_colored_rect(
            pen.rect_of(ledge_format::Area::spanning(cell, cell)),
            heat_colour(ticks as f32 / most as f32),
        );
    }
    pen.painter.add(mesh);
}
