//! The question of what becomes of cells whose glyph the game no longer declares.

use egui::{ComboBox, Ui};

use super::super::{Buttons, Outcome, paragraph, title};
use crate::{
    names,
    session::{Editor, Strays},
    ui::form::row,
};

pub fn show(ui: &mut Ui, editor: &mut Editor, strays: &mut Strays) -> Outcome {
    let Some(tab) = editor.tabs.iter().find(|tab| tab.id == strays.id) else { return Outcome::Closed };
    let materials = tab.document.game().all_materials();
    title(ui, &format!("“{}” holds unknown terrain", tab.title()));
    paragraph(
        ui,
        "game.ron does not declare these glyphs, so the level cannot be saved as it is. Declare them, or replace their cells.",
    );
    egui::ScrollArea::vertical().max_height(200.0).show(ui, |ui| {
        for (glyph, new) in &mut strays.replacements {
            let was = strays.former.get(*glyph).map(|material| names::label(&material.name)).unwrap_or_default();
            row(ui, &format!("{glyph}  {was}"), |ui| {
                let shown = materials.get(*new).map(|material| names::label(&material.name)).unwrap_or_default();
                ComboBox::from_id_salt(*glyph).width(ui.available_width()).selected_text(shown).show_ui(ui, |ui| {
                    materials.iter().for_each(|material| {
                        _ = ui.selectable_value(new, material.glyph, names::label(&material.name))
                    });
                });
            });
        }
    });
    let (mut declares, can_declare) = (false, editor.game().project.is_game());
    let outcome = Buttons::destructive("Replace").show_with(ui, |ui| {
        declares = ui.add_enabled(can_declare, egui::Button::new("Declare them")).clicked();
        declares
    });
    if declares {
        editor.declare_strays(strays.clone());
    } else if outcome == Outcome::Accepted {
        editor.replace_strays(strays);
    }
    outcome
}
