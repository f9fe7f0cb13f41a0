//! Shortcuts, and feeding input to egui no faster than it can follow.

use std::collections::VecDeque;

use egui::{Context, Event, Key, Modifiers, Popup, RawInput, Rect};

use crate::{commands::Command, session::Editor};

#[derive(Default)]
pub struct Keyboard {
    waiting: VecDeque<Event>,
    /// Whether a field or a menu had the keyboard when the last frame ended.
    is_taken: bool,
    /// Whether Tab had led to some other control, which then has only the keys that work it.
    is_on_control: bool,
    is_typing: bool,
    /// How many dialogs there were, and whether a menu was open, when the last frame ended.
    covers: (usize, bool),
    /// Whether that has just changed. egui takes a frame to learn what now lies under the pointer.
    needs_rest: bool,
    /// What this frame pastes on the canvas. It can be hundreds of megabytes, and egui would copy it.
    pasted: Option<String>,
}

impl Keyboard {
    /// Lets a frame have events only up to the first click or shortcut. egui judges a whole frame by
    /// where the pointer and the focus are at one moment, so fast input would land on the wrong thing.
    pub fn pace(&mut self, ctx: &Context, input: &mut RawInput, canvas: Rect) {
        self.waiting.extend(input.events.drain(..));
        let rests = std::mem::take(&mut self.needs_rest);
        while let Some(event) = self.waiting.pop_front_if(|_| !rests) {
            let ends_frame = match event {
                // The field gets a frame to finish in, before the click changes what it is about.
                Event::PointerButton { pos, pressed: true, .. }
                    if self.is_typing && canvas.contains(pos) && crate::canvas::is_uncovered(ctx, pos) =>
                {
                    ctx.memory_mut(|memory| memory.stop_text_input());
                    self.waiting.push_front(event);
                    break;
                }
                Event::PointerButton { .. } | Event::Copy | Event::Cut | Event::Paste(_) => true,
                Event::Key { key, pressed: true, .. } => {
                    !self.is_typing || matches!(key, Key::Enter | Key::Tab | Key::Escape)
                }
                _ => false,
            };
            // What was typed must reach its field before the focus moves on, and a drag its end before the release.
            let is_release = matches!(event, Event::PointerButton { pressed: false, .. });
            let goes_first = |earlier: &Event| {
                matches!(earlier, Event::Text(_)) || (is_release && matches!(earlier, Event::PointerMoved(_)))
            };
            if ends_frame && input.events.iter().any(goes_first) {
                self.waiting.push_front(event);
                break;
            }
            match event {
                Event::Paste(text) if !self.is_taken && self.covers.0 == 0 => self.pasted = Some(text),
                event => input.events.push(event),
            }
            if ends_frame {
                input.events.extend(self.waiting.pop_front_if(|next| matches!(next, Event::Text(_))));
                break;
            }
        }
        if !self.waiting.is_empty() {
            ctx.request_repaint();
        }
    }

    /// Whether keys go to a field or a menu, and not to the tools.
    pub fn is_taken(&self) -> bool {
        self.is_taken
    }

    /// Runs the commands whose keys were pressed in this frame.
    pub fn run_shortcuts(&mut self, ctx: &Context, editor: &mut Editor) {
        if let Some(text) = self.pasted.take().filter(|_| editor.dialogs.is_empty() && editor.can(Command::Paste)) {
            editor.paste(text);
        }
        for event in ctx.input(|input| input.events.clone()) {
            let (key, held, is_repeat) = match event {
                _ if !editor.dialogs.is_empty() => return,
                Event::Key { key, pressed: true, modifiers, repeat, .. } => (key, modifiers, repeat),
                // The system's own keys for these arrive as what they mean.
                Event::Copy => (Key::C, Modifiers::COMMAND, false),
                Event::Cut => (Key::X, Modifiers::COMMAND, false),
                _ => continue,
            };
            let works_controls = matches!(
                key,
                Key::Enter | Key::Escape | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown
            );
            if self.is_on_control && works_controls {
                continue;
            }
            if key == Key::Escape && !self.is_taken {
                editor.escape();
                continue;
            }
            let types_nothing = held.command || held.alt || (key.name().starts_with('F') && key != Key::F);
            let is_meant = |command: &Command| {
                (!self.is_taken || (types_nothing && command.works_while_typing())) && (!is_repeat || command.repeats())
            };
            if let Some(command) = editor.settings.keymap.command_for(key, held).filter(is_meant) {
                // What the command opens must not take the same key as its own.
                ctx.input_mut(|input| {
                    input.events.retain(|event| !matches!(event, Event::Key { .. } | Event::Text(_)))
                });
                ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                editor.run(command);
            }
        }
    }

    /// Notes who has the keyboard. Escape takes it from a field before the next frame can ask.
    pub fn end_frame(&mut self, ctx: &Context, editor: &Editor) {
        let covers = (editor.dialogs.len(), Popup::is_any_open(ctx));
        self.needs_rest |= std::mem::replace(&mut self.covers, covers) != covers;
        self.is_typing = ctx.text_edit_focused();
        self.is_taken = self.is_typing || Popup::is_any_open(ctx);
        self.is_on_control = ctx.egui_wants_keyboard_input();
    }
}
