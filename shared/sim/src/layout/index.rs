//! Finds what lies near an area, in a time that does not depend on how much else there is.

use std::sync::Arc;

use ledge_format::{Area, Cell};

/// An item that would lie in more buckets than this goes into a coarser index instead.
const MOST_BUCKETS_OF_AN_ITEM: u64 = 32;

/// Square buckets over just the area that the items cover, in a number that follows the items' own.
/// Cloning is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Index<T> {
    bounds: Area,
    /// A bucket is `1 << shift` cells a side.
    shift: u32,
    across: usize,
    /// Where each bucket's entries start, and where the last one's end.
    starts: Arc<[u32]>,
    entries: Arc<[(Area, T)]>,
    coarser: Option<Arc<Self>>,
}

impl<T: Copy> Default for Index<T> {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl<T: Copy> Index<T> {
    pub fn new(items: Vec<(Area, T)>) -> Self {
        Self::no_finer_than(3, items)
    }

    fn no_finer_than(shift: u32, items: Vec<(Area, T)>) -> Self {
        let bounds = items.iter().map(|(area, _)| *area).reduce(Area::union).unwrap_or_default();
        let mut index =
            Self { bounds, shift, across: 0, starts: Arc::default(), entries: Arc::default(), coarser: None };
        while index.buckets(bounds).size().cells() > 16 * items.len() as u64 + 256 {
            index.shift += 1;
        }
        let all = index.buckets(bounds).size();
        index.across = all.width as usize;

        let is_small = |(area, _): &(Area, T)| index.buckets(*area).size().cells() <= MOST_BUCKETS_OF_AN_ITEM;
        let (small, large): (Vec<_>, Vec<_>) = items.into_iter().partition(is_small);
        let slots = |area| index.buckets(area).cells().map(|bucket| index.slot(bucket));
        // Each bucket's count becomes its end, and then its start as the entries go in from the back.
        let mut starts = vec![0; all.cells() as usize + 1];
        small.iter().flat_map(|(area, _)| slots(*area)).for_each(|slot| starts[slot] += 1);
        let total = starts.iter_mut().fold(0, |sum, count| {
            *count += sum;
            *count
        });
        let mut entries = small.first().map_or(Vec::new(), |any| vec![*any; total as usize]);
        for item in small.iter().rev() {
            for slot in slots(item.0) {
                starts[slot] -= 1;
                entries[starts[slot] as usize] = *item;
            }
        }
        (index.starts, index.entries) = (starts.into(), entries.into());
        index.coarser = (!large.is_empty()).then(|| Arc::new(Self::no_finer_than(index.shift + 2, large)));
        index
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.coarser.is_none()
    }

    #[inline]
    fn bucket(&self, cell: Cell) -> Cell {
        Cell::new((cell.x - self.bounds.min.x) >> self.shift, (cell.y - self.bounds.min.y) >> self.shift)
    }

    #[inline(always)]
    fn buckets(&self, area: Area) -> Area {
        Area { min: self.bucket(area.min), end: self.bucket(area.end.offset(-1, -1)).offset(1, 1) }
    }

    #[inline]
    fn slot(&self, bucket: Cell) -> usize {
        bucket.y as usize * self.across + bucket.x as usize
    }

    /// Calls `found` once for each item that shares a cell with `area`.
    #[inline]
    pub fn visit(&self, area: Area, mut found: impl FnMut(T)) {
        let mut next = Some(self);
        while let Some(index) = next
            && let Some(area) = shared(area, index.bounds)
        {
            let buckets = index.buckets(area);
            for y in buckets.min.y..buckets.end.y {
                for x in buckets.min.x..buckets.end.x {
                    let slot = index.slot(Cell::new(x, y));
                    for (covered, item) in &index.entries[index.starts[slot] as usize..index.starts[slot + 1] as usize]
                    {
                        // An item in several buckets is reported from the first that it shares with the area.
                        if shared(area, *covered).is_some_and(|both| index.bucket(both.min) == Cell::new(x, y)) {
                            found(*item);
                        }
                    }
                }
            }
            next = index.coarser.as_deref();
        }
    }
}

#[inline]
fn shared(a: Area, b: Area) -> Option<Area> {
    let min = Cell::new(a.min.x.max(b.min.x), a.min.y.max(b.min.y));
    let end = Cell::new(a.end.x.min(b.end.x), a.end.y.min(b.end.y));
    (min.x < end.x && min.y < end.y).then_some(Area { min, end })
}
