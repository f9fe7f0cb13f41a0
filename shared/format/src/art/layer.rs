//! A layer of art tiles, with a grid of its own.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Stack;
use crate::{
    Area, Cell, Colour, Grid, Name, Pair, Size,
    grid::{CHUNK_SIDE, GridBuilder},
    record,
    schema::{Meaning, Properties},
    text::Comments,
};

record! {
    /// Everything about an art layer but its tiles.
    pub struct LayerSettings {
        /// What the designer calls it.
        name: Name,
        /// The tileset of the tiles that name none.
        tileset: Option<Name> = None => meaning(Meaning::Tileset),
        /// Whether it is drawn in front of the terrain and of bodies.
        front: bool = false,
        /// Whether it is drawn.
        visible: bool = true,
        /// Whether the editor's tools leave it alone.
        locked: bool = false,
        /// How much it covers what lies behind.
        opacity: f64 = 1.0 => within(0.0..=1.0, ""),
        /// Multiplies its colours.
        tint: Colour = Colour::WHITE,
        /// How fast it scrolls with the camera: 1 with the terrain, less when further away.
        parallax: Pair = Pair::new(1.0, 1.0) => within(-16.0..=16.0, ""),
        /// Where its top-left corner lies in the level.
        offset: Pair = Pair::default(),
        /// The size of one of its cells.
        cell: Pair = Pair::new(1.0, 1.0) => within(0.01..=256.0, "tiles"),
        /// Whether each row is drawn from the right, which shows where tiles overlap.
        draws_leftwards: bool = false,
        /// Whether the rows are drawn from the bottom.
        draws_upwards: bool = false,
        /// Tiles, spelled as in its rows, that stand for entities. Only `ledge render --art-only` draws them.
        markers: Vec<Name> = Vec::new(),
        /// Free values for other tools and engines. Ledge only keeps them.
        properties: Properties = Properties::new(),
    }
}

/// A stack's place in [`Layer::stacks`]. It means nothing to another layer, and is never stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct StackId(u32);

impl StackId {
    /// The index into [`Layer::stacks`].
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Each distinct stack of a layer, once. The list only grows, so an id keeps its meaning.
#[derive(Clone, Debug)]
pub(crate) struct Stacks {
    list: Vec<Stack>,
    ids: FxHashMap<Stack, StackId>,
}

impl Default for Stacks {
    fn default() -> Self {
        Self { list: vec![Stack::default()], ids: FxHashMap::from_iter([(Stack::default(), StackId::default())]) }
    }
}

impl Stacks {
    pub(crate) fn intern(&mut self, stack: Stack) -> StackId {
        *self.ids.entry(stack).or_insert_with_key(|stack| {
            self.list.push(stack.clone());
            StackId(self.list.len() as u32 - 1)
        })
    }
}

/// Tiles that are only looked at: bodies never touch them. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Layer {
    /// Its name, place and look.
    pub settings: LayerSettings,
    /// The comments written within it.
    pub comments: Arc<Comments>,
    pub(crate) grid: Grid<StackId>,
    pub(crate) stacks: Arc<Stacks>,
}

impl Layer {
    /// An empty layer.
    pub fn new(settings: LayerSettings, size: Size) -> Self {
        Self { settings, comments: Arc::default(), grid: Grid::new(size), stacks: Arc::default() }
    }

    /// Its cells, as ids into [`Layer::stacks`]. The default id is the empty cell.
    pub fn grid(&self) -> &Grid<StackId> {
        &self.grid
    }

    /// Every stack that a cell of this layer holds or has held. Edits only add to the end, so a chunk
    /// that [is the same](crate::grid::Chunk::is_same) and not empty still shows the same tiles.
    pub fn stacks(&self) -> &[Stack] {
        &self.stacks.list
    }

    /// The tiles in a cell, or `None` outside the layer.
    pub fn get(&self, cell: Cell) -> Option<&Stack> {
        self.grid.get(cell).map(|id| &self.stacks.list[id.index()])
    }

    /// Changes a cell. Outside the layer it does nothing.
    pub fn set(&mut self, cell: Cell, stack: &Stack) {
        let id = self.intern(stack);
        self.grid.set(cell, id);
    }

    pub(crate) fn intern(&mut self, stack: &Stack) -> StackId {
        match self.stacks.ids.get(stack) {
            Some(id) => *id,
            None => Arc::make_mut(&mut self.stacks).intern(stack.clone()),
        }
    }

    /// Lays the tiles of `top` down with its corner `at` a cell, as far as they lie `within` an area.
    pub(crate) fn overlay(&mut self, top: &Self, at: Cell, within: Area) {
        let mut ids: Vec<_> = top.stacks().iter().map(|stack| self.stacks.ids.get(stack).copied()).collect();
        let stacks = &mut self.stacks;
        self.grid.overlay(&top.grid, at, within, |id| {
            *ids[id.index()].get_or_insert_with(|| Arc::make_mut(stacks).intern(top.stacks()[id.index()].clone()))
        });
    }

    /// How many tiles it holds, counting each tile of a stack.
    pub fn tile_count(&self) -> usize {
        self.grid.values().map(|id| self.stacks.list[id.index()].tiles().len()).sum()
    }

    /// The cells in which `other`, a layer of the same size, holds other tiles.
    pub(crate) fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Cell> + 'a {
        let here: Vec<_> = other.stacks().iter().map(|stack| self.stacks.ids.get(stack).copied()).collect();
        let chunks = (!self.grid.is_same(&other.grid)).then(|| self.grid.chunks().zip(other.grid.chunks()));
        let unshared = chunks.into_iter().flatten().filter(|((_, ours), (_, theirs))| !ours.is_same(theirs));
        unshared.flat_map(move |((area, ours), (_, theirs))| {
            let pairs = ours.cells().iter().zip(theirs.cells()).zip(0..);
            let differing = pairs.filter(|((ours, theirs), _)| Some(**ours) != here[theirs.index()]);
            differing.map(|(_, index)| area.min.offset(index % CHUNK_SIDE, index / CHUNK_SIDE)).collect::<Vec<_>>()
        })
    }
}

/// Builds a layer from the top down, with no work for each cell but to copy it.
#[derive(Default)]
pub struct LayerBuilder {
    grid: GridBuilder<StackId>,
    stacks: Stacks,
}

impl LayerBuilder {
    /// What stands for `stack` in this builder's rows.
    pub fn id_of(&mut self, stack: Stack) -> StackId {
        self.stacks.intern(stack)
    }

    /// Adds a row at the bottom. Its ids must come from [`LayerBuilder::id_of`] of this builder.
    pub fn push_row(&mut self, row: &[StackId]) {
        self.grid.push_row(row);
    }

    /// The layer of all the rows so far.
    pub fn finish(self, settings: LayerSettings) -> Layer {
        Layer { settings, comments: Arc::default(), grid: self.grid.finish(), stacks: Arc::new(self.stacks) }
    }
}

impl PartialEq for Layer {
    fn eq(&self, other: &Self) -> bool {
        self.settings == other.settings
            && self.comments == other.comments
            && self.grid.size() == other.grid.size()
            && (self.grid.is_same(&other.grid) || self.differences(other).next().is_none())
    }
}
