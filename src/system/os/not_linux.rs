//! Stands in for `linux.rs` on other systems, which do without these things.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::Path;

use memmap2::Mmap;

pub(crate) fn enlarge_pipe(_: &File) {}

pub(crate) fn keep_freed_memory() {}

pub(crate) fn populate_pages(_: &Mmap, _: Range<usize>) {}

pub(crate) fn create_unnamed(_folder: &Path) -> Option<File> {
    None
}

pub(crate) fn link_unnamed(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(unix)]
pub(super) fn copy_access_list(_older: &File, _newer: &File) {}

#[cfg(unix)]
pub(super) fn kill_on_close(_group: i32) -> Option<[File; 2]> {
    None
}
