//! What boards are read from.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use crate::os::RegularFile;
use crate::text::shown_path;

pub(crate) enum Input {
    Path(PathBuf),
    /// A file that is open already, such as standard input, and what to call it.
    File(File, &'static str),
    Reader(Box<dyn Read + Send>),
}

pub(in crate::input) enum OpenInput {
    File(File),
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

    pub(in crate::input) fn open(self) -> io::Result<OpenInput> {
        match self {
            Input::Path(path) if path.is_dir() => {
                Err(io::Error::other("it is a folder; name the files in it, as in FOLDER/*"))
            }
            Input::Path(path) => File::open(path).map(OpenInput::File),
            Input::File(file, _) => Ok(OpenInput::File(file)),
            Input::Reader(reader) => Ok(OpenInput::Reader(reader)),
        }
    }
}
