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

    pub fn remove(&mut self, number: u32) {
        let word = number as usize / 64;
        if let Some(word) = self.first.get_mut(word).or_else(|| self.rest.get_mut(word - INLINE_WORDS)) {
            *word &= !(1 << (number % 64));
        }
        // Equal sets must hash alike.
        while self.rest.pop_if(|word| *word == 0).is_some() {}
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        let words = self.first.iter().chain(&self.rest).zip(0..).filter(|(word, _)| **word != 0);
        words.flat_map(|(word, place)| (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| place * 64 + bit))
    }
}

impl FromIterator<u32> for Bits {
    fn from_iter<T: IntoIterator<Item = u32>>(numbers: T) -> Self {
        let mut bits = Self::default();
        numbers.into_iter().for_each(|number| bits.insert(number));
        bits
    }
}
