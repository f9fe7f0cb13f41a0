//! Writing files into the kind of archive that a system's users expect.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
    time::UNIX_EPOCH,
};

use flate2::{Compression, write::GzEncoder};
use zip::{ZipWriter, write::SimpleFileOptions};

pub struct Entry {
    name: String,
    contents: Vec<u8>,
    mode: u32,
}

impl Entry {
    pub fn file(name: &str, contents: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), contents: contents.into(), mode: 0o644 }
    }

    pub fn program(name: &str, contents: impl Into<Vec<u8>>) -> Self {
        Self { mode: 0o755, ..Self::file(name, contents) }
    }
}

pub fn write_tar(file: &Path, folder: &str, entries: &[Entry]) -> io::Result<()> {
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(file)?, Compression::default()));
    for entry in entries {
        let mut header = tar::Header::new_gnu();
        header.set_size(entry.contents.len() as u64);
        header.set_mode(entry.mode);
        header.set_mtime(UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
        archive.append_data(&mut header, format!("{folder}/{}", entry.name), entry.contents.as_slice())?;
    }
    archive.into_inner()?.finish().map(drop)
}

pub fn write_zip(file: &Path, folder: &str, entries: &[Entry]) -> io::Result<()> {
    let mut archive = ZipWriter::new(File::create(file)?);
    for entry in entries {
        archive.start_file(
            format!("{folder}/{}", entry.name),
            SimpleFileOptions::default().unix_permissions(entry.mode),
        )?;
        archive.write_all(&entry.contents)?;
    }
    archive.finish()?;
    Ok(())
}
