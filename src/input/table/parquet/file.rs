//! Gets a Parquet input as a file, checks it as a whole, and catches the library's panics.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::reader::{FileReader, SerializedFileReader};

use crate::input::bytes::{ByteSource, ChunkEnd, Cuts};
use crate::input::origin::Origin;
use crate::system::{Error, Result, shown};

/// The result of a step that can fail in the `parquet` crate, in reading, or in a check of ours.
pub type Decoded<T> = Result<T, Box<dyn std::error::Error>>;

/// Gives the input's own file, or a temporary copy of a stream, since Parquet is read from its end.
pub fn parquet_file(
    mut source: Box<dyn ByteSource>,
    origin: &Origin,
    waiting: &mut dyn FnMut() -> Result<()>,
) -> Result<File> {
    if let (Some((file, _)), Some(_)) = (&origin.file, origin.size) {
        source.stop();
        return file.try_clone().map_err(|cause| origin.cannot_read(cause));
    }
    let cannot_copy = |cause| Error::io("make a temporary copy of", &origin.name, cause);
    let mut file = tempfile::tempfile().map_err(cannot_copy)?;
    loop {
        let (len, ending) =
            source.next_cut(1 << 20, Cuts::Rows).map_err(|it| origin.cannot_read(it))?;
        file.write_all(source.take(len).own()).map_err(cannot_copy)?;
        if ending == ChunkEnd::Last {
            return Ok(file);
        }
        waiting()?;
    }
}

/// Reads the footer, and checks that it describes this file and all of it.
pub fn open_checked(file: &File) -> Decoded<SerializedFileReader<File>> {
    // These are the top byte of a footer's length, the closing mark, and the next opening mark.
    const SEAM: &[u8] = b"\0PAR1PAR1";
    const STEP: u64 = 1 << 20;
    let reader = SerializedFileReader::new(file.try_clone()?)?;
    let groups = reader.metadata().row_groups();
    let rows: i64 = groups.iter().map(|group| group.num_rows()).sum();
    if rows != reader.metadata().file_metadata().num_rows() {
        return Err("its counts of rows disagree".into());
    }
    // In files that were joined, the footer is the last one's. So the bytes that it leaves
    // unexplained are at least as many as all the others have, and the first seam is within them.
    let end_of = |column: &ColumnChunkMetaData| {
        let (start, len) = column.byte_range();
        (start + len).max(column.offset_index_offset().unwrap_or(0) as u64)
    };
    let described = groups.iter().flat_map(|group| group.columns()).map(end_of).max().unwrap_or(0);
    let len = file.metadata()?.len();
    let footer_len = u32::from_le_bytes(read_at(file, len - 8, 4)?[..].try_into()?);
    let unexplained = len.saturating_sub(described + u64::from(footer_len));
    for start in (0..unexplained).step_by(STEP as usize) {
        let most = STEP.min(unexplained - start) + SEAM.len() as u64;
        if memchr::memmem::find(&read_at(file, start, most)?, SEAM).is_some() {
            return Err("it is several files joined end to end; name each, or their folder".into());
        }
    }
    Ok(reader)
}

pub fn read_at(mut file: &File, offset: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Turns the panics that the `parquet` crate has on some damaged files into errors, and gives any
/// error's words as they are safe to show. What `read` has changed must not be used after one.
pub fn guarded<T>(read: impl FnOnce() -> Decoded<T>) -> Result<T, String> {
    thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });
    // A panic is printed before it can be caught. All others still reach the program's own hook.
    static QUIET_HOOK: Once = Once::new();
    QUIET_HOOK.call_once(|| {
        let hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get() {
                hook(info);
            }
        }));
    });
    IS_GUARDED.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    IS_GUARDED.set(false);
    outcome
        .map_err(|_| "it cannot be decoded")?
        .map_err(|error| shown(error.to_string().as_bytes()))
}
