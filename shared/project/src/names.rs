//! Names of files, from any text and from paths.

use std::path::Path;

const LONGEST: usize = 48;
/// Windows has no files of these names, whatever follows the dot.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

/// Lower-case letters, digits, `_` and `-`: fit for a file on any system, and for a tileset. `Moss & Stone` gives
/// `moss-stone`. `fallback` stands in for a text with no letters, and follows a name that a system reserves.
pub fn slug(text: &str, fallback: &str) -> String {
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
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
