//! Draws and synthesises the built-in art and sound.
//!
//! `ledge-asset-maker [GROUP...]` writes those groups, or all of them, into the checkout's `assets/`.

mod effects;
mod figures;
mod font;
mod output;
mod paint;
mod pen;
mod props;
mod sound;
mod themes;
mod things;

use anyhow::{Result, bail};
use output::Output;

type Maker = fn(&Output) -> Result<()>;

const GROUPS: &[(&str, Maker)] = &[
    // One line a group.
    ("font", font::make),
    ("themes", themes::make),
    ("figures", figures::make),
    ("things", things::make),
    ("props", props::make),
    ("effects", effects::make),
    ("sounds", sound::make_effects),
    ("music", sound::make_music),
];

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<_> = GROUPS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        bail!("there is no group called {unknown:?}: choose among {}", names.join(", "));
    }
    let output = Output::in_checkout();
    let mut chosen = GROUPS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name));
    chosen.try_for_each(|(_, make)| make(&output))
}
