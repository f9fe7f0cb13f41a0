//! Monsters' futures on the canvas: their routes, what they see, and where wanderers go.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Align2, Color32, Mesh, Pos2, Shape, Stroke, vec2};
use ledge_format::{Area, Cell, EntityId};
use ledge_render::Sprites;
use ledge_sim::{MonsterView, TICKS_PER_SECOND, Vector, World};
use ledge_stage::{Show, overlay};
use ledge_timeline::{Move, Route, Wandering, forecast, sight_outline, thin_out};
use lucide_icons::Icon;

use super::{Subject, draw_heat, point};
use crate::{
    canvas::{Pen, colour},
    document::{Document, Moment},
    session::{Camera, Derived, Editor},
    ui::theme,
};

/// More monsters than this could not be told apart, and would hold up the others' marks.
const MOST_ROUTES: usize = 200;
/// Monsters are looked for among this many of the selected entities.
const MOST_SEARCHED: usize = 5_000;
const MOST_SIGHTS: usize = 40;
const MOST_WANDERERS: usize = 800;
/// While time passes, routes are worked out this often, and this much further than they show.
const ROUTE_INTERVAL_TICKS: u64 = 30;
/// Below these zooms, in points to a tile, lines and then signs are too small to read.
const LEAST_ZOOM: f64 = 4.0;
const LEAST_SIGN_ZOOM: f64 = 14.0;
/// In a large level, heat is worked out for the squares of this side that are in view.
const HEAT_SQUARE_TILES: i32 = 256;
const ORIGIN_OPACITY: f32 = 0.3;

type Ids = BTreeSet<EntityId>;

struct Futures {
    routes: Vec<Route>,
    /// The stretch that each patrol walks. Finding it means walking it, and a floor can be thousands of tiles long.
    spans: BTreeMap<EntityId, ledge_sim::Rect>,
}

#[derive(Default)]
pub struct PatrolMarks {
    routes: Derived<(Moment, u64, u64, Ids), Futures>,
    heat: Derived<(Moment, Ids, Area), Wandering>,
    sights_of: Option<(Moment, u64, bool, Ids)>,
    /// Each monster's eye, the outline of its sight, and whether it sees the player.
    sights: Vec<(Vector, Vec<Vector>, bool)>,
}

/// The selected monsters, or with none selected, those near the view.
fn chosen<'a>(world: &'a World, selected: &Ids, pen: &Pen) -> Vec<MonsterView<'a>> {
    match selected.is_empty() {
        true => world.monsters_in(overlay::around(pen.camera.view())).take(MOST_ROUTES).collect(),
        false => selected.iter().filter_map(|id| world.monster_by_id(id)).filter(|monster| monster.life > 0).collect(),
    }
}

impl PatrolMarks {
    /// Draws what lies under the monsters' labels. Returns the shapes of those.
    pub fn draw(&mut self, pen: &Pen, editor: &Editor) -> Vec<overlay::Shape> {
        let (tab, view) = (editor.tab(), &editor.settings.view);
        let Some((course, world)) = tab.preview.course().zip(tab.preview.shown()) else { return Vec::new() };
        let selected = tab.document.selection().entities.iter().take(MOST_SEARCHED);
        let selected = selected.filter(|id| world.monster_by_id(id).is_some());
        let selected: Ids = selected.take(MOST_ROUTES).cloned().collect();
        if view.heat {
            self.draw_wandering(pen, editor, &selected);
        }
        if pen.camera.zoom() < LEAST_ZOOM {
            return Vec::new();
        }
        let monsters = chosen(world, &selected, pen);
        let ids: Ids = monsters.iter().map(|monster| monster.id.clone()).collect();
        if view.sight || matches!(tab.preview.subject(), Subject::StandIn(_)) {
            let key = Some((course.id, world.tick(), tab.preview.world().is_some(), ids.clone()));
            if std::mem::replace(&mut self.sights_of, key) != self.sights_of {
                let look = |monster: &MonsterView<'_>| {
                    (monster.body.bounds.centre(), sight_outline(world, monster), world.sees_player(monster.index))
                };
                let in_view = monsters
                    .iter()
                    .filter(|monster| monster.sight.overlaps(ledge_sim::Rect::of_area(pen.camera.visible())));
                let all_if_few = (monsters.len() <= MOST_SIGHTS).then_some(monsters.iter().collect());
                self.sights = all_if_few
                    .unwrap_or_else(|| in_view.take(MOST_SIGHTS).collect::<Vec<_>>())
                    .into_iter()
                    .map(look)
                    .collect();
            }
            self.sights.iter().for_each(|(eye, outline, sees)| draw_sight(pen, *eye, outline, *sees));
        }
        if !view.routes || monsters.is_empty() {
            return Vec::new();
        }
        let (now, ticks) = (world.tick(), u64::from(view.route_seconds.clamp(1, 60) * TICKS_PER_SECOND));
        if tab.preview.world().is_some() {
            let from = if tab.preview.is_playing() { now - now % ROUTE_INTERVAL_TICKS } else { now };
            self.routes.get(&editor.ctx, (course.id, from, ticks, ids.clone()), || {
                let (mut world, course, ids) = (world.clone(), course.clone(), ids.clone());
                move || {
                    let span = |id: &EntityId| Some((id.clone(), world.patrol_span(world.monster_by_id(id)?.index)?));
                    let spans = ids.iter().filter_map(span).collect();
                    thin_out(&mut world, &course.script, &course.level, &course.game, &ids);
                    Futures { routes: forecast(world, &course.script, &ids, ticks + 2 * ROUTE_INTERVAL_TICKS), spans }
                }
            });
        }
        let futures = self.routes.latest();
        let routes = futures.into_iter().flat_map(|futures| &futures.routes).filter(|route| ids.contains(&route.id));
        for (route, monster) in routes.filter_map(|route| Some((route, world.monster_by_id(&route.id)?))) {
            draw_route(pen, route, monster.body.bounds, now, ticks);
        }
        overlay::states(monsters, |monster| futures?.spans.get(monster.id).copied())
    }

    fn draw_wandering(&mut self, pen: &Pen, editor: &Editor, selected: &Ids) {
        let (document, visible) = (&editor.tab().document, pen.camera.visible());
        let corner = |cell: Cell, round: i32| {
            let snap = |at: i32| (at.div_euclid(HEAT_SQUARE_TILES) + round) * HEAT_SQUARE_TILES;
            Cell::new(snap(cell.x), snap(cell.y))
        };
        let is_large = document.level().entities.len() > MOST_WANDERERS && selected.is_empty();
        let area = if is_large {
            Area { min: corner(visible.min, 0), end: corner(visible.end, 1) }
        } else {
            document.level().terrain.area()
        };
        let wandering = self.heat.get(&editor.ctx, (editor.tab().preview.version(), selected.clone(), area), || {
            let (level, game, mut wanted) = (document.level().clone(), document.game().clone(), selected.clone());
            move || {
                if wanted.is_empty() {
                    let monsters = level.entities.iter().filter(|(_, entity)| &**entity.type_name() == "Monster");
                    let near =
                        monsters.filter(|(_, entity)| entity.position().is_some_and(|at| area.contains(at.cell())));
                    wanted = near.take(MOST_WANDERERS).map(|(id, _)| id.clone()).collect();
                }
                Wandering::of(&level, &game, &wanted)
            }
        });
        let words = match wandering {
            None => "Following the wanderers…".into(),
            Some(Wandering { monsters: 0, .. }) if selected.is_empty() => "No monster here wanders".into(),
            Some(Wandering { monsters: 0, .. }) => "No selected monster wanders".into(),
            Some(Wandering { heat, monsters, seeds }) => {
                draw_heat(pen, heat);
                format!(
                    "Where {} in 30 s, over {seeds} seeds",
                    if *monsters == 1 { "1 wanderer goes".into() } else { format!("{monsters} wanderers go") }
                )
            }
        };
        pen.label(pen.camera.screen().left_bottom() + vec2(10.0, -10.0), Align2::LEFT_BOTTOM, &words, theme::HEAT[2]);
    }
}

/// Shows faintly where monsters and movers that have moved on were placed, as that is where they are picked and edited.
pub fn draw_origins(show: &mut Show, document: &Document, camera: &Camera, sprites: &mut Sprites) {
    if show.world().tick() == 0 || camera.zoom() < LEAST_ZOOM {
        return;
    }
    let placed = document.places().within(camera.visible()).filter_map(|(id, _)| document.level().entities.get(id));
    for entity in placed.filter(|entity| matches!(&**entity.type_name(), "Monster" | "Mover")).take(MOST_ROUTES) {
        show.world_and_actors().1.draw_entity(entity, document.game(), 0.0, ORIGIN_OPACITY, sprites);
    }
}

fn draw_sight(pen: &Pen, eye: Vector, outline: &[Vector], sees_player: bool) {
    let tint = if sees_player { theme::ERROR } else { theme::SIGHT };
    let outline: Vec<_> = outline.iter().map(|corner| pen.at(point(*corner))).collect();
    let (mut fan, count) = (Mesh::default(), outline.len() as u32);
    outline.iter().for_each(|corner| fan.colored_vertex(*corner, tint.gamma_multiply(0.12)));
    fan.colored_vertex(pen.at(point(eye)), tint.gamma_multiply(0.2));
    (0..count).for_each(|corner| fan.add_triangle(count, corner, (corner + 1) % count));
    pen.painter.add(fan);
    // A closed line would have long spikes at its sharp corners.
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    pen.painter.extend(edges.map(|(from, to)| Shape::line_segment([*from, *to], (1.0, tint.gamma_multiply(0.7)))));
}

/// The part of `route` from `now` on, fading towards its end. It passes behind `body`.
fn draw_route(pen: &Pen, route: &Route, body: ledge_sim::Rect, now: u64, ticks: u64) {
    let at = |feet: Vector| pen.at(point(feet)) - vec2(0.0, pen.length(overlay::ROUTE_HEIGHT.into()));
    let is_shown = |tick: u64| tick > now && tick <= now + ticks;
    let strength = |tick: u64| 1.0 - 0.6 * (tick - now) as f32 / ticks as f32;
    let mut end: Option<(Pos2, Color32)> = None;
    for pair in route.points.windows(2).filter(|pair| is_shown(pair[1].0) && pair[0].1 != pair[1].1) {
        let (ends, ink) = ([at(pair[0].1), at(pair[1].1)], colour(overlay::state_colour(pair[1].2)));
        end = Some((ends[1], ink)).filter(|_| !body.contains(pair[1].1));
        if end.is_some() {
            pen.painter.line_segment(ends, Stroke::new(2.5, ink.gamma_multiply(strength(pair[1].0))));
        }
    }
    end.into_iter().for_each(|(end, ink)| _ = pen.painter.circle(end, 3.5, ink, (1.5, theme::BACKDROP)));
    let mut taken: Vec<Pos2> = Vec::new();
    for (_, feet, done) in
        route.moves.iter().filter(|(tick, ..)| is_shown(*tick) && pen.camera.zoom() >= LEAST_SIGN_ZOOM)
    {
        let (icon, ink) = match done {
            Move::Turn => (Icon::ArrowLeftRight, theme::TEXT),
            Move::Jump => (Icon::ChevronsUp, theme::GOOD),
            Move::Fall => (Icon::ChevronsDown, theme::WARNING),
            Move::Strike => (Icon::Swords, theme::ERROR),
            Move::Die => (Icon::Skull, theme::ERROR),
        };
        // Under the feet, a sign hides neither the monster nor the line.
        let place = pen.at(point(*feet)) + vec2(0.0, 12.0);
        if *done == Move::Die || taken.iter().all(|other| other.distance(place) > 16.0) {
            pen.badge(place, icon, ink);
            taken.push(place);
        }
    }
}
