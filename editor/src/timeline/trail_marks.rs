//! Recorded runs on the canvas: ghosts' trails, and testers' paths, deaths and time.

use egui::{Align2, Pos2, Rect, Shape, Stroke, vec2};
use ledge_format::{Footprint, Life, LifeEnd, Point};
use ledge_stage::hud::clock_time;
use ledge_timeline::{Fate, Review};
use lucide_icons::Icon;

use super::{Outlook, RecordedRun, draw_heat};
use crate::{canvas::Pen, session::Editor, ui::theme};

/// Footprints nearer to each other than this, in points, are drawn as one.
const LEAST_STEP: f32 = 3.0;
/// A trail runs this far above the feet, in tiles, so that it does not lie on the floor's edge.
const TRAIL_HEIGHT: f64 = 0.45;
const DOT_TICKS: u32 = 6;

/// How a run ended, in words that follow its name.
pub fn verdict(fate: Fate) -> String {
    let time = clock_time(fate.ticks);
    match (fate.won, fate.deaths) {
        (true, 0) => format!("wins in {time}"),
        (false, 0) => format!("stops at {time}"),
        (won, deaths) => {
            let times = if deaths == 1 { "once".into() } else { format!("{deaths} times") };
            format!("dies {times}, {} {time}", if won { "wins in" } else { "stops at" })
        }
    }
}

/// The same for a ghost that goes another way than its run did.
pub fn new_verdict(now: Fate, before: Fate) -> String {
    if before.won && !now.won && now.deaths == before.deaths {
        "no longer wins".into()
    } else {
        format!("now {}", verdict(now))
    }
}

/// Whether a ghost fares worse than its run did.
pub fn is_worse(now: Fate, before: Fate) -> bool {
    now.deaths > before.deaths || before.won && !now.won
}

fn at(pen: &Pen, (_, x, y): Footprint) -> Pos2 {
    pen.at(Point::new(x.into(), f64::from(y) - TRAIL_HEIGHT))
}

/// Calls `draw` for each step of `lives` that is in view, from `first_tick` on, with the tick that it ends on.
fn steps(pen: &Pen, lives: &[Life], first_tick: u32, mut draw: impl FnMut([Pos2; 2], u32)) {
    for life in lives {
        let mut path = life
            .path
            .iter()
            .filter(|(tick, ..)| *tick >= first_tick)
            .map(|footprint| (at(pen, *footprint), footprint.0));
        let Some((mut from, _)) = path.next() else { continue };
        for (to, tick) in path {
            if from.distance_sq(to) >= LEAST_STEP * LEAST_STEP {
                if Rect::from_two_pos(from, to).intersects(pen.painter.clip_rect()) {
                    draw([from, to], tick);
                }
                from = to;
            }
        }
    }
}

fn line(pen: &Pen, lives: &[Life], first_tick: u32, stroke: Stroke, is_dashed: bool) {
    let mut shapes = Vec::new();
    steps(pen, lives, first_tick, |[from, to], _| {
        shapes.push(Shape::line_segment([from, if is_dashed { from.lerp(to, 0.5) } else { to }], stroke));
    });
    pen.painter.extend(shapes);
}

pub fn draw(pen: &Pen, editor: &Editor) {
    let (runs, shown) = (&editor.runs, editor.runs.of(editor.tab()).into_iter().filter(|run| run.is_shown));
    if !editor.settings.view.trails {
        return;
    }
    let (testers, own): (Vec<_>, Vec<_>) = shown.rev().partition(|run| run.file.is_some());
    let review = runs.review().filter(|_| !testers.is_empty());
    review.into_iter().for_each(|review| draw_heat(pen, &review.time));
    // Many paths together show where most went.
    let strength = (1.6 / (testers.len() as f32).sqrt()).clamp(0.2, 0.85);
    for run in testers {
        let outlook = runs.outlook(run);
        let is_stale = outlook.is_some_and(|outlook| !outlook.differences.is_empty());
        let ink = if is_stale { theme::WARNING } else { theme::TESTER };
        line(pen, run.trail(outlook), 0, Stroke::new(1.5, ink.gamma_multiply(strength)), is_stale);
    }
    review.into_iter().for_each(|review| draw_deaths(pen, review));
    let on_canvas =
        editor.play().and_then(|play| play.show.world().player()).map(|player| super::point(player.body.feet));
    let player = on_canvas.or(editor.playtest.player_in(editor.tab().id));
    own.into_iter().for_each(|run| draw_ghost(pen, run, runs.outlook(run), player));
}

fn draw_deaths(pen: &Pen, review: &Review) {
    for ([x, y], count) in review.deaths.iter().rev() {
        let place = at(pen, (0, *x, *y));
        pen.painter.circle_filled(place, 9.0 + 4.0 * (*count as f32).sqrt(), theme::ERROR.gamma_multiply(0.35));
        pen.badge(place, Icon::Skull, theme::ERROR);
        if *count > 1 {
            pen.label(place + vec2(11.0, 0.0), Align2::LEFT_CENTER, &format!("× {count}"), theme::ERROR);
        }
    }
}

fn draw_ghost(pen: &Pen, run: &RecordedRun, outlook: Option<&Outlook>, player: Option<Point>) {
    let (lives, parting) = (run.trail(outlook), outlook.and_then(|outlook| outlook.parting));
    let (now, before) = (Fate::of(lives), Fate::of(&run.replay.lives));
    let is_worse = is_worse(now, before);
    line(pen, lives, 0, Stroke::new(4.0, theme::SHADE.gamma_multiply(0.6)), false);
    if let Some((tick, ..)) = parting {
        line(pen, &run.replay.lives, tick, Stroke::new(1.5, theme::GHOST.gamma_multiply(0.55)), true);
    }
    let ink_at = |tick: u32| match parting {
        Some((parted, ..)) if tick > parted => {
            if is_worse {
                theme::ERROR
            } else {
                theme::WARNING
            }
        }
        _ => theme::GHOST,
    };
    steps(pen, lives, 0, |ends, tick| {
        pen.painter.line_segment(ends, (1.75, ink_at(tick)));
        // Even beats of time show where the player was fast and where slow.
        if tick.is_multiple_of(DOT_TICKS) && pen.camera.zoom() >= 12.0 {
            pen.painter.circle_filled(ends[1], 2.25, ink_at(tick));
        }
    });
    parting.into_iter().for_each(|footprint| pen.badge(at(pen, footprint), Icon::Split, ink_at(u32::MAX)));
    let ends = lives.iter().filter_map(|life| Some((life.end, *life.path.last()?)));
    // The end of a run that is still being played is the player, who is not to be covered.
    let is_player =
        |(_, x, y): Footprint| player.is_some_and(|feet| (feet.x - f64::from(x)).hypot(feet.y - f64::from(y)) < 4.0);
    let ends = ends.filter(|(end, footprint)| *end != LifeEnd::Stopped || !is_player(*footprint));
    for (end, footprint) in ends.clone() {
        let (icon, ink) = match end {
            LifeEnd::Died => (Icon::Skull, theme::ERROR),
            LifeEnd::Won => (Icon::Flag, theme::GOOD),
            LifeEnd::Stopped => (Icon::Ghost, theme::GHOST),
        };
        pen.badge(at(pen, footprint), icon, ink);
    }
    // The words go to where the life that the edit changed now ends, or else to the very end.
    let changed = ends.clone().find(|(_, (tick, ..))| parting.is_some_and(|(parted, ..)| *tick > parted));
    if let Some((_, footprint)) = changed.or(ends.clone().next_back().filter(|_| player.is_none())) {
        let words =
            format!("{} {}", run.title, if parting.is_some() { new_verdict(now, before) } else { verdict(now) });
        pen.label(at(pen, footprint) - vec2(0.0, 14.0), Align2::CENTER_BOTTOM, &words, ink_at(u32::MAX));
    }
}
