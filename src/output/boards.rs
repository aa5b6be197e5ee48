//! Boards as a file.

use std::path::Path;

use super::{Destination, Format};
use crate::board::Boards;
use crate::error::Error;
use crate::text::shown_path;

impl Boards {
    /// Writes the boards in the clean form to a file, which is replaced only once it is complete.
    ///
    /// # Errors
    /// A failed write, or an extension such as `.parquet` or `.gz` that promises another format.
    /// An older file is then left as it was.
    pub fn write_file(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        // To a command `-` is standard output, but here it is a name like any other.
        let path = if path.as_ref() == Path::new("-") { Path::new("./-") } else { path.as_ref() };
        Format::by_name_or_refuse(Some(path), &[Format::Text])?;
        let out = Destination::open(Some(path), &[])?;
        self.write(&out).map_err(|cause| Error::io("write", &shown_path(path), cause))?;
        out.finish()
    }
}
