//! Finds the boxes that lie in a few columns, without looking at the others.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Bounds;

/// A box is listed in each column that it covers, or else in each block of this many.
const BLOCK_COLUMNS: i32 = 64;

#[derive(Default)]
pub(crate) struct ByColumn {
    spans: Vec<Range<i32>>,
    narrow: FxHashMap<i32, Vec<u32>>,
    wide: FxHashMap<i32, Vec<u32>>,
}

impl ByColumn {
    /// What lies more than a block outside a level of that `width` is left out.
    pub fn new(boxes: impl Iterator<Item = Bounds>, width: i32) -> Self {
        let mut index = Self::default();
        for (number, bounds) in (0..).zip(boxes) {
            let ends = [bounds.left.floor(), bounds.right.ceil()];
            let [first, end] = ends.map(|x| (x as i32).clamp(-BLOCK_COLUMNS, width + BLOCK_COLUMNS));
            if end - first <= 8 {
                (first..end).for_each(|x| index.narrow.entry(x).or_default().push(number));
            } else {
                blocks(first, end).for_each(|block| index.wide.entry(block).or_default().push(number));
            }
            index.spans.push(first..end);
        }
        index
    }

    /// The indices of those in `count` columns from `first` on, each once.
    pub fn within(&self, first: i32, count: i32) -> impl Iterator<Item = usize> {
        let end = first + count;
        let start_of = move |index: &usize| self.spans[*index].start.max(first);
        let narrow = (first..end).flat_map(move |x| listed(&self.narrow, x).filter(move |index| start_of(index) == x));
        let wide = blocks(first, end).filter(|_| !self.wide.is_empty()).flat_map(move |block| {
            listed(&self.wide, block).filter(move |index| start_of(index).div_euclid(BLOCK_COLUMNS) == block)
        });
        narrow.chain(wide.filter(move |index| start_of(index) < self.spans[*index].end.min(end)))
    }
}

fn blocks(first: i32, end: i32) -> Range<i32> {
    first.div_euclid(BLOCK_COLUMNS)..(end - 1).div_euclid(BLOCK_COLUMNS) + 1
}

fn listed(lists: &FxHashMap<i32, Vec<u32>>, key: i32) -> impl Iterator<Item = usize> {
    lists.get(&key).into_iter().flatten().map(|index| *index as usize)
}
