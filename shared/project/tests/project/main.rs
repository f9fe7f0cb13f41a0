//! Game folders on a real file system.

mod aseprite;
mod assets;
mod finding;
mod keeping;
mod saving;
mod watching;

use std::{fs, path::PathBuf};

const LEVEL: &str = r#"Level(version: 1, terrain: ["."])"#;
const GAME: &str = "Game(version: 1)";

/// A temporary folder.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().expect("a temporary folder can be made"));
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        ledge_project::resolved(self.0.path()).join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&path, text))
            .expect("the folder is writable");
        path
    }
}
