//! Faults of design. A level that has them still opens and saves.

mod machines;

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use crate::{
    Area, Cell, Entity, EntityId, Game, Level, Materials, Name, Place, Shape, Size,
    entity::{EntityTypes, Monster, View, Wiring},
    schema::Value,
    text::{Outline, Step, nearest_hint, read_entity},
};

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The level is not fit to ship.
    Error,
    /// The level plays, but perhaps not as its designer meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// One thing wrong with a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong, in a sentence that names the entity.
    pub message: String,
    /// The entity at fault, if it is one.
    pub entity: Option<EntityId>,
    /// Where to look in the level, if anywhere.
    pub cell: Option<Cell>,
}

impl Problem {
    /// A problem of the level as a whole.
    pub fn of_level(severity: Severity, message: impl Into<String>) -> Self {
        Self { severity, message: message.into(), entity: None, cell: None }
    }

    /// A problem of one entity. `fault` continues a sentence that starts with the entity's type, id and cell.
    pub fn of_entity(severity: Severity, id: &EntityId, entity: &Entity, fault: impl fmt::Display) -> Self {
        let cell = entity.position().map(|at| at.cell());
        let at = cell.map(|cell| format!(" at {cell}")).unwrap_or_default();
        let message = format!("{} {:?}{at} {fault}", entity.type_name(), id.as_str());
        Self { severity, message, entity: Some(id.clone()), cell }
    }

    /// Where each problem stands in `source`, the text that its level was read from.
    pub fn places(problems: &[Self], source: &str) -> Vec<Place> {
        if problems.is_empty() {
            return Vec::new();
        }
        let outline = Outline::new(source, 2);
        let entities = outline.item(&Step::named("entities")).map_or(&[][..], |table| &table.items);
        let starts: BTreeMap<_, _> = entities.iter().map(|item| (&item.step, item.value.start)).collect();
        let start_of = |id: &EntityId| starts.get(&Step::named(id.as_str())).copied();
        let offsets: Vec<_> = problems
            .iter()
            .map(|problem| problem.entity.as_ref().and_then(start_of).unwrap_or(outline.start))
            .collect();
        Place::of_each(source, &offsets)
    }
}

/// The faults that show in the level's data alone, in the order of its entities.
pub fn check(level: &Level, game: &Game) -> Vec<Problem> {
    let of_type = |name: &'static str| level.entities.iter().filter(move |(_, entity)| &**entity.type_name() == name);
    let mut problems = Vec::new();
    let mut starts = of_type("Start");
    match starts.next() {
        None => problems.push(Problem::of_level(Severity::Error, "the level has no Start")),
        Some((first, _)) => problems.extend(starts.map(|(id, entity)| {
            Problem::of_entity(
                Severity::Error,
                id,
                entity,
                format!("is one too many: a level has one Start, and {:?} is one", first.as_str()),
            )
        })),
    }
    if of_type("Exit").next().is_none() {
        problems.push(Problem::of_level(Severity::Warning, "the level has no Exit, so it cannot be won"));
    }

    let key_colours =
        of_type("Key").filter_map(|(_, key)| if let View::Key(key) = key.view() { Some(key.colour) } else { None });
    let checker = Checker {
        level,
        game,
        types: game.all_entity_types(),
        materials: game.all_materials(),
        key_colours: key_colours.collect(),
        wiring: Wiring::of(&level.entities),
        entrances: of_type("Entrance").rev().filter_map(|(id, entity)| Some((entity.entrance_name()?, id))).collect(),
    };
    for (id, entity) in &level.entities {
        checker
            .check(id, entity, &mut |severity, fault| problems.push(Problem::of_entity(severity, id, entity, fault)));
    }
    problems
}

struct Checker<'a> {
    level: &'a Level,
    game: &'a Game,
    types: EntityTypes,
    materials: Materials,
    key_colours: BTreeSet<Name>,
    wiring: Wiring,
    /// The first entrance of each name.
    entrances: BTreeMap<&'a Name, &'a EntityId>,
}

type Report<'a> = dyn FnMut(Severity, String) + 'a;

impl Checker<'_> {
    fn check(&self, id: &EntityId, entity: &Entity, report: &mut Report<'_>) {
        let Some(fields) = entity.fields() else { return report(Severity::Error, self.why_kept_as_text(entity)) };
        for (name, value) in fields.iter() {
            if let Value::Reference(id) = value
                && !self.level.entities.contains_key(id)
            {
                report(
                    Severity::Error,
                    format!("has a `{name}` that refers to {:?}, which the level does not have", id.as_str()),
                );
            }
        }
        self.check_wires(entity, report);

        let at = entity.position().unwrap_or_default().cell();
        let inside = self.level.terrain.area();
        match entity.view() {
            // Pictures, lights and areas may lie anywhere, and what a game's own types may do is not known.
            View::Prop(_) | View::Light(_) | View::Trigger(_) | View::Custom | View::Unknown => {}
            View::CameraZone(zone) => self.check_zone(&zone, report),
            View::Mover(mover) => {
                let stops = std::iter::once(&mover.at).chain(&mover.path);
                if let Some(stop) =
                    stops.clone().find(|stop| Area::new(**stop, mover.size).intersection(inside).is_empty())
                {
                    let severity = if *stop == mover.at { Severity::Error } else { Severity::Warning };
                    report(severity, format!("is outside the level at {stop}"));
                }
                if mover.speed == 0.0 || stops.into_iter().all(|stop| *stop == mover.at) {
                    report(Severity::Warning, "never moves: it needs a `path` and a `speed`".into());
                }
            }
            _ if !inside.contains(at) => {
                let Size { width, height } = self.level.size();
                report(Severity::Error, format!("is outside the level, which is {width} by {height}"));
            }
            View::Door(door) => {
                self.check_clear(Area::new(at, Size::new(1, door.height)), report);
                if !self.key_colours.contains(&door.colour) && self.wiring.sources_of(id).next().is_none() {
                    report(Severity::Warning, format!("can never open: the level has no {:?} Key", door.colour));
                }
            }
            view => {
                let width = if let View::Plate(plate) = &view { plate.width } else { 1 };
                let area = Area::new(at, Size::new(width, 1));
                self.check_clear(area, report);
                match view {
                    View::Monster(monster) => self.check_monster(&monster, report),
                    View::Spawner(spawner) => self.check_kind(&spawner.kind, report),
                    View::Entrance(entrance) => self.check_entrance(id, &entrance, report),
                    // What floats clears a low slope. What stands is stood on its floor, unless it is wide.
                    View::Crystal(_) | View::Key(_) => self.check_slopes(area, 1, report),
                    _ if width > 1 => self.check_slopes(area, 0, report),
                    _ => {}
                }
            }
        }
    }

    fn why_kept_as_text(&self, entity: &Entity) -> String {
        let name = entity.type_name();
        match self.types.get(name).map(|schema| read_entity(entity.kept_text().unwrap_or_default(), schema)) {
            Some(Err(error)) => format!("does not fit its type: {}", error.cause),
            Some(Ok(_)) => "was read before its type was declared: open the level again".into(),
            None => format!(
                "is of the unknown entity type `{name}`{}",
                nearest_hint(name, self.types.iter().map(|known| &known.name))
            ),
        }
    }

    fn shapes_in(&self, area: Area) -> impl Iterator<Item = Shape> {
        area.cells().filter_map(|cell| Some(self.materials.get(self.level.terrain.get(cell)?)?.shape))
    }

    /// `clearance` is how high a slope may rise in the area, in half tiles.
    fn check_slopes(&self, area: Area, clearance: u8, report: &mut Report<'_>) {
        if self.shapes_in(area).filter_map(Shape::slope).flatten().any(|height| height > clearance) {
            report(Severity::Warning, "is buried in a slope: move it to level ground, or a cell up".into());
        }
    }

    fn check_clear(&self, area: Area, report: &mut Report<'_>) {
        if self.shapes_in(area).any(|shape| shape == Shape::Full) {
            report(Severity::Error, "is inside a wall".into());
        }
    }

    fn check_kind(&self, kind: &Name, report: &mut Report<'_>) {
        if !self.game.monsters.contains_key(kind) {
            let hint = nearest_hint(kind, self.game.monsters.keys());
            report(Severity::Error, format!("is of the unknown monster kind {kind:?}{hint}"));
        }
    }

    fn check_monster(&self, monster: &Monster, report: &mut Report<'_>) {
        self.check_kind(&monster.kind, report);
        match monster.range {
            Some(range) if range.first > range.last => {
                report(Severity::Error, format!("has its range backwards: write ({}, {})", range.last, range.first));
            }
            Some(range) if !(range.first..=range.last).contains(&monster.at.x) => {
                report(Severity::Warning, format!("starts outside its range ({}, {})", range.first, range.last));
            }
            _ => {}
        }
    }
}
