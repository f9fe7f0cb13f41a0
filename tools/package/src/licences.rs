//! One text with the licence of everything that the programs are built from.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};
use serde::Deserialize;
use walkdir::WalkDir;

use crate::output_of;

const PROGRAMS: [&str; 3] = ["ledge-cli", "ledge-editor", "ledge-runtime"];

/// The parts of `cargo metadata` that are needed here.
#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    authors: Vec<String>,
    repository: Option<String>,
    manifest_path: PathBuf,
    /// Ledge's own crates have none.
    source: Option<String>,
}

pub fn gather(checkout: &Path, target: &str) -> Result<String> {
    let (mut list, mut users_by_text) = (String::new(), BTreeMap::<_, BTreeSet<_>>::new());
    for package in linked_packages(checkout, target)? {
        let licence = package.license.as_deref().with_context(|| format!("{} states no licence", package.name))?;
        let by =
            if package.authors.is_empty() { String::new() } else { format!(", by {}", package.authors.join(", ")) };
        let home = package.repository.as_ref().map(|address| format!(". Source: {address}")).unwrap_or_default();
        writeln!(list, "{} {}: {licence}{by}{home}", package.name, package.version)?;
        for text in licence_texts(package.manifest_path.parent().unwrap_or(checkout))? {
            users_by_text.entry(text).or_default().insert(package.name.clone());
        }
    }
    let own = fs::read_to_string(checkout.join("LICENSE-MIT"))?;
    let rule = "=".repeat(100);
    let mut page = format!(
        "Ledge, with its built-in art and sound, is under the MIT licence or the Apache licence 2.0.\n\n{own}\n{rule}\n\
         Its programs are built from these libraries, unchanged. The licence texts that they carry follow the list.\n\n{list}"
    );
    for (text, users) in users_by_text {
        write!(page, "\n{rule}\n{}\n\n{text}\n", Vec::from_iter(users).join(", "))?;
    }
    Ok(page)
}

/// Other people's packages that end up in the programs for `target`, by name.
fn linked_packages(checkout: &Path, target: &str) -> Result<Vec<Package>> {
    let cargo =
        |arguments: &[&str]| output_of(Command::new("cargo").current_dir(checkout).args(arguments).arg("--locked"));
    let tree = ["tree", "--edges", "normal,no-proc-macro", "--prefix", "none", "--target", target];
    let packages = PROGRAMS.iter().flat_map(|program| ["--package", program]);
    let tree = String::from_utf8(cargo(&tree.into_iter().chain(packages).collect::<Vec<_>>())?)?;
    let linked: BTreeSet<_> = tree.lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")).collect();

    let metadata = cargo(&["metadata", "--format-version", "1", "--filter-platform", target])?;
    let mut packages = serde_json::from_slice::<Metadata>(&metadata)?.packages;
    packages.retain(|it| it.source.is_some() && linked.contains(&format!("{} v{}", it.name, it.version)));
    packages.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(packages)
}

/// The licences and notices in a package's folder, and those that lie beside its fonts.
fn licence_texts(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in WalkDir::new(folder).max_depth(2) {
        let file = entry?.into_path();
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_named_so =
            ["licen", "unlicense", "copying", "copyright", "notice"].iter().any(|it| name.starts_with(it));
        let is_of_font = name.ends_with(".txt") && file.parent().is_some_and(|folder| folder.ends_with("fonts"));
        if file.is_file() && (is_named_so || is_of_font) {
            texts.push(String::from_utf8_lossy(&fs::read(&file)?).trim().replace("\r\n", "\n"));
        }
    }
    Ok(texts)
}
