//! The actions of the chosen sprite, and the tag and timing of the chosen one.

use egui::{Button, ComboBox, DragValue, RichText, Ui};
use ledge_format::look::Clip;
use ledge_render::actors::Cells;
use lucide_icons::Icon;

use super::{roles::action_name, sprites::Chosen};
use crate::{
    session::{Editor, Request, Wanted},
    ui::{theme, widgets},
};

impl Chosen<'_> {
    /// The chosen clip as it is stated, or else as it was guessed.
    pub fn clip(&self) -> Clip {
        let tag = self.book.own(self.action).and_then(|strip| strip.tag.clone());
        self.sprite.clip(self.action).cloned().unwrap_or(Clip { action: self.action, tag, ..Clip::default() })
    }

    pub fn change_clip(&self, editor: &mut Editor, what: &str, clip: Clip) {
        self.change(editor, what, |sprite| sprite.set_clip(clip));
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor, chosen: &Chosen, cells: Option<&Cells>) {
    if chosen.role.actions.len() > 1 {
        actions(ui, editor, chosen);
        ui.add_space(4.0);
    }
    let (clip, strip) = (chosen.clip(), chosen.book.own(chosen.action));
    ui.horizontal_wrapped(|ui| {
        if let Some(tags) = cells.map(Cells::tags).filter(|tags| !tags.is_empty()) {
            let shown = clip.tag.as_ref().map_or("No tag".into(), |tag| format!("Tag: {tag}"));
            let list = ComboBox::from_id_salt("tag").width(130.0).truncate().selected_text(shown).show_ui(ui, |ui| {
                tags.iter()
                    .filter(|tag| ui.selectable_label(clip.tag.as_ref() == Some(&tag.name), &*tag.name).clicked())
                    .last()
            });
            list.response.accessible_name("Tag");
            if let Some(tag) = list.inner.flatten() {
                chosen.change_clip(
                    editor,
                    "Choose tag",
                    Clip { tag: Some(tag.name.clone()), frames: Vec::new(), ..clip.clone() },
                );
            }
        }
        if let Some(strip) = strip.filter(|strip| strip.frames.len() > 1) {
            let mut milliseconds = (f64::from(strip.seconds()) * 1e3 / strip.frames.len() as f64).round();
            let timing = DragValue::new(&mut milliseconds)
                .range(10.0..=60_000.0)
                .clamp_existing_to_range(false)
                .speed(1.0)
                .max_decimals(0)
                .suffix(" ms a frame");
            if ui.add(timing).accessible_name("Frame time").changed() {
                chosen.change_clip(
                    editor,
                    "Change timing",
                    Clip { seconds: Some(milliseconds.round() / 1e3), ..clip.clone() },
                );
            }
            if clip.seconds.is_some() && widgets::small_button(ui, Icon::Undo2, "Use the file's own timing") {
                chosen.change_clip(editor, "Reset timing", Clip { seconds: None, ..clip.clone() });
            }
            let mut loops = !strip.once;
            if widgets::checkbox(ui, &mut loops, false).accessible_name("Loop").changed() {
                chosen.change_clip(editor, "Change looping", Clip { once: Some(!loops), ..clip.clone() });
            }
            ui.label("Loop");
        }
        if ui
            .add_enabled(strip.is_some(), Button::new("Clear"))
            .on_hover_text("Leaves it with no frames of its own.")
            .clicked()
        {
            chosen.change_clip(editor, "Clear frames", Clip { action: chosen.action, ..Clip::default() });
        }
        if ui
            .button("Own file…")
            .on_hover_text("Takes this action's frames from another file, which is cut in the same way.")
            .clicked()
        {
            editor.ask_for(Request::Own(Wanted::Clip));
        }
    });
    let stand_in = chosen.book.shown_for(chosen.action).filter(|&shown| shown != chosen.action);
    let state = stand_in
        .map_or(String::new(), |shown| format!("It borrows the frames of {}. ", action_name(&chosen.role.key, shown)));
    widgets::note(ui, format!("{state}Click frames in their order, or drag across a run. Ctrl repeats one."));
    for fault in &chosen.book.faults {
        widgets::warning(ui, fault.to_string());
    }
}

/// A button for each action, which is bright if it has frames of its own.
fn actions(ui: &mut Ui, editor: &mut Editor, chosen: &Chosen) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(3.0);
        for &action in chosen.role.actions {
            let (name, has_frames) = (action_name(&chosen.role.key, action), chosen.book.own(action).is_some());
            let text = RichText::new(name).color(if has_frames { theme::GOOD } else { theme::QUIET });
            if ui
                .add(Button::new(text).fill(if action == chosen.action { theme::CHOSEN } else { theme::RAISED }))
                .clicked()
            {
                editor.looks.iter_mut().for_each(|looks| looks.action = action);
            }
        }
    });
}
