//! The widgets of lists, tables and records, which take several rows.

use egui::{Align, Label, Layout, Response, RichText, Sense, Ui, vec2};
use ledge_format::schema::{Kind, Table, Value};
use lucide_icons::Icon;

use super::{Form, scalars::finished_text};
use crate::{
    names, relevance,
    ui::{theme, widgets},
};

/// Longer lists show only their start.
const SHOWN_ITEMS: usize = 200;

impl Form<'_> {
    /// A heading with a button that adds an item, and the items under it. Returns the heading's label,
    /// and whether the value was changed.
    pub(super) fn collection(&self, ui: &mut Ui, label: RichText, kind: &Kind, value: &mut Value) -> (Response, bool) {
        let name = format!("Add to {}", label.text().to_lowercase());
        let heading = ui.horizontal(|ui| {
            let label = ui.add(Label::new(label).sense(Sense::CLICK));
            let button = |ui: &mut Ui| !matches!(kind, Kind::Record(_)) && widgets::small_button(ui, Icon::Plus, &name);
            (label, ui.with_layout(Layout::right_to_left(Align::Center), button).inner)
        });
        let (label, adds) = heading.inner;
        let changed = ui.label_inputs_by(label.id, |ui| match (kind, value) {
            (Kind::List(inner), Value::List(items)) => self.list(ui, inner, items, adds),
            (Kind::Table(inner), Value::Table(entries)) => self.table(ui, inner, entries, adds),
            (_, value) => self.nested(ui, kind, value),
        });
        (label, changed || adds)
    }

    fn list(&self, ui: &mut Ui, kind: &Kind, items: &mut Vec<Value>, adds: bool) -> bool {
        if adds {
            let near = if let Some(Value::Cell(last)) = items.last() { *last } else { self.near };
            items.push(Form { near, ..*self }.fresh(kind));
        }
        let (mut changed, mut removed, mut raised) = (false, None, None);
        for (index, item) in items.iter_mut().enumerate().take(SHOWN_ITEMS) {
            let number = |ui: &mut Ui| {
                ui.add_sized([18.0, theme::ROW - 2.0], Label::new(RichText::new((index + 1).to_string()).weak()));
                // A record, such as a layer of a background, is too much to type again in another place.
                if index > 0 && matches!(kind, Kind::Record(_)) && widgets::small_button(ui, Icon::ArrowUp, "Move up") {
                    raised = Some(index);
                }
            };
            let (edited, removes) = ui.push_id(index, |ui| self.item(ui, number, kind, item)).inner;
            (changed, removed) = (changed || edited, removed.or(removes.then_some(index)));
        }
        if items.len() > SHOWN_ITEMS {
            ui.weak(format!("and {} more", items.len() - SHOWN_ITEMS));
        }
        if let Some(index) = raised {
            items.swap(index - 1, index);
        }
        removed.map(|index| items.remove(index)).is_some() || raised.is_some() || changed
    }

    fn table(&self, ui: &mut Ui, kind: &Kind, entries: &mut Table<Value>, adds: bool) -> bool {
        if adds {
            let key = names::unused("name", "_", |name| entries.contains_key(name));
            super::focus_soon(ui.ctx(), &key);
            entries.insert(key.into(), self.fresh(kind));
        }
        let (mut changed, mut moved) = (false, None);
        for (key, entry) in entries.iter_mut().take(SHOWN_ITEMS) {
            let mut renamed = None;
            let name = |ui: &mut Ui| {
                renamed = ui.push_id("key", |ui| finished_text(ui, key, ui.available_width() * 0.34)).inner
            };
            let (edited, removes) = ui.push_id(key, |ui| self.item(ui, name, kind, entry)).inner;
            changed |= edited;
            if removes || renamed.is_some() {
                moved = Some((key.clone(), renamed));
            }
        }
        // Renaming onto another entry would lose that one.
        let is_free = |name: &String| !name.trim().is_empty() && !entries.contains_key(name.trim());
        let Some((key, renamed)) = moved.filter(|(_, renamed)| renamed.as_ref().is_none_or(is_free)) else {
            return changed;
        };
        let entry = entries.remove(&key);
        entries.extend(renamed.map(|name| name.trim().into()).zip(entry));
        true
    }

    /// One item with its title and a button to remove it. Returns whether it was changed, and whether it is to go.
    fn item(&self, ui: &mut Ui, title: impl FnOnce(&mut Ui), kind: &Kind, value: &mut Value) -> (bool, bool) {
        let is_record = matches!(kind, Kind::Record(_));
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            title(ui);
            let room = vec2(ui.available_width() - theme::ROW - 2.0, theme::ROW - 2.0);
            let changed = ui.allocate_ui(room, |ui| {
                ui.set_min_width(room.x);
                !is_record && self.value(ui, kind, value, false)
            });
            (changed.inner, widgets::small_button(ui, Icon::X, "Remove"))
        });
        let (changed, removes) = row.inner;
        (changed || (is_record && self.nested(ui, kind, value)), removes)
    }

    pub(super) fn nested(&self, ui: &mut Ui, kind: &Kind, value: &mut Value) -> bool {
        let (Kind::Record(schema), Value::Record(fields)) = (kind, value) else { return false };
        let shown =
            schema.fields.iter().filter(|field| relevance::applies(schema, &field.name, fields, &self.game.game));
        let change = ui.indent("record", |ui| self.fields(ui, shown, &[fields])).inner;
        change.and_then(|change| fields.get_mut(&change.field).map(|slot| *slot = change.new)).is_some()
    }
}
