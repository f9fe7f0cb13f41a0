//! The rulers along the canvas. Dragging on one selects whole columns or rows, to insert or delete.

use egui::{Align2, CursorIcon, FontId, Pos2, Rangef, Rect, Sense, Ui, Vec2};
use ledge_format::{Area, Cell, Point};

use crate::{
    commands::Command,
    session::Editor,
    ui::{menus, theme, widgets},
};

/// The width of the left ruler and the height of the top one.
pub const THICKNESS: Vec2 = Vec2::new(26.0, 16.0);

pub fn show(ui: &mut Ui, editor: &mut Editor, whole: Rect) {
    let canvas = editor.tab().camera.screen();
    ui.painter().rect_filled(whole.with_max_y(canvas.top()), 0, theme::RAISED);
    ui.painter().rect_filled(whole.with_max_x(canvas.left()), 0, theme::RAISED);
    ruler(ui, editor, whole.with_min_x(canvas.left()).with_max_y(canvas.top()), 0);
    ruler(ui, editor, whole.with_min_y(canvas.top()).with_max_x(canvas.left()), 1);
}

/// `axis` is 0 for the ruler of columns, and 1 for that of rows.
fn ruler(ui: &mut Ui, editor: &mut Editor, rect: Rect, axis: usize) {
    let (camera, level) = (editor.tab().camera, editor.tab().document.level().terrain.area());
    let along = |cell: Cell| [cell.x, cell.y][axis];
    let line_at = |at: Pos2| along(camera.level_from_screen(at).cell()).clamp(0, along(level.end) - 1);
    let strip = |first: i32, end: i32| {
        let [from, to] = [first, end].map(|line| camera.screen_from_level(Point::new(line.into(), line.into()))[axis]);
        let span = Rangef::new(from, to);
        if axis == 0 {
            Rect::from_x_y_ranges(span, rect.y_range())
        } else {
            Rect::from_x_y_ranges(rect.x_range(), span)
        }
    };

    let painter = ui.painter_at(rect);
    let selected = editor.tab().document.selection().cells.bounds();
    if let Some(area) = selected {
        painter.rect_filled(strip(along(area.min), along(area.end)), 0, theme::SELECTION.gamma_multiply(0.25));
    }
    let pointed = along(editor.toolbox.pointer().at.cell());
    painter.rect_filled(strip(pointed, pointed + 1), 0, theme::ACCENT.gamma_multiply(0.3));
    let steps = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000];
    let step = steps.into_iter().find(|step| f64::from(*step) * camera.zoom() >= [30.0, 20.0][axis]).unwrap_or(5000);
    let visible = camera.visible().intersection(level);
    for line in (along(visible.min) / step * step..along(visible.end)).step_by(step as usize) {
        painter.text(
            strip(line, line + 1).center(),
            Align2::CENTER_CENTER,
            line,
            FontId::proportional(9.5),
            theme::QUIET,
        );
    }

    let (name, cursor, commands) = [
        ("Columns", CursorIcon::ResizeSouth, menus::RESHAPE_COLUMNS),
        ("Rows", CursorIcon::ResizeEast, menus::RESHAPE_ROWS),
    ][axis];
    let response = widgets::name(ui.interact(rect, ui.make_persistent_id(name), Sense::CLICK | Sense::DRAG), name)
        .on_hover_cursor(cursor);
    let origin = ui.input(|input| input.pointer.press_origin().filter(|_| input.pointer.primary_down()));
    if let Some(at) = response.interact_pointer_pos() {
        let is_outside_selection =
            selected.is_none_or(|area| !(along(area.min)..along(area.end)).contains(&line_at(at)));
        if let Some(from) = origin.or((response.secondary_clicked() && is_outside_selection).then_some(at)) {
            let (from, to, last) = (line_at(from), line_at(at), level.end.offset(-1, -1));
            let area = if axis == 0 {
                Area::spanning(Cell::new(from, 0), Cell::new(to, last.y))
            } else {
                Area::spanning(Cell::new(0, from), Cell::new(last.x, to))
            };
            if editor.tab().document.selection().cells != area.into() {
                editor.perform("Select", move |document| document.select(document.selection_over(&area.into())));
            }
        }
    }
    response.context_menu(|ui| menus::groups(ui, editor, &[commands, &[Command::Deselect]]));
    response.on_hover_text_at_pointer(format!(
        "Drag to select {}. Right click to insert or delete them.",
        name.to_lowercase()
    ));
}
