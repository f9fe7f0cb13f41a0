//! The rules of the game, each as a drawing of a level, some inputs and what comes of them.

mod fixture;
mod hunting;
mod jumping;
mod life;
mod lookup;
mod monsters;
mod movers;
mod properties;
mod reload;
mod samples;
mod terrain;
mod tools;
