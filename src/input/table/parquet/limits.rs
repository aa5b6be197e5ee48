//! Refuses huge cells before they are built. A few hundred bytes of Parquet can stand for
//! gigabytes.

use std::fs::File;

use integer_encoding::VarIntReader;
use parquet::column::page::Page;
use parquet::file::reader::RowGroupReader;

use super::file::{Decoded, read_at};
use crate::input::line_end::MAX_ROW;

/// A list has at most this many items, which is eight times the cells of the largest board.
const MAX_ITEMS: usize = 1 << 15;
const TOO_LARGE: &str = "it has a cell of more than 16 MiB, or a list of more than 32,768 items";

pub fn check_len(cell_len: usize) -> Decoded<()> {
    if cell_len <= MAX_ROW { Ok(()) } else { Err(TOO_LARGE.into()) }
}

/// Checks one column of a row group, by its first page's header and by its lists' levels.
pub fn check(file: &File, group: &dyn RowGroupReader, leaf: usize) -> Decoded<()> {
    let chunk = group.metadata().column(leaf);
    let header = read_at(file, chunk.byte_range().0, 64)?;
    check_len(mean_value_len(&header).unwrap_or(0))?;
    let width = chunk.column_descr().max_rep_level() as usize;
    if width == 0 {
        return Ok(());
    }
    let mut items = 0;
    for page in group.get_column_page_reader(leaf)? {
        let page = page?;
        let levels = match page {
            // The first version has the levels' length before them.
            Page::DataPage { .. } => &page.buffer()[4..],
            Page::DataPageV2 { .. } => page.buffer(),
            Page::DictionaryPage { .. } => continue,
        };
        count_items(levels, width, page.num_values() as usize, &mut items);
        if items >= MAX_ITEMS {
            return Err(TOO_LARGE.into());
        }
    }
    Ok(())
}

/// Divides a page's size by its number of values. For a dictionary, those are its entries.
///
/// The header is Thrift: integers that each follow the byte 0x15, then a struct that begins with
/// one more. The second is the size, and the struct's is the number of values.
fn mean_value_len(mut header: &[u8]) -> Option<usize> {
    let mut numbers = Vec::new();
    while let [0x15, rest @ ..] = header {
        header = rest;
        numbers.push(header.read_varint::<usize>().ok()?);
    }
    let values = header.get(2..)?.read_varint().ok()?;
    numbers.get(1)?.checked_div(values)
}

/// Follows a page's `left` repetition levels, of `width` bits each. A level of 0 begins a row, and
/// `items` counts the levels since the last such. It stops at damage, or at a list that is too
/// long.
///
/// Levels come in runs. One with an even header repeats a level, and one with an odd header packs
/// groups of eight.
fn count_items(mut runs: &[u8], width: usize, mut left: usize, items: &mut usize) -> Option<()> {
    while left > 0 {
        let header: usize = runs.read_varint().ok()?;
        let (levels, repeats) =
            if header % 2 == 1 { (left.min(header / 2 * 8), 1) } else { (1, left.min(header / 2)) };
        let bytes = runs.split_off(..(levels * width).div_ceil(8))?;
        for bit in (0..levels * width).step_by(width) {
            let begins_row = bytes[bit / 8] >> (bit % 8) & ((1 << width) - 1) == 0;
            *items = if begins_row { 0 } else { *items + repeats };
            (*items < MAX_ITEMS).then_some(())?;
        }
        left -= levels * repeats;
    }
    Some(())
}
