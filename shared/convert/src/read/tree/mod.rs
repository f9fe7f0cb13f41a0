//! XML and JSON as one kind of tree, so that one reader serves both of Tiled's formats.

mod json;
mod xml;

use std::borrow::Cow;

use ledge_format::{ReadError, limits};

/// Enough for the most entities with a dozen fields each.
const MOST_NODES: usize = 16 * limits::ENTITIES;

/// An attribute's value. XML has only texts.
#[derive(Clone, Debug)]
pub(super) enum Scalar<'a> {
    Text(Cow<'a, str>),
    Whole(i64),
    Number(f64),
    Flag(bool),
}

impl Scalar<'_> {
    pub fn to_text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => Cow::Borrowed(text),
            Self::Whole(whole) => whole.to_string().into(),
            Self::Number(number) => number.to_string().into(),
            Self::Flag(flag) => flag.to_string().into(),
        }
    }
}

/// An element, or a JSON object under the key that leads to it. Each object of a list is a node under the list's key.
#[derive(Clone, Debug, Default)]
pub(super) struct Node<'a> {
    pub tag: Cow<'a, str>,
    pub attributes: Vec<(Cow<'a, str>, Scalar<'a>)>,
    pub children: Vec<Self>,
    pub text: Cow<'a, str>,
    /// A JSON list of numbers, or the `gid` of each `<tile>` of a layer.
    pub numbers: Vec<u32>,
    /// Whether it is an item of a JSON list.
    pub is_item: bool,
    /// Where an element starts in its file.
    pub offset: Option<usize>,
}

impl<'a> Node<'a> {
    pub fn parse(text: &'a str) -> Result<Self, ReadError> {
        if text.trim_start().starts_with('<') { xml::parse(text) } else { json::parse(text) }
    }

    /// A copy that outlives the file's text.
    pub fn to_owned_tree(&self) -> Node<'static> {
        let owned = |text: &str| Cow::Owned(text.to_owned());
        let value = |value: &Scalar<'_>| match *value {
            Scalar::Text(ref text) => Scalar::Text(owned(text)),
            Scalar::Whole(whole) => Scalar::Whole(whole),
            Scalar::Number(number) => Scalar::Number(number),
            Scalar::Flag(flag) => Scalar::Flag(flag),
        };
        Node {
            tag: owned(&self.tag),
            attributes: self.attributes.iter().map(|(name, scalar)| (owned(name), value(scalar))).collect(),
            children: self.children.iter().map(Self::to_owned_tree).collect(),
            text: owned(&self.text),
            numbers: self.numbers.clone(),
            is_item: self.is_item,
            offset: self.offset,
        }
    }

    pub fn scalar(&self, name: &str) -> Option<&Scalar<'a>> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// An attribute that is a text, unless it is empty.
    pub fn word(&self, name: &str) -> Option<&str> {
        match self.scalar(name)? {
            Scalar::Text(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        let number = match self.scalar(name)? {
            Scalar::Text(text) => text.trim().parse().ok()?,
            Scalar::Whole(whole) => *whole as f64,
            Scalar::Number(number) => *number,
            Scalar::Flag(_) => return None,
        };
        // Far beyond any map, and small enough that sums and products stay finite.
        Some(number).filter(|number: &f64| number.is_finite()).map(|number| number.clamp(-1e15, 1e15))
    }

    pub fn whole(&self, name: &str) -> Option<i32> {
        self.number(name).map(|number| number as i32)
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.scalar(name).map(|value| !matches!(value.to_text().trim(), "0" | "false" | ""))
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    /// The children with either tag: XML's, and JSON's for the same thing.
    pub fn all(&self, tags: [&'static str; 2]) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| tags.contains(&&*child.tag))
    }
}
