//! One saved file that is never lost: written whole, and set aside rather than overwritten when damaged.

use std::{
    fs,
    path::{Path, PathBuf},
};

use ledge_format::text;
use ledge_project::{FileError, read_text, save};
use serde::{Serialize, de::DeserializeOwned};

/// A value and its file. Each method returns what the player should be told, if anything went wrong.
#[derive(Default)]
pub struct Store<T> {
    /// `None` once the file turns out not to be ours to write.
    path: Option<PathBuf>,
    value: T,
}

impl<T: Default + Serialize + DeserializeOwned> Store<T> {
    pub(super) fn new(path: Option<PathBuf>) -> Self {
        Self { path, value: T::default() }
    }

    /// The value.
    pub fn get(&self) -> &T {
        &self.value
    }

    /// The value, to change until the next [`Store::write`].
    pub fn get_mut(&mut self) -> &mut T {
        &mut self.value
    }

    /// Reads the file, if there is one.
    pub fn read(&mut self) -> Result<(), String> {
        let Some(path) = self.path.clone().filter(|path| path.exists()) else { return Ok(()) };
        let source = read_text(&path);
        let parsed = source
            .clone()
            .and_then(|source| text::read_serde(&source).map_err(|error| FileError::in_text(&path, error)));
        let error = match parsed {
            Ok(value) => {
                self.value = value;
                return Ok(());
            }
            Err(error) => error,
        };
        // A file that cannot be opened, or that a newer Ledge wrote, may be perfectly sound.
        let is_damaged = error.place.is_some() && !source.is_ok_and(|source| text::is_newer(&source));
        match is_damaged.then(|| set_aside(&path)).flatten() {
            Some(aside) => Err(format!("A damaged save was set aside as {} ({})", aside.display(), error.cause)),
            None => {
                self.path = None;
                Err(format!("{error}. It is left as it is, and not saved to."))
            }
        }
    }

    /// Writes the file.
    pub fn write(&self) -> Result<(), String> {
        let Some(path) = &self.path else { return Ok(()) };
        let text = ron::ser::to_string_pretty(
            &self.value,
            ron::ser::PrettyConfig::new().struct_names(true).compact_arrays(true),
        );
        save(path, (text.map_err(|error| error.to_string())? + "\n").as_bytes()).map_err(|error| error.to_string())
    }
}

/// Renames the file to the first free name of its kind.
fn set_aside(path: &Path) -> Option<PathBuf> {
    let aside =
        (1..).map(|number| path.with_extension(format!("damaged-{number}.ron"))).find(|aside| !aside.exists())?;
    fs::rename(path, &aside).is_ok().then_some(aside)
}
