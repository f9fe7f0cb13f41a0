//! The steps that can be undone: those of the level, and those of the game's files.

use egui::{RichText, Ui};
use egui_extras::Column;

use super::{cell, table};
use crate::{
    document::History,
    session::Editor,
    ui::{theme, widgets},
};

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.columns_const(|[left, right]| {
        if let Some(done) = list(left, "This level", editor.tab().document.history()) {
            editor.travel_to(done);
        }
        if let Some(done) = list(right, "The game's files", &editor.game().history) {
            editor.travel_in_files(done);
        }
    });
}

/// Returns how many steps are to be done, if a row was clicked.
fn list<T>(ui: &mut Ui, title: &str, history: &History<T>) -> Option<usize> {
    widgets::heading(ui, title, |_| {});
    let (id, state) = (ui.make_persistent_id(title), history.state());
    let has_moved = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), state)) != state;
    let mut steps = table(ui, title).column(Column::exact(44.0)).column(Column::remainder().clip(true));
    if has_moved {
        steps = steps.scroll_to_row(history.done(), None).animate_scrolling(false);
    }
    let mut clicked = None;
    steps.body(|body| {
        body.rows(theme::ROW - 4.0, history.steps().len() + 1, |mut row| {
            let done = row.index();
            let label = RichText::new(done.checked_sub(1).map_or("As opened", |index| &history.steps()[index].label));
            row.set_selected(done == history.done());
            row.col(|ui| cell(ui, RichText::new(done.to_string()).weak()));
            row.col(|ui| cell(ui, if done > history.done() { label.weak().italics() } else { label }));
            clicked = clicked.or(row.response().clicked().then_some(done));
        });
    });
    clicked
}
