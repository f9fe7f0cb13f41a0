//! Faults of design that only the rules of play can tell.

use ledge_format::{EntityId, Game, Level, Problem, Severity, Shape};

use crate::{DEFAULT_SEED, Fixed, Rect, World, monster::LEAST_ROOM};

/// The problems that [`ledge_format::check`] cannot see: bodies that do not fit, and patrols that cannot walk.
pub fn check(level: &Level, game: &Game) -> Vec<Problem> {
    let world =
        World::new(level, game, DEFAULT_SEED).unwrap_or_else(|_| World::without_player(level, game, DEFAULT_SEED));
    let start = level.entities.iter().find(|(_, entity)| &**entity.type_name() == "Start");
    let player = start.zip(world.player()).map(|((id, _), player)| (id, player.body.bounds, None));
    let monsters = world.monsters().map(|monster| (monster.id, monster.body.bounds, Some(monster.index)));

    let problem = |(id, body, monster): (&EntityId, Rect, Option<usize>)| {
        let entity = level.entities.get(id)?;
        let cell = entity.position()?.cell();
        // One that is in a wall or outside the level has that error already.
        game.all_materials().get(level.terrain.get(cell)?).filter(|material| material.shape != Shape::Full)?;
        let fault = if body.overlaps(Rect::of_cell(cell)) {
            let span = world.patrol_span_within(monster?, body.size().x + Fixed::ONE)?;
            (span.size().x - body.size().x < LEAST_ROOM)
                .then(|| "has no room to patrol, so it only stands: give it more floor or make it a Guard".to_owned())?
        } else {
            let [width, height] = body.size().to_f32();
            let moved_to = body.feet().cell_above();
            format!("has no room for a body of {width:.2} by {height:.2} tiles, which starts at {moved_to} instead")
        };
        Some(Problem::of_entity(Severity::Warning, id, entity, fault))
    };
    player.into_iter().chain(monsters).filter_map(problem).collect()
}
