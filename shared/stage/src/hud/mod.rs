//! What the player reads while playing: life, lives, crystals, keys, the decoy, and signs.

mod speech;

use glam::{Vec2, Vec4};
use ledge_format::Look;
use ledge_render::{
    Align, Quad, Rect, View,
    actors::{Actors, HudPicture},
};
use ledge_sim::{EventKind, TICKS_PER_SECOND, Who, World};
use speech::Speech;

use crate::{Show, canvas::Canvas};

const MARGIN: f32 = 24.0;
const ICON: f32 = 38.0;
const POP_TICKS: f32 = 18.0;
const BANNER_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// A time in ticks as a player reads it: `1:05.25`.
pub fn clock_time(ticks: u64) -> String {
    let hundredths = ticks.saturating_mul(100) / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

/// Swells when its count changes, and settles again.
#[derive(Clone, Copy, Default)]
struct Pop(f32);

impl Pop {
    fn tick(&mut self, changed: bool) {
        self.0 = if changed { 1.0 } else { (self.0 - POP_TICKS.recip()).max(0.0) };
    }

    fn scale(self) -> f32 {
        1.0 + 0.4 * self.0 * self.0
    }
}

/// The head-up display.
#[derive(Default)]
pub struct Hud {
    life: Pop,
    crystals: Pop,
    keys: Pop,
    speech: Option<Speech>,
    banner: Option<(String, u32)>,
}

impl Hud {
    /// Shows a level's name for a moment.
    pub fn announce(&mut self, name: &str) {
        self.banner = Some((name.to_owned(), 0));
    }

    /// Follows the tick that `world` has just made.
    pub fn tick(&mut self, world: &World) {
        let happened = |test: fn(EventKind) -> bool| world.events().iter().any(|event| test(event.kind));
        self.life.tick(happened(|kind| {
            matches!(kind, EventKind::Hurt { who: Who::Player, .. } | EventKind::Healed { .. } | EventKind::Respawned)
        }));
        self.crystals.tick(happened(|kind| matches!(kind, EventKind::CrystalTaken { .. })));
        self.keys.tick(happened(|kind| matches!(kind, EventKind::KeyTaken { .. })));

        self.speech = Speech::follow(self.speech.take(), world);
        self.banner = self.banner.take().map(|(name, age)| (name, age + 1)).filter(|(_, age)| *age < BANNER_TICKS);
    }

    /// Draws over a game that shows `view`. `fill_in` puts the player's bindings into a sign's text.
    pub fn draw(&self, canvas: &mut Canvas<'_>, show: &mut Show, view: View, fill_in: impl Fn(&str) -> String) {
        let game = show.game().clone();
        let (world, actors) = show.world_and_actors();
        let Some(player) = world.player() else { return };
        let (shown, ink) = (&game.look.hud, canvas.ink);
        let margin = if canvas.is_pixel_art() { MARGIN / 2.0 } else { MARGIN };

        let mut pen = Pen::new(actors, &game.look, Vec2::splat(margin), 1.0);
        // Any life at all shows as at least half a heart.
        let halves = (player.life * f64::from(2 * shown.hearts) - 1e-6).ceil() as u32;
        for heart in 0..shown.hearts {
            let picture = [HudPicture::HeartEmpty, HudPicture::HeartHalf, HudPicture::HeartFull]
                [halves.saturating_sub(2 * heart).min(2) as usize];
            pen.icon(canvas, picture, self.life.scale(), 1.0);
        }
        pen.new_line(canvas);
        if let Some(lives) = world.lives().filter(|_| shown.lives) {
            pen.icon(canvas, HudPicture::Life, 0.9, 1.0);
            pen.text(canvas, &format!("×{lives}"), 24.0, ink.text);
        }
        if shown.decoy && game.player.decoy.enabled {
            pen.icon(canvas, HudPicture::Decoy, 0.9, if world.decoy().is_some() { 1.0 } else { 0.55 });
            if let Some(decoy) = world.decoy() {
                let track = Rect::new(canvas.snap(pen.middle(canvas) + Vec2::new(6.0, -4.0)), Vec2::new(56.0, 8.0));
                canvas.fill(track.grown(canvas.whole(2.0)), 6.0, ink.shade.with_w(0.7));
                canvas.fill(Rect::new(track.min, track.size() * Vec2::new(decoy.time_left, 1.0)), 4.0, ink.accent);
            }
        }

        let mut pen = Pen::new(actors, &game.look, Vec2::new(canvas.size.x - margin, margin), -1.0);
        if shown.collected && world.crystal_total() > 0 {
            let colour = if world.crystals() == world.crystal_total() { ink.trim } else { ink.text };
            pen.icon(canvas, HudPicture::Crystal, self.crystals.scale(), 1.0);
            pen.text(canvas, &format!("{} / {}", world.crystals(), world.crystal_total()), 28.0, colour);
            pen.new_line(canvas);
        }
        for colour in world.keys().filter(|_| shown.keys) {
            pen.icon(canvas, HudPicture::Key(colour), self.keys.scale(), 1.0);
        }
        if shown.clock {
            let left = (canvas.size.x - canvas.width("0:00.00", 28.0)) / 2.0;
            canvas.text(&clock_time(world.tick()), Vec2::new(left, margin + ICON / 2.0), 28.0, ink.text, Align::Left);
        }

        if let Some(speech) = &self.speech {
            speech.draw(canvas, view, fill_in);
        }
        if let Some((name, age)) = self.banner.as_ref().filter(|_| shown.level_name) {
            // It gives way to a sign, which on a small screen lies in the same place.
            let most = self.speech.as_ref().map_or(1.0, |speech| (1.0 - 2.0 * speech.opacity).max(0.0));
            let opacity = ((*age).min(BANNER_TICKS - age) as f32 / 30.0).min(most);
            let (y, room) =
                if canvas.is_pixel_art() { (150.0, canvas.size.x * 0.9) } else { (96.0, canvas.size.x - 440.0) };
            canvas.text_within(
                name,
                Vec2::new(canvas.size.x / 2.0, y),
                [46.0, room],
                ink.text.with_w(opacity),
                Align::Centre,
            );
        }
    }
}

/// Lays pictures and text out in lines from a top corner. A game's own pictures can have any size.
struct Pen<'a> {
    actors: &'a mut Actors,
    look: &'a Look,
    /// Where the line starts, at its top.
    start: Vec2,
    /// 1 if it runs to the right, or -1.
    direction: f32,
    /// How much of the line is filled.
    filled: Vec2,
}

impl<'a> Pen<'a> {
    fn new(actors: &'a mut Actors, look: &'a Look, start: Vec2, direction: f32) -> Self {
        Self { actors, look, start, direction, filled: Vec2::ZERO }
    }

    /// Halfway down the line, at its end.
    fn middle(&self, canvas: &Canvas<'_>) -> Vec2 {
        self.start + Vec2::new(self.filled.x * self.direction, self.filled.y.max(canvas.whole(28.0)) / 2.0)
    }

    fn icon(&mut self, canvas: &mut Canvas<'_>, picture: HudPicture, scale: f32, opacity: f32) {
        let Some(quad) = self.actors.hud(picture, self.look) else { return };
        let size = canvas.picture_size(&quad, Vec2::splat(ICON));
        let step = canvas.snap(size).x + if quad.pixelated { canvas.whole(3.0) } else { -2.0 };
        self.filled.y = self.filled.y.max(size.y);
        let centre = self.middle(canvas) + Vec2::X * self.direction * size.x / 2.0;
        // Hard pixels hop, where others swell.
        let bounds = match quad.pixelated {
            true => Rect::around(centre - Vec2::Y * (scale - 1.0).max(0.0) * 20.0, size),
            false => Rect::around(centre, size * scale),
        };
        canvas.image(&Quad { tint: quad.tint * Vec4::ONE.with_w(opacity), ..quad }, bounds);
        self.filled.x += step;
    }

    fn text(&mut self, canvas: &mut Canvas<'_>, text: &str, size: f32, colour: Vec4) {
        let align = if self.direction > 0.0 { Align::Left } else { Align::Right };
        canvas.text(text, self.middle(canvas) + Vec2::X * self.direction * 6.0, size, colour, align);
        self.filled = Vec2::new(self.filled.x + canvas.width(text, size) + 18.0, self.filled.y.max(size));
    }

    fn new_line(&mut self, canvas: &Canvas<'_>) {
        self.start.y += if self.filled.y > 0.0 { self.filled.y + canvas.whole(6.0) } else { 0.0 };
        self.filled = Vec2::ZERO;
    }
}
