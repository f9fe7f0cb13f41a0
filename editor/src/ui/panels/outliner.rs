//! A searchable list of the level's entities.

use egui::{RichText, Ui};
use egui_extras::Column;
use ledge_format::{Entities, Entity, EntityId, entity::EntityTypes};

use super::{cell, table};
use crate::{
    commands::Command,
    document::{Moment, Selection},
    names,
    session::{Derived, Editor},
    ui::{theme, widgets},
};

#[derive(Default)]
pub struct Outliner {
    query: String,
    found: Derived<(Moment, String), Found>,
    /// The frame in which it was last shown.
    shown: Option<u64>,
}

/// The fields that differ from their defaults, as the file has them.
fn details(entity: &Entity, types: &EntityTypes) -> String {
    let Some((fields, schema)) = entity.fields().zip(types.get(entity.type_name())) else {
        return entity.kept_text().unwrap_or_default().replace(char::is_control, " ");
    };
    let is_stated = |name: &str, value| {
        name != "at" && schema.field(name).is_some_and(|field| field.default.as_ref() != Some(value))
    };
    names::pairs(fields.iter().filter(|(name, value)| is_stated(name, value)))
}

/// The entities that match a search.
struct Found {
    /// By type, and then from left to right.
    in_order: Vec<EntityId>,
    all: Selection,
}

fn search(entities: &Entities, types: &EntityTypes, query: &str) -> Found {
    let matches = |(id, entity): &(&EntityId, &Entity)| {
        query.is_empty() || names::matches(query, &format!("{} {id} {}", entity.type_name(), details(entity, types)))
    };
    let mut found: Vec<_> = entities.iter().filter(matches).collect();
    let all = Selection::of(found.iter().map(|(id, _)| EntityId::clone(id)));
    found.sort_by_cached_key(|(_, entity)| (entity.type_name().clone(), entity.position().map(|at| at.cell())));
    Found { in_order: found.into_iter().map(|(id, _)| id.clone()).collect(), all }
}

impl Outliner {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let document = &editor.tab().document;
        let (entities, types) = (document.level().entities.clone(), document.game().all_entity_types());
        let (selected, revision) = (document.selection().entities.clone(), document.revision());
        let mut picked = None;
        ui.horizontal(|ui| {
            let field = ui
                .add(widgets::search_field(&mut self.query, "Type, id or value").desired_width(240.0))
                .accessible_name("Search entities");
            let frame = ui.ctx().cumulative_frame_nr();
            if self.shown.replace(frame).is_none_or(|shown| shown + 1 < frame) && frame > 2 {
                field.request_focus();
            }
            let found = self.found.latest().map_or(&[][..], |found| &found.in_order);
            if ui.add_enabled(!found.is_empty(), egui::Button::new("Select these")).clicked() {
                picked = self.found.latest().map(|found| found.all.clone());
            }
            ui.weak(format!("{} of {}", found.len(), entities.len()));
        });
        let found = self.found.get(ui.ctx(), (revision, self.query.clone()), || {
            let (entities, types, query) = (entities.clone(), types.clone(), self.query.clone());
            move || search(&entities, &types, &query)
        });
        let found = found.map_or(&[][..], |found| &found.in_order);
        let adds = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        let columns =
            table(ui, "outliner").columns(Column::exact(104.0).clip(true), 3).column(Column::remainder().clip(true));
        columns.body(|body| {
            body.rows(theme::ROW - 4.0, found.len(), |mut row| {
                let id = &found[row.index()];
                let Some(entity) = entities.get(id) else { return };
                row.set_selected(selected.contains(id));
                row.col(|ui| cell(ui, &**entity.type_name()));
                row.col(|ui| cell(ui, RichText::new(id.as_str()).monospace().weak()));
                row.col(|ui| cell(ui, entity.position().map(|at| format!("{}, {}", at.x, at.y)).unwrap_or_default()));
                row.col(|ui| cell(ui, RichText::new(details(entity, &types)).weak()));
                if row.response().clicked() {
                    let entities = match adds {
                        false => imbl::OrdSet::unit(id.clone()),
                        true if selected.contains(id) => selected.without(id),
                        true => selected.update(id.clone()),
                    };
                    picked = Some(Selection { entities, ..Selection::default() });
                }
            });
        });
        if let Some(selection) = picked {
            go_to(editor, selection);
        }
    }
}

/// Selects something, brings it into view, and takes a tool that can move it.
pub fn go_to(editor: &mut Editor, selection: Selection) {
    editor.document().select(selection);
    editor.run(Command::ZoomSelection);
    if !editor.toolbox.kit.tool.selects() {
        editor.run(Command::Select);
    }
}
