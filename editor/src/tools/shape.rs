//! The line, the rectangle and the ellipse.

use ledge_format::{Area, Cell, edit::Region};

use super::{Button, Gesture, Hint, Kit, Preview, Tool, Work, incline::Incline, measure, raster};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Line,
    Rectangle,
    Ellipse,
}

struct Drawing {
    shape: Shape,
    start: Cell,
    erases: bool,
    /// The two ends that the level now shows, and the slope between them.
    drawn: Option<([Cell; 2], Option<Incline>)>,
}

impl Tool for Shape {
    fn press(&self, button: Button, work: &mut Work<'_>) -> Option<Box<dyn Gesture>> {
        let erases = button == Button::Secondary;
        work.may_paint(erases).then(|| Box::new(Drawing { shape: *self, start: work.cell(), erases, drawn: None }) as _)
    }

    fn preview(&self, work: &Work<'_>) -> Preview {
        let (cells, anchor) = self.cells([work.cell(); 2], false, work);
        work.proposing(&cells, anchor, false)
    }

    fn hints(&self, _: &Kit) -> Vec<Hint> {
        let draw = match self {
            Self::Line => "Draw a line or a slope",
            Self::Rectangle => "Draw a rectangle",
            Self::Ellipse => "Draw an ellipse",
        };
        vec![("Drag", draw), ("Right drag", "Erase"), ("Alt", "Pick up")]
    }
}

impl Shape {
    /// Its cells between two ends, and the cell from which the pattern repeats.
    fn cells(self, [from, to]: [Cell; 2], erases: bool, work: &Work<'_>) -> (Region, Cell) {
        let area = Area::spanning(from, to);
        let filled = match self {
            Self::Line => {
                let anchor = work.dab(from, erases).min;
                return (work.trail(from, to, anchor, erases), anchor);
            }
            Self::Rectangle => area.into(),
            Self::Ellipse => raster::ellipse(area),
        };
        (if work.kit.ink.hollow { raster::rim(&filled, work.kit.ink.width) } else { filled }, area.min)
    }
}

impl Drawing {
    /// The slope that a thin line of a material with slopes makes, unless Alt is held.
    fn incline(&self, work: &Work<'_>) -> Option<Incline> {
        let is_wanted =
            self.shape == Shape::Line && !self.erases && work.kit.ink.width == 1 && !work.pointer.modifiers.alt;
        work.document
            .game()
            .all_materials()
            .in_form(work.single_glyph()?, ledge_format::Shape::Rise)
            .filter(|_| is_wanted)?;
        let [from, to] = self.ends(work);
        Incline::near(from, to)
    }

    fn ends(&self, work: &Work<'_>) -> [Cell; 2] {
        let (cell, modifiers) = (work.cell(), work.pointer.modifiers);
        let (mut dx, mut dy) = (cell.x - self.start.x, cell.y - self.start.y);
        if modifiers.shift {
            let side = dx.abs().max(dy.abs());
            let is_flat = |along: i32| self.shape == Shape::Line && along.abs() * 2 < side;
            [dx, dy] = [dx, dy].map(|along| {
                if is_flat(along) {
                    0
                } else if along < 0 {
                    -side
                } else {
                    side
                }
            });
        }
        [if modifiers.command { self.start.offset(-dx, -dy) } else { self.start }, self.start.offset(dx, dy)]
    }
}

impl Gesture for Drawing {
    fn drag(&mut self, work: &mut Work<'_>) {
        let (ends, incline) = (self.ends(work), self.incline(work));
        if self.drawn.replace((ends, incline)) != Some((ends, incline)) {
            work.document.rewind();
            if let Some((incline, glyph)) = incline.zip(work.single_glyph()) {
                let (terrain, materials) = (&work.document.level().terrain, work.document.game().all_materials());
                work.document.extend(&incline.building(glyph, &work.paintable(&incline.cells()), terrain, &materials));
                return;
            }
            let (cells, anchor) = self.shape.cells(ends, self.erases, work);
            work.document.extend(&work.painting(&cells, anchor, self.erases));
        }
    }

    fn long_work(&self) -> Option<&'static str> {
        Some("Draw")
    }

    fn release(&mut self, _: &mut Work<'_>) -> String {
        if self.drawn.is_some_and(|(_, incline)| incline.is_some()) {
            return "Draw slope".into();
        }
        format!("{} {}", if self.erases { "Erase" } else { "Draw" }, format!("{:?}", self.shape).to_lowercase())
    }

    fn preview(&self, work: &Work<'_>) -> Preview {
        if let Some(incline) = self.incline(work) {
            return Preview {
                caption: Some(format!("Slope 1:{}, {}", incline.run, measure(incline.area))),
                ..Preview::default()
            };
        }
        let ends = self.ends(work);
        let caption = Some(measure(Area::spanning(ends[0], ends[1])));
        Preview { caption, ..work.outlining(self.shape.cells(ends, self.erases, work).0, self.erases) }
    }

    fn hints(&self) -> Vec<Hint> {
        let regular = if self.shape == Shape::Line { "Straight or diagonal" } else { "Equal sides" };
        let blocks = (self.shape == Shape::Line).then_some(("Alt", "No slope"));
        [("Shift", regular), ("Ctrl", "From the middle")].into_iter().chain(blocks).collect()
    }
}
