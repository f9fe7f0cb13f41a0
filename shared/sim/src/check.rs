//! Faults of design that only the rules of play can tell.

use ledge_format::{EntityId, Game, Level, Problem, Severity, Shape};

use crate::{DEFAULT_SEED, Fixed, Rect, World, monster::LEAST_ROOM};

/// The problems that [`ledge_format::check`] cannot see: bodies that do not fit, and patrols that cannot move.
pub fn check(level: &Level, game: &Game) -> Vec<Problem> {
    let world =
        World::new(level, game, DEFAULT_SEED).unwrap_or_else(|_| World::without_player(level, game, DEFAULT_SEED));
    let materials = game.all_materials();
    let start = level.entities.iter().find(|(_, entity)| &**entity.type_name() == "Start");
    let player = start.zip(world.player()).map(|((id, _), player)| (id, player.body.bounds, None));
    let owner = |spawner: Option<usize>| Some(world.thing(spawner?)?.id);
    let mut monsters: Vec<_> = world
        .monsters()
        .map(|monster| (owner(monster.spawner).unwrap_or(monster.id), monster.body.bounds, Some(monster.index)))
        .collect();
    // A spawner's monsters all start alike.
    monsters.dedup_by_key(|(id, ..)| *id);

    let problem = |(id, body, monster): (&EntityId, Rect, Option<usize>)| {
        let entity = level.entities.get(id)?;
        let cell = entity.position()?.cell();
        // One that is in a wall or outside the level has that error already.
        materials.get(level.terrain.get(cell)?).filter(|material| material.shape != Shape::Full)?;
        let is_on_slope = world.with_space(|space| space.terrain.has_slope_at_feet(body));
        let leeway = if is_on_slope { body.size().x / 2 + Fixed::ONE } else { Fixed::ZERO };
        let fault = if !body.overlaps(Rect::of_cell(cell).grown(Fixed::ZERO, leeway)) {
            let [width, height] = body.size().to_f32();
            let moved_to = body.feet().cell_above();
            format!("has no room for a body of {width:.2} by {height:.2} tiles, which starts at {moved_to} instead")
        } else if let Some((point, turn)) = world.barred_point(monster?) {
            format!("cannot fly to {point} on its path, and turns back at {}", turn.cell_above())
        } else {
            let span = world.patrol_span_within(monster?, body.size().x + Fixed::ONE)?;
            (span.size().x - body.size().x < LEAST_ROOM)
                .then(|| "has no room to patrol, so it only stands: give it more floor or make it a Guard".to_owned())?
        };
        Some(Problem::of_entity(Severity::Warning, id, entity, fault))
    };
    player.into_iter().chain(monsters).filter_map(problem).collect()
}
