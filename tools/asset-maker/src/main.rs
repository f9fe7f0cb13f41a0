//! Draws and synthesises the built-in art and sound.

fn main() {}
