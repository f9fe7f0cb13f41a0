//! Forms, generated from schemas: a row for each field, and one widget for each kind of value.

mod collections;
mod files;
mod scalars;

use egui::{Align, Label, Layout, RichText, Sense, Ui, vec2};
pub use files::ask_for_files;
use ledge_format::{
    Cell, Columns, Level, Name, Pair, Point, Size,
    schema::{Field, Fields, Kind, Record, Value},
};

pub use self::scalars::{choose, finished_text};
use super::theme;
use crate::{
    names, relevance,
    session::{Editor, OpenGame},
};

/// What a form needs to offer sensible choices.
pub struct Form<'a> {
    pub game: &'a OpenGame,
    pub level: &'a Level,
    /// Where new places start out.
    pub near: Cell,
}

/// A change to one field, made on the first of the records that a form shows.
pub struct FieldChange {
    pub field: Name,
    old: Value,
    new: Value,
}

impl FieldChange {
    /// What the field becomes in a record where it is `own`. Only the part that was touched changes:
    /// one half of a pair, or one entry of a table.
    pub fn applied_to(&self, own: &Value) -> Value {
        fn half<T: PartialEq>(old: T, new: T, own: T) -> T {
            if old == new { own } else { new }
        }
        match (&self.old, &self.new, own) {
            (Value::Cell(a), Value::Cell(b), Value::Cell(c)) => {
                Value::Cell(Cell::new(half(a.x, b.x, c.x), half(a.y, b.y, c.y)))
            }
            (Value::Point(a), Value::Point(b), Value::Point(c)) => {
                Value::Point(Point::new(half(a.x, b.x, c.x), half(a.y, b.y, c.y)))
            }
            (Value::Pair(a), Value::Pair(b), Value::Pair(c)) => {
                Value::Pair(Pair::new(half(a.x, b.x, c.x), half(a.y, b.y, c.y)))
            }
            (Value::Size(a), Value::Size(b), Value::Size(c)) => {
                Value::Size(Size::new(half(a.width, b.width, c.width), half(a.height, b.height, c.height)))
            }
            (Value::Table(old), Value::Table(new), Value::Table(own)) => {
                let kept = own.iter().filter(|(key, _)| new.contains_key(*key) || !old.contains_key(*key));
                let set = new.iter().filter(|(key, value)| old.get(*key) != Some(value));
                Value::Table(kept.chain(set).map(|(key, value)| (key.clone(), value.clone())).collect())
            }
            _ => self.new.clone(),
        }
    }

    /// What the history calls it.
    pub fn label(&self) -> String {
        format!("Change {}", names::label(&self.field).to_lowercase())
    }
}

/// Under this key lies the label of the row being shown. A number with a unit would take the unit for its name.
const ROW_LABEL: &str = "form row";

fn row_label(ui: &Ui) -> String {
    ui.data(|data| data.get_temp(egui::Id::unique(ROW_LABEL))).unwrap_or_default()
}

/// Has the text field of that name take the keyboard when it is next shown.
pub fn focus_soon(ctx: &egui::Context, name: &str) {
    ctx.data_mut(|data| data.insert_temp(egui::Id::unique(("focus soon", name)), true));
    ctx.request_repaint();
}

pub fn focus_if_asked(field: &egui::Response, name: &str) {
    if field.ctx.data_mut(|data| data.remove_temp::<bool>(egui::Id::unique(("focus soon", name)))).is_some() {
        super::widgets::focus(field);
    }
}

/// A label, and a control that takes the rest of the row.
pub fn row<R>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    labelled_row(ui, RichText::new(label).color(theme::QUIET), control).1
}

fn labelled_row<R>(ui: &mut Ui, label: RichText, control: impl FnOnce(&mut Ui) -> R) -> (egui::Response, R) {
    let width = (ui.available_width() * 0.33).max(ui.available_width() - 160.0).clamp(56.0, 132.0).round();
    let name = label.text().to_owned();
    let row = ui.horizontal_top(|ui| {
        let label =
            ui.allocate_ui_with_layout(vec2(width, theme::ROW - 2.0), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(width);
                ui.add(Label::new(label).truncate().sense(Sense::CLICK))
            });
        let id = label.inner.id;
        ui.data_mut(|data| data.insert_temp(egui::Id::unique(ROW_LABEL), name));
        (label.inner, ui.label_inputs_by(id, control))
    });
    row.inner
}

impl<'a> Form<'a> {
    /// A form about the level on the canvas, or its game.
    pub fn of(editor: &'a Editor) -> Self {
        Self { game: editor.game(), level: editor.tab().document.level(), near: Cell::default() }
    }

    /// Shows `fields` of several records at once.
    pub fn fields<'f>(
        &self,
        ui: &mut Ui,
        fields: impl IntoIterator<Item = &'f Field>,
        records: &[&Fields],
    ) -> Option<FieldChange> {
        let mut change = None;
        for field in fields {
            let Some(old) = records.first()?.get(&field.name) else { continue };
            let is_mixed = records.iter().any(|record| record.get(&field.name) != Some(old));
            let mut new = old.clone();
            if ui.push_id(&field.name, |ui| self.field(ui, field, &mut new, is_mixed)).inner {
                change = Some(FieldChange { field: field.name.clone(), old: old.clone(), new });
            }
        }
        change
    }

    /// Shows those fields of a record that are `wanted`. Returns the changed record, and what to call the change.
    pub fn record<R: Record>(&self, ui: &mut Ui, record: &R, wanted: impl Fn(&str) -> bool) -> Option<(R, String)> {
        self.record_by(ui, record, R::schema().fields.iter().filter(|field| wanted(&field.name)))
    }

    /// The same for a record whose defaults are those of `base`, not its schema's.
    pub fn part_of_record<R: Record>(
        &self,
        ui: &mut Ui,
        record: &R,
        base: &R,
        wanted: impl Fn(&str) -> bool,
    ) -> Option<(R, String)> {
        let base = base.to_fields();
        let over_base = |field: &Field| Field { default: base.get(&field.name).cloned(), ..field.clone() };
        self.record_by(
            ui,
            record,
            &R::schema().fields.iter().filter(|field| wanted(&field.name)).map(over_base).collect::<Vec<_>>(),
        )
    }

    fn record_by<'f, R: Record>(
        &self,
        ui: &mut Ui,
        record: &R,
        shown: impl IntoIterator<Item = &'f Field>,
    ) -> Option<(R, String)> {
        let mut fields = record.to_fields();
        let applies = |field: &&Field| relevance::applies(R::schema(), &field.name, &fields, &self.game.game);
        let change = self.fields(ui, shown.into_iter().filter(applies), &[&fields])?;
        *fields.get_mut(&change.field)? = change.new.clone();
        Some((R::from_fields(&fields)?, change.label()))
    }

    fn field(&self, ui: &mut Ui, field: &Field, value: &mut Value, is_mixed: bool) -> bool {
        let label =
            RichText::new(names::label(&field.name)).color(if is_mixed { theme::WARNING } else { theme::QUIET });
        let (label, mut changed) = match &field.kind {
            Kind::List(_) | Kind::Table(_) | Kind::Record(_) => self.collection(ui, label, &field.kind, value),
            Kind::Optional(inner) if matches!(**inner, Kind::Record(_)) => {
                let (label, switched) = labelled_row(ui, label, |ui| self.value(ui, &field.kind, value, is_mixed));
                (label, self.nested(ui, inner, value) || switched)
            }
            kind => labelled_row(ui, label, |ui| self.value(ui, kind, value, is_mixed)),
        };
        let mixed_note = if is_mixed { "\nThe selected entities differ in this. A change applies to all." } else { "" };
        let label = label.on_hover_text(format!("{}{mixed_note}", field.doc));
        if let Some(default) = &field.default {
            label.context_menu(|ui| {
                if ui.button("Reset to the default").clicked() {
                    (*value, changed) = (default.clone(), true);
                }
            });
        }
        changed
    }

    /// A new value of a kind, near what the form is about.
    fn fresh(&self, kind: &Kind) -> Value {
        match kind {
            Kind::Cell => Value::Cell(self.near.offset(2, 0)),
            Kind::Point => Value::Point(self.near.offset(2, 0).corner()),
            Kind::Columns => Value::Columns(Columns { first: self.near.x - 3, last: self.near.x + 3 }),
            _ => kind.blank(),
        }
    }
}
