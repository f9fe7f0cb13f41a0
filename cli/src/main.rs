//! `ledge`: checks, formats, simulates and draws levels, with no window.

mod check;
mod diff;
mod export;
mod fmt;
mod git_setup;
mod import;
mod info;
mod levels;
mod merge;
mod new;
mod output;
mod pack;
mod prove;
mod render;
mod schema;
mod simulate;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::output::{Answer, Output};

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
    /// Start a game: a folder with one level, ready for git
    New(new::Arguments),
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
    /// Turn a Tiled map, an LDtk project or a text grid into levels of a game
    Import(import::Arguments),
    /// Write a level as a Tiled map, or as JSON
    Export(export::Arguments),
    /// Print the JSON Schema of what `export` writes
    Schema(schema::Arguments),
    /// Make git use `diff` and `merge` for a game's levels
    GitSetup(git_setup::Arguments),
    #[command(hide = true)]
    GitDiff(diff::GitArguments),
    /// Find out whether levels can be finished, and report their traps and unreachable items
    Prove(prove::Arguments),
    /// Check a game, and make a folder that players run with nothing else
    Pack(pack::Arguments),
    /// Print the script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let mut output = Output::new(arguments.json);
    let answer = match arguments.command {
        Command::New(arguments) => new::run(&arguments, &mut output),
        Command::Schema(arguments) => schema::run(&arguments, &mut output),
        Command::Pack(arguments) => pack::run(&arguments, &mut output),
        Command::Completions { shell } => completions(shell, &mut output),
        Command::Check(arguments) => check::run(&arguments, &mut output),
        Command::Info(arguments) => info::run(&arguments, &mut output),
        Command::Fmt(arguments) => fmt::run(&arguments, &mut output),
        Command::Render(arguments) => render::run(&arguments),
        Command::Prove(arguments) => prove::run(&arguments, &mut output),
        Command::Simulate(arguments) => simulate::run(&arguments, &mut output),
        Command::Diff(arguments) => diff::run(&arguments, &mut output),
        Command::Merge(arguments) => merge::run(&arguments, &mut output),
        Command::Import(arguments) => import::run(&arguments, &mut output),
        Command::Export(arguments) => export::run(&arguments, &mut output),
        Command::GitSetup(arguments) => git_setup::run(&arguments),
        Command::GitDiff(arguments) => diff::run_for_git(&arguments, &mut output),
    };
    output.finish(answer)
}

fn completions(shell: clap_complete::Shell, output: &mut Output) -> anyhow::Result<Answer> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "ledge", &mut script);
    output.text(&script)?;
    Ok(Answer::Yes)
}
