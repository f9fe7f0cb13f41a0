//! Custom properties, as every version of Tiled has written them.

use ledge_format::{
    Colour,
    schema::{Table, Value},
};

use crate::{
    names::add_beside,
    read::tree::{Node, Scalar},
};

/// `#AARRGGBB` or `#RRGGBB`, with or without the `#`.
pub(super) fn colour(text: &str) -> Option<Colour> {
    let Colour(mut channels) = format!("#{}", text.trim_start_matches('#')).parse().ok()?;
    if text.trim_start_matches('#').len() == 8 {
        channels.rotate_left(1);
    }
    Some(Colour(channels))
}

/// What Tiled has called a class in some versions and a type in others.
pub(super) fn class_of<'a>(node: &'a Node<'_>) -> Option<&'a str> {
    node.word("class").or(node.word("type"))
}

/// Keeps the class of a map or a layer among its properties.
pub(super) fn add_class(fields: &mut Table<Value>, owner: &Node<'_>) {
    if let Some(class) = owner.word("class") {
        add_beside(fields, "class", Value::Text(class.into()));
    }
}

/// A member of a class is `class.member`, and the class itself a flag that is set.
pub(super) fn properties(owner: &Node<'_>) -> Table<Value> {
    let mut fields = Table::new();
    add_listed(owner, "", &mut fields);
    fields
}

fn add_listed(owner: &Node<'_>, prefix: &str, fields: &mut Table<Value>) {
    for holder in owner.all(["properties", "properties"]) {
        if holder.is_item {
            add_one(holder, &format!("{prefix}{}", name_of(holder)), fields);
        } else if holder.offset.is_some() {
            for property in holder.all(["property", "property"]) {
                add_one(property, &format!("{prefix}{}", name_of(property)), fields);
            }
        } else {
            add_members(holder, prefix, fields);
        }
    }
}

fn name_of(property: &Node<'_>) -> String {
    property.scalar("name").map(|name| name.to_text().into_owned()).unwrap_or_default()
}

/// A JSON object's own keys: the members of a class, or all properties before Tiled 1.2.
pub(super) fn add_members(holder: &Node<'_>, prefix: &str, fields: &mut Table<Value>) {
    fields.extend(holder.attributes.iter().map(|(name, value)| (format!("{prefix}{name}").into(), typed(value, None))));
    for inner in &holder.children {
        add_members(inner, &format!("{prefix}{}.", inner.tag), fields);
    }
}

fn add_one(property: &Node<'_>, name: &str, fields: &mut Table<Value>) {
    let prefix = format!("{name}.");
    match property.word("type") {
        Some("class") => {
            fields.insert(name.into(), Value::Flag(true));
            add_listed(property, &prefix, fields);
            property.child("value").into_iter().for_each(|members| add_members(members, &prefix, fields));
        }
        Some("list") => {
            for (place, item) in property.all(["item", "value"]).enumerate() {
                add_one(item, &format!("{prefix}{place}"), fields);
            }
        }
        kind => {
            let lines = Scalar::Text(property.text.clone());
            fields.insert(name.into(), typed(property.scalar("value").unwrap_or(&lines), kind));
        }
    }
}

fn typed(value: &Scalar<'_>, kind: Option<&str>) -> Value {
    let text = value.to_text();
    let stated = match (kind, value) {
        (Some("object"), _) if matches!(&*text, "0" | "") => Some(Value::Absent),
        (Some("object"), _) => Some(Value::Reference((*text).into())),
        (Some("bool"), _) | (_, Scalar::Flag(_)) => Some(Value::Flag(matches!(&*text, "true" | "1"))),
        (Some("float"), _) | (_, Scalar::Number(_)) => text.parse().ok().map(Value::Number),
        (Some("int"), _) | (_, Scalar::Whole(_)) => text.parse().ok().map(Value::Whole),
        (Some("color"), _) => colour(&text).map(Value::Colour),
        _ => None,
    };
    stated.unwrap_or_else(|| Value::Text((*text).into()))
}
