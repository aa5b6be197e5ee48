//! Names and opens what boards are read from: a file, a folder of parts, or a stream.

use std::fs::{DirEntry, File};
use std::io::{self, IsTerminal, Seek};
use std::path::{Path, PathBuf};

use super::bytes::{AnyReader, OpenInput, decompressed};
use super::origin::Origin;
use crate::system::error::{Error, Result};
use crate::system::os::RegularFile;
use crate::system::text::shown_path;

pub(crate) enum Input {
    Path(PathBuf),
    /// A file that is open already, such as standard input, and what to call it.
    File(File, &'static str),
    Reader(AnyReader),
}

impl Input {
    pub fn is_regular_file(&self) -> bool {
        match self {
            Input::Path(path) => matches!(RegularFile::at(path), Ok(Some(_))),
            Input::File(file, _) => RegularFile::of(file).is_some(),
            Input::Reader(_) => false,
        }
    }

    /// Gives the name as it is safe to show.
    pub fn name(&self) -> String {
        match self {
            Input::Path(path) => shown_path(path),
            Input::File(_, name) => (*name).into(),
            Input::Reader(_) => "<input>".into(),
        }
    }

    /// Gives the Parquet files below a folder, in order. Any other input stands for itself.
    pub fn parts(self) -> Result<Vec<Input>> {
        let mut parts = Vec::new();
        match &self {
            Input::Path(path) if path.is_dir() => add_parts(path, &mut parts),
            _ => return Ok(vec![self]),
        }
        .map_err(|cause| Error::io("read", &self.name(), cause))?;
        if parts.is_empty() {
            let cause = "it is a folder with no *.parquet files; name other files, as in FOLDER/*";
            return Err(Error::io("read", &self.name(), io::Error::other(cause)));
        }
        Ok(parts)
    }

    /// Opens the input, and says too whether it is a pipe. `origin` gets the file to watch.
    pub(super) fn open(self, origin: &mut Origin) -> io::Result<(OpenInput, bool)> {
        let mut file = match self {
            Input::Path(path) => File::open(path)?,
            Input::File(file, _) => file,
            Input::Reader(reader) => return Ok((OpenInput::Reader(reader), true)),
        };
        let name = origin.name.to_lowercase();
        let is_named = |extensions: &[&str]| extensions.iter().any(|it| name.ends_with(it));
        let regular = RegularFile::of(&file);
        if let Some(RegularFile { len, .. }) = regular {
            if len == 0 && is_named(&[".tmb", ".parquet", ".gz", ".zst"]) {
                return Err(io::Error::other("it is empty, which no file of its format is"));
            }
            origin.file = Some((file.try_clone()?, file.metadata()?));
        }
        // A device such as /dev/null can seek, and a pipe cannot.
        let is_device = file.is_terminal() || cfg!(unix) && file.stream_position().is_ok();
        let input = match is_named(&[".gz", ".zst"]) {
            true => OpenInput::Reader(decompressed(&name, Box::new(file))?),
            false => OpenInput::File(file),
        };
        Ok((input, regular.is_none() && !is_device))
    }
}

/// Spark and Dask begin the names of other files and folders with `_` or `.`.
fn add_parts(folder: &Path, parts: &mut Vec<Input>) -> io::Result<()> {
    let mut entries = folder.read_dir()?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_cached_key(|entry| (with_padded_numbers(entry), entry.file_name()));
    for entry in entries {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        // Links are followed. A circle of them ends in the system's error.
        match entry.path().metadata() {
            _ if name.starts_with(['_', '.']) => {}
            Ok(found) if found.is_dir() => add_parts(&entry.path(), parts)?,
            _ if name.ends_with(".parquet") => parts.push(Input::Path(entry.path())),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
    Ok(())
}

/// Gives the name with zeros before each run of digits, so that `part.2` sorts before `part.10`.
fn with_padded_numbers(entry: &DirEntry) -> Vec<u8> {
    let name = entry.file_name();
    let mut padded = Vec::new();
    for run in name.as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        let zeros = if run[0].is_ascii_digit() { 40usize.saturating_sub(run.len()) } else { 0 };
        padded.extend([b'0'].repeat(zeros).iter().chain(run));
    }
    padded
}
