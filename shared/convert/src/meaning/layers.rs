//! What each layer of tiles is, and each value of a grid of numbers.

use ledge_format::{Cell, Pair, Point};

use super::{Hunch, Judge, Role, Subject, TileReader, Words, words::marked_by};
use crate::{
    Source,
    source::{CellValue, Cells, Content, Map, SourceLayer, TileRef},
};

/// A layer that fills more of the map than this leaves no room to play, so it is no ground.
const FULLEST_GROUND: f64 = 0.95;
/// About how many cells are looked at to tell a layer's build.
const SAMPLED_CELLS: u64 = 1 << 16;

pub(crate) enum LayerMeaning {
    Tiles {
        role: Role,
        /// Whether no name or property says outright that it blocks.
        is_loosely_named: bool,
    },
    /// A role for each entry of its palette.
    Values(Vec<Role>),
    Objects,
}

/// What a layer's names and properties say, before the other layers are taken into account.
#[derive(Clone, PartialEq)]
enum Called {
    Plainly(Role, String),
    Collision(String),
    Ground,
    Platforms,
    Background,
    Foreground,
    Nothing,
}

fn called(layer: &SourceLayer) -> Called {
    match marked_by(&layer.settings.properties) {
        Some((mark, Role::Solid)) => return Called::Collision(format!("by its property {mark}")),
        Some((mark, role)) => return Called::Plainly(role, format!("by its property {mark}")),
        None if layer.settings.parallax != Pair::new(1.0, 1.0) => {
            return Called::Plainly(Role::Scenery, "as it has parallax".into());
        }
        None => {}
    }
    let names = std::iter::once(&*layer.settings.name).chain(layer.tags.iter().map(String::as_str));
    let by_name = |name| {
        let words = Words::of(name);
        Some(match words.role() {
            _ if words.is_background() => Called::Background,
            // A layer of tiles called `Above player` or `Moving` says nothing of what its tiles are.
            Some(role) if !words.is_foreground() && role != Role::Mover && !words.has("below under") => {
                Called::Plainly(role, "by its name".into())
            }
            _ if words.is_collision() => Called::Collision("by its name".into()),
            _ if words.is_platform() => Called::Platforms,
            _ if words.is_water() => Called::Plainly(Role::Scenery, "as water".into()),
            _ if words.is_ground() => Called::Ground,
            _ if words.is_foreground() => Called::Foreground,
            _ => return None,
        })
    };
    names.into_iter().find_map(by_name).unwrap_or(Called::Nothing)
}

/// One meaning for each of a map's layers. `solids` are the bounds of its solid objects.
pub(crate) fn layer_meanings(
    source: &Source,
    map: &Map,
    solids: &[[Point; 2]],
    judge: &mut Judge<'_>,
) -> Vec<LayerMeaning> {
    let mut meanings: Vec<_> = map.layers.iter().map(|layer| value_meaning(map, layer, judge)).collect();
    let values_block =
        meanings.iter().any(|meaning| matches!(meaning, LayerMeaning::Values(roles) if roles.contains(&Role::Solid)));
    // A grid of values that has tiles too has said all there is to say of them.
    let has_values = |layer: &SourceLayer| {
        map.layers
            .iter()
            .any(|other| matches!(other.content, Content::Values(_)) && other.settings.name == layer.settings.name)
    };
    let candidates = map.layers.iter().enumerate().filter_map(|(place, layer)| match &layer.content {
        Content::Tiles(cells) if cells.filled() > 0 && !has_values(layer) => {
            Some(Candidate { place, cells, called: called(layer) })
        }
        _ => None,
    });
    let candidates: Vec<_> = candidates.collect();
    let stated = Stated { by_values: values_block, is_given: map.given.is_some(), solids };
    for (candidate, hunch) in candidates.iter().zip(hunches(&candidates, &stated, &TileReader(source))) {
        let role =
            judge.decide(Subject::Layer, &map.layers[candidate.place].settings.name, hunch, candidate.cells.filled());
        meanings[candidate.place] =
            LayerMeaning::Tiles { role, is_loosely_named: !matches!(candidate.called, Called::Collision(_)) };
    }
    meanings
}

/// What a map says of its ground apart from its layers of tiles.
struct Stated<'a> {
    by_values: bool,
    is_given: bool,
    solids: &'a [[Point; 2]],
}

struct Candidate<'a> {
    place: usize,
    cells: &'a Cells<Vec<TileRef>>,
    called: Called,
}

impl Candidate<'_> {
    fn is_too_full(&self) -> bool {
        self.cells.filled() as f64 > FULLEST_GROUND * self.cells.grid.size().cells() as f64
    }

    /// The share of its filled cells that hold such a tile.
    fn share(&self, is_such: impl Fn(TileRef) -> bool) -> f64 {
        let such = self.cells.used().filter(|(_, stack, _)| stack.iter().any(|tile| is_such(*tile)));
        such.map(|(.., count)| count).sum::<u64>() as f64 / self.cells.filled() as f64
    }

    /// Its filled cells in a sample of columns, each with whether the one above is empty.
    fn sample(&self) -> impl Iterator<Item = (Cell, bool)> {
        let size = self.cells.grid.size();
        let columns = (0..size.width).step_by(size.cells().div_ceil(SAMPLED_CELLS) as usize);
        let cells = columns.flat_map(move |x| (1..size.height).map(move |y| Cell::new(x, y)));
        cells.filter(|cell| self.cells.is_filled(*cell)).map(|cell| (cell, !self.cells.is_filled(cell.offset(0, -1))))
    }

    /// How many cells that sample has, and how many of them have none above.
    fn tops(&self) -> (u64, u64) {
        self.sample().fold((0, 0), |(all, tops), (_, is_top)| (all + 1, tops + u64::from(is_top)))
    }

    /// Whether it is only the picture of ground that a collision layer or solid objects state.
    fn is_traced(&self, layers: &[Candidate<'_>], stated: &Stated<'_>) -> bool {
        let is_blocked = |cell: Cell| {
            let (x, y) = (f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5);
            layers.iter().any(|layer| matches!(layer.called, Called::Collision(_)) && layer.cells.is_filled(cell))
                || stated
                    .solids
                    .iter()
                    .any(|[min, max]| (min.x..max.x).contains(&x) && (min.y - 0.5..max.y + 0.5).contains(&y))
        };
        let tops: Vec<_> = self.sample().filter_map(|(cell, is_top)| is_top.then_some(cell)).take(256).collect();
        // Grass often stands a cell above what blocks.
        let traced = tops.iter().filter(|top| is_blocked(**top) || is_blocked(top.offset(0, 1)));
        stated.by_values || 5 * traced.count() > 2 * tops.len()
    }

    /// All solid, unless its tiles tell the solid ones from the others.
    fn as_ground(&self, reason: &str, tiles: &TileReader<'_>) -> Hunch {
        if self.share(|tile| tiles.has_solid_property(tile)) > 0.2
            || self.share(|tile| tiles.is_marked_solid(tile)) > 0.6
        {
            Hunch::new(Role::ByTile, "as its tiles are marked")
        } else {
            Hunch::new(Role::Solid, reason)
        }
    }
}

fn hunches(layers: &[Candidate<'_>], stated: &Stated<'_>, tiles: &TileReader<'_>) -> Vec<Hunch> {
    // A few boxes may only be walls round a map whose ground is tiles.
    let is_stated = stated.by_values
        || stated.is_given
        || stated.solids.len() > 4
        || layers.iter().any(|layer| matches!(layer.called, Called::Collision(_)));
    let has_ground = layers.iter().any(|layer| layer.called == Called::Ground && !layer.is_too_full());
    let by_tile = || Hunch::new(Role::ByTile, "as nothing says that all of it blocks");
    let hunch = |layer: &Candidate<'_>| match &layer.called {
        _ if stated.is_given => Hunch::new(Role::Scenery, "as the map has its own terrain"),
        Called::Plainly(role, reason) => Hunch::new(*role, reason),
        Called::Collision(reason) if !layer.is_too_full() => layer.as_ground(reason, tiles),
        Called::Background | Called::Foreground => Hunch::new(Role::Scenery, "by its name"),
        Called::Platforms
            if (has_ground || is_stated)
                && !layer.is_traced(layers, stated)
                && matches!(layer.tops(), (all, tops) if 3 * tops > 2 * all) =>
        {
            Hunch::new(Role::OneWay, "as thin platforms beside other ground")
        }
        Called::Ground | Called::Platforms if !layer.is_traced(layers, stated) && !layer.is_too_full() => {
            layer.as_ground("by its name", tiles)
        }
        _ => by_tile(),
    };
    let mut hunches: Vec<_> = layers.iter().map(hunch).collect();

    let blocks = |(layer, hunch): (&Candidate<'_>, &Hunch)| match hunch.role {
        Role::ByTile => layer.share(|tile| tiles.is_marked_solid(tile)) > 0.0,
        role => role == Role::Solid,
    };
    if !is_stated && !layers.iter().zip(&hunches).any(blocks) {
        // Marked tiles come first, then a layer that is not called background, then the one most built like ground.
        let likeness = |layer: &Candidate<'_>| {
            let (is_marked, (all, tops)) = (layer.share(|tile| tiles.is_marked_solid(tile)) > 0.0, layer.tops());
            let is_possible =
                (is_marked || (tops > 0 && !layer.is_too_full())) && !matches!(layer.called, Called::Plainly(..));
            is_possible.then_some((
                is_marked && layer.called != Called::Background,
                layer.called != Called::Background,
                all * tops,
            ))
        };
        let likely = layers.iter().enumerate().filter_map(|(place, layer)| Some((likeness(layer)?, place)));
        if let Some((_, place)) = likely.max() {
            hunches[place] = match layers[place].is_too_full() {
                true => Hunch::new(Role::ByTile, "as its tiles are marked"),
                false => layers[place].as_ground("as the layer that looks most like ground", tiles),
            };
        }
    }
    hunches
}

fn value_meaning(map: &Map, layer: &SourceLayer, judge: &mut Judge<'_>) -> LayerMeaning {
    let cells = match &layer.content {
        Content::Values(cells) => cells,
        Content::Tiles(_) => return LayerMeaning::Tiles { role: Role::Scenery, is_loosely_named: false },
        Content::Objects(_) => return LayerMeaning::Objects,
    };
    let grids = || {
        map.layers
            .iter()
            .filter_map(|other| if let Content::Values(cells) = &other.content { Some((other, cells)) } else { None })
    };
    let names_ground = |words: Words| !words.is_background() && (words.is_collision() || words.is_ground());
    let is_walls =
        |value: &CellValue| [&value.name, &value.group].into_iter().flatten().any(|name| names_ground(Words::of(name)));
    let has_walls = grids()
        .any(|(other, cells)| names_ground(Words::of(&other.settings.name)) || cells.palette.iter().any(is_walls));
    let is_fullest = grids().all(|(_, other)| other.filled() <= cells.filled());
    let of_layer = match called(layer) {
        Called::Plainly(role, _) => Hunch::new(role, "by its layer's name"),
        Called::Background | Called::Foreground if has_walls => Hunch::new(Role::Custom, "by its layer's name"),
        Called::Platforms if has_walls => Hunch::new(Role::OneWay, "by its layer's name"),
        Called::Collision(_) | Called::Ground | Called::Platforms => Hunch::new(Role::Solid, "by its layer's name"),
        _ if is_fullest && !has_walls => Hunch::new(Role::Solid, "as nothing else is ground"),
        _ => Hunch::new(Role::Custom, "as nothing says what it is"),
    };
    let mut roles = vec![Role::Scenery; cells.palette.len()];
    let mut values: Vec<_> = cells.used().collect();
    values.sort_by_key(|(_, value, _)| value.number);
    for (place, value, count) in values {
        let name =
            format!("{}/{}", layer.settings.name, value.name.clone().unwrap_or_else(|| value.number.to_string()));
        roles[place] =
            judge.decide(Subject::Value, &name, value_hunch(value, has_walls).unwrap_or(of_layer.clone()), count);
    }
    LayerMeaning::Values(roles)
}

fn value_hunch(value: &CellValue, has_walls: bool) -> Option<Hunch> {
    let named = |name: &String| {
        let words = Words::of(name);
        match words.role() {
            _ if words.is_background() || words.has("air empty none") => Some(Role::Custom),
            None if words.is_water() => Some(Role::Custom),
            None if words.is_platform() && has_walls => Some(Role::OneWay),
            _ => words.role_or_ground(),
        }
    };
    let by_name = value.name.as_ref().and_then(named);
    // The sectioned format says outright what blocks. A name can only say more about how.
    let listed = |role, told: &[Role]| {
        Some(Hunch::new(by_name.filter(|named| told.contains(named)).unwrap_or(role), "by its list and name"))
    };
    match value.group.as_deref() {
        Some("Passable") => listed(Role::Scenery, &[Role::Ladder, Role::Deadly, Role::Spikes]),
        Some("NonPassable") => listed(Role::Solid, &[Role::Spikes]),
        _ => by_name.or(value.group.as_ref().and_then(named)).map(|role| Hunch::new(role, "by its name")),
    }
}
