//! What this process is using, as the system has it.

#![allow(unsafe_code)]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    fs,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

static OWN_BYTES: AtomicUsize = AtomicUsize::new(0);

/// The system's allocator, for a program that asks for [`own_bytes`].
pub struct Counting;

// SAFETY: it passes every call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        OWN_BYTES.fetch_add(layout.size(), Relaxed);
        // SAFETY: the caller keeps to the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        OWN_BYTES.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller keeps to the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}

/// The bytes that Rust code has allocated and not yet freed.
pub fn own_bytes() -> usize {
    Some(OWN_BYTES.load(Relaxed)).filter(|bytes| *bytes > 0).expect("the global allocator is `Counting`")
}

/// The processor time that this thread has used. Other programs' work does not add to it.
pub fn thread_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it writes to `time`, which outlives the call.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// The bytes that are allocated and not yet freed, the graphics driver's too.
pub fn allocated_bytes() -> usize {
    // SAFETY: it takes no arguments and only reads.
    let heap = unsafe { libc::mallinfo2() };
    heap.uordblks + heap.hblkhd
}

/// The most memory that a process has had, in MiB. `process` is its id, or `self`.
pub fn peak_mebibytes(process: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).expect("the process is running");
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok());
    peak.expect("Linux reports a peak") / 1024.0
}

/// Starts the peak afresh, from what is in use now.
pub fn reset_peak() {
    fs::write("/proc/self/clear_refs", "5").expect("a process may reset its own peak");
}

/// How many threads there are.
pub fn threads() -> usize {
    fs::read_dir("/proc/self/task").expect("Linux lists threads").count()
}

/// How many files, pipes and watchers are open.
pub fn open_files() -> usize {
    fs::read_dir("/proc/self/fd").expect("Linux lists open files").count()
}
