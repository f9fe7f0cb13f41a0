//! Wires and their sockets, in the state that the preview gives them.

use egui::{Align2, Color32, Shape, Stroke, StrokeKind, Vec2};
use ledge_format::EntityId;
use lucide_icons::Icon;

use super::pen::Pen;
use crate::{
    session::Editor,
    tools::{
        Preview,
        wires::{self, Wire},
    },
    ui::theme,
};

/// Below this zoom, in points to a tile, wires would only be scribble.
const LEAST_ZOOM: f64 = 3.0;
const MOST_SOCKETS: usize = 1000;

pub fn draw(pen: &Pen, editor: &Editor, preview: &Preview) {
    if pen.camera.zoom() < LEAST_ZOOM {
        return;
    }
    let (document, visible) = (&editor.tab().document, pen.camera.visible());
    let world = editor.play().map(|play| play.show.world()).or(editor.tab().preview.shown());
    let colour_of = |source: &EntityId| {
        if world.is_some_and(|world| world.is_on(source)) { theme::GOOD } else { theme::WIRE }
    };
    let has_sockets = editor.toolbox.kit.tool.has_handles()
        && !document.reach.entities_locked
        && editor.toolbox.pointer().grab <= wires::WIDEST_GRAB;
    let pulled = preview.wire.as_ref().filter(|_| editor.toolbox.is_busy());

    for wire in wires::near(document, visible) {
        let is_selected = wire.is_selected(document);
        let colour = if pulled.is_none() && preview.wire.as_ref() == Some(&wire) {
            theme::ERROR
        } else {
            colour_of(&wire.source)
        };
        cable(pen, &wire, if is_selected { 2.5 } else { 1.5 }, colour);
        if is_selected && has_sockets && pulled.is_none() {
            pen.badge(pen.at(wire.at(0.5)), Icon::X, colour);
        }
    }
    let entities =
        document.places().within(visible).map(|(id, footprint)| (id, &document.level().entities[id], footprint));
    let is_marked = |entity: &ledge_format::Entity| entity.is_source() || (pulled.is_some() && entity.can_be_driven());
    for (id, entity, footprint) in entities.filter(|(_, entity, _)| has_sockets && is_marked(entity)).take(MOST_SOCKETS)
    {
        if entity.is_source() {
            let (at, colour) = (pen.at(wires::socket(footprint)), colour_of(id));
            pen.painter.circle(at, 6.5, theme::BACKDROP, (1.5, colour));
            if let Some(on) = world.and_then(|world| world.forced(id)) {
                pen.label(at - Vec2::Y * 10.0, Align2::CENTER_BOTTOM, if on { "held on" } else { "held off" }, colour);
            }
            pen.painter.circle_filled(at, if entity.wires().next().is_some() { 3.5 } else { 1.5 }, colour);
        } else {
            let is_aimed_at = pulled.is_some_and(|wire| wire.target.as_ref() == Some(id));
            let (edge, tint) = if is_aimed_at { ((2.5, theme::BRIGHT), 0.45) } else { ((1.5, theme::WIRE), 0.25) };
            let rect = pen.box_of(footprint).expand(3.0);
            pen.painter.rect(rect, theme::RADIUS, theme::WIRE.gamma_multiply(tint), edge, StrokeKind::Outside);
        }
    }
    if let Some(wire) = pulled {
        cable(pen, wire, 2.5, if wire.target.is_some() { theme::BRIGHT } else { theme::WIRE });
    }
}

/// A line with an arrowhead at the end that is driven.
fn cable(pen: &Pen, wire: &Wire, width: f32, colour: Color32) {
    let points: Vec<_> = wire.points().map(|point| pen.at(point)).collect();
    for stroke in [Stroke::new(width + 2.5, theme::SHADE), Stroke::new(width, colour)] {
        pen.painter.line(points.clone(), stroke);
    }
    let tip = pen.at(wire.at(1.0));
    let along: Vec2 = (tip - pen.at(wire.at(0.95))).normalized();
    let head = [along * 3.0, along * -8.0 + along.rot90() * 5.0, along * -8.0 - along.rot90() * 5.0];
    pen.painter.add(Shape::convex_polygon(head.map(|corner| tip + corner).into(), colour, (1.0, theme::SHADE)));
}
