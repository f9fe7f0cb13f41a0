//! The offer of work that an editor left unsaved when it was killed or crashed.

use egui::{Label, RichText, ScrollArea, Ui};
use ledge_format::text::printable;
use ledge_project::keeping::Orphan;

use super::{Buttons, Outcome, body_height, paragraph, title};
use crate::{
    names,
    session::Editor,
    ui::{panels::versions::ago, theme, widgets},
};

pub fn offer(ui: &mut Ui, editor: &mut Editor, orphans: &mut Vec<Orphan>) -> Outcome {
    title(ui, "Bring back unsaved work?");
    paragraph(ui, "The editor did not close properly. It kept your changes to:");
    ScrollArea::vertical().max_height(body_height(ui)).show(ui, |ui| {
        for Orphan { work, when, .. } in orphans.iter() {
            let name = names::level_title(&work.level, work.file.as_deref());
            let place = work.file.as_ref().map_or("never saved".into(), |file| file.display().to_string());
            let name = if work.base_game == work.game { name } else { format!("{name}, and its game's tuning") };
            ui.add(Label::new(RichText::new(printable(&name)).color(theme::BRIGHT)).truncate());
            ui.add(
                Label::new(RichText::new(format!("{}, {}", ago(*when), printable(&place))).small().weak()).truncate(),
            );
        }
    });
    widgets::note(ui, "No level's file changes until you save. If you cancel, you are asked again next time.");
    let mut discards = false;
    let outcome = Buttons::new("Bring it back").show_with(ui, |ui| {
        discards = ui.button(RichText::new("Discard").color(theme::ERROR)).clicked();
        discards
    });
    if discards {
        editor.discard(std::mem::take(orphans));
    } else if outcome == Outcome::Accepted {
        editor.recover(std::mem::take(orphans));
    }
    outcome
}
