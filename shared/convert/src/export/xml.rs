//! Writes TMX: elements, and Ledge's values as Tiled's properties.

use std::fmt::{Display, Write};

use ledge_format::{
    Colour,
    schema::{Properties, Table, Value},
    text::value_text,
};

use crate::native;

/// An element's attributes, in order.
#[derive(Default)]
pub(super) struct Attributes(String);

impl Attributes {
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        let legal: String =
            value.to_string().chars().map(|c| if is_legal(c) { c } else { char::REPLACEMENT_CHARACTER }).collect();
        let _ = write!(
            self.0,
            " {name}=\"{}\"",
            quick_xml::escape::escape(legal).replace('\n', "&#10;").replace('\t', "&#9;")
        );
        self
    }

    /// The same, unless the value is the one that Tiled assumes.
    pub fn unless<T: Display + PartialEq>(self, name: &str, value: T, usual: T) -> Self {
        if value == usual { self } else { self.with(name, value) }
    }
}

pub(super) fn attribute(name: &str, value: impl Display) -> Attributes {
    Attributes::default().with(name, value)
}

fn is_legal(character: char) -> bool {
    matches!(character, '\n' | '\t')
        || !(character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}' | '\u{2028}'))
}

/// Whether Tiled saves a text as it read it.
pub(super) fn survives(text: &str) -> bool {
    text.chars().all(is_legal) && (text.is_empty() || !text.trim().is_empty())
}

/// Tiled puts alpha first.
pub(super) fn colour(Colour([red, green, blue, alpha]): Colour) -> String {
    format!("#{alpha:02x}{red:02x}{green:02x}{blue:02x}")
}

#[derive(Default)]
pub(super) struct Xml {
    pub text: String,
    depth: usize,
}

impl Xml {
    pub fn empty(&mut self, tag: &str, attributes: Attributes) {
        let _ = writeln!(self.text, "{:depth$}<{tag}{}/>", "", attributes.0, depth = self.depth);
    }

    pub fn element(&mut self, tag: &str, attributes: Attributes, fill: impl FnOnce(&mut Self)) {
        let _ = writeln!(self.text, "{:depth$}<{tag}{}>", "", attributes.0, depth = self.depth);
        self.depth += 1;
        fill(self);
        self.depth -= 1;
        let _ = writeln!(self.text, "{:depth$}</{tag}>", "", depth = self.depth);
    }

    /// One whose elements lie within the root of another.
    pub fn within_root() -> Self {
        Self { text: String::new(), depth: 1 }
    }

    pub fn properties(&mut self, properties: &Table<Value>) {
        let one = |xml: &mut Self, (name, value): (&ledge_format::Name, &Value)| {
            let (kind, text) = match value {
                Value::Flag(flag) => ("bool", flag.to_string()),
                Value::Whole(whole) => ("int", whole.to_string()),
                Value::Number(number) => ("float", number.to_string()),
                Value::Colour(value) => ("color", colour(*value)),
                Value::Text(text) | Value::Choice(text) => ("string", text.to_string()),
                Value::Reference(id) => ("string", id.to_string()),
                other => ("string", value_text(other)),
            };
            xml.empty("property", attribute("name", name).unless("type", kind, "string").with("value", text));
        };
        if !properties.is_empty() {
            self.element("properties", Attributes::default(), |xml| {
                properties.iter().for_each(|entry| one(xml, entry))
            });
        }
    }
}

/// Free properties as Tiled's. Those that it would change, or whose names `is_taken`, go into one table.
pub(super) fn free_properties(properties: &Properties, is_taken: impl Fn(&str) -> bool) -> Table<Value> {
    let is_plain = |(name, value): &(ledge_format::Name, Value)| {
        let fits = match value {
            Value::Text(text) => survives(text),
            Value::Whole(whole) => i32::try_from(*whole).is_ok(),
            _ => true,
        };
        fits && !name.is_empty() && survives(name) && !native::is_reserved(name) && !is_taken(name)
    };
    let (mut plain, odd): (Table<_>, Table<_>) = properties.clone().into_iter().partition(is_plain);
    plain.extend(odd_table(native::ODD_PROPERTIES, odd));
    plain
}

pub(super) fn odd_table(name: &str, entries: Table<Value>) -> Option<(ledge_format::Name, Value)> {
    (!entries.is_empty()).then(|| text(name, &value_text(&Value::Table(entries))))
}

pub(super) fn text(name: &str, text: &str) -> (ledge_format::Name, Value) {
    (name.into(), Value::Text(text.into()))
}

pub(super) fn flag(name: &str) -> (ledge_format::Name, Value) {
    (name.into(), Value::Flag(true))
}
