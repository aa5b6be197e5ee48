//! Reads a text through the whole pipeline in tiny chunks, for the property tests and the fuzzers.

use std::io::{Cursor, Read};

use super::{Collect, Source, Stretch};
use crate::input::compare::Reading;
use crate::input::{Input, ReadOptions};
use crate::system::{Flow, Monitor, WorkerPool};

/// Gives out no more than this many bytes a read.
struct ShortReads(Cursor<Vec<u8>>, usize);

impl Read for ShortReads {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

pub(crate) fn piped(bytes: &[u8], read_size: usize) -> Input {
    Input::Reader(Box::new(ShortReads(Cursor::new(bytes.to_vec()), read_size)))
}

/// The settings of one run of the pipeline.
#[derive(Clone)]
pub(crate) struct Setup<'a> {
    pub pool: &'a WorkerPool,
    pub options: ReadOptions,
    pub chunk_size: usize,
    pub keep_going: bool,
}

impl Setup<'_> {
    /// Reads the input. The error that ends the run is the last of the messages.
    pub fn read(&self, input: Input) -> Reading {
        let mut all = Reading::default();
        let mut consumer = |reading: Reading, stretch: Stretch| {
            assert_eq!(stretch.first, all.boards.len() as u64);
            all.boards.extend(reading.boards);
            all.guesses.extend(reading.guesses);
            all.messages.extend(stretch.errors.iter().map(ToString::to_string));
            Ok(Flow::Continue)
        };
        let mut source = Source::inputs(vec![input], self.options.clone());
        source.settings.rules.keep_going = self.keep_going;
        source.settings.chunk_size = self.chunk_size;
        let outcome = source.run(&Collect::default(), self.pool, &Monitor::new(), &mut consumer);
        match outcome {
            Ok(totals) => {
                all.text_lines = totals.text_lines;
                all.notes = totals.notes();
            }
            Err(error) => all.messages.push(error.to_string()),
        }
        all
    }

    /// Panics unless `input`, which holds `bytes`, reads in these chunks just as it does in one.
    #[cfg(feature = "internals")]
    pub fn assert_chunks_agree(&self, bytes: &[u8], input: Input) {
        let whole = Setup { chunk_size: usize::MAX, ..self.clone() }.read(piped(bytes, usize::MAX));
        assert_eq!(self.read(input), whole);
    }
}
