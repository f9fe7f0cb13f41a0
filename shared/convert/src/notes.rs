//! What a conversion could not carry, or had to make up.

use rustc_hash::FxHashMap;

/// Sentences in the order in which they first came, each once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes(FxHashMap<String, (usize, usize)>);

impl Notes {
    pub fn add(&mut self, note: impl Into<String>) {
        let place = self.0.len();
        self.0.entry(note.into()).or_insert((place, 0)).1 += 1;
    }

    pub fn to_lines(&self) -> Vec<String> {
        let mut notes: Vec<_> = self.0.iter().collect();
        notes.sort_by_key(|(_, (place, _))| *place);
        let line = |(note, &(_, times)): (&String, _)| {
            if times > 1 { format!("{note} ({times} times)") } else { note.clone() }
        };
        notes.into_iter().map(line).collect()
    }
}
