//! Drawing marks over the level, in the level's own coordinates.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use ledge_format::{
    Area, Cell, Point,
    edit::{Lattice, Region},
};
use lucide_icons::Icon;

use crate::{document::Footprint, session::Camera, ui::theme};

/// Cells smaller than this, in points, get no grid.
const LEAST_GRID_CELL: f64 = 7.0;
/// A region with more runs than this in view is shown by its bounds.
const MOST_RUNS: usize = 12_000;
/// An outline of more pieces than this would hide what it is drawn round. A stronger tint stands for it.
const MOST_OUTLINE_PIECES: usize = 4_000;

pub struct Pen {
    pub painter: Painter,
    pub camera: Camera,
}

impl Pen {
    pub fn new(painter: Painter, camera: Camera) -> Self {
        Self { painter, camera }
    }

    pub fn at(&self, point: Point) -> Pos2 {
        self.camera.screen_from_level(point)
    }

    /// A length in tiles, in points.
    pub fn length(&self, tiles: f64) -> f32 {
        (tiles * self.camera.zoom()) as f32
    }

    pub fn rect_of(&self, area: Area) -> Rect {
        Rect::from_min_max(self.at(area.min.corner()), self.at(area.end.corner()))
    }

    pub fn box_of(&self, footprint: Footprint) -> Rect {
        Rect::from_min_max(self.at(footprint.at), self.at(footprint.end()))
    }

    /// The cells of a grid that are in view.
    fn visible(&self, lattice: Lattice) -> Area {
        let [min, max] = [self.camera.screen().min, self.camera.screen().max]
            .map(|at| lattice.cell_at(self.camera.level_from_screen(at)));
        Area::spanning(min.offset(-1, -1), max.offset(1, 1))
    }

    pub fn grid(&self, lattice: Lattice, area: Area) {
        let area = area.intersection(self.visible(lattice));
        if lattice.cell.x.min(lattice.cell.y) * self.camera.zoom() < LEAST_GRID_CELL || area.is_empty() {
            return;
        }
        let corner = |x, y| self.at(lattice.corner_of(Cell::new(x, y)));
        let (min, max) = (corner(area.min.x, area.min.y), corner(area.end.x, area.end.y));
        let stroke = Stroke::new(1.0 / self.painter.pixels_per_point(), theme::GRID);
        (area.min.x..=area.end.x).for_each(|x| _ = self.painter.vline(corner(x, 0).x, min.y..=max.y, stroke));
        (area.min.y..=area.end.y).for_each(|y| _ = self.painter.hline(min.x..=max.x, corner(0, y).y, stroke));
    }

    /// Fills boxes as one mesh, which shows no seams between them and is far quicker than as many shapes.
    pub fn tint(&self, boxes: impl IntoIterator<Item = Rect>, colour: Color32) {
        let mut mesh = egui::Mesh::default();
        boxes.into_iter().for_each(|rect| mesh.add_colored_rect(rect, colour));
        self.painter.add(mesh);
    }

    /// Outlines some cells, and tints them that strongly.
    pub fn region(&self, cells: &Region, lattice: Lattice, colour: Color32, tint: f32) {
        let (visible, Some(bounds)) = (self.visible(lattice), cells.bounds()) else { return };
        let is_intricate = cells.runs_within(visible).nth(MOST_RUNS).is_some();
        let cells = if is_intricate { bounds.intersection(visible).into() } else { cells.within(visible) };
        let (mut outline, mut tint) = (cells.outline(), tint);
        if outline.len() > MOST_OUTLINE_PIECES {
            (outline, tint) = (Vec::new(), tint.max(0.35));
        }
        let corner = |cell| self.at(lattice.corner_of(cell));
        let blocks = cells.blocks().map(|block| Rect::from_min_max(corner(block.min), corner(block.end)));
        self.tint(blocks, colour.gamma_multiply(tint));
        for stroke in [Stroke::new(3.0, theme::SHADE), Stroke::new(1.0, colour)] {
            self.painter.extend(outline.iter().map(|ends| Shape::line_segment(ends.map(corner), stroke)));
        }
    }

    /// A dashed line. Only as much of it as can be in view is worked out.
    pub fn dashed(&self, points: &[Pos2], colour: Color32) {
        let stroke = Stroke::new(1.5, colour);
        for ends in points.windows(2).filter(|ends| Rect::from_points(ends).intersects(self.painter.clip_rect())) {
            if ends[0].distance(ends[1]) > 4_000.0 {
                self.painter.line_segment([ends[0], ends[1]], stroke);
            } else {
                self.painter.extend(Shape::dashed_line(ends, stroke, 6.0, 4.0));
            }
        }
    }

    /// An icon on a dark disc.
    pub fn badge(&self, at: Pos2, icon: Icon, colour: Color32) {
        self.painter.circle_filled(at, 9.0, theme::BACKDROP.gamma_multiply(0.8));
        self.painter.text(at, Align2::CENTER_CENTER, icon.unicode(), theme::icon_font(12.0), colour);
    }

    /// Small text on a dark plate, placed by `anchor`.
    pub fn label(&self, at: Pos2, anchor: Align2, text: &str, colour: Color32) {
        let galley = self.painter.layout_no_wrap(text.into(), theme::small_font(), colour);
        let plate = anchor.anchor_size(at, galley.size() + vec2(10.0, 4.0));
        self.painter.rect_filled(plate, theme::RADIUS - 1, theme::BACKDROP.gamma_multiply(0.8));
        self.painter.galley(plate.center() - galley.size() / 2.0, galley, colour);
    }

    /// Text beside the pointer, on the side where there is room.
    pub fn caption(&self, pointer: Pos2, text: &str) {
        let room = self.painter.clip_rect();
        let (is_right, is_low) = (pointer.x > room.right() - 180.0, pointer.y > room.bottom() - 48.0);
        let side = |is_far| if is_far { (egui::Align::Max, -1.0) } else { (egui::Align::Min, 1.0) };
        let ((align_x, x), (align_y, y)) = (side(is_right), side(is_low));
        self.label(room.clamp(pointer) + Vec2::new(x, y) * 16.0, Align2([align_x, align_y]), text, theme::BRIGHT);
    }
}
