//! Encodes a column in the way that suits its form: as differences, by a dictionary, or plainly.

use std::ops::Range;

use integer_encoding::VarInt;

use super::hybrid::{write_packed, write_presence, write_run};
use super::pages::{ChunkSummary, ColumnChunk, DELTA_BINARY_PACKED, PLAIN, RLE_DICTIONARY};
use crate::table::{Cells, CodedCells, Kind, MISSING, Meaning};

/// A dictionary holds every value from the least to the greatest, so its size needs a limit.
const MOST_DICTIONARY_ENTRIES: usize = 1 << 13;
/// Snappy looks back no further than this, so a larger page would compress no better.
const PLAIN_PAGE_BYTES: usize = 60 << 10;

pub(super) fn encode(cells: Cells, out: &mut Vec<u8>) -> ChunkSummary {
    let is_few =
        |codes| CodedCells::span(codes).is_none_or(|it| it.count() <= MOST_DICTIONARY_ENTRIES);
    match cells {
        Cells::Sequence(numbers) => as_differences(numbers, out),
        Cells::Coded(cells) if cells.varied(0..cells.len()).is_none_or(is_few) => {
            by_dictionary(&cells.meaning.clone(), cells.into_codes(), out)
        }
        _ => plainly(&cells, out),
    }
}

/// Every difference is 1, so a block needs only that minimum, and no bits for its values.
fn as_differences(numbers: Range<u64>, out: &mut Vec<u8>) -> ChunkSummary {
    const BLOCK_LEN: u64 = 128;
    const MINIBLOCKS: usize = 4;
    let rows = numbers.end - numbers.start;
    let mut data = Vec::new();
    write_presence(&vec![(); rows as usize], |()| true, &mut data);
    data.extend([BLOCK_LEN, MINIBLOCKS as u64, rows].map(u64::encode_var_vec).concat());
    data.extend((numbers.start as i64).encode_var_vec());
    for _ in 0..(rows - 1).div_ceil(BLOCK_LEN) {
        data.extend(1i64.encode_var_vec());
        data.extend([0; MINIBLOCKS]);
    }
    let mut chunk = ColumnChunk::new(DELTA_BINARY_PACKED, out);
    chunk.summary.bounds = Some([numbers.start, numbers.end - 1].map(|number| number as i64));
    chunk.add_data(&data, rows as usize);
    chunk.summary
}

/// The codes are the dictionary's keys already, so no value is hashed.
fn by_dictionary(meaning: &Meaning, mut codes: Vec<u32>, out: &mut Vec<u8>) -> ChunkSummary {
    let mut chunk = ColumnChunk::new(RLE_DICTIONARY, out);
    let rows = codes.len();
    let mut data = Vec::new();
    chunk.summary.missing = write_presence(&codes, |code| code != MISSING, &mut data);
    if chunk.summary.missing > 0 {
        codes.retain(|&code| code != MISSING);
    }
    let span = CodedCells::span(&codes);
    let (least, most) = span.clone().unwrap_or(0..=0).into_inner();
    let width = (most - least).max(1).ilog2() + 1;
    data.push(width as u8);
    match span {
        None => {}
        Some(_) if least == most => write_run(codes.len(), 0, width, &mut data),
        Some(_) => write_packed(&codes, |code| code - least, width, &mut data),
    }
    chunk.summary.bounds = span.and_then(|_| Some([meaning.number(least)?, meaning.number(most)?]));

    let mut dictionary = Vec::new();
    for code in least..=most {
        dictionary.extend(meaning.number(code).into_iter().flat_map(i64::to_le_bytes));
        if let Some(word) = meaning.word(code) {
            write_string(word.as_bytes(), &mut dictionary);
        }
    }
    chunk.add_dictionary(&dictionary, most - least + 1);
    chunk.add_data(&data, rows);
    chunk.summary
}

fn plainly(cells: &Cells, out: &mut Vec<u8>) -> ChunkSummary {
    let mut chunk = ColumnChunk::new(PLAIN, out);
    let kind = cells.kind();
    let mut is_present = Vec::new();
    let mut values = Vec::new();
    let mut page = Vec::new();
    for row in 0..cells.len() {
        is_present.push(write_plain(cells, kind, row, &mut values).is_some());
        if values.len() < PLAIN_PAGE_BYTES && row + 1 < cells.len() {
            continue;
        }
        if kind == Kind::Boolean {
            let pack = |bits: &[u8]| bits.iter().rfold(0, |byte, bit| byte << 1 | bit);
            values = values.chunks(8).map(pack).collect();
        }
        chunk.summary.missing += write_presence(&is_present, |is_present| is_present, &mut page);
        page.append(&mut values);
        chunk.add_data(&page, is_present.len());
        page.clear();
        is_present.clear();
    }
    chunk.summary
}

/// Appends one value, a boolean as a whole byte. Gives `None` if the value is missing.
#[inline(always)]
fn write_plain(cells: &Cells, kind: Kind, row: usize, out: &mut Vec<u8>) -> Option<()> {
    match kind {
        Kind::Integer => out.extend(cells.integer(row)?.to_le_bytes()),
        Kind::Unsigned => out.extend(cells.parse::<u64>(row)?.to_le_bytes()),
        Kind::Float => out.extend(cells.parse::<f64>(row)?.to_le_bytes()),
        Kind::Boolean => out.push(cells.parse::<bool>(row)?.into()),
        Kind::Null | Kind::Text | Kind::Plain | Kind::Json => write_string(&cells.text(row)?, out),
    }
    Some(())
}

#[inline(always)]
fn write_string(text: &[u8], out: &mut Vec<u8>) {
    out.extend((text.len() as u32).to_le_bytes());
    out.extend_from_slice(text);
}
