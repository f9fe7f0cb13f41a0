//! What things are called: labels, the names of files, values in a few words, and names that are free.

use std::path::{Path, PathBuf};

use ledge_format::{Level, Name, schema::Value, text::printable};
pub use ledge_project::names::stem;

/// The colours of keys that are offered in every game.
pub const KEY_COLOURS: [&str; 4] = ["gold", "red", "blue", "green"];

/// `wanted` if it is free, or else it with the first free number after `separator`.
pub fn unused(wanted: &str, separator: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let is_numbered = |(_, number): &(&str, &str)| number.parse::<u32>().is_ok();
    let stem = wanted.rsplit_once(separator).filter(is_numbered).map_or(wanted, |(stem, _)| stem);
    let numbered = (2..).map(|number| format!("{stem}{separator}{number}"));
    std::iter::once(wanted.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

/// A name that is safe for a file or a tileset: `Moss & Stone` gives `moss-stone`.
pub fn slug(text: &str) -> String {
    ledge_project::names::slug(text, "untitled")
}

/// A field's name as a label: `one_way` gives `One way`.
pub fn label(identifier: &str) -> String {
    let mut letters = identifier.chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Whether a path has that extension, in any case.
pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// Sorts files as people count, so that `run2` comes before `run10`.
pub fn sort_naturally(files: &mut [PathBuf]) {
    files.sort_by(|a, b| alphanumeric_sort::compare_str(a.to_string_lossy(), b.to_string_lossy()));
}

/// What to call a level: its name, or else its file's.
pub fn level_title(level: &Level, file: Option<&Path>) -> String {
    let name = Some(level.settings.name.to_string()).filter(|name| !name.trim().is_empty());
    let title = name.or(file.map(stem)).unwrap_or("Untitled".into());
    printable(&title.chars().take(80).collect::<String>())
}

/// A path as it was typed or pasted: `~/` is the home folder, and Windows copies a path in quotes.
pub fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches('"');
    match (typed.strip_prefix("~/").or((typed == "~").then_some("")), std::env::home_dir()) {
        (Some(within), Some(home)) => home.join(within),
        _ => typed.into(),
    }
}

/// Whether `text` holds every word of `query`, in any case and order.
pub fn matches(query: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    query.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// A value in a few characters, for a list or a caption.
pub fn summary(value: &Value) -> String {
    match value {
        Value::Absent => "none".into(),
        Value::Flag(flag) => if *flag { "on" } else { "off" }.into(),
        Value::Whole(whole) => whole.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) | Value::Choice(text) => text.replace(char::is_control, " "),
        Value::Colour(colour) => colour.to_string(),
        Value::Cell(cell) => cell.to_string(),
        Value::Point(point) => format!("({}, {})", point.x, point.y),
        Value::Columns(run) => format!("{} to {}", run.first, run.last),
        Value::Size(size) => format!("{} × {}", size.width, size.height),
        Value::Pair(pair) => format!("{} × {}", pair.x, pair.y),
        Value::Reference(id) => id.to_string(),
        Value::List(items) => items.iter().take(8).map(summary).collect::<Vec<_>>().join(" "),
        Value::Table(entries) => pairs(entries.iter()),
        Value::Record(fields) => pairs(fields.iter()),
    }
}

/// Named values in a few characters each.
pub fn pairs<'a>(values: impl Iterator<Item = (&'a Name, &'a Value)>) -> String {
    values.map(|(name, value)| format!("{name} {}", summary(value))).collect::<Vec<_>>().join(", ")
}

/// The `03-` of `03-the-mine`, or nothing.
pub fn number_prefix(stem: &str) -> &str {
    let digits = stem.len() - stem.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    if digits > 0 && stem[digits..].starts_with('-') { &stem[..=digits] } else { "" }
}
