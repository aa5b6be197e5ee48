//! Opens an input, finds out its format, and hands it out in chunks.

use std::sync::Arc;

#[cfg(feature = "tables")]
use super::bytes::OpenInput;
use super::bytes::{ByteSource, Cuts};
use super::chunk::{Chunk, Content, TextFormat};
use super::forgiving::Line;
use super::named::Input;
use super::options::ReadOptions;
use super::origin::Origin;
use super::packed_file::PackedFile;
#[cfg(feature = "tables")]
use super::table::{self, Detected, ParquetFile};
use crate::board::packed::MARK;
use crate::system::error::{Error, Place, Result};

/// An input, a chunk at a time.
pub(crate) trait Chunks {
    /// The input's size, if that is known.
    fn size(&self) -> Option<usize>;
    /// A chunk of about `size` bytes. A silent stream soon gives an empty one.
    fn next(&mut self, size: usize) -> Result<Chunk>;
}

/// `waiting` is called now and then while the first chunk is long in coming. Its error ends the
/// wait.
pub(crate) fn open(
    input: Input,
    options: &ReadOptions,
    waiting: &mut dyn FnMut() -> Result<()>,
) -> Result<Box<dyn Chunks>> {
    let origin = Origin { name: input.name(), ..Origin::default() };
    let input = input.open().map_err(|cause| origin.cannot_read(cause))?;
    let names_columns = options.names_columns();
    if names_columns && options.extract {
        return Err(Error::usage("extracting takes no input for a table, so it has no columns"));
    }
    #[cfg(feature = "tables")]
    let input = match input {
        OpenInput::File(file)
            if !options.extract
                && table::is_parquet_file(&file).map_err(|it| origin.cannot_read(it))? =>
        {
            return open_parquet(file, origin, options);
        }
        other => other,
    };
    let mut source =
        ByteSource::new(input, !options.no_mapping).map_err(|cause| origin.cannot_read(cause))?;
    if is_packed(&mut source, waiting)? {
        if names_columns {
            return Err(Error::at(Place::input(&origin.name), "a packed file has no columns"));
        }
        return Ok(Box::new(PackedFile::new(source, origin)));
    }
    if options.extract {
        return Ok(Text::boxed(source, origin, TextFormat::Any));
    }
    open_table_or_boards(source, origin, options, waiting)
}

fn is_packed(source: &mut ByteSource, waiting: &mut dyn FnMut() -> Result<()>) -> Result<bool> {
    loop {
        let (start, is_whole) = source.peek();
        if is_whole || start.len() >= MARK.len() || !MARK.starts_with(start) {
            return Ok(start.starts_with(MARK));
        }
        if !source.read_ahead() {
            waiting()?;
        }
    }
}

#[cfg(not(feature = "tables"))]
fn open_table_or_boards(
    source: ByteSource,
    origin: Origin,
    options: &ReadOptions,
    _waiting: &mut dyn FnMut() -> Result<()>,
) -> Result<Box<dyn Chunks>> {
    if options.names_columns() {
        return Err(Error::usage("this build reads no tables: turn on the feature `tables`"));
    }
    Ok(Text::boxed(source, origin, TextFormat::Boards))
}

#[cfg(feature = "tables")]
fn open_table_or_boards(
    mut source: ByteSource,
    origin: Origin,
    options: &ReadOptions,
    waiting: &mut dyn FnMut() -> Result<()>,
) -> Result<Box<dyn Chunks>> {
    loop {
        let (start, is_whole) = source.peek();
        if table::begins_as_parquet(start) {
            return open_parquet(table::spool(source, &origin, waiting)?, origin, options);
        }
        match table::detect(start, is_whole, &origin.name, options) {
            Ok(Detected::TooEarly) => {
                waiting()?;
                source.read_ahead();
            }
            Ok(Detected::Boards(no_table)) => {
                return Ok(Text::boxed(source, Origin { no_table, ..origin }, TextFormat::Boards));
            }
            Ok(Detected::Table(table, preamble)) => {
                source.skip(preamble.len);
                let format = TextFormat::Table(Arc::new(table));
                return Ok(Text::boxed(source, Origin { preamble, ..origin }, format));
            }
            Err(error) => {
                // A column may be missing only because a read failed before it.
                source.check_read().map_err(|cause| origin.cannot_read(cause))?;
                return Err(error);
            }
        }
    }
}

#[cfg(feature = "tables")]
fn open_parquet(
    file: std::fs::File,
    origin: Origin,
    options: &ReadOptions,
) -> Result<Box<dyn Chunks>> {
    let origin = Arc::new(Origin { is_binary: true, ..origin });
    Ok(Box::new((ParquetFile::open(file, &origin.name, options)?, origin)))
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
        Ok(Chunk {
            origin: self.origin.clone(),
            ending: text.ending,
            size: text.len as u64,
            content: Content::Text(text, self.format.clone()),
        })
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
