//! Tests of what the player sees and hears of a world.

mod actors;
mod effects;
mod figures;
mod fixture;
mod ground;
mod machines;
mod move_clips;
mod own_sprites;
mod pixel_art;
mod sound;
