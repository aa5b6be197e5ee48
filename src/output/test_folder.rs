//! A folder of a judge's test files. Dropped unfinished, it is as it was found.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::os::cleanup::CleanupGuard;
use crate::text::shown_path;

pub(crate) struct TestFolder {
    path: PathBuf,
    files: Vec<CleanupGuard>,
    /// Dropped after the files in it.
    made: Option<CleanupGuard>,
}

impl TestFolder {
    pub fn create(path: PathBuf) -> Result<TestFolder> {
        let made = match fs::read_dir(&path).map(|mut entries| entries.next().is_none()) {
            Ok(true) => Ok(None),
            Ok(false) => Err(io::Error::other("the folder is not empty")),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            Err(_) => {
                let own = path.clone();
                let made = CleanupGuard::make(|| {
                    fs::create_dir_all(&path).map(|()| ((), move || _ = fs::remove_dir(own)))
                });
                made.map(|((), guard)| Some(guard))
            }
        };
        let made =
            made.map_err(|cause| Error::io("write tests into", &shown_path(&path), cause))?;
        Ok(TestFolder { path, files: Vec::new(), made })
    }

    pub fn add(&mut self, input: &[u8], output: &[u8]) -> Result<()> {
        let number = self.files.len() / 2 + 1;
        for (extension, text) in [("in", input), ("out", output)] {
            let path = self.path.join(format!("{number:03}.{extension}"));
            let own = path.clone();
            let created = CleanupGuard::make(|| {
                File::create_new(&path).map(|file| (file, move || _ = fs::remove_file(own)))
            });
            let written = created.and_then(|(mut file, guard)| {
                self.files.push(guard);
                file.write_all(text)
            });
            written.map_err(|cause| Error::io("write", &shown_path(&path), cause))?;
        }
        Ok(())
    }

    pub fn finish(self) {
        self.files.into_iter().chain(self.made).for_each(CleanupGuard::keep);
    }
}
