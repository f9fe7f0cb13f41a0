//! The cells of the active grid, terrain whose own art is hidden, and the level's edges with their grips.

use ledge_format::{Level, Pair, edit::Surface};

use super::{bare_terrain, input, pen::Pen};
use crate::{session::Editor, ui::theme};

/// `proposed` is the level as a click would leave it.
pub fn draw(pen: &Pen, editor: &Editor, proposed: Option<&Level>) {
    let document = &editor.tab().document;
    let is_active = document.surface() == Surface::Terrain;
    let is_bare = if is_active { document.level().settings.hide_terrain } else { editor.settings.view.highlight_layer };
    if is_bare {
        bare_terrain::draw(
            pen,
            proposed.unwrap_or(document.level()),
            document.game(),
            if is_active { 0.3 } else { 0.08 },
        );
    }
    if editor.settings.view.grid {
        let ((mut lattice, area), shift) = (document.level().lattice(document.surface()), input::parallax(editor));
        lattice.origin = Pair::new(lattice.origin.x + shift.x, lattice.origin.y + shift.y);
        pen.grid(lattice, area);
    }
    let level = pen.rect_of(document.level().terrain.area());
    pen.painter.rect_stroke(level, 0, (1.0, theme::HOVER), egui::StrokeKind::Outside);
    let (seen, grips) = (level.intersect(pen.painter.clip_rect()).center(), level.expand(6.0));
    for x in [grips.left(), grips.right()] {
        pen.painter.rect_filled(
            egui::Rect::from_center_size(egui::pos2(x, seen.y), egui::vec2(4.0, 28.0)),
            2,
            theme::QUIET,
        );
    }
    for y in [grips.top(), grips.bottom()] {
        pen.painter.rect_filled(
            egui::Rect::from_center_size(egui::pos2(seen.x, y), egui::vec2(28.0, 4.0)),
            2,
            theme::QUIET,
        );
    }
}
