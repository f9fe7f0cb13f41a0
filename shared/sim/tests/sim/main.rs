//! The rules of the game, each as a drawing of a level, some inputs and what comes of them.

mod fixture;
mod generate;
mod hunting;
mod jumping;
mod kinds;
mod life;
mod lookup;
mod machines;
mod materials;
mod monsters;
mod movers;
mod moves;
mod properties;
mod reload;
mod samples;
mod slopes;
mod terrain;
mod tools;
