//! Recognises a Parquet file, copies one from a stream, and checks it as a whole.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use parquet::errors::ParquetError;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::reader::{FileReader, SerializedFileReader};

use crate::input::bytes::{ByteSource, ChunkEnd, Cuts, OpenInput};
use crate::input::origin::Origin;
use crate::system::error::{Error, Result};
use crate::system::os::RegularFile;

/// Says whether the bytes begin with a binary format's mark, and go on as no title would.
pub(in crate::input) fn has_mark(start: &[u8], mark: &[u8]) -> bool {
    let is_binary = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    start.starts_with(mark) && start.iter().take(16).any(is_binary)
}

/// Gives the input's file, if it is a regular one that is at its start and begins as Parquet does.
pub(in crate::input) fn as_parquet_file(input: &OpenInput) -> Option<File> {
    let OpenInput::File(file) = input else { return None };
    let mut file = RegularFile::of(file).and(file.try_clone().ok())?;
    let start =
        (file.stream_position().ok()? == 0).then(|| read_at(&file, SeekFrom::Start(0), 16))?;
    file.rewind().ok()?;
    has_mark(&start.ok()?, b"PAR1").then_some(file)
}

/// Copies a stream to a temporary file with no name, since Parquet is read from its end.
pub(in crate::input) fn spool(
    mut source: ByteSource,
    origin: &Origin,
    waiting: &mut dyn FnMut() -> Result<()>,
) -> Result<File> {
    let cannot_copy = |cause| Error::io("make a temporary copy of", &origin.name, cause);
    let mut file = tempfile::tempfile().map_err(cannot_copy)?;
    loop {
        let (bytes, ending) =
            source.next(1 << 20, Cuts::Rows).map_err(|it| origin.cannot_read(it))?;
        file.write_all(bytes.own()).map_err(cannot_copy)?;
        if ending == ChunkEnd::Last {
            return Ok(file);
        }
        bytes.release();
        waiting()?;
    }
}

/// Reads the footer, and checks that it describes this file and all of it. Gives the size too.
pub(super) fn open_checked(file: &File) -> Result<(SerializedFileReader<File>, u64), ParquetError> {
    // These are the top byte of a footer's length, the closing mark, and the next opening mark.
    const SEAM: &[u8] = b"\0PAR1PAR1";
    const STEP: u64 = 1 << 20;
    let reader = SerializedFileReader::new(file.try_clone()?)?;
    let groups = reader.metadata().row_groups();
    let rows: i128 = groups.iter().map(|group| i128::from(group.num_rows())).sum();
    if rows != reader.metadata().file_metadata().num_rows().into() {
        return Err(ParquetError::General("its counts of rows disagree".into()));
    }
    // In files that were joined, the footer is the last one's. So the bytes that it leaves
    // unexplained are at least as many as all the others have, and the first seam is within them.
    let end_of = |column: &ColumnChunkMetaData| {
        let (start, len) = column.byte_range();
        (start + len).max(column.offset_index_offset().unwrap_or(0).max(0) as u64)
    };
    let described = groups.iter().flat_map(|group| group.columns()).map(end_of).max().unwrap_or(0);
    let footer_len = read_at(file, SeekFrom::End(-8), 4)?.try_into().map_or(0, u32::from_le_bytes);
    let len = file.metadata()?.len();
    let unexplained = len.saturating_sub(described + u64::from(footer_len));
    for start in (0..unexplained).step_by(STEP as usize) {
        let most = STEP.min(unexplained - start) + SEAM.len() as u64;
        if memchr::memmem::find(&read_at(file, SeekFrom::Start(start), most)?, SEAM).is_some() {
            let cause = "it is several files joined end to end; name each, or their folder";
            return Err(ParquetError::General(cause.into()));
        }
    }
    Ok((reader, len))
}

pub(super) fn read_at(mut file: &File, place: SeekFrom, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(place)?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
