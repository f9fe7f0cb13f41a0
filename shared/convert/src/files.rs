//! The one way in which reading and planning reach files.

use std::{
    collections::BTreeMap,
    path::{Component, Path, PathBuf},
};

use ledge_project::FileError;

/// Somewhere to read files from.
pub trait Files {
    /// Whether anything has that path.
    fn exists(&self, path: &Path) -> bool;
    /// A file's bytes.
    fn read(&self, path: &Path) -> Result<Vec<u8>, FileError>;
}

/// The file system.
pub struct Disk;

impl Files for Disk {
    fn exists(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        // A map can name a device or a pipe, which would never end.
        if path.exists() && !path.is_file() {
            return Err(FileError::new(path, "it is not a file"));
        }
        ledge_project::read_bytes(path)
    }
}

/// Files in memory.
impl Files for BTreeMap<PathBuf, Vec<u8>> {
    fn exists(&self, path: &Path) -> bool {
        self.contains_key(&without_dots(path))
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        self.get(&without_dots(path)).cloned().ok_or_else(|| FileError::new(path, "there is no such file"))
    }
}

/// One spelling for a path, without looking at any folder.
pub(crate) fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            other => plain.push(other),
        }
    }
    plain
}

/// The file that `named` stands for when the file at `by` names it. Maps travel between machines, so one that is not
/// where it says is also looked for beside `by`.
pub(crate) fn named_by(files: &dyn Files, by: &Path, named: &str) -> PathBuf {
    let (folder, named) = (by.parent().unwrap_or(Path::new("")), named.replace('\\', "/"));
    // On Windows, merely looking at a path that starts with two slashes connects to another machine.
    let stated = folder.join(if named.starts_with("//") { named.trim_start_matches('/') } else { &named });
    let beside = stated.file_name().map(|name| folder.join(name));
    beside.filter(|beside| !files.exists(&stated) && files.exists(beside)).unwrap_or(stated)
}
