//! The shapes that the simulation works with, for an overlay to draw.

use ledge_format::{Area, Cell, entity::Effect};

use super::World;
use crate::{Collider, ColliderKind, Fixed, Rect, ThingKind, ThingView};

/// No kind's sight or attack box reaches further from its body.
const FARTHEST_SIGHT: Fixed = Fixed::whole(32);

impl World {
    /// Every shape that touches `area`. Like cells that follow each other in a row come as one.
    pub fn colliders(&self, area: Area) -> Vec<Collider> {
        let mut colliders = self.terrain_colliders(area.intersection(self.shared.terrain.area()));
        let view = Rect::of_area(area).grown(Fixed::EPSILON, Fixed::EPSILON);
        let mut add = |kind, bounds: Rect| colliders.extend(bounds.overlaps(view).then(|| Collider::new(kind, bounds)));

        for mover in self.movers_in(view) {
            let mut bounds = mover.bounds;
            if mover.one_way {
                bounds.max.y = bounds.min.y;
            }
            add(if mover.one_way { ColliderKind::OneWay } else { ColliderKind::Solid }, bounds);
        }
        let Self { shared, state, .. } = self;
        for index in self.crowd.within(&state.monsters, view.grown(FARTHEST_SIGHT, FARTHEST_SIGHT)) {
            let (monster, spawn) = (&state.monsters[index], &shared.layout.spawns[index]);
            let kind = &shared.tuning.kinds[spawn.kind];
            if kind.sight_ahead > Fixed::ZERO {
                add(ColliderKind::Sight, monster.sight(kind));
            }
            if kind.damage > 0 && kind.projectile.is_none() {
                let is_live = monster.strike(kind).is_some();
                add(if is_live { ColliderKind::Attack } else { ColliderKind::IdleAttack }, monster.attack_box(kind));
            }
            add(ColliderKind::Body, monster.body.bounds());
        }
        let bodies = [
            self.player().filter(|player| player.alive).map(|player| player.body),
            self.decoy().map(|decoy| decoy.body),
        ];
        bodies.into_iter().flatten().for_each(|body| add(ColliderKind::Body, body.bounds));
        self.spells().for_each(|spell| add(ColliderKind::Attack, spell.bounds));
        self.projectiles().for_each(|projectile| add(ColliderKind::Attack, projectile.bounds));
        for thing in self.things_in(view).into_iter().filter(|thing| thing.bounds.overlaps(view)) {
            colliders.extend(
                kind_of(&thing).map(|kind| Collider { thing: Some(thing.index), ..Collider::new(kind, thing.bounds) }),
            );
        }
        colliders
    }

    fn terrain_colliders(&self, area: Area) -> Vec<Collider> {
        let mut colliders: Vec<Collider> = Vec::new();
        // For each of a cell's shapes, the collider that the cell before it ended in.
        let mut runs: [Option<usize>; 2] = [None; 2];
        for cell in area.cells() {
            for (run, shape) in runs.iter_mut().zip(self.shapes_of(cell)) {
                *run = shape.map(|shape| match *run {
                    Some(index) if continues(colliders[index], shape) => {
                        colliders[index].bounds.max.x = shape.bounds.max.x;
                        index
                    }
                    _ => {
                        colliders.push(shape);
                        colliders.len() - 1
                    }
                });
            }
        }
        colliders
    }

    /// What stops bodies in `cell`, and what acts on those within it.
    fn shapes_of(&self, cell: Cell) -> [Option<Collider>; 2] {
        let terrain = self.ground();
        let obstacle = terrain.obstacle(cell).map(|obstacle| {
            let solid = if obstacle.damage > 0 { ColliderKind::Spikes } else { ColliderKind::Solid };
            let (slope, mut bounds) = (obstacle.slope().map(|slope| slope.tops()), obstacle.bounds);
            bounds.min.y = slope.map_or(bounds.min.y, |[left, right]| left.min(right));
            Collider { slope, ..Collider::new(if obstacle.one_way { ColliderKind::OneWay } else { solid }, bounds) }
        });
        let ladder = terrain.is_ladder(cell).then_some(ColliderKind::Ladder);
        let pool = terrain.tile(cell).is_pool().then_some(ColliderKind::Hazard);
        let zone = pool.or(ladder).or(terrain.tile(cell).hides.then_some(ColliderKind::Cover));
        [obstacle, zone.map(|kind| Collider::new(kind, Rect::of_cell(cell)))]
    }
}

fn kind_of(thing: &ThingView<'_>) -> Option<ColliderKind> {
    match thing.kind {
        ThingKind::Entrance { .. } | ThingKind::Spawner => None,
        ThingKind::Switch
        | ThingKind::Plate
        | ThingKind::Trigger
        | ThingKind::Custom { effect: Effect::Signal, .. } => Some(ColliderKind::Source),
        ThingKind::Custom { effect: Effect::Hurt, .. } => Some(ColliderKind::Hazard),
        ThingKind::Crystal | ThingKind::Key { .. } | ThingKind::Door { .. } | ThingKind::Custom { .. }
            if thing.active =>
        {
            None
        }
        ThingKind::Door { .. } => Some(ColliderKind::Solid),
        _ => Some(ColliderKind::Trigger),
    }
}

fn continues(run: Collider, next: Collider) -> bool {
    let rows = |collider: Collider| (collider.bounds.min.y, collider.bounds.max.y);
    run.slope.or(next.slope).is_none()
        && run.kind == next.kind
        && run.bounds.max.x == next.bounds.min.x
        && rows(run) == rows(next)
}
