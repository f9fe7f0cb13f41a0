//! Comparing and merging the values of fields, and comments.

use std::collections::BTreeSet;

use crate::{
    Name,
    schema::{Fields, Value},
    text::{Comments, value_text},
};

/// The one of `ours` and `theirs` that changed, unless both did, and differently.
pub(super) fn settled<'a, T: PartialEq + ?Sized>(base: &T, ours: &'a T, theirs: &'a T) -> Option<&'a T> {
    if theirs == base || theirs == ours { Some(ours) } else { (ours == base).then_some(theirs) }
}

fn path_to(parent: &str, name: &str) -> String {
    format!("{parent}{}{}", if parent.is_empty() { "" } else { "." }, name.escape_debug())
}

fn entry<'a>(value: &'a Value, name: &str) -> &'a Value {
    let found = match value {
        Value::Table(table) => table.get(name),
        Value::Record(fields) => fields.get(name),
        _ => None,
    };
    found.unwrap_or(&Value::Absent)
}

/// The names within two tables or two records. Other values are compared whole.
fn names_within<'a>(a: &'a Value, b: &'a Value) -> Option<Vec<&'a Name>> {
    match (a, b) {
        (Value::Table(a), Value::Table(b)) => {
            Some(a.keys().chain(b.keys()).collect::<BTreeSet<_>>().into_iter().collect())
        }
        (Value::Record(a), Value::Record(_)) => Some(a.iter().map(|(name, _)| name).collect()),
        _ => None,
    }
}

/// A value in a sentence.
pub(super) fn spoken(value: &Value) -> String {
    match value {
        Value::Absent => "none".into(),
        Value::Record(_) => "(…)".into(),
        other => value_text(other),
    }
}

/// Each field that differs, as "height from 7 to 9".
pub(super) fn differences(old: &Fields, new: &Fields) -> Vec<String> {
    fn walk(path: &str, old: &Value, new: &Value, found: &mut Vec<String>) {
        match names_within(old, new) {
            Some(names) => {
                names.into_iter().for_each(|name| walk(&path_to(path, name), entry(old, name), entry(new, name), found))
            }
            None if old != new => found.push(format!("{path} from {} to {}", spoken(old), spoken(new))),
            None => {}
        }
    }
    let mut found = Vec::new();
    walk("", &Value::Record(old.clone()), &Value::Record(new.clone()), &mut found);
    found
}

/// Told the field's path and both values when both sides changed it; says whether theirs wins.
pub(super) type Arbiter<'a> = dyn FnMut(&str, &Value, &Value) -> bool + 'a;

pub(super) fn merge_fields([base, ours, theirs]: [&Fields; 3], takes_theirs: &mut Arbiter<'_>) -> Fields {
    match merge_value("", [base, ours, theirs].map(|fields| Value::Record(fields.clone())).each_ref(), takes_theirs) {
        Value::Record(fields) => fields,
        _ => unreachable!("two records merge into a record"),
    }
}

fn merge_value(path: &str, versions @ [base, ours, theirs]: [&Value; 3], takes_theirs: &mut Arbiter<'_>) -> Value {
    if let Some(value) = settled(base, ours, theirs) {
        return value.clone();
    }
    if let [Value::List(base), Value::List(ours), Value::List(theirs)] = versions
        && [base, ours, theirs].into_iter().flatten().all(|item| matches!(item, Value::Reference(_)))
    {
        // Wires have no order, so each is merged by itself.
        return Value::List(merge_sets([base, ours, theirs]));
    }
    let Some(names) = names_within(ours, theirs) else {
        return if takes_theirs(path, ours, theirs) { theirs } else { ours }.clone();
    };
    let merged = names.into_iter().map(|name| {
        (name.clone(), merge_value(&path_to(path, name), versions.map(|value| entry(value, name)), takes_theirs))
    });
    match ours {
        Value::Record(_) => Value::Record(merged.collect()),
        _ => Value::Table(merged.filter(|(_, value)| *value != Value::Absent).collect()),
    }
}

/// What neither side took out, and what either put in.
fn merge_sets<T: Clone + PartialEq>([base, ours, theirs]: [&Vec<T>; 3]) -> Vec<T> {
    let kept = ours.iter().filter(|item| theirs.contains(item) || !base.contains(item));
    let added = theirs.iter().filter(|item| !ours.contains(item) && !base.contains(item));
    settled(base, ours, theirs).cloned().unwrap_or_else(|| kept.chain(added).cloned().collect())
}

/// Comments never conflict: where both sides wrote something, both stay.
pub(super) fn merge_comments(versions @ [base, ours, theirs]: [&Comments; 3]) -> Comments {
    if let Some(comments) = settled(base, ours, theirs) {
        return comments.clone();
    }
    let lines = |of: fn(&Comments) -> &Vec<Name>| merge_sets(versions.map(of));
    let steps = ours.items.keys().chain(theirs.items.keys());
    let items = steps.map(|step| (step.clone(), merge_comments(versions.map(|comments| comments.item(step)))));
    Comments {
        above: lines(|comments| &comments.above),
        beside: lines(|comments| &comments.beside),
        opening: lines(|comments| &comments.opening),
        closing: lines(|comments| &comments.closing),
        below: lines(|comments| &comments.below),
        items: items.filter(|(_, comments)| *comments != Comments::default()).collect(),
    }
}
