//! A cache that forgets what has gone out of view.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Values by key. It holds what the last frame used, and more only while that is within its capacity.
pub struct Recent<K, V> {
    entries: FxHashMap<K, (V, bool)>,
    capacity: usize,
}

impl<K: Hash + Eq, V> Recent<K, V> {
    pub fn new(capacity: usize) -> Self {
        Self { entries: FxHashMap::default(), capacity }
    }

    /// The value for `key`, made now if there is none.
    pub fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        let (value, used) = self.entries.entry(key).or_insert_with(|| (make(), true));
        *used = true;
        value
    }

    /// Ends a frame.
    pub fn sweep(&mut self) {
        let has_room = self.entries.len() <= self.capacity;
        self.entries.retain(|_, (_, used)| std::mem::take(used) || has_room);
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }
}
