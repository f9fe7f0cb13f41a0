//! A folder that players run with nothing else.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use ledge_project::{FileError, Project, installation::PACKED_GAME, resolved};
use walkdir::WalkDir;

use crate::{Inspection, LICENCES_FILE, Runtime};

/// Where within a game's folder it is packed unless the designer says otherwise. A new game has git ignore it.
pub(crate) const PACK_FOLDER: &str = "packed";
/// Lies in a packed game, and tells it from somebody's own folder of the same name.
const MARK: &str = ".packed";
/// What a pack consists of. Anything else in its folder is the designer's, and stays.
const PARTS: [&str; 4] = [PACKED_GAME, "play", "play.exe", LICENCES_FILE];
const OWN_LICENCE: &str = include_str!("../../../LICENSE-MIT");

/// How far packing has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// So many of so many levels are checked.
    Checking(usize, usize),
    /// So many of so many files are copied.
    Copying(usize, usize),
}

/// A finished pack.
#[derive(Debug)]
pub struct Packed {
    /// What players start.
    pub program: PathBuf,
    /// Its levels, and any warnings.
    pub inspection: Inspection,
}

/// Why there is no new pack. An earlier one is as it was.
#[derive(Debug)]
pub enum PackError {
    /// The game has these errors.
    Unfit(Vec<FileError>),
    /// A file could not be read or written.
    File(FileError),
    /// It was told to stop.
    Cancelled,
}

impl From<FileError> for PackError {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

/// The folder to offer for a game's pack.
pub fn usual_pack_folder(project: &Project) -> PathBuf {
    project.root().join(PACK_FOLDER)
}

/// Checks a game and packs it into `folder`, in place of an earlier pack. It stops when `go_on` says no.
pub fn pack(
    project: &Project,
    runtime: &Runtime,
    folder: &Path,
    go_on: &dyn Fn(Stage) -> bool,
) -> Result<Packed, PackError> {
    if !project.is_game() {
        return Err(FileError::new(project.root(), "only a game can be packed, and there is no game.ron here").into());
    }
    refuse_if_used(project, folder)?;
    let inspection = Inspection::of(project, &|done, all| go_on(Stage::Checking(done, all)))?;
    let mut inspection = inspection.ok_or(PackError::Cancelled)?;
    if !inspection.errors.is_empty() {
        return Err(PackError::Unfit(inspection.errors));
    }
    let mut files = asset_files(project)?;
    files.extend(inspection.levels.iter().cloned().chain([project.game_file()]));

    // The pack is made aside, so that a failure leaves nothing half done.
    let cannot_write = |error| FileError::io(folder, "write to it", &error);
    fs::create_dir_all(folder).map_err(cannot_write)?;
    let aside = tempfile::tempdir_in(folder).map_err(cannot_write)?;
    let game = aside.path().join(PACKED_GAME);
    for (done, file) in files.iter().enumerate() {
        if !go_on(Stage::Copying(done, files.len())) {
            return Err(PackError::Cancelled);
        }
        let within = file.strip_prefix(project.root()).unwrap_or(file);
        copy(file, &game.join(within)).map_err(|error| FileError::io(file, "copy it", &error))?;
    }
    let (name, program) = runtime.for_players();
    let licences = runtime.licences().unwrap_or(OWN_LICENCE.as_bytes());
    fs::write(game.join(MARK), "")
        .and_then(|()| fs::write(aside.path().join(LICENCES_FILE), licences))
        .and_then(|()| write_program(&aside.path().join(name), &program))
        .and_then(|()| swap_in(aside.path(), folder))
        .map_err(cannot_write)?;

    if runtime.licences().is_none() {
        let cause = "it holds Ledge's licence alone. Before you publish, pack with the runtime of Ledge's archive, \
                     which brings the licences of its dependencies";
        inspection.warnings.push(FileError::new(&folder.join(LICENCES_FILE), cause));
    }
    Ok(Packed { program: folder.join(name), inspection })
}

fn refuse_if_used(project: &Project, folder: &Path) -> Result<(), FileError> {
    let (real, root) = (resolved(folder), resolved(project.root()));
    let is_within = |part: PathBuf| real.starts_with(resolved(&part));
    if real == root || root.starts_with(real.join(PACKED_GAME)) {
        return Err(FileError::new(folder, "the game itself lies here: pack it into another folder"));
    }
    if is_within(project.levels_folder()) || is_within(project.assets_folder()) {
        return Err(FileError::new(folder, "a pack cannot lie among the game's levels or assets"));
    }
    let is_pack = folder.join(PACKED_GAME).join(MARK).is_file();
    match PARTS.iter().map(|part| folder.join(part)).find(|part| !is_pack && part.symlink_metadata().is_ok()) {
        Some(part) => Err(FileError::new(&part, "this is not from an earlier pack, so it is not replaced")),
        None => Ok(()),
    }
}

/// The game's own assets, without hidden files and the editor's stamps.
fn asset_files(project: &Project) -> Result<Vec<PathBuf>, FileError> {
    let folder = project.assets_folder();
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let is_wanted = |entry: &walkdir::DirEntry| {
        !entry.file_name().as_encoded_bytes().starts_with(b".") && entry.path() != folder.join("stamps")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(&folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let entry = entry.map_err(|error| FileError::new(error.path().unwrap_or(&folder), &error))?;
        // A link that leads elsewhere would publish whatever lies there.
        project.confine(entry.path())?;
        files.extend(entry.file_type().is_file().then(|| entry.into_path()));
    }
    Ok(files)
}

/// Unlike `fs::copy`, this leaves permissions behind: a private or read-only file must not stay so.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    io::copy(&mut fs::File::open(from)?, &mut fs::File::create(to)?).map(drop)
}

fn write_program(file: &Path, program: &[u8]) -> io::Result<()> {
    fs::write(file, program)?;
    #[cfg(unix)]
    fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(())
}

/// Moves the parts in `aside` to `folder`, and the earlier ones there to be deleted with `aside`.
fn swap_in(aside: &Path, folder: &Path) -> io::Result<()> {
    for part in PARTS {
        let (new, place) = (aside.join(part), folder.join(part));
        if place.symlink_metadata().is_ok() {
            fs::rename(&place, aside.join(format!("earlier-{part}")))?;
        }
        if new.exists() {
            fs::rename(new, place)?;
        }
    }
    Ok(())
}
