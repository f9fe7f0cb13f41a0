//! What floats over the canvas: the minimap, the verdict, the colliders' legend and notices.

use std::time::Instant;

use egui::{Align2, Area, Context, Id, Label, Order, Rect, RichText, Sense, StrokeKind, Ui, Vec2, vec2};
use ledge_format::Point;
use ledge_stage::overlay::{LEGEND, MARKS};
use lucide_icons::Icon;

use super::{gpu, simulation_marks::colour};
use crate::{
    session::{Editor, TabState},
    ui::{pictures::Pictures, theme, widgets},
};

/// The most room that the minimap takes, in points.
const MINIMAP: Vec2 = vec2(176.0, 110.0);
const MARGIN: f32 = 10.0;

/// A card at one side or corner of the canvas. Clicks go through it unless it is `interactable`.
pub(super) fn card(
    ctx: &Context,
    name: &str,
    canvas: Rect,
    corner: Align2,
    interactable: bool,
    fill: impl FnOnce(&mut Ui),
) {
    let area = Area::new(Id::unique(name)).order(Order::Middle).interactable(interactable).constrain(false);
    area.pivot(corner).fixed_pos(corner.pos_in_rect(&canvas.shrink(MARGIN))).show(ctx, |ui| {
        let frame = if interactable { theme::card().inner_margin(3) } else { theme::card() };
        frame.show(ui, fill);
    });
}

pub fn show(ctx: &Context, editor: &mut Editor, pictures: &mut Pictures, canvas: Rect) {
    let level = editor.tab().document.level().terrain.area();
    // With the whole level in view, a map of it would only be in the way.
    if editor.settings.view.minimap
        && editor.tab().camera.visible().intersection(level) != level
        && canvas.width() > 2.0 * MINIMAP.x
    {
        card(ctx, "minimap", canvas, Align2::RIGHT_TOP, true, |ui| minimap(ui, editor, pictures));
    }
    card(ctx, "verdict", canvas, Align2::LEFT_TOP, true, |ui| crate::proof::badge::show(ui, editor));
    if editor.settings.view.colliders {
        card(ctx, "legend", canvas, Align2::LEFT_BOTTOM, false, |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 16.0);
            for (name, line) in LEGEND.map(|(_, name, line)| (name, line)).into_iter().chain(MARKS) {
                ui.horizontal(|ui| {
                    let (swatch, _) = ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover());
                    ui.painter().rect(swatch, 2, colour(line.with_w(0.25)), (1.0, colour(line)), StrokeKind::Inside);
                    ui.small(name);
                });
            }
        });
    }

    editor.notice.take_if(|notice| notice.until <= Instant::now());
    if let Some(notice) = &editor.notice {
        ctx.request_repaint_after(notice.until.saturating_duration_since(Instant::now()));
    }
    let notice = editor.notice.as_ref().map(|notice| (notice.text.clone(), notice.is_warning));
    let hint = ctx
        .input(|input| !input.raw.hovered_files.is_empty())
        .then(|| ("Drop levels to open them, images to add them, or runs to see them".into(), false));
    if let Some((text, is_warning)) =
        gpu::fault().map(|fault| (format!("The level cannot be drawn: {fault}"), true)).or(hint).or(notice)
    {
        card(ctx, "notice", canvas, Align2::CENTER_BOTTOM, false, |ui| {
            let (icon, colour) =
                if is_warning { (Icon::TriangleAlert, theme::WARNING) } else { (Icon::CircleCheck, theme::GOOD) };
            let galley =
                ui.painter().layout(text, theme::body_font(), theme::BRIGHT, (canvas.width() - 80.0).max(120.0));
            ui.horizontal(|ui| (ui.label(theme::icon(icon).color(colour)), ui.label(galley)));
        });
    }
}

fn minimap(ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures) {
    let (tab, level) = (editor.tab(), editor.tab().document.settled_level());
    let tiles = vec2(level.size().width as f32, level.size().height as f32);
    let scale = (MINIMAP / tiles).min_elem();
    let picture = pictures.minimap(editor, MINIMAP.x);
    let response = widgets::name(
        ui.allocate_response((tiles * scale).max(Vec2::splat(12.0)), Sense::CLICK | Sense::DRAG),
        "Minimap",
    );
    let map = Rect::from_center_size(response.rect.center(), tiles * scale);
    picture.map(|picture| widgets::paint_fitted(ui, &picture, map));
    let view = tab.camera.view();
    let [min, max] = [view.min, view.max].map(|corner| map.clamp(map.min + vec2(corner.x, corner.y) * scale));
    ui.painter().rect(
        Rect { min, max },
        1,
        theme::BRIGHT.gamma_multiply(0.08),
        (1.0, theme::BRIGHT),
        StrokeKind::Middle,
    );
    if let Some(at) = response.interact_pointer_pos() {
        let at = (map.clamp(at) - map.min) / scale;
        editor.tab_mut().camera.look_at(Point::new(at.x.into(), at.y.into()));
        ui.ctx().request_repaint();
    }
}

/// What stands in for the canvas of a level that is loading, or cannot be read.
pub fn not_open(ui: &mut Ui, editor: &mut Editor) {
    let (id, state) = (editor.tab().id, editor.tab().state.clone());
    ui.add_space(ui.available_height() * 0.3);
    ui.vertical_centered(|ui| {
        ui.set_max_width(520.0_f32.min(ui.available_width() - 32.0).max(0.0));
        let TabState::Unreadable(error) = state else {
            ui.weak(format!("Reading {}…", editor.tab().title()));
            if ui.button("Cancel").clicked() {
                editor.close(id);
            }
            return;
        };
        ui.label(theme::icon(Icon::FileX).font(theme::icon_font(36.0)).color(theme::ERROR));
        ui.label(RichText::new("This level cannot be read").heading().color(theme::BRIGHT));
        ui.add(Label::new(error.to_string()).wrap().selectable(true));
        ui.add_space(6.0);
        widgets::note(ui, "The file is left as it is. Mend it in a text editor, and it opens here by itself.");
    });
}
