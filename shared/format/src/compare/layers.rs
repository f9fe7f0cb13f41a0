//! Telling which art layer of one version is which of another. Layers have no ids.

use crate::art::Layer;

/// For each layer of `new`, the index of the layer of `old` that it was.
pub(super) fn origins(old: &[Layer], new: &[Layer]) -> Vec<Option<usize>> {
    let same_name = |a: usize, b: usize| old[a].settings.name == new[b].settings.name;
    let same_tiles = |a: usize, b: usize| {
        old[a].grid().size() == new[b].grid().size() && old[a].differences(&new[b]).next().is_none()
    };
    let has_tiles = |a: usize| old[a].grid().values().any(|id| id != Default::default());
    // From the surest sign to the least: the last two find a layer that was renamed.
    let signs: [&dyn Fn(usize, usize) -> bool; 4] =
        [&|a, b| same_name(a, b) && same_tiles(a, b), &same_name, &|a, b| same_tiles(a, b) && has_tiles(a), &|a, b| {
            a == b && old.len() == new.len()
        }];
    let mut origins = vec![None; new.len()];
    for is_same in signs {
        for index in 0..new.len() {
            let found =
                || (0..old.len()).find(|&candidate| !origins.contains(&Some(candidate)) && is_same(candidate, index));
            origins[index] = origins[index].or_else(found);
        }
    }
    origins
}
