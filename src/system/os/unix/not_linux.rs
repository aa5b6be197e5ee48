//! What macOS and the BSDs do in place of `linux.rs`, which is mostly to go without.

use std::fs::{File, OpenOptions};
use std::io;
use std::ops::Range;
use std::path::Path;

use memmap2::Mmap;
use rustix::process::Pid;

pub(crate) fn enlarge_pipe(_: &File) {}

#[cfg(feature = "cli")]
pub(crate) fn keep_freed_memory() {}

pub(crate) fn populate_pages(_: &Mmap, _: Range<usize>) {}

pub(crate) fn create_unnamed(_folder: &Path, _: OpenOptions) -> Option<File> {
    None
}

pub(crate) fn link_unnamed(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(super) fn copy_access_list(_older: &File, _newer: &File) {}

/// There is no cheap way to list them, so only the process group is killed.
pub(super) fn children(_: Pid) -> Vec<Pid> {
    Vec::new()
}

pub(super) fn peak_memory_so_far(_: Pid) -> Option<u64> {
    None
}

/// A child's `ru_maxrss` in bytes.
pub(super) fn own_peak_memory(max_rss: u64) -> Option<u64> {
    Some(if cfg!(target_vendor = "apple") { max_rss } else { max_rss << 10 })
}

pub(super) fn kill_on_close(_group: Pid) -> Option<[File; 2]> {
    None
}
