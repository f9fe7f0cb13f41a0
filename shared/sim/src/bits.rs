//! A set of small numbers, which clones without allocating unless a level has many of them.

use serde::Serialize;

const INLINE_WORDS: usize = 4;

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Bits {
    first: [u64; INLINE_WORDS],
    rest: Vec<u64>,
}

impl Bits {
    #[inline]
    pub fn contains(&self, number: u32) -> bool {
        let word = number as usize / 64;
        let word = self.first.get(word).or_else(|| self.rest.get(word - INLINE_WORDS));
        word.is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    pub fn insert(&mut self, number: u32) {
        let word = match (number as usize / 64).checked_sub(INLINE_WORDS) {
            None => &mut self.first[number as usize / 64],
            Some(word) => {
                self.rest.resize(self.rest.len().max(word + 1), 0);
                &mut self.rest[word]
            }
        };
        *word |= 1 << (number % 64);
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        let end = (INLINE_WORDS + self.rest.len()) as u32 * 64;
        (0..end).filter(|number| self.contains(*number))
    }
}
