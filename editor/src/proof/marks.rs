//! The prover's marks on the canvas: the route and its slack, the ground within reach, and all that is wrong.

use egui::{Align2, Color32, Pos2, Shape, Stroke, StrokeKind, vec2};
use ledge_format::{Area, Cell, Point};
use ledge_prover::{Impossible, Jump, Obstacle, Route, Verdict};
use lucide_icons::Icon;

use super::{Details, Floor, arcs};
use crate::{canvas::Pen, session::Editor, ui::theme};

/// The least slack of each colour, in ticks, with its name in the legend.
pub const SLACKS: [(u32, &str, Color32); 4] =
    [(12, "12+", theme::GOOD), (7, "7–11", theme::FAIR), (3, "3–6", theme::TIGHT), (0, "0–2", theme::ERROR)];

/// Below this zoom, in points to a tile, words would hide what they are about.
const LEAST_LABEL_ZOOM: f64 = 11.0;
/// With more marks of one kind in view, they would be mere noise.
const MOST_MARKS: usize = 4_000;
/// With more things out of reach in view, their pins would bury them. They are tinted instead.
const MOST_PINS: usize = 150;
/// How near the pointer must be to a jump for its numbers to show, in points.
const HOVER_DISTANCE: f32 = 9.0;

/// `pointer` is where the designer points at the level, if they do.
pub fn draw(pen: &Pen, editor: &mut Editor, pointer: Option<Pos2>) {
    if let Some(at) = pointer.filter(|_| editor.settings.view.jump_arcs) {
        arcs::draw(pen, editor, at);
    }
    let Some(report) =
        editor.standing().filter(|standing| !standing.is_pending()).and_then(|standing| standing.report.as_ref())
    else {
        return;
    };
    let view = &editor.settings.view;
    if let Some(details) = &report.details {
        if view.reachable_ground {
            draw_floors(pen, &details.ground, theme::REACH);
        }
        if view.proof_route {
            let lift = editor.tab().document.game().player.body.y as f32 / 2.0;
            draw_route(pen, &details.route, lift, pointer.filter(|_| !editor.toolbox.is_busy()));
        }
        draw_findings(pen, editor, details);
    }
    match &report.verdict {
        Verdict::Impossible(reason) => draw_obstacle(pen, reason),
        Verdict::Unknown(search) => {
            pin(pen, search.furthest, Icon::CircleQuestionMark, "The search came this far", theme::WARNING)
        }
        Verdict::Proven(_) => {}
    }
}

/// A line through `points` of the player's feet, raised by `lift`. Only what is in view is drawn.
pub(super) fn draw_path(pen: &Pen, points: &[[f32; 2]], lift: f32, stroke: Stroke) {
    let (room, mut line) = (pen.painter.clip_rect().expand(pen.length(4.0) + 4.0), Vec::<Pos2>::new());
    let flush = |line: &mut Vec<Pos2>| {
        if line.len() > 1 {
            let shade = theme::SHADE.gamma_multiply(f32::from(stroke.color.a()) / 400.0);
            pen.painter.add(Shape::line(line.clone(), Stroke::new(stroke.width + 2.0, shade)));
            pen.painter.add(Shape::line(line.clone(), stroke));
        }
        line.clear();
    };
    for at in points.iter().map(|point| on_screen(pen, *point, lift)) {
        match line[..] {
            _ if !room.contains(at) => flush(&mut line),
            [.., last] if last.distance(at) < 1.5 => {}
            // A line that doubles back on itself would get a spike for a corner.
            [.., before, last] if (last - before).dot(at - last) < 0.0 => {
                flush(&mut line);
                line.extend([last, at]);
            }
            _ => line.push(at),
        }
    }
    flush(&mut line);
}

pub(super) fn on_screen(pen: &Pen, [x, y]: [f32; 2], lift: f32) -> Pos2 {
    pen.at(Point::new(x.into(), (y - lift).into()))
}

fn colour_of(jump: &Jump) -> Color32 {
    SLACKS.iter().find(|(least, ..)| jump.slack() >= *least).map_or(theme::ERROR, |(.., colour)| *colour)
}

fn draw_route(pen: &Pen, route: &Route, lift: f32, pointer: Option<Pos2>) {
    let (mut from, plain) = (0, Stroke::new(1.5, theme::BRIGHT.gamma_multiply(0.4)));
    for jump in &route.jumps {
        draw_path(pen, &route.points[from.min(jump.points.start)..=jump.points.start], lift, plain);
        from = jump.points.end;
    }
    draw_path(pen, &route.points[from..], lift, plain);

    let mut hovered = None;
    for jump in &route.jumps {
        let (points, colour) = (&route.points[jump.points.start..=jump.points.end], colour_of(jump));
        let on_screen = points.iter().map(|point| on_screen(pen, *point, lift));
        let is_hovered = hovered.is_none()
            && pointer.is_some_and(|at| on_screen.clone().any(|point| point.distance(at) < HOVER_DISTANCE));
        draw_path(pen, points, lift, Stroke::new(if is_hovered { 3.5 } else { 2.0 }, colour));
        let Some(top) = on_screen.clone().min_by(|a, b| a.y.total_cmp(&b.y)) else { continue };
        if is_hovered {
            hovered = Some((jump, top));
        } else if pen.camera.zoom() >= LEAST_LABEL_ZOOM && pen.painter.clip_rect().contains(top) {
            on_screen.take(1).for_each(|takeoff| _ = pen.painter.circle(takeoff, 2.5, colour, (1.0, theme::SHADE)));
            // Easy jumps need no number.
            if jump.slack() < SLACKS[0].0 {
                pen.label(top - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, &jump.slack().to_string(), colour);
            }
        }
    }
    for hit in route.hits.iter().take(MOST_MARKS) {
        pen.badge(on_screen(pen, route.points[*hit], lift), Icon::HeartCrack, theme::ERROR);
    }
    if let Some((jump, top)) = hovered {
        let ticks = |ticks: u32| format!("{ticks}{}", if ticks == Jump::MOST_TICKS { "+" } else { "" });
        let words = match jump.slack() {
            0 => "This jump needs the exact tick".to_owned(),
            _ => format!("Can be {} ticks early or {} late", ticks(jump.early_ticks), ticks(jump.late_ticks)),
        };
        pen.label(top - vec2(0.0, 6.0), Align2::CENTER_BOTTOM, &words, colour_of(jump));
    }
}

/// A bright edge on each of `floors`, which are in the order of their rows, and a glow above it.
fn draw_floors(pen: &Pen, floors: &[Floor], colour: Color32) {
    let visible = pen.camera.visible();
    let rows = floors[floors.partition_point(|floor| floor.run.end.y < visible.min.y)..]
        .iter()
        .take_while(|floor| floor.run.min.y < visible.end.y);
    let mut glow = egui::Mesh::default();
    for floor in
        rows.filter(|floor| floor.run.min.x < visible.end.x && visible.min.x < floor.run.end.x).take(MOST_MARKS)
    {
        let (rect, first) = (pen.rect_of(floor.run), glow.vertices.len() as u32);
        for (offset, strength) in [(-pen.length(0.7).max(2.0), 0.0), (-1.0, 0.6), (-1.0, 1.0), (2.0, 1.0)] {
            for (x, drop) in [rect.left(), rect.right()].into_iter().zip(floor.drops) {
                let at = egui::pos2(x, rect.bottom() + pen.length(drop) + offset);
                glow.colored_vertex(at, colour.gamma_multiply(strength));
            }
        }
        for corner in [first, first + 1, first + 4, first + 5] {
            glow.add_triangle(corner, corner + 1, corner + 2);
        }
    }
    pen.painter.add(glow);
}

/// An icon over `cell`, with words above it where they can be read.
fn pin(pen: &Pen, cell: Cell, icon: Icon, words: &str, colour: Color32) {
    let at = pen.rect_of(Area::spanning(cell, cell)).center_top() - vec2(0.0, 12.0);
    if pen.painter.clip_rect().expand(120.0).contains(at) {
        pen.badge(at, icon, colour);
        if pen.camera.zoom() >= LEAST_LABEL_ZOOM {
            pen.label(at - vec2(0.0, 11.0), Align2::CENTER_BOTTOM, words, colour);
        }
    }
}

fn ring(pen: &Pen, area: Area, colour: Color32) {
    let rect = pen.rect_of(area).expand(2.0);
    pen.painter.rect(rect, theme::RADIUS, colour.gamma_multiply(0.14), (1.5, colour), StrokeKind::Outside);
}

fn draw_findings(pen: &Pen, editor: &Editor, Details { findings, trap_floors, .. }: &Details) {
    draw_floors(pen, trap_floors, theme::WARNING);
    for trap in &findings.traps {
        pin(pen, trap.at, Icon::TriangleAlert, "Trap", theme::WARNING);
    }
    for entrance in findings.entrances.iter().take(MOST_MARKS) {
        let (icon, words) = match entrance.verdict {
            Verdict::Impossible(_) => (Icon::Ban, "No exit from here"),
            _ => (Icon::CircleQuestionMark, "Not proven from here"),
        };
        ring(pen, Area::spanning(entrance.at, entrance.at), theme::WARNING);
        pin(pen, entrance.at, icon, words, theme::WARNING);
    }
    let (document, visible) = (&editor.tab().document, pen.camera.visible());
    let in_view = document.places().within(visible).take(MOST_MARKS);
    let lost = in_view.filter(|(id, _)| findings.unreachable.binary_search(id).is_ok());
    let lost: Vec<_> = lost.map(|(_, footprint)| footprint.at.cell()).collect();
    if lost.len() > MOST_PINS {
        let boxes = lost.iter().map(|cell| pen.rect_of(Area::spanning(*cell, *cell)).expand(0.5));
        return pen.tint(boxes, theme::WARNING.gamma_multiply(0.6));
    }
    for cell in lost {
        ring(pen, Area::spanning(cell, cell), theme::WARNING);
        pin(pen, cell, Icon::Ban, "Out of reach", theme::WARNING);
    }
}

fn draw_obstacle(pen: &Pen, Impossible { obstacle, nearest }: &Impossible) {
    let Some(cell) = obstacle.cell() else { return };
    let words = match obstacle {
        Obstacle::Ledge(_) => "Too high",
        Obstacle::Gap(_) => "Too far",
        Obstacle::Door { .. } => "Locked for good",
        Obstacle::WiredDoor { .. } => "Shut for good",
        Obstacle::Walls(_) | Obstacle::NoExit => "Walled off",
    };
    let [from, to] = [*nearest, cell].map(|cell| Area::spanning(cell, cell));
    pen.dashed(&[from, to].map(|area| pen.rect_of(area).center()), theme::ERROR);
    ring(pen, from, theme::REACH);
    ring(pen, to, theme::ERROR);
    pin(pen, cell, Icon::Ban, words, theme::ERROR);
    if pen.camera.zoom() >= LEAST_LABEL_ZOOM {
        pen.label(
            pen.rect_of(from).center_bottom() + vec2(0.0, 7.0),
            Align2::CENTER_TOP,
            "Nearest reachable",
            theme::REACH,
        );
    }
}
