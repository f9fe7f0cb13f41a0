//! Free names, and names of types made from a stranger's text.

use ledge_format::schema::{Table, Value};
pub(crate) use ledge_project::names::{slug, stem};

const LONGEST_TYPE_NAME: usize = 48;

/// `wanted`, then `wanted-2`, `wanted-3` and so on.
pub(crate) fn numbered(wanted: &str) -> impl Iterator<Item = String> {
    (1_u32..).map(move |number| if number == 1 { wanted.to_owned() } else { format!("{wanted}-{number}") })
}

/// The first of [`numbered`] that is free.
pub(crate) fn first_free(wanted: &str, is_free: impl FnMut(&String) -> bool) -> String {
    numbered(wanted).find(is_free).unwrap_or_default()
}

/// Adds what a format says of a thing to the designer's own fields, under another name if they have taken that one.
pub(crate) fn add_beside(fields: &mut Table<Value>, wanted: &str, value: Value) {
    fields.insert(first_free(wanted, |name| !fields.contains_key(&**name)).into(), value);
}

/// A name that files can write without quotes, such as `KillZone`, if the text has the letters for one.
pub(crate) fn type_name(text: &str) -> Option<String> {
    let capitalised = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = words.map(capitalised).collect();
    Some(name.trim_start_matches(char::is_numeric).chars().take(LONGEST_TYPE_NAME).collect())
        .filter(|name: &String| !name.is_empty())
}
