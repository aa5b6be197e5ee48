//! A folder of a judge's test files. If it is dropped unfinished, all that it made is removed.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::system::os::cleanup::{CleanupGuard, Resource, uninterrupted};
use crate::system::{Error, Result, os, shown_path};

pub(crate) struct JudgeFolder {
    path: PathBuf,
    tests: u64,
    /// The folders and files that were made, oldest first.
    made: Vec<CleanupGuard>,
}

impl JudgeFolder {
    pub fn create(path: PathBuf) -> Result<JudgeFolder> {
        let mut folder = JudgeFolder { path: path.clone(), tests: 0, made: Vec::new() };
        let ready = folder.make_missing(&path).and_then(|()| match fs::read_dir(&path)?.next() {
            Some(_) => Err(io::Error::other("the folder is not empty")),
            None => Ok(folder),
        });
        ready.map_err(|cause| Error::io("write tests into", &shown_path(&path), cause))
    }

    fn make_missing(&mut self, path: &Path) -> io::Result<()> {
        let path = std::path::absolute(path)?;
        // Each is looked for only once those above it are there, since it may end in `..`.
        let from_the_top = path.ancestors().collect::<Vec<_>>().into_iter().rev();
        for folder in from_the_top.filter(|folder| !folder.exists()) {
            let resource = Resource::Path(folder.into());
            match CleanupGuard::make(|| Ok((fs::create_dir(folder)?, resource))) {
                Ok(((), guard)) => self.made.push(guard),
                // Another run, with a folder beside ours, was quicker.
                Err(_) if folder.is_dir() => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub fn add(&mut self, input: &[u8], output: &[u8]) -> Result<()> {
        self.tests += 1;
        for (extension, text) in [("in", input), ("out", output)] {
            let path = self.path.join(format!("{:03}.{extension}", self.tests));
            let resource = Resource::Path(path.clone());
            let created = CleanupGuard::make(|| Ok((File::create_new(&path)?, resource)));
            let written = created.and_then(|(mut file, guard)| {
                self.made.push(guard);
                file.write_all(text)
            });
            written.map_err(|cause| Error::io("write", &shown_path(&path), cause))?;
        }
        Ok(())
    }

    pub fn finish(mut self) {
        os::wait_for_late_interrupt();
        uninterrupted(|| self.made.drain(..).rev().for_each(CleanupGuard::keep));
    }
}

impl Drop for JudgeFolder {
    /// Removes the newest first, so that each folder is empty by its turn.
    fn drop(&mut self) {
        self.made.drain(..).rev().for_each(drop);
    }
}
