//! A monster's own stream of random numbers: SplitMix64, written out so that no upgrade changes it.

use ledge_format::EntityId;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Random(u64);

impl Random {
    pub fn new(seed: u64, id: &EntityId) -> Self {
        Self(xxh3_64_with_seed(id.as_str().as_bytes(), seed))
    }

    /// The stream of a spawner's `count`th monster.
    pub fn of_release(seed: u64, id: &EntityId, count: u32) -> Self {
        Self(xxh3_64_with_seed(&count.to_le_bytes(), Self::new(seed, id).0))
    }

    /// A number from 0 up to, but not including, `end`.
    pub fn below(&mut self, end: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((((mixed ^ mixed >> 31) >> 32) * u64::from(end)) >> 32) as u32
    }

    pub fn one_in(&mut self, chances: u32) -> bool {
        self.below(chances) == 0
    }
}
