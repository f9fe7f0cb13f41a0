//! The chosen clip playing under its collider, where the art is dragged into place and the body is fitted to it.

use egui::{Align2, Color32, CursorIcon, Pos2, Rect, Sense, Stroke, StrokeKind, TextureHandle, Ui, pos2};
use glam::{Vec2, vec2};
use ledge_format::{Game, Pair, entity::Facing, look::Action, rules::Attack};
use ledge_render::{
    Rect as Bounds,
    actors::{Moment, Placement, filled_axes, floats},
    vector,
};

use super::{
    sheet::{PAPER, whole_scale},
    sprites::Chosen,
    tune,
};
use crate::{
    session::Editor,
    ui::{form::Form, theme, widgets},
};

/// A clip that plays once rests for this long before it is shown again.
const REST_SECONDS: f32 = 0.6;
const BODY_SIDES: [f32; 2] = [0.25, 8.0];

#[derive(Default)]
pub struct Fitting {
    /// The pivot as it was when a drag began.
    dragged_from: Vec2,
}

/// The body that the rules give a role, which can be changed to suit its art.
fn body<'a>(game: &'a mut Game, role: &str) -> Option<&'a mut Pair> {
    match role.strip_prefix("monster/") {
        Some(kind) => game.monsters.get_mut(kind).map(|kind| &mut kind.body),
        None => (role == "hero").then_some(&mut game.player.body),
    }
}

/// The collider of a role and any attack box, in tiles from its pivot.
fn boxes(game: &Game, role: &str, action: Action) -> [Option<Bounds>; 2] {
    let (group, name) = role.split_once('/').unwrap_or((role, ""));
    let kind = game.monsters.get(name);
    let size = match group {
        "hero" if matches!(action, Action::Duck | Action::Crawl) => Some(vector(game.player.body) * vec2(1.0, 0.5)),
        "hero" | "decoy" => Some(vector(game.player.body)),
        "spell" => Some(Vec2::splat(game.player.spell.size as f32)),
        "monster" => kind.map(|kind| vector(kind.body)),
        "projectile" => kind.map(|kind| Vec2::splat(kind.projectile.size as f32)),
        "entity" if name.starts_with("Door") => Some(vec2(1.0, 2.0)),
        "entity" if name.starts_with("Mover") => Some(vec2(3.0, 1.0)),
        "entity" => Some(game.entity_types.get(name).map_or(Vec2::ONE, |own| vector(own.size))),
        _ => None,
    };
    let standing = |size: Vec2| Bounds::around(-Vec2::Y * size.y / 2.0, size);
    let striker = kind.filter(|kind| group == "monster" && kind.attack == Attack::Blow && kind.damage > 0.0);
    [
        size.map(|size| if floats(role) { Bounds::around(Vec2::ZERO, size) } else { standing(size) }),
        striker.map(|kind| standing(vector(kind.attack_box)).moved(vector(kind.attack_offset) * vec2(1.0, -1.0))),
    ]
}

impl Fitting {
    /// Returns the frame that shows, if it is one of the action's own.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        chosen: &Chosen,
        texture: Option<&TextureHandle>,
    ) -> Option<u32> {
        let size = egui::vec2(ui.available_width(), (ui.available_height() * 0.46).clamp(90.0, 280.0));
        let response =
            widgets::name(ui.allocate_response(size, Sense::DRAG), "Preview").on_hover_cursor(CursorIcon::Move);
        let (rect, painter) = (response.rect, ui.painter_at(response.rect));
        painter.rect_filled(rect, theme::RADIUS, PAPER);
        let (book, role) = (chosen.book, &*chosen.role.key);
        let (strip, [collider, attack]) = (book.strip(chosen.action)?, boxes(editor.tuned_game(), role, chosen.action));
        let frame_size = strip.cells.frame_size().as_vec2();

        // Neither the scale nor the origin follows the pivot, so that both stand still in a drag.
        let reach = [collider, attack]
            .iter()
            .flatten()
            .fold(frame_size / book.pixels_per_tile, |reach, bounds| reach.max(bounds.size()));
        let scale = whole_scale(ui, (vec2(size.x, size.y) * 0.68 / reach / book.pixels_per_tile).min_element());
        let origin = rect.lerp_inside([0.5, if floats(role) { 0.5 } else { 0.8 }]).round();
        let point = |tiles: Vec2| origin + egui::vec2(tiles.x, tiles.y) * book.pixels_per_tile * scale;
        if !floats(role) {
            painter.rect_filled(rect.with_min_y(origin.y), theme::RADIUS, Color32::from_black_alpha(90));
        }
        let round = strip.seconds() + if strip.once { REST_SECONDS } else { 0.0 };
        let moment = Moment::Seconds((ui.ctx().time() % f64::from(round)) as f32);
        if strip.frames.len() > 1 {
            ui.ctx().request_repaint_after_secs((strip.seconds() / strip.frames.len() as f32 / 2.0).clamp(0.016, 0.1));
        }
        let place = Placement::at(Vec2::ZERO);
        let quads = match collider.zip(filled_axes(role)) {
            Some((bounds, axes)) => book.filling(chosen.action, moment, &place, (bounds, axes), bounds),
            None => book.quad(chosen.action, moment, &place).into_iter().collect(),
        };
        for (quad, texture) in quads.iter().zip(std::iter::from_fn(|| texture)) {
            let (sheet, source) = (strip.cells.sheet().0.dimensions(), quad.source.unwrap_or_default());
            let uv = |texel: Vec2| pos2(texel.x / sheet.0 as f32, texel.y / sheet.1 as f32);
            let (bounds, mut uv) = (Bounds::holding(quad.corners), Rect::from_min_max(uv(source.min), uv(source.max)));
            if quad.corners[0].x > quad.corners[1].x {
                std::mem::swap(&mut uv.min.x, &mut uv.max.x);
            }
            painter.image(texture.id(), Rect::from_min_max(point(bounds.min), point(bounds.max)), uv, theme::BRIGHT);
        }
        for (bounds, colour) in [(attack, theme::ERROR), (collider, theme::GOOD)] {
            let outline = |bounds: Bounds| Rect::from_min_max(point(bounds.min), point(bounds.max));
            bounds.map(|bounds| painter.rect_stroke(outline(bounds), 0, Stroke::new(1.5, colour), StrokeKind::Inside));
        }
        mark_pivot(&painter, origin);
        let hint = "Drag the art to put the cross at its pivot";
        painter.text(
            rect.center_top() + egui::vec2(0.0, 5.0),
            Align2::CENTER_TOP,
            hint,
            theme::small_font(),
            theme::TEXT,
        );

        if response.drag_started() {
            self.dragged_from = book.pivot(frame_size);
        }
        if let Some(drag) = response.total_drag_delta().filter(|_| response.dragged()) {
            let side = if chosen.sprite.faces == Facing::Left { -1.0 } else { 1.0 };
            let pivot = (self.dragged_from - (vec2(drag.x * side, drag.y) / scale).round())
                .clamp(-frame_size, frame_size * 2.0);
            if pivot != book.pivot(frame_size) {
                chosen.change(editor, "Move pivot", |sprite| {
                    sprite.pivot = Some(Pair::new(pivot.x.into(), pivot.y.into()))
                });
            }
        }
        book.own(chosen.action).map(|strip| strip.frames[strip.place_at(moment)])
    }

    /// The size of the body, for a role that has one.
    pub fn body_row(ui: &mut Ui, editor: &mut Editor, chosen: &Chosen) {
        let (role, mut game) = (&*chosen.role.key, editor.tuned_game().clone());
        let Some(&mut old) = body(&mut game, role) else { return };
        // Every body is described as the player's is.
        game.player.body = old;
        let typed = Form::of(editor).record(ui, &game.player, |field| field == "body").map(|(rules, _)| rules.body);
        let button = ui
            .button("Fit the body to the art")
            .on_hover_text("Makes it a little smaller than the first frame of Idle. This changes how the game plays.");
        if let Some(new) = typed.or_else(|| button.clicked().then(|| fitted_body(chosen))?) {
            let label = format!("Change body of {}", chosen.role.label.to_lowercase());
            tune(editor, &label, |game| body(game, role).into_iter().for_each(|body| *body = new));
        }
    }
}

fn mark_pivot(painter: &egui::Painter, at: Pos2) {
    for arm in [egui::vec2(6.0, 0.0), egui::vec2(0.0, 6.0)] {
        painter.line_segment([at - arm, at + arm], Stroke::new(1.5, theme::SELECTION));
    }
}

/// A body within what is painted of the first frame at rest. It is a little smaller, so that art of one tile fits through one.
fn fitted_body(chosen: &Chosen) -> Option<Pair> {
    let (book, strip) = (chosen.book, chosen.book.strip(Action::Idle)?);
    let (frame, painted) = (strip.cells.bounds(strip.frames[0])?, strip.cells.painted(strip.frames[0])?);
    let art = vec2(painted.size().x, frame.min.y + book.pivot(frame.size()).y - painted.min.y);
    let tiles = ((art * vec2(0.85, 0.95)).floor() / book.pixels_per_tile)
        .clamp(Vec2::splat(BODY_SIDES[0]), Vec2::splat(BODY_SIDES[1]));
    let tidy = |tiles: f32| (f64::from(tiles) * 1e4).round() / 1e4;
    Some(Pair::new(tidy(tiles.x), tidy(tiles.y)))
}
