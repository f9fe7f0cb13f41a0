//! The comments of a file, each attached to the value that it was written beside.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Outline, ReadError, Step, tokens::FoundComment};
use crate::{Name, limits};

/// Deeper comments are kept with the value at this depth that holds them.
const DEPTH: usize = 8;

/// The comments around and within one value, with their `//` or `/* */`.
///
/// When the value is deleted they stay in the file, on lines of their own where it stood. The editor
/// does not show comments, so a designer could not know what a deletion would take along.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Comments {
    /// On the lines before it.
    pub above: Vec<Name>,
    /// After it on its last line.
    pub beside: Vec<Name>,
    /// After its opening bracket, on that line.
    pub opening: Vec<Name>,
    /// On the lines before its closing bracket.
    pub closing: Vec<Name>,
    /// On the lines after it. Only a whole file has these.
    pub below: Vec<Name>,
    /// Those of the values within it.
    pub items: BTreeMap<Step, Comments>,
}

impl Comments {
    pub(super) const NONE: &Self = &Self {
        above: Vec::new(),
        beside: Vec::new(),
        opening: Vec::new(),
        closing: Vec::new(),
        below: Vec::new(),
        items: BTreeMap::new(),
    };

    /// The comments of a RON text.
    pub fn of(source: &str) -> Self {
        let mut comments = Self::default();
        if !source.contains('/') {
            return comments;
        }
        let (outline, found) = Outline::with_comments(source, DEPTH);
        for comment in &found {
            let list = if comment.span.start < outline.value.end {
                comments.list_for(&outline, comment, source)
            } else if comment.starts_line {
                &mut comments.below
            } else {
                &mut comments.beside
            };
            list.push(source[comment.span.clone()].trim_end().into());
        }
        comments
    }

    /// Refuses a text that has more than [`Comments::of`] would keep.
    pub(super) fn check_count(source: &str) -> Result<(), ReadError> {
        let slashes = memchr::memchr_iter(b'/', source.as_bytes()).take(2 * limits::COMMENTS + 1);
        let excess = (slashes.count() > 2 * limits::COMMENTS)
            .then(|| Outline::with_comments(source, 0).1.into_iter().nth(limits::COMMENTS));
        excess
            .flatten()
            .map_or(Ok(()), |comment| Err(ReadError::at(source, comment.span.start, limits::Exceeded::Comments)))
    }

    /// Where a comment belongs that lies before the end of the value that `outline` describes.
    fn list_for(&mut self, outline: &Outline, comment: &FoundComment, source: &str) -> &mut Vec<Name> {
        let offset = comment.span.start;
        if offset < outline.value.start {
            return &mut self.above;
        }
        // Between a name and its bracket is inside the value, which may be kept as its text.
        if outline.opening.is_none_or(|opening| offset < opening) {
            return &mut self.closing;
        }
        let (before, after) = outline.items.split_at(outline.items.partition_point(|item| item.value.end <= offset));
        let follows = source[comment.span.end..].trim_start_matches([' ', '\t']);
        let leads_value = !follows.starts_with(['\r', '\n', ',', ')', ']', '}', '/']);
        match (before.last(), after.first()) {
            (_, Some(next)) if next.start < offset || leads_value || comment.starts_line => {
                self.items.entry(next.step.clone()).or_default().list_for(next, comment, source)
            }
            _ if comment.starts_line => &mut self.closing,
            (Some(previous), _) => &mut self.items.entry(previous.step.clone()).or_default().beside,
            (None, _) => &mut self.opening,
        }
    }

    /// Those of the value that `step` leads to.
    pub fn item(&self, step: &Step) -> &Self {
        self.items.get(step).unwrap_or(Self::NONE)
    }

    /// Whether there are any between the value's brackets.
    pub(super) fn any_within(&self) -> bool {
        !(self.opening.is_empty() && self.closing.is_empty() && self.items.is_empty())
    }

    /// Every comment between the value's brackets, in order.
    pub(super) fn all_within(&self) -> Vec<&Name> {
        self.opening.iter().chain(self.items.values().flat_map(Self::all)).chain(&self.closing).collect()
    }

    /// Every comment around and within the value, in order.
    pub(crate) fn all(&self) -> Vec<&Name> {
        self.above.iter().chain(self.all_within()).chain(&self.beside).collect()
    }

    /// Takes out those of the value that `path` leads to, and leaves no empty entry on the way.
    pub(super) fn take(&mut self, path: &[Step]) -> Self {
        let Some((step, rest)) = path.split_first() else { return std::mem::take(self) };
        let Some(item) = self.items.get_mut(step) else { return Self::default() };
        let taken = item.take(rest);
        if item == Self::NONE {
            self.items.remove(step);
        }
        taken
    }
}
