//! What boards are read from: a file, a folder of parts, or a stream.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::bytes::{Compression, OpenInput};
use crate::system::error::{Error, Result};
use crate::system::os::RegularFile;
use crate::system::text::shown_path;

pub(crate) enum Input {
    Path(PathBuf),
    /// A file that is open already, such as standard input, and what to call it.
    File(File, &'static str),
    Reader(Box<dyn Read + Send>),
}

impl Input {
    pub fn is_regular_file(&self) -> bool {
        match self {
            Input::Path(path) => matches!(RegularFile::at(path), Ok(Some(_))),
            Input::File(file, _) => RegularFile::of(file).is_some(),
            Input::Reader(_) => false,
        }
    }

    /// Safe to show.
    pub fn name(&self) -> String {
        match self {
            Input::Path(path) => shown_path(path),
            Input::File(_, name) => (*name).into(),
            Input::Reader(_) => "<input>".into(),
        }
    }

    /// A folder stands for the Parquet files in it, and any other input for itself.
    pub fn parts(self) -> Result<Vec<Input>> {
        match &self {
            Input::Path(path) if path.is_dir() => {
                let parts = parts_in(path).map_err(|it| Error::io("read", &self.name(), it))?;
                Ok(parts.into_iter().map(Input::Path).collect())
            }
            _ => Ok(vec![self]),
        }
    }

    pub(super) fn open(self) -> io::Result<OpenInput> {
        let (_, compression) = Compression::split_name(&self.name());
        match (self, compression) {
            (Input::Path(path), None) => File::open(path).map(OpenInput::File),
            (Input::Path(path), Some(compression)) => {
                compression.decompress(Box::new(File::open(path)?)).map(OpenInput::Reader)
            }
            (Input::File(file, _), _) => Ok(OpenInput::File(file)),
            (Input::Reader(reader), _) => Ok(OpenInput::Reader(reader)),
        }
    }
}

/// In the order of their names. Spark and Dask begin the names of other files with `_` or `.`.
fn parts_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut parts = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if name.ends_with(".parquet") && !name.starts_with(['_', '.']) {
            parts.push(entry.path());
        }
    }
    if parts.is_empty() {
        let cause = "it is a folder with no *.parquet files; name other files, as in FOLDER/*";
        return Err(io::Error::other(cause));
    }
    parts.sort();
    Ok(parts)
}
