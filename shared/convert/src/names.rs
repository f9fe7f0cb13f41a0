//! Safe names of files and types, made from a stranger's text.

use std::path::Path;

const LONGEST: usize = 48;
/// Windows has no files of these names, whatever follows the dot.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

/// Lower-case letters, digits, `_` and `-`: fit for a file on any system, and for a tileset.
pub(crate) fn slug(text: &str, fallback: &str) -> String {
    let lower = text.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let slug: String = words.collect::<Vec<_>>().join("-").chars().take(LONGEST).collect();
    let is_port =
        slug.len() == 4 && (slug.starts_with("com") || slug.starts_with("lpt")) && slug.ends_with(char::is_numeric);
    match slug.as_str() {
        "" => fallback.to_owned(),
        name if is_port || DEVICES.contains(&name) => format!("{name}-{fallback}"),
        _ => slug,
    }
}

/// A file's name without its folders and its ending.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// `wanted`, then `wanted-2`, `wanted-3` and so on.
pub(crate) fn numbered(wanted: &str) -> impl Iterator<Item = String> {
    (1_u32..).map(move |number| if number == 1 { wanted.to_owned() } else { format!("{wanted}-{number}") })
}

/// The first of [`numbered`] that is free.
pub(crate) fn first_free(wanted: &str, is_free: impl FnMut(&String) -> bool) -> String {
    numbered(wanted).find(is_free).unwrap_or_default()
}

/// A name that files can write without quotes, such as `KillZone`, if the text has the letters for one.
pub(crate) fn type_name(text: &str) -> Option<String> {
    let capitalised = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = words.map(capitalised).collect();
    Some(name.trim_start_matches(char::is_numeric).chars().take(LONGEST).collect())
        .filter(|name: &String| !name.is_empty())
}
