//! The sample game.
