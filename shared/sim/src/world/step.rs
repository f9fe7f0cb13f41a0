//! One tick: movers move, then the player, the decoy and spells. Monsters act and blows land, and last the ground
//! wears and machines follow their wires.

use ledge_format::{Buttons, entity::Effect};

use super::{Shared, State, World, fight::end_decoy};
use crate::{
    Cause, Event, EventKind, Outcome, Rect, SpellEnd, ThingKind, Vector,
    geometry::Side,
    layout::Role,
    player::{Decoy, Fate, Player, Spell},
    space::Space,
};

impl World {
    /// Plays one tick with `buttons` held, and returns what happened.
    pub fn step(&mut self, buttons: Buttons) -> &[Event] {
        self.events.0.clear();
        self.state.tick += 1;
        self.step_movers();

        let (was_playing, checkpoint) = (self.outcome() == Outcome::Playing, self.state.progress.checkpoint);
        let before =
            self.state.player.as_ref().map(|player| (player.motion.body.feet.y, player.motion.body.is_grounded()));
        // The sources that are touched or stood on.
        let mut worked = Vec::new();
        let drops_decoy = was_playing && self.step_player(buttons, &mut worked);
        if drops_decoy || self.state.decoy.is_some() || !self.state.spells.is_empty() {
            self.step_tools(drops_decoy, &mut worked);
        }
        self.step_monsters(before, &mut worked);
        if !self.state.projectiles.is_empty() {
            self.step_projectiles();
        }
        if !self.state.worn.is_empty() {
            self.step_wear();
        }
        if self.state.machines.is_some() {
            self.step_machines(worked);
            if self.state.progress.checkpoint != checkpoint {
                self.save_machines();
            }
        }
        self.crowd.tidy(&self.state.monsters);
        if was_playing {
            self.count_death();
        } else {
            self.wait_for_respawn(buttons);
        }
        self.events()
    }

    /// Returns whether the player drops the decoy.
    fn step_player(&mut self, buttons: Buttons, worked: &mut Vec<u32>) -> bool {
        let Self {
            shared,
            state: State { player: Some(player), progress, spells, .. },
            movers,
            worn_terrain,
            events,
            ..
        } = self
        else {
            return false;
        };
        let (Shared { tuning, layout, .. }, terrain) = (&**shared, shared.terrain_or(worn_terrain));
        player.invulnerable_ticks = player.invulnerable_ticks.saturating_sub(1);
        player.cooldown_ticks = player.cooldown_ticks.saturating_sub(1);
        let (pressed, before) = (buttons.without(player.motion.held()), player.motion.body.bounds());
        let fixtures = shared.fixtures(movers, progress);
        let space = Space::new(terrain, &fixtures);
        let contacts = player.motion.step(buttons, tuning, space, |kind, at| events.emit(kind, at));
        let (body, mut met) = (player.motion.body, Vec::new());
        space.plates(&body, |plate| worked.push(plate));

        if progress.touch(&body, body.trail_from(before.feet()), layout, terrain, &mut met, events) {
            (player.fate, player.invulnerable_ticks, player.motion.body.velocity) = (Fate::Won, 0, Vector::ZERO);
            events.emit(EventKind::Won, body.feet);
        } else if contacts.crushed {
            player.die(Cause::Crushed, events);
        } else if body.has_fallen(terrain) {
            player.die(Cause::Fell, events);
        } else if let Some(sting) = contacts.sting {
            player.hurt(sting.damage, Cause::Spikes, sting.away, tuning, events);
        }

        if player.is_alive() && buttons.contains(Buttons::FIRE) && player.cooldown_ticks == 0 && tuning.has_spell {
            player.cooldown_ticks = tuning.spell.cooldown_ticks;
            spells.push(Spell::cast_by(&body));
            events.emit(EventKind::SpellCast, body.centre());
        }
        let drops_decoy = player.is_alive() && pressed.contains(Buttons::DECOY) && tuning.has_decoy;
        if terrain.has.crumbling && body.is_grounded() {
            self.crumble_under(body.bounds());
        }
        if !met.is_empty() {
            self.meet(met, before, worked);
        }
        drops_decoy
    }

    /// Acts on the sources, and the things that hurt or heal, which the player touched on its way from `before`.
    fn meet(&mut self, mut met: Vec<u32>, before: Rect, worked: &mut Vec<u32>) {
        let Self { shared, state: State { player: Some(player), progress, .. }, worn_terrain, events, .. } = self
        else {
            return;
        };
        met.sort_unstable();
        for index in met {
            let thing = &shared.layout.things[index as usize];
            let bounds = thing.bounds_on(shared.terrain_or(worn_terrain));
            match (&thing.role, &thing.kind) {
                (Role::Source(_), ThingKind::Switch) if before.overlaps(bounds) => {}
                (Role::Source(_), _) => worked.push(index),
                (Role::Life(amount), ThingKind::Custom { effect: Effect::Hurt, .. }) => {
                    let is_beside = before.shares_rows(bounds);
                    let away = Side::of(before.centre().x - bounds.centre().x).filter(|_| is_beside);
                    player.hurt(*amount, Cause::Hazard, away, &shared.tuning, events);
                }
                (Role::Life(amount), _) if player.heal(*amount) => {
                    progress.mark_used(index, thing);
                    events.emit(EventKind::Healed { thing: index as usize }, bounds.centre());
                }
                _ => {}
            }
        }
    }

    fn step_tools(&mut self, drops_decoy: bool, worked: &mut Vec<u32>) {
        let Self {
            shared,
            state: State { player, progress, decoy, spells, machines, .. },
            movers,
            worn_terrain,
            events,
            ..
        } = self;
        let (fixtures, Shared { tuning, layout, .. }) = (shared.fixtures(movers, progress), &**shared);
        let space = Space::new(shared.terrain_or(worn_terrain), &fixtures);
        if let Some(cause) = decoy.as_mut().and_then(|decoy| decoy.step(tuning, space, events)) {
            end_decoy(decoy, cause, events);
        }
        if drops_decoy && let Some(player) = player {
            end_decoy(decoy, Cause::Expired, events);
            *decoy = Some(Decoy::dropped_by(&player.motion.body, tuning, space));
            events.emit(EventKind::DecoyDropped, player.motion.body.feet);
        }
        decoy.iter().for_each(|decoy| space.plates(&decoy.body, |plate| worked.push(plate)));

        let mut struck = Vec::new();
        for spell in spells {
            struck.extend(spell.fly(&tuning.spell, space).filter(|_| space.terrain.has.breaking));
            let (Some(machines), trail) = (&machines, spell.trail(&tuning.spell)) else { continue };
            layout.things_by_place.visit(trail.cells(), |index| {
                let thing = &layout.things[index as usize];
                if thing.kind == ThingKind::Switch
                    && let bounds = thing.bounds_on(space.terrain)
                    && bounds.overlaps(trail)
                    && !machines.signals.spent.contains(index)
                    && space.lets_fly(spell.last_centre(), bounds.centre())
                {
                    spell.end = Some(SpellEnd::Switch);
                    worked.push(index);
                }
            });
        }
        struck.into_iter().for_each(|cell| self.strike_cell(cell));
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
