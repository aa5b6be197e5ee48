//! Dictionary pages for columns whose values are small codes already.
//!
//! The library's column writer hashes every value to find its code, and with it a run took
//! 2.4 times as long as for plain answers. Here only the bits are packed; the library frames them.

use parquet::basic::{Compression, Encoding};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::ParquetError;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::statistics::Statistics;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::EncodedColumn;

pub(super) const MISSING: u32 = u32::MAX;

/// What each code stands for.
pub(super) enum Meaning<'a> {
    /// This number plus the code.
    NumbersFrom(i64),
    Texts(&'a [&'a str]),
}

pub(super) fn encode(
    column: &ColumnDescPtr,
    mut codes: Vec<u32>,
    meaning: &Meaning<'_>,
) -> Result<EncodedColumn, ParquetError> {
    let (rows, missing) = (codes.len(), codes.iter().filter(|&&code| code == MISSING).count());
    let mut presence = Vec::new();
    if missing == 0 {
        write_run(rows, 1, 1, &mut presence);
    } else {
        write_packed(&codes, |code| u32::from(code != MISSING), 1, &mut presence);
        let mut kept = 0;
        for at in 0..rows {
            let code = codes[at];
            codes[kept] = code;
            kept += usize::from(code != MISSING);
        }
        codes.truncate(kept);
    }
    let span = codes.iter().copied().min().zip(codes.iter().copied().max());
    let (least, most) = span.unwrap_or((0, 0));

    let width = (most - least).max(1).ilog2() + 1;
    let mut data = [&(presence.len() as u32).to_le_bytes()[..], &presence, &[width as u8]].concat();
    match span {
        None => {}
        Some(_) if least == most => write_run(codes.len(), 0, width, &mut data),
        Some(_) => write_packed(&codes, |code| code - least, width, &mut data),
    }

    let nulls = Some(missing as u64);
    let (dictionary, statistics): (Vec<u8>, _) = match meaning {
        Meaning::NumbersFrom(base) => {
            let number = |code: u32| base + i64::from(code);
            let (min, max) = span.map(|(least, most)| (number(least), number(most))).unzip();
            let numbers = (least..=most).flat_map(|code| number(code).to_le_bytes());
            (numbers.collect(), Statistics::int64(min, max, None, nulls, false))
        }
        Meaning::Texts(texts) => {
            let plain =
                |text: &&str| [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat();
            let texts = texts[least as usize..=most as usize].iter().flat_map(plain);
            (texts.collect(), Statistics::byte_array(None, None, None, nulls, false))
        }
    };
    frame(column, (dictionary, most - least + 1), (data, rows), statistics)
}

/// One value many times, in Parquet's hybrid of runs and bit packing.
fn write_run(count: usize, value: u32, width: u32, out: &mut Vec<u8>) {
    write_varint(count << 1, out);
    out.extend_from_slice(&value.to_le_bytes()[..width.div_ceil(8) as usize]);
}

/// Values of `width` bits each, in the same hybrid, padded to a multiple of eight.
#[inline]
fn write_packed(codes: &[u32], value: impl Fn(u32) -> u32, width: u32, out: &mut Vec<u8>) {
    let groups = codes.len().div_ceil(8);
    write_varint(groups << 1 | 1, out);
    let (end, mut pending, mut bits) = (out.len() + groups * width as usize, 0u64, 0);
    for &code in codes {
        pending |= u64::from(value(code)) << bits;
        bits += width;
        if bits >= 32 {
            out.extend_from_slice(&(pending as u32).to_le_bytes());
            (pending, bits) = (pending >> 32, bits - 32);
        }
    }
    out.extend_from_slice(&pending.to_le_bytes());
    out.resize(end, 0);
}

fn write_varint(mut number: usize, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// A column chunk of one dictionary page and one data page, each given with its count of values.
fn frame(
    column: &ColumnDescPtr,
    (dictionary, entries): (Vec<u8>, u32),
    (data, rows): (Vec<u8>, usize),
    statistics: Statistics,
) -> Result<EncodedColumn, ParquetError> {
    let mut sink = TrackedWrite::new(Vec::new());
    let mut pages = SerializedPageWriter::new(&mut sink);
    let mut write = |page: Page| {
        let size = page.buffer().len();
        pages.write_page(CompressedPage::new(page, size))
    };
    write(Page::DictionaryPage {
        buf: dictionary.into(),
        num_values: entries,
        encoding: Encoding::PLAIN,
        is_sorted: false,
    })?;
    let data_page = write(Page::DataPage {
        buf: data.into(),
        num_values: rows as u32,
        encoding: Encoding::RLE_DICTIONARY,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    })?;
    let bytes = sink.into_inner()?;
    let metadata = ColumnChunkMetaData::builder(column.clone())
        .set_compression(Compression::UNCOMPRESSED)
        .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY])
        .set_num_values(rows as i64)
        .set_total_compressed_size(bytes.len() as i64)
        .set_total_uncompressed_size(bytes.len() as i64)
        .set_dictionary_page_offset(Some(0))
        .set_data_page_offset(data_page.offset as i64)
        .set_statistics(statistics)
        .build()?;
    let summary = ColumnCloseResult {
        bytes_written: bytes.len() as u64,
        rows_written: rows as u64,
        metadata,
        bloom_filter: None,
        column_index: None,
        offset_index: None,
    };
    Ok((bytes.into(), summary))
}
