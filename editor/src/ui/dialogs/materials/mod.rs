//! The materials window: the list, what the chosen one does, and what becomes of cells that lose theirs.

mod art;
mod picker;
mod preview;
pub mod strays;

use egui::{ComboBox, RichText, ScrollArea, Sense, Ui, vec2};
use ledge_format::Shape;
use lucide_icons::Icon;

use super::{Buttons, Outcome, title};
use crate::{
    materials::{Draft, Loss, PRESETS},
    names,
    session::{Editor, MaterialWindow},
    ui::{
        form::{Form, row},
        pictures::Pictures,
        theme, widgets,
    },
};

const LIST_WIDTH: f32 = 170.0;
const FORM_WIDTH: f32 = 290.0;
const GAP: f32 = 16.0;

const SHAPES: [(Shape, &str); 5] = [
    (Shape::Full, "Solid"),
    (Shape::OneWay, "One-way platform"),
    (Shape::Spikes, "Spikes"),
    (Shape::Ladder, "Ladder"),
    (Shape::Empty, "Passed through"),
];

pub fn show(ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures, window: &mut MaterialWindow) -> Outcome {
    title(ui, "Materials");
    let height = (ui.ctx().content_rect().height() * 0.88 - 200.0).clamp(120.0, 430.0);
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let (left, rest) = whole.split_left_right_at_x(whole.left() + LIST_WIDTH);
    let (middle, right) = rest.split_left_right_at_x(rest.left() + GAP + FORM_WIDTH);
    let chosen = window.draft.chosen;
    list(&mut widgets::part(ui, left, "list"), &mut window.draft);
    window.picking.take_if(|_| window.draft.chosen != chosen);

    let entry = window.draft.chosen;
    let middle = &mut widgets::part(ui, middle.with_min_x(middle.left() + GAP), entry);
    if window.picking.is_some() {
        picker::show(middle, editor, pictures, window);
    } else {
        ScrollArea::vertical().auto_shrink(false).show(middle, |ui| rules(ui, editor, &mut window.draft));
    }
    art::show(&mut widgets::part(ui, right.with_min_x(right.left() + GAP), ("art", entry)), editor, pictures, window);

    losses(ui, &mut window.draft);
    Buttons { obstacle: window.draft.obstacle(), takes_enter: false, ..Buttons::new("Apply") }
        .show(ui, || editor.apply_materials(window.draft.clone()))
}

fn list(ui: &mut Ui, draft: &mut Draft) {
    ui.horizontal(|ui| {
        let menu = ui.menu_button((theme::icon(Icon::Plus), "Add"), |ui| {
            for preset in &PRESETS {
                let label = names::label(preset.name);
                if ui
                    .add(egui::Button::new(&label).right_text(RichText::new(preset.help).weak()))
                    .accessible_name(&label)
                    .clicked()
                {
                    draft.add(preset);
                    crate::ui::form::focus_soon(ui.ctx(), "Material name");
                }
            }
        });
        menu.response.accessible_name("Add material");
        let remove =
            ui.add_enabled(!draft.current().is_built_in(), egui::Button::new((theme::icon(Icon::Trash2), "Remove")));
        if remove.accessible_name("Remove material").on_disabled_hover_text("Every game has this one.").clicked() {
            draft.remove();
        }
    });
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, entry) in draft.entries.iter().enumerate() {
            let (label, is_chosen) = (names::label(&entry.name), index == draft.chosen);
            let response =
                widgets::clickable(ui, vec2(ui.available_width(), theme::ROW), Sense::click(), &label, is_chosen);
            widgets::highlight(ui, &response, is_chosen);
            let (glyph, name) =
                response.rect.shrink2(vec2(4.0, 0.0)).split_left_right_at_x(response.rect.left() + 26.0);
            widgets::paint_line(
                ui,
                glyph,
                egui::Align2::CENTER_CENTER,
                &entry.kind.glyph,
                egui::FontId::monospace(13.0),
                theme::QUIET,
            );
            let colour = if is_chosen {
                theme::BRIGHT
            } else if entry.is_built_in() {
                theme::QUIET
            } else {
                theme::TEXT
            };
            widgets::paint_line(ui, name, egui::Align2::LEFT_CENTER, &label, theme::body_font(), colour);
            if response.clicked() {
                draft.chosen = index;
            }
        }
    });
}

fn rules(ui: &mut Ui, editor: &mut Editor, draft: &mut Draft) {
    ui.add_enabled_ui(!draft.current().is_built_in(), |ui| {
        let name = row(ui, "Name", |ui| ui.add(widgets::text_field(&mut draft.current().name)));
        crate::ui::form::focus_if_asked(&name.accessible_name("Material name"), "Material name");
        let mut glyph = draft.current().kind.glyph.to_string();
        let field = row(ui, "Glyph", |ui| {
            ui.add(widgets::text_field(&mut glyph).char_limit(1).font(egui::TextStyle::Monospace))
        });
        if field.gained_focus() {
            widgets::focus(&field);
        }
        if field.on_hover_text("What stands for it in a level's file. Levels follow when it changes.").changed() {
            draft.current().kind.glyph = glyph.into();
        }
        let shape = draft.current().kind.shape;
        row(ui, "Shape", |ui| {
            let shown = SHAPES
                .iter()
                .find(|(other, _)| *other == shape)
                .map_or(format!("{shape:?}"), |(_, label)| label.to_string());
            ComboBox::from_id_salt("shape").width(ui.available_width()).selected_text(shown).show_ui(ui, |ui| {
                for (other, label) in SHAPES {
                    if ui.selectable_label(other == shape, label).clicked() && other != shape {
                        draft.set_shape(other);
                    }
                }
            });
        });
    });
    let (shape, mut has_forms) = (draft.current().kind.shape, !draft.current().kind.forms.is_empty());
    let is_fixed = draft.current().is_built_in()
        && draft
            .current()
            .origin
            .as_ref()
            .is_some_and(|name| !ledge_format::MaterialKind::built_in()[name].forms.is_empty());
    ui.add_enabled_ui(!shape.other_forms().is_empty() && !is_fixed, |ui| {
        let label = if shape == Shape::Spikes { "Faces four ways" } else { "Has slopes" };
        if row(ui, label, |ui| widgets::checkbox(ui, &mut has_forms, false)).changed() && !draft.set_forms(has_forms) {
            editor.warn("There are too few free glyphs for its forms");
        }
    });
    widgets::heading(ui, "Effects", |_| {});
    let is_effect = |field: &str| !["glyph", "shape", "forms", "look"].contains(&field);
    if let Some((changed, _)) = Form::of(editor).record(ui, &draft.current().kind, is_effect) {
        draft.current().kind = changed;
    }
}

/// Says which cells lose their material or their form, and asks what they become.
fn losses(ui: &mut Ui, draft: &mut Draft) {
    for Loss { name, is_removed, cells } in draft.losses() {
        let cells = if cells.is_some() { "Levels or stamps hold" } else { "Levels or stamps may hold" };
        ui.horizontal(|ui| {
            let mut warn = |text: String| ui.label(RichText::new(text).color(theme::WARNING));
            if !is_removed {
                return drop(warn(format!("{cells} slopes or turns of “{name}”. They become its plain form.")));
            }
            warn(format!("{cells} cells of “{name}”. They become"));
            let shown = draft.heirs.get(&name).map_or("Air".into(), |heir| names::label(heir));
            let list = ComboBox::from_id_salt(("heir", &name)).selected_text(shown).show_ui(ui, |ui| {
                if ui.selectable_label(!draft.heirs.contains_key(&name), "Air").clicked() {
                    draft.heirs.remove(&name);
                }
                for heir in draft.kinds().into_keys() {
                    if ui.selectable_label(draft.heirs.get(&name) == Some(&heir), names::label(&heir)).clicked() {
                        draft.heirs.insert(name.clone(), heir);
                    }
                }
            });
            list.response.accessible_name(format!("What {name} becomes"));
        });
    }
}
