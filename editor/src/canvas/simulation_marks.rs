//! The simulation's own overlays: colliders, and monsters' routes and states.

use egui::{Align2, Color32, Rect, StrokeKind};
use glam::{Vec2, Vec4};
use ledge_format::Point;
use ledge_stage::overlay::{self, Shape};

use super::pen::Pen;
use crate::{session::Editor, timeline::PatrolMarks};

/// Below these zooms, in points to a tile, shapes and then words are too small to read.
const LEAST_ZOOM: f64 = 4.0;
const LEAST_LABEL_ZOOM: f64 = 12.0;

pub fn colour(colour: Vec4) -> Color32 {
    let [red, green, blue, alpha] = (colour * 255.0).round().to_array().map(|part| part as u8);
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

#[derive(Default)]
pub struct SimulationMarks {
    patrols: PatrolMarks,
}

impl SimulationMarks {
    pub fn draw(&mut self, pen: &Pen, editor: &Editor) {
        let played = editor.play().map(|play| play.show.world());
        let world = played.or(editor.tab().preview.shown());
        let world = world.filter(|_| editor.settings.view.colliders && pen.camera.zoom() >= LEAST_ZOOM);
        let mut shapes = world.map(|world| overlay::colliders(world, pen.camera.view())).unwrap_or_default();
        if played.is_none() {
            shapes.extend(self.patrols.draw(pen, editor));
        }
        let at = |point: &Vec2| pen.at(Point::new(point.x.into(), point.y.into()));
        for shape in &shapes {
            match shape {
                Shape::Box { bounds, colour: line, fill } => {
                    let rect = Rect::from_min_max(at(&bounds.min), at(&bounds.max));
                    pen.painter.rect(rect, 0, colour(line.with_w(*fill)), (1.0, colour(*line)), StrokeKind::Inside);
                }
                Shape::Path { points, colour: line } => {
                    _ = pen.painter.line(points.iter().map(at).collect(), (1.5, colour(*line)))
                }
                Shape::Label { at: place, text, colour: ink } if pen.camera.zoom() >= LEAST_LABEL_ZOOM => {
                    pen.label(at(place), Align2::CENTER_BOTTOM, text, colour(*ink));
                }
                Shape::Label { .. } => {}
            }
        }
    }
}
