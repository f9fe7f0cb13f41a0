//! The shapes that the simulation works with, for an overlay to draw.

use ledge_format::{Area, Cell};

use super::World;
use crate::{Collider, ColliderKind, Fixed, Rect, ThingKind};

impl World {
    /// Every shape that touches `area`. Like cells that follow each other in a row come as one.
    pub fn colliders(&self, area: Area) -> Vec<Collider> {
        let mut colliders = self.terrain_colliders(area.intersection(self.shared.terrain.area()));
        let view = Rect::of_area(area).grown(Fixed::EPSILON, Fixed::EPSILON);
        let mut add = |kind, bounds: Rect| colliders.extend(bounds.overlaps(view).then_some(Collider { kind, bounds }));

        for mover in self.movers_in(view) {
            let mut bounds = mover.bounds;
            if mover.one_way {
                bounds.max.y = bounds.min.y;
            }
            add(if mover.one_way { ColliderKind::OneWay } else { ColliderKind::Solid }, bounds);
        }
        for thing in self.things_in(view) {
            match thing.kind {
                ThingKind::Crystal | ThingKind::Key { .. } | ThingKind::Door { .. } if thing.active => {}
                ThingKind::Door { .. } => add(ColliderKind::Solid, thing.bounds),
                _ => add(ColliderKind::Trigger, thing.bounds),
            }
        }
        let Self { shared, state, .. } = self;
        for (monster, spawn) in
            state.monsters.iter().zip(&shared.layout.spawns).filter(|(monster, _)| monster.is_alive())
        {
            let kind = &shared.tuning.kinds[spawn.kind];
            if kind.sight_ahead > Fixed::ZERO {
                add(ColliderKind::Sight, monster.sight(kind));
            }
            if kind.damage > 0 {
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
        let terrain = &self.shared.terrain;
        let obstacle = terrain.obstacle(cell).map(|obstacle| {
            let solid = if obstacle.damage > 0 { ColliderKind::Spikes } else { ColliderKind::Solid };
            Collider { kind: if obstacle.one_way { ColliderKind::OneWay } else { solid }, bounds: obstacle.bounds }
        });
        let ladder = terrain.is_ladder(cell).then_some(ColliderKind::Ladder);
        let zone = ladder.or(terrain.tile(cell).hides.then_some(ColliderKind::Cover));
        [obstacle, zone.map(|kind| Collider { kind, bounds: Rect::of_cell(cell) })]
    }
}

fn continues(run: Collider, next: Collider) -> bool {
    let rows = |collider: Collider| (collider.bounds.min.y, collider.bounds.max.y);
    run.kind == next.kind && run.bounds.max.x == next.bounds.min.x && rows(run) == rows(next)
}
