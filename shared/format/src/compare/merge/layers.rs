//! Merging art layers: which there are, their order, and the tiles and settings of each.

use std::sync::Arc;

use super::{Conflict, Merger, growth};
use crate::{
    Edit, Level, Size,
    art::Layer,
    compare::{
        cells::{Cluster, changed_tiles, in_level},
        diff::layer_name,
        layers::origins,
        records::{merge_comments, settled},
    },
    edit::Surface,
};

impl Merger<'_> {
    pub(super) fn layers(&mut self, [base, ours, theirs]: [&[Layer]; 3]) -> Option<Vec<Layer>> {
        if let Some(layers) = settled(base, ours, theirs) {
            return Some(layers.to_vec());
        }
        // A layer's key is its index in the base, or for a new one, an index that no other has.
        let keyed = |layers: &[Layer], first_new: usize| -> Vec<usize> {
            origins(base, layers)
                .into_iter()
                .enumerate()
                .map(|(index, origin)| origin.unwrap_or(first_new + index))
                .collect()
        };
        let (our_keys, mut their_keys) = (keyed(ours, base.len()), keyed(theirs, base.len() + ours.len()));
        for (key, layer) in their_keys.iter_mut().zip(theirs).filter(|(key, _)| **key >= base.len()) {
            *key = our_keys
                .iter()
                .zip(ours)
                .find(|(key, twin)| **key >= base.len() && *twin == layer)
                .map_or(*key, |(key, _)| *key);
        }
        let mut layers = Vec::new();
        for key in self.layer_order(&our_keys, &their_keys) {
            let index_in = |keys: &[usize]| keys.iter().position(|other| *other == key);
            let (base, ours, theirs) =
                (base.get(key), index_in(&our_keys).map(|at| &ours[at]), index_in(&their_keys).map(|at| &theirs[at]));
            layers.extend(match (settled(&base, &ours, &theirs), base, ours.zip(theirs)) {
                (Some(layer), ..) => layer.cloned(),
                (None, Some(base), Some((ours, theirs))) => Some(self.layer([base, ours, theirs])?),
                _ => {
                    let fate =
                        |layer: Option<&Layer>| if layer.is_some() { "is changed" } else { "is deleted" }.to_owned();
                    let conflict = Conflict {
                        what: layer_name(ours.or(theirs)?),
                        ours: fate(ours),
                        theirs: fate(theirs),
                        area: None,
                    };
                    if self.takes_theirs(conflict) { theirs } else { ours }.cloned()
                }
            });
        }
        Some(layers)
    }

    /// The order of whichever side changed it, with the other's further layers each after the one that it followed.
    fn layer_order(&mut self, ours: &[usize], theirs: &[usize]) -> Vec<usize> {
        let [our_order, their_order] = [(ours, theirs), (theirs, ours)]
            .map(|(keys, others)| keys.iter().filter(|key| others.contains(key)).collect::<Vec<_>>());
        let conflict = || Conflict {
            what: "the order of the layers".into(),
            ours: "is changed".into(),
            theirs: "is changed otherwise".into(),
            area: None,
        };
        let theirs_leads = our_order != their_order
            && !their_order.is_sorted()
            && (our_order.is_sorted() || self.takes_theirs(conflict()));
        let (mut order, other) = if theirs_leads { (theirs.to_vec(), ours) } else { (ours.to_vec(), theirs) };
        let mut next = 0;
        for key in other {
            next = 1 + order.iter().position(|known| known == key).unwrap_or_else(|| {
                order.insert(next, *key);
                next
            });
        }
        order
    }

    fn layer(&mut self, versions @ [base, ours, theirs]: [&Layer; 3]) -> Option<Layer> {
        let name = layer_name(ours);
        let sizes = versions.map(|layer| layer.grid().size());
        let is_untouched = |layer: &Layer| layer.grid().size() == sizes[0] && changed_tiles(base, layer).is_empty();
        let has_only_grown = |layer: &Layer| {
            layer.grid().size() == sizes[0] || base.grid().area().cells().all(|cell| base.get(cell) == layer.get(cell))
        };
        let tiles = if is_untouched(ours) || is_untouched(theirs) {
            if is_untouched(ours) { theirs } else { ours }.clone()
        } else if has_only_grown(ours) && has_only_grown(theirs) {
            let stacks = |cell| versions.map(|layer| layer.get(cell).cloned().unwrap_or_default());
            let locate = |cluster: &Cluster| (format!("{name} {}", cluster.place()), in_level(ours, cluster.area));
            let patch = self
                .cells(changed_tiles(base, theirs), stacks, locate, |stack| format!("`{}`", stack.to_word(None)))
                .into_iter()
                .collect();
            let mut holder = Level { layers: vec![ours.clone()], ..Level::new(Size::default()) };
            holder
                .apply(&Edit::Batch(vec![
                    growth(Surface::Layer(0), sizes[1], sizes[2]),
                    Edit::Tiles { layer: 0, patch },
                ]))
                .ok()?;
            holder.layers.pop()?
        } else {
            let [ours_size, theirs_size] =
                [sizes[1], sizes[2]].map(|size| format!("is {} x {}", size.width, size.height));
            let conflict =
                Conflict { what: format!("the shape of {name}"), ours: ours_size, theirs: theirs_size, area: None };
            if self.takes_theirs(conflict) { theirs } else { ours }.clone()
        };
        let settings = self.record(&format!("{name}, its"), versions.map(|layer| &layer.settings));
        Some(Layer { settings, comments: Arc::new(merge_comments(versions.map(|layer| &*layer.comments))), ..tiles })
    }
}
