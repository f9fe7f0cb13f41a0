//! A level's entities, compiled into what never changes during play. Each list is in the order of ids.
//!
//! An edit compiles only the entities that it changed, and shares every list that holds none of them.

mod index;
mod spawn;
mod thing;
mod track;
mod wiring;

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use ledge_format::{Cell, Entities, Entity, EntityId, Game, Name, entity::View};

use self::wiring::Wiring;
pub(crate) use self::{
    index::Index,
    spawn::{Path, Spawn},
    thing::{Role, Thing},
    track::{MoverPlace, Track},
};
use crate::{ThingKind, tuning::Kind};

/// What bodies react to as they move, besides terrain. Each holds an index into its list.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fixture {
    Door(u32),
    Spring(u32),
    Bouncer(u32),
    Plate(u32),
    Mover(u32),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    starts: Arc<[(EntityId, Cell)]>,
    pub things: Arc<[Thing]>,
    pub spawns: Arc<[Spawn]>,
    pub tracks: Arc<[Track]>,
    pub wiring: Wiring,
    pub colours: Arc<[Name]>,
    pub crystal_total: u32,
    /// Whether it has any source or spawner.
    pub has_machines: bool,
    pub has_plates: bool,
    pub has_bouncers: bool,
    pub fixtures: Index<Fixture>,
    pub things_by_place: Index<u32>,
}

impl Layout {
    /// Leaves out entities of an unknown type and monsters of an unknown kind.
    pub fn new(entities: &Entities, game: &Game, kinds: &[Kind]) -> Self {
        Self::default().with(&[], entities.iter(), game, kinds)
    }

    /// It for `entities`, which differ from its own in the sorted ids `changed`.
    pub fn edited(&self, changed: &[&EntityId], entities: &Entities, game: &Game, kinds: &[Kind]) -> Self {
        self.with(changed, changed.iter().filter_map(|id| entities.get_key_value(*id)), game, kinds)
    }

    fn with<'a>(
        &self,
        removed: &[&EntityId],
        added: impl Iterator<Item = (&'a EntityId, &'a Entity)>,
        game: &Game,
        kinds: &[Kind],
    ) -> Self {
        let (mut starts, mut things, mut spawns, mut tracks) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (id, entity) in added.filter(|(_, entity)| !entity.is_scenery()) {
            let view = entity.view();
            match &view {
                View::Start(start) => starts.push((id.clone(), start.at)),
                View::Mover(mover) => tracks.push(Track::new(id, mover)),
                View::Monster(monster) => spawns.extend(Spawn::new(id, monster, kinds)),
                View::Spawner(spawner) => spawns.extend(Spawn::slots_of(id, spawner, kinds)),
                _ => {}
            }
            things.extend(Thing::new(id, entity, view, &game.entity_types));
        }

        let mut new = self.clone();
        removed.iter().filter_map(|id| self.thing(id)).for_each(|thing| new.wiring.cut(thing));
        things.iter().for_each(|thing| new.wiring.join(thing));
        let is_fixture = |thing: &Thing| Fixture::of(thing, 0).is_some();
        let mut moves_fixtures = things.iter().chain(removed.iter().filter_map(|id| self.thing(id))).any(is_fixture);
        if let Some(starts) = spliced(&self.starts, removed, starts, |(id, _)| id) {
            new.starts = starts.into();
        }
        if let Some(spawns) = spliced(&self.spawns, removed, spawns, |spawn| spawn.key().0) {
            new.spawns = spawns.into();
        }
        if let Some(tracks) = spliced(&self.tracks, removed, tracks, |track| &track.id) {
            (new.tracks, moves_fixtures) = (tracks.into(), true);
        }
        if let Some(things) = spliced(&self.things, removed, things, |thing| &thing.id) {
            moves_fixtures |= !things.iter().map(is_fixture).eq(self.things.iter().map(is_fixture));
            new.set_things(things);
        }
        if moves_fixtures {
            let fixed =
                new.things.iter().zip(0..).filter_map(|(thing, index)| Some((Fixture::of(thing, index)?, thing)));
            let moving = new.tracks.iter().zip(0..).map(|(track, index)| (track.swept.cells(), Fixture::Mover(index)));
            new.fixtures = Index::new(fixed.map(|(fixture, thing)| (thing.reach(), fixture)).chain(moving).collect());
        }
        new
    }

    fn set_things(&mut self, mut things: Vec<Thing>) {
        let (mut colours, mut numbers) = (Vec::new(), BTreeMap::new());
        for thing in &mut things {
            if let ThingKind::Key { colour } | ThingKind::Door { colour } = &thing.kind {
                thing.colour = *numbers.entry(colour.clone()).or_insert_with(|| {
                    colours.push(colour.clone());
                    colours.len() as u32 - 1
                });
            }
        }
        self.crystal_total = things.iter().filter(|thing| thing.is_counted()).count() as u32;
        self.has_machines = things.iter().any(|thing| matches!(thing.role, Role::Source(_) | Role::Spawner(_)));
        self.has_plates = things.iter().any(|thing| matches!(thing.kind, ThingKind::Plate));
        self.has_bouncers = things.iter().any(|thing| matches!(thing.role, Role::Bounce(_)));
        if !things.iter().map(Thing::reach).eq(self.things.iter().map(Thing::reach)) {
            self.things_by_place = Index::new(things.iter().map(Thing::reach).zip(0..).collect());
        }
        (self.things, self.colours) = (things.into(), colours.into());
    }

    pub fn start(&self) -> Option<Cell> {
        self.starts.first().map(|(_, cell)| *cell)
    }

    pub fn thing_index(&self, id: &EntityId) -> Option<usize> {
        self.things.binary_search_by(|thing| thing.id.cmp(id)).ok()
    }

    fn thing(&self, id: &EntityId) -> Option<&Thing> {
        self.thing_index(id).map(|index| &self.things[index])
    }

    /// That of a placed monster, or else of a spawner's by its id of `spawner#number`.
    pub fn spawn_index(&self, id: &EntityId) -> Option<usize> {
        self.spawn_at((id, 0)).or_else(|| {
            let (spawner, number) = id.as_str().rsplit_once('#')?;
            self.spawn_at((&spawner.into(), number.parse().ok()?)).filter(|index| self.spawns[*index].id == *id)
        })
    }

    pub fn spawn_at(&self, key: (&EntityId, u32)) -> Option<usize> {
        self.spawns.binary_search_by(|spawn| spawn.key().cmp(&key)).ok()
    }

    /// The spawns that come from that entity.
    pub fn spawns_of(&self, id: &EntityId) -> Range<usize> {
        run_of(&self.spawns, id, |spawn| spawn.key().0)
    }

    pub fn track_index(&self, id: &EntityId) -> Option<usize> {
        self.tracks.binary_search_by(|track| track.id.cmp(id)).ok()
    }
}

impl Fixture {
    fn of(thing: &Thing, index: u32) -> Option<Self> {
        match thing.kind {
            ThingKind::Door { .. } => Some(Self::Door(index)),
            ThingKind::Spring { .. } => Some(Self::Spring(index)),
            ThingKind::Plate => Some(Self::Plate(index)),
            _ => matches!(thing.role, Role::Bounce(_)).then_some(Self::Bouncer(index)),
        }
    }
}

fn run_of<T>(items: &[T], id: &EntityId, id_of: fn(&T) -> &EntityId) -> Range<usize> {
    let start = items.partition_point(|item| id_of(item) < id);
    start..start + items[start..].iter().take_while(|item| id_of(item) == id).count()
}

/// `old` without the items of `removed` and with `added`, unless that is no change. Any id that is in both `old`
/// and `added` is among `removed`.
fn spliced<T: Clone>(old: &[T], removed: &[&EntityId], added: Vec<T>, id_of: fn(&T) -> &EntityId) -> Option<Vec<T>> {
    if added.is_empty() && removed.iter().all(|id| run_of(old, id, id_of).is_empty()) {
        return None;
    }
    if old.is_empty() {
        return Some(added);
    }
    let (mut new, mut copied) = (Vec::with_capacity(old.len() + added.len()), 0);
    let mut added = added.into_iter().peekable();
    for id in removed {
        let run = run_of(old, id, id_of);
        new.extend_from_slice(&old[copied..run.start]);
        new.extend(std::iter::from_fn(|| added.next_if(|item| id_of(item) == *id)));
        copied = run.end;
    }
    new.extend_from_slice(&old[copied..]);
    new.extend(added);
    Some(new)
}
