//! What changed between two versions of a level, in words and in places.

use std::collections::BTreeMap;

use imbl::ordmap::DiffItem;

use super::{
    cells::{Cluster, changed_terrain, changed_tiles, clusters, in_level},
    layers::origins,
    records::differences,
};
use crate::{
    Area, Cell, Entity, EntityId, Game, Glyph, Level, Materials, Size, art::Layer, schema::Record, text::counted,
};

/// Whether something came, went or changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeKind {
    /// It is only in the new version.
    Added,
    /// It is only in the old version.
    Removed,
    /// It is in both.
    Changed,
}

/// One difference between two versions.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// Whether something came, went or changed.
    pub kind: ChangeKind,
    /// It in one line.
    pub words: String,
    /// The cells of the level that it covers. There are none for a change of settings.
    pub places: Vec<Area>,
    /// The entity, if it is one.
    pub entity: Option<EntityId>,
}

fn change(kind: ChangeKind, words: String) -> Change {
    Change { kind, words, places: Vec::new(), entity: None }
}

/// Each field that differs between two records, such as two games.
pub fn diff_records<R: Record>(old: &R, new: &R) -> Vec<Change> {
    differences(&old.to_fields(), &new.to_fields())
        .into_iter()
        .map(|words| change(ChangeKind::Changed, format!("changed {words}")))
        .collect()
}

/// Every difference between two levels of `game`. Equal levels have none.
pub fn diff(old: &Level, new: &Level, game: &Game) -> Vec<Change> {
    let mut changes = diff_records(&old.settings, &new.settings);
    changes.extend(resized("the level", old.size(), new.size()));
    let cells = changed_terrain(&old.terrain, &new.terrain).map(|(cell, _)| cell).collect();
    let materials = game.all_materials();
    changes.extend(clusters(cells).iter().map(|cluster| terrain_change(cluster, old, new, &materials)));

    let origins = origins(&old.layers, &new.layers);
    let gone = old.layers.iter().enumerate().filter(|(index, _)| !origins.contains(&Some(*index)));
    changes.extend(gone.map(|(_, layer)| change(ChangeKind::Removed, format!("removed {}", layer_name(layer)))));
    for (layer, origin) in new.layers.iter().zip(&origins) {
        match origin {
            Some(origin) => changes.extend(layer_changes(&old.layers[*origin], layer)),
            None => changes.push(change(
                ChangeKind::Added,
                format!("added {} with {}", layer_name(layer), counted(layer.tile_count(), "tile")),
            )),
        }
    }
    if !origins.iter().flatten().is_sorted() {
        changes.push(change(ChangeKind::Changed, "changed the order of the layers".into()));
    }

    changes.extend(old.entities.diff(&new.entities).map(|item| entity_change(item, game)));
    if old.comments != new.comments {
        changes.push(change(ChangeKind::Changed, "changed the comments".into()));
    }
    changes
}

pub(super) fn material_name(glyph: Glyph, materials: &Materials) -> String {
    materials.get(glyph).map_or_else(|| format!("`{glyph}`"), |material| material.name.to_lowercase())
}

pub(super) fn layer_name(layer: &Layer) -> String {
    format!("the layer {:?}", layer.settings.name)
}

pub(super) fn entity_name(id: &EntityId, entity: &Entity) -> String {
    let at = entity.position().map(|at| format!(" at {}", at.cell())).unwrap_or_default();
    format!("{} {:?}{at}", entity.type_name(), id.as_str())
}

fn resized(what: &str, old: Size, new: Size) -> Option<Change> {
    let words = format!("resized {what} from {} x {} to {} x {}", old.width, old.height, new.width, new.height);
    (old != new).then(|| change(ChangeKind::Changed, words))
}

fn kind_of(was_empty: bool, is_empty: bool) -> ChangeKind {
    match (was_empty, is_empty) {
        (true, _) => ChangeKind::Added,
        (_, true) => ChangeKind::Removed,
        _ => ChangeKind::Changed,
    }
}

/// The cluster as runs along its rows.
fn runs(cluster: &Cluster) -> Vec<Area> {
    let mut cells = cluster.cells.clone();
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells.chunk_by(|a, b| a.offset(1, 0) == *b).map(|run| Area::spanning(run[0], run[run.len() - 1])).collect()
}

fn terrain_change(cluster: &Cluster, old: &Level, new: &Level, materials: &Materials) -> Change {
    let mut tally = BTreeMap::<[Glyph; 2], usize>::new();
    for &cell in &cluster.cells {
        *tally.entry([old, new].map(|level| level.terrain.get(cell).unwrap_or_default())).or_default() += 1;
    }
    let part = |(&[from, to], &count): (&[Glyph; 2], &usize)| {
        let (cells, name) = (counted(count, "cell"), |glyph| material_name(glyph, materials));
        match (from, to) {
            (Glyph::AIR, _) => format!("painted {cells} of {}", name(to)),
            (_, Glyph::AIR) => format!("erased {cells} of {}", name(from)),
            _ => format!("turned {cells} of {} into {}", name(from), name(to)),
        }
    };
    let parts: Vec<_> = tally.iter().map(part).collect();
    let is_air = |version: usize| tally.keys().all(|glyphs| glyphs[version] == Glyph::AIR);
    let words = format!("{} {}", parts.join(" and "), cluster.place());
    Change { places: runs(cluster), ..change(kind_of(is_air(0), is_air(1)), words) }
}

fn layer_changes(old: &Layer, new: &Layer) -> Vec<Change> {
    let name = layer_name(new);
    let mut settings = differences(&old.settings.to_fields(), &new.settings.to_fields());
    settings.extend((old.comments != new.comments).then(|| "comments".into()));
    let mut changes: Vec<_> =
        settings.into_iter().map(|words| change(ChangeKind::Changed, format!("changed {name}: {words}"))).collect();
    changes.extend(resized(&name, old.grid().size(), new.grid().size()));
    changes.extend(clusters(changed_tiles(old, new)).iter().map(|cluster| {
        let is_empty = |layer: &Layer| {
            cluster.cells.iter().all(|&cell| layer.get(cell).is_none_or(|stack| stack.tiles().is_empty()))
        };
        let words = format!("changed {} of {name} {}", counted(cluster.cells.len(), "tile"), cluster.place());
        Change {
            places: runs(cluster).into_iter().map(|run| in_level(new, run)).collect(),
            ..change(kind_of(is_empty(old), is_empty(new)), words)
        }
    }));
    changes
}

/// The cells that an entity takes up.
pub(super) fn footprint(entity: &Entity, game: &Game) -> Option<Area> {
    let (at, extent) = (entity.position()?, entity.extent(game));
    Some(Area { min: at.cell(), end: Cell::new((at.x + extent.x).ceil() as i32, (at.y + extent.y).ceil() as i32) })
}

fn entity_change(item: DiffItem<'_, '_, EntityId, Entity>, game: &Game) -> Change {
    let (id, versions, kind, words) = match item {
        DiffItem::Add(id, new) => (id, vec![new], ChangeKind::Added, format!("added {}", entity_name(id, new))),
        DiffItem::Remove(id, old) => (id, vec![old], ChangeKind::Removed, format!("removed {}", entity_name(id, old))),
        DiffItem::Update { old: (id, old), new: (_, new) } => {
            let words = match old.fields().zip(new.fields()).filter(|_| old.type_name() == new.type_name()) {
                Some((before, after)) => {
                    format!("changed {} {:?}: {}", new.type_name(), id.as_str(), differences(before, after).join(", "))
                }
                None => format!(
                    "replaced {} with {}",
                    entity_name(id, old),
                    new.kept_text().map_or_else(|| entity_name(id, new), |text| text.escape_debug().to_string())
                ),
            };
            (id, vec![old, new], ChangeKind::Changed, words)
        }
    };
    let mut places: Vec<_> = versions.into_iter().filter_map(|entity| footprint(entity, game)).collect();
    places.dedup();
    Change { kind, words, places, entity: Some(id.clone()) }
}
