//! The editor and the game inside this process, with their real renderer, to be timed and watched frame by frame.

mod count;
mod games;
pub mod runs;
mod screen;
pub mod soak;
mod studio;
pub mod usage;

pub use count::Count;
pub use games::Recipe;
pub use screen::Screen;
pub use studio::{Cost, Studio};

/// Tells the software rasteriser in a child process to do all but fill the pixels, which is a graphics card's work.
pub const NO_PIXELS: (&str, &str) = ("LP_NO_RAST", "1");

/// The words after `--` on the command line of a benchmark, which choose among its cases.
pub fn filters() -> Vec<String> {
    std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect()
}
