//! The flood fill, and the cells of one kind that it and the wand find.

use ledge_format::{Area, Cell, Size, edit::Region};

use super::{Button, Done, Gesture, Hint, Kit, Preview, Tool, Work};

/// A preview looks at least this far from the pointer, and not much further, however large the level.
const PREVIEW_REACH: i32 = 128;

/// A larger area is only outlined, or merely crossing the sky would seem to bury the level.
const MOST_SHOWN_CELLS: usize = 256;

pub struct Fill;

impl Work<'_> {
    /// The cells of the active grid that hold the same as the one under the pointer: those joined to
    /// it, or all of them if `everywhere`.
    pub(super) fn alike(&self, within: Area, everywhere: bool) -> Region {
        fn find<T: ledge_format::grid::CellValue>(
            grid: &ledge_format::Grid<T>,
            start: Cell,
            within: Area,
            everywhere: bool,
        ) -> Region {
            let (wanted, within) = (grid.get(start), within.intersection(grid.area()));
            let belongs = |cell| grid.get(cell) == wanted;
            if everywhere { Region::matching(within, belongs) } else { Region::flood(start, within, belongs) }
        }
        match self.document.active_layer() {
            Some((_, layer)) => find(layer.grid(), self.cell(), within, everywhere),
            None => find(&self.document.level().terrain, self.cell(), within, everywhere),
        }
    }

    /// The part of the active grid that a preview looks at. It moves in steps, so that it seldom changes.
    pub(super) fn near_pointer(&self) -> Area {
        let corner = |at: i32| (at.div_euclid(PREVIEW_REACH) - 1) * PREVIEW_REACH;
        let cell = self.cell();
        Area::new(Cell::new(corner(cell.x), corner(cell.y)), Size::new(3 * PREVIEW_REACH, 3 * PREVIEW_REACH))
    }
}

impl Tool for Fill {
    fn press(&self, button: Button, work: &mut Work<'_>) -> Option<Box<dyn Gesture>> {
        let erases = button == Button::Secondary;
        work.may_paint(erases).then_some(())?;
        let cells = work.alike(work.grid().1, work.pointer.modifiers.shift);
        work.document.extend(&work.painting(&cells, Cell::default(), erases));
        Some(Box::new(Done(if erases { "Erase area" } else { "Fill" })))
    }

    fn preview(&self, work: &Work<'_>) -> Preview {
        let cells = work.alike(work.near_pointer(), work.pointer.modifiers.shift);
        let preview = work.proposing(&cells, Cell::default(), false);
        Preview { edit: preview.edit.filter(|_| cells.cells().nth(MOST_SHOWN_CELLS).is_none()), ..preview }
    }

    fn hints(&self, _: &Kit) -> Vec<Hint> {
        vec![("Click", "Fill"), ("Right click", "Erase"), ("Shift", "Everywhere alike"), ("Alt", "Pick up")]
    }
}
