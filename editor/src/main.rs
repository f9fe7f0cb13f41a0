//! `ledge-editor`: opens the editor's window.

// Windows would open a console beside the window.
#![windows_subsystem = "windows"]

use std::{path::PathBuf, process::ExitCode};

use clap::Parser;

/// The Ledge level editor.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A level or a game to open, or where to start a new level. Without it, the sample game opens,
    /// with an offer to start your own.
    #[arg(value_name = "LEVEL | GAME")]
    path: Option<PathBuf>,
}

fn main() -> ExitCode {
    match ledge_editor::run(Arguments::parse().path) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("ledge-editor: {reason}");
            #[cfg(windows)]
            rfd::MessageDialog::new().set_title("Ledge").set_description(reason).show();
            ExitCode::FAILURE
        }
    }
}
