//! RON text in and out.
//!
//! `ron` reads the values. It drops comments and positions, so [`Outline`] finds those, and the
//! writer, which must give one canonical form, is our own.

mod comments;
mod decode;
mod error;
mod layer_rows;
mod outline;
mod read_fields;
mod read_level;
mod reader;
mod rows;
mod tokens;
pub(crate) mod unknown_entity;
mod version;
mod write_fields;
mod write_level;
mod writer;

pub use comments::Comments;
pub use decode::decode;
pub use error::{Place, ReadError, counted, nearest_hint, printable};
pub use outline::{Outline, Step};
pub use read_fields::{read_record, read_value};
pub(crate) use read_level::{read_entity, read_level};
pub use reader::read_serde;
pub use version::{Version, is_newer};
pub(crate) use write_fields::write_record_with;
pub use write_fields::{value_text, write_record};
pub(crate) use write_level::write_level;
pub use writer::quoted;

/// Sixteen hex digits that stand for `text`, the same on every platform and in every release.
pub fn fingerprint(text: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
}
