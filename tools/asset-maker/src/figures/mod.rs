//! The sheets of parts that the figure files in `assets/figures/` cut up and move.

mod hellcat;
pub mod hero;
mod mouster;
mod shellback;
mod starters;

use anyhow::Result;

use crate::{
    output::Output,
    paint::{Painting, hex},
    pen::{INK, Pen, QUESTION, Sheet, faded, oval, path},
};

pub fn make(output: &Output) -> Result<()> {
    output.painting("figures/hero", &hero::sheet())?;
    output.painting("figures/decoy", &hero::decoy_sheet())?;
    output.painting("figures/mouster", &mouster::sheet())?;
    output.painting("figures/hellcat", &hellcat::sheet())?;
    output.painting("figures/shellback", &shellback::sheet())?;
    output.painting("figures/walker", &starters::walker())?;
    output.painting("figures/flyer", &starters::flyer())?;
    output.painting("figures/turret", &starters::turret())?;
    output.painting("figures/stand-in", &stand_in())
}

/// For a kind with no figure of its own: something under a sheet.
fn stand_in() -> Painting {
    let body = |pen: &mut Pen| {
        let sheet = path(
            "M -52,-14 C -56,-70 -40,-112 0,-112 C 40,-112 56,-70 52,-14 L 35,-22 L 18,-12 L 0,-22 L -18,-12 L -35,-22 Z",
        );
        pen.form(&sheet, [0xff8ae0, 0xa844b8], 18.0);
        pen.mark(&path(QUESTION).stroked(9.0).moved(glam::vec2(-20.0, -58.0)), &sheet, faded(0xffffff, 0.9));
        for x in [16, 37] {
            pen.form(&oval(x, -72, 8, 10), [0xffffff, 0xe8e0f0], 3.0);
            pen.fill(&oval(x + 3, -71, 4, 5), crate::paint::Brush::flat(hex(INK)));
        }
    };
    let foot =
        |pen: &mut Pen| pen.form(&path("M -7,-30 L 7,-30 L 7,-13 Q 18,-12 18,-2 L -8,-2 Z"), [0x7a3a96, 0x582a78], 3.0);
    Sheet::new([128, 128], [64, 122], 0.6).cell(body).cell(foot).finish()
}
