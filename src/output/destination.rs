//! Where results go: standard output, a device, or a file that takes its name once complete.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::staging::Staging;
use crate::system::error::{Error, Result};
use crate::system::os::{self, Identity, RegularFile};
use crate::system::text::shown_path;

/// Unbuffered: callers write in large pieces. Dropped unfinished, it leaves no trace.
pub(crate) struct Destination {
    name: String,
    file: File,
    is_standard_output: bool,
    is_terminal: bool,
    staging: Option<Staging>,
    /// The regular file that is written to, or will be replaced.
    identity: Option<Identity>,
}

impl Destination {
    /// Standard output for `None` or `-`. It refuses to be one of the `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[Identity]) -> Result<Destination> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or("standard output".into(), shown_path);
        let refuse_input = |file: Option<RegularFile>| match file.map(|file| file.identity) {
            Some(identity) if inputs.contains(&identity) => {
                Err(Error::usage(format!("{name} is both an input and the output")))
            }
            identity => Ok(identity),
        };
        let cannot_write = |cause| Error::io("write", &name, cause);
        let in_place = path.map_or_else(|| os::standard_output().map(Some), os::open_in_place);
        let (file, staging, identity) = match (in_place.map_err(cannot_write)?, path) {
            (Some(file), _) => {
                let identity = refuse_input(RegularFile::of(&file))?;
                (file, None, identity)
            }
            (None, path) => {
                let path = path.expect("standard output is written in place");
                let identity = refuse_input(RegularFile::at(path).ok().flatten())?;
                let (file, staging) = Staging::begin(path).map_err(cannot_write)?;
                (file, Some(staging), identity)
            }
        };
        Ok(Destination {
            name,
            is_standard_output: path.is_none(),
            is_terminal: file.is_terminal(),
            file,
            staging,
            identity,
        })
    }

    /// Whether what is written can be seen at once.
    pub fn is_live(&self) -> bool {
        self.staging.is_none()
    }

    pub fn is_regular_file(&self) -> bool {
        self.staging.is_some() || self.identity.is_some()
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub(super) fn is_standard_output(&self) -> bool {
        self.is_standard_output
    }

    pub fn is_same_file_as(&self, other: &Destination) -> bool {
        let stagings = self.staging.as_ref().zip(other.staging.as_ref());
        self.identity.is_some() && self.identity == other.identity
            || stagings.is_some_and(|(one, other)| one.has_same_target_as(other))
    }

    pub fn put(&self, bytes: &[u8]) -> Result<()> {
        { self }.write_all(bytes).map_err(|cause| Error::io("write", &self.name, cause))
    }

    /// Gives the file its name.
    pub fn finish(self) -> Result<()> {
        let finished = self.staging.map_or(Ok(()), |staging| staging.finish(self.file));
        finished.map_err(|cause| Error::io("write", &self.name, cause))
    }
}

impl Write for &Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_standard_output && self.is_terminal {
            // The standard library knows how to give UTF-8 to a Windows console.
            let mut stdout = io::stdout().lock();
            stdout.write(bytes).and_then(|len| stdout.flush().map(|()| len))
        } else {
            (&self.file).write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
