//! Reads a packed file as an input. Each of its frames is a chunk.

use super::bytes::{ByteSource, ChunkEnd};
use super::collector::Collector;
use super::fault::{Fault, other_puzzle};
use super::origin::Origin;
use crate::board::Block;
use crate::board::packed::{Decoder, Frames};
use crate::system::{Error, Place, Result};

/// How far a packed file has been cut into frames.
#[derive(Default)]
pub struct PackedFile {
    frames: Frames,
    boards: u64,
}

impl PackedFile {
    /// Waits for the next frame, and gives its length and its number of boards. Both are 0 where
    /// the input pauses or ends.
    pub fn next_frame(
        &mut self,
        source: &mut dyn ByteSource,
        origin: &Origin,
    ) -> Result<(usize, u64, ChunkEnd)> {
        let damaged = |damage| Error::at(Place::row(&origin.name, self.boards), damage);
        let mut is_flowing = true;
        loop {
            let (rest, is_whole) = source.peek();
            if let Some(frame) = self.frames.next(rest).map_err(damaged)? {
                self.boards += frame.boards;
                return Ok((frame.len, frame.boards, ChunkEnd::Cut));
            }
            if is_whole {
                let end = self.frames.end(rest);
                source.check_read().map_err(|cause| origin.cannot_read(cause))?;
                return end.map(|()| (0, 0, ChunkEnd::Last)).map_err(damaged);
            }
            if !is_flowing {
                return Ok((0, 0, ChunkEnd::Slow));
            }
            is_flowing = source.read_ahead();
        }
    }
}

pub fn read_frame(frame: &[u8], decoder: &mut Decoder, collector: &mut Collector) {
    if let Err(damage) = decoder.read(frame, &mut |block| pass_on(block, collector)) {
        collector.stop_at_row(Fault::of(damage), 1);
    }
}

/// Gives the sink the whole block, or each board in turn if only one puzzle's are allowed.
fn pass_on(block: &Block, collector: &mut Collector) {
    let Some(only) = collector.rules.only else {
        collector.report.boards += block.len() as u64;
        return collector.sink.boards(block, &[]);
    };
    for grid in block.grids() {
        match grid.info.puzzle {
            _ if collector.is_over() => return,
            puzzle if puzzle == only => collector.push(grid),
            other => collector.bad_board(collector.on_next_row(Fault::of(other_puzzle(other)), 1)),
        }
    }
}
