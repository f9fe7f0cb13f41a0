//! The edit that turns one level into another.

use std::sync::Arc;

use imbl::ordmap::DiffItem;

use super::{Edit, Patch, Splice, Surface};
use crate::{Glyph, Grid, Level, art::Layer, compare::changed_terrain, text::Step};

impl Edit {
    /// The edit that makes `old` equal to `new`. What the two share as snapshots is not looked at.
    pub fn between(old: &Level, new: &Level) -> Self {
        let mut edits = Vec::new();
        if old.settings != new.settings {
            edits.push(Self::Settings(new.settings.clone()));
        }
        if old.comments != new.comments {
            edits.push(Self::Comments { surface: Surface::Terrain, comments: new.comments.clone() });
        }
        edits.extend(terrain_edits(&old.terrain, &new.terrain));

        // Whatever shrinks a level goes before what grows it, so that no step passes a limit.
        let fits = |(old, new): &(&Layer, &Layer)| old.grid().size() == new.grid().size();
        let kept = old.layers.iter().zip(&new.layers).take_while(fits).count();
        edits.extend((kept..old.layers.len()).rev().map(|layer| Self::RemoveLayer { layer }));
        for (index, layer) in new.layers.iter().enumerate() {
            edits.push(if index < kept {
                layer_edit(index, &old.layers[index], layer)
            } else {
                Self::inserting(index, layer)
            });
        }
        let (removed, placed): (Vec<_>, Vec<_>) =
            old.entities.diff(&new.entities).partition(|change| matches!(change, DiffItem::Remove(..)));
        edits.extend(removed.into_iter().chain(placed).map(|change| match change {
            DiffItem::Add(id, entity) | DiffItem::Update { new: (id, entity), .. } => {
                Self::place(id.clone(), entity.clone())
            }
            DiffItem::Remove(id, _) => Self::remove(id.clone()),
        }));
        edits.into_iter().collect()
    }

    /// The edit that removes a layer of `level`, and leaves its comments at the end of the list of layers.
    pub fn removing_layer(level: &Level, layer: usize) -> Self {
        let left: Vec<_> = level.layers.get(layer).iter().flat_map(|removed| removed.comments.all()).cloned().collect();
        let mut comments = level.comments.clone();
        if !left.is_empty() {
            Arc::make_mut(&mut comments).items.entry(Step::named("layers")).or_default().closing.extend(left);
        }
        Self::Batch(vec![Self::RemoveLayer { layer }, Self::Comments { surface: Surface::Terrain, comments }])
    }

    /// The edit that inserts a copy of `layer` at `index`.
    pub fn inserting(index: usize, layer: &Layer) -> Self {
        let (settings, size) = (layer.settings.clone(), layer.grid().size());
        let tiles = layer_edit(index, &Layer::new(settings.clone(), size), layer);
        [Self::AddLayer { layer: index, settings, size }, tiles].into_iter().collect()
    }
}

fn terrain_edits(old: &Grid<Glyph>, new: &Grid<Glyph>) -> Vec<Edit> {
    let mut edits: Vec<_> = Splice::resizing(old.size(), new.size())
        .map(|splice| Edit::Splice { surface: Surface::Terrain, splice })
        .collect();
    edits.push(Edit::Terrain(changed_terrain(old, new).collect()));
    edits
}

fn layer_edit(layer: usize, old: &Layer, new: &Layer) -> Edit {
    let ids: Patch<_> = old.differences(new).filter_map(|cell| Some((cell, new.grid().get(cell)?))).collect();
    let mut edits = vec![Edit::Tiles { layer, patch: ids.map(|id| new.stacks()[id.index()].clone()) }];
    if old.settings != new.settings {
        edits.push(Edit::LayerSettings { layer, settings: new.settings.clone() });
    }
    if old.comments != new.comments {
        edits.push(Edit::Comments { surface: Surface::Layer(layer), comments: new.comments.clone() });
    }
    edits.into_iter().collect()
}
