//! `ledge git-setup`.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, ensure};
use ledge_project::{Project, read_text, save};

use crate::output::{Answer, say};

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's folder, within a git repository
    #[arg(default_value = ".")]
    game: PathBuf,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Answer> {
    let project = Project::of_folder(&arguments.game);
    // git hands a driver to a shell, and fills in every `%` of a merge driver first.
    let program = format!("'{}'", env::current_exe()?.display().to_string().replace('\'', r"'\''"));
    configure(project.root(), "diff.ledge.command", &format!("{program} git-diff --"))?;
    configure(project.root(), "merge.ledge.name", "Ledge levels, by cell and field")?;
    configure(
        project.root(),
        "merge.ledge.driver",
        &format!("{} merge --path=%P -- %O %A %B", program.replace('%', "%%")),
    )?;

    let file = project.root().join(".gitattributes");
    project.confine(&file)?;
    let mut attributes = if file.exists() { read_text(&file)? } else { String::new() };
    for line in ledge_publish::git_attributes(project.is_game()) {
        if !attributes.lines().any(|known| known == line) {
            let gap = if attributes.is_empty() || attributes.ends_with('\n') { "" } else { "\n" };
            attributes += &format!("{gap}{line}\n");
        }
    }
    save(&file, attributes.as_bytes())?;
    say(format_args!(
        "git now compares and merges levels with Ledge. Commit {}, and run this once in each clone",
        file.display()
    ));
    Ok(Answer::Yes)
}

fn configure(folder: &Path, key: &str, value: &str) -> anyhow::Result<()> {
    let git = Command::new("git")
        .arg("-C")
        .arg(folder)
        .args(["config", "--local", key, value])
        .output()
        .context("cannot run git")?;
    ensure!(
        git.status.success(),
        "{}: git cannot be set up here: {}",
        folder.display(),
        String::from_utf8_lossy(&git.stderr).trim()
    );
    Ok(())
}
