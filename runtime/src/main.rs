//! The Ledge game runtime.

fn main() {}
