//! Where the level differs from another version, and where a merge conflicts.

use egui::StrokeKind;
use ledge_format::edit::Surface;
use lucide_icons::Icon;

use super::pen::Pen;
use crate::{
    session::{Dock, Editor},
    ui::{panels::versions::mark, theme},
};

/// More changes than this in view could not be told apart.
const MOST_MARKS: usize = 2000;

pub fn draw(pen: &Pen, editor: &mut Editor) {
    let conflicts = editor.tab().incoming.as_ref().map_or(&[][..], |incoming| incoming.conflicts());
    for rect in conflicts.iter().filter_map(|conflict| conflict.area).take(MOST_MARKS).map(|area| pen.rect_of(area)) {
        pen.painter.rect(rect, 2, theme::ERROR.gamma_multiply(0.25), (2.0, theme::ERROR), StrokeKind::Outside);
        pen.badge(rect.left_top() - egui::Vec2::splat(6.0), Icon::GitMerge, theme::ERROR);
    }
    if !conflicts.is_empty() || editor.settings.view.dock != Some(Dock::Versions) {
        return;
    }
    let ((lattice, _), visible) = (editor.tab().document.level().lattice(Surface::Terrain), pen.camera.visible());
    let changes = editor.comparison().map_or(&[][..], |comparison| &comparison.changes);
    let in_view = changes.iter().map(|change| {
        let places = change.places.iter().map(|place| place.intersection(visible)).filter(|place| !place.is_empty());
        (change.kind, places.collect::<Vec<_>>())
    });
    for (kind, places) in in_view.filter(|(_, places)| !places.is_empty()).take(MOST_MARKS) {
        pen.region(&places.into_iter().collect(), lattice, mark(kind).1, 0.3);
    }
}
