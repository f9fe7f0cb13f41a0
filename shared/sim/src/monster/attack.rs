//! A monster's attack: when it starts, its parts, and where it strikes or shoots.

use ledge_format::rules::Movement;

use super::{Mind, Monster, Projectile, Scene, route::Way};
use crate::{
    AttackPhase, AttackView, EventKind, Fixed, Rect, Vector,
    body::Body,
    event::Events,
    geometry::{Axis, Side},
    tuning::Kind,
};

/// How far ahead a relentless monster aims with no target in sight.
const FAR_AHEAD: Fixed = Fixed::whole(4096);

impl Kind {
    /// The part of an attack that is under way `ticks` after its start, how far in, and that part's length.
    fn attack_phase(&self, mut ticks: u32) -> Option<(AttackPhase, u32, u32)> {
        use AttackPhase::{Recover, Strike, WindUp};
        for (phase, length) in
            [(WindUp, self.wind_up_ticks), (Strike, self.strike_ticks), (Recover, self.recover_ticks)]
        {
            match ticks.checked_sub(length) {
                None => return Some((phase, ticks, length)),
                Some(rest) => ticks = rest,
            }
        }
        None
    }
}

impl Monster {
    pub(crate) fn attack_box(&self, kind: &Kind) -> Rect {
        let offset = Vector::new(kind.attack_offset.x * self.body.facing.sign(), -kind.attack_offset.y);
        Rect::standing_on(self.body.feet + offset, kind.attack_size)
    }

    pub fn attack_view(&self, kind: &Kind) -> Option<AttackView> {
        let Mind::Attack { ticks, .. } = self.mind else { return None };
        let (phase, passed, length) = kind.attack_phase(ticks)?;
        let bounds = if kind.projectile.is_some() { Rect::at(self.body.centre()) } else { self.attack_box(kind) };
        Some(AttackView { phase, progress: (passed + 1) as f32 / length as f32, bounds })
    }

    /// Its attack box, while that is live.
    #[inline]
    pub fn strike(&self, kind: &Kind) -> Option<Rect> {
        let Mind::Attack { ticks, .. } = self.mind else { return None };
        let is_live = kind.projectile.is_none() && matches!(kind.attack_phase(ticks), Some((AttackPhase::Strike, ..)));
        is_live.then(|| self.attack_box(kind))
    }

    /// What it shoots on this tick.
    #[inline]
    pub fn shot(&mut self, scene: &Scene<'_>) -> Option<Projectile> {
        let Mind::Attack { seen, ticks, .. } = self.mind else { return None };
        let tuning = scene.kind.projectile.as_ref().filter(|_| ticks == scene.kind.wind_up_ticks)?;
        let (centre, ahead) = (self.body.centre(), Axis::X.vector(Fixed::ONE * self.body.facing.sign()));
        let at_target = seen - Axis::Y.vector(scene.tuning.player.size.y / 2) - centre;
        let aim = if tuning.aimed && at_target != Vector::ZERO { at_target } else { ahead };
        self.body.facing = Side::of(aim.x).unwrap_or(self.body.facing);
        Some(Projectile::new(scene.index, centre, aim, tuning))
    }

    /// Whether this is the attack's first touch of the decoy: each attack counts as one blow.
    pub fn lands_on_decoy(&mut self) -> bool {
        let Mind::Attack { hit_decoy, .. } = &mut self.mind else { return false };
        !std::mem::replace(hit_decoy, true)
    }

    fn can_attack(&self, kind: &Kind) -> bool {
        kind.damage > 0
            && (self.body.is_grounded() || kind.movement != Movement::Walk)
            && !matches!(self.way, Way::Leap(_))
    }

    fn has_in_reach(&self, target: &Body, kind: &Kind) -> bool {
        let centre = self.body.centre();
        match kind.projectile {
            Some(shot) if shot.aimed => (target.centre() - centre).is_within(shot.range),
            Some(shot) => {
                let lane = Rect::at(centre).swept(Axis::X.vector(shot.range * self.body.facing.sign()));
                lane.grown(shot.radius, shot.radius).overlaps(target.bounds())
            }
            None => {
                let coming = Axis::X.vector(target.velocity.x * i64::from(kind.wind_up_ticks));
                self.attack_box(kind).overlaps(target.bounds().swept(coming))
            }
        }
    }

    /// Starts an attack if `target` is in reach, or will be by the end of the wind-up.
    pub(super) fn try_attack(&mut self, target: &Body, scene: &Scene<'_>, events: &mut Events) -> bool {
        let mut turned = *self;
        turned.body.facing = Side::of(target.feet.x - self.body.feet.x).unwrap_or(self.body.facing);
        let starts = self.can_attack(scene.kind) && turned.has_in_reach(target, scene.kind);
        if starts {
            self.body.facing = turned.body.facing;
            self.wind_up(target.feet, scene, events);
        }
        starts
    }

    /// Starts a relentless monster's next attack once it is due.
    #[cold]
    pub(super) fn attack_on_the_beat(&mut self, scene: &Scene<'_>, events: &mut Events) -> bool {
        self.rest_ticks = self.rest_ticks.saturating_sub(1);
        let starts = self.rest_ticks == 0 && self.can_attack(scene.kind);
        if starts {
            if scene.kind.movement == Movement::Fixed {
                self.body.facing = scene.spawn.facing;
            }
            let ahead = Vector::new(FAR_AHEAD * self.body.facing.sign(), scene.tuning.player.size.y / 2);
            self.wind_up(self.body.centre() + ahead, scene, events);
        }
        starts
    }

    fn wind_up(&mut self, seen: Vector, scene: &Scene<'_>, events: &mut Events) {
        self.way = Way::Nowhere;
        events.emit(EventKind::WoundUp { monster: scene.index }, self.body.feet);
        self.attack(seen, 0, false, scene, events);
    }

    pub(super) fn attack(&mut self, seen: Vector, ticks: u32, hit_decoy: bool, scene: &Scene<'_>, events: &mut Events) {
        let kind = scene.kind;
        self.body.velocity.x = Fixed::ZERO;
        let phase = kind.attack_phase(ticks);
        if let Some((AttackPhase::Strike, 0, _)) = phase {
            events.emit(EventKind::Struck { monster: scene.index }, self.body.feet);
        }
        // It keeps an eye on its target meanwhile, to know where to go next.
        let seen = self.look(scene).map_or(seen, |target| target.feet);
        self.mind = phase.map_or(Mind::Chase { seen, wait_ticks: 0 }, |_| Mind::Attack { seen, ticks, hit_decoy });

        // A relentless monster that can move spends its recovery on its routine.
        let moves_on = kind.movement != Movement::Fixed && matches!(phase, Some((AttackPhase::Recover, ..)));
        if kind.relentless && (moves_on || phase.is_none()) {
            self.mind = Mind::routine(scene.spawn.behaviour);
            self.rest_ticks = if moves_on { kind.recover_ticks as u16 } else { 0 };
            if !moves_on {
                self.attack_on_the_beat(scene, events);
            }
        }
    }
}
