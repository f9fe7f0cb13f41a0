//! The format as other crates and engines use it.

mod bulk;
mod canonical;
mod comments;
mod defaults;
mod design_faults;
mod edits;
mod errors;
mod frozen;
mod games;
mod generate;
mod looks;
mod machines;
mod merging;
mod reference;
mod replays;

use ledge_format::{Game, Level};

fn parse(text: &str) -> Level {
    Level::parse(text, &Game::default()).unwrap_or_else(|error| panic!("{error} in:\n{text}"))
}

fn write(level: &Level) -> String {
    level.to_text(&Game::default())
}

/// A small level that holds `entities`, which start on line 5.
fn with_entities(entities: &str) -> String {
    format!(
        "Level(\n    version: 1,\n    terrain: [\"......\", \"....#.\", \"######\"],\n    entities: {{\n{entities}\n    }},\n)\n"
    )
}
