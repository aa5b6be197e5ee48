//! A file that is written out of sight, and takes its name in one step once it is complete.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf, is_separator};

use tempfile::{Builder, NamedTempFile, TempPath};

use crate::system::os::cleanup::{CleanupGuard, Resource, uninterrupted};
use crate::system::{os, shown_path};

pub(super) struct Staging {
    /// The full name that the file will take.
    target: PathBuf,
    replaces: bool,
    /// This is `None` where a file can go without a name, so that even `kill -9` leaves nothing.
    name: Option<TemporaryName>,
}

/// The path is removed when it is dropped, and by the guard if a signal ends the process first.
type TemporaryName = (TempPath, CleanupGuard);

impl Staging {
    /// Creates the file to write, with the permissions of the one that it will replace.
    pub fn begin(path: &Path) -> io::Result<(File, Staging)> {
        // It is opened for writing, since a rename would replace even a file that is read-only.
        let older = match File::options().write(true).open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            older => Some(older?),
        };
        let replaces = older.is_some();
        let target = follow_links(path)?;
        let (file, name) = match target.parent().and_then(os::create_unnamed) {
            Some(file) => (file, None),
            None => name_beside(&target, |path| os::create_new(path, replaces))
                .map(|(file, name)| (file, Some(name)))?,
        };
        older.iter().try_for_each(|older| os::copy_permissions(older, &file))?;
        Ok((file, Staging { target, replaces, name }))
    }

    pub fn has_same_target_as(&self, other: &Staging) -> bool {
        let ignores_case = cfg!(any(windows, target_vendor = "apple"));
        let upper = |staging: &Staging| staging.target.to_string_lossy().to_uppercase();
        self.target == other.target || ignores_case && upper(self) == upper(other)
    }

    /// Gives the file its name. If that fails, it is kept under another, which the error gives.
    pub fn finish(self, file: File) -> io::Result<()> {
        // An older file is given up only for bytes that are on the disk.
        if self.replaces {
            os::sync(&file)?;
        }
        let link = || name_beside(&self.target, |path| os::link_unnamed(&file, path));
        let name = self.name.map_or_else(|| link().map(|((), name)| name), Ok);
        os::wait_for_late_interrupt();
        uninterrupted(|| {
            let (path, guard) = name.map_err(|cause| keep_result(cause, None, &file))?;
            guard.keep();
            let Err(refusal) = path.persist(&self.target) else { return Ok(()) };
            let replaced = match refusal.error.kind() {
                // A mount point, such as a file that a container shares, can only be written over.
                ErrorKind::ResourceBusy => {
                    File::create(&self.target).and_then(|to| copy(&file, &to))
                }
                _ => Err(refusal.error),
            };
            replaced.map_err(|cause| keep_result(cause, Some(refusal.path), &file))
        })
    }
}

/// Has `create` make a file under an unused name, in the target's folder.
fn name_beside<T>(
    target: &Path,
    create: impl Fn(&Path) -> io::Result<T>,
) -> io::Result<(T, TemporaryName)> {
    let make =
        |path: &Path| CleanupGuard::make(|| Ok((create(path)?, Resource::Path(path.into()))));
    let folder = target.parent().ok_or(ErrorKind::IsADirectory)?;
    let ((file, guard), path) =
        Builder::new().prefix(".tiltmill-").make_in(folder, make)?.into_parts();
    Ok((file, (path, guard)))
}

/// Keeps a complete file that could not take its name, and adds to the error where it is. If it
/// has no name beside its target, it is copied to the system's folder of temporary files.
fn keep_result(cause: io::Error, temporary: Option<TempPath>, file: &File) -> io::Error {
    let copy_to_spare = || {
        let spare = NamedTempFile::with_prefix("tiltmill-").ok()?;
        copy(file, spare.as_file()).ok().map(|()| spare.into_temp_path())
    };
    let kept = temporary.filter(|path| path.exists()).or_else(copy_to_spare);
    let Some(Ok(path)) = kept.map(TempPath::keep) else { return cause };
    io::Error::new(cause.kind(), format!("{cause}; the result is in {}", shown_path(&path)))
}

fn copy(mut from: &File, mut to: &File) -> io::Result<()> {
    from.rewind()?;
    io::copy(&mut from, &mut to)?;
    os::sync(to)
}

/// Returns the full name of the file that a path leads to, which need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    // A loop of links has been refused already, when the path was opened.
    while let Ok(link) = fs::read_link(&path) {
        path.pop();
        path.push(link);
    }
    match (path.parent(), path.file_name(), path.to_string_lossy().ends_with(is_separator)) {
        // Some drives of Windows cannot say what their canonical names are.
        (Some(folder), Some(name), false) => {
            Ok(folder.canonicalize().unwrap_or(folder.into()).join(name))
        }
        _ => Err(ErrorKind::IsADirectory.into()),
    }
}
