//! What painting tools lay down, and the edit that lays it on some cells.

use ledge_format::{
    Area, Cell, Edit, Glyph, Materials, Size,
    art::Stack,
    edit::{Patch, Region, Surface, Turn},
};

use super::{Preview, Work};

/// A rectangle of glyphs or tiles that repeats. Its empty cells are holes.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T: Clone + Default + PartialEq> Pattern<T> {
    /// One cell.
    pub fn single(value: T) -> Self {
        Self { size: Size::new(1, 1), cells: vec![value] }
    }

    /// What `value` gives for each cell of `area`, which must not be empty.
    pub fn of(area: Area, value: impl Fn(Cell) -> T) -> Self {
        Self { size: area.size(), cells: area.cells().map(value).collect() }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Its cells, row by row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// The same with each cell changed.
    #[must_use]
    pub fn map(&self, change: impl Fn(&T) -> T) -> Self {
        Self { size: self.size, cells: self.cells.iter().map(change).collect() }
    }

    fn is_blank(&self) -> bool {
        self.cells.iter().all(|value| *value == T::default())
    }

    fn turned(&self, turn: Turn, turn_value: impl Fn(&T) -> T) -> Self {
        let size = turn.size(self.size);
        let mut cells = self.cells.clone();
        for (cell, value) in Area::new(Cell::default(), self.size).cells().zip(&self.cells) {
            let to = turn.cell(cell, self.size);
            cells[(to.y * size.width + to.x) as usize] = turn_value(value);
        }
        Self { size, cells }
    }
}

/// What painting tools lay down, and how.
#[derive(Clone)]
pub struct Ink {
    /// What goes on the terrain.
    pub terrain: Pattern<Glyph>,
    /// Whether spikes keep the form in hand, rather than face away from the ground beside them.
    pub keeps_form: bool,
    /// What goes on an art layer.
    pub tiles: Pattern<Stack>,
    /// The width of the brush, the eraser and lines, in cells.
    pub width: i32,
    /// Whether each cell gets one of the pattern's cells at random.
    pub scatters: bool,
    /// The share of cells that scattering paints.
    pub density: f64,
    /// Whether tiles go on top of those in their cell, and not in their place.
    pub stacks: bool,
    /// Whether rectangles and ellipses are only outlines.
    pub hollow: bool,
    /// Scattering depends on this and the cell alone, so the preview is what a click gives.
    seed: u64,
}

impl Default for Ink {
    fn default() -> Self {
        Self {
            terrain: Pattern::single(Glyph::SOLID),
            tiles: Pattern::single(Stack::default()),
            keeps_form: false,
            width: 1,
            scatters: false,
            density: 1.0,
            stacks: false,
            hollow: false,
            seed: 0,
        }
    }
}

impl Ink {
    /// The widest brush.
    pub const MAX_WIDTH: i32 = 32;

    pub(super) fn shuffle(&mut self) {
        self.seed += 1;
    }

    pub(super) fn turn(&mut self, turn: Turn, surface: Surface, materials: &Materials) {
        match surface {
            Surface::Terrain => {
                let turned = self.terrain.turned(turn, |glyph| turn.glyph(*glyph, materials));
                self.keeps_form |= turned != self.terrain;
                self.terrain = turned;
            }
            Surface::Layer(_) => self.tiles = self.tiles.turned(turn, |stack| turn.stack(stack)),
        }
    }

    /// The size of the pattern, if it is laid down whole and has several cells.
    pub(super) fn block(&self, surface: Surface) -> Option<Size> {
        let size = if surface == Surface::Terrain { self.terrain.size } else { self.tiles.size };
        (size.cells() > 1 && !self.scatters).then_some(size)
    }

    /// The same as [`Self::spread`], as a patch.
    fn patch<T: Clone + Default + PartialEq>(&self, pattern: &Pattern<T>, cells: &Region, anchor: Cell) -> Patch<T> {
        match &pattern.cells[..] {
            [only] if !self.scatters && !pattern.is_blank() => Patch::filling(cells, only),
            _ => self.spread(pattern, cells, anchor).map(|(cell, value)| (cell, value.clone())).collect(),
        }
    }

    /// What each of `cells` gets from `pattern` repeated from `anchor`, leaving out its holes.
    fn spread<'a, T: Default + PartialEq>(
        &'a self,
        pattern: &'a Pattern<T>,
        cells: &'a Region,
        anchor: Cell,
    ) -> impl Iterator<Item = (Cell, &'a T)> {
        let hole = T::default();
        let filled: Vec<_> = pattern.cells.iter().map(|value| Some(value).filter(|value| **value != hole)).collect();
        let choices: Vec<_> = filled.iter().copied().flatten().collect();
        let Size { width, height } = pattern.size;
        cells.cells().filter_map(move |cell| {
            let value = if self.scatters {
                let place = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
                let mut random = fastrand::Rng::with_seed(fastrand::Rng::with_seed(place).u64(..) ^ self.seed);
                random.choice(&choices).copied().filter(|_| random.f64() < self.density)
            } else {
                filled
                    [((cell.y - anchor.y).rem_euclid(height) * width + (cell.x - anchor.x).rem_euclid(width)) as usize]
            };
            Some((cell, value?))
        })
    }
}

impl Work<'_> {
    /// Why the active grid cannot be painted or erased, if it cannot.
    fn obstacle(&self, erases: bool) -> Option<String> {
        let surface = self.document.surface();
        let has_no_tiles = !erases && surface != Surface::Terrain && self.kit.ink.tiles.is_blank();
        self.document.protection(surface).or_else(|| has_no_tiles.then(|| "Pick tiles to paint with first".into()))
    }

    /// Whether the active grid can be painted or erased. If not, the designer is told why.
    pub(super) fn may_paint(&mut self, erases: bool) -> bool {
        self.obstacle(erases).map(|reason| self.document.refuse(reason)).is_none()
    }

    /// Those of `cells` that lie in the active grid, and in the selection if there is one.
    pub(super) fn paintable(&self, cells: &Region) -> Region {
        let ((lattice, area), selected) = (self.grid(), &self.document.selection().cells);
        let cells = cells.within(area);
        let Some(Area { min, end }) = cells.bounds().filter(|_| !selected.is_empty()) else { return cells };
        let [min, end] = [min, end].map(|corner| lattice.corner_of(corner).cell());
        let selected = selected.within(Area::spanning(min.offset(-1, -1), end.offset(1, 1)));
        cells.combined(&lattice.cells_under(&selected), |a, b| a && b)
    }

    /// The edit that paints or erases `cells` of the active grid. The pattern repeats from `anchor`.
    pub(super) fn painting(&self, cells: &Region, anchor: Cell, erases: bool) -> Edit {
        let (ink, cells) = (&self.kit.ink, &self.paintable(cells));
        let Some((index, layer)) = self.document.active_layer() else {
            let painted = || self.facing_away(ink.patch(&ink.terrain, cells, anchor));
            return Edit::Terrain(if erases { Patch::filling(cells, &Glyph::AIR) } else { painted() });
        };
        if erases {
            return self.document.tiling(index, Patch::filling(cells, &Stack::default()));
        }
        let stacked = |cell, new: &Stack| {
            let under = layer.get(cell).into_iter().flat_map(Stack::tiles).filter(|tile| !new.tiles().contains(tile));
            under.chain(new.tiles()).cloned().collect()
        };
        let patch = match ink.stacks {
            true => ink.spread(&ink.tiles, cells, anchor).map(|(cell, new)| (cell, stacked(cell, new))).collect(),
            false => ink.patch(&ink.tiles, cells, anchor),
        };
        let tiles = self.document.tiling(index, patch);
        if layer.settings.tileset.is_some() || tiles.is_empty() {
            return tiles;
        }
        // Rows need not name the layer's own tileset, so the first one used becomes that.
        let first = ink.tiles.cells.iter().flat_map(Stack::tiles).next().map(|tile| tile.tileset.clone());
        [tiles, self.document.changing_layer(index, |settings| settings.tileset = first)].into_iter().collect()
    }

    /// An outline round `cells` of the active grid.
    pub(super) fn outlining(&self, cells: Region, erases: bool) -> Preview {
        Preview { cells, lattice: self.grid().0, warns: erases, ..Preview::default() }
    }

    /// Shows what painting `cells` would do, or why it would do nothing.
    pub(super) fn proposing(&self, cells: &Region, anchor: Cell, erases: bool) -> Preview {
        let inside = cells.within(self.grid().1);
        match self.obstacle(erases) {
            _ if inside.is_empty() => Preview::default(),
            Some(reason) => Preview { caption: Some(reason), ..self.outlining(inside, true) },
            None if self.paintable(&inside).is_empty() => {
                Preview { caption: Some("Outside the selection".into()), ..self.outlining(inside, true) }
            }
            None => Preview {
                edit: (!erases).then(|| self.painting(cells, anchor, false)),
                ..self.outlining(inside, erases)
            },
        }
    }

    /// What one touch of the brush covers at `cell`.
    pub(super) fn dab(&self, cell: Cell, erases: bool) -> Area {
        let square = Size::new(self.kit.ink.width, self.kit.ink.width);
        let size = self.kit.ink.block(self.document.surface()).filter(|_| !erases).unwrap_or(square);
        Area::new(cell.offset(-(size.width - 1) / 2, -(size.height - 1) / 2), size)
    }

    /// What the brush covers on the way between two cells. A pattern of several cells is laid down
    /// whole, side by side with the one at `anchor`, so that a drag never smears it.
    pub(super) fn trail(&self, from: Cell, to: Cell, anchor: Cell, erases: bool) -> Region {
        let block = self.kit.ink.block(self.document.surface()).filter(|_| !erases).unwrap_or(Size::new(1, 1));
        let snap = |at: i32, anchor: i32, side: i32| anchor + (at - anchor + side / 2).div_euclid(side) * side;
        let dabs = super::raster::line(from, to).map(|cell| self.dab(cell, erases));
        let snapped = |dab: Area| {
            let corner = Cell::new(snap(dab.min.x, anchor.x, block.width), snap(dab.min.y, anchor.y, block.height));
            Area::new(corner, dab.size())
        };
        dabs.map(snapped).collect()
    }
}
