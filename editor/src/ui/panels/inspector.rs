//! The inspector: the fields of the selected entities, of the active layer and of the level.

use egui::{Button, Label, RichText, ScrollArea, Ui};
use ledge_format::{
    Edit, Entity, EntityId, Name, Point,
    edit::Surface,
    schema::{Field, Value},
};

use super::connections;
use crate::{
    commands::Command,
    document::{Document, Selection},
    relevance,
    session::{Editor, Inspected, TabId},
    tools::handles::with_field,
    ui::{
        form::{self, FieldChange, Form},
        theme, widgets,
    },
};

/// Beyond this many entities, the form is worked out from the first ones. A change still reaches all.
const COMPARED: usize = 2_000;

/// After this many pages, the ids of the first one's widgets are used again.
const GENERATIONS: u64 = 32;

/// What makes the edit for a changed field, which may take long, and what to call it.
type Adjustment = (Box<dyn FnOnce(&Document) -> Edit + Send>, String);

#[derive(Default)]
pub struct Inspector {
    /// The entities that were selected in the last frame.
    selected: imbl::OrdSet<EntityId>,
    /// The tab, the grid and the page of the last frame.
    subject: Option<(TabId, Surface, Inspected)>,
    /// Counts those and selections, so that no field carries what was typed for one over to the next.
    generation: u64,
    /// The generation in which the states of earlier ones' fields were last dropped.
    swept_in: u64,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let document = &editor.tabs[editor.active].document;
        let selected = &document.selection().entities;
        if !selected.ptr_eq(&self.selected) && *selected != self.selected {
            self.generation += 1;
            editor.inspected = match (selected.is_empty(), editor.inspected) {
                (false, _) => Inspected::Selection,
                (true, Inspected::Selection) if document.active_layer().is_some() => Inspected::Layer,
                (true, Inspected::Selection) => Inspected::Level,
                (true, other) => other,
            };
        }
        self.selected = selected.clone();
        let subject = Some((editor.tab().id, editor.tab().document.surface(), editor.inspected));
        self.generation += u64::from(std::mem::replace(&mut self.subject, subject) != subject);
        // egui never forgets a widget's id. So ids come round again, but without their cursors, their undo steps and
        // the files that were chosen for them.
        let salt = self.generation % GENERATIONS;
        if !ui.ctx().text_edit_focused() && std::mem::replace(&mut self.swept_in, self.generation) != self.generation {
            ui.data_mut(|data| {
                data.remove_by_type::<egui::text_edit::TextEditState>();
                data.remove_by_type::<Name>();
            });
        }
        let pages = [(Inspected::Selection, "Selection"), (Inspected::Layer, "Layer"), (Inspected::Level, "Level")];
        widgets::pages(ui, &mut editor.inspected, &pages);
        ui.add_space(4.0);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            let page = |ui: &mut Ui| match editor.inspected {
                Inspected::Selection => entities(ui, editor),
                Inspected::Layer => layer(ui, editor),
                Inspected::Level => level(ui, editor),
            };
            if let Some((edit, label)) = ui.push_id(salt, page).inner.filter(|_| !editor.toolbox.is_busy()) {
                editor.perform(&label.clone(), move |document| document.adjust(&label, &edit(document)));
            }
        });
    }
}

fn form(editor: &Editor) -> Form<'_> {
    let document = &editor.tab().document;
    let first = document.selection().entities.get_min().and_then(|id| document.level().entities.get(id));
    Form {
        game: editor.game(),
        level: document.level(),
        near: first.and_then(Entity::position).unwrap_or_default().cell(),
    }
}

fn level(ui: &mut Ui, editor: &mut Editor) -> Option<Adjustment> {
    let size = editor.tab().document.level().size();
    let button = Button::new(format!("{} × {} tiles", size.width, size.height));
    let response = form::row(ui, "Size", |ui| ui.add_sized([ui.available_width(), theme::ROW - 2.0], button));
    widgets::attach(response, editor, Command::Resize);
    let (settings, label) = form(editor).record(ui, &editor.tab().document.level().settings, |_| true)?;
    Some((Box::new(|_| Edit::Settings(settings)), label))
}

fn layer(ui: &mut Ui, editor: &mut Editor) -> Option<Adjustment> {
    let document = &editor.tab().document;
    let Some((index, layer)) = document.active_layer() else {
        widgets::note(
            ui,
            "The terrain is what bodies stand on, and it dresses itself in the level's theme. Hide it to keep it as collision under tiles of your own.",
        );
        return None;
    };
    let (changed, label) = form(editor).record(ui, &layer.settings, |_| true)?;
    Some((Box::new(move |document| document.changing_layer(index, |settings| *settings = changed)), label))
}

fn entities(ui: &mut Ui, editor: &mut Editor) -> Option<Adjustment> {
    let document = &editor.tab().document;
    let (level, selection) = (document.level().clone(), document.selection().clone());
    let entities: Vec<_> =
        selection.entities.iter().take(COMPARED).filter_map(|id| Some((id, level.entities.get(id)?))).collect();
    let Some(&(first_id, first)) = entities.first() else {
        widgets::note(
            ui,
            match selection.cells.bounds() {
                Some(area) => format!(
                    "Cells within {} × {} from {}, and no entities.",
                    area.size().width,
                    area.size().height,
                    area.min
                ),
                None => "Select entities to see their fields. Several can be changed at once.".into(),
            },
        );
        return None;
    };
    let mut counts = std::collections::BTreeMap::<_, usize>::new();
    entities.iter().for_each(|(_, entity)| *counts.entry(entity.type_name()).or_default() += 1);
    ui.horizontal_wrapped(|ui| {
        if let [_] = entities[..] {
            ui.label(RichText::new(&**first.type_name()).size(14.0).color(theme::BRIGHT));
            ui.add(Label::new(RichText::new(first_id.as_str()).monospace().weak()).truncate());
            return;
        }
        let or_more = if selection.entities.len() > COMPARED { "+" } else { "" };
        for (name, count) in &counts {
            if ui.button(format!("{count}{or_more} {name}")).on_hover_text("Narrows the selection to these.").clicked()
            {
                let name = ledge_format::Name::clone(name);
                editor.perform("Select", move |document| {
                    let (selected, entities) = (&document.selection().entities, &document.level().entities);
                    let of_type = selected
                        .iter()
                        .filter(|id| entities.get(*id).is_some_and(|entity| *entity.type_name() == name));
                    document.select(Selection::of(of_type.cloned()));
                });
            }
        }
    });
    ui.add_space(2.0);

    let types = editor.game().game.all_entity_types();
    let schemas: Option<Vec<_>> = counts.keys().map(|name| types.get(name)).collect();
    let records: Option<Vec<_>> = entities.iter().map(|(_, entity)| entity.fields()).collect();
    let (Some(schemas), Some(records)) = (schemas, records) else {
        widgets::note(
            ui,
            "The game has no such type, or this does not fit it. It is kept as it is written, and can be moved.",
        );
        ui.add(Label::new(RichText::new(first.kept_text().unwrap_or_default()).monospace()).wrap());
        return None;
    };
    let is_shared = |field: &&Field| {
        schemas.iter().all(|schema| schema.field(&field.name).is_some_and(|other| other.kind == field.kind))
    };
    let is_alone = entities.len() == 1;
    let is_shown = |field: &&Field| {
        let applies = |(_, entity): &(_, &Entity)| {
            let record = types.get(entity.type_name()).zip(entity.fields());
            record.is_some_and(|(schema, fields)| relevance::applies(schema, &field.name, fields, &editor.game().game))
        };
        !(is_alone && connections::covers(editor, first_id, first, &field.name)) && entities.iter().any(applies)
    };
    let shown = schemas[0].fields.iter().filter(is_shared).filter(is_shown).cloned();
    let (last, main): (Vec<_>, Vec<_>) = shown.partition(|field| &*field.name == "properties");
    let change = form(editor).fields(ui, &main, &records);
    let connected = is_alone.then(|| connections::show(ui, editor, first_id, first)).flatten();
    let Some(change) = form(editor).fields(ui, &last, &records).or(change) else {
        return connected.map(|(edit, label)| (Box::new(|_: &Document| edit) as _, label));
    };
    let label = change.label();
    Some((Box::new(move |document| document.changing_selected(|entity| changed(entity, &change))), label))
}

fn changed(entity: &Entity, change: &FieldChange) -> Entity {
    let Some(own) = entity.fields().and_then(|fields| fields.get(&change.field)) else { return entity.clone() };
    let value: Value = change.applied_to(own);
    let moved = with_field(entity, &change.field, value);
    // Its range and path travel with it, as when it is dragged.
    match entity.position().zip(moved.position()).filter(|(from, to)| from != to) {
        Some((from, to)) => entity.with_places(|at| Point::new(at.x + to.x - from.x, at.y + to.y - from.y)),
        None => moved,
    }
}
