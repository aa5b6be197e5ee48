//! Opens an input, finds out its format, and hands it out in chunks.

use std::sync::Arc;

use super::bytes::{ByteSource, Cuts, OpenInput};
use super::chunk::{Chunk, Content, TextFormat};
use super::forgiving::Line;
use super::named::Input;
use super::options::ReadOptions;
use super::origin::Origin;
#[cfg(feature = "tables")]
use super::table::{self, Detected, ParquetFile};
use crate::error::{Error, Result};
use crate::parallel::WorkerPool;

/// An input, a chunk at a time.
pub(crate) trait Chunks {
    /// The input's size, if that is known.
    fn size(&self) -> Option<usize>;
    /// A chunk of about `size` bytes. A silent stream soon gives an empty one.
    fn next(&mut self, size: usize) -> Result<Chunk>;
}

/// `waiting` is called now and then while the first chunk is long in coming. Its error ends the
/// wait.
pub(crate) fn open<'a>(
    input: Input,
    options: &ReadOptions,
    _pool: &'a WorkerPool,
    waiting: &mut dyn FnMut() -> Result<()>,
) -> Result<Box<dyn Chunks + 'a>> {
    let origin = Origin { name: input.name(), ..Origin::default() };
    let input = input.open().map_err(|cause| origin.cannot_read(cause))?;
    let names_columns = options.names_columns();
    if names_columns && options.extract {
        return Err(Error::usage("extracting takes no input for a table, so it has no columns"));
    }
    #[cfg(feature = "tables")]
    if !options.extract {
        return open_table_or_boards(input, origin, options, waiting);
    }
    if names_columns {
        return Err(Error::usage("this build reads no tables: turn on the feature `tables`"));
    }
    _ = waiting;
    let source = source_of(input, &origin, options)?;
    let format = if options.extract { TextFormat::Any } else { TextFormat::Boards };
    Ok(Text::boxed(source, origin, format))
}

#[cfg(feature = "tables")]
fn open_table_or_boards(
    input: OpenInput,
    origin: Origin,
    options: &ReadOptions,
    waiting: &mut dyn FnMut() -> Result<()>,
) -> Result<Box<dyn Chunks>> {
    let parquet = |file, origin| -> Result<Box<dyn Chunks>> {
        let origin = Arc::new(Origin { is_binary: true, ..origin });
        Ok(Box::new((ParquetFile::open(file, &origin.name, options)?, origin)))
    };
    let mut source = match input {
        OpenInput::File(file)
            if table::is_parquet_file(&file).map_err(|it| origin.cannot_read(it))? =>
        {
            return parquet(file, origin);
        }
        input => source_of(input, &origin, options)?,
    };
    loop {
        source.read_ahead();
        let (start, is_whole) = source.peek();
        if table::begins_as_parquet(start) {
            return parquet(table::spool(source, &origin, waiting)?, origin);
        }
        match table::detect(start, is_whole, &origin.name, options)? {
            Detected::TooEarly => waiting()?,
            Detected::Boards(no_table) => {
                return Ok(Text::boxed(source, Origin { no_table, ..origin }, TextFormat::Boards));
            }
            Detected::Table(table, preamble) => {
                source.skip(preamble.len);
                let format = TextFormat::Table(Arc::new(table));
                return Ok(Text::boxed(source, Origin { preamble, ..origin }, format));
            }
        }
    }
}

fn source_of(input: OpenInput, origin: &Origin, options: &ReadOptions) -> Result<ByteSource> {
    ByteSource::new(input, !options.no_mapping).map_err(|cause| origin.cannot_read(cause))
}

struct Text {
    source: ByteSource,
    origin: Arc<Origin>,
    format: TextFormat,
    cuts: Cuts,
}

impl Text {
    fn boxed(source: ByteSource, origin: Origin, format: TextFormat) -> Box<Text> {
        let cuts = match format {
            #[cfg(feature = "tables")]
            TextFormat::Table(_) => Cuts::Rows,
            _ => Cuts::Boards(Line::default()),
        };
        Box::new(Text { source, origin: Arc::new(origin), format, cuts })
    }
}

impl Chunks for Text {
    fn size(&self) -> Option<usize> {
        self.source.size()
    }

    fn next(&mut self, size: usize) -> Result<Chunk> {
        let text = self.source.next(size, &mut self.cuts);
        let text = text.map_err(|cause| self.origin.cannot_read(cause))?;
        let (origin, ending, size) = (self.origin.clone(), text.ending, text.len as u64);
        Ok(Chunk { origin, ending, size, content: Content::Text(text, self.format.clone()) })
    }
}

#[cfg(feature = "tables")]
impl Chunks for (ParquetFile, Arc<Origin>) {
    fn size(&self) -> Option<usize> {
        None
    }

    fn next(&mut self, size: usize) -> Result<Chunk> {
        let (file, origin) = self;
        let (rows, size, ending) = file.next(size, &origin.name)?;
        Ok(Chunk { origin: origin.clone(), ending, size, content: Content::Parquet(rows) })
    }
}
