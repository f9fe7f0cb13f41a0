//! Laying down a stamp or the clipboard.

use ledge_format::{Area, Cell, Edit, edit::Fragment};

use super::{Button, Gesture, Hint, Kit, Preview, Tool, ToolKind, Work};
use crate::document::Selection;

/// A preview shows the tiles this near to the pointer, and the entities if there are no more than this.
const PREVIEW_REACH: i32 = 64;
const MOST_GHOSTS: usize = 1000;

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

impl Tool for Stamp {
    fn press(&self, button: Button, work: &mut Work<'_>) -> Option<Box<dyn Gesture>> {
        (button == Button::Primary && work.kit.held.is_some()).then(|| Box::new(Laying(None)) as _)
    }

    fn preview(&self, work: &Work<'_>) -> Preview {
        let Some((fragment, area)) = aimed(work) else { return Preview::default() };
        let (document, pointed) = (&*work.document, work.pointer.at.cell());
        let near = Area::spanning(
            pointed.offset(-PREVIEW_REACH, -PREVIEW_REACH),
            pointed.offset(PREVIEW_REACH, PREVIEW_REACH),
        );
        let mut laid = document.level().clone();
        if work.pointer.modifiers.shift {
            laid.clear(&area.intersection(near).into(), &document.selected_surfaces());
        }
        let has_room = fragment.lay_on(&mut laid, area.min, &document.open_surfaces(), Some(near)).is_ok();
        let entities = &fragment.level().entities;
        let entities = entities.values().take(if entities.len() <= MOST_GHOSTS { MOST_GHOSTS } else { 0 });
        Preview {
            edit: has_room.then(|| Edit::between(document.level(), &laid)),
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

            // With Shift, the fragment's empty cells are laid down too.
            if work.pointer.modifiers.shift {
                work.document.clear(&area.into());
            }
            work.document.paste(&fragment, area.min);
        }
    }

    fn long_work(&self) -> Option<&'static str> {
        Some("Paste")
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
