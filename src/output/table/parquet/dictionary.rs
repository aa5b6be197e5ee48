//! Dictionary pages for columns whose values are small codes already.
//!
//! The library's column writer hashes every value to find its code, and with it a run took
//! 2.4 times as long as for plain answers. Here only the bits are packed; the library frames them.

use parquet::basic::Compression;
use parquet::errors::Result;
use parquet::file::statistics::Statistics;
use parquet::schema::types::ColumnDescPtr;

use super::hybrid::{write_packed, write_presence, write_run};
use super::pages::{EncodedColumn, Pages};
use crate::table::{CodedCells, MISSING, Meaning};

pub(super) fn encode(
    column: &ColumnDescPtr,
    mut codes: Vec<u32>,
    meaning: &Meaning,
) -> Result<EncodedColumn> {
    let rows = codes.len();
    let mut data = Vec::new();
    let missing = write_presence(&codes, |code| code != MISSING, &mut data);
    if missing > 0 {
        drop_missing(&mut codes);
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

    let nulls = Some(missing as u64);
    let (dictionary, statistics): (Vec<u8>, _) = match meaning {
        Meaning::NumbersFrom(base) => {
            let number = |code: u32| base + i64::from(code);
            let (min, max) = span.map(|_| (number(least), number(most))).unzip();
            let numbers = (least..=most).flat_map(|code| number(code).to_le_bytes());
            (numbers.collect(), Statistics::int64(min, max, None, nulls, false))
        }
        Meaning::Words(words) => {
            let plain =
                |word: &String| [&(word.len() as u32).to_le_bytes(), word.as_bytes()].concat();
            let words = words[least as usize..=most as usize].iter().flat_map(plain);
            (words.collect(), Statistics::byte_array(None, None, None, nulls, false))
        }
    };
    let mut pages = Pages::new();
    pages.add_dictionary(dictionary, most - least + 1)?;
    let len = data.len();
    pages.add_data(data, len, rows)?;
    pages.finish(column, Compression::UNCOMPRESSED, statistics)
}

/// Like `retain`, but with no branch: whether a board was solved is a coin toss.
fn drop_missing(codes: &mut Vec<u32>) {
    let mut kept = 0;
    for at in 0..codes.len() {
        let code = codes[at];
        codes[kept] = code;
        kept += usize::from(code != MISSING);
    }
    codes.truncate(kept);
}
