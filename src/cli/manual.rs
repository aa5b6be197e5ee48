//! `tiltmill manual`, which is hidden: the manual pages that `scripts/release` packs.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::system::{Error, Result};

/// Write a manual page for tiltmill, and one for each of its commands
#[derive(clap::Args)]
pub(super) struct Flags {
    /// Where the pages go
    folder: PathBuf,
}

pub(super) fn run(Flags { folder }: Flags, tiltmill: clap::Command) -> Result<ExitCode> {
    fs::create_dir_all(&folder)
        .and_then(|()| clap_mangen::generate_to(tiltmill, &folder))
        .map_err(|cause| Error::io("write", &folder.display().to_string(), cause))?;
    Ok(ExitCode::SUCCESS)
}
