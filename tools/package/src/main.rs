//! Puts the built programs into an archive, with all that belongs beside them. `./dev package` runs this.

mod archive;
mod licences;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use archive::Entry;
use clap::Parser;
use walkdir::WalkDir;

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Parser)]
struct Arguments {
    /// The system that the programs were built for, such as x86_64-pc-windows-msvc
    #[arg(long)]
    target: String,
    /// The folder that holds them
    #[arg(long)]
    programs: PathBuf,
    /// A `ledge` that runs here, to write the shell completions
    #[arg(long)]
    ledge: PathBuf,
    /// The folder to write the archive to
    #[arg(long)]
    out: PathBuf,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let system = ["windows", "darwin"].into_iter().find(|system| arguments.target.contains(system)).unwrap_or("linux");
    let processor = arguments.target.split('-').next().unwrap_or_default();
    let name = format!("ledge-{VERSION}-{}-{processor}", system.replace("darwin", "macos"));
    let entries = entries(&arguments, system)?;

    fs::create_dir_all(&arguments.out)?;
    let file = arguments.out.join(format!("{name}.{}", if system == "windows" { "zip" } else { "tar.gz" }));
    let write = if system == "windows" { archive::write_zip } else { archive::write_tar };
    write(&file, &name, &entries).with_context(|| format!("cannot write {}", file.display()))?;
    println!("{}", file.display());
    Ok(())
}

fn entries(arguments: &Arguments, system: &str) -> Result<Vec<Entry>> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let read = |file: &Path| fs::read(file).with_context(|| format!("cannot read {}", file.display()));
    let mut entries = vec![
        Entry::file("version.txt", format!("{VERSION}\n")),
        Entry::file("licences.txt", licences::gather(&checkout, &arguments.target)?),
    ];
    for program in ["ledge", "ledge-editor", "ledge-play"] {
        let name = format!("{program}{}", if system == "windows" { ".exe" } else { "" });
        entries.push(Entry::program(&name, read(&arguments.programs.join(&name))?));
    }
    for part in ["README.md", "CHANGELOG.md", "LICENSE-MIT", "LICENSE-APACHE", "docs", "examples"] {
        for found in WalkDir::new(checkout.join(part)).sort_by_file_name() {
            let file = found?.into_path();
            let name = file.strip_prefix(&checkout)?.to_string_lossy().replace('\\', "/");
            if file.is_file() {
                entries.push(Entry::file(&name, read(&file)?));
            }
        }
    }

    // The folders under `share` are those that the shells and desktops look in.
    let completions = [
        ("bash", "share/bash-completion/completions/ledge"),
        ("zsh", "share/zsh/site-functions/_ledge"),
        ("fish", "share/fish/vendor_completions.d/ledge.fish"),
        ("powershell", "share/powershell/ledge.ps1"),
    ];
    for (shell, name) in completions {
        entries.push(Entry::file(name, output_of(Command::new(&arguments.ledge).args(["completions", shell]))?));
    }
    entries.push(Entry::file(
        "share/icons/hicolor/256x256/apps/ledge-editor.png",
        read(&checkout.join("assets/icon.png"))?,
    ));
    if system == "linux" {
        entries.push(Entry::file(
            "share/applications/ledge-editor.desktop",
            include_str!("../files/ledge-editor.desktop"),
        ));
    }
    if system != "windows" {
        entries.push(Entry::program("install.sh", include_str!("../files/install.sh")));
    }
    Ok(entries)
}

fn output_of(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}
