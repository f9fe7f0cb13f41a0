//! Everything in a level that is neither terrain nor a character, and the pictures of the HUD.

mod crystal;
mod fixtures;
mod hud;
mod icon;
mod locks;
mod machines;
mod movers;
mod tokens;

use anyhow::Result;

use crate::output::Output;

pub fn make(output: &Output) -> Result<()> {
    [crystal::make, fixtures::make, hud::make, icon::make, locks::make, machines::make, movers::make, tokens::make]
        .iter()
        .try_for_each(|make| make(output))
}
