//! The terrain and backgrounds of the built-in themes.

use anyhow::Result;

use crate::output::Output;

pub fn make(_output: &Output) -> Result<()> {
    Ok(())
}
