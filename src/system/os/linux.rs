//! What only Linux can do. `not_linux.rs` has the same public names.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use memmap2::{Advice, Mmap};
use rustix::fs::{AtFlags, CWD, XattrFlags, fgetxattr, fremovexattr, fsetxattr, linkat};

/// Enlarges a pipe, so that its two ends take fewer turns. Any other file is left alone.
pub(crate) fn enlarge_pipe(file: &File) {
    _ = rustix::pipe::fcntl_setpipe_size(file, 1 << 20);
}

/// Has the allocator keep some freed memory. Otherwise glibc gives each task's buffers back to the
/// system, and the next task pays a page fault for every 4 KiB.
pub(crate) fn keep_freed_memory() {
    // SAFETY: each call takes two integers, and only sets a threshold.
    #[cfg(target_env = "gnu")]
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 4 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 8 << 20);
    }
}

/// Maps a part of a file at once, since a prefetch of a page that is not mapped is dropped.
pub(crate) fn populate_pages(map: &Mmap, range: Range<usize>) {
    if range.end <= map.len() {
        _ = map.advise_range(Advice::PopulateRead, range.start, range.len());
    }
}

/// Creates a file that vanishes however the process ends, if the folder's file system can.
pub(crate) fn create_unnamed(folder: &Path) -> Option<File> {
    let file = File::options().read(true).write(true).custom_flags(libc::O_TMPFILE).open(folder);
    // Without `/proc` it could never be given a name.
    file.ok().filter(|file| link_to(file).exists())
}

/// Gives a name to a file from [`create_unnamed`].
pub(crate) fn link_unnamed(file: &File, path: &Path) -> io::Result<()> {
    Ok(linkat(CWD, link_to(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

fn link_to(file: &File) -> PathBuf {
    format!("/proc/self/fd/{}", file.as_raw_fd()).into()
}

/// Copies the list that `setfacl` makes. If there is none, it removes any that the new file
/// inherited from its folder.
pub(super) fn copy_access_list(older: &File, newer: &File) {
    const NAME: &str = "system.posix_acl_access";
    let mut list = vec![0; 64 << 10];
    _ = match fgetxattr(older, NAME, &mut list[..]) {
        Ok(len) => fsetxattr(newer, NAME, &list[..len], XattrFlags::empty()),
        Err(_) => fremovexattr(newer, NAME),
    };
}

/// Has the kernel kill a process group once the result is closed, as it is even by `kill -9`.
///
/// An end of a pipe can be set to send a signal when the other end closes. The kernel may close
/// either end first, so both are set.
pub(super) fn kill_on_close(group: i32) -> Option<[File; 2]> {
    const F_SETSIG: i32 = 10;
    let ends: [File; 2] = super::pipe().ok()?.into();
    for end in ends.each_ref().map(File::as_raw_fd) {
        // SAFETY: each call takes an integer, and changes only a pipe that we own.
        unsafe {
            libc::fcntl(end, libc::F_SETOWN, -group);
            libc::fcntl(end, F_SETSIG, libc::SIGKILL);
            libc::fcntl(end, libc::F_SETFL, libc::O_ASYNC);
        }
    }
    Some(ends)
}
