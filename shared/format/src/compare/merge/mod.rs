//! Joining two sets of changes to one level.

mod entities;
mod layers;

use std::{collections::BTreeSet, sync::Arc};

use imbl::ordmap::DiffItem;

use super::{
    cells::{Cluster, changed_terrain, changed_tiles, clusters, in_level},
    diff::material_name,
    layers::origins,
    records::{merge_comments, merge_fields, settled, spoken},
    shift::displaced,
};
use crate::{
    Area, Cell, Edit, Game, Level, ReadError, Size,
    art::Layer,
    edit::{Splice, Surface},
    limits,
    schema::{Fields, Record},
    text::{Comments, Step, counted, write_record_with},
};

/// One of the two who changed a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The version that is merged into.
    Ours,
    /// The version that is merged in.
    Theirs,
}

/// Something that both sides changed, and differently.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// What it is and where.
    pub what: String,
    /// What we made of it.
    pub ours: String,
    /// What they made of it.
    pub theirs: String,
    /// Where to look in the level, if anywhere.
    pub area: Option<Area>,
}

impl std::fmt::Display for Conflict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: ours {}, theirs {}", self.what, self.ours, self.theirs)
    }
}

/// The result of a merge.
#[derive(Clone, Debug, PartialEq)]
pub struct Merged<T> {
    /// Both sides' changes, with each conflict settled as was chosen.
    pub value: T,
    /// The conflicts. The same versions always give the same ones in the same order.
    pub conflicts: Vec<Conflict>,
}

/// Joins what `ours` and `theirs` each changed in `base`. `choose` is asked which side wins the
/// conflict of each index.
///
/// Where one side slid or cut off a part of the level in which the other placed something, no cell
/// can be trusted to mean the same in both: that is one conflict, over everything that has a place.
pub fn merge(base: &Level, ours: &Level, theirs: &Level, game: &Game, choose: impl Fn(usize) -> Side) -> Merged<Level> {
    let versions = [base, ours, theirs];
    if let Some(level) = settled(base, ours, theirs) {
        return Merged { value: level.clone(), conflicts: Vec::new() };
    }
    let mut merger = Merger { game, choose: &choose, conflicts: Vec::new() };
    let settings = merger.record("the level's", versions.map(|level| &level.settings));
    let before_places = merger.conflicts.len();
    let is_out_of_step = [(ours, theirs), (theirs, ours)].iter().any(|(reshaper, other)| {
        let displaced = displaced(base, reshaper);
        !displaced.is_empty()
            && places_worked_on(base, other)
                .any(|place| displaced.iter().any(|area| !area.intersection(place).is_empty()))
    });
    let is_same_place =
        (&ours.terrain, &ours.layers, &ours.entities) == (&theirs.terrain, &theirs.layers, &theirs.entities);
    let level = (is_same_place || !is_out_of_step).then(|| merger.places(versions)).flatten().unwrap_or_else(|| {
        merger.conflicts.truncate(before_places);
        let what = "the level's shape (rows or columns were added, removed or moved where the other side drew)".into();
        let [ours_size, theirs_size] =
            [ours, theirs].map(|level| format!("is {} x {}", level.size().width, level.size().height));
        if merger.takes_theirs(Conflict { what, ours: ours_size, theirs: theirs_size, area: None }) {
            theirs
        } else {
            ours
        }
        .clone()
    });
    Merged { value: Level { settings, ..level }, conflicts: merger.conflicts }
}

/// The same for the texts of three versions of a `game.ron`. An error comes with the index of its text.
pub fn merge_game_text(texts: [&str; 3], choose: impl Fn(usize) -> Side) -> Result<Merged<String>, (usize, ReadError)> {
    let [base, ours, theirs] = [0, 1, 2].map(|index| Game::parse(texts[index]).map_err(|error| (index, error)));
    let (base, ours, theirs) = (base?, ours?, theirs?);
    let mut merger = Merger { game: &ours, choose: &choose, conflicts: Vec::new() };
    let game = merger.record("the game's", [&base, &ours, &theirs]);
    Ok(Merged {
        value: write_record_with(&game, &merge_comments(texts.map(Comments::of).each_ref())),
        conflicts: merger.conflicts,
    })
}

/// Where `side` put something, in the coordinates that it believes in.
fn places_worked_on<'a>(base: &'a Level, side: &'a Level) -> impl Iterator<Item = Area> + 'a {
    let one = |cell: Cell| Area::spanning(cell, cell);
    let terrain = changed_terrain(&base.terrain, &side.terrain).map(move |(cell, _)| one(cell));
    let tiles = origins(&base.layers, &side.layers).into_iter().zip(&side.layers).flat_map(move |(origin, layer)| {
        let old = origin
            .map_or_else(|| Layer::new(layer.settings.clone(), Size::default()), |origin| base.layers[origin].clone());
        changed_tiles(&old, layer).into_iter().map(move |cell| in_level(layer, one(cell)))
    });
    let entities = base.entities.diff(&side.entities).flat_map(move |item| match item {
        DiffItem::Add(_, new) => new.places(),
        DiffItem::Update { old: (_, old), new: (_, new) } if old.places() != new.places() => new.places(),
        _ => Vec::new(),
    });
    let [old_rows, new_rows] = [base, side].map(|level| level.comments.item(&Step::named("terrain")));
    let remarks = (old_rows != new_rows || base.size() != side.size()).then(|| side.terrain.area());
    terrain.chain(tiles).chain(entities.map(move |place| one(place.cell()))).chain(remarks)
}

struct Merger<'a> {
    game: &'a Game,
    choose: &'a dyn Fn(usize) -> Side,
    conflicts: Vec<Conflict>,
}

impl Merger<'_> {
    fn takes_theirs(&mut self, conflict: Conflict) -> bool {
        self.conflicts.push(conflict);
        (self.choose)(self.conflicts.len() - 1) == Side::Theirs
    }

    fn fields(&mut self, owner: &str, area: Option<Area>, versions: [&Fields; 3]) -> Fields {
        merge_fields(versions, &mut |path, ours, theirs| {
            let [ours, theirs] = [ours, theirs].map(|value| format!("is {}", spoken(value)));
            self.takes_theirs(Conflict { what: format!("{owner} {path}"), ours, theirs, area })
        })
    }

    fn record<R: Record>(&mut self, owner: &str, versions: [&R; 3]) -> R {
        R::from_fields(&self.fields(owner, None, versions.map(R::to_fields).each_ref()))
            .expect("each merged value comes from such a record")
    }

    /// Everything that has a place, unless the two together would pass a limit.
    fn places(&mut self, versions @ [base, ours, theirs]: [&Level; 3]) -> Option<Level> {
        let (mut level, materials) = (ours.clone(), self.game.all_materials());
        if let Some(terrain) = settled(&base.terrain, &ours.terrain, &theirs.terrain) {
            level.terrain = terrain.clone();
        } else {
            level.apply(&growth(Surface::Terrain, ours.size(), theirs.size())).ok()?;
            let cells = changed_terrain(&base.terrain, &theirs.terrain).map(|(cell, _)| cell).collect();
            let glyphs = |cell| versions.map(|level| level.terrain.get(cell).unwrap_or_default());
            let taken = self.cells(
                cells,
                glyphs,
                |cluster| (format!("the terrain {}", cluster.place()), cluster.area),
                |glyph| material_name(*glyph, &materials),
            );
            level.apply(&Edit::Terrain(taken.into_iter().collect())).ok()?;
        }
        level.layers = self.layers(versions.map(|level| &level.layers[..]))?;
        level.entities = self.entities(versions.map(|level| &level.entities));
        self.settle_loose_wires(&mut level.entities, versions.map(|level| &level.entities));
        level.comments = Arc::new(merge_comments(versions.map(|level| &*level.comments)));
        let layer_cells: u64 = level.layers.iter().map(|layer| layer.grid().size().cells()).sum();
        (level.layers.len() <= limits::LAYERS
            && layer_cells <= limits::LAYER_CELLS
            && level.entities.len() <= limits::ENTITIES
            && limits::check_spawners(&level.entities).is_ok())
        .then_some(level)
    }

    /// Of the cells that they changed, those to take from them. `values` gives a cell in all three versions.
    fn cells<T: PartialEq>(
        &mut self,
        changed: Vec<Cell>,
        values: impl Fn(Cell) -> [T; 3],
        locate: impl Fn(&Cluster) -> (String, Area),
        spell: impl Fn(&T) -> String,
    ) -> Vec<(Cell, T)> {
        let is_disputed =
            |cell: &Cell| matches!(&values(*cell), [base, ours, theirs] if settled(base, ours, theirs).is_none());
        let (disputed, mut taken): (Vec<_>, Vec<_>) = changed.into_iter().partition(is_disputed);
        for cluster in clusters(disputed) {
            let (what, area) = locate(&cluster);
            let [ours, theirs] = [1, 2].map(|version| {
                let kinds: BTreeSet<_> = cluster.cells.iter().map(|&cell| spell(&values(cell)[version])).collect();
                format!(
                    "has {} of {}",
                    counted(cluster.cells.len(), "cell"),
                    kinds.into_iter().take(6).collect::<Vec<_>>().join(", ")
                )
            });
            if self.takes_theirs(Conflict { what, ours, theirs, area: Some(area) }) {
                taken.extend(cluster.cells);
            }
        }
        taken.into_iter().map(|cell| (cell, values(cell))).map(|(cell, [.., theirs])| (cell, theirs)).collect()
    }
}

/// Grows a grid of our size until it covers theirs too.
fn growth(surface: Surface, ours: Size, theirs: Size) -> Edit {
    let both = Size::new(ours.width.max(theirs.width), ours.height.max(theirs.height));
    Splice::resizing(ours, both).map(|splice| Edit::Splice { surface, splice }).collect()
}
