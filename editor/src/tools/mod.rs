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
pub mod wires;

use std::sync::Arc;

use egui::{CursorIcon, Modifiers};
pub use ink::{Ink, Pattern};
use ledge_format::{
    Area, Cell, Edit, Entity, EntityId, Game, Pair, Point,
    edit::{Fragment, Lattice, Region, Turn},
    entity::{CameraZone, Trigger, View},
};

pub use place::{Placeable, placeables};

use crate::document::{Document, Selection, is_large};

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

/// The tools, and the gesture that is under way.
#[derive(Default)]
pub struct Toolbox {
    /// What they are loaded with.
    pub kit: Kit,
    pointer: Pointer,
    gesture: Option<(Button, Box<dyn Gesture>)>,
}

impl Toolbox {
    /// Whether a gesture is under way.
    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    /// Where the pointer last was.
    pub fn pointer(&self) -> Pointer {
        self.pointer
    }

    /// The tool that a press would use: Alt borrows the eyedropper from a painting tool.
    fn tool(&self) -> &'static dyn Tool {
        let borrows = self.pointer.modifiers.alt && (self.kit.tool.paints() || self.kit.tool == ToolKind::Place);
        if borrows { ToolKind::Eyedropper } else { self.kit.tool }.tool()
    }

    /// What to call the work that an event starts, if that may take long in a large level.
    pub(crate) fn long_work(&self, input: Input) -> Option<&'static str> {
        match (&self.gesture, input, self.kit.tool) {
            (Some((_, gesture)), Input::Move(_) | Input::Release(_), _) => gesture.long_work(),
            (None, Input::Press(_), ToolKind::Fill) => Some("Fill"),
            (None, Input::Press(Button::Primary), ToolKind::Stamp) => Some("Paste"),
            (None, Input::Press(Button::Primary), tool) if tool.selects() => Some("Select"),
            _ => None,
        }
    }

    /// Whether what is in hand makes work long even in a small level.
    pub(crate) fn holds_much(&self) -> bool {
        self.kit.tool == ToolKind::Stamp && self.kit.held.as_ref().is_some_and(|held| is_large(held.fragment.level()))
    }

    /// Tools for a worker, which take the gesture with them. One that does nothing stands in for it here.
    pub(crate) fn fork(&mut self) -> Self {
        let gesture = self
            .gesture
            .as_mut()
            .map(|(button, gesture)| (*button, std::mem::replace(gesture, Box::new(Done("Edit")))));
        Self { kit: self.kit.clone(), pointer: self.pointer, gesture }
    }

    /// Takes one event.
    pub fn handle(&mut self, input: Input, document: &mut Document) {
        if let Input::Move(pointer) = input {
            self.pointer = pointer;
        }
        let tool = self.tool();
        let work = &mut Work { document, kit: &mut self.kit, pointer: self.pointer };
        match (&mut self.gesture, input) {
            (None, Input::Press(button)) => {
                work.document.begin();
                let gesture = handles::press(button, work).or_else(|| wires::press(button, work));
                let gesture = gesture.or_else(|| edges::press(button, work));
                self.gesture = gesture.or_else(|| tool.press(button, work)).map(|gesture| (button, gesture));
                match &mut self.gesture {
                    Some((_, gesture)) => gesture.drag(work),
                    None => work.document.commit("Edit"),
                }
            }
            (Some((_, gesture)), Input::Move(_)) => gesture.drag(work),
            (Some((held, gesture)), Input::Release(button)) if *held == button => {
                let label = gesture.release(work);
                work.document.commit(&label);
                work.kit.ink.shuffle();
                self.gesture = None;
            }
            // As in Tiled, the other button calls a gesture off.
            (Some(_), Input::Abort | Input::Press(_)) => {
                work.document.abort();
                self.gesture = None;
            }
            (None, Input::Move(_) | Input::Abort) | (_, Input::Release(_)) => {}
        }
    }

    /// What to show under the pointer.
    pub fn preview(&mut self, document: &mut Document) -> Preview {
        let tool = self.tool();
        let work = &Work { document, kit: &mut self.kit, pointer: self.pointer };
        match &self.gesture {
            Some((_, gesture)) => gesture.preview(work),
            None => handles::preview(work)
                .or_else(|| wires::preview(work))
                .or_else(|| edges::preview(work))
                .unwrap_or_else(|| tool.preview(work)),
        }
    }

    /// What the mouse and the modifiers do now.
    pub fn hints(&mut self, document: &mut Document) -> Vec<Hint> {
        let tool = self.tool();
        let work = &Work { document, kit: &mut self.kit, pointer: self.pointer };
        if let Some((_, gesture)) = &self.gesture {
            return [gesture.hints(), vec![("Esc", "Cancel")]].concat();
        }
        let mut hints = handles::hints(work)
            .or_else(|| wires::hints(work))
            .or_else(|| edges::hints(work))
            .unwrap_or_else(|| tool.hints(work.kit));
        if (work.kit.tool.paints() || work.kit.tool == ToolKind::Eraser) && !work.document.selection().cells.is_empty()
        {
            hints.insert(0, ("Esc", "Deselect, to paint everywhere"));
        }
        hints
    }

    /// Mirrors or turns what is in hand, or else the selection.
    pub fn turn(&mut self, turn: Turn, document: &mut Document) {
        let Kit { tool, ink, placing, held, .. } = &mut self.kit;
        match (*tool, placing, held) {
            (ToolKind::Stamp, _, Some(held)) => held.fragment = held.fragment.turned(turn, document.game()),
            (ToolKind::Place, Some(entity), _) => *entity = turn.entity(entity, Default::default(), document.game()),
            (tool, ..) if tool.paints() => ink.turn(turn, document.surface(), &document.game().all_materials()),
            _ => document
                .step(if turn.is_rotation() { "Rotate" } else { "Flip" }, |document| document.turn_selection(turn)),
        }
    }

    /// Does what Escape does: aborts the gesture, or else puts down what is in hand and deselects.
    pub fn escape(&mut self, document: &mut Document) {
        if self.is_busy() {
            self.handle(Input::Abort, document);
        } else if matches!(self.kit.tool, ToolKind::Stamp | ToolKind::Place) {
            self.kit.tool = ToolKind::Select;
        } else {
            document.select(Selection::default());
        }
    }
}

/// `12 × 4`.
fn measure(area: Area) -> String {
    format!("{} × {}", area.size().width, area.size().height)
}
