//! Names and opens what boards are read from: a file, a folder of parts, or a stream.

use std::fs::{DirEntry, File};
use std::io::{self, IsTerminal, Seek};
use std::path::{Path, PathBuf};

use alphanumeric_sort::compare_str;

use super::bytes::{AnyReader, ByteSource, MappedFile, Stream, decompressed};
use super::origin::Origin;
use crate::system::os::RegularFile;
use crate::system::{Error, Result, shown_path};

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
        let (Input::Path(folder), name) = (&self, self.name()) else { return Ok(vec![self]) };
        if !folder.is_dir() {
            return Ok(vec![self]);
        }
        let mut parts = Vec::new();
        let none = "it is a folder with no *.parquet files; name other files, as in FOLDER/*";
        match add_parts(folder, &mut parts) {
            Ok(()) if parts.is_empty() => Err(Error::io("read", &name, io::Error::other(none))),
            outcome => outcome.map(|()| parts).map_err(|cause| Error::io("read", &name, cause)),
        }
    }

    /// Opens the input, and says too whether it is a pipe. `origin` learns of a regular file.
    pub fn open(
        self,
        origin: &mut Origin,
        may_map: bool,
    ) -> io::Result<(Box<dyn ByteSource>, bool)> {
        let mut file = match self {
            Input::Path(path) => File::open(path)?,
            Input::File(file, _) => file,
            Input::Reader(reader) => return Ok((Box::new(Stream::new(reader, false)?), true)),
        };
        let name = origin.name.to_lowercase();
        let is_named = |extensions: &[&str]| extensions.iter().any(|it| name.ends_with(it));
        let position = file.stream_position().ok();
        if let Some(RegularFile { len, .. }) = RegularFile::of(&file) {
            let is_compressed = is_named(&[".gz", ".zst"]);
            if len == 0 && (is_compressed || is_named(&[".tmb", ".parquet"])) {
                return Err(io::Error::other("it is empty, which no file of its format is"));
            }
            origin.file = Some((file.try_clone()?, file.metadata()?));
            origin.size = (!is_compressed && position == Some(0)).then_some(len);
            if may_map
                && !is_compressed
                && let Some(mapped) = MappedFile::of(&file)
            {
                return Ok((Box::new(mapped), false));
            }
        }
        // A device such as /dev/null can seek, and a pipe cannot.
        let is_terminal = file.is_terminal();
        let is_pipe =
            origin.file.is_none() && !is_terminal && (position.is_none() || cfg!(windows));
        Ok((Box::new(Stream::new(decompressed(&name, Box::new(file))?, is_terminal)?), is_pipe))
    }
}

/// Spark and Dask begin the names of other files and folders with `_` or `.`.
fn add_parts(folder: &Path, parts: &mut Vec<Input>) -> io::Result<()> {
    let mut entries = folder.read_dir()?.collect::<io::Result<Vec<_>>>()?;
    // Numbers sort by their values, so that `part.2` comes before `part.10`.
    let name = |entry: &DirEntry| entry.file_name().to_string_lossy().into_owned();
    entries.sort_by(|one, other| compare_str(name(one), name(other)));
    for entry in entries {
        let name = name(&entry).to_lowercase();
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
