//! Any set of cells, stored as runs so that a large plain shape costs only its rows.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use crate::{Area, Cell, Size};

/// A set of cells. Cloning is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region {
    /// For each row that has cells, the ascending columns at which a run starts or ends.
    rows: Arc<BTreeMap<i32, Vec<i32>>>,
    bounds: Option<Area>,
}

impl From<Area> for Region {
    fn from(area: Area) -> Self {
        (area.min.y..area.end.y).map(|y| (y, area.min.x..area.end.x)).collect()
    }
}

/// Collects runs, each a row and its columns. They may overlap and come in any order.
impl FromIterator<(i32, Range<i32>)> for Region {
    fn from_iter<I: IntoIterator<Item = (i32, Range<i32>)>>(runs: I) -> Self {
        let mut runs: Vec<_> = runs.into_iter().filter(|(_, run)| !run.is_empty()).collect();
        runs.sort_unstable_by_key(|(y, run)| (*y, run.start));
        let mut rows = BTreeMap::<_, Vec<i32>>::new();
        for (y, run) in runs {
            let edges = rows.entry(y).or_default();
            match edges.last_mut() {
                Some(end) if *end >= run.start => *end = run.end.max(*end),
                _ => edges.extend([run.start, run.end]),
            }
        }
        Self::of_rows(rows)
    }
}

impl FromIterator<Cell> for Region {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().map(|cell| (cell.y, cell.x..cell.x + 1)).collect()
    }
}

impl FromIterator<Area> for Region {
    fn from_iter<I: IntoIterator<Item = Area>>(areas: I) -> Self {
        let runs = |area: Area| (area.min.y..area.end.y).map(move |y| (y, area.min.x..area.end.x));
        areas.into_iter().flat_map(runs).collect()
    }
}

impl Region {
    /// No row may be empty.
    fn of_rows(rows: BTreeMap<i32, Vec<i32>>) -> Self {
        let span = |(&y, edges): (&i32, &Vec<i32>)| Area {
            min: Cell::new(edges[0], y),
            end: Cell::new(edges[edges.len() - 1], y + 1),
        };
        let bounds = rows.iter().map(span).reduce(Area::union);
        Self { rows: Arc::new(rows), bounds }
    }

    /// The cells of `within` for which `belongs` holds.
    pub fn matching(within: Area, belongs: impl Fn(Cell) -> bool) -> Self {
        let mut runs: Vec<(i32, Range<i32>)> = Vec::new();
        for cell in within.cells().filter(|cell| belongs(*cell)) {
            match runs.last_mut() {
                Some((y, run)) if (*y, run.end) == (cell.y, cell.x) => run.end += 1,
                _ => runs.push((cell.y, cell.x..cell.x + 1)),
            }
        }
        runs.into_iter().collect()
    }

    /// The cells of `within` for which `belongs` holds and that are joined to `start` by their sides.
    pub fn flood(start: Cell, within: Area, belongs: impl Fn(Cell) -> bool) -> Self {
        let words_in_row = (within.size().width as usize).div_ceil(64);
        // One bit for each cell: whether a run that was found starts or goes on there.
        let mut is_found = vec![0_u64; words_in_row * within.size().height as usize];
        let bit = |x: i32, y: i32| (y - within.min.y) as usize * words_in_row * 64 + (x - within.min.x) as usize;
        let (mut found, mut to_search) = (Vec::new(), Vec::new());
        to_search.extend(within.contains(start).then_some((start.y, start.x..start.x + 1)));
        while let Some((y, columns)) = to_search.pop() {
            let (mut x, inside) = (columns.start, |x: &i32| belongs(Cell::new(*x, y)));
            while x < columns.end {
                let skipped = (is_found[bit(x, y) / 64] >> (bit(x, y) % 64)).trailing_ones() as i32;
                if skipped > 0 || !inside(&x) {
                    x += skipped.max(1);
                    continue;
                }
                let first = x - (within.min.x..x).rev().take_while(inside).count() as i32;
                x += (x..within.end.x).take_while(inside).count() as i32;
                set_bits(&mut is_found, bit(first, y)..bit(x, y));
                found.push((y, first..x));
                let next_rows = [y - 1, y + 1].into_iter().filter(|y| (within.min.y..within.end.y).contains(y));
                to_search.extend(next_rows.map(|y| (y, first..x)));
            }
        }
        found.into_iter().collect()
    }

    /// Whether it holds no cell.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether it holds `cell`.
    pub fn contains(&self, cell: Cell) -> bool {
        self.row(cell.y).partition_point(|edge| *edge <= cell.x) % 2 == 1
    }

    fn row(&self, y: i32) -> &[i32] {
        self.rows.get(&y).map_or(&[], Vec::as_slice)
    }

    /// Its runs as areas one cell high, row by row.
    pub fn runs(&self) -> impl Iterator<Item = Area> {
        let run = |y, edges: &[i32]| Area::new(Cell::new(edges[0], y), Size::new(edges[1] - edges[0], 1));
        self.rows.iter().flat_map(move |(y, edges)| edges.chunks(2).map(move |pair| run(*y, pair)))
    }

    /// The parts of its runs that lie in `area`. The others are not looked at.
    pub fn runs_within(&self, area: Area) -> impl Iterator<Item = Area> {
        let area = if area.is_empty() { Area::default() } else { area };
        self.rows.range(area.min.y..area.end.y).flat_map(move |(&y, edges)| {
            let first = edges.partition_point(|edge| *edge <= area.min.x) / 2 * 2;
            let pairs = edges[first..].chunks(2).take_while(move |pair| pair[0] < area.end.x);
            pairs
                .map(move |pair| Area { min: Cell::new(pair[0], y), end: Cell::new(pair[1], y + 1) }.intersection(area))
        })
    }

    /// Its runs, with rows that are alike joined, so that a rectangle is one area.
    pub fn blocks(&self) -> impl Iterator<Item = Area> {
        let mut rows = self.rows.iter().peekable();
        let bands = std::iter::from_fn(move || {
            let (&top, edges) = rows.next()?;
            let mut end = top + 1;
            while rows.next_if(|&(&y, below)| y == end && below == edges).is_some() {
                end += 1;
            }
            Some(edges.chunks(2).map(move |pair| Area { min: Cell::new(pair[0], top), end: Cell::new(pair[1], end) }))
        });
        bands.flatten()
    }

    /// Whether it holds every cell of `area`.
    pub fn covers(&self, area: Area) -> bool {
        let whole_rows = self.runs_within(area).take_while(|run| run.size().width == area.size().width);
        whole_rows.count() == area.size().height as usize
    }

    /// Its cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.runs().flat_map(Area::cells)
    }

    /// The smallest area that holds it, unless it is empty.
    pub fn bounds(&self) -> Option<Area> {
        self.bounds
    }

    /// The cells for which `keep` holds, given whether this and `other` hold them.
    /// It must not hold for a cell that is in neither.
    #[must_use]
    pub fn combined(&self, other: &Self, keep: fn(bool, bool) -> bool) -> Self {
        let rows = self.rows.keys().chain(other.rows.keys().filter(|y| !self.rows.contains_key(y)));
        let rows = rows.map(|&y| (y, combine(self.row(y), other.row(y), keep)));
        Self::of_rows(rows.filter(|(_, edges)| !edges.is_empty()).collect())
    }

    /// Its cells within `area`.
    #[must_use]
    pub fn within(&self, area: Area) -> Self {
        if self.bounds.is_none_or(|bounds| bounds.intersection(area) == bounds) {
            return self.clone();
        }
        self.runs_within(area).collect()
    }

    /// It with the corners of its cells sent through `corner`, which must keep the axes apart.
    #[must_use]
    pub fn mapped(&self, corner: impl Fn(Cell) -> Cell) -> Self {
        let between = |a: Cell, b: Cell| Area {
            min: Cell::new(a.x.min(b.x), a.y.min(b.y)),
            end: Cell::new(a.x.max(b.x), a.y.max(b.y)),
        };
        self.blocks().map(|block| between(corner(block.min), corner(block.end))).collect()
    }

    /// It moved `dx` to the right and `dy` down.
    #[must_use]
    pub fn translated(&self, dx: i32, dy: i32) -> Self {
        Self::of_rows(self.rows.iter().map(|(y, edges)| (y + dy, edges.iter().map(|x| x + dx).collect())).collect())
    }

    /// The straight pieces of its border, each from corner to corner.
    pub fn outline(&self) -> Vec<[Cell; 2]> {
        let mut pieces = Vec::new();
        for y in self.bounds.into_iter().flat_map(|bounds| bounds.min.y..=bounds.end.y) {
            let across = combine(self.row(y - 1), self.row(y), |above, below| above != below);
            pieces.extend(across.chunks(2).map(|ends| [Cell::new(ends[0], y), Cell::new(ends[1], y)]));
        }
        let sides = |Area { min, end }| [[min, Cell::new(min.x, end.y)], [Cell::new(end.x, min.y), end]];
        pieces.extend(self.blocks().flat_map(sides));
        pieces
    }
}

fn set_bits(words: &mut [u64], bits: Range<usize>) {
    for (index, word) in words.iter_mut().enumerate().take(bits.end.div_ceil(64)).skip(bits.start / 64) {
        let (first, end) = (bits.start.saturating_sub(index * 64), (bits.end - index * 64).min(64));
        *word |= (u64::MAX >> (64 - (end - first))) << first;
    }
}

fn combine<'a>(mut a: &'a [i32], mut b: &'a [i32], keep: fn(bool, bool) -> bool) -> Vec<i32> {
    let (mut edges, mut in_a, mut in_b) = (Vec::new(), false, false);
    while let Some(&x) = a.first().into_iter().chain(b.first()).min() {
        for (row, is_inside) in [(&mut a, &mut in_a), (&mut b, &mut in_b)] {
            if let Some(rest) = row.strip_prefix(&[x]) {
                (*row, *is_inside) = (rest, !*is_inside);
            }
        }
        if keep(in_a, in_b) != (edges.len() % 2 == 1) {
            edges.push(x);
        }
    }
    edges
}
