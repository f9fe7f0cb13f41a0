//! The eyedropper: takes up an entity, a cell or a box of cells to go on with.

use ledge_format::{Area, Cell, Glyph, edit::Surface};

use super::{Button, Gesture, Hint, Kit, Pattern, Preview, Tool, ToolKind, Work, measure};

pub struct Eyedropper;

struct Sampling {
    start: Cell,
}

impl Tool for Eyedropper {
    fn press(&self, _: Button, work: &mut Work<'_>) -> Option<Box<dyn Gesture>> {
        Some(Box::new(Sampling { start: work.cell() }))
    }

    fn preview(&self, work: &Work<'_>) -> Preview {
        let cell = Sampling { start: work.cell() }.preview(work);
        Preview { hovered: work.entities_here().pop(), caption: None, ..cell }
    }

    fn hints(&self, _: &Kit) -> Vec<Hint> {
        vec![("Click", "Pick up terrain, a tile or an entity"), ("Drag", "Pick up a box as the brush")]
    }
}

/// The cell of `surface` under the pointer, unless it is empty.
fn filled_cell(surface: Surface, work: &Work<'_>) -> Option<Cell> {
    let level = work.document.level();
    let is_active = surface == work.document.surface();
    let cell = if is_active { work.cell() } else { level.lattice(surface).0.cell_at(work.pointer.at) };
    let is_filled = match surface {
        Surface::Terrain => (is_active || !level.settings.hide_terrain) && level.terrain.get(cell)? != Glyph::AIR,
        Surface::Layer(index) => {
            level.layers[index].settings.visible && !level.layers[index].get(cell)?.tiles().is_empty()
        }
    };
    is_filled.then_some(cell)
}

impl Gesture for Sampling {
    fn drag(&mut self, _: &mut Work<'_>) {}

    fn release(&mut self, work: &mut Work<'_>) -> String {
        let mut area = Area::spanning(self.start, work.cell()).intersection(work.grid().1);
        if self.start == work.cell() {
            if let Some(id) = work.entities_here().first() {
                work.kit.placing = work.document.level().entities.get(id).cloned();
                work.kit.tool = ToolKind::Place;
                return String::new();
            }
            // An empty cell of the active grid lets the foremost of the others show through.
            let mut surfaces = work.document.stacking_order().into_iter().chain([work.document.surface()]).rev();
            let found = surfaces.find_map(|surface| Some((surface, filled_cell(surface, work)?)));
            let Some((surface, cell)) = found else { return String::new() };
            work.document.activate(surface);
            area = Area::spanning(cell, cell);
        }
        if !area.is_empty() {
            let (ink, terrain) = (&mut work.kit.ink, &work.document.level().terrain);
            match work.document.active_layer() {
                Some((_, layer)) => ink.tiles = Pattern::of(area, |cell| layer.get(cell).cloned().unwrap_or_default()),
                None => ink.terrain = Pattern::of(area, |cell| terrain.get(cell).unwrap_or_default()),
            }
            if !work.kit.tool.paints() {
                work.kit.tool = ToolKind::Brush;
            }
        }
        String::new()
    }

    fn preview(&self, work: &Work<'_>) -> Preview {
        let area = Area::spanning(self.start, work.cell()).intersection(work.grid().1);
        let cursor = Some(egui::CursorIcon::Crosshair);
        Preview { caption: Some(measure(area)), cursor, ..work.outlining(area.into(), false) }
    }
}
