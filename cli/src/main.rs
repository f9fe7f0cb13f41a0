//! `ledge`: checks, formats, simulates and draws levels, with no window.

mod check;
mod diff;
mod fmt;
mod git_setup;
mod info;
mod levels;
mod merge;
mod output;
mod prove;
mod render;
mod simulate;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::output::Output;

/// Checks, formats, simulates and draws Ledge levels.
///
/// Exits with 0 on success, 1 when the input has a fault or the answer is no, and 2 on wrong usage.
#[derive(Parser)]
#[command(name = "ledge", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object per level, one per line
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Report every problem, with its place. Errors fail; warnings do not
    Check(check::Arguments),
    /// Summarise a level
    Info(info::Arguments),
    /// Load levels and save them in the canonical form, as the editor does
    Fmt(fmt::Arguments),
    /// Draw a whole level to a PNG file
    Render(render::Arguments),
    /// Run a level without a window, until the replay or the ticks end, or the player wins or first dies
    Simulate(simulate::Arguments),
    /// Tell in words what changed between two versions of a level
    Diff(diff::Arguments),
    /// Join two sets of changes to a level, by cell and by field
    Merge(merge::Arguments),
    /// Make git use `diff` and `merge` for a game's levels
    GitSetup(git_setup::Arguments),
    #[command(hide = true)]
    GitDiff(diff::GitArguments),
    /// Find out whether levels can be finished, and report their traps and unreachable items
    Prove(prove::Arguments),
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let mut output = Output::new(arguments.json);
    let answer = match arguments.command {
        Command::Check(arguments) => check::run(&arguments, &mut output),
        Command::Info(arguments) => info::run(&arguments, &mut output),
        Command::Fmt(arguments) => fmt::run(&arguments, &mut output),
        Command::Render(arguments) => render::run(&arguments),
        Command::Prove(arguments) => prove::run(&arguments, &mut output),
        Command::Simulate(arguments) => simulate::run(&arguments, &mut output),
        Command::Diff(arguments) => diff::run(&arguments, &mut output),
        Command::Merge(arguments) => merge::run(&arguments, &mut output),
        Command::GitSetup(arguments) => git_setup::run(&arguments),
        Command::GitDiff(arguments) => diff::run_for_git(&arguments, &mut output),
    };
    output.finish(answer)
}
