//! A tileset's sheet on screen: painting it with its cuts, and finding its tiles.

use egui::{Rect, Stroke, TextureHandle, Ui, Vec2, pos2, vec2};
use ledge_format::{Cell, Size, art::Tileset};

use super::theme;

/// A tileset's sheet, as it lies on screen.
pub struct Sheet<'a> {
    pub tileset: &'a Tileset,
    pub pixels: Size,
    pub rect: Rect,
}

impl Sheet<'_> {
    fn scale(&self) -> f32 {
        self.rect.width() / self.pixels.width as f32
    }

    pub fn cell_at(&self, at: egui::Pos2) -> Cell {
        let (Tileset { tile_size, margin, spacing, .. }, count) = (self.tileset, self.tileset.tiles_on(self.pixels));
        let pixel = (at - self.rect.min) / self.scale() - Vec2::splat(*margin as f32);
        let along = |pixel: f32, tile: i32, count: i32| (pixel as i32 / (tile + *spacing as i32)).min(count - 1).max(0);
        Cell::new(along(pixel.x, tile_size.width, count.width), along(pixel.y, tile_size.height, count.height))
    }

    pub fn index_of(&self, cell: Cell) -> u32 {
        (cell.y * self.tileset.tiles_on(self.pixels).width + cell.x) as u32
    }

    pub fn rect_of(&self, index: u32) -> Option<Rect> {
        let ([x, y], Size { width, height }) = (self.tileset.corner_on(self.pixels, index)?, self.tileset.tile_size);
        Some(Rect::from_min_size(
            self.rect.min + vec2(x as f32, y as f32) * self.scale(),
            vec2(width as f32, height as f32) * self.scale(),
        ))
    }

    /// Paints it, with lines of that colour where it is cut.
    pub fn paint(&self, ui: &Ui, picture: &TextureHandle, lines: egui::Color32) {
        ui.painter().rect_filled(self.rect, 0, theme::CONTROL);
        ui.painter().image(picture.id(), self.rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), theme::BRIGHT);
        let (count, stroke) = (self.tileset.tiles_on(self.pixels), Stroke::new(1.0, lines));
        if self.rect_of(0).is_none_or(|tile| tile.size().min_elem() < 4.0) {
            return;
        }
        // Tiles with no gap between them share their lines.
        let sides = if self.tileset.spacing > 0 { 2 } else { 1 };
        for tile in (0..count.width).filter_map(|x| self.rect_of(x as u32)) {
            [tile.right(), tile.left()][..sides]
                .iter()
                .for_each(|x| _ = ui.painter().vline(*x, self.rect.y_range(), stroke));
        }
        for tile in (0..count.height).filter_map(|y| self.rect_of(self.index_of(Cell::new(0, y)))) {
            [tile.bottom(), tile.top()][..sides]
                .iter()
                .for_each(|y| _ = ui.painter().hline(self.rect.x_range(), *y, stroke));
        }
    }
}
