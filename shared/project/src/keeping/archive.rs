//! Earlier versions of levels, as ordinary files in a folder for each level.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use ledge_format::text::fingerprint;

use crate::{FileError, files::read_bytes, holds, save};

/// Names the level whose versions a folder holds.
const ORIGIN: &str = "path.txt";

/// Why a version was kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The editor saved it.
    Saved,
    /// The editor saved over it.
    Replaced,
    /// The level was deleted.
    Deleted,
    /// It was unsaved work that the designer let go.
    Discarded,
}

impl Reason {
    const WORDS: [(Self, &str); 4] = [
        (Self::Saved, "saved"),
        (Self::Replaced, "replaced"),
        (Self::Deleted, "deleted"),
        (Self::Discarded, "discarded"),
    ];

    /// It in one word.
    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize].1
    }
}

/// One earlier version of a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    /// The file that holds it.
    pub copy: PathBuf,
    /// When it was kept.
    pub when: SystemTime,
    /// Why.
    pub reason: Reason,
}

impl Version {
    fn at(copy: PathBuf) -> Option<Self> {
        let (millis, word) = copy.file_name()?.to_str()?.strip_suffix(".ron")?.split_once('-')?;
        let (reason, _) = Reason::WORDS.into_iter().find(|(_, known)| *known == word)?;
        Some(Self { when: UNIX_EPOCH.checked_add(Duration::from_millis(millis.parse().ok()?))?, reason, copy })
    }
}

/// The earlier versions of every level that this user has edited.
#[derive(Clone, Debug)]
pub struct Archive {
    /// Where they lie.
    pub folder: PathBuf,
    /// The most bytes that they take in all. The oldest go first, and the newest always stays.
    pub most_bytes: u64,
    /// The most versions of one level.
    pub most_versions: usize,
}

impl Archive {
    /// An archive in `folder`, of 256 MiB and 200 versions of each level.
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, most_bytes: 256 << 20, most_versions: 200 }
    }

    fn folder_of(&self, level: &Path) -> PathBuf {
        let stem: String = level.file_stem().unwrap_or_default().to_string_lossy().chars().take(40).collect();
        // On Windows one path can be spelt with either kind of slash.
        let level: PathBuf = level.components().collect();
        self.folder.join(format!("{stem}-{}", fingerprint(&level.to_string_lossy())))
    }

    /// Keeps what the file at `level` holds now, if there is one.
    pub fn keep_file(&self, level: &Path, reason: Reason) -> Result<(), FileError> {
        if level.is_file() { self.keep(level, &read_bytes(level)?, reason) } else { Ok(()) }
    }

    /// Keeps `contents` as a version of the level at that path, unless it is the latest already.
    pub fn keep(&self, level: &Path, contents: &[u8], reason: Reason) -> Result<(), FileError> {
        let latest = self.versions(level).into_iter().next();
        if reason != Reason::Deleted && latest.as_ref().is_some_and(|latest| holds(&latest.copy, contents)) {
            return Ok(());
        }
        // The order of versions must survive a clock that stands still or is set back.
        let when = latest.map_or(UNIX_EPOCH, |latest| latest.when + Duration::from_millis(1)).max(SystemTime::now());
        let (folder, millis) = (self.folder_of(level), when.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis());
        save(&folder.join(ORIGIN), level.to_string_lossy().as_bytes())?;
        save(&folder.join(format!("{millis}-{}.ron", reason.word())), contents)
    }

    /// The versions of the level at that path, the latest first.
    pub fn versions(&self, level: &Path) -> Vec<Version> {
        versions_in(&self.folder_of(level))
    }

    /// The levels under `folder` that have versions but no file, each with its latest version.
    pub fn deleted_under(&self, folder: &Path) -> Vec<(PathBuf, Version)> {
        let origins = entries(&self.folder)
            .filter_map(|kept| Some((PathBuf::from(fs::read_to_string(kept.join(ORIGIN)).ok()?), kept)));
        let gone = origins.filter(|(level, _)| level.starts_with(folder) && !level.exists());
        let mut deleted: Vec<_> =
            gone.filter_map(|(level, kept)| Some((level, versions_in(&kept).into_iter().next()?))).collect();
        deleted.sort_by_key(|(_, version)| std::cmp::Reverse(version.when));
        deleted
    }

    /// Has a level's versions follow its file to a new name.
    pub fn follow_rename(&self, old: &Path, new: &Path) -> Result<(), FileError> {
        let (versions, folder) = (self.versions(old), self.folder_of(new));
        if old == new || versions.is_empty() {
            return Ok(());
        }
        save(&folder.join(ORIGIN), new.to_string_lossy().as_bytes())?;
        let follow = |copy: &Path| fs::rename(copy, folder.join(copy.file_name().unwrap_or_default()));
        versions.iter().try_for_each(|version| {
            follow(&version.copy).map_err(|error| FileError::io(&version.copy, "move it", &error))
        })
    }

    /// Deletes what is over the limits.
    pub fn prune(&self) {
        let mut all = Vec::new();
        for kept in entries(&self.folder) {
            let mut versions = versions_in(&kept);
            versions
                .drain(self.most_versions.min(versions.len())..)
                .for_each(|version| drop(fs::remove_file(version.copy)));
            all.append(&mut versions);
        }
        all.sort_by_key(|version| std::cmp::Reverse(version.when));
        let mut bytes = 0;
        for (index, version) in all.iter().enumerate() {
            bytes += fs::metadata(&version.copy).map_or(0, |file| file.len());
            if bytes > self.most_bytes && index > 0 {
                let _ = fs::remove_file(&version.copy);
            }
        }
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn versions_in(folder: &Path) -> Vec<Version> {
    let mut versions: Vec<_> = entries(folder).filter_map(Version::at).collect();
    versions.sort_by_key(|version| std::cmp::Reverse(version.when));
    versions
}
