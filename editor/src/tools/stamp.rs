//! Laying down a stamp or the clipboard.

use ledge_format::{
    Area, Cell, Edit,
    edit::{Fragment, Surface},
};

use super::{Button, Gesture, Hint, Kit, Preview, Tool, ToolKind, Work};
use crate::document::Selection;

pub struct Stamp;

/// Laying it down, and moving it until the button comes up.
struct Laying(Option<Cell>);

/// What is in hand, and the cells that it covers when its middle is under the pointer.
fn aimed(work: &Work<'_>) -> Option<(Fragment, Area)> {
    let mut fragment = work.kit.held.as_ref()?.fragment.clone();
    if let Some((index, layer)) = work.document.active_layer()
        && !fragment.has_terrain()
    {
        fragment.aim_at(index, &layer.settings.name);
    }
    let size = fragment.size();
    Some((fragment, Area::new(work.pointer.at.cell().offset(-(size.width - 1) / 2, -(size.height - 1) / 2), size)))
}

/// With Shift, the fragment's empty cells are laid down too.
fn clearing(area: Area, work: &Work<'_>) -> Edit {
    let surfaces: Vec<Surface> =
        if work.pointer.modifiers.shift { work.document.selected_surfaces() } else { Vec::new() };
    Edit::clearing(work.document.level(), &area.into(), &surfaces)
}

impl Tool for Stamp {
    fn press(&self, button: Button, work: &mut Work<'_>) -> Option<Box<dyn Gesture>> {
        (button == Button::Primary && work.kit.held.is_some()).then(|| Box::new(Laying(None)) as _)
    }

    fn preview(&self, work: &Work<'_>) -> Preview {
        let Some((fragment, area)) = aimed(work) else { return Preview::default() };
        let tiles = fragment.lay_tiles(work.document.level(), area.min, &work.document.open_surfaces());
        let entities = fragment.level().entities.values();
        Preview {
            edit: Some([clearing(area, work), tiles].into_iter().collect()),
            ghosts: entities.map(|entity| entity.translated(area.min.x, area.min.y)).collect(),
            cells: area.into(),
            ..Preview::default()
        }
    }

    fn hints(&self, _: &Kit) -> Vec<Hint> {
        vec![("Click", "Lay it down"), ("Shift", "Clear what lies beneath"), ("Esc", "Put it away")]
    }
}

impl Gesture for Laying {
    fn drag(&mut self, work: &mut Work<'_>) {
        let cell = work.pointer.at.cell();
        if self.0.replace(cell) != Some(cell) {
            work.document.rewind();
            let Some((fragment, area)) = aimed(work) else { return };
            work.document.extend(&clearing(area, work));
            work.document.paste(&fragment, area.min);
        }
    }

    fn release(&mut self, work: &mut Work<'_>) -> String {
        match work.kit.held.as_ref().and_then(|held| held.name.as_ref()) {
            Some(name) => {
                work.document.select(Selection::default());
                format!("Stamp {name}")
            }
            None => {
                work.kit.tool = ToolKind::BoxSelect;
                "Paste".into()
            }
        }
    }
}
