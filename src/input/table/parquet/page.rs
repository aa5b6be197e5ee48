//! Turns one page of a column into cells of text.
//!
//! The `parquet` crate finds the pages, but its own decoders are not used: on damaged data they
//! panic, or allocate whatever a count says. Here every length is checked, and no string is copied.

use std::io::Write;

use bytes::Bytes;
use parquet::basic::{Compression, Encoding, Type};
use parquet::column::page::Page;

use super::compression::{Buffers, Problem, damaged, decompress};
use super::encodings::Unread;
use crate::input::line_end::MAX_LINE;

/// Strings that lie in one buffer. A null is an empty one.
#[derive(Default)]
pub(super) struct Cells {
    pub bytes: Bytes,
    /// Each one's start and end.
    spans: Vec<[u32; 2]>,
}

pub(super) enum Decoded {
    Dictionary(Cells),
    Cells(Cells),
    /// Places in the dictionary, `None` for a null.
    Indices(Vec<Option<u32>>),
}

/// How a column's pages are stored.
#[derive(Clone, Copy)]
pub(super) struct Storage {
    pub compression: Compression,
    pub value_type: Type,
    pub is_nullable: bool,
}

/// Far more than writers put in a page, and a bound on what a damaged one can allocate.
const MAX_PAGE_ROWS: usize = 1 << 24;
const MAX_PAGE_BYTES: usize = 1 << 30;

impl Cells {
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[u8] {
        let [start, end] = self.spans[index];
        &self.bytes[start as usize..end as usize]
    }

    /// The cells that a page's indices name in this dictionary.
    pub fn look_up(&self, indices: &[Option<u32>]) -> Result<Cells, Problem> {
        let span = |index: &Option<u32>| match index {
            Some(index) => self.spans.get(*index as usize).copied(),
            None => Some([0, 0]),
        };
        let spans = indices.iter().map(span).collect::<Option<_>>().ok_or_else(damaged)?;
        Ok(Cells { bytes: self.bytes.clone(), spans })
    }

    /// Has `write` append each of `count` cells, within `most` bytes.
    fn written(
        count: usize,
        most: usize,
        mut write: impl FnMut(usize, &mut Vec<u8>) -> Option<()>,
    ) -> Option<Cells> {
        let (mut bytes, mut spans) = (Vec::new(), Vec::new());
        for index in 0..count {
            let start = bytes.len() as u32;
            write(index, &mut bytes).filter(|()| bytes.len() <= most)?;
            spans.push([start, bytes.len() as u32]);
        }
        Some(Cells { bytes: bytes.into(), spans })
    }
}

impl Storage {
    /// Takes a page as it lies in the file.
    pub fn decode(self, page: &Page, buffers: &Buffers) -> Result<Decoded, Problem> {
        let (rows, encoding) = (page.num_values() as usize, page.encoding());
        if rows > MAX_PAGE_ROWS {
            return Err("is damaged, or has a page of more than 2^24 rows".into());
        }
        let most = (rows * MAX_LINE).clamp(64 << 20, MAX_PAGE_BYTES);
        let (levels, values) = self.levels_and_values(page, most, buffers)?;
        let levels = match self.is_nullable && !page.is_dictionary_page() {
            true => Unread(&levels).runs(1, rows).ok_or_else(damaged)?,
            false => Vec::new(),
        };
        let count = rows - levels.iter().filter(|&&level| level == 0).count();

        let is_indexed = matches!(encoding, Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY);
        if page.is_dictionary_page() {
            return self.cells(Encoding::PLAIN, values, rows, most).map(Decoded::Dictionary);
        }
        if is_indexed {
            let (width, runs) = values.split_first().unwrap_or((&0, &[]));
            let indices = Unread(runs).runs((*width).into(), count).ok_or_else(damaged)?;
            let indices = indices.into_iter().map(Some).collect();
            return Ok(Decoded::Indices(with_nulls(indices, &levels)));
        }
        let Cells { bytes, spans } = self.cells(encoding, values, count, most)?;
        Ok(Decoded::Cells(Cells { bytes, spans: with_nulls(spans, &levels) }))
    }

    /// A page's definition levels, which are 0 for each null, and its other values.
    fn levels_and_values(
        self,
        page: &Page,
        most: usize,
        buffers: &Buffers,
    ) -> Result<(Bytes, Bytes), Problem> {
        let unpack = |packed| decompress(packed, self.compression, most, buffers);
        match page {
            Page::DataPage { buf, def_level_encoding, .. } if self.is_nullable => {
                let bytes = unpack(buf.clone())?;
                let levels =
                    Unread(&bytes).counted().filter(|_| *def_level_encoding == Encoding::RLE);
                let end = 4 + levels.ok_or_else(damaged)?.len();
                Ok((bytes.slice(4..end), bytes.slice(end..)))
            }
            Page::DataPageV2 {
                buf,
                def_levels_byte_len,
                rep_levels_byte_len,
                is_compressed,
                ..
            } => {
                let start = *rep_levels_byte_len as usize;
                let end = start + *def_levels_byte_len as usize;
                let values = (end <= buf.len()).then(|| buf.slice(end..)).ok_or_else(damaged)?;
                let values = if *is_compressed { unpack(values)? } else { values };
                Ok((buf.slice(start..end), values))
            }
            _ => Ok((Bytes::new(), unpack(page.buffer().clone())?)),
        }
    }

    /// Numbers come as their text.
    fn cells(
        self,
        encoding: Encoding,
        bytes: Bytes,
        count: usize,
        most: usize,
    ) -> Result<Cells, Problem> {
        let mut unread = Unread(&bytes);
        let cells = match (self.value_type, encoding) {
            _ if count == 0 => Some(Cells::default()),
            (Type::BYTE_ARRAY, Encoding::PLAIN) => {
                spans(&bytes, unread, count, |_, it| it.counted())
            }
            (Type::BYTE_ARRAY, Encoding::DELTA_LENGTH_BYTE_ARRAY) => {
                after_lengths(&bytes, unread, count)
            }
            (Type::BYTE_ARRAY, Encoding::DELTA_BYTE_ARRAY) => with_prefixes(&bytes, count, most),
            (Type::INT32 | Type::INT64, Encoding::DELTA_BINARY_PACKED) => {
                let narrow =
                    |it: i64| if self.value_type == Type::INT32 { (it as i32).into() } else { it };
                unread.deltas(count).and_then(|numbers| {
                    Cells::written(count, most, |at, text| {
                        write!(text, "{}", narrow(numbers[at])).ok()
                    })
                })
            }
            (_, Encoding::PLAIN) => Cells::written(count, most, |_, text| {
                let number = match self.value_type {
                    Type::INT32 => i32::from_le_bytes(unread.array()?).into(),
                    Type::INT64 => i64::from_le_bytes(unread.array()?) as f64,
                    Type::FLOAT => f32::from_le_bytes(unread.array()?).into(),
                    _ => f64::from_le_bytes(unread.array()?),
                };
                if number.is_nan() { Some(()) } else { write!(text, "{number}").ok() }
            }),
            (_, other) => {
                return Err(format!("has the encoding {other}; write it in a default way"));
            }
        };
        cells.ok_or_else(damaged)
    }
}

/// Spreads the values over the rows whose level is not 0.
fn with_nulls<T: Default>(values: Vec<T>, levels: &[u32]) -> Vec<T> {
    if values.len() >= levels.len() {
        return values;
    }
    let mut values = values.into_iter();
    levels
        .iter()
        .map(|&level| (level != 0).then(|| values.next()).flatten().unwrap_or_default())
        .collect()
}

/// The strings that `next` takes from the end part of `bytes`, one after another.
fn spans<'a>(
    bytes: &Bytes,
    mut unread: Unread<'a>,
    count: usize,
    mut next: impl FnMut(usize, &mut Unread<'a>) -> Option<&'a [u8]>,
) -> Option<Cells> {
    let mut spans = Vec::with_capacity(count.min(bytes.len()));
    for index in 0..count {
        let (len, end) = (next(index, &mut unread)?.len(), bytes.len() - unread.0.len());
        spans.push([(end - len) as u32, end as u32]);
    }
    Some(Cells { bytes: bytes.clone(), spans })
}

/// All the lengths, then all the strings.
fn after_lengths(bytes: &Bytes, mut unread: Unread<'_>, count: usize) -> Option<Cells> {
    let lengths = unread.deltas(count)?;
    spans(bytes, unread, count, |at, unread| unread.take(lengths[at] as u32 as usize))
}

/// How much each string shares with the one before, then the rest of each.
fn with_prefixes(bytes: &Bytes, count: usize, most: usize) -> Option<Cells> {
    let mut unread = Unread(bytes);
    let (shared, rests) = (unread.deltas(count)?, after_lengths(bytes, unread, count)?);
    let mut previous = 0;
    Cells::written(count, most, |at, text| {
        let prefix = previous..previous + shared[at] as u32 as usize;
        previous = Some(text.len()).filter(|&len| prefix.end <= len)?;
        text.extend_from_within(prefix);
        text.extend_from_slice(rests.get(at));
        Some(())
    })
}
