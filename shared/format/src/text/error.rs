//! What is wrong with a text, and where.

use std::fmt;

use super::{Outline, Step};

/// A position in a text. Both count from 1, and a column is a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The character within the line.
    pub column: usize,
}

impl Place {
    const START: Self = Self { line: 1, column: 1 };

    /// The places of byte offsets in `source`, in one pass however many there are.
    pub fn of_each(source: &str, offsets: &[usize]) -> Vec<Self> {
        let mut order: Vec<usize> = (0..offsets.len()).collect();
        order.sort_by_key(|&index| offsets[index]);
        let mut places = vec![Self::START; offsets.len()];
        let (mut place, mut reached) = (Self::START, 0);
        for index in order {
            let offset = source.floor_char_boundary(offsets[index]);
            place = place.after(&source[reached..offset]);
            (places[index], reached) = (place, offset);
        }
        places
    }

    fn after(self, text: &str) -> Self {
        match text.rsplit_once('\n') {
            Some((before, last_line)) => Self {
                line: self.line + 1 + memchr::memchr_iter(b'\n', before.as_bytes()).count(),
                column: 1 + last_line.chars().count(),
            },
            None => Self { column: self.column + text.chars().count(), ..self },
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// Why a text cannot be read. Whoever knows the file's name puts it in front.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct ReadError {
    /// Where the fault is.
    pub place: Place,
    /// What it is.
    pub cause: String,
}

impl ReadError {
    /// A fault at a byte offset of `source`.
    pub fn at(source: &str, offset: usize, cause: impl ToString) -> Self {
        Self { place: Place::START.after(&source[..source.floor_char_boundary(offset)]), cause: cause.to_string() }
    }

    /// A fault in the value that `path` leads to.
    pub fn at_path(source: &str, path: &[Step], cause: impl ToString) -> Self {
        Self::at(source, Outline::new(source, path.len()).nearest(path).value.start, cause)
    }
}

/// How a message about an unknown name ends: with the nearest valid name, and all of them if they
/// are few and none is near.
pub fn nearest_hint(unknown: &str, valid: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let valid: Vec<_> = valid.into_iter().collect();
    let valid: Vec<&str> = valid.iter().map(AsRef::as_ref).collect();
    // Comparing takes quadratic time, and no real name is this long.
    let folded = |name: &str| name.chars().take(64).collect::<String>().to_lowercase();
    let likeness = |name: &&str| strsim::normalized_damerau_levenshtein(&folded(unknown), &folded(name));
    match valid.iter().copied().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => String::new(),
        Some(nearest) if likeness(&nearest) >= 0.5 || valid.len() > 16 => {
            format!("; did you mean `{}`?", nearest.escape_debug())
        }
        Some(_) => {
            let names: Vec<_> = valid.iter().map(|name| name.escape_debug().to_string()).collect();
            format!("; the valid ones are `{}`", names.join("`, `"))
        }
    }
}

/// "1 level", "2 levels".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `text` with its control characters spelled out, so that a terminal or a window's title only shows it.
pub fn printable(text: &str) -> String {
    let spell = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() };
    text.chars().map(spell).collect()
}
