//! The packed board file. `docs/packed-file.md` states its layout, which later releases must still
//! read.
//!
//! ```text
//!   file    frame  frame  ...  end mark (a frame of no boards)
//!   frame   header of 32 bytes | record  record  ...
//!   record  [puzzle rows cols] | a bit for each inner cell | the cell of each piece
//! ```
//!
//! `header` finds the frames, `decode` checks one and unpacks it into blocks, and `encode` is
//! the way back. Both take the layout of a record from `shape`.

mod decode;
mod encode;
mod header;
mod legacy;
mod shape;
#[cfg(test)]
mod tests;

pub(crate) use decode::Decoder;
pub(crate) use encode::Frame;
pub(crate) use header::{Frames, MARK};

use crate::board::{Block, Boards};
use crate::system::{Error, Place, Simd};

impl Boards {
    /// The boards as a packed file, which every later release reads: 11 bytes for a 10x10 marbles
    /// board.
    ///
    /// ```
    /// use tiltmill::{Board, Boards};
    ///
    /// let boards: Boards = Board::parse_all("oo\n\no./.o")?.into_iter().collect();
    /// assert_eq!(Boards::from_bytes(&boards.to_bytes())?, boards);
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut open_frame = Frame::default();
        let mut frames = open_frame.add(self);
        frames.extend(open_frame.finish());
        let mut bytes = Vec::new();
        frames.iter().for_each(|frame| frame.write(Simd::best(), &mut bytes));
        bytes
    }

    /// Reads what [`to_bytes`](Boards::to_bytes) wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// Bytes that are not whole, valid boards in that form.
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Boards, Error> {
        const NAME: &str = "<bytes>";
        if let Some(records) = bytes.strip_prefix(legacy::MARK) {
            return legacy::read(records, NAME);
        }
        if !bytes.starts_with(MARK) {
            return Err(Error::at(Place::input(NAME), "not boards that tiltmill stored"));
        }
        let mut boards = Boards::default();
        let mut frames = Frames::default();
        let mut decoder = Decoder::new(Simd::best());
        let mut read_all = || {
            while let Some(frame) = frames.next(bytes)? {
                let (own, rest) = bytes.split_at(frame.len);
                decoder.read(own, &mut |block: &Block| boards.push_block(block))?;
                bytes = rest;
            }
            frames.end(bytes)
        };
        match read_all() {
            Ok(()) => Ok(boards),
            Err(damage) => Err(Error::at(Place::row(NAME, boards.len() as u64), damage)),
        }
    }
}

/// A whole file of one frame, with good checksums whatever its body is.
#[cfg(any(test, feature = "internals"))]
pub(crate) fn file_of(shape: [u8; 3], boards: usize, body: &[u8]) -> Vec<u8> {
    let header = header::Header::new(shape, 0, boards, body);
    let end = header::Header::new([0; 3], boards as u64, 0, &[]);
    [bytemuck::bytes_of(&header), body, bytemuck::bytes_of(&end)].concat()
}
