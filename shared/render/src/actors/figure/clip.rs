//! Clips: keyframes for the parts of a figure, and the pose that they give at any moment.

use std::collections::BTreeMap;

use glam::{FloatExt, Vec2};
use serde::Deserialize;

use crate::actors::checked;

/// How a key gives way to the next.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
enum Ease {
    #[default]
    Smooth,
    Linear,
    In,
    Out,
    Hold,
}

impl Ease {
    fn apply(self, share: f32) -> f32 {
        match self {
            Self::Smooth => share * share * (3.0 - 2.0 * share),
            Self::Linear => share,
            Self::In => share * share,
            Self::Out => 1.0 - (1.0 - share).powi(3),
            Self::Hold => 0.0,
        }
    }
}

/// How one part departs from its rest at one moment of a clip.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Key {
    #[serde(deserialize_with = "checked::share")]
    at: f32,
    #[serde(deserialize_with = "checked::pair")]
    pub shift: Vec2,
    /// Degrees clockwise.
    #[serde(deserialize_with = "checked::any")]
    pub turn: f32,
    #[serde(deserialize_with = "checked::pair")]
    pub scale: Vec2,
    /// Shifts of the quad's own corners, clockwise from the top left. Children do not follow.
    #[serde(deserialize_with = "checked::corners")]
    pub corners: [Vec2; 4],
    #[serde(deserialize_with = "checked::share")]
    pub opacity: f32,
    ease: Ease,
}

impl Default for Key {
    fn default() -> Self {
        let (shift, scale, corners) = (Vec2::ZERO, Vec2::ONE, [Vec2::ZERO; 4]);
        Self { at: 0.0, shift, turn: 0.0, scale, corners, opacity: 1.0, ease: Ease::Smooth }
    }
}

impl Key {
    pub fn rest(shown: bool) -> Self {
        Self { opacity: f32::from(shown), ..Self::default() }
    }

    pub fn towards(&self, other: &Self, share: f32) -> Self {
        Self {
            shift: self.shift.lerp(other.shift, share),
            turn: self.turn.lerp(other.turn, share),
            scale: self.scale.lerp(other.scale, share),
            corners: std::array::from_fn(|corner| self.corners[corner].lerp(other.corners[corner], share)),
            opacity: self.opacity.lerp(other.opacity, share),
            ..*self
        }
    }
}

/// One part's keys: at least one, in order.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<Key>")]
pub(super) struct Track(Vec<Key>);

impl TryFrom<Vec<Key>> for Track {
    type Error = &'static str;

    fn try_from(keys: Vec<Key>) -> Result<Self, Self::Error> {
        if keys.is_empty() {
            Err("a track needs at least one key")
        } else if !keys.is_sorted_by(|a, b| a.at < b.at) {
            Err("each key's `at` must be greater than the one before")
        } else {
            Ok(Self(keys))
        }
    }
}

impl Track {
    pub fn sample(&self, phase: f32, looping: bool) -> Key {
        let (keys, last) = (&self.0, self.0.len() - 1);
        let phase = if looping { phase.rem_euclid(1.0) } else { phase };
        let (from, to, start, end) = match keys.partition_point(|key| key.at <= phase) {
            0 if looping => (last, 0, keys[last].at - 1.0, keys[0].at),
            0 => return keys[0],
            next if next <= last => (next - 1, next, keys[next - 1].at, keys[next].at),
            _ if looping => (last, 0, keys[last].at, keys[0].at + 1.0),
            _ => return keys[last],
        };
        keys[from].towards(&keys[to], keys[from].ease.apply((phase - start) / (end - start).max(f32::EPSILON)))
    }
}

/// One movement of a figure.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Clip {
    #[serde(deserialize_with = "checked::positive")]
    pub seconds: f32,
    /// Tiles travelled in one cycle. If it is not zero, the body's speed paces the clip.
    #[serde(deserialize_with = "checked::positive")]
    pub stride: f32,
    pub once: bool,
    /// Seconds over which it takes over from the clip before.
    #[serde(deserialize_with = "checked::share")]
    pub blend: f32,
    #[serde(deserialize_with = "checked::table")]
    pub tracks: BTreeMap<String, Track>,
}

impl Default for Clip {
    fn default() -> Self {
        Self { seconds: 1.0, stride: 0.0, once: false, blend: 0.1, tracks: BTreeMap::new() }
    }
}
