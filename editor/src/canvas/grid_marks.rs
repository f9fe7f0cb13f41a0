//! The cells of the active grid, terrain whose own art is hidden, and the level's edges with their grips.

use ledge_format::{
    Game, Glyph, Level, Pair, Shape,
    edit::{Lattice, Region, Surface},
};
use ledge_sim::ColliderKind;
use ledge_stage::overlay::LEGEND;

use super::{input, pen::Pen, simulation_marks::colour};
use crate::{session::Editor, ui::theme};

/// With more cells than this in view, their outlines would run together.
const MOST_BARE_CELLS: u64 = 60_000;

/// `proposed` is the level as a click would leave it.
pub fn draw(pen: &Pen, editor: &Editor, proposed: Option<&Level>) {
    let document = &editor.tab().document;
    let is_active = document.surface() == Surface::Terrain;
    let is_bare = if is_active { document.level().settings.hide_terrain } else { editor.settings.view.highlight_layer };
    if is_bare {
        bare_terrain(pen, proposed.unwrap_or(document.level()), document.game(), if is_active { 0.3 } else { 0.08 });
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

/// Shows where each material lies, in the colours of the colliders' legend.
fn bare_terrain(pen: &Pen, level: &Level, game: &Game, tint: f32) {
    let visible = pen.camera.visible().intersection(level.terrain.area());
    if visible.size().cells() > MOST_BARE_CELLS {
        return;
    }
    for material in game.all_materials().iter().filter(|material| material.glyph != Glyph::AIR) {
        let kind = match material.shape {
            Shape::OneWay => ColliderKind::OneWay,
            Shape::Spikes => ColliderKind::Spikes,
            Shape::Ladder => ColliderKind::Ladder,
            Shape::Empty => ColliderKind::Cover,
            _ => ColliderKind::Solid,
        };
        let ink = LEGEND.iter().find(|(other, ..)| *other == kind).map_or(theme::BRIGHT, |(.., ink)| colour(*ink));
        let cells = Region::matching(visible, |cell| level.terrain.get(cell) == Some(material.glyph));
        pen.region(&cells, Lattice::default(), ink, tint);
    }
}
