//! What the editor draws on entities: outlines, paths, ranges, radii, handles and signs of trouble.

use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, emath::Rot2, pos2, vec2};
use ledge_format::{
    Area, Entity, Point, Problem,
    edit::Lattice,
    entity::{Mover, View},
};
use lucide_icons::Icon;

use super::pen::Pen;
use crate::{
    document::Footprint,
    session::Editor,
    tools::{
        Preview,
        handles::{self, Grip, Handle},
    },
    ui::{panels::problems, theme},
};

/// With more entities in view than this, marks on each would be mere noise.
const MOST_MARKED: usize = 3_000;
/// With more entities selected than this, their ranges and paths would bury the level.
const MOST_REACHES: usize = 200;
/// How far outside the view a mover may start and still have its path drawn, in tiles.
const PATH_MARGIN: i32 = 48;
/// Below this zoom, in points to a tile, badges would hide what they mark.
const LEAST_BADGE_ZOOM: f64 = 8.0;
/// The side of the smallest box that is outlined, in points.
const LEAST_OUTLINE: f32 = 6.0;

pub fn draw(pen: &Pen, editor: &Editor, preview: &Preview, problems: &[Problem]) {
    let document = &editor.tab().document;
    let (selection, visible) = (document.selection(), pen.camera.visible());
    pen.region(&selection.cells, Lattice::default(), theme::SELECTION, 0.1);

    let near =
        Area { min: visible.min.offset(-PATH_MARGIN, -PATH_MARGIN), end: visible.end.offset(PATH_MARGIN, PATH_MARGIN) };
    let handles = if editor.toolbox.kit.tool.has_handles() { handles::of_selection(document) } else { Vec::new() };
    let has_badges = pen.camera.zoom() >= LEAST_BADGE_ZOOM;
    for (id, footprint) in document.places().within(near).take(MOST_MARKED) {
        let (entity, is_selected) = (&document.level().entities[id], selection.entities.contains(id));
        if is_selected || preview.hovered.as_ref() == Some(id) {
            let colour = if is_selected { theme::SELECTION } else { theme::BRIGHT };
            outline(pen, entity, footprint, colour);
            if !is_selected || selection.entities.len() <= MOST_REACHES {
                reach(pen, entity, footprint, colour);
            }
        }
        let view = entity.view();
        super::room_marks::draw_entity(pen, editor, entity, &view, footprint);
        match view {
            View::Monster(_) | View::Spawner(_) if !is_selected && editor.settings.view.routes => {
                flight(pen, &view, theme::PATH.gamma_multiply(0.6))
            }
            View::Mover(mover) if !is_selected && editor.settings.view.routes => path(pen, &mover, theme::PATH),
            View::Light(light) if has_badges => {
                let [red, green, blue, _] = light.colour.0;
                pen.badge(pen.at(footprint.centre()), Icon::Lightbulb, Color32::from_rgb(red, green, blue));
            }
            _ => {}
        }
    }
    for ghost in &preview.ghosts[..preview.ghosts.len().min(MOST_MARKED)] {
        let Some(footprint) = Footprint::of(ghost, document.game()) else { continue };
        outline(pen, ghost, footprint, theme::BRIGHT.gamma_multiply(0.6));
        reach(pen, ghost, footprint, theme::BRIGHT.gamma_multiply(0.6));
    }
    let is_marked = |problem: &&Problem| {
        has_badges && !editor.toolbox.is_busy() && problem.cell.is_some_and(|cell| visible.contains(cell))
    };
    for problem in problems.iter().filter(is_marked).take(MOST_MARKED) {
        let (icon, colour) = problems::mark(problem.severity);
        let cell = problem.cell.unwrap_or_default();
        let at = pen.at(cell.offset(1, 0).corner()) + vec2(2.0, -2.0);
        pen.badge(at, icon, colour);
        if editor.toolbox.pointer().at.cell() == cell {
            pen.label(at - vec2(0.0, 12.0), Align2::CENTER_BOTTOM, &problem.message, colour);
        }
    }
    for handle in &handles {
        let owner =
            document.level().entities.get(&handle.entity).and_then(|entity| Footprint::of(entity, document.game()));
        draw_handle(pen, handle, pen.at(owner.map_or(handle.at, Footprint::centre)));
    }
    if let Some(feet) = editor.playtest.player_in(editor.tab().id) {
        let body = document.game().player.body;
        let rect = pen.box_of(Footprint { at: Point::new(feet.x - body.x / 2.0, feet.y - body.y), extent: body });
        pen.painter.rect(
            rect,
            theme::RADIUS,
            theme::GOOD.gamma_multiply(0.35),
            (1.5, theme::GOOD),
            StrokeKind::Outside,
        );
        pen.label(rect.center_top() - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, "player", theme::GOOD);
    }
}

fn outline(pen: &Pen, entity: &Entity, footprint: Footprint, colour: Color32) {
    let rect = pen.box_of(footprint).expand(1.0);
    // So small an outline would close up, and thousands of them are slow to draw.
    if rect.size().max_elem() < LEAST_OUTLINE {
        return pen.tint([rect], colour);
    }
    let turn =
        Rot2::from_angle(if let View::Prop(prop) = entity.view() { prop.rotation.to_radians() as f32 } else { 0.0 });
    let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
    let corners = corners.map(|corner| rect.center() + turn * (corner - rect.center()));
    for stroke in [Stroke::new(3.5, theme::SHADE), Stroke::new(1.5, colour)] {
        pen.painter.add(Shape::closed_line(corners.into(), stroke));
    }
}

/// Shows how far an entity acts: its range, path, radius or height.
fn reach(pen: &Pen, entity: &Entity, footprint: Footprint, colour: Color32) {
    let (rect, stroke) = (pen.box_of(footprint), Stroke::new(1.5, colour));
    let view = entity.view();
    flight(pen, &view, colour);
    match view {
        View::Monster(monster) => {
            let Some(range) = monster.range else { return };
            let [left, right] = [range.first, range.last + 1].map(|x| pen.at(Point::new(x.into(), 0.0)).x);
            pen.painter.rect_filled(
                Rect::from_x_y_ranges(left..=right, rect.y_range()),
                0,
                colour.gamma_multiply(0.12),
            );
            [left, right].into_iter().for_each(|x| _ = pen.painter.vline(x, rect.y_range(), stroke));
        }
        View::Mover(mover) => path(pen, &mover, colour),
        View::Light(light) => {
            _ = pen.painter.circle_stroke(rect.center(), pen.length(light.radius), (1.0, colour.gamma_multiply(0.7)))
        }
        View::Spring(spring) => {
            let top = rect.bottom() - pen.length(spring.height.into());
            pen.dashed(&[rect.center_top(), pos2(rect.center().x, top)], colour);
            pen.painter.hline(rect.x_range().expand(rect.width()), top, stroke);
        }
        _ => {}
    }
}

/// The path of a flying monster, or of those that a spawner releases.
fn flight(pen: &Pen, view: &View, colour: Color32) {
    let (at, path, is_loop) = match view {
        View::Monster(monster) => (&monster.at, &monster.path, monster.looping),
        View::Spawner(spawner) => (&spawner.at, &spawner.path, false),
        _ => return,
    };
    let stops = [at].into_iter().chain(path).chain(is_loop.then_some(at));
    let stops: Vec<_> = stops.map(|stop| pen.rect_of(Area::spanning(*stop, *stop)).center()).collect();
    pen.dashed(&stops, colour);
    stops.iter().skip(1).take(path.len()).for_each(|stop| _ = pen.painter.circle_filled(*stop, 2.5, colour));
}

/// A mover's path, over the area that it sweeps.
fn path(pen: &Pen, mover: &Mover, colour: Color32) {
    let stops = [&mover.at].into_iter().chain(&mover.path).chain(mover.looping.then_some(&mover.at));
    let boxes: Vec<_> = stops.map(|stop| pen.rect_of(Area::new(*stop, mover.size))).collect();
    for pair in boxes.windows(2) {
        let (left, right) = if pair[0].left() <= pair[1].left() { (pair[0], pair[1]) } else { (pair[1], pair[0]) };
        let mut swept = if left.top() <= right.top() {
            vec![
                left.left_top(),
                left.right_top(),
                right.right_top(),
                right.right_bottom(),
                right.left_bottom(),
                left.left_bottom(),
            ]
        } else {
            vec![
                left.left_top(),
                right.left_top(),
                right.right_top(),
                right.right_bottom(),
                left.right_bottom(),
                left.left_bottom(),
            ]
        };
        swept.dedup();
        let mut mesh = egui::Mesh::default();
        swept.iter().for_each(|corner| mesh.colored_vertex(*corner, colour.gamma_multiply(0.1)));
        (2..swept.len() as u32).for_each(|index| mesh.add_triangle(0, index - 1, index));
        pen.painter.add(mesh);
        pen.painter.rect_stroke(pair[1], 2, (1.0, colour.gamma_multiply(0.6)), StrokeKind::Inside);
    }
    pen.dashed(&boxes.iter().map(Rect::center).collect::<Vec<_>>(), colour);
}

fn draw_handle(pen: &Pen, handle: &Handle, owner: Pos2) {
    let (at, edge) = (pen.at(handle.at), Stroke::new(1.5, theme::BACKDROP));
    if matches!(handle.grip, Grip::Point | Grip::Link | Grip::Angle) {
        pen.dashed(&[owner, at], theme::SELECTION.gamma_multiply(if handle.is_offer { 0.4 } else { 1.0 }));
    }
    if handle.is_offer {
        pen.painter.circle(at, 6.0, theme::BACKDROP, (1.0, theme::SELECTION));
        for arm in [Vec2::X, Vec2::Y] {
            pen.painter.line_segment([at - arm * 3.0, at + arm * 3.0], (1.0, theme::SELECTION));
        }
    } else if matches!(handle.grip, Grip::Corner | Grip::Width | Grip::Drop | Grip::First | Grip::Last) {
        pen.painter.rect(Rect::from_center_size(at, Vec2::splat(9.0)), 2, theme::SELECTION, edge, StrokeKind::Outside);
    } else {
        pen.painter.circle(at, 5.0, theme::SELECTION, edge);
    }
}
