//! The `version` field that every stored file has.

use serde::{Deserialize, Serialize};

use super::{Outline, ReadError, Step};
use crate::VERSION;

/// A file's `version`, as a field of a serde type. Only one that this crate reads can be deserialised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u64", into = "u64")]
pub struct Version;

impl TryFrom<u64> for Version {
    type Error = String;

    fn try_from(version: u64) -> Result<Self, String> {
        match version.cmp(&VERSION.into()) {
            std::cmp::Ordering::Equal => Ok(Self),
            std::cmp::Ordering::Less => Err(format!("there is no version {version}: write `version: {VERSION}`")),
            std::cmp::Ordering::Greater => Err(format!(
                "version {version} is newer than this Ledge, which reads version {VERSION}: update Ledge to open the file"
            )),
        }
    }
}

impl From<Version> for u64 {
    fn from(_: Version) -> Self {
        VERSION.into()
    }
}

/// The error for a text that states a version which cannot be read. It explains any other error,
/// wherever in the text the field stands.
pub(super) fn unreadable_version(source: &str) -> Option<ReadError> {
    let (version, offset) = stated_version(source)?;
    Some(ReadError::at(source, offset, Version::try_from(version).err()?))
}

/// Whether a text was written by a later Ledge, and so must not be taken for damaged.
pub fn is_newer(source: &str) -> bool {
    stated_version(source).is_some_and(|(version, _)| version > VERSION.into())
}

/// The version that any text states, and its offset.
fn stated_version(source: &str) -> Option<(u64, usize)> {
    // The refusal of a huge text must not wait for a second pass over all of it.
    let source = &source[..source.floor_char_boundary(1 << 22)];
    let value = Outline::new(source, 1).item(&Step::named("version"))?.value.clone();
    Some((source[value.clone()].parse().ok()?, value.start))
}
