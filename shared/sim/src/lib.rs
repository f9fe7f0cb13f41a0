//! The rules of the game, as a deterministic simulation.
