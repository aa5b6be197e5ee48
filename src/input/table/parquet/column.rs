//! One column of a Parquet file, a page at a time, with the next pages decoded on the workers.

use std::collections::VecDeque;
use std::fs::File;
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::column::page::{Page, PageReader};
use parquet::file::metadata::ParquetMetaData;
use parquet::file::serialized_reader::SerializedPageReader;

use super::compression::{Buffers, Problem, damaged};
use super::page::{Cells, Decoded, Storage};
use crate::parallel::{Window, WorkerPool};

/// How many bytes of pages, as they lie in the file, are decoded ahead: up to the first figure
/// always, and up to the second while some worker has no page.
const READ_AHEAD: (usize, usize) = (2 << 20, 24 << 20);

pub(super) struct Column<'a> {
    pages: Pages,
    decoding: Window<'a, Result<Decoded, Problem>>,
    /// For each page that is being decoded, its size, and whether a row group begins with it.
    ahead: VecDeque<(usize, bool)>,
    workers: usize,
    buffers: Buffers,
    dictionary: Cells,
    /// The page in use, and how many of its cells were taken.
    pub page: Arc<Cells>,
    pub taken: usize,
}

/// The column's pages in all row groups, still compressed.
pub(super) struct Pages {
    file: Arc<File>,
    file_len: u64,
    metadata: Arc<ParquetMetaData>,
    /// The column's place among the file's leaves.
    leaf: usize,
    next_group: usize,
    group: Option<Group>,
}

struct Group {
    reader: SerializedPageReader<File>,
    storage: Storage,
    rows_left: u64,
}

impl<'a> Column<'a> {
    pub fn new(pages: Pages, pool: &'a WorkerPool) -> Column<'a> {
        let (ahead, buffers, dictionary, page) = Default::default();
        Column {
            pages,
            decoding: pool.window(),
            ahead,
            workers: pool.threads() - 1,
            buffers,
            dictionary,
            page,
            taken: 0,
        }
    }

    /// How many cells are at hand, which is none only at the column's end.
    pub fn fill(&mut self) -> Result<usize, Problem> {
        while self.taken == self.page.len() {
            if self.ahead.is_empty() {
                self.read_ahead();
            }
            let Some(((_, begins_group), page)) = self.ahead.pop_front().zip(self.decoding.pop())
            else {
                break;
            };
            // Only now, or this thread would take on a large page and leave the workers idle.
            self.read_ahead();
            if begins_group {
                self.dictionary = Cells::default();
            }
            let cells = match page? {
                Decoded::Cells(cells) => cells,
                Decoded::Indices(indices) => self.dictionary.look_up(&indices)?,
                Decoded::Dictionary(dictionary) => {
                    self.dictionary = dictionary;
                    continue;
                }
            };
            (self.page, self.taken) = (Arc::new(cells), 0);
        }
        Ok(self.page.len() - self.taken)
    }

    fn read_ahead(&mut self) {
        while !self.decoding.is_full() {
            let most = if self.ahead.len() < self.workers { READ_AHEAD.1 } else { READ_AHEAD.0 };
            if self.ahead.iter().map(|&(size, _)| size).sum::<usize>() >= most {
                return;
            }
            let group = self.pages.next_group;
            let Some(page) = self.pages.next().transpose() else { return };
            let size = page.as_ref().map_or(0, |(page, _)| page.buffer().len());
            self.ahead.push_back((size, group != self.pages.next_group));
            let buffers = self.buffers.clone();
            self.decoding
                .push(move || page.and_then(|(page, storage)| storage.decode(&page, &buffers)));
        }
    }
}

impl Pages {
    pub fn new(
        file: Arc<File>,
        file_len: u64,
        metadata: Arc<ParquetMetaData>,
        leaf: usize,
    ) -> Pages {
        Pages { file, file_len, metadata, leaf, next_group: 0, group: None }
    }

    fn next(&mut self) -> Result<Option<(Page, Storage)>, Problem> {
        loop {
            if let Some(group) = self.group.as_mut().filter(|group| group.rows_left > 0) {
                let page = group.reader.get_next_page().ok().flatten().ok_or_else(damaged)?;
                let rows = if page.is_data_page() { page.num_values().into() } else { 0 };
                group.rows_left = group.rows_left.checked_sub(rows).ok_or_else(damaged)?;
                return Ok(Some((page, group.storage)));
            }
            if self.next_group == self.metadata.num_row_groups() {
                return Ok(None);
            }
            self.next_group += 1;
            self.group = Some(self.open_group(self.next_group - 1).ok_or_else(damaged)?);
        }
    }

    fn open_group(&self, number: usize) -> Option<Group> {
        let group = self.metadata.row_group(number);
        let (column, rows_left) =
            (group.columns().get(self.leaf)?, group.num_rows().try_into().ok()?);
        let start = column.dictionary_page_offset().unwrap_or(column.data_page_offset());
        let end = u64::try_from(start).ok()? + u64::try_from(column.compressed_size()).ok()?;
        if end > self.file_len {
            return None;
        }
        let storage = Storage {
            compression: column.compression(),
            value_type: column.column_type(),
            is_nullable: column.column_descr().max_def_level() > 0,
        };
        // Told that they are not compressed, the reader hands the pages over as they are.
        let raw = column.clone().into_builder().set_compression(Compression::UNCOMPRESSED).build();
        let reader = SerializedPageReader::new(self.file.clone(), &raw.ok()?, 0, None).ok()?;
        Some(Group { reader, storage, rows_left })
    }
}
