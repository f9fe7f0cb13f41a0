//! Draws the player, the decoy, monsters and spells, and says which clip each is in.

use glam::{FloatExt, Vec2, Vec4, vec2};
use ledge_format::rules::Movement;
use ledge_sim::{AttackPhase, AttackView, BodyView, DecoyView, MonsterState, MonsterView, PlayerView, SpellView};

use super::{
    HudPicture, bounds,
    canvas::{Canvas, Speck, turned},
    figure::{Action, Placement},
    flipbook::Moment,
    motion::{Alert, Cue, Motion, side_of},
    outfits, point,
};
use crate::{Depth, Light, Quad, Rect, hex};

pub(super) const DANGER: Vec4 = hex(0xff5040);

pub(super) fn player_cue(player: &PlayerView, has_won: bool) -> Cue {
    let cue = Cue::moving(player.body);
    let action = match cue.action {
        _ if has_won => Action::Win,
        _ if player.stunned => Action::Hurt,
        _ if player.dashing => Action::Dash,
        _ if player.climbing => Action::Climb,
        _ if player.wall.is_some() => Action::WallSlide,
        Action::Walk | Action::Run if player.ducking => Action::Crawl,
        _ if player.ducking => Action::Duck,
        action => action,
    };
    let body = BodyView { facing: player.wall.unwrap_or(player.body.facing), ..player.body };
    Cue { action, body, hidden: player.hidden, ..cue }
}

pub(super) fn monster_cue(monster: &MonsterView) -> Cue {
    let cue = Cue::moving(monster.body);
    let cue = match monster.movement {
        Movement::Walk => cue,
        Movement::Fly => Cue { action: Action::Fly, ..cue },
        Movement::Fixed => Cue { action: Action::Idle, ..cue },
    };
    let (action, phase) = match (monster.attack, monster.state) {
        (Some(AttackView { phase, progress, .. }), _) => match phase {
            AttackPhase::WindUp => (Action::WindUp, Some(progress)),
            AttackPhase::Strike => (Action::Attack, Some(progress * 0.5)),
            AttackPhase::Recover => (Action::Attack, Some(0.5 + progress * 0.5)),
        },
        (_, MonsterState::Hurt) => (Action::Hurt, None),
        (_, MonsterState::Search) if point(monster.body.velocity).length() < 0.005 => (Action::Search, None),
        _ => (cue.action, None),
    };
    let alert = match monster.state {
        MonsterState::Chase | MonsterState::Attack => Some(Alert::Noticed),
        MonsterState::Search => Some(Alert::Searching),
        _ => None,
    };
    Cue { action, phase, alert, ..cue }
}

/// One body in one frame.
pub(super) struct Stance<'a> {
    pub motion: &'a Motion,
    /// Between where it was and where it is.
    pub feet: Vec2,
    /// Its size when it stands upright.
    pub size: Vec2,
    pub alpha: f32,
    /// Whether it may blink.
    pub flashing: bool,
}

impl Stance<'_> {
    fn placement(&self, invulnerable_ticks: u32) -> Placement {
        let scale = self.motion.figure.fit(self.size) * vec2(self.motion.width(), 1.0);
        let mut place = Placement { scale, ..Placement::at(self.feet) };
        if self.flashing {
            // It blinks faster as its time runs out.
            let period = if invulnerable_ticks < 30 { 4 } else { 6 };
            let blink = if invulnerable_ticks / period % 2 == 1 { 0.6 } else { 0.0 };
            place.flash = self.motion.sting.max(blink);
            place.glow = place.flash;
        } else if invulnerable_ticks > 0 {
            (place.tint, place.glow) = (hex(0xff9c9c), 0.6);
        }
        place
    }

    fn draw(&self, place: &Placement, canvas: &mut Canvas) {
        match &self.motion.playhead {
            Some(playhead) => {
                let ((action, moment), scale) = (playhead.moment(), vec2(playhead.side, 1.0));
                canvas.frame(&playhead.book, action, moment, &Placement { scale, ..*place });
            }
            None => self.motion.figure.draw(&self.motion.pose(self.alpha), place, canvas.sprites),
        }
    }

    /// Whether the game's own sprite has frames for that very action.
    fn acts_out(&self, action: Action) -> bool {
        self.motion.playhead.as_ref().is_some_and(|playhead| playhead.book.own(action).is_some())
    }
}

pub(super) fn player(canvas: &mut Canvas, stance: &Stance, player: &PlayerView) {
    let (open, concealment) = (stance.placement(player.invulnerable_ticks), stance.motion.concealment);
    let shade = Vec4::ONE.lerp(hex(0x4a5890), concealment);
    stance.draw(&Placement { tint: open.tint * shade, light: 1.0.lerp(0.3, concealment), ..open }, canvas);
    if concealment > 0.02 {
        // Through the cover, the player sees only a shadow with eyes.
        let (tint, shine) = (hex(0x141030).with_w(0.3 * concealment), Vec4::ONE.with_w(0.9 * concealment));
        stance.draw(&Placement { tint, shine, light: 0.0, depth: Depth::Front, ..open }, canvas);
    }
}

pub(super) fn decoy(canvas: &mut Canvas, stance: &Stance, decoy: &DecoyView) {
    let failing = (1.0 - decoy.time_left * 5.0).max(0.0);
    let mut place = stance.placement(0);
    place.feet.x += canvas.wave(0.12, 0.0) * 0.03 * failing;
    // The player must be able to tell the two apart.
    let is_twin = stance.motion.playhead.is_some() && canvas.wardrobe.flipbooks.get("decoy").is_none();
    let tint = Vec4::ONE.lerp(hex(0x9088a8), failing).with_w(if is_twin { 0.65 } else { 1.0 });
    stance.draw(&Placement { tint, light: 1.0 - failing, ..place }, canvas);
}

pub(super) fn monster(canvas: &mut Canvas, stance: &Stance, monster: &MonsterView) {
    let mut place = stance.placement(monster.invulnerable_ticks);
    let attack =
        monster.attack.map(|attack| (attack, bounds(attack.bounds).moved(stance.feet - point(monster.body.feet))));
    if let Some((AttackView { phase: AttackPhase::WindUp, progress, .. }, reach)) = attack
        && !own_mark(canvas, "mark/danger", reach.centre(), Moment::Share(progress), side_of(monster.body.facing))
        && !stance.acts_out(Action::WindUp)
    {
        let heat = 0.35 + 0.65 * progress;
        (place.tint, place.glow) = (place.tint.lerp(hex(0xff9c80), heat), 1.0);
        if stance.flashing {
            // The last instant before the blow.
            place.flash = place.flash.max((progress - 0.7) * 1.6);
        }
        place.feet.x += canvas.wave(0.07, 0.0) * 0.022 * heat;
        let warning = canvas.picture("effects/danger.png", reach.corners());
        canvas.quad(Quad { tint: Vec4::ONE.with_w(heat), glow: 1.0, ..warning });
        canvas.gleam(reach.centre(), 1.5 + reach.size().max_element(), DANGER, heat * 0.6);
    }
    stance.draw(&place, canvas);
    if let Some((attack, reach)) = attack {
        blow(canvas, stance, attack, reach, side_of(monster.body.facing));
    }
    let overhead = stance.feet - vec2(0.0, stance.size.y + 0.5);
    if monster.invulnerable_ticks > 0 {
        life_pips(canvas, overhead, monster);
    } else if let (Some(alert), ticks) = stance.motion.alert {
        mark(canvas, overhead, alert, ticks as f32 + stance.alpha);
    }
}

/// The figure's blow covers exactly the attack box, for as long as that is live.
fn blow(canvas: &mut Canvas, stance: &Stance, attack: AttackView, reach: Rect, side: f32) {
    let strength = match attack.phase {
        AttackPhase::WindUp => 0.0,
        AttackPhase::Strike => 1.0,
        AttackPhase::Recover => 0.5 - attack.progress * 3.0,
    };
    let moment = Moment::Share(if attack.phase == AttackPhase::Strike { attack.progress } else { 1.0 });
    if strength > 0.0
        && !own_mark(canvas, "mark/blow", reach.centre(), moment, side)
        && !stance.acts_out(Action::Attack)
    {
        let picture = stance.motion.figure.blow().map_or("effects/slash.png", |name| name);
        let blow = canvas.picture(picture, turned(reach.centre(), reach.size() * vec2(side, 1.0), 0.0));
        canvas.quad(Quad { tint: Vec4::ONE.with_w(strength), glow: 1.0, depth: Depth::Front, ..blow });
        canvas.gleam(reach.centre(), 2.0 + reach.size().max_element(), DANGER, strength * 0.8);
    }
}

/// Draws the game's own sprite for `role`, and returns whether it has one.
pub(super) fn own_mark(canvas: &mut Canvas, role: &str, at: Vec2, moment: Moment, side: f32) -> bool {
    let place = Placement { scale: vec2(side, 1.0), glow: 1.0, depth: Depth::Front, ..Placement::at(at) };
    canvas.wardrobe.flipbooks.get(role).inspect(|book| canvas.frame(book, Action::Idle, moment, &place)).is_some()
}

fn mark(canvas: &mut Canvas, at: Vec2, alert: Alert, age_ticks: f32) {
    let role = if alert == Alert::Noticed { "mark/noticed" } else { "mark/searching" };
    if own_mark(canvas, role, at, Moment::Seconds(age_ticks.min(36_000.0) * super::TICK_SECONDS), 1.0) {
        return;
    }
    let pop = 1.0 - (-age_ticks * 0.2).exp() * (age_ticks.min(60.0) * 0.5).cos();
    let (picture, tint, sway) = match alert {
        Alert::Noticed => ("effects/noticed.png", hex(0xff6a58), 0.0),
        Alert::Searching => ("effects/searching.png", hex(0xffd860), canvas.wave(1.2, 0.0) * 0.22),
    };
    let mark = canvas.picture(picture, turned(at - vec2(0.0, 0.08 * pop), Vec2::splat(0.62 * pop), sway));
    canvas.quad(Quad { tint, glow: 1.0, depth: Depth::Front, ..mark });
}

/// How much life a monster has left, shown for a while after a hit.
fn life_pips(canvas: &mut Canvas, at: Vec2, monster: &MonsterView) {
    let pips = monster.full_life.clamp(1, 8);
    let left = (monster.life * pips).div_ceil(monster.full_life.max(1));
    let tint = Vec4::ONE.with_w((monster.invulnerable_ticks as f32 / 15.0).min(1.0));
    let (own, look) = (canvas.wardrobe.flipbooks.get("mark/life"), canvas.wardrobe.flipbooks.look());
    let pixel = look.pixel_art.then(|| (look.pixels_per_tile as f32).recip());
    for pip in 0..pips {
        let (action, picture) =
            if pip < left { (Action::Idle, HudPicture::HeartFull) } else { (Action::Off, HudPicture::HeartEmpty) };
        let heart = match &own {
            Some(book) => book.icon(action).filter(|_| book.own(action).is_some()),
            None => canvas.wardrobe.hud(picture),
        };
        let Some(heart) = heart else { continue };
        let size = heart.corners[2] * pixel.filter(|_| heart.pixelated).unwrap_or(0.3 / heart.corners[2].x);
        let corners = turned(at + Vec2::X * (pip as f32 - (pips - 1) as f32 / 2.0) * size.x, size, 0.0);
        canvas.quad(Quad { corners, tint: heart.tint * tint, glow: 1.0, depth: Depth::Front, ..heart });
    }
}

pub(super) fn spell(canvas: &mut Canvas, spell: &SpellView, alpha: f32) {
    let velocity = point(spell.velocity);
    let centre = point(spell.centre) - velocity * (1.0 - alpha);
    if let Some(book) = canvas.wardrobe.flipbooks.get("spell") {
        return outfits::missile(canvas, &book, centre, velocity);
    }
    let life = ((1.0 - spell.progress) * 5.0).min(1.0);
    let across = point(spell.bounds.size()).y * (0.6 + 0.4 * life) * (1.1 + 0.06 * canvas.wave(0.1, 0.0));
    // The picture's head is in the middle of its right half, and its tail shortens as it slows.
    let length = across * (1.3 + velocity.length() * 3.0).min(2.1);
    let heading = velocity.normalize_or(Vec2::X);
    let comet = turned(centre - heading * length / 4.0, vec2(length, across), heading.to_angle());
    let comet = canvas.picture("effects/spell.png", comet);
    canvas.quad(Quad { tint: Vec4::ONE.with_w(0.4 + 0.6 * life), glow: 1.0, depth: Depth::Front, ..comet });
    canvas.speck(Speck::Glow, centre, across * 2.4, hex(0xff7018).with_w(0.6 * life));
    canvas.sprites.light(Light {
        at: centre,
        radius: 4.5,
        colour: hex(0xffa848).truncate() * 1.4 * life,
        casts_shadows: true,
    });
}
