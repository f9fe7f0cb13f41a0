//! The shapes of terrain as small pictures, and a row of them to choose a material's form from.

use egui::{Color32, Pos2, Rect, Sense, Stroke, Ui, Vec2};
use ledge_format::{Material, Materials, Shape};
use ledge_render::theme::plain_colour;

use super::{theme, widgets};
use crate::names;

/// How much of their cell spikes fill.
const SPIKES: f32 = 9.0 / 16.0;

/// The part of `cell` that meets bodies, clockwise.
pub fn outline(shape: Shape, cell: Rect) -> Vec<Pos2> {
    let [left, right] = shape.slope().unwrap_or([2, 2]).map(|height| 1.0 - f32::from(height) / 2.0);
    let [x, y] = shape.points().unwrap_or_default();
    let span = |step: i32| [if step < 0 { 1.0 - SPIKES } else { 0.0 }, if step > 0 { SPIKES } else { 1.0 }];
    let ([west, east], [north, south]) = (span(x), if shape == Shape::OneWay { [0.0, 0.25] } else { span(y) });
    let mut corners = vec![[west, north + left], [east, north + right], [east, south], [west, south]];
    corners.dedup();
    corners.pop_if(|last| *last == [west, north + left]);
    corners.into_iter().map(|share| cell.lerp_inside(Vec2::from(share))).collect()
}

/// Paints a shape in `cell`. Spikes are a point, which shows the way that they face.
pub fn paint(ui: &Ui, shape: Shape, cell: Rect, fill: Color32, stroke: Stroke) {
    let corners = match shape.points() {
        Some([x, y]) => {
            let forwards = Vec2::new(x as f32, y as f32) * cell.width() / 2.0;
            [forwards, -forwards - forwards.rot90(), -forwards + forwards.rot90()]
                .map(|step| cell.center() + step)
                .into()
        }
        None => outline(shape, cell),
    };
    ui.painter().add(egui::Shape::convex_polygon(corners, fill, stroke));
}

/// The colour that marks a material, pale enough to show on the level and on tiles.
pub fn tint(material: &Material) -> Color32 {
    let [red, green, blue, _] = plain_colour(&material.kind).0;
    Color32::from_rgb(red, green, blue).lerp_to_gamma(theme::BRIGHT, 0.25)
}

/// What designers call a material, whatever its form.
pub fn family_label(material: &Material, materials: &Materials) -> String {
    names::label(&material.family.as_ref().and_then(|name| materials.named(name)).unwrap_or(material).name)
}

/// A button for each form of the same material as `material`, with `chosen` lit. Returns the one that was clicked.
pub fn form_buttons<'a>(
    ui: &mut Ui,
    material: &Material,
    materials: &'a Materials,
    chosen: Option<Shape>,
) -> Option<&'a Material> {
    let mut clicked = None;
    ui.spacing_mut().item_spacing.x = 2.0;
    for form in materials.iter().filter(|form| form.family == material.family) {
        let name = match form.shape {
            Shape::Full => "Whole block".into(),
            Shape::Spikes => "Pointing up".into(),
            shape => names::label(shape.form_name()),
        };
        let is_chosen = chosen == Some(form.shape);
        let response = widgets::clickable(ui, Vec2::splat(theme::ROW), Sense::click(), &name, is_chosen);
        widgets::highlight(ui, &response, is_chosen);
        let colour = if is_chosen || response.hovered() { theme::BRIGHT } else { theme::QUIET };
        paint(ui, form.shape, response.rect.shrink(5.0), colour, Stroke::NONE);
        if response.on_hover_text(format!("{name}: {} in the file", form.glyph)).clicked() {
            clicked = Some(form);
        }
    }
    clicked
}
