//! A file that is written out of sight, and takes its name in one step once it is complete.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf, is_separator};

use crate::os;
use crate::os::cleanup::{CleanupGuard, Resource, uninterrupted};

pub(super) struct Staging {
    folder: PathBuf,
    target: PathBuf,
    replaces: bool,
    /// `None` where a file can go without a name, which not even `kill -9` can leave behind.
    temporary: Option<Temporary>,
}

/// A name that goes when this is dropped.
struct Temporary(PathBuf, CleanupGuard);

impl Staging {
    /// The file to write, with the permissions of the one that it will replace.
    pub fn begin(path: &Path) -> io::Result<(File, Staging)> {
        // For writing, since a rename would replace even a file that is locked against that.
        let older = match OpenOptions::new().write(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            older => Some(older?),
        };
        let ((folder, target), replaces) = (follow_links(path)?, older.is_some());
        let (file, temporary) = match os::create_unnamed(&folder, replaces) {
            Some(file) => (file, None),
            None => Temporary::make(&folder, |path| os::create_new(path, replaces))
                .map(|(file, temporary)| (file, Some(temporary)))?,
        };
        older.map_or(Ok(()), |older| os::copy_permissions(&older, &file))?;
        Ok((file, Staging { folder, target, replaces, temporary }))
    }

    pub fn has_same_target_as(&self, other: &Staging) -> bool {
        os::is_same_name(&self.target, &other.target)
    }

    pub fn finish(self, file: File) -> io::Result<()> {
        // An older file is given up only for bytes that are on the disk.
        if self.replaces {
            os::sync(&file)?;
        }
        let Temporary(path, guard) = match self.temporary {
            Some(temporary) => temporary,
            None => Temporary::make(&self.folder, |path| os::link_unnamed(&file, path))?.1,
        };
        drop(file);
        os::wait_for_late_interrupt();
        uninterrupted(|| fs::rename(path, self.target)).map(|()| guard.keep())
    }
}

impl Temporary {
    /// Has `create` make a file under an unused name in the folder.
    fn make<T>(
        folder: &Path,
        mut create: impl FnMut(&Path) -> io::Result<T>,
    ) -> io::Result<(T, Temporary)> {
        let mut builder = tempfile::Builder::new();
        let made = builder.prefix(".tiltmill-").disable_cleanup(true).make_in(folder, |path| {
            let resource = Resource::File(path.into());
            CleanupGuard::make(|| Ok((create(path)?, resource)))
        })?;
        let ((file, guard), path) = made.into_parts();
        Ok((file, Temporary(path.to_path_buf(), guard)))
    }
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
        .ok_or(io::ErrorKind::IsADirectory)?;
    // Some drives of Windows cannot say what their canonical names are.
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
    Ok((folder.clone(), folder.join(name)))
}
