//! The widgets of values that fit on one row.

use egui::{ComboBox, DragValue, TextEdit, Ui, emath::Numeric, vec2};
use ledge_format::{
    Name,
    schema::{Bounds, Kind, Meaning, Value},
};
use lucide_icons::Icon;

use super::Form;
use crate::{
    names::{self, KEY_COLOURS},
    session::FileKind,
    ui::{theme, widgets},
};

/// How many entities a reference offers. Any other is reached with the handle on the canvas.
const OFFERED_ENTITIES: usize = 200;

/// A number whose range is no wider than this shows where in it it stands.
const GAUGED_SPAN: f64 = 10.0;

/// Fields for some numbers, side by side.
fn numbers<N: Numeric, const COUNT: usize>(
    ui: &mut Ui,
    numbers: [(&str, &mut N); COUNT],
    bounds: &Bounds,
    is_mixed: bool,
) -> bool {
    let width = ((ui.available_width() + 4.0) / COUNT as f32 - 4.0).floor();
    let speed = if N::INTEGRAL { 0.1 } else { ((bounds.max - bounds.min) / 200.0).clamp(0.01, 0.05) };
    let speed = if bounds.unit == "degrees" { 1.0 } else { speed };
    let label = super::row_label(ui);
    ui.spacing_mut().item_spacing.x = 4.0;
    numbers.into_iter().fold(false, |changed, (prefix, number)| {
        let range = N::from_f64(bounds.min)..=N::from_f64(bounds.max);
        let mut field = DragValue::new(number).range(range).clamp_existing_to_range(false).speed(speed).clip_text(true);
        if COUNT > 1 {
            field = field.prefix(egui::RichText::new(format!("{prefix} ")).color(theme::QUIET));
        } else if is_mixed {
            field = field.suffix(egui::RichText::new(" and others").color(theme::QUIET));
        } else if !bounds.unit.is_empty() {
            field = field.suffix(egui::RichText::new(format!(" {}", bounds.unit)).color(theme::QUIET));
        }
        let field =
            ui.add_sized(vec2(width, theme::ROW - 2.0), field).accessible_name(format!("{label} {prefix}").trim_end());
        if COUNT == 1 && bounds.max - bounds.min <= GAUGED_SPAN && !field.has_focus() {
            let (track, share) =
                (field.rect.shrink2(vec2(3.0, 1.0)), (number.to_f64() - bounds.min) / (bounds.max - bounds.min));
            ui.painter().hline(
                track.left()..=track.left() + track.width() * share as f32,
                track.bottom(),
                (2.0, theme::ACCENT),
            );
        }
        field.changed() || changed
    })
}

/// A list to choose from, which is made only while it is open. Each choice is a value and its label.
pub fn choose<T>(ui: &mut Ui, shown: &str, choices: impl FnOnce() -> Vec<(T, String)>) -> Option<T> {
    let list = ComboBox::from_id_salt("choice").width(ui.available_width()).truncate().selected_text(shown);
    let pick = |ui: &mut Ui| {
        let clicked = choices().into_iter().filter(|(_, label)| ui.selectable_label(label == shown, label).clicked());
        clicked.last().map(|(value, _)| value)
    };
    list.show_ui(ui, pick).inner.flatten()
}

/// A text field whose text counts only once the field is left, as half a name or colour means nothing.
pub fn finished_text(ui: &mut Ui, text: &str, width: f32) -> Option<String> {
    let (id, frame) = (ui.make_persistent_id("unfinished"), ui.ctx().cumulative_frame_nr());
    // What was left in a field that went away is not for the next one that has its id.
    let unfinished = ui.data_mut(|data| data.remove_temp::<(String, u64)>(id)).filter(|(_, then)| then + 1 >= frame);
    let mut typed = unfinished.map_or(text.to_owned(), |(typed, _)| typed);
    let response = ui.add(widgets::text_field(&mut typed).id(id).desired_width(width));
    super::focus_if_asked(&response, text);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, (typed, frame)));
        return None;
    }
    (typed != text).then_some(typed)
}

impl Form<'_> {
    /// The widget of one value. Returns whether it was changed.
    pub(super) fn value(&self, ui: &mut Ui, kind: &Kind, value: &mut Value, is_mixed: bool) -> bool {
        let places = &Bounds::COORDINATE;
        let shown = if is_mixed { "Mixed".into() } else { names::summary(value) };
        let new = match (kind, &mut *value) {
            (Kind::Flag, Value::Flag(flag)) => {
                return widgets::checkbox(ui, flag, is_mixed).changed();
            }
            (Kind::Whole(bounds), Value::Whole(whole)) => return numbers(ui, [("", whole)], bounds, is_mixed),
            (Kind::Number(bounds), Value::Number(number)) => return numbers(ui, [("", number)], bounds, is_mixed),
            (Kind::Cell, Value::Cell(at)) => {
                return numbers(ui, [("x", &mut at.x), ("y", &mut at.y)], places, is_mixed);
            }
            (Kind::Point, Value::Point(at)) => {
                return numbers(ui, [("x", &mut at.x), ("y", &mut at.y)], places, is_mixed);
            }
            (Kind::Pair(bounds), Value::Pair(pair)) => {
                return numbers(ui, [("x", &mut pair.x), ("y", &mut pair.y)], bounds, is_mixed);
            }
            (Kind::Size(bounds), Value::Size(size)) => {
                return numbers(ui, [("w", &mut size.width), ("h", &mut size.height)], bounds, is_mixed);
            }
            (Kind::Columns, Value::Columns(run)) => {
                return numbers(ui, [("", &mut run.first), ("to", &mut run.last)], places, is_mixed);
            }
            (Kind::Text(meaning), Value::Text(text)) => self.text(ui, *meaning, text, is_mixed).map(Value::Text),
            (Kind::Choice(choices), _) => choose(ui, &shown, || {
                choices.iter().map(|name| (Value::Choice(name.clone()), name.to_string())).collect()
            }),
            (Kind::Colour, Value::Colour(colour)) => {
                let mut picked = *colour;
                ui.spacing_mut().interact_size.x = 36.0;
                let picked = ui.color_edit_button_srgba_unmultiplied(&mut picked.0).changed().then_some(picked);
                let typed = finished_text(ui, &shown, f32::INFINITY);
                let typed = typed.and_then(|text| format!("#{}", text.trim().trim_start_matches('#')).parse().ok());
                picked.or(typed).map(Value::Colour)
            }
            (Kind::Reference, _) => choose(ui, &shown, || {
                let entities = self.level.entities.iter().take(OFFERED_ENTITIES);
                entities
                    .map(|(id, entity)| (Value::Reference(id.clone()), format!("{id}  {}", entity.type_name())))
                    .collect()
            }),
            (Kind::Property, _) => return self.property(ui, value),
            (Kind::Optional(inner), _) => {
                let mut is_present = *value != Value::Absent;
                if widgets::checkbox(ui, &mut is_present, false).changed() {
                    Some(if is_present { self.fresh(inner) } else { Value::Absent })
                } else {
                    return is_present && !matches!(**inner, Kind::Record(_)) && self.value(ui, inner, value, is_mixed);
                }
            }
            _ => {
                ui.weak(shown);
                None
            }
        };
        new.map(|new| *value = new).is_some()
    }

    fn text(&self, ui: &mut Ui, meaning: Meaning, text: &Name, is_mixed: bool) -> Option<Name> {
        let choices = || -> Vec<String> {
            match meaning {
                Meaning::MonsterKind => self.game.game.monsters.keys().map(Name::to_string).collect(),
                Meaning::Material => self.game.game.materials.keys().map(Name::to_string).collect(),
                Meaning::Level => self.game.levels.iter().map(|level| level.entry.id.to_string()).collect(),
                Meaning::KeyColour => KEY_COLOURS.map(String::from).into(),
                Meaning::Theme => self.game.files_in("themes", ""),
                Meaning::Tileset => self.game.files_in("tilesets", ".ron"),
                _ => Vec::new(),
            }
        };
        let (mut typed, hint) = if is_mixed { (String::new(), "Mixed") } else { (text.to_string(), "") };
        match meaning {
            Meaning::Free => {
                let field = ui.add(widgets::text_field(&mut typed).hint_text(hint));
                super::focus_if_asked(&field, &super::row_label(ui));
                field.changed().then(|| typed.into())
            }
            Meaning::Identifier | Meaning::Entrance => {
                finished_text(ui, &typed, f32::INFINITY).map(|name| name.trim().into())
            }
            Meaning::Paragraph => {
                let field =
                    TextEdit::multiline(&mut typed).hint_text(hint).desired_rows(3).desired_width(f32::INFINITY);
                ui.add(field.margin(vec2(6.0, 3.0))).changed().then(|| typed.into())
            }
            // These may also be something that the list does not have.
            Meaning::Image | Meaning::Font | Meaning::Music => self.file(ui, FileKind::named_by(meaning), &typed),
            Meaning::KeyColour => {
                let typed = finished_text(ui, &typed, ui.available_width() - 36.0);
                let list = |ui: &mut Ui| choices().into_iter().filter(|choice| ui.button(choice).clicked()).last();
                typed.or(ui.menu_button(theme::icon(Icon::ChevronDown), list).inner.flatten()).map(Name::from)
            }
            Meaning::MonsterKind | Meaning::Material | Meaning::Level | Meaning::Theme | Meaning::Tileset => {
                choose(ui, if is_mixed { hint } else { text }, || {
                    choices().into_iter().map(|name| (name.as_str().into(), name)).collect()
                })
            }
        }
    }

    /// A free property: a menu of the three types that it can have, and the widget of the one that it has.
    fn property(&self, ui: &mut Ui, value: &mut Value) -> bool {
        let (icon, kind) = match value {
            Value::Flag(_) => (Icon::ToggleLeft, Kind::Flag),
            Value::Whole(_) => (Icon::Hash, Kind::Whole(Bounds::WIDE)),
            Value::Number(_) => (Icon::Hash, Kind::Number(Bounds::WIDE)),
            _ => (Icon::Type, Kind::Text(Meaning::Free)),
        };
        let text = names::summary(value);
        let types = [
            ("Text", Value::Text(text.as_str().into())),
            ("Number", Value::Number(text.parse().ok().filter(|number: &f64| number.is_finite()).unwrap_or_default())),
            ("Whole number", Value::Whole(text.parse().unwrap_or_default())),
            ("Flag", Value::Flag(matches!(&*text, "on" | "true" | "1"))),
        ];
        ui.spacing_mut().button_padding.x = 4.0;
        let menu = ui.menu_button(theme::icon(icon), |ui| {
            types.into_iter().filter(|(name, _)| ui.button(*name).clicked()).last()
        });
        menu.response.accessible_name("Type").on_hover_text("Its type");
        match menu.inner.flatten() {
            Some((_, converted)) => *value = converted,
            None => return self.value(ui, &kind, value, false),
        }
        true
    }
}
