//! JSON as a tree.

use std::{borrow::Cow, fmt};

use ledge_format::{
    ReadError,
    limits::{self, Exceeded},
};
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::{MOST_NODES, Node, Scalar};
use crate::read::json_error;

pub(super) fn parse(text: &str) -> Result<Node<'_>, ReadError> {
    let (mut holder, mut json) = (Node::default(), serde_json::Deserializer::from_str(text));
    let slot = Slot { parent: &mut holder, key: "".into(), is_item: false, nodes: &mut 0 };
    slot.deserialize(&mut json).and_then(|()| json.end()).map_err(|error| json_error(&error))?;
    holder.children.pop().ok_or_else(|| ReadError::at(text, 0, "this is not a map"))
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
