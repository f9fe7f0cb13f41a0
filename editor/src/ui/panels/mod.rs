//! The panels beside and under the canvas.

mod connections;
pub mod history;
pub mod inspector;
pub mod layers;
pub mod levels;
pub mod outliner;
pub mod palette;
pub mod problems;
mod terrain;
mod tile_materials;
pub mod tiles;
pub mod versions;

use egui::{Align, Layout, Sense, Ui};
use egui_extras::TableBuilder;

/// A table that fills its panel, and whose rows can be clicked.
pub fn table<'a>(ui: &'a mut Ui, name: &str) -> TableBuilder<'a> {
    let table = TableBuilder::new(ui).id_salt(name).striped(true).sense(Sense::click()).auto_shrink(false);
    table.min_scrolled_height(0.0).cell_layout(Layout::left_to_right(Align::Center))
}

/// Text for a cell of a table, cut short if need be.
pub fn cell(ui: &mut Ui, text: impl Into<egui::WidgetText>) {
    ui.add(egui::Label::new(text).truncate());
}
