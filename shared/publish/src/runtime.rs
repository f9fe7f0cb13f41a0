//! The program that a packed game is played with: this system's, or another's from its archive.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use flate2::read::GzDecoder;
use ledge_project::{FileError, installation};

/// The file, beside the programs, that holds their licences and those of their dependencies.
pub const LICENCES_FILE: &str = "licences.txt";
/// The file, beside the programs in an archive, that holds their version.
const VERSION_FILE: &str = "version.txt";
/// No part of a real archive is nearly this large.
const MOST_BYTES: u64 = 256 << 20;
/// Where a Windows program's header says that it is, and where in that header its subsystem stands.
const PE_HEADER_POINTER: usize = 0x3c;
const PE_SUBSYSTEM: usize = 0x5c;
const WINDOWED_SUBSYSTEM: u8 = 2;

/// `ledge-play` for one system.
#[derive(Default)]
pub struct Runtime {
    program: Vec<u8>,
    licences: Option<Vec<u8>>,
    version: Option<Vec<u8>>,
}

impl Runtime {
    /// The one that is installed beside this program.
    pub fn installed() -> Result<Self, FileError> {
        let file = installation::program("ledge-play");
        let program = fs::read(&file).map_err(|error| {
            FileError::new(&file, format!("the game's runtime should lie beside this program: {error}"))
        })?;
        Ok(Self { program, licences: fs::read(file.with_file_name(LICENCES_FILE)).ok(), version: None })
    }

    /// The one in Ledge's `.zip` or `.tar.gz` archive for some system, or in the folder unpacked from that.
    pub fn from_archive(archive: &Path) -> Result<Self, FileError> {
        let mut runtime = Self::default();
        runtime.read(archive).map_err(|error| FileError::io(archive, "read it as an archive of Ledge", &error))?;
        let version = String::from_utf8_lossy(runtime.version.as_deref().unwrap_or_default());
        let (theirs, ours) = (version.trim(), env!("CARGO_PKG_VERSION"));
        if runtime.program.is_empty() || theirs.is_empty() {
            let cause = format!("this is no archive of Ledge, which would hold ledge-play and {VERSION_FILE}");
            Err(FileError::new(archive, cause))
        } else if theirs != ours {
            // Another version could refuse the game's files, or play them otherwise than they were proven.
            Err(FileError::new(archive, format!("it holds Ledge {theirs:?}, but this is {ours}: use the same version")))
        } else {
            Ok(runtime)
        }
    }

    fn read(&mut self, archive: &Path) -> io::Result<()> {
        if archive.is_dir() {
            let mut files = fs::read_dir(archive)?.flatten().map(|entry| entry.path()).filter(|path| path.is_file());
            files.try_for_each(|file| self.take(&file, File::open(&file)?))
        } else if archive.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
            let mut zip = zip::ZipArchive::new(File::open(archive)?)?;
            (0..zip.len()).try_for_each(|index| {
                let entry = zip.by_index(index)?;
                self.take(&entry.enclosed_name().unwrap_or_default(), entry)
            })
        } else {
            tar::Archive::new(GzDecoder::new(File::open(archive)?)).entries()?.try_for_each(|entry| {
                let entry = entry?;
                let path = entry.path()?.into_owned();
                self.take(&path, entry)
            })
        }
    }

    /// Keeps one file of an archive if it is of use. Its path is only looked at, never written to.
    fn take(&mut self, path: &Path, contents: impl Read) -> io::Result<()> {
        let bytes = match path.file_name().and_then(|name| name.to_str()) {
            Some("ledge-play" | "ledge-play.exe") => &mut self.program,
            Some(LICENCES_FILE) => self.licences.insert(Vec::new()),
            Some(VERSION_FILE) => self.version.insert(Vec::new()),
            _ => return Ok(()),
        };
        bytes.clear();
        match contents.take(MOST_BYTES).read_to_end(bytes)? as u64 {
            MOST_BYTES => Err(io::Error::other(format!("{} is over {} MiB", path.display(), MOST_BYTES >> 20))),
            _ => Ok(()),
        }
    }

    /// The licences of its dependencies. A build from source has none beside it.
    pub(crate) fn licences(&self) -> Option<&[u8]> {
        self.licences.as_deref()
    }

    /// The name and bytes of the program that players start.
    pub(crate) fn for_players(&self) -> (&'static str, Vec<u8>) {
        let mut program = self.program.clone();
        let Some(subsystem) = self.windows_subsystem() else { return ("play", program) };
        // `ledge-play` needs a console for its flags, but players would see it as a second window.
        program[subsystem] = WINDOWED_SUBSYSTEM;
        ("play.exe", program)
    }

    fn windows_subsystem(&self) -> Option<usize> {
        let pointer = self.program.strip_prefix(b"MZ").and(self.program.get(PE_HEADER_POINTER..))?.first_chunk()?;
        let header = u32::from_le_bytes(*pointer) as usize;
        let is_header = self.program.get(header..=header + PE_SUBSYSTEM)?.starts_with(b"PE\0\0");
        is_header.then_some(header + PE_SUBSYSTEM)
    }
}
