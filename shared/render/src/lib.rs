//! Draws a level and its world, in any window or none.
