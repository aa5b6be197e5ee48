//! A packed file as an input: each frame is a chunk.

use std::sync::Arc;

use super::bytes::{ByteSource, ChunkEnd, InputSlice};
use super::chunk::{Chunk, Content};
use super::collector::{Collector, ReadReport, Sink};
use super::fault::{Fault, other_puzzle};
use super::open::Chunks;
use super::options::ReadRules;
use super::origin::Origin;
use crate::board::Block;
use crate::board::packed::{Decoder, Frames};
use crate::system::error::{Error, Place, Result};

pub(super) struct PackedFile {
    source: ByteSource,
    origin: Arc<Origin>,
    frames: Frames,
    boards: u64,
}

/// One frame, or no bytes at all where the input pauses or ends.
pub(super) struct PackedFrame {
    pub bytes: InputSlice,
    pub boards: u64,
    pub is_skipped: bool,
}

impl PackedFile {
    pub fn new(source: ByteSource, origin: Origin) -> PackedFile {
        let origin = Arc::new(Origin { is_binary: true, ..origin });
        PackedFile { source, origin, frames: Frames::default(), boards: 0 }
    }

    fn take(&mut self, len: usize, boards: u64, ending: ChunkEnd) -> Chunk {
        self.boards += boards;
        let frame = PackedFrame { bytes: self.source.take(len, ending), boards, is_skipped: false };
        Chunk {
            origin: self.origin.clone(),
            ending,
            size: len as u64,
            content: Content::Packed(frame),
        }
    }
}

impl Chunks for PackedFile {
    fn size(&self) -> Option<usize> {
        self.source.size()
    }

    fn next(&mut self, _size: usize) -> Result<Chunk> {
        let damaged = |damage| Error::at(Place::row(&self.origin.name, self.boards), damage);
        let mut is_flowing = true;
        loop {
            let (rest, is_whole) = self.source.peek();
            if let Some(frame) = self.frames.next(rest).map_err(damaged)? {
                return Ok(self.take(frame.len, frame.boards, ChunkEnd::Cut));
            }
            if is_whole {
                let end = self.frames.end(rest);
                self.source.check_read().map_err(|cause| self.origin.cannot_read(cause))?;
                end.map_err(damaged)?;
                return Ok(self.take(0, 0, ChunkEnd::Last));
            }
            if !is_flowing {
                return Ok(self.take(0, 0, ChunkEnd::Slow));
            }
            is_flowing = self.source.read_ahead();
        }
    }
}

pub(super) struct FrameReader {
    rules: ReadRules,
    decoder: Decoder,
    /// For the boards that pass, if only one puzzle's may.
    block: Block,
}

impl FrameReader {
    pub fn new(rules: ReadRules) -> FrameReader {
        FrameReader { rules, decoder: Decoder::new(rules.simd), block: Block::new() }
    }

    pub fn read(&mut self, frame: &PackedFrame, sink: &mut dyn Sink) -> ReadReport {
        if frame.is_skipped || frame.boards == 0 {
            return ReadReport {
                boards: frame.boards,
                lines: Some(frame.boards),
                ..ReadReport::default()
            };
        }
        let mut collector = Collector::new(self.rules, &mut self.block, sink);
        let bytes = &frame.bytes.bytes()[..frame.bytes.len];
        let outcome = self.decoder.read(bytes, &mut |block| pass_on(block, &mut collector));
        if let Err(damage) = outcome
            && !collector.is_over()
        {
            collector.report.fatal = Some(collector.on_next_row(Fault::of(damage), None));
        }
        ReadReport { lines: Some(frame.boards), ..collector.finish() }
    }
}

fn pass_on(block: &Block, collector: &mut Collector<'_>) {
    let Some(only) = collector.rules.only else {
        collector.report.boards += block.len() as u64;
        return collector.sink.boards(block, &[]);
    };
    for grid in block.grids() {
        if collector.is_over() {
            return;
        }
        if grid.info.puzzle == only {
            collector.block.push(grid);
            collector.flush_if_full();
        } else {
            let fault = collector.on_next_row(Fault::of(other_puzzle(grid.info.puzzle)), None);
            collector.bad_board(fault);
        }
    }
}
