//! What went wrong with a file.

use std::{
    io,
    path::{Path, PathBuf},
};

use ledge_format::{Place, ReadError};

/// A fault that names its file, its place within the file if it has one, and its cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {cause}", path.display(), place.map(|place| format!(":{place}")).unwrap_or_default())]
pub struct FileError {
    /// The file or folder.
    pub path: PathBuf,
    /// The line and column.
    pub place: Option<Place>,
    /// What is wrong.
    pub cause: String,
}

impl FileError {
    /// A fault of the file as a whole.
    pub fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.to_owned(), place: None, cause: cause.to_string() }
    }

    /// A fault in the file's text.
    pub fn in_text(path: &Path, error: ReadError) -> Self {
        Self { path: path.to_owned(), place: Some(error.place), cause: error.cause }
    }

    /// The system's refusal to do something with the file. `doing` follows the word "cannot".
    pub fn io(path: &Path, doing: &str, error: &io::Error) -> Self {
        Self::new(path, format!("cannot {doing}: {error}"))
    }
}
