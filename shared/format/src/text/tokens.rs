//! Cuts RON text into tokens, keeping the comments that `ron` skips. It accepts any text, and
//! takes it to end after the first comment too many.

use std::ops::Range;

use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Open,
    Close,
    Comma,
    Colon,
    /// A name, number, string or character.
    Atom,
    End,
}

pub(super) struct FoundComment {
    pub span: Range<usize>,
    /// Whether a line ends between the token before it and the comment.
    pub starts_line: bool,
}

pub(super) struct Tokens<'a> {
    source: &'a str,
    pub token: Token,
    pub span: Range<usize>,
    /// Where the token before the current one ended.
    pub previous_end: usize,
    pub comments: Vec<FoundComment>,
}

impl<'a> Tokens<'a> {
    /// Stands on the first token at or after `offset`.
    pub fn new(source: &'a str, offset: usize) -> Self {
        let mut tokens =
            Self { source, token: Token::End, span: offset..offset, previous_end: offset, comments: Vec::new() };
        tokens.advance();
        tokens
    }

    pub fn text(&self) -> &'a str {
        &self.source[self.span.clone()]
    }

    pub fn advance(&mut self) {
        self.previous_end = self.span.end;
        let start = self.skip_blanks_and_comments(self.span.end);
        let rest = &self.source[start..];
        let (token, length) = match rest.as_bytes().first() {
            None => (Token::End, 0),
            Some(b'(' | b'[' | b'{') => (Token::Open, 1),
            Some(b')' | b']' | b'}') => (Token::Close, 1),
            Some(b',') => (Token::Comma, 1),
            Some(b':') => (Token::Colon, 1),
            Some(&quote @ (b'"' | b'\'')) => (Token::Atom, quoted_length(rest.as_bytes(), quote)),
            Some(_) => (Token::Atom, word_length(rest)),
        };
        (self.token, self.span) = (token, start..start + length);
    }

    fn skip_blanks_and_comments(&mut self, mut offset: usize) -> usize {
        let mut starts_line = offset == 0;
        loop {
            let rest = self.source[offset..].trim_start_matches(is_blank);
            let start = self.source.len() - rest.len();
            let length = match rest.as_bytes() {
                [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
                [b'/', b'*', ..] => block_comment_length(rest.as_bytes()),
                _ => return start,
            };
            starts_line |= self.source[offset..start].contains('\n');
            self.comments.push(FoundComment { span: start..start + length, starts_line });
            if self.comments.len() > limits::COMMENTS {
                return self.source.len();
            }
            offset = start + length;
        }
    }
}

fn is_blank(character: char) -> bool {
    // RON also takes the two marks of writing direction for white space.
    character.is_whitespace() || matches!(character, '\u{200e}' | '\u{200f}')
}

fn quoted_length(bytes: &[u8], quote: u8) -> usize {
    let mut length = 1;
    while let Some(found) = bytes.get(length..).and_then(|rest| memchr::memchr2(quote, b'\\', rest)) {
        if bytes[length + found] == quote {
            return length + found + 1;
        }
        length += found + 2;
    }
    bytes.len()
}

/// The length of a name or number, or of a string that has a prefix such as `r#`.
fn word_length(text: &str) -> usize {
    let ends_word = |c| is_blank(c) || matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' | '/' | '"' | '\'');
    let (word, rest) =
        text.split_at(text.char_indices().skip(1).find(|(_, c)| ends_word(*c)).map_or(text.len(), |(at, _)| at));
    let prefix = word.trim_end_matches('#');
    match (prefix, rest.as_bytes().first()) {
        ("r" | "br", Some(b'"')) => {
            let terminator = format!("\"{}", &word[prefix.len()..]);
            rest[1..].find(&terminator).map_or(text.len(), |inner| word.len() + 1 + inner + terminator.len())
        }
        ("b", Some(&quote @ (b'"' | b'\''))) => word.len() + quoted_length(rest.as_bytes(), quote),
        _ => word.len(),
    }
}

/// Block comments nest.
fn block_comment_length(bytes: &[u8]) -> usize {
    let (mut depth, mut length) = (1_usize, 2);
    while depth > 0 && length < bytes.len() {
        match bytes[length..] {
            [b'/', b'*', ..] => (depth, length) = (depth + 1, length + 2),
            [b'*', b'/', ..] => (depth, length) = (depth - 1, length + 2),
            _ => length += 1,
        }
    }
    length
}
