//! The brush and the eraser.

use ledge_format::Cell;

use super::{Button, Gesture, Hint, Kit, Preview, Tool, Work};

pub struct Brush {
    pub erases: bool,
}

struct Stroke {
    last: Cell,
    anchor: Cell,
    erases: bool,
}

impl Stroke {
    /// With Shift, a stroke starts where the last one ended.
    fn starting(work: &Work<'_>, erases: bool) -> Self {
        let last = work.kit.last_painted.filter(|_| work.pointer.modifiers.shift).unwrap_or(work.cell());
        Self { last, anchor: work.dab(last, erases).min, erases }
    }
}

impl Tool for Brush {
    fn press(&self, button: Button, work: &mut Work<'_>) -> Option<Box<dyn Gesture>> {
        let erases = self.erases || button == Button::Secondary;
        work.may_paint(erases).then(|| Box::new(Stroke::starting(work, erases)) as _)
    }

    fn preview(&self, work: &Work<'_>) -> Preview {
        let Stroke { last, anchor, erases } = Stroke::starting(work, self.erases);
        work.proposing(&work.trail(last, work.cell(), anchor, erases), anchor, erases)
    }

    fn hints(&self, _: &Kit) -> Vec<Hint> {
        if self.erases {
            vec![("Drag", "Erase"), ("Shift", "Line from the last stroke")]
        } else {
            vec![("Drag", "Paint"), ("Right drag", "Erase"), ("Shift", "Line"), ("Alt", "Pick up")]
        }
    }
}

impl Gesture for Stroke {
    fn drag(&mut self, work: &mut Work<'_>) {
        let cells = work.trail(self.last, work.cell(), self.anchor, self.erases);
        self.last = work.cell();
        work.document.extend(&work.painting(&cells, self.anchor, self.erases));
    }

    fn release(&mut self, work: &mut Work<'_>) -> String {
        work.kit.last_painted = Some(self.last);
        if self.erases { "Erase" } else { "Paint" }.into()
    }

    fn preview(&self, work: &Work<'_>) -> Preview {
        work.outlining(work.trail(self.last, self.last, self.anchor, self.erases), self.erases)
    }

    fn hints(&self) -> Vec<Hint> {
        vec![("Release", "Finish the stroke")]
    }
}
