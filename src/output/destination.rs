//! Where results go: standard output, a device, or a file that takes its name once complete.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::Put;
use super::staging::Staging;
use crate::system::os::{self, Identity, RegularFile};
use crate::system::{Error, Result, shown_path};

/// An output with no buffer, since callers write large pieces. If it is dropped unfinished, it
/// leaves no trace.
pub(crate) struct Destination {
    name: String,
    file: File,
    pub(super) is_standard_output: bool,
    is_terminal: bool,
    staging: Option<Staging>,
    /// The regular file that is written to, or will be replaced.
    identity: Option<Identity>,
}

impl Destination {
    /// Opens a path, or standard output for `None` or `-`. It refuses any of the `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[Identity]) -> Result<Destination> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or("standard output".into(), shown_path);
        let cannot_write = |cause| Error::io("write", &name, cause);
        let in_place = path.map_or_else(|| os::standard_output().map(Some), os::open_in_place);
        let in_place = in_place.map_err(cannot_write)?;
        let older = in_place.as_ref().map_or_else(|| RegularFile::at(path?).ok()?, RegularFile::of);
        let identity = older.map(|file| file.identity);
        if identity.is_some_and(|identity| inputs.contains(&identity)) {
            return Err(Error::usage(format!("{name} is both an input and the output")));
        }
        let (file, staging) = match in_place {
            Some(file) => (file, None),
            None => Staging::begin(path.expect("standard output is written in place"))
                .map(|(file, staging)| (file, Some(staging)))
                .map_err(cannot_write)?,
        };
        let (is_standard_output, is_terminal) = (path.is_none(), file.is_terminal());
        Ok(Destination { name, file, is_standard_output, is_terminal, staging, identity })
    }

    /// Says whether what is written can be seen at once.
    pub fn is_live(&self) -> bool {
        self.staging.is_none()
    }

    pub fn is_regular_file(&self) -> bool {
        self.staging.is_some() || self.identity.is_some()
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn is_same_file_as(&self, other: &Destination) -> bool {
        let stagings = self.staging.as_ref().zip(other.staging.as_ref());
        self.identity.is_some() && self.identity == other.identity
            || stagings.is_some_and(|(one, other)| one.has_same_target_as(other))
    }

    /// Gives the file its name.
    pub fn finish(self) -> Result<()> {
        let finished = self.staging.map_or(Ok(()), |staging| staging.finish(self.file));
        finished.map_err(|cause| Error::io("write", &self.name, cause))
    }
}

impl Put for Destination {
    fn put(&self, bytes: &[u8]) -> Result<()> {
        let written = if self.is_standard_output && self.is_terminal {
            // The standard library knows how to give UTF-8 to a Windows console.
            io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())
        } else {
            (&self.file).write_all(bytes)
        };
        written.map_err(|cause| Error::io("write", &self.name, cause))
    }
}
