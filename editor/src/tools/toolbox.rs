//! Passing the pointer's events to the tool in hand, or to the gesture that is under way.

use ledge_format::edit::Turn;

use super::{Button, Done, Gesture, Hint, Input, Kit, Pointer, Preview, Tool, ToolKind, Work, edges, handles, wires};
use crate::document::{Document, Selection, is_large};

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
