//! A file of the designer's on its way into the game's assets.

use std::{
    fs,
    path::{Path, PathBuf},
};

use ledge_format::{Name, limits, schema::Meaning};
use ledge_project::{Asset, AssetFault, Assets, FileError, Picture, holds};
use ledge_render::Font;

use crate::{
    names,
    session::{file_edit::FileEdit, loading::spelled_out},
};

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A picture or an animation.
    Image,
    /// A font.
    Font,
    /// Music or a sound effect.
    Sound,
}

impl FileKind {
    /// The kind of file that a text of that meaning names.
    pub fn named_by(meaning: Meaning) -> Self {
        match meaning {
            Meaning::Font => Self::Font,
            Meaning::Music => Self::Sound,
            _ => Self::Image,
        }
    }

    /// The endings of such files.
    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Image => &["png", "aseprite", "ase"],
            Self::Font => &["ttf", "otf"],
            Self::Sound => &["ogg", "wav"],
        }
    }

    /// What such files are called, to follow "a".
    pub fn name(self) -> &'static str {
        match self {
            Self::Image => "PNG or Aseprite file",
            Self::Font => "TrueType or OpenType font",
            Self::Sound => "WAV or Ogg Vorbis file",
        }
    }

    /// The folder of assets that such a file is copied to for a field of a form.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Image => "pictures",
            Self::Font => "fonts",
            Self::Sound => "music",
        }
    }

    /// The ending of `path` in small letters, if it is one of this kind's.
    pub fn ending_of(self, path: &Path) -> Option<&'static str> {
        self.endings().iter().copied().find(|ending| names::has_ending(path, ending))
    }

    fn check(self, bytes: &[u8]) -> Result<(), AssetFault> {
        match self {
            Self::Image => Picture::decode(bytes).map(drop),
            Self::Font => Font::check(bytes),
            Self::Sound => ledge_stage::sound::check(bytes),
        }
    }
}

/// A file that Ledge can read.
pub(in crate::session) struct OwnFile {
    pub path: PathBuf,
    pub ending: &'static str,
    pub bytes: Vec<u8>,
}

impl OwnFile {
    pub fn read(path: PathBuf, kind: FileKind) -> Result<Self, FileError> {
        let cannot_read = |error| FileError::new(&path, format!("cannot read it: {error}"));
        let file = fs::metadata(&path).map_err(cannot_read)?;
        let Some(ending) = kind.ending_of(&path).filter(|_| file.is_file()) else {
            return Err(FileError::new(&path, format!("this is not a {}", kind.name())));
        };
        if file.len() > limits::FILE_BYTES {
            return Err(FileError::new(&path, limits::Exceeded::FileBytes));
        }
        let bytes = fs::read(&path).map_err(cannot_read)?;
        kind.check(&bytes).map_err(|fault| FileError::new(&path, fault))?;
        Ok(Self { path, ending, bytes })
    }

    /// Gives it a name among the assets, which lie in `root`. Unless it is there already, it is copied into `folder`,
    /// under a name that no other file has.
    pub fn place(
        &self,
        folder: &str,
        (assets, root): (&Assets, &Path),
        edit: &mut FileEdit,
    ) -> Result<Name, FileError> {
        self.place_as(&format!("{folder}/{}", names::slug(&names::stem(&self.path))), (assets, root), edit)
    }

    /// The same, under a name that is `wanted` and its ending, or like that.
    pub fn place_as(
        &self,
        wanted: &str,
        (assets, root): (&Assets, &Path),
        edit: &mut FileEdit,
    ) -> Result<Name, FileError> {
        if let Ok(own) = spelled_out(&self.path).strip_prefix(root) {
            return Ok(own.to_string_lossy().replace('\\', "/").into());
        }
        let name = |stem: &str| format!("{stem}.{}", self.ending);
        let is_taken = |stem: &str| {
            let path = root.join(name(stem));
            edit.touches(&path) || ((assets.exists(&name(stem)) || path.exists()) && !holds(&path, &self.bytes))
        };
        let name = name(&names::unused(wanted, "-", is_taken));
        edit.write(root.join(&name), &self.bytes).map(|()| name.into())
    }
}
