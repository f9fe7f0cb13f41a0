//! One tick: movers move, then the player, the decoy and spells, and then monsters act and blows land.

use ledge_format::Buttons;

use super::{Shared, State, World};
use crate::{
    Cause, Event, EventKind, Outcome, SpellEnd, Vector, Who,
    body::Body,
    event::Events,
    geometry::Side,
    monster::{Monster, Scene},
    player::{Decoy, Fate, Player, Spell},
    space::Space,
};

impl World {
    /// Plays one tick with `buttons` held, and returns what happened.
    pub fn step(&mut self, buttons: Buttons) -> &[Event] {
        self.events.0.clear();
        self.state.tick += 1;
        for (place, track) in self.movers.iter_mut().zip(&self.shared.layout.tracks) {
            *place = track.place_after(place.bounds.min, self.state.tick);
        }

        let was_playing = self.outcome() == Outcome::Playing;
        let drops_decoy = was_playing && self.step_player(buttons);
        self.step_tools(drops_decoy);
        self.step_monsters();
        if was_playing {
            self.count_death();
        } else {
            self.wait_for_respawn(buttons);
        }
        self.events()
    }

    /// Returns whether the player drops the decoy.
    fn step_player(&mut self, buttons: Buttons) -> bool {
        let Self { shared, state: State { player: Some(player), progress, spells, .. }, movers, events, .. } = self
        else {
            return false;
        };
        let Shared { terrain, tuning, layout, .. } = &**shared;
        player.invulnerable_ticks = player.invulnerable_ticks.saturating_sub(1);
        player.cooldown_ticks = player.cooldown_ticks.saturating_sub(1);
        let (pressed, from) = (buttons.without(player.motion.held()), player.motion.body.feet);
        let fixtures = shared.fixtures(movers, progress);
        let contacts =
            player.motion.step(buttons, tuning, Space::new(terrain, &fixtures), |kind, at| events.emit(kind, at));

        let body = player.motion.body;
        if progress.touch(&body, body.trail_from(from), layout, events) {
            (player.fate, player.invulnerable_ticks, player.motion.body.velocity) = (Fate::Won, 0, Vector::ZERO);
            events.emit(EventKind::Won, body.feet);
        } else if contacts.crushed {
            player.die(Cause::Crushed, events);
        } else if body.has_fallen(terrain) {
            player.die(Cause::Fell, events);
        } else if let Some(sting) = contacts.sting {
            player.hurt(sting.damage, Cause::Spikes, sting.away, tuning, events);
        }

        if player.is_alive() && buttons.contains(Buttons::FIRE) && player.cooldown_ticks == 0 {
            player.cooldown_ticks = tuning.spell.cooldown_ticks;
            spells.push(Spell::cast_by(&body));
            events.emit(EventKind::SpellCast, body.centre());
        }
        player.is_alive() && pressed.contains(Buttons::DECOY)
    }

    fn step_tools(&mut self, drops_decoy: bool) {
        let Self { shared, state: State { player, progress, decoy, spells, .. }, movers, events, .. } = self;
        let fixtures = shared.fixtures(movers, progress);
        let (space, tuning) = (Space::new(&shared.terrain, &fixtures), &shared.tuning);
        if let Some(cause) = decoy.as_mut().and_then(|decoy| decoy.step(tuning, space, events)) {
            end_decoy(decoy, cause, events);
        }
        if drops_decoy && let Some(player) = player {
            end_decoy(decoy, Cause::Expired, events);
            *decoy = Some(Decoy::dropped_by(&player.motion.body, tuning, space));
            events.emit(EventKind::DecoyDropped, player.motion.body.feet);
        }
        spells.iter_mut().for_each(|spell| spell.fly(&tuning.spell, space));
    }

    fn step_monsters(&mut self) {
        let Self { shared, state: State { player, progress, decoy, spells, monsters, .. }, movers, events, .. } = self;
        let Shared { terrain, tuning, layout, .. } = &**shared;
        let fixtures = shared.fixtures(movers, progress);
        let space = Space::new(terrain, &fixtures);
        let bodies = [player.filter(Player::is_alive).map(|player| player.motion.body), decoy.map(|decoy| decoy.body)];
        let targets = bodies.map(|body| body.filter(|body| !terrain.hides(body.bounds())));

        for (index, (monster, spawn)) in monsters.iter_mut().zip(&layout.spawns).enumerate() {
            if !monster.is_alive() {
                continue;
            }
            let kind = &tuning.kinds[spawn.kind];
            let has_coasted = monster.coast(kind, spawn, &targets);
            if has_coasted && spells.is_empty() && kind.contact_damage == 0 {
                continue;
            }
            let mut scene = Scene::new(index, spawn, tuning, space, &targets);
            if !has_coasted {
                monster.step(&mut scene, events);
            }
            for spell in spells.iter_mut() {
                if spell.hits(monster.body.bounds(), &tuning.spell)
                    && monster.hurt(tuning.spell.damage, Cause::Spell, spell.heading, &scene, events)
                {
                    spell.end = Some(SpellEnd::Monster);
                }
            }
            if monster.is_alive() && (scene.kind.contact_damage > 0 || monster.strike(scene.kind).is_some()) {
                land_blows(monster, &scene, player, decoy, events);
            }
        }
        spells.retain(|spell| spell.end.map(|end| events.emit(EventKind::SpellEnded { end }, spell.centre)).is_none());
    }

    fn count_death(&mut self) {
        if let Some(player) = &self.state.player
            && player.outcome() == Outcome::Dead
        {
            self.state.deaths = self.state.deaths.saturating_add(1);
            self.state.progress.sign = None;
            if self.is_game_over() {
                self.events.emit(EventKind::GameOver, player.motion.body.feet);
            }
        }
    }

    fn wait_for_respawn(&mut self, buttons: Buttons) {
        let Some(Player { fate: Fate::Dead { ticks }, motion, .. }) = &mut self.state.player else { return };
        motion.hold(buttons);
        *ticks = ticks.saturating_add(1);
        if *ticks >= self.shared.tuning.player.respawn_ticks {
            self.restart_from_checkpoint();
        }
    }
}

fn end_decoy(decoy: &mut Option<Decoy>, cause: Cause, events: &mut Events) {
    if let Some(decoy) = decoy.take() {
        events.emit(EventKind::Died { who: Who::Decoy, cause }, decoy.body.feet);
    }
}

fn land_blows(
    monster: &mut Monster,
    scene: &Scene<'_>,
    player: &mut Option<Player>,
    decoy: &mut Option<Decoy>,
    events: &mut Events,
) {
    let (Scene { kind, tuning, space, .. }, attacker) = (scene, monster.body);
    let strike = monster.strike(kind);
    let is_struck = |body: &Body| {
        strike.is_some_and(|strike| strike.overlaps(body.bounds()))
            && space.is_in_view(attacker.centre(), body.centre())
    };
    if let Some(player) = player {
        let body = player.motion.body;
        let away = Side::of(body.feet.x - attacker.feet.x).or(Some(attacker.facing));
        if is_struck(&body) {
            player.hurt(kind.damage, Cause::Blow, away, tuning, events);
        } else if attacker.bounds().overlaps(body.bounds()) {
            player.hurt(kind.contact_damage, Cause::Contact, away, tuning, events);
        }
    }
    if let Some(dummy) = decoy
        && is_struck(&dummy.body)
        && monster.lands_on_decoy()
    {
        dummy.blows_taken += 1;
        if dummy.blows_taken >= tuning.decoy_blows {
            end_decoy(decoy, Cause::Blow, events);
        } else {
            events.emit(EventKind::Hurt { who: Who::Decoy, cause: Cause::Blow }, dummy.body.feet);
        }
    }
}
