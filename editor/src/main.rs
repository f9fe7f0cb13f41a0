//! The Ledge level editor.

fn main() {}
