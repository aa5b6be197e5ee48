//! Tells whether two names, or a name and a stream, lead to one file.

use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::Path;
use std::time::SystemTime;

use same_file::Handle;

use super::{is_regular, open_if_regular};

/// Tells a regular file from every other, whatever links lead to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    /// The handle's hash. The handle would keep its file open, and a run may have too many inputs
    /// for that.
    handle_hash: u64,
    /// This is set only on Windows, where some network shares give all their files equal handles.
    created: Option<SystemTime>,
}

/// A file that is not a folder, a pipe or a device.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RegularFile {
    pub identity: Identity,
    pub len: u64,
}

impl RegularFile {
    pub fn of(file: &File) -> Option<RegularFile> {
        if !is_regular(file) {
            return None;
        }
        let metadata = file.metadata().ok()?;
        let handle = file.try_clone().and_then(Handle::from_file).ok()?;
        let identity = Identity {
            handle_hash: BuildHasherDefault::<DefaultHasher>::new().hash_one(handle),
            created: metadata.created().ok().filter(|_| cfg!(windows)),
        };
        Some(RegularFile { identity, len: metadata.len() })
    }

    /// Looks at the file at a path. It fails if there is no such file, or if it cannot be read.
    pub fn at(path: &Path) -> io::Result<Option<RegularFile>> {
        Ok(open_if_regular(path)?.as_ref().and_then(RegularFile::of))
    }
}
