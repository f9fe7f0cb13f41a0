//! Lays out brackets, items and comments in the canonical form.

use std::{collections::btree_map, fmt, io::Write as _, iter::Peekable};

use super::{Comments, Step};
use crate::Name;

/// `text` as a RON string.
pub fn quoted(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    out.push('"');
    for character in text.chars() {
        match character {
            // `escape_debug` would also spell out apostrophes, accents and the joiners of emoji.
            '"' | '\\' => out.extend(['\\', character]),
            control if control.is_control() => out.extend(control.escape_debug()),
            plain => out.push(plain),
        }
    }
    out + "\""
}

/// How the items between two brackets are laid out. Comments among them force `Lines`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Inline,
    Lines,
}

/// What the writer knows of an item's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// It is written with [`Writer::brackets`], which places the comments within it.
    Brackets,
    /// It is written in one piece, so the comments within it move above it.
    Piece,
    /// It is written as its file wrote it, comments and all.
    Verbatim,
}

#[derive(Default)]
pub(super) struct Writer {
    pub out: Vec<u8>,
    depth: usize,
}

impl Writer {
    /// A whole file: the value that `write` gives, amid the comments outside it, in the memory of `out`.
    pub fn file(comments: &Comments, mut out: Vec<u8>, write: impl FnOnce(&mut Self)) -> String {
        out.clear();
        let mut writer = Self { out, depth: 0 };
        writer.lines(&comments.above);
        write(&mut writer);
        writer.end_line(&comments.beside);
        writer.lines(&comments.below);
        String::from_utf8(writer.out).expect("only text is written")
    }

    pub fn push(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) {
        self.out.write_fmt(text).expect("writing to memory cannot fail");
    }

    fn indent(&mut self) {
        self.out.resize(self.out.len() + 4 * self.depth, b' ');
    }

    fn lines<'a>(&mut self, comments: impl IntoIterator<Item = &'a Name>) {
        for comment in comments {
            self.indent();
            writeln!(self, "{comment}");
        }
    }

    fn end_line(&mut self, comments: &[Name]) {
        let mut line_is_closed = false;
        for comment in comments {
            // Whatever followed a `//` comment on its line would become part of it.
            if line_is_closed {
                self.push("\n");
                self.indent();
            } else {
                self.push(" ");
            }
            self.push(comment);
            line_is_closed = comment.starts_with("//");
        }
        self.push("\n");
    }

    /// Writes `open`, the items that `fill` gives, and `close`.
    pub fn brackets<'c>(
        &mut self,
        [open, close]: [&str; 2],
        layout: Layout,
        comments: &'c Comments,
        fill: impl FnOnce(&mut Items<'_, 'c>),
    ) {
        let layout = if comments.any_within() { Layout::Lines } else { layout };
        self.push(open);
        let empty = self.out.len();
        if layout == Layout::Lines {
            self.end_line(&comments.opening);
        }
        self.depth += 1;
        // A record's fields come in the schema's order, and one with comments is always written.
        let sorted = if close == ")" { Comments::NONE } else { comments };
        let mut items = Items { writer: self, layout, comments, unvisited: sorted.items.iter().peekable(), count: 0 };
        fill(&mut items);
        items.write_orphans(None);
        self.lines(&comments.closing);
        self.depth -= 1;
        if self.out[empty..] == *b"\n" {
            self.out.truncate(empty);
        } else if layout == Layout::Lines {
            self.indent();
        }
        self.push(close);
    }
}

/// The inside of one pair of brackets.
pub(super) struct Items<'w, 'c> {
    writer: &'w mut Writer,
    layout: Layout,
    pub comments: &'c Comments,
    unvisited: Peekable<btree_map::Iter<'c, Step, Comments>>,
    count: usize,
}

impl<'c> Items<'_, 'c> {
    /// Writes one item, with its label if it has one. Those of a list or table come in the order of their steps.
    pub fn item(&mut self, step: &Step, form: Form, write: impl FnOnce(&mut Writer, &'c Comments)) {
        self.item_with(step, self.comments.item(step), form, write);
    }

    /// The same, for an item that keeps its own comments.
    pub fn item_with<'i>(
        &mut self,
        step: &Step,
        comments: &'i Comments,
        form: Form,
        write: impl FnOnce(&mut Writer, &'i Comments),
    ) {
        self.count += 1;
        if self.layout == Layout::Inline {
            if self.count > 1 {
                self.writer.push(", ");
            }
            return write(self.writer, comments);
        }
        self.write_orphans(Some(step));
        self.writer.lines(&comments.above);
        if form == Form::Piece && comments.any_within() {
            self.writer.lines(comments.all_within());
        }
        self.writer.indent();
        write(self.writer, comments);
        self.writer.push(",");
        self.writer.end_line(&comments.beside);
    }

    /// Writes the comments of deleted items, up to `next` or to the end.
    fn write_orphans(&mut self, next: Option<&Step>) {
        while let Some((step, comments)) = self.unvisited.next_if(|(step, _)| next.is_none_or(|next| *step <= next)) {
            if Some(step) != next {
                self.writer.lines(comments.all());
            }
        }
    }
}
