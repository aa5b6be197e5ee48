//! A Parquet file as a whole: how it is known, copied from a stream, and checked.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use parquet::errors::ParquetError;
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData};
use parquet::file::reader::{FileReader, SerializedFileReader};

use crate::input::bytes::{ByteSource, ChunkEnd, Cuts};
use crate::input::origin::Origin;
use crate::system::error::{Error, Result};
use crate::system::os::RegularFile;

/// The format's mark, and then a byte that no title would have there.
pub(in crate::input) fn begins_as_parquet(start: &[u8]) -> bool {
    let is_text = |byte: u8| byte >= b' ' || byte.is_ascii_whitespace();
    start.starts_with(b"PAR1") && start.get(4).is_some_and(|&byte| !is_text(byte))
}

/// Whether this is a regular file, at its start, that begins as Parquet does.
pub(in crate::input) fn is_parquet_file(mut file: &File) -> io::Result<bool> {
    if RegularFile::of(file).is_none_or(|file| file.len < 5) || file.stream_position()? > 0 {
        return Ok(false);
    }
    let start = read_at(file, SeekFrom::Start(0), 5)?;
    file.rewind().map(|()| begins_as_parquet(&start))
}

/// Parquet is read from its end, so a stream of it is copied to a temporary file with no name.
pub(in crate::input) fn spool(
    mut source: ByteSource,
    origin: &Origin,
    waiting: &mut dyn FnMut() -> Result<()>,
) -> Result<File> {
    let cannot_copy = |cause| Error::io("make a temporary copy of", &origin.name, cause);
    let mut file = tempfile::tempfile().map_err(cannot_copy)?;
    loop {
        let chunk = source.next(1 << 20, &mut Cuts::Rows).map_err(|it| origin.cannot_read(it))?;
        file.write_all(&chunk.bytes()[..chunk.len]).map_err(cannot_copy)?;
        if chunk.ending == ChunkEnd::Last {
            return Ok(file);
        }
        chunk.release();
        waiting()?;
    }
}

/// Reads the footer, and checks that it describes this file and all of it.
pub(super) fn open_checked(file: &File) -> Result<SerializedFileReader<File>, ParquetError> {
    let reader = SerializedFileReader::new(file.try_clone()?)?;
    let metadata = reader.metadata();
    let rows: i128 = metadata.row_groups().iter().map(|group| i128::from(group.num_rows())).sum();
    if rows != metadata.file_metadata().num_rows().into() {
        return Err(ParquetError::General("its counts of rows disagree".into()));
    }
    if has_seam(file, unexplained_bytes(file, metadata)?)? {
        let cause = "it is several files joined end to end; name each, or their folder";
        return Err(ParquetError::General(cause.into()));
    }
    Ok(reader)
}

/// How many bytes lie between the footer and the last part that it describes. In joined files,
/// the footer is the last one's, so this is at least the size of all the others.
fn unexplained_bytes(file: &File, metadata: &ParquetMetaData) -> io::Result<u64> {
    let end_of = |column: &ColumnChunkMetaData| {
        let (start, len) = column.byte_range();
        let index = column.offset_index_offset().unwrap_or(0).max(0) as u64;
        index.max(start + len)
    };
    let columns = metadata.row_groups().iter().flat_map(|group| group.columns());
    let described = columns.map(end_of).max().unwrap_or(0);
    let footer_len = read_at(file, SeekFrom::End(-8), 4)?.try_into().map_or(0, u32::from_le_bytes);
    Ok(file.metadata()?.len().saturating_sub(described + u64::from(footer_len)))
}

/// Whether one file ends and another begins within the first bytes.
fn has_seam(file: &File, within: u64) -> io::Result<bool> {
    // The top byte of a footer's length, the closing mark, and the next opening mark.
    const SEAM: &[u8] = b"\0PAR1PAR1";
    const STEP: u64 = 1 << 20;
    for start in (0..within).step_by(STEP as usize) {
        let len = STEP.min(within - start) + SEAM.len() as u64;
        if memchr::memmem::find(&read_at(file, SeekFrom::Start(start), len)?, SEAM).is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

fn read_at(mut file: &File, place: SeekFrom, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(place)?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
