//! XML and JSON as one kind of tree, so that one reader serves both of Tiled's formats.

use std::{borrow::Cow, fmt};

use ledge_format::{
    ReadError,
    limits::{self, Exceeded},
};
use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

const DEEPEST: usize = 128;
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
        if text.trim_start().starts_with('<') {
            return parse_xml(text);
        }
        let (mut holder, mut json) = (Self::default(), serde_json::Deserializer::from_str(text));
        let slot = Slot { parent: &mut holder, key: "".into(), is_item: false, nodes: &mut 0 };
        slot.deserialize(&mut json).and_then(|()| json.end()).map_err(|error| super::json_error(&error))?;
        holder.children.pop().ok_or_else(|| ReadError::at(text, 0, "this is not a map"))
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

fn parse_xml(text: &str) -> Result<Node<'_>, ReadError> {
    let mut reader = Reader::from_str(text);
    let (mut open, mut nodes) = (vec![Node::default()], 0);
    loop {
        let offset = reader.buffer_position() as usize;
        let fault = |cause: &dyn fmt::Display| ReadError::at(text, offset, cause);
        let event =
            reader.read_event().map_err(|error| ReadError::at(text, reader.error_position() as usize, error))?;
        let depth = open.len();
        let Some(parent) = open.last_mut() else { return Err(fault(&"this closes no element")) };
        match &event {
            Event::Empty(start) if start.name().as_ref() == b"tile" && matches!(&*parent.tag, "data" | "chunk") => {
                let gid = start.try_get_attribute("gid").map_err(|error| fault(&error))?;
                let gid = gid.map_or(Some(0), |gid| str::from_utf8(&gid.value).ok()?.parse::<i64>().ok());
                parent.numbers.push(gid.ok_or_else(|| fault(&"a tile's `gid` must be a number"))? as u32);
            }
            Event::Start(start) | Event::Empty(start) => {
                nodes += 1;
                if depth > DEEPEST || nodes > MOST_NODES {
                    return Err(fault(&format!("too large: the limit is {MOST_NODES} elements, {DEEPEST} deep")));
                }
                let node = element(start, offset).map_err(|error| fault(&error))?;
                if matches!(event, Event::Start(_)) { open.push(node) } else { parent.children.push(node) }
            }
            Event::End(_) => {
                if let (Some(node), Some(parent)) = (open.pop(), open.last_mut()) {
                    match node.tag == "tile" && matches!(&*parent.tag, "data" | "chunk") {
                        true => parent.numbers.push(node.number("gid").unwrap_or(0.0) as i64 as u32),
                        false => parent.children.push(node),
                    }
                }
            }
            // Between children there is only indentation.
            Event::Text(_) if !parent.children.is_empty() || !parent.numbers.is_empty() => {}
            Event::Text(piece) => parent.text += piece.decode().map_err(|error| fault(&error))?,
            Event::CData(piece) => parent.text += piece.decode().map_err(|error| fault(&error))?,
            Event::GeneralRef(_) => {
                let written = text.get(offset..reader.buffer_position() as usize).unwrap_or_default();
                parent.text += quick_xml::escape::unescape(written).map_err(|error| fault(&error))?;
            }
            Event::Eof if depth > 1 => return Err(fault(&format!("the file ends inside <{}>", parent.tag))),
            Event::Eof => return parent.children.drain(..).next().ok_or_else(|| fault(&"this is not a map")),
            _ => {}
        }
    }
}

fn element<'a>(start: &BytesStart<'_>, offset: usize) -> Result<Node<'a>, quick_xml::Error> {
    let owned = |bytes: &[u8]| Cow::Owned(String::from_utf8_lossy(bytes).into_owned());
    let mut node = Node { tag: owned(start.name().as_ref()), offset: Some(offset), ..Node::default() };
    for attribute in start.attributes().with_checks(false) {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned();
        node.attributes.push((owned(attribute.key.as_ref()), Scalar::Text(value.into())));
    }
    Ok(node)
}

/// Puts one JSON value into the node that holds it.
struct Slot<'p, 'a> {
    parent: &'p mut Node<'a>,
    key: Cow<'a, str>,
    is_item: bool,
    nodes: &'p mut usize,
}

impl<'a> Slot<'_, 'a> {
    fn put<E: Error>(self, value: Scalar<'a>) -> Result<(), E> {
        match value {
            Scalar::Whole(_) if self.parent.numbers.len() as u64 > limits::CELLS => {
                return Err(E::custom(Exceeded::Cells));
            }
            // Some writers give a flipped tile's number a sign.
            Scalar::Whole(whole) if self.is_item => self.parent.numbers.push(whole as u32),
            Scalar::Number(number) if self.is_item => self.parent.numbers.push(number as i64 as u32),
            _ if self.is_item => {}
            value => self.parent.attributes.push((self.key, value)),
        }
        Ok(())
    }
}

impl<'a> DeserializeSeed<'a> for Slot<'_, 'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Slot<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<(), E> {
        self.put(Scalar::Flag(flag))
    }

    fn visit_i64<E: Error>(self, whole: i64) -> Result<(), E> {
        self.put(Scalar::Whole(whole))
    }

    fn visit_u64<E: Error>(self, whole: u64) -> Result<(), E> {
        self.put(Scalar::Whole(whole as i64))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        self.put(Scalar::Number(number))
    }

    fn visit_borrowed_str<E: Error>(self, text: &'a str) -> Result<(), E> {
        self.put(Scalar::Text(text.into()))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.put(Scalar::Text(text.to_owned().into()))
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        let mut list = Node::default();
        let nodes = self.nodes;
        while items.next_element_seed(Slot { parent: &mut list, key: "".into(), is_item: true, nodes })?.is_some() {}
        let tagged = list.children.drain(..).map(|item| Node { tag: self.key.clone(), ..item });
        self.parent.children.extend(tagged);
        if !list.numbers.is_empty() {
            self.parent.children.push(Node { tag: self.key, ..list });
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<(), A::Error> {
        let (mut node, nodes) = (Node { tag: self.key, is_item: self.is_item, ..Node::default() }, self.nodes);
        *nodes += 1;
        if *nodes > MOST_NODES {
            return Err(A::Error::custom(format!("too large: the limit is {MOST_NODES} objects")));
        }
        while let Some(key) = entries.next_key::<String>()? {
            entries.next_value_seed(Slot { parent: &mut node, key: key.into(), is_item: false, nodes })?;
        }
        self.parent.children.push(node);
        Ok(())
    }
}
