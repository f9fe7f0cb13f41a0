//! What names an entity within its level.

use std::{borrow::Borrow, fmt};

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::Entities;

/// An entity's key in its level: any text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct EntityId(
    // A short one lies in place, so that searching a large level does not chase a pointer at each step.
    SmolStr,
);

impl EntityId {
    /// A short random id that `taken` does not have. Ids are never counted, so that two branches of
    /// one level do not make the same one.
    pub fn fresh(taken: &Entities, random: &mut fastrand::Rng) -> Self {
        // No vowels, so that no id spells a word, and no look-alike characters.
        const ALPHABET: &[u8] = b"23456789bcdfghjkmnpqrstvwxz";
        loop {
            let id: String = (0..6).map(|_| char::from(ALPHABET[random.usize(..ALPHABET.len())])).collect();
            if !taken.contains_key(id.as_str()) {
                return id.as_str().into();
            }
        }
    }

    /// The id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for EntityId {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

impl Borrow<str> for EntityId {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
