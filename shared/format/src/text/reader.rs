//! Runs `ron` over a text, and gives its errors a place and plain words.

use std::{borrow::Cow, cell::OnceCell, fmt, marker::PhantomData};

use ron::extensions::Extensions;
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, Error, Visitor},
};

use super::{ReadError, nearest_hint, version::unreadable_version};

/// Reads any serde type from RON by Ledge's conventions: optional values are bare, and an error has
/// a place and names the nearest valid field.
pub fn read_serde<'de, T: Deserialize<'de>>(source: &'de str) -> Result<T, ReadError> {
    Reader::new(source).read(PhantomData)
}

/// What one reading knows beyond what serde's errors can carry.
pub(super) struct Reader<'de> {
    pub source: &'de str,
    /// The offset of the fault, when that is not where `ron` stopped.
    blamed: OnceCell<usize>,
    /// What the field that failed takes, to add to `ron`'s own words.
    expectation: OnceCell<String>,
}

impl<'de> Reader<'de> {
    pub fn new(source: &'de str) -> Self {
        Self { source, blamed: OnceCell::new(), expectation: OnceCell::new() }
    }

    pub fn read<S: DeserializeSeed<'de>>(&self, seed: S) -> Result<S::Value, ReadError> {
        super::Comments::check_count(self.source)?;
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let mut ron = ron::Deserializer::from_str_with_options(self.source, &options).map_err(|error| {
            let place = super::Place { line: error.span.end.line, column: error.span.end.col };
            ReadError { place, cause: self.explain(&error.code, "") }
        })?;
        seed.deserialize(&mut ron).and_then(|value| ron.end().map(|()| value)).map_err(|error| {
            let rest = ron.remainder();
            let named = match &error {
                ron::Error::NoSuchStructField { found, .. }
                | ron::Error::NoSuchEnumVariant { found, .. }
                | ron::Error::ExpectedDifferentStructName { found, .. } => found.len(),
                _ => 0,
            };
            let stopped = (self.source.len() - rest.len()).saturating_sub(named);
            let offset = self.blamed.get().copied().unwrap_or(stopped);
            unreadable_version(self.source)
                .unwrap_or_else(|| ReadError::at(self.source, offset, self.explain(&error, rest)))
        })
    }

    fn explain(&self, error: &ron::Error, rest: &str) -> String {
        match error {
            ron::Error::Message(message) => message.clone(),
            ron::Error::NoSuchStructField { found, expected, .. } => {
                format!("unknown field `{found}`{}", nearest_hint(found, *expected))
            }
            ron::Error::NoSuchEnumVariant { found, expected, .. } => {
                format!("unknown name `{found}`{}", nearest_hint(found, *expected))
            }
            ron::Error::ExceededRecursionLimit => "brackets are nested too deeply".into(),
            _ if self.source.trim().is_empty() => "the file is empty".into(),
            _ if rest.starts_with("<<<<<<<") => "a merge conflict has not been settled here".into(),
            _ if rest.starts_with(['“', '”', '„', '‘', '’']) => {
                "these quotes are curly: write straight ones, \"".into()
            }
            _ if rest.starts_with(['\u{a0}', '\u{202f}', '\u{3000}']) => {
                "this is a no-break or wide space, as web pages have: replace it with a plain one".into()
            }
            _ => {
                let words = error.to_string();
                let (first, others) = words.split_at(words.ceil_char_boundary(1));
                let ended = if rest.is_empty() { "the file ends too early: " } else { "" };
                format!("{ended}{}{others}{}", first.to_lowercase(), self.expectation.get().map_or("", String::as_str))
            }
        }
    }

    /// The offset of `part`, if it is a slice of the source rather than a copy.
    pub fn offset_of(&self, part: &str) -> Option<usize> {
        let first = part.as_ptr();
        self.source.as_bytes().as_ptr_range().contains(&first).then(|| first.addr() - self.source.as_ptr().addr())
    }

    /// An error at `offset`, or else where `ron` stands.
    pub fn fail<E: Error>(&self, offset: Option<usize>, cause: impl fmt::Display) -> E {
        if let Some(offset) = offset {
            self.blamed.get_or_init(|| offset);
        }
        E::custom(cause)
    }

    /// Notes what a failed field takes. The innermost field fails first, and wins.
    pub fn expect(&self, field: &str, takes: &str) {
        self.expectation.get_or_init(|| format!(" (`{field}` takes {takes})"));
    }
}

/// A string, borrowed from the source unless it has escapes.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// A name without quotes, borrowed from the source.
pub(super) struct Identifier<'de>(pub &'de str);

impl<'de> Deserialize<'de> for Identifier<'de> {
    fn deserialize<D: Deserializer<'de>>(ron: D) -> Result<Self, D::Error> {
        ron.deserialize_identifier(Self(""))
    }
}

impl<'de> Visitor<'de> for Identifier<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_borrowed_str<E>(self, name: &'de str) -> Result<Self, E> {
        Ok(Self(name))
    }
}
