//! Reads a text through the whole pipeline in tiny chunks, for the property tests and the fuzzers.

use std::cell::RefCell;
use std::io::{Cursor, Read};

use super::Pipeline;
use super::pipeline::Job;
use crate::board::Block;
use crate::error::Error;
use crate::input::compare::{Reading, read_whole};
use crate::input::{Input, ReadRules, Sink, as_text};
use crate::parallel::{Flow, Observer, WorkerPool};

struct Collect;

impl Job for Collect {
    type Scratch = ();
    type Product = Reading;

    fn scratch(&self) {}

    fn boards(&self, block: &Block, (): &mut (), reading: &mut Reading) {
        reading.boards(block);
    }

    fn bad_board(&self, reading: &mut Reading) {
        reading.bad_board();
    }
}

impl Observer for RefCell<Vec<String>> {
    fn bad_board_skipped(&self, fault: &Error) {
        self.borrow_mut().push(fault.to_string());
    }
}

/// Gives out no more than this many bytes a read.
pub(crate) struct ShortReads(pub Cursor<Vec<u8>>, pub usize);

impl Read for ShortReads {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

/// Panics unless `input`, which holds `text`, reads in chunks just as it reads whole.
pub(crate) fn assert_chunks_agree(
    pool: &WorkerPool,
    text: &[u8],
    input: Input,
    chunk_size: usize,
    keep_going: bool,
) {
    let mut decoded = Vec::new();
    if as_text(text).and_then(|mut text| text.read_to_end(&mut decoded)).is_err() {
        return;
    }
    let whole = read_whole(&decoded, None, keep_going);

    let (messages, mut boards) = (RefCell::default(), Vec::new());
    let rules = ReadRules { keep_going, ..ReadRules::default() };
    let mut consumer = |reading: Reading, first: u64| {
        assert_eq!(first, boards.len() as u64);
        boards.extend(reading.boards);
        Ok(Flow::Continue)
    };
    let outcome = Pipeline { rules, chunk_size, ..Pipeline::new(pool, &messages) }.run(
        vec![input],
        Collect,
        &mut consumer,
    );
    let mut messages: Vec<String> = messages.into_inner();
    match outcome {
        Ok(totals) => assert_eq!(totals.text_lines, whole.text_lines),
        Err(error) if error.to_string().contains("but no board") => assert!(whole.text_lines > 0),
        Err(error) => messages.push(error.to_string()),
    }
    assert_eq!((boards, messages), (whole.boards, whole.messages));
}
