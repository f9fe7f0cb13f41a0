//! Doorways between levels that touch in a world, wherever both are open along the edge that they share.

use ledge_format::{
    Cell, Entity, Level, Name, Point,
    entity::{Entrance, Exit, Facing},
    limits,
    look::Sprite,
};

use super::{Build, ImportedLevel, standing::Room, terrain::Terrain};
use crate::{names::first_free, source::Map};

/// Every level is tried against every other.
const MOST_LEVELS: usize = 2048;
/// The ways out of a level: the step over its edge, and what the edge is called.
const SIDES: [([i32; 2], &str); 4] = [([1, 0], "right"), ([-1, 0], "left"), ([0, 1], "bottom"), ([0, -1], "top")];

/// The cells along one side of `from` with the cell of `to` that lies beyond each.
fn facing_cells(from: &Map, to: &Map, [dx, dy]: [i32; 2]) -> Vec<(Cell, Cell)> {
    let (Some((here, there)), Some(unit)) = (from.place.as_ref().zip(to.place.as_ref()), from.tile_pixels) else {
        return Vec::new();
    };
    let apart = [0, 1].map(|axis| (f64::from(here.pixels[axis]) - f64::from(there.pixels[axis])) / f64::from(unit));
    let reach = f64::from(from.size.width + from.size.height + to.size.width + to.size.height);
    if (&here.world, here.depth, from.tile_pixels) != (&there.world, there.depth, to.tile_pixels)
        || apart[0].abs() + apart[1].abs() > reach
    {
        return Vec::new();
    }
    let on_edge = |step: i32, side: i32| {
        if step == 0 {
            0..side
        } else if step > 0 {
            side - 1..side
        } else {
            0..1
        }
    };
    let cells = on_edge(dy, from.size.height).flat_map(|y| on_edge(dx, from.size.width).map(move |x| Cell::new(x, y)));
    let beyond = |cell: Cell| {
        Point::new(f64::from(cell.x + dx) + 0.5 + apart[0], f64::from(cell.y + dy) + 0.5 + apart[1]).cell()
    };
    let is_on_far_edge =
        |cell: &Cell| on_edge(-dx, to.size.width).contains(&cell.x) && on_edge(-dy, to.size.height).contains(&cell.y);
    cells.map(|cell| (cell, beyond(cell))).filter(|(_, beyond)| is_on_far_edge(beyond)).collect()
}

fn add(level: &mut Level, id: &str, entity: Entity) {
    if level.entities.len() < limits::ENTITIES {
        level.entities.insert(first_free(id, |id| !level.entities.contains_key(&**id)).as_str().into(), entity);
    }
}

impl Build<'_> {
    pub(super) fn join_levels(&mut self, levels: &mut [ImportedLevel]) {
        let (maps, body, mut count) = (&self.source.maps, self.game.player.body, 0);
        let all = if maps.len() <= MOST_LEVELS { maps.len() } else { 0 };
        for (from, to) in (0..all).flat_map(|from| (0..all).map(move |to| (from, to))).filter(|(from, to)| from != to) {
            for (step, side) in SIDES {
                let mut pairs = facing_cells(&maps[from], &maps[to], step);
                if pairs.is_empty() {
                    continue;
                }
                let [near, far] = [from, to].map(|place| Terrain::like(&levels[place].level.terrain));
                let [near, far] = [&near, &far].map(|terrain| Room::new(terrain, &self.game));
                pairs.retain(|(cell, beyond)| near.fits(*cell, body) && far.fits(*beyond, body));
                for opening in pairs.chunk_by(|(a, _), (b, _)| (a.x - b.x).abs() + (a.y - b.y).abs() == 1) {
                    let (first, _) = opening[0];
                    let name: Name =
                        format!("{} {side} {}", self.level_ids[from], if step[0] == 0 { first.x } else { first.y })
                            .into();
                    // The player arrives clear of the doorway back: on the floor of a passage, or in the middle of a shaft.
                    let (_, edge) = opening[if step[0] == 0 { opening.len() / 2 } else { opening.len() - 1 }];
                    let inside = edge.offset(step[0], step[1]);
                    let at = if step[1] < 0 { far.footing_near(inside, body) } else { None }
                        .or(far.near(inside, body))
                        .unwrap_or(edge);
                    let facing = if step[0] < 0 { Facing::Left } else { Facing::Right };
                    add(
                        &mut levels[to].level,
                        &format!("from-{}", self.level_ids[from]),
                        Entrance { at, name: name.clone(), facing, ..Entrance::default() }.into(),
                    );
                    for (at, _) in opening {
                        let exit = Exit {
                            at: *at,
                            level: Some(self.level_ids[to].as_str().into()),
                            entrance: Some(name.clone()),
                            ..Exit::default()
                        };
                        add(
                            &mut levels[from].level,
                            &format!("to-{}-{}-{}", self.level_ids[to], at.x, at.y),
                            exit.into(),
                        );
                    }
                    count += 1;
                }
            }
        }
        if count > 0 {
            self.notes.add(format!("levels that touch are joined by {count} doorways, made of exits and entrances"));
            let unseen = ["entity/Exit/doorway", "entity/Entrance"]
                .map(|role| (role.into(), Sprite { hidden: true, ..Sprite::default() }));
            self.game.look.sprites.extend(unseen.into_iter().filter(|_| self.is_new_game));
        }
    }
}
