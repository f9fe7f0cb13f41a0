//! Where each value of a RON text lies.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::tokens::{FoundComment, Token, Tokens};
use crate::Name;

/// Further items are passed over, so that no text can fill the memory. A level has no more.
const MOST_ITEMS: usize = crate::limits::ENTITIES;

/// One step from a value to a value within it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Step {
    /// To a field, or to an entry of a table.
    Name(Name),
    /// To an item of a list or tuple.
    Index(usize),
}

impl Step {
    /// The step to the field or entry called `name`.
    pub fn named(name: &str) -> Self {
        Self::Name(name.into())
    }
}

/// One value of a text and the values within it, as byte offsets.
pub struct Outline {
    /// How its parent reaches it.
    pub step: Step,
    /// Where its label starts, or its value if it has none.
    pub start: usize,
    /// Its value, with any name before the brackets.
    pub value: Range<usize>,
    /// Its opening bracket, if it has one.
    pub(super) opening: Option<usize>,
    /// The values within it, in the order of the text.
    pub items: Vec<Outline>,
}

impl Outline {
    /// Outlines any text, down to `depth` levels of brackets.
    pub fn new(source: &str, depth: usize) -> Self {
        Self::with_comments(source, depth).0
    }

    pub(super) fn with_comments(source: &str, depth: usize) -> (Self, Vec<FoundComment>) {
        let mut tokens = Tokens::new(source, 0);
        // An attribute such as `#![enable(implicit_some)]`.
        while tokens.text().starts_with('#') {
            tokens.advance();
            skip_brackets(&mut tokens);
        }
        (Self::of_value(&mut tokens, depth), tokens.comments)
    }

    /// Outlines the value that starts at `offset`.
    pub(super) fn at(source: &str, offset: usize, depth: usize) -> Self {
        Self::of_value(&mut Tokens::new(source, offset), depth)
    }

    fn of_value(tokens: &mut Tokens<'_>, depth: usize) -> Self {
        let start = tokens.span.start;
        if tokens.token == Token::Atom {
            tokens.advance();
        }
        let opening = (tokens.token == Token::Open).then_some(tokens.span.start);
        let mut items = Vec::new();
        if depth == 0 {
            skip_brackets(tokens);
        } else if opening.is_some() {
            tokens.advance();
            while !matches!(tokens.token, Token::Close | Token::End) {
                match tokens.token {
                    Token::Comma => tokens.advance(),
                    Token::Open if items.len() == MOST_ITEMS => skip_brackets(tokens),
                    _ if items.len() == MOST_ITEMS => tokens.advance(),
                    _ => items.push(Self::of_item(tokens, items.len(), depth - 1)),
                }
            }
            tokens.advance();
        }
        Self { step: Step::Index(0), start, value: start..tokens.previous_end.max(start), opening, items }
    }

    fn of_item(tokens: &mut Tokens<'_>, index: usize, depth: usize) -> Self {
        let label = tokens.text();
        let first = Self::of_value(tokens, depth);
        if tokens.token != Token::Colon {
            return Self { step: Step::Index(index), ..first };
        }
        tokens.advance();
        let step = if label.contains('"') {
            Step::named(&ron::from_str::<String>(label).unwrap_or_default())
        } else {
            Step::named(label.trim_start_matches("r#"))
        };
        Self { step, start: first.start, ..Self::of_value(tokens, depth) }
    }

    /// The name before its brackets, such as `Level`, in `source`, the text that it outlines.
    pub fn name<'a>(&self, source: &'a str) -> &'a str {
        Some(Tokens::new(source, self.value.start))
            .filter(|first| first.token == Token::Atom)
            .map_or("", |first| first.text())
    }

    /// The value that `step` leads to.
    pub fn item(&self, step: &Step) -> Option<&Self> {
        self.items.iter().find(|item| item.step == *step)
    }

    /// The value that `path` leads to, or the last one on the way that the text has.
    pub fn nearest(&self, path: &[Step]) -> &Self {
        path.split_first().and_then(|(step, rest)| Some(self.item(step)?.nearest(rest))).unwrap_or(self)
    }
}

/// Passes the brackets that `tokens` stands on, if any, without recursing however deep they go.
fn skip_brackets(tokens: &mut Tokens<'_>) {
    if tokens.token != Token::Open {
        return;
    }
    tokens.advance();
    let mut depth = 1_usize;
    while depth > 0 && tokens.token != Token::End {
        match tokens.token {
            Token::Open => depth += 1,
            Token::Close => depth -= 1,
            _ => {}
        }
        tokens.advance();
    }
}
