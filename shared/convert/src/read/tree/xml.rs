//! XML as a tree.

use std::{borrow::Cow, fmt};

use ledge_format::ReadError;
use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};

use super::{MOST_NODES, Node, Scalar};

const DEEPEST: usize = 128;

pub(super) fn parse(text: &str) -> Result<Node<'_>, ReadError> {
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
