//! What the player reads while playing: life, lives, crystals, keys, the decoy, and signs.

use glam::{Vec2, Vec4};
use ledge_format::Name;
use ledge_render::{Align, Quad, Rect, View, actors::HudPicture};
use ledge_sim::{EventKind, TICKS_PER_SECOND, ThingKind, Who, World};

use crate::{
    Show,
    canvas::{Canvas, ink},
};

const HEARTS: u32 = 5;
const MARGIN: f32 = 24.0;
const ICON: f32 = 38.0;
const POP_TICKS: f32 = 18.0;
const SIGN_TEXT: f32 = 23.0;
const SIGN_LINE: f32 = 31.0;
/// A sign's text stands above a jump, so that it never hides the player.
const SIGN_CLEARANCE_TILES: f32 = 3.5;
const MOST_SIGN_LINES: usize = 14;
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

/// A sign's text, which stays to fade when the player walks on.
struct Speech {
    text: Name,
    /// The middle of the card's bottom edge, in tiles.
    from: Vec2,
    opacity: f32,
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
        self.life
            .tick(happened(|kind| matches!(kind, EventKind::Hurt { who: Who::Player, .. } | EventKind::Respawned)));
        self.crystals.tick(happened(|kind| matches!(kind, EventKind::CrystalTaken { .. })));
        self.keys.tick(happened(|kind| matches!(kind, EventKind::KeyTaken { .. })));

        let opacity = self.speech.as_ref().map_or(0.0, |speech| speech.opacity);
        self.speech = match world.sign().map(|sign| (sign.kind, sign.cell)) {
            Some((ThingKind::Sign { text }, cell)) => {
                let from = Vec2::new(cell.x as f32 + 0.5, cell.y as f32 - SIGN_CLEARANCE_TILES);
                Some(Speech { text: text.clone(), from, opacity: (opacity + 0.2).min(1.0) })
            }
            // It lingers, so that a sign which is run past can still be read.
            _ => self
                .speech
                .take()
                .map(|speech| Speech { opacity: opacity - 0.02, ..speech })
                .filter(|speech| speech.opacity > 0.0),
        };
        self.banner = self.banner.take().map(|(name, age)| (name, age + 1)).filter(|(_, age)| *age < BANNER_TICKS);
    }

    /// Draws over a game that shows `view`. `fill_in` puts the player's bindings into a sign's text.
    pub fn draw(&self, canvas: &mut Canvas<'_>, show: &mut Show, view: View, fill_in: impl Fn(&str) -> String) {
        let has_decoy = show.game().player.decoy.enabled;
        let (world, actors) = show.world_and_actors();
        let Some(player) = world.player() else { return };
        let mut icon = |canvas: &mut Canvas<'_>, picture, centre, scale: f32, opacity| {
            let quad = actors.hud(picture, Rect::around(centre, Vec2::splat(ICON * scale)));
            canvas.image(Quad { tint: quad.tint * Vec4::ONE.with_w(opacity), ..quad });
        };
        let first = Vec2::splat(MARGIN + ICON / 2.0);
        // Any life at all shows as at least half a heart.
        let halves = (player.life * f64::from(2 * HEARTS) - 1e-6).ceil() as u32;
        for heart in 0..HEARTS {
            let picture = [HudPicture::HeartEmpty, HudPicture::HeartHalf, HudPicture::HeartFull]
                [halves.saturating_sub(2 * heart).min(2) as usize];
            icon(canvas, picture, first + Vec2::X * heart as f32 * (ICON - 2.0), self.life.scale(), 1.0);
        }

        let mut at = first + Vec2::Y * (ICON + 6.0);
        if let Some(lives) = world.lives() {
            let count = format!("×{lives}");
            icon(canvas, HudPicture::Life, at, 0.9, 1.0);
            canvas.text(&count, at + Vec2::X * 21.0, 24.0, ink::TEXT, Align::Left);
            at.x += ICON + 14.0 + canvas.width(&count, 24.0);
        }
        if has_decoy {
            icon(canvas, HudPicture::Decoy, at, 0.9, if world.decoy().is_some() { 1.0 } else { 0.55 });
        }
        if let Some(decoy) = world.decoy() {
            let track = Rect::new(at + Vec2::new(22.0, -4.0), Vec2::new(56.0, 8.0));
            canvas.fill(track.grown(2.0), 6.0, ink::NIGHT.with_w(0.7));
            canvas.fill(Rect::new(track.min, track.size() * Vec2::new(decoy.time_left, 1.0)), 4.0, ink::ACCENT);
        }

        let mut at = Vec2::new(canvas.size.x - first.x, first.y);
        if world.crystal_total() > 0 {
            let colour = if world.crystals() == world.crystal_total() { ink::CRYSTAL } else { ink::TEXT };
            icon(canvas, HudPicture::Crystal, at, self.crystals.scale(), 1.0);
            canvas.text(
                &format!("{} / {}", world.crystals(), world.crystal_total()),
                at - Vec2::X * 26.0,
                28.0,
                colour,
                Align::Right,
            );
            at.y += ICON + 6.0;
        }
        for (index, colour) in world.keys().enumerate() {
            icon(canvas, HudPicture::Key(colour), at - Vec2::X * index as f32 * ICON, self.keys.scale(), 1.0);
        }

        if let Some(speech) = &self.speech {
            draw_speech(
                canvas,
                &fill_in(&speech.text),
                canvas.place(view, speech.from),
                (2.0 * speech.opacity).min(1.0),
            );
        }
        if let Some((name, age)) = &self.banner {
            let opacity = ((*age).min(BANNER_TICKS - age) as f32 / 30.0).min(1.0);
            let size = canvas.fit(name, 46.0, canvas.size.x - 440.0);
            canvas.text(name, Vec2::new(canvas.size.x / 2.0, 96.0), size, ink::TEXT.with_w(opacity), Align::Centre);
        }
    }
}

/// A card above the point `from`, kept on screen. Words in square brackets are the player's controls.
fn draw_speech(canvas: &mut Canvas<'_>, text: &str, from: Vec2, opacity: f32) {
    let mut lines = canvas.wrap(text, SIGN_TEXT, 480.0);
    lines.truncate(MOST_SIGN_LINES);
    let width = lines.iter().map(|line| canvas.width(line, SIGN_TEXT)).fold(0.0, f32::max);
    let size = Vec2::new(width + 40.0, lines.len() as f32 * SIGN_LINE + 24.0);
    let wanted = from - Vec2::new(size.x / 2.0, size.y);
    let card = Rect::new(wanted.min(canvas.size - size - MARGIN).max(Vec2::splat(MARGIN)), size);
    canvas.fill(card, 14.0, ink::NIGHT.with_w(0.88 * opacity));
    canvas.outline(card, 14.0, 1.5, ink::ACCENT.with_w(0.55 * opacity));
    for (index, line) in lines.iter().enumerate() {
        let mut at = Vec2::new(
            card.centre().x - canvas.width(line, SIGN_TEXT) / 2.0,
            card.min.y + 12.0 + (index as f32 + 0.5) * SIGN_LINE,
        );
        for piece in line.split_inclusive(']') {
            let (words, control) = piece.split_at(piece.find('[').unwrap_or(piece.len()));
            for (text, colour) in [(words, ink::TEXT), (control, ink::ACCENT)] {
                canvas.text(text, at, SIGN_TEXT, colour.with_w(opacity), Align::Left);
                at.x += canvas.width(text, SIGN_TEXT);
            }
        }
    }
}
