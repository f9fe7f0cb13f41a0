//! Reading a world: the player, monsters, movers and things, by index, by id and by area.

use ledge_format::{Cell, EntityId, Name, entity::Behaviour, rules::Movement};

use super::World;
use crate::{
    BodyView, DecoyView, ExitView, Fixed, MonsterView, MoverLeg, MoverView, Outcome, PlayerView, ProjectileView, Rect,
    SpellView, Stance, ThingKind, ThingView, Vector,
    geometry::Axis,
    layout::{Fixture, Role},
    space::{Platforms, Space},
};

/// How far a patrol that starts in the air is followed down, in tiles.
const LONGEST_FIRST_FALL: Fixed = Fixed::whole(256);

impl World {
    /// The player, unless the world has none.
    pub fn player(&self) -> Option<PlayerView> {
        self.state.player.as_ref().map(|player| player.view(self.ground(), &self.shared.tuning))
    }

    /// How to draw `body` on the slope under it, if there is one.
    pub fn stance(&self, body: &BodyView) -> Stance {
        self.with_space(|space| space.stance(body.bounds))
    }

    /// The exit that won the level.
    pub fn exit(&self) -> Option<ExitView<'_>> {
        let index = self.state.progress.exit.filter(|_| self.outcome() == Outcome::Won)?;
        let thing = &self.shared.layout.things[index as usize];
        let Role::Exit { level, entrance } = &thing.role else { return None };
        Some(ExitView { id: &thing.id, level: level.as_ref(), entrance: entrance.as_ref() })
    }

    /// How many crystals the player has taken.
    pub fn crystals(&self) -> u32 {
        self.state.progress.crystals
    }

    /// How many the level has in all.
    pub fn crystal_total(&self) -> u32 {
        self.shared.layout.crystal_total
    }

    /// The colours of the keys that the player holds, each once.
    pub fn keys(&self) -> impl Iterator<Item = &Name> {
        self.state.progress.key_colours.iter().map(|colour| &self.shared.layout.colours[colour as usize])
    }

    /// The sign that the player stands by.
    pub fn sign(&self) -> Option<ThingView<'_>> {
        self.thing(self.state.progress.sign? as usize)
    }

    /// The decoy, if one is out.
    pub fn decoy(&self) -> Option<DecoyView> {
        self.state.decoy.as_ref().map(|decoy| decoy.view(&self.shared.tuning))
    }

    /// The spells in flight, the oldest first.
    pub fn spells(&self) -> impl Iterator<Item = SpellView> {
        self.state.spells.iter().map(|spell| spell.view(&self.shared.tuning.spell))
    }

    /// The monsters' projectiles in flight, the oldest first.
    pub fn projectiles(&self) -> impl Iterator<Item = ProjectileView> {
        self.state.projectiles.iter().filter_map(|projectile| {
            let kind = &self.shared.tuning.kinds[self.shared.layout.spawns[projectile.monster as usize].kind];
            Some(projectile.view(kind.projectile.as_ref()?))
        })
    }

    /// The monster of that index, dead or alive.
    pub fn monster(&self, index: usize) -> Option<MonsterView<'_>> {
        let (monster, spawn) = (self.state.monsters.get(index)?, &self.shared.layout.spawns[index]);
        let kind = &self.shared.tuning.kinds[spawn.kind];
        Some(MonsterView {
            index,
            id: &spawn.id,
            spawner: spawn.slot.as_deref().and_then(|(spawner, _)| self.shared.layout.thing_index(spawner)),
            movement: kind.movement,
            kind: &kind.name,
            figure: &kind.figure,
            sounds: &kind.sounds,
            body: monster.body.view(),
            state: monster.state(),
            life: if monster.is_alive() { kind.life.saturating_sub(monster.hits_taken) } else { 0 },
            full_life: kind.life,
            invulnerable_ticks: monster.invulnerable_ticks,
            attack: monster.attack_view(kind),
            sight: monster.sight(kind),
        })
    }

    /// The monster of that entity, dead or alive.
    pub fn monster_by_id(&self, id: &EntityId) -> Option<MonsterView<'_>> {
        self.monster(self.shared.layout.spawn_index(id)?)
    }

    /// Every monster in the order of ids, the dead ones too.
    pub fn monsters(&self) -> impl Iterator<Item = MonsterView<'_>> {
        (0..self.state.monsters.len()).filter_map(|index| self.monster(index))
    }

    /// The living monsters whose bodies overlap `area`.
    pub fn monsters_in(&self, area: Rect) -> impl Iterator<Item = MonsterView<'_>> {
        self.crowd.within(&self.state.monsters, area).filter_map(|index| self.monster(index))
    }

    /// Whether no solid, closed door or mover lies between two points: the test that monsters see by.
    pub fn is_in_view(&self, from: Vector, to: Vector) -> bool {
        self.with_space(|space| space.is_in_view(from, to))
    }

    /// Whether the living monster of that index has the player in its sight now.
    pub fn sees_player(&self, index: usize) -> bool {
        let player = self.state.player.filter(|player| player.is_alive()).map(|player| player.motion.body);
        let target = player.filter(|body| !self.ground().hides(body.bounds()));
        let monster = self.state.monsters.get(index).filter(|monster| monster.is_alive());
        monster.zip(target).is_some_and(|(monster, target)| {
            let kind = &self.shared.tuning.kinds[self.shared.layout.spawns[index].kind];
            self.with_space(|space| monster.sees(&target, kind, space))
        })
    }

    /// All that a living patrol covers on its settled beat, if left alone where it stands or lands, with every door as
    /// it is now and no mover in its way. One that flies a path has none.
    pub fn patrol_span(&self, index: usize) -> Option<Rect> {
        self.patrol_span_within(index, Fixed::whole(self.shared.terrain.area().end.x))
    }

    pub(crate) fn patrol_span_within(&self, index: usize, limit: Fixed) -> Option<Rect> {
        let spawn = self.shared.layout.spawns.get(index).filter(|spawn| spawn.behaviour == Behaviour::Patrol)?;
        let mut monster = Some(self.state.monsters[index]).filter(|monster| monster.is_alive())?;
        let kind = &self.shared.tuning.kinds[spawn.kind];
        self.with_space(|space: Space<'_>| {
            if kind.movement == Movement::Fly {
                return spawn.path.is_none().then(|| monster.air_span(limit, spawn, space.without_movers()));
            }
            if !monster.body.is_grounded() {
                monster.body.ground = monster.body.slide(space, Axis::Y, LONGEST_FIRST_FALL, Platforms::All)?.ground;
            }
            let space = if monster.body.stands_on_terrain() { space.without_movers() } else { space };
            Some(monster.patrol_span(limit, kind.walk_speed, spawn, space))
        })
    }

    /// The first point of a flyer's path that the terrain keeps it from, and where it turns back.
    pub(crate) fn barred_point(&self, index: usize) -> Option<(Cell, Vector)> {
        self.state.monsters[index].barred_point(&self.shared.layout.spawns[index], Space::of_terrain(self.ground()))
    }

    /// The mover of that index.
    pub fn mover(&self, index: usize) -> Option<MoverView<'_>> {
        let (place, track) = (self.movers.get(index)?, &self.shared.layout.tracks[index]);
        let (wired, running) = self.clock(index).map_or((false, true), |clock| (true, clock.is_running));
        Some(MoverView {
            index,
            id: &track.id,
            bounds: place.bounds,
            velocity: place.shift,
            one_way: track.one_way,
            wired,
            running,
        })
    }

    /// The round trip of the mover of that index.
    pub fn mover_legs(&self, index: usize) -> impl Iterator<Item = MoverLeg> {
        self.shared.layout.tracks.get(index).into_iter().flat_map(|track| track.legs())
    }

    /// The mover of that entity.
    pub fn mover_by_id(&self, id: &EntityId) -> Option<MoverView<'_>> {
        self.mover(self.shared.layout.track_index(id)?)
    }

    /// Every mover, in the order of ids.
    pub fn movers(&self) -> impl Iterator<Item = MoverView<'_>> {
        (0..self.movers.len()).filter_map(|index| self.mover(index))
    }

    /// The movers that overlap `area`, in the order of ids.
    pub fn movers_in(&self, area: Rect) -> impl Iterator<Item = MoverView<'_>> {
        let mut found = Vec::new();
        self.shared.layout.fixtures.visit(area.cells(), |fixture| {
            if let Fixture::Mover(index) = fixture {
                found.push(index as usize);
            }
        });
        found.sort_unstable();
        found.into_iter().filter_map(|index| self.mover(index)).filter(move |mover| mover.bounds.overlaps(area))
    }

    /// The thing of that index.
    pub fn thing(&self, index: usize) -> Option<ThingView<'_>> {
        let (thing, progress) = (self.shared.layout.things.get(index)?, &self.state.progress);
        let (machines, layout) = (self.state.machines.as_deref(), &self.shared.layout);
        let active = match thing.kind {
            _ if thing.source().is_some() => machines?.is_on(index as u32, layout),
            ThingKind::Spawner => machines?.nest(index as u32)?.is_working(layout),
            ThingKind::Checkpoint => progress.checkpoint == Some(index as u32),
            ThingKind::Sign { .. } => progress.sign == Some(index as u32),
            ThingKind::Exit => self.outcome() == Outcome::Won,
            _ => progress.used.contains(index as u32),
        };
        let (bounds, can_be_driven) =
            (thing.bounds_on(self.ground()), matches!(thing.role, Role::Door(_) | Role::Spawner(_)));
        Some(ThingView {
            index,
            id: &thing.id,
            kind: &thing.kind,
            cell: thing.cell,
            bounds,
            feet: bounds.feet(),
            active,
            wired: can_be_driven && layout.wiring.leads_to(&thing.id),
            time_left: machines.and_then(|machines| machines.time_left(index as u32, layout)),
        })
    }

    /// The thing of that entity.
    pub fn thing_by_id(&self, id: &EntityId) -> Option<ThingView<'_>> {
        self.thing(self.shared.layout.thing_index(id)?)
    }

    /// Every thing, in the order of ids.
    pub fn things(&self) -> impl Iterator<Item = ThingView<'_>> {
        (0..self.shared.layout.things.len()).filter_map(|index| self.thing(index))
    }

    /// The things that share a cell with `area`, in the order of ids.
    pub fn things_in(&self, area: Rect) -> Vec<ThingView<'_>> {
        let mut found = Vec::new();
        self.shared.layout.things_by_place.visit(area.cells(), |index| found.extend(self.thing(index as usize)));
        found.retain(|thing| !thing.bounds.cells().intersection(area.cells()).is_empty());
        found.sort_unstable_by_key(|thing| thing.index);
        found
    }
}
