//! What a process holds at rest, and whether that has grown.

use std::{fmt, thread::sleep, time::Duration};

use super::{Screen, usage};

/// A picture gets a smaller copy when it is first seen at a zoom, and a few are seen very seldom.
const LEEWAY_OWN_BYTES: usize = 2 << 20;
const LEEWAY_OBJECTS: usize = 8;
/// What the software rasteriser holds goes up and down by half of this from count to count.
const LEEWAY_BYTES: usize = 16 << 20;

/// What the process holds at rest.
#[derive(Clone, Copy, Debug)]
pub struct Count {
    operations: usize,
    own_bytes: usize,
    bytes: usize,
    gpu_objects: usize,
    threads: usize,
    files: usize,
}

impl Count {
    pub(super) fn take(operations: usize, screen: &Screen) -> Self {
        // Threads that are done, and what was handed over to be freed, take a moment to go.
        let gpu_objects = screen.objects();
        let look = |_| {
            sleep(Duration::from_millis(25));
            [usage::own_bytes(), usage::allocated_bytes(), usage::threads(), usage::open_files()]
        };
        let least = (0..8).map(look).reduce(|a, b| std::array::from_fn(|index| a[index].min(b[index])));
        let [own_bytes, bytes, threads, files] = least.unwrap_or_default();
        Self { operations, own_bytes, bytes, gpu_objects, threads, files }
    }

    /// Whether it holds more than `earlier` did, beyond what chance allows.
    pub fn has_grown_since(&self, earlier: &Self) -> bool {
        self.own_bytes > earlier.own_bytes + LEEWAY_OWN_BYTES
            || self.bytes > earlier.bytes + LEEWAY_BYTES
            || self.gpu_objects > earlier.gpu_objects + LEEWAY_OBJECTS
            || self.threads > earlier.threads
            || self.files > earlier.files
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { operations, own_bytes, bytes, gpu_objects, threads, files } = self;
        let [own, all] = [own_bytes, bytes].map(|bytes| *bytes as f64 / f64::from(1 << 20));
        write!(
            f,
            "{operations:7} operations: {own:6.1} MiB, {all:6.1} with the driver, {gpu_objects} GPU objects, {threads} threads, {files} files"
        )
    }
}
