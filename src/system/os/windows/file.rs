//! Files, pipes and the standard streams.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, HandleOrInvalid, OwnedHandle};
use std::path::Path;
use std::ptr::{null, null_mut};

use memmap2::Mmap;
use windows_sys::Win32::Foundation::{ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED};
use windows_sys::Win32::Security::{
    DACL_SECURITY_INFORMATION, GetKernelObjectSecurity, SetKernelObjectSecurity,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_SHARE_DELETE, FILE_SHARE_READ, FILE_SHARE_WRITE, FILE_TYPE_DISK, GetFileType, ReOpenFile,
    WRITE_DAC,
};
use windows_sys::Win32::System::Console::{
    ENABLE_VIRTUAL_TERMINAL_PROCESSING, GetConsoleMode, SetConsoleMode,
};
use windows_sys::Win32::System::Memory::VirtualUnlock;
use windows_sys::Win32::System::Pipes::{CreatePipe, PeekNamedPipe};

use super::checked;

#[cfg(test)]
pub(crate) const NULL_DEVICE: &str = "NUL";

/// Says whether a file is on a disk. The metadata alone would call a pipe a file too.
pub(crate) fn is_regular(file: &File) -> bool {
    // SAFETY: the handle is open.
    let file_type = unsafe { GetFileType(file.as_raw_handle()) };
    file_type == FILE_TYPE_DISK && file.metadata().is_ok_and(|metadata| metadata.is_file())
}

pub(crate) fn open_if_regular(path: &Path) -> io::Result<Option<File>> {
    // Even to look at a named pipe would use up its connection.
    (!is_device(path) && path.metadata()?.is_file()).then(|| File::open(path)).transpose()
}

/// Recognises names such as `NUL`, `CON` or `\\.\pipe\name`, but not `\\.\C:\name`.
fn is_device(path: &Path) -> bool {
    let full = std::path::absolute(path).unwrap_or_default();
    full.to_string_lossy().strip_prefix(r"\\.\").is_some_and(|name| !name.contains(':'))
}

pub(crate) fn standard_input() -> io::Result<File> {
    io::stdin().as_handle().try_clone_to_owned().map(File::from)
}

/// Opens standard output. If it is a console, this turns on its colour codes.
pub(crate) fn standard_output() -> io::Result<File> {
    let file = File::from(io::stdout().as_handle().try_clone_to_owned()?);
    let mut mode = 0;
    // SAFETY: the handle is open. One that is no console is refused.
    unsafe {
        if GetConsoleMode(file.as_raw_handle(), &mut mode) != 0 {
            SetConsoleMode(file.as_raw_handle(), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }
    Ok(file)
}

/// Opens an output that must not be replaced: a device or a pipe.
pub(crate) fn open_in_place(path: &Path) -> io::Result<Option<File>> {
    if is_device(path) {
        File::options().write(true).open(path).map(Some)
    } else if path.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else {
        Ok(None)
    }
}

/// Creates a file for writing and reading back. It has the permissions that its folder hands down.
pub(crate) fn create_new(path: &Path, _private: bool) -> io::Result<File> {
    File::create_new(path)
}

/// Gives a file another's access list, as far as we may.
pub(crate) fn copy_permissions(older: &File, newer: &File) -> io::Result<()> {
    const LIST: u32 = DACL_SECURITY_INFORMATION;
    // The buffer has the size and the alignment for the longest list that there can be.
    let mut buffer = vec![0_u64; 9 << 10];
    let size = size_of_val(&buffer[..]) as u32;
    let list = buffer.as_mut_ptr().cast();
    let mut needed = 0;
    let shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    // SAFETY: the handles are open, the buffer is as long as we say, and the new handle is ours.
    unsafe {
        let reopened = ReOpenFile(newer.as_raw_handle(), WRITE_DAC, shared, 0);
        if let Ok(newer) = OwnedHandle::try_from(HandleOrInvalid::from_raw_handle(reopened))
            && GetKernelObjectSecurity(older.as_raw_handle(), LIST, list, size, &mut needed) != 0
        {
            SetKernelObjectSecurity(newer.as_raw_handle(), LIST, list);
        }
    }
    Ok(())
}

/// Waits until the file's bytes are on the disk, if its file system can tell.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    let unsupported = [ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED].map(|code| Some(code as i32));
    match file.sync_data() {
        Err(error) if unsupported.contains(&error.raw_os_error()) => Ok(()),
        synced => synced,
    }
}

/// Frees the memory behind a part of a mapped file.
pub(crate) fn release_pages(map: &Mmap, range: Range<usize>) {
    if let Some(part) = map.get(range).filter(|part| !part.is_empty()) {
        // SAFETY: for pages that are not locked, this only takes them out of the working set.
        unsafe { VirtualUnlock(part.as_ptr().cast(), part.len()) };
    }
}

/// Returns the reading end and the writing end of a pipe, which can hold the largest board.
pub(crate) fn pipe() -> io::Result<(File, File)> {
    let mut reader = null_mut();
    let mut writer = null_mut();
    // SAFETY: the pointers are to locals, and on success the two new handles are ours alone.
    unsafe {
        // The pipe is large, since nothing wakes us when a child has filled it.
        checked(CreatePipe(&mut reader, &mut writer, null(), 1 << 20))?;
        Ok((File::from_raw_handle(reader), File::from_raw_handle(writer)))
    }
}

/// Returns the number of bytes in a pipe. It fails for a pipe that is closed, and for any other file.
pub(crate) fn bytes_waiting(pipe: &File) -> io::Result<u64> {
    let handle = pipe.as_raw_handle();
    let mut bytes = 0;
    // SAFETY: the handle is open, and the only pointer that is not null is to a local.
    checked(unsafe { PeekNamedPipe(handle, null_mut(), 0, null_mut(), &mut bytes, null_mut()) })?;
    Ok(bytes.into())
}

/// Does nothing, since on Windows no file of ours can take the place of a closed stream.
pub(crate) fn fill_closed_streams() {}
