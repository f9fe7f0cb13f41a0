//! Reading and saving single files.

use std::{
    borrow::Cow,
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;
use ledge_format::{Game, Level, ReadError, limits, text};

use crate::FileError;

/// Reads a whole file, unless it is past the limit.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let cannot_read = |error| FileError::io(path, "read it", &error);
    let too_large = || FileError::new(path, limits::Exceeded::FileBytes);
    let file = File::open(path).map_err(cannot_read)?;
    let length = file.metadata().map_err(cannot_read)?.len();
    if length > limits::FILE_BYTES {
        return Err(too_large());
    }
    // A pipe does not know its length.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(cannot_read)?;
    if bytes.len() as u64 > limits::FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// Reads a text file and hands it to `parse`.
pub fn load<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, ReadError>) -> Result<T, FileError> {
    parse_bytes(path, &read_bytes(path)?, parse)
}

fn parse_bytes<T>(path: &Path, bytes: &[u8], parse: impl FnOnce(&str) -> Result<T, ReadError>) -> Result<T, FileError> {
    text::decode(bytes).and_then(|text| parse(&text)).map_err(|error| FileError::in_text(path, error))
}

/// Reads a level of `game`, and gives its canonical text.
pub fn reformat_level(path: &Path, game: &Game) -> Result<String, FileError> {
    let bytes = read_bytes(path)?;
    Ok(parse_bytes(path, &bytes, |text| Level::parse(text, game))?.to_text_in(game, bytes))
}

/// Reads a text file, in any encoding that Ledge accepts.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    text::decode(&read_bytes(path)?).map(Cow::into_owned).map_err(|error| FileError::in_text(path, error))
}

/// Reads a level of `game`.
pub fn load_level(path: &Path, game: &Game) -> Result<Level, FileError> {
    load(path, |text| Level::parse(text, game))
}

/// Whether the file holds exactly `contents`.
pub fn holds(path: &Path, contents: &[u8]) -> bool {
    let same_length = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == contents.len() as u64);
    same_length && fs::read(path).is_ok_and(|bytes| bytes == contents)
}

/// Gives the file these contents, whole or not at all, making its folder if need be. Its permissions
/// and a symbolic link to it survive, and a file that already holds them is not touched.
pub fn save(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    if contents.len() as u64 > limits::FILE_BYTES {
        return Err(FileError::new(path, format!("cannot save it: {}", limits::Exceeded::FileBytes)));
    }
    if holds(path, contents) {
        return Ok(());
    }
    replace(path, contents).map_err(|error| FileError::io(path, "save it", &error))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    match fs::metadata(path) {
        // Renaming over a device or a pipe would destroy it.
        Ok(existing) if !existing.is_file() => return fs::write(path, contents),
        Ok(existing) if existing.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(_) => {}
        Err(_) => path.parent().map_or(Ok(()), fs::create_dir_all)?,
    }
    // An atomic write would replace a symbolic link rather than the file that it leads to.
    let mut file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
    file.write_all(contents)?;
    file.commit()
}
