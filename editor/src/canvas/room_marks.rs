//! What players never see of rooms: areas, the names of doorways, and the screen of a player at the pointer.

use egui::{Align2, Color32, Rect, StrokeKind, vec2};
use glam::Vec2;
use ledge_format::{
    Area, Entity, Point,
    entity::{Exit, Framing, View},
};
use ledge_stage::camera::{Camera, Limits, Zone};

use super::pen::Pen;
use crate::{document::Footprint, session::Editor, ui::theme};

/// Below this zoom, in points to a tile, names would hide what they name.
const LEAST_LABEL_ZOOM: f64 = 8.0;

/// Outlines an entity that is an area, or names one that is a doorway.
pub fn draw_entity(pen: &Pen, editor: &Editor, entity: &Entity, view: &View, footprint: Footprint) {
    let rect = pen.box_of(footprint);
    let name = |at, anchor, text: &str, colour| {
        if pen.camera.zoom() >= LEAST_LABEL_ZOOM {
            pen.label(at, anchor, text, colour);
        }
    };
    let area = |text: &str, colour: Color32, tint| {
        pen.painter.rect_filled(rect, 0, colour.gamma_multiply(tint));
        let inner = rect.shrink(1.0);
        pen.dashed(
            &[inner.left_top(), inner.right_top(), inner.right_bottom(), inner.left_bottom(), inner.left_top()],
            colour,
        );
        name(rect.left_top() + vec2(3.0, 3.0), Align2::LEFT_TOP, text, colour);
    };
    let below = rect.center_bottom() + vec2(0.0, 3.0);
    match view {
        View::Trigger(_) => area("Trigger", theme::WIRE, 0.08),
        View::CameraZone(zone) if zone.framing == Framing::Lock => area("Camera: locked", theme::ZONE, 0.0),
        View::CameraZone(_) => area("Camera: bound", theme::ZONE, 0.0),
        View::Custom if is_unseen(editor, entity) => area(entity.type_name(), theme::QUIET, 0.08),
        View::Entrance(entrance) => name(below, Align2::CENTER_TOP, &printable(&entrance.name), theme::PATH),
        // It hangs lower, as the entrance that leads back often shares its cell.
        View::Exit(exit) if exit.is_doorway() => {
            name(below + vec2(0.0, 18.0), Align2::CENTER_TOP, &printable(&destination(exit)), theme::SELECTION)
        }
        _ => {}
    }
}

fn is_unseen(editor: &Editor, entity: &Entity) -> bool {
    editor.game().game.entity_types.get(entity.type_name()).is_some_and(|declared| declared.unseen)
}

fn printable(name: &str) -> String {
    ledge_format::text::printable(&name.chars().take(48).collect::<String>())
}

fn destination(exit: &Exit) -> String {
    let level = exit.level.as_deref().unwrap_or("next level");
    exit.entrance.as_ref().map_or_else(|| format!("→ {level}"), |entrance| format!("→ {level}: {entrance}"))
}

impl Editor {
    /// What the screen holds for a player who stands in the cell at `at`, once the camera has settled.
    pub fn player_screen(&self, at: Point) -> (Footprint, ledge_render::View) {
        let (document, feet) = (&self.tab().document, self.feet_near(at));
        let (game, level, [x, y]) = (document.game(), document.level(), feet.to_f32());
        let body = game.player.body;
        let body = Footprint { at: Point::new(f64::from(x) - body.x / 2.0, f64::from(y) - body.y), extent: body };
        let centre = body.centre();
        let here = document.places().within(Area::spanning(centre.cell(), centre.cell()));
        let zones = Zone::among(here.map(|(id, _)| &level.entities[id]));
        let limits = Limits { level: level.size(), zones: &zones };
        let camera = Camera::on(Vec2::new(centre.x as f32, centre.y as f32), &game.camera, limits);
        (body, camera.view(&game.camera, 1.0))
    }
}

/// Dims all that a player at the pointer would not see.
pub fn draw_player_screen(pen: &Pen, editor: &Editor) {
    if !editor.settings.view.player_screen {
        return;
    }
    let (body, view) = editor.player_screen(editor.toolbox.pointer().at);
    let [min, max] = [view.min, view.max].map(|corner| pen.at(Point::new(corner.x.into(), corner.y.into())));
    let (screen, all) = (Rect::from_min_max(min, max), pen.painter.clip_rect());
    let beside = Rect::from_x_y_ranges(all.x_range(), screen.y_range());
    let mut shade = egui::Mesh::default();
    let outside = [all.with_max_y(min.y), all.with_min_y(max.y), beside.with_max_x(min.x), beside.with_min_x(max.x)];
    outside.into_iter().filter(Rect::is_positive).for_each(|part| shade.add_colored_rect(part, theme::SHADE));
    pen.painter.add(shade);
    pen.painter.rect_stroke(screen, 0, (1.5, theme::BRIGHT), StrokeKind::Outside);
    pen.painter.rect(pen.box_of(body), 3, theme::GOOD.gamma_multiply(0.35), (1.5, theme::GOOD), StrokeKind::Inside);
    let words = format!("The player's screen, {} × {}", view.size().x.round(), view.size().y.round());
    pen.label(screen.intersect(all).right_top() + vec2(-4.0, 4.0), Align2::RIGHT_TOP, &words, theme::BRIGHT);
}
