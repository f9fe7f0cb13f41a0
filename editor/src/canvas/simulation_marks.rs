//! The simulation's own overlays: colliders, and monsters' routes and states.

use egui::{Align2, Color32, Rect, StrokeKind};
use glam::{Vec2, Vec4};
use ledge_format::Point;
use ledge_render::View;
use ledge_stage::overlay::{self, Shape};

use super::pen::Pen;
use crate::{document::Moment, session::Editor};

/// Below these zooms, in points to a tile, shapes and then words are too small to read.
const LEAST_ZOOM: f64 = 4.0;
const LEAST_LABEL_ZOOM: f64 = 12.0;

pub fn colour(colour: Vec4) -> Color32 {
    let [red, green, blue, alpha] = (colour * 255.0).round().to_array().map(|part| part as u8);
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// The shapes, kept for as long as the level, the tick, the view and the switches stay the same.
#[derive(Default)]
pub struct SimulationMarks {
    made_for: Option<(Moment, u64, View, [bool; 2])>,
    shapes: Vec<Shape>,
}

impl SimulationMarks {
    pub fn draw(&mut self, pen: &Pen, editor: &mut Editor) {
        let switches = [editor.settings.view.colliders, editor.settings.view.routes];
        let (tab, view) = (editor.tab_mut(), pen.camera.view());
        let key = Some((tab.document.revision(), tab.preview.tick(), view, switches));
        let Some(show) = tab.preview.show().filter(|_| pen.camera.zoom() >= LEAST_ZOOM) else { return };
        if std::mem::replace(&mut self.made_for, key) != key {
            let wanted = [overlay::colliders, |world: &_, view| {
                overlay::states(world, world.monsters_in(overlay::around(view)))
            }]
            .into_iter()
            .zip(switches)
            .filter(|(_, is_on)| *is_on);
            self.shapes = wanted.flat_map(|(shapes, _)| shapes(show.world(), view)).collect();
        }
        let at = |point: &Vec2| pen.at(Point::new(point.x.into(), point.y.into()));
        for shape in &self.shapes {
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
