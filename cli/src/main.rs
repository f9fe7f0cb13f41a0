//! The ledge command: check, format, simulate and draw levels.

fn main() {}
