//! Writing several files in one folder: all of them, or none.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use ledge_format::limits;
use ledge_project::{FileError, holds, resolved, save};

/// Files being written in one folder. Unless it is told to keep them, it takes them all back when it is dropped.
pub(crate) struct Writing {
    root: PathBuf,
    made_folders: Vec<PathBuf>,
    /// Each with what it held before.
    written: Vec<(PathBuf, Option<Vec<u8>>)>,
}

impl Writing {
    pub fn within(root: &Path) -> Self {
        Self { root: resolved(root), made_folders: Vec::new(), written: Vec::new() }
    }

    pub fn write(&mut self, path: &Path, contents: &[u8], may_replace: bool) -> Result<(), FileError> {
        if !resolved(path).starts_with(&self.root) {
            return Err(FileError::new(path, "it leads outside the folder, so it is not written"));
        }
        if holds(path, contents) {
            return Ok(());
        }
        let before = match path.symlink_metadata() {
            Ok(_) if may_replace && path.is_file() => Some(ledge_project::read_bytes(path)?),
            Ok(_) => return Err(FileError::new(path, "something else is there already")),
            Err(_) => None,
        };
        let missing = path.ancestors().skip(1).take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists());
        let first_new = self.made_folders.len();
        self.made_folders.extend(missing.map(Path::to_owned));
        self.made_folders[first_new..].reverse();
        match before {
            Some(_) => save(path, contents)?,
            None => create(path, contents).map_err(|error| FileError::io(path, "write it", &error))?,
        }
        self.written.push((path.to_owned(), before));
        Ok(())
    }

    pub fn keep(mut self) {
        self.written.clear();
        self.made_folders.clear();
    }
}

/// Makes a file whole or not at all. Unlike a save it does not wait for the disk, which would take longer than all the
/// rest of most imports, since nothing is lost that the map cannot give again.
fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    if contents.len() as u64 > limits::FILE_BYTES {
        return Err(io::Error::other(limits::Exceeded::FileBytes));
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let unfinished = path.with_file_name(format!(".importing-{}", std::process::id()));
    let mut file = fs::File::create_new(&unfinished)?;
    let written = file.write_all(contents);
    drop(file);
    written.and_then(|()| fs::rename(&unfinished, path)).inspect_err(|_| _ = fs::remove_file(&unfinished))
}

impl Drop for Writing {
    /// The fault that stopped the writing is the one to report, so further ones are passed over.
    fn drop(&mut self) {
        for (path, before) in self.written.iter().rev() {
            match before {
                Some(contents) => drop(save(path, contents)),
                None => drop(fs::remove_file(path)),
            }
        }
        self.made_folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}
