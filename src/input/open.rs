//! Opens an input, finds out its format, and hands it out in chunks.

use std::sync::Arc;

use super::bytes::{ByteSource, Cuts};
use super::chunk::{Chunk, ChunkFormat};
use super::named::Input;
use super::options::ReadOptions;
use super::origin::Origin;
use super::packed_file::PackedFile;
use super::table::{self, detect};
use crate::board::packed::MARK;
use crate::system::{Error, Result};

/// An open input, which is handed out a chunk at a time.
pub(crate) struct Chunks {
    pub origin: Arc<Origin>,
    source: ChunkSource,
}

enum ChunkSource {
    Text(Box<dyn ByteSource>, ChunkFormat),
    Packed(Box<dyn ByteSource>, PackedFile),
    #[cfg(feature = "tables")]
    Parquet(table::ParquetFile),
}

/// `waiting` is called now and then while the input is long in coming. Its error ends the wait.
pub(crate) fn open(
    input: Input,
    options: &ReadOptions,
    waiting: &mut dyn FnMut() -> Result<()>,
) -> Result<Chunks> {
    let mut origin = Origin::named(&input.name());
    let source = find_format(input, &mut origin, options, waiting);
    // A file that is still being written may look damaged.
    let source = source.or_else(|error| origin.check_unchanged().and(Err(error)))?;
    origin.is_binary = !matches!(source, ChunkSource::Text(..));
    Ok(Chunks { origin: Arc::new(origin), source })
}

fn find_format(
    input: Input,
    origin: &mut Origin,
    options: &ReadOptions,
    waiting: &mut dyn FnMut() -> Result<()>,
) -> Result<ChunkSource> {
    if options.names_columns() && options.extract {
        return Err(Error::usage("boards are extracted from text or read from a column, not both"));
    }
    let opened = input.open(origin, !options.no_mapping);
    let (mut source, is_pipe) = opened.map_err(|cause| origin.cannot_read(cause))?;
    let refusal = loop {
        let (start, is_whole) = source.peek();
        // A binary format's mark is followed by bytes that no title would have.
        let is_binary = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        let has_mark =
            |mark: &[u8]| start.starts_with(mark) && start.iter().take(16).any(is_binary);
        match start {
            [] if is_whole && is_pipe => {
                break origin.refuse("the input ended with no bytes; did its producer fail?");
            }
            _ if start.starts_with(MARK) && options.names_columns() => {
                break origin.refuse("a packed file has no columns");
            }
            _ if start.starts_with(MARK) => {
                return Ok(ChunkSource::Packed(source, PackedFile::default()));
            }
            _ if MARK.starts_with(start) && !is_whole => {}
            _ if options.extract => {
                return Ok(ChunkSource::Text(source, ChunkFormat::AnyText));
            }
            _ if has_mark(b"PARE") => {
                break origin.refuse("this Parquet file is encrypted; save a plain copy");
            }
            _ if has_mark(b"ARROW1") || has_mark(b"\xFF\xFF\xFF\xFF") => {
                break origin.refuse("this is an Arrow (Feather) file; save it as Parquet");
            }
            _ if has_mark(b"PAR1") => {
                #[cfg(feature = "tables")]
                return table::ParquetFile::open(source, origin, options, waiting)
                    .map(ChunkSource::Parquet);
                #[cfg(not(feature = "tables"))]
                break origin
                    .refuse("this build does not read Parquet: turn on the feature `tables`");
            }
            _ => match detect(start, is_whole, origin, options) {
                None => {}
                Some(Err(error)) => break error,
                Some(Ok(None)) => return Ok(ChunkSource::Text(source, ChunkFormat::Boards)),
                Some(Ok(Some(table))) => {
                    source.take(table.start);
                    return Ok(ChunkSource::Text(source, ChunkFormat::Table(table.into())));
                }
            },
        }
        waiting()?;
        source.read_ahead();
    };
    // The input may look like this only because a read failed.
    source.check_read().map_err(|cause| origin.cannot_read(cause))?;
    Err(refusal)
}

impl Chunks {
    /// Gives a chunk of about `size` bytes. A silent stream soon gives an empty one.
    pub fn next(&mut self, size: usize) -> Result<Chunk> {
        let origin = self.origin.clone();
        let mut known_boards = None;
        let (bytes, ending, format) = match &mut self.source {
            ChunkSource::Text(source, format) => {
                let cuts =
                    if let ChunkFormat::Table(_) = format { Cuts::Rows } else { Cuts::Boards };
                let (len, ending) =
                    source.next_cut(size, cuts).map_err(|it| origin.cannot_read(it))?;
                (source.take(len), ending, format.clone())
            }
            ChunkSource::Packed(source, file) => {
                let (len, boards, ending) = file.next_frame(&mut **source, &origin)?;
                known_boards = Some(boards);
                (source.take(len), ending, ChunkFormat::Frame)
            }
            #[cfg(feature = "tables")]
            ChunkSource::Parquet(file) => {
                let (rows, ending) = file.next(size, &origin)?;
                (Default::default(), ending, ChunkFormat::Parquet(rows.into()))
            }
        };
        Ok(Chunk { origin, ending, known_boards, is_skipped: false, bytes, format })
    }
}
