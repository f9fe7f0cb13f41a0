//! Any set of cells, stored as runs so that a large plain shape costs only its rows.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use crate::{Area, Cell, Size};

/// A set of cells. Cloning is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region {
    /// For each row that has cells, the ascending columns at which a run starts or ends.
    rows: Arc<BTreeMap<i32, Vec<i32>>>,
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
        Self { rows: Arc::new(rows) }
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
        let inside = |x, y| within.contains(Cell::new(x, y)) && belongs(Cell::new(x, y));
        let mut found = BTreeMap::<(i32, i32), i32>::new();
        let mut to_search = vec![(start.y, start.x..start.x + 1)];
        while let Some((y, columns)) = to_search.pop() {
            let mut x = columns.start;
            while x < columns.end {
                match found.range((y, i32::MIN)..=(y, x)).next_back() {
                    Some((_, &end)) if end > x => x = end,
                    _ if !inside(x, y) => x += 1,
                    _ => {
                        let first = (i32::MIN..x).rev().take_while(|x| inside(*x, y)).last().unwrap_or(x);
                        x += (x..).take_while(|x| inside(*x, y)).count() as i32;
                        found.insert((y, first), x);
                        to_search.extend([(y - 1, first..x), (y + 1, first..x)]);
                    }
                }
            }
        }
        found.into_iter().map(|((y, first), end)| (y, first..end)).collect()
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

    /// Its cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.runs().flat_map(Area::cells)
    }

    /// The smallest area that holds it, unless it is empty.
    pub fn bounds(&self) -> Option<Area> {
        self.runs().reduce(|a, b| Area {
            min: Cell::new(a.min.x.min(b.min.x), a.min.y),
            end: Cell::new(a.end.x.max(b.end.x), b.end.y),
        })
    }

    /// The cells for which `keep` holds, given whether this and `other` hold them.
    /// It must not hold for a cell that is in neither.
    #[must_use]
    pub fn combined(&self, other: &Self, keep: fn(bool, bool) -> bool) -> Self {
        let rows = self.rows.keys().chain(other.rows.keys().filter(|y| !self.rows.contains_key(y)));
        let rows = rows.map(|&y| (y, combine(self.row(y), other.row(y), keep)));
        Self { rows: Arc::new(rows.filter(|(_, edges)| !edges.is_empty()).collect()) }
    }

    /// Its cells within `area`.
    #[must_use]
    pub fn within(&self, area: Area) -> Self {
        self.runs().map(|run| run.intersection(area)).collect()
    }

    /// It with the corners of its cells sent through `corner`, which must keep the axes apart.
    #[must_use]
    pub fn mapped(&self, corner: impl Fn(Cell) -> Cell) -> Self {
        let between = |a: Cell, b: Cell| Area {
            min: Cell::new(a.x.min(b.x), a.y.min(b.y)),
            end: Cell::new(a.x.max(b.x), a.y.max(b.y)),
        };
        self.runs().map(|run| between(corner(run.min), corner(run.end))).collect()
    }

    /// It moved `dx` to the right and `dy` down.
    #[must_use]
    pub fn translated(&self, dx: i32, dy: i32) -> Self {
        self.mapped(|corner| corner.offset(dx, dy))
    }

    /// The straight pieces of its border that touch `rows`, each from corner to corner.
    pub fn outline(&self, rows: Range<i32>) -> Vec<[Cell; 2]> {
        let mut pieces = Vec::new();
        for y in rows.start..=rows.end {
            let across = combine(self.row(y - 1), self.row(y), |above, below| above != below);
            pieces.extend(across.chunks(2).map(|ends| [Cell::new(ends[0], y), Cell::new(ends[1], y)]));
            pieces.extend(self.row(y).iter().map(|&x| [Cell::new(x, y), Cell::new(x, y + 1)]));
        }
        pieces
    }
}

fn combine(a: &[i32], b: &[i32], keep: fn(bool, bool) -> bool) -> Vec<i32> {
    let mut edges = [a, b].concat();
    edges.sort_unstable();
    edges.dedup();
    let holds = |row: &[i32], x| row.partition_point(|edge| *edge <= x) % 2 == 1;
    let mut inside = false;
    edges.retain(|&x| {
        let kept = keep(holds(a, x), holds(b, x));
        std::mem::replace(&mut inside, kept) != kept
    });
    edges
}
