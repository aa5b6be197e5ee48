//! A file that is written out of sight, and takes its name in one step once it is complete.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf, is_separator};

use tempfile::{Builder, TempPath};

use crate::system::os;
use crate::system::os::cleanup::{CleanupGuard, Resource, uninterrupted};
use crate::system::text::shown_path;

pub(super) struct Staging {
    folder: PathBuf,
    target: PathBuf,
    replaces: bool,
    /// `None` where a file can go without a name, which not even `kill -9` can leave behind.
    name: Option<TemporaryName>,
}

/// A name that goes when this is dropped, or when a signal ends the process.
struct TemporaryName {
    path: TempPath,
    on_signal: CleanupGuard,
}

impl Staging {
    /// The file to write, with the permissions of the one that it will replace.
    pub fn begin(path: &Path) -> io::Result<(File, Staging)> {
        // For writing, since a rename would replace even a file that is locked against that.
        let older = match OpenOptions::new().write(true).open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            older => Some(older?),
        };
        let replaces = older.is_some();
        let (folder, target) = follow_links(path)?;
        let mut options = os::new_file_options(replaces);
        let (file, name) = match os::create_unnamed(&folder, options.clone()) {
            Some(file) => (file, None),
            None => TemporaryName::make(&folder, |path| options.create_new(true).open(path))
                .map(|(file, name)| (file, Some(name)))?,
        };
        if let Some(older) = older {
            os::copy_permissions(&older, &file)?;
        }
        Ok((file, Staging { folder, target, replaces, name }))
    }

    pub fn has_same_target_as(&self, other: &Staging) -> bool {
        os::is_same_name(&self.target, &other.target)
    }

    /// If the file cannot take its name, it is kept under another, which the error gives.
    pub fn finish(self, file: File) -> io::Result<()> {
        // An older file is given up only for bytes that are on the disk.
        if self.replaces {
            os::sync(&file)?;
        }
        let link = || TemporaryName::make(&self.folder, |path| os::link_unnamed(&file, path));
        let name = self.name.map_or_else(|| link().map(|((), name)| name), Ok);
        os::wait_for_late_interrupt();
        uninterrupted(|| match name {
            Ok(TemporaryName { path, on_signal }) => {
                on_signal.keep();
                replace(&self.target, path, &file)
            }
            Err(cause) => Err(keep_result(cause, None, &file)),
        })
    }
}

impl TemporaryName {
    /// Has `create` make a file under an unused name in the folder.
    fn make<T>(
        folder: &Path,
        mut create: impl FnMut(&Path) -> io::Result<T>,
    ) -> io::Result<(T, TemporaryName)> {
        let made = Builder::new().prefix(".tiltmill-").make_in(folder, |path| {
            CleanupGuard::make(|| Ok((create(path)?, Resource::File(path.into()))))
        })?;
        let ((file, on_signal), path) = made.into_parts();
        Ok((file, TemporaryName { path, on_signal }))
    }
}

fn replace(target: &Path, temporary: TempPath, file: &File) -> io::Result<()> {
    let Err(refusal) = temporary.persist(target) else { return Ok(()) };
    let replaced = match refusal.error.kind() {
        // A mount point, such as a file that a container shares, can only be written over.
        ErrorKind::ResourceBusy => File::create(target).and_then(|older| copy(file, &older)),
        _ => Err(refusal.error),
    };
    replaced.map_err(|cause| keep_result(cause, Some(refusal.path), file))
}

/// Keeps a complete file that could not take its name, and adds to the error where it is. If it
/// has no name beside its target, it is copied to the system's folder of temporary files.
fn keep_result(cause: io::Error, temporary: Option<TempPath>, file: &File) -> io::Error {
    let keep = || -> io::Result<PathBuf> {
        if let Some(path) = temporary.filter(|path| path.exists()) {
            return Ok(path.keep()?);
        }
        let spare = Builder::new().prefix("tiltmill-").tempfile()?;
        copy(file, spare.as_file())?;
        Ok(spare.keep()?.1)
    };
    match keep() {
        Ok(path) => {
            io::Error::new(cause.kind(), format!("{cause}; the result is in {}", shown_path(&path)))
        }
        Err(_) => cause,
    }
}

fn copy(mut from: &File, mut to: &File) -> io::Result<()> {
    from.rewind()?;
    io::copy(&mut from, &mut to)?;
    os::sync(to)
}

/// The folder and the full name of the file that a path leads to, which need not exist yet.
fn follow_links(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
    let mut path = std::path::absolute(path)?;
    // A loop of links has been refused already, when the path was opened.
    while let Ok(link) = fs::read_link(&path) {
        path.pop();
        path.push(link);
    }
    let is_folder = path.to_string_lossy().ends_with(is_separator);
    let (folder, name) = path
        .parent()
        .zip(path.file_name())
        .filter(|_| !is_folder)
        .ok_or(ErrorKind::IsADirectory)?;
    // Some drives of Windows cannot say what their canonical names are.
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
    Ok((folder.clone(), folder.join(name)))
}
