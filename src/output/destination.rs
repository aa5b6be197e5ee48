//! Where results go: standard output, a device, or a file that takes its name once complete.

use std::fs::{self, File, Metadata, OpenOptions, Permissions};
use std::io::{self, IsTerminal, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::error::{Error, Result};
use crate::os::cleanup::CleanupGuard;
use crate::text::shown_path;

/// Tells a regular file from every other, whatever links lead to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Identity(u64, u64);

impl Identity {
    pub fn of(metadata: &Metadata) -> Option<Identity> {
        metadata.is_file().then(|| Identity(metadata.dev(), metadata.ino()))
    }
}

/// Unbuffered: callers write in large pieces. Dropped unfinished, it leaves no trace.
pub(crate) struct Destination {
    name: String,
    file: File,
    staging: Option<Staging>,
    /// The regular file that is written to, or will be replaced.
    identity: Option<Identity>,
    /// The first failed write's code from the system.
    failure: OnceLock<i32>,
}

struct Staging {
    temporary: PathBuf,
    target: PathBuf,
    guard: CleanupGuard,
}

impl Destination {
    /// Standard output for `None` or `-`. It refuses to be one of the `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[Identity]) -> Result<Destination> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or("standard output".into(), shown_path);
        let cannot_write = |cause| Error::io("write", &name, cause);
        let stdout = || io::stdout().as_fd().try_clone_to_owned().map(File::from);
        let older = match path.map_or_else(|| stdout()?.metadata(), fs::metadata) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            older => Some(older.map_err(cannot_write)?),
        };
        let identity = older.as_ref().and_then(Identity::of);
        if identity.is_some_and(|identity| inputs.contains(&identity)) {
            return Err(Error::usage(format!("{name} is both an input and the output")));
        }
        let opened = match path {
            None => stdout().map(|file| (file, None)),
            Some(path) if is_descriptor(path) || older.is_some() && identity.is_none() => {
                OpenOptions::new().append(true).open(path).map(|file| (file, None))
            }
            Some(path) => stage(path, older.as_ref()).map(|(file, staging)| (file, Some(staging))),
        };
        let (file, staging) = opened.map_err(cannot_write)?;
        Ok(Destination { name, file, staging, identity, failure: OnceLock::new() })
    }

    /// Whether what is written can be seen at once.
    pub fn is_live(&self) -> bool {
        self.staging.is_none()
    }

    pub fn is_regular_file(&self) -> bool {
        self.staging.is_some() || self.identity.is_some()
    }

    pub fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }

    pub fn is_same_file_as(&self, other: &Destination) -> bool {
        let targets = self.staging.as_ref().zip(other.staging.as_ref());
        self.identity.is_some() && self.identity == other.identity
            || targets.is_some_and(|(one, other)| one.target == other.target)
    }

    pub fn put(&self, bytes: &[u8]) -> Result<()> {
        (&self.file).write_all(bytes).map_err(|cause| Error::io("write", &self.name, cause))
    }

    /// The first failure of a write made through [`Write`].
    pub fn failure(&self) -> Option<Error> {
        let cause = io::Error::from_raw_os_error(*self.failure.get()?);
        Some(Error::io("write", &self.name, cause))
    }

    /// Gives the file its name.
    pub fn finish(self) -> Result<()> {
        let Some(Staging { temporary, target, guard }) = self.staging else { return Ok(()) };
        // An older file is given up only for bytes that are on the disk.
        let synced = if self.identity.is_some() { self.file.sync_data() } else { Ok(()) };
        let named = synced.and_then(|()| fs::rename(temporary, target));
        named.map(|()| guard.keep()).map_err(|cause| Error::io("write", &self.name, cause))
    }
}

impl Write for &Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (&self.file).write(bytes).inspect_err(|error| {
            if let Some(code) =
                error.raw_os_error().filter(|_| error.kind() != io::ErrorKind::Interrupted)
            {
                _ = self.failure.set(code);
            }
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Such a name stands for a file that the shell has opened, which must not be replaced.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|start| path.starts_with(start))
}

fn stage(path: &Path, older: Option<&Metadata>) -> io::Result<(File, Staging)> {
    if older.is_some() {
        // A rename would replace even a file that its owner has locked against writing.
        OpenOptions::new().write(true).open(path)?;
    }
    let (folder, target) = follow_links(path)?;
    let ((file, temporary), guard) = CleanupGuard::make(|| {
        // The mask of the process takes a new file down to the usual permissions.
        let mode = Permissions::from_mode(if older.is_some() { 0o600 } else { 0o666 });
        let mut builder = tempfile::Builder::new();
        let (file, temporary) =
            builder.prefix(".tiltmill-").permissions(mode).tempfile_in(folder)?.keep()?;
        Ok(((file, temporary.clone()), move || _ = fs::remove_file(temporary)))
    })?;
    if let Some(older) = older {
        // Only root may give a file away, so this may well fail.
        _ = fchown(&file, Some(older.uid()), Some(older.gid()));
        file.set_permissions(older.permissions())?;
    }
    Ok((file, Staging { temporary, target, guard }))
}

/// The folder and the full name of the file that a path leads to, which need not exist yet.
fn follow_links(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
    let mut path = std::path::absolute(path)?;
    // A loop of links has been refused already, when the path was looked up.
    while let Ok(link) = fs::read_link(&path) {
        path.pop();
        path.push(link);
    }
    let is_folder = path.as_os_str().as_encoded_bytes().ends_with(b"/");
    let (folder, name) = path
        .parent()
        .zip(path.file_name())
        .filter(|_| !is_folder)
        .ok_or(io::ErrorKind::IsADirectory)?;
    let folder = folder.canonicalize()?;
    Ok((folder.clone(), folder.join(name)))
}
