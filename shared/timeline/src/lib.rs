//! Moving through a level's time. All of it is cloning and stepping a [`World`](ledge_sim::World), and like
//! the simulation it knows no clock, window or file.
//!
//! ```
//! use ledge_format::{Game, Level, Replay};
//! use ledge_timeline::{Run, Script};
//!
//! let game = Game::default();
//! let level = Level::parse(r#"Level(version: 1, terrain: ["....", "===="], entities: {"s": Start(at: (0, 0))})"#, &game)?;
//! let script = Script::of(&Replay::parse(r#"Replay(version: 1, inputs: [(30, "R"), (30, "L")])"#)?);
//! let mut run = Run::new(script.world(&level, &game)?, script, 60);
//! let later = run.seek(50);
//! assert_ne!(run.seek(10).hash(), later.hash());
//! assert_eq!(run.seek(50).hash(), later.hash());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cast;
mod forecast;
mod heat;
mod review;
mod run;
mod script;
mod sight;
mod stamp;
mod take;
mod trail;
mod troubles;

pub use forecast::{Move, Route, forecast, thin_out};
pub use heat::{Heat, Wandering};
pub use review::Review;
pub use run::{Run, SNAPSHOT_BYTES};
pub use script::{Cue, NoWayIn, Script};
pub use sight::sight_outline;
pub use stamp::{Difference, Stamp};
pub use take::{Past, Recording, Take};
pub use trail::{Fate, ghost, parting};
pub use troubles::troubles;
