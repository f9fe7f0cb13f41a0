//! The tools: state machines that turn pointer events into edits, with no window.
//!
//! The [`Toolbox`] is either idle or in a gesture. A press asks the current tool for a gesture, which
//! is one transaction: the release commits it and Escape aborts it.

mod brush;
mod edges;
mod eyedropper;
mod fill;
pub mod handles;
mod incline;
mod ink;
mod place;
mod raster;
mod select;
mod shape;
mod spikes;
mod stamp;
mod toolbox;
pub mod wires;

use std::sync::Arc;

use egui::{CursorIcon, Modifiers};
pub use ink::{Ink, Pattern};
use ledge_format::{
    Area, Cell, Edit, Entity, EntityId, Game, Pair, Point,
    edit::{Fragment, Lattice, Region},
    entity::{CameraZone, Trigger, View},
};
pub use place::{Placeable, placeables};
pub use toolbox::Toolbox;

use crate::document::Document;

/// Free movement is in these parts of a tile.
const FINE_STEPS: f64 = 16.0;
const SMALL_AREA_CELLS: u64 = 25;

/// Which tool is in hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ToolKind {
    /// Picks and moves entities, and drags their handles.
    Select,
    /// Selects a box of tiles and entities.
    BoxSelect,
    /// Selects joined cells of one kind.
    Wand,
    /// Paints freehand.
    #[default]
    Brush,
    /// Erases freehand.
    Eraser,
    /// Paints a straight line.
    Line,
    /// Paints a rectangle.
    Rectangle,
    /// Paints an ellipse.
    Ellipse,
    /// Paints joined cells of one kind.
    Fill,
    /// Takes up what lies under the pointer.
    Eyedropper,
    /// Places entities.
    Place,
    /// Lays down a stamp or the clipboard.
    Stamp,
}

impl ToolKind {
    fn tool(self) -> &'static dyn Tool {
        match self {
            Self::Select => &select::Select::Entities,
            Self::BoxSelect => &select::Select::Box,
            Self::Wand => &select::Select::Wand,
            Self::Brush => &brush::Brush { erases: false },
            Self::Eraser => &brush::Brush { erases: true },
            Self::Line => &shape::Shape::Line,
            Self::Rectangle => &shape::Shape::Rectangle,
            Self::Ellipse => &shape::Shape::Ellipse,
            Self::Fill => &fill::Fill,
            Self::Eyedropper => &eyedropper::Eyedropper,
            Self::Place => &place::Place,
            Self::Stamp => &stamp::Stamp,
        }
    }

    /// Whether it lays down the ink.
    pub fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Rectangle | Self::Ellipse | Self::Fill)
    }

    /// Whether it is one of the three that select.
    pub fn selects(self) -> bool {
        matches!(self, Self::Select | Self::BoxSelect | Self::Wand)
    }

    /// Whether the handles of selected entities can be dragged with it.
    pub fn has_handles(self) -> bool {
        self.selects() || self == Self::Place
    }
}

/// A mouse button that tools answer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// The left one, which makes.
    Primary,
    /// The right one, which takes away.
    Secondary,
}

/// Where the pointer is, in the level's own terms.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    /// Its place, in tiles.
    pub at: Point,
    /// The keys that are held.
    pub modifiers: Modifiers,
    /// How near a handle must be to be grabbed, in tiles.
    pub grab: f64,
    /// How far parallax has shifted the active layer on screen, in tiles.
    pub parallax: Pair,
}

/// What happens to the tools.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// The pointer moved, or the modifiers changed.
    Move(Pointer),
    /// A button went down where the pointer last moved to.
    Press(Button),
    /// A button came up.
    Release(Button),
    /// Escape was pressed, or something else needs the level.
    Abort,
}

/// A fragment in hand.
#[derive(Clone)]
pub struct Held {
    /// What it lays down.
    pub fragment: Fragment,
    /// The name of the stamp that it is. The clipboard has none, and is laid down only once.
    pub name: Option<String>,
}

/// What the tools are loaded with. It is the same in every tab.
#[derive(Clone, Default)]
pub struct Kit {
    /// The tool in hand.
    pub tool: ToolKind,
    /// What painting tools lay down.
    pub ink: Ink,
    /// What the placing tool places.
    pub placing: Option<Entity>,
    /// What the stamp tool lays down.
    pub held: Option<Held>,
    /// The source that was just clicked, for the preview to try.
    pub tried: Option<wires::Tried>,
    /// The game whose glyphs the ink and the stamp hold.
    pub(crate) checked_for: Option<Arc<Game>>,
    /// Where the last stroke ended, for drawing a line on from there.
    last_painted: Option<Cell>,
}

/// What the status bar says about one use of the mouse or a key: the input, then its effect.
pub type Hint = (&'static str, &'static str);

/// What the canvas shows under the pointer.
#[derive(Default)]
pub struct Preview {
    /// What a click would do to the grids, to be drawn as if it were done.
    pub edit: Option<Edit>,
    /// Cells to outline.
    pub cells: Region,
    /// Where those cells lie.
    pub lattice: Lattice,
    /// Whether they are about to be emptied, or cannot be painted.
    pub warns: bool,
    /// Entities that a click would place.
    pub ghosts: Vec<Entity>,
    /// The entity that a click would take hold of.
    pub hovered: Option<EntityId>,
    /// The wire that is being pulled, or that a click would cut.
    pub wire: Option<wires::Wire>,
    /// A measure to write beside the pointer.
    pub caption: Option<String>,
    /// The pointer's shape, if not the usual one.
    pub cursor: Option<CursorIcon>,
}

/// All that a tool works with.
struct Work<'a> {
    document: &'a mut Document,
    kit: &'a mut Kit,
    pointer: Pointer,
}

impl Work<'_> {
    /// Where the active grid's cells appear, and which it has.
    fn grid(&self) -> (Lattice, Area) {
        let (Lattice { origin, cell }, area) = self.document.level().lattice(self.document.surface());
        let shift = self.pointer.parallax;
        (Lattice { origin: Pair::new(origin.x + shift.x, origin.y + shift.y), cell }, area)
    }

    /// The cell of the active grid under the pointer.
    fn cell(&self) -> Cell {
        self.grid().0.cell_at(self.pointer.at)
    }

    /// The entities under the pointer that tools may touch, the smallest first.
    fn entities_here(&self) -> Vec<EntityId> {
        self.entities_at(self.pointer.at)
    }

    /// The same at any point. A large unseen area is taken by its edge, so that it leaves room to work inside it.
    fn entities_at(&self, point: Point) -> Vec<EntityId> {
        let is_within_area = |id: &EntityId| match self.document.level().entities[id].view() {
            View::Trigger(Trigger { at, size, .. }) | View::CameraZone(CameraZone { at, size, .. }) => {
                let inner = Area { min: at.offset(1, 1), end: Area::new(at, size).end.offset(-1, -1) };
                size.cells() > SMALL_AREA_CELLS && inner.contains(point.cell())
            }
            _ => false,
        };
        let under = self.document.places().at(point).into_iter();
        under.filter(|id| !self.document.reach.entities_locked && !is_within_area(id)).cloned().collect()
    }
}

/// A tool while no button is down.
trait Tool {
    /// Starts a gesture, which is then dragged once to where it starts.
    fn press(&self, button: Button, work: &mut Work<'_>) -> Option<Box<dyn Gesture>>;
    fn preview(&self, work: &Work<'_>) -> Preview;
    fn hints(&self, kit: &Kit) -> Vec<Hint>;
}

/// A tool while a button is down.
trait Gesture: Send {
    fn drag(&mut self, work: &mut Work<'_>);
    /// Finishes, and names the step.
    fn release(&mut self, work: &mut Work<'_>) -> String;
    fn preview(&self, _work: &Work<'_>) -> Preview {
        Preview::default()
    }
    fn hints(&self) -> Vec<Hint> {
        Vec::new()
    }
    /// What to call it, if a drag or the release may take long in a large level. Then some drags may be left out.
    fn long_work(&self) -> Option<&'static str> {
        None
    }
}

/// A gesture that did all its work on the press. It still lasts until the release, so it can be called off.
struct Done(&'static str);

impl Gesture for Done {
    fn drag(&mut self, _: &mut Work<'_>) {}

    fn release(&mut self, _: &mut Work<'_>) -> String {
        self.0.into()
    }
}

/// `12 × 4`.
fn measure(area: Area) -> String {
    format!("{} × {}", area.size().width, area.size().height)
}
