//! Replacing the built-in sound effects, each by a file of its name among the game's assets.

use std::path::{Path, PathBuf};

use ledge_project::FileError;

use super::own_file::{FileKind, OwnFile};
use crate::session::{Editor, file_edit::FileEdit};

/// A WAV file of two samples of silence.
const SILENCE: &[u8] =
    b"RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\x04\0\0\0\0\0\0\0";

/// Makes `new`, with its ending, the only file of the sound `name`.
fn set(edit: &mut FileEdit, root: &Path, name: &str, new: Option<(&str, &[u8])>) -> Result<(), FileError> {
    FileKind::Sound.endings().iter().try_for_each(|ending| {
        let path = root.join(format!("sounds/{name}.{ending}"));
        match new.filter(|(own, _)| own == ending) {
            Some((_, bytes)) => edit.write(path, bytes),
            None if path.exists() => edit.delete(path),
            None => Ok(()),
        }
    })
}

impl Editor {
    pub(super) fn replace_sound(&mut self, name: &str, file: PathBuf) {
        let (label, root, name) = (format!("Replace sound “{name}”"), self.assets_folder(), name.to_owned());
        let plan = move |edit: &mut FileEdit| {
            let file = OwnFile::read(file, FileKind::Sound)?;
            set(edit, &root, &name, Some((file.ending, &file.bytes)))
        };
        self.change_files(label, plan, |_, ()| {});
    }

    /// Replaces those sounds with silence.
    pub fn silence_sounds(&mut self, names: Vec<String>) {
        let root = self.assets_folder();
        let plan =
            move |edit: &mut FileEdit| names.iter().try_for_each(|name| set(edit, &root, name, Some(("wav", SILENCE))));
        self.change_files("Silence sounds".into(), plan, |_, ()| {});
    }

    /// Deletes the game's own file of that sound.
    pub fn restore_sound(&mut self, name: String) {
        let (label, root) = (format!("Restore sound “{name}”"), self.assets_folder());
        self.change_files(label, move |edit| set(edit, &root, &name, None), |_, ()| {});
    }
}
