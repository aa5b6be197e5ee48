//! Opens an input, finds out its format, and hands it out in chunks.

use std::sync::Arc;

use super::bytes::{ByteSource, Cuts};
use super::chunk::{Chunk, ChunkFormat};
use super::named::Input;
use super::options::ReadOptions;
use super::origin::Origin;
use super::packed_file::PackedFile;
#[cfg(feature = "tables")]
use super::table::{self, Detected, ParquetFile};
use crate::board::packed::MARK;
use crate::system::error::{Error, Result};

/// An open input, which is handed out a chunk at a time.
pub(crate) struct Chunks {
    pub origin: Arc<Origin>,
    source: ChunkSource,
}

enum ChunkSource {
    Text(ByteSource, ChunkFormat, Cuts),
    Packed(ByteSource, PackedFile),
    #[cfg(feature = "tables")]
    Parquet(ParquetFile),
}

/// This is called now and then while an input is long in coming. Its error ends the wait.
type Waiting<'a> = &'a mut dyn FnMut() -> Result<()>;

pub(crate) fn open(input: Input, options: &ReadOptions, waiting: Waiting<'_>) -> Result<Chunks> {
    let mut origin = Origin::named(&input.name());
    let source = ChunkSource::open(input, &mut origin, options, waiting);
    // A file that is still being written may look damaged.
    let source = source.or_else(|error| origin.check_unchanged().and(Err(error)))?;
    origin.is_binary = !matches!(source, ChunkSource::Text(..));
    Ok(Chunks { origin: Arc::new(origin), source })
}

impl ChunkSource {
    fn open(
        input: Input,
        origin: &mut Origin,
        options: &ReadOptions,
        waiting: Waiting<'_>,
    ) -> Result<ChunkSource> {
        let (input, is_pipe) = input.open(origin).map_err(|it| origin.cannot_read(it))?;
        if options.names_columns() && options.extract {
            return Err(Error::usage(
                "extracting takes no input for a table, so it has no columns",
            ));
        }
        #[cfg(feature = "tables")]
        if let Some(file) = table::as_parquet_file(&input).filter(|_| !options.extract) {
            return ParquetFile::open(file, origin, options).map(ChunkSource::Parquet);
        }
        let source = ByteSource::new(input, !options.no_mapping);
        let mut source = source.map_err(|cause| origin.cannot_read(cause))?;
        loop {
            let (start, is_whole) = source.peek();
            if start.is_empty() && is_whole && is_pipe {
                source.check_read().map_err(|cause| origin.cannot_read(cause))?;
                return Err(origin.refuse("the input ended with no bytes; did its producer fail?"));
            }
            if start.starts_with(MARK) {
                return match options.names_columns() {
                    true => Err(origin.refuse("a packed file has no columns")),
                    false => Ok(ChunkSource::Packed(source, PackedFile::default())),
                };
            }
            if is_whole || !MARK.starts_with(start) {
                break;
            }
            if !source.read_ahead() {
                waiting()?;
            }
        }
        if options.extract {
            return Ok(ChunkSource::Text(source, ChunkFormat::AnyText, Cuts::Boards));
        }
        #[cfg(not(feature = "tables"))]
        if options.names_columns() {
            return Err(Error::usage("this build reads no tables: turn on the feature `tables`"));
        }
        #[cfg(feature = "tables")]
        loop {
            let (start, is_whole) = source.peek();
            match table::detect(start, is_whole, origin, options) {
                Ok(Detected::TooEarly) => waiting()?,
                Ok(Detected::Boards) => break,
                Ok(Detected::Parquet) => {
                    let file = table::spool(source, origin, waiting)?;
                    return ParquetFile::open(file, origin, options).map(ChunkSource::Parquet);
                }
                Ok(Detected::Table(table, header_end)) => {
                    source.take(header_end);
                    let format = ChunkFormat::Table(Arc::new(table));
                    return Ok(ChunkSource::Text(source, format, Cuts::Rows));
                }
                Err(error) => {
                    // A column may be missing only because a read failed before it.
                    source.check_read().map_err(|cause| origin.cannot_read(cause))?;
                    return Err(error);
                }
            }
            source.read_ahead();
        }
        Ok(ChunkSource::Text(source, ChunkFormat::Boards, Cuts::Boards))
    }
}

impl Chunks {
    /// Gives the input's size in bytes, if it is mapped text.
    pub fn size(&self) -> Option<usize> {
        let ChunkSource::Text(source, ..) = &self.source else { return None };
        source.size()
    }

    /// Gives a chunk of about `size` bytes. A silent stream soon gives an empty one.
    pub fn next(&mut self, size: usize) -> Result<Chunk> {
        let origin = self.origin.clone();
        let ((bytes, ending), format) = match &mut self.source {
            ChunkSource::Text(source, format, cuts) => {
                (source.next(size, *cuts).map_err(|it| origin.cannot_read(it))?, format.clone())
            }
            ChunkSource::Packed(source, file) => {
                let (len, boards, ending) = file.next_frame(source, &origin)?;
                ((source.take(len), ending), ChunkFormat::Frame { boards, is_skipped: false })
            }
            #[cfg(feature = "tables")]
            ChunkSource::Parquet(file) => {
                let (rows, size, ending) = file.next(size, &origin.name)?;
                let format = ChunkFormat::Parquet(Arc::new(rows));
                return Ok(Chunk { origin, ending, size, bytes: Default::default(), format });
            }
        };
        Ok(Chunk { origin, ending, size: bytes.own().len() as u64, bytes, format })
    }
}
