//! Files, pipes and the standard streams.

#![allow(unsafe_code)]

use std::fs::{self, File, OpenOptions, Permissions};
use std::io;
use std::ops::Range;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

use memmap2::{Mmap, UncheckedAdvice};
use rustix::fs::{Mode, OFlags, fsync};
use rustix::io::Errno;
pub(crate) use rustix::io::ioctl_fionread as bytes_waiting;

pub(crate) const NULL_DEVICE: &str = "/dev/null";

pub(crate) fn is_regular(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}

/// Opens a path only if it is a regular file. Opening a named pipe would wait for its other end.
pub(crate) fn open_if_regular(path: &Path) -> io::Result<Option<File>> {
    fs::metadata(path)?.is_file().then(|| File::open(path)).transpose()
}

pub(crate) fn standard_input() -> io::Result<File> {
    io::stdin().as_fd().try_clone_to_owned().map(File::from)
}

pub(crate) fn standard_output() -> io::Result<File> {
    io::stdout().as_fd().try_clone_to_owned().map(File::from)
}

/// Opens an output that must not be replaced: a device, a pipe, or a file that the shell holds.
pub(crate) fn open_in_place(path: &Path) -> io::Result<Option<File>> {
    let append = || OpenOptions::new().append(true).open(path).map(Some);
    let resolved = |folder: &Path| folder.canonicalize().unwrap_or_else(|_| folder.into());
    let follow = |link: &_| Some(Path::parent(link)?.join(fs::read_link(link).ok()?));
    let start = std::path::absolute(path)?;
    // Looks along the chain of links for a name like `/dev/fd/1`. No system follows more than 64.
    for name in std::iter::successors(Some(start), |link| follow(link.as_path())).take(64) {
        let number = name.file_name().and_then(|name| name.to_str()?.parse::<u16>().ok());
        let Some((number, folder)) = number.zip(name.parent().map(resolved)) else { continue };
        let own = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"];
        if own.iter().any(|own| resolved(Path::new(own)) == folder) {
            return duplicate_inherited(number.into()).map(Some);
        } else if folder.starts_with("/proc") && folder.ends_with("fd") {
            return append();
        }
    }
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) { append() } else { Ok(None) }
}

/// Duplicates a descriptor that the shell gave us. Unlike opening its file again, that shares the
/// shell's position in the file.
fn duplicate_inherited(number: RawFd) -> io::Result<File> {
    // SAFETY: the call only reads flags, and fails for a number that is not open.
    let flags = unsafe { libc::fcntl(number, libc::F_GETFD) };
    // A file that is closed on exec is one that this process opened, and not one of the shell's.
    if flags < 0 || flags & libc::FD_CLOEXEC != 0 {
        return Err(Errno::BADF.into());
    }
    // SAFETY: it is open, and nothing here closes what was inherited.
    unsafe { BorrowedFd::borrow_raw(number) }.try_clone_to_owned().map(File::from)
}

/// Creates a file for writing and reading back. It is its owner's alone if `private`, and otherwise
/// has the usual permissions.
pub(crate) fn create_new(path: &Path, private: bool) -> io::Result<File> {
    let mode = if private { 0o600 } else { 0o666 };
    File::options().read(true).write(true).create_new(true).mode(mode).open(path)
}

/// Gives a file another's group, permissions and owner, as far as we may.
pub(crate) fn copy_permissions(older: &File, newer: &File) -> io::Result<()> {
    let metadata = older.metadata()?;
    // Any member of a group may set it, but only root may set the owner.
    _ = fchown(newer, None, Some(metadata.gid()));
    let mut mode = metadata.mode() & 0o777;
    if newer.metadata()?.gid() == metadata.gid() {
        crate::system::os::extras::copy_access_list(older, newer);
    } else {
        // The file now has our group, whose members had only the rights of everyone else.
        mode = mode & 0o707 | (mode & 0o007) << 3;
    }
    // Some file systems have no permissions. Where this fails, the file stays private.
    _ = newer.set_permissions(Permissions::from_mode(mode));
    _ = fchown(newer, Some(metadata.uid()), None);
    Ok(())
}

/// Waits until the file's bytes are on the disk, in the best way that its file system has.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    let unsupported = [Errno::INVAL, Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::NOSYS];
    // On macOS `sync_data` is `F_FULLFSYNC`, which network shares refuse.
    match file.sync_data() {
        Err(error) if unsupported.map(Some).contains(&Errno::from_io_error(&error)) => {
            Ok(fsync(file)
                .or_else(|it| if unsupported.contains(&it) { Ok(()) } else { Err(it) })?)
        }
        synced => synced,
    }
}

/// Frees the memory behind a part of a mapped file.
pub(crate) fn release_pages(map: &Mmap, range: Range<usize>) {
    if !range.is_empty() && range.end <= map.len() {
        // SAFETY: the mapping is shared and read-only, so dropped pages come back the same.
        // A refusal only leaves them resident.
        _ = unsafe {
            map.unchecked_advise_range(UncheckedAdvice::DontNeed, range.start, range.len())
        };
    }
}

/// Returns the reading end and the writing end of a pipe, which can hold the largest board.
pub(crate) fn pipe() -> io::Result<(File, File)> {
    let (reader, writer) = io::pipe()?;
    Ok((OwnedFd::from(reader).into(), OwnedFd::from(writer).into()))
}

/// Opens the null device for each standard stream that is closed, so that no file of ours takes
/// its place. Rust's own start-up does that, but does not run when Python calls the command.
pub(crate) fn fill_closed_streams() {
    let open = || rustix::fs::open(NULL_DEVICE, OFlags::RDWR, Mode::empty());
    while let Some(stream) = open().ok().filter(|opened| opened.as_raw_fd() <= 2) {
        std::mem::forget(stream);
    }
}
