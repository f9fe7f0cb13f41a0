//! The three tools that select, each of which also moves the selection.

use egui::{CursorIcon, Modifiers};
use ledge_format::{Area, Cell, EntityId, Point};

use super::{Button, Done, FINE_STEPS, Gesture, Hint, Kit, Preview, Tool, Work, measure, wires::Tried};
use crate::document::{Combine, Selection};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Select {
    Entities,
    Box,
    Wand,
}

/// The modifiers are Tiled's.
fn combine(modifiers: Modifiers) -> Combine {
    match (modifiers.shift, modifiers.command) {
        (false, false) => Combine::Replace,
        (true, false) => Combine::Add,
        (false, true) => Combine::Subtract,
        (true, true) => Combine::Intersect,
    }
}

fn is_over_selection(work: &Work<'_>) -> bool {
    let selection = work.document.selection();
    selection.cells.contains(work.pointer.at.cell())
        || work.entities_here().iter().any(|id| selection.entities.contains(id))
}

impl Tool for Select {
    fn press(&self, button: Button, work: &mut Work<'_>) -> Option<Box<dyn Gesture>> {
        let (how, entity) = (combine(work.pointer.modifiers), work.entities_here().into_iter().next());
        if button == Button::Secondary {
            // The canvas opens a menu, which should be about what was clicked.
            if !is_over_selection(work) {
                work.document.select(Selection::of(entity));
            }
            return None;
        }
        if how == Combine::Replace && (is_over_selection(work) || (*self == Self::Entities && entity.is_some())) {
            return Some(Box::new(Moving::of(entity, work)));
        }
        let before = work.document.selection().clone();
        if *self == Self::Wand {
            let cells = work.grid().0.tiles_under(&work.alike(work.grid().1, work.pointer.modifiers.alt));
            work.document.select(before.combined(work.document.selection_over(&cells), how));
            return Some(Box::new(Done("Select")));
        }
        let start = work.pointer.at.cell();
        Some(Box::new(Boxing { start, takes_cells: *self == Self::Box, how, before, clicked: entity, dragged: false }))
    }

    fn preview(&self, work: &Work<'_>) -> Preview {
        let (hovered, cell) = (work.entities_here().into_iter().next(), work.pointer.at.cell());
        let modifiers = work.pointer.modifiers;
        match self {
            _ if combine(modifiers) == Combine::Replace && is_over_selection(work) => {
                Preview { hovered, cursor: Some(CursorIcon::Move), ..Preview::default() }
            }
            Self::Entities => Preview { hovered, ..Preview::default() },
            Self::Box => Preview { hovered, cells: Area::spanning(cell, cell).into(), ..Preview::default() },
            Self::Wand => work.outlining(work.alike(work.near_pointer(), modifiers.alt), false),
        }
    }

    fn hints(&self, _: &Kit) -> Vec<Hint> {
        let own: &[Hint] = match self {
            Self::Entities => &[("Drag", "Select or move"), ("Alt drag", "Copy")],
            Self::Box => &[("Drag", "Select, or move the selection"), ("Alt drag", "Copy")],
            Self::Wand => &[("Click", "Select alike"), ("Alt", "Everywhere")],
        };
        [own, &[("Shift", "Add"), ("Ctrl", "Subtract"), ("Right click", "Menu")]].concat()
    }
}

/// Dragging out a box.
struct Boxing {
    start: Cell,
    takes_cells: bool,
    how: Combine,
    before: Selection,
    clicked: Option<EntityId>,
    dragged: bool,
}

impl Gesture for Boxing {
    fn drag(&mut self, work: &mut Work<'_>) {
        let (cell, document) = (work.pointer.at.cell(), &mut *work.document);
        self.dragged |= cell != self.start;
        let area = Area::spanning(self.start, cell);
        let is_plain_click = !self.dragged && (self.clicked.is_some() || self.how == Combine::Replace);
        let new = if is_plain_click || (document.reach.entities_locked && !self.takes_cells) {
            Selection::of(self.clicked.clone())
        } else if self.takes_cells {
            document.selection_over(&area.into())
        } else {
            let inside =
                document.places().within(area).filter(|(_, footprint)| area.contains(footprint.centre().cell()));
            Selection::of(inside.map(|(id, _)| id.clone()))
        };
        document.select(self.before.combined(new, self.how));
    }

    fn long_work(&self) -> Option<&'static str> {
        Some("Select")
    }

    fn release(&mut self, _: &mut Work<'_>) -> String {
        "Select".into()
    }

    fn preview(&self, work: &Work<'_>) -> Preview {
        let area = Area::spanning(self.start, work.pointer.at.cell());
        let (caption, warns) = (self.dragged.then(|| measure(area)), self.how == Combine::Subtract);
        Preview { cells: area.into(), caption, warns, ..Preview::default() }
    }
}

/// Dragging the selection, or a copy of it.
pub struct Moving {
    start: Point,
    selection: Selection,
    was_selected: bool,
    copies: bool,
    /// How far the level now shows it moved, once it has moved at all.
    shown: Option<(f64, f64)>,
}

impl Moving {
    /// Takes hold of the selection if the pointer is over it, or else of `entity`.
    pub(super) fn of(entity: Option<EntityId>, work: &mut Work<'_>) -> Self {
        let was_selected = is_over_selection(work);
        if !was_selected {
            work.document.select(Selection::of(entity));
        }
        let selection = work.document.selection().clone();
        Self { start: work.pointer.at, selection, was_selected, copies: work.pointer.modifiers.alt, shown: None }
    }
}

impl Gesture for Moving {
    fn drag(&mut self, work: &mut Work<'_>) {
        let (at, modifiers) = (work.pointer.at, work.pointer.modifiers);
        let is_fine = modifiers.command && self.selection.cells.is_empty();
        let along = |from: f64, to: f64| {
            if is_fine { ((to - from) * FINE_STEPS).round() / FINE_STEPS } else { to.floor() - from.floor() }
        };
        let (dx, dy) = match (along(self.start.x, at.x), along(self.start.y, at.y)) {
            (dx, dy) if modifiers.shift && dx.abs() >= dy.abs() => (dx, 0.0),
            (_, dy) if modifiers.shift => (0.0, dy),
            free => free,
        };
        if (dx, dy) == self.shown.unwrap_or_default() {
            return;
        }
        self.shown = Some((dx, dy));
        let document = &mut *work.document;
        document.rewind();
        document.select(self.selection.clone());
        match (self.copies, is_fine) {
            _ if (dx, dy) == (0.0, 0.0) => {}
            (true, _) => document.duplicate_selection(dx as i32, dy as i32),
            (false, true) => document.slide_entities(dx, dy),
            (false, false) => document.move_selection(dx as i32, dy as i32),
        }
    }

    fn long_work(&self) -> Option<&'static str> {
        Some("Move")
    }

    fn release(&mut self, work: &mut Work<'_>) -> String {
        let clicked = work.entities_here().into_iter().next().filter(|_| self.shown.is_none());
        let source = clicked.filter(|id| work.document.level().entities[id].is_source());
        work.kit.tried = source.map(|source| Tried { source, is_by_socket: false });
        // A click within the selection narrows it to one entity, and the next click reaches the one beneath.
        if self.shown.is_none() && self.was_selected {
            let here = work.entities_here();
            let selected = here.iter().position(|id| Selection::of([id.clone()]) == self.selection);
            let next = here.get(selected.map_or(0, |index| (index + 1) % here.len()));
            work.document.select(Selection::of(next.cloned()));
        }
        if self.copies { "Duplicate" } else { "Move" }.into()
    }

    fn preview(&self, _: &Work<'_>) -> Preview {
        let caption = self.shown.map(|(dx, dy)| format!("{dx:+}, {dy:+}"));
        Preview { caption, cursor: Some(CursorIcon::Move), ..Preview::default() }
    }

    fn hints(&self) -> Vec<Hint> {
        vec![("Shift", "Along one axis"), ("Ctrl", "Off the grid, for props and your own types")]
    }
}
