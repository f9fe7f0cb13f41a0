//! Resizing the level by dragging an edge or a corner from just outside it, with any tool.

use egui::CursorIcon;
use ledge_format::{Area, Point, limits};

use super::{Button, Gesture, Hint, Preview, Work, measure};

/// Which edges are held: -1 for the left or top one, 1 for the right or bottom one, 0 for neither.
#[derive(Clone, Copy)]
struct Edges {
    x: i32,
    y: i32,
}

impl Edges {
    fn under_pointer(work: &Work<'_>) -> Option<Self> {
        let (size, band) = (work.document.level().size(), work.pointer.grab * 1.5);
        let side = |at: f64, length: i32| {
            let length = f64::from(length);
            (-band..length + band).contains(&at).then(|| i32::from(at >= length) - i32::from(at < 0.0))
        };
        let edges = Self { x: side(work.pointer.at.x, size.width)?, y: side(work.pointer.at.y, size.height)? };
        (edges.x != 0 || edges.y != 0).then_some(edges)
    }

    fn cursor(self) -> Option<CursorIcon> {
        Some(match (self.x, self.y) {
            (_, 0) => CursorIcon::ResizeHorizontal,
            (0, _) => CursorIcon::ResizeVertical,
            (x, y) if x == y => CursorIcon::ResizeNwSe,
            _ => CursorIcon::ResizeNeSw,
        })
    }
}

struct Resizing {
    edges: Edges,
    start: Point,
}

impl Resizing {
    fn area(&self, work: &Work<'_>) -> Area {
        let mut area = work.document.level().terrain.area();
        let pull = |side: i32, distance: f64, min: &mut i32, end: &mut i32| match side {
            -1 => *min = (distance.round() as i32).clamp(*end - limits::SIDE, *end - 1),
            1 => *end = (*end + distance.round() as i32).clamp(1, limits::SIDE),
            _ => {}
        };
        pull(self.edges.x, work.pointer.at.x - self.start.x, &mut area.min.x, &mut area.end.x);
        pull(self.edges.y, work.pointer.at.y - self.start.y, &mut area.min.y, &mut area.end.y);
        area
    }
}

impl Gesture for Resizing {
    fn drag(&mut self, _: &mut Work<'_>) {}

    fn long_work(&self) -> Option<&'static str> {
        Some("Resize")
    }

    fn release(&mut self, work: &mut Work<'_>) -> String {
        work.document.resize(self.area(work));
        "Resize level".into()
    }

    fn preview(&self, work: &Work<'_>) -> Preview {
        let area = self.area(work);
        Preview { cells: area.into(), caption: Some(measure(area)), cursor: self.edges.cursor(), ..Preview::default() }
    }

    fn hints(&self) -> Vec<Hint> {
        vec![("Release", "Resize the level")]
    }
}

pub(super) fn press(button: Button, work: &Work<'_>) -> Option<Box<dyn Gesture>> {
    let edges = Edges::under_pointer(work).filter(|_| button == Button::Primary)?;
    Some(Box::new(Resizing { edges, start: work.pointer.at }))
}

pub(super) fn preview(work: &Work<'_>) -> Option<Preview> {
    Some(Resizing { edges: Edges::under_pointer(work)?, start: work.pointer.at }.preview(work))
}

pub(super) fn hints(work: &Work<'_>) -> Option<Vec<Hint>> {
    Edges::under_pointer(work).map(|_| vec![("Drag", "Resize the level")])
}
