//! A frame's header, and the walk from one frame to the next.

use bytemuck::{Pod, Zeroable};

/// The first bytes of every frame. No text begins with a zero.
pub(crate) const MARK: &[u8; 4] = b"\0TMB";
const VERSION: u8 = 1;
/// A reader refuses more, so that a frame always fits in a little memory.
const MAX_BODY: usize = 1 << 20;

/// A frame's header, laid out as in the file. Numbers are little-endian, as every target is.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    mark: [u8; 4],
    version: u8,
    /// The puzzle, rows and columns of every board, or zeros if each record has its own.
    pub shape: [u8; 3],
    /// The boards before these in the file. It shows a frame that is lost or out of its place.
    first: u64,
    boards: u32,
    body_len: u32,
    body_checksum: u32,
    /// The checksum of the bytes above, so that a reader can trust them without reading the body.
    checksum: u32,
}

/// Why some bytes are not a packed file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Damage {
    #[error("{DAMAGED}: other bytes stand where a frame should begin")]
    NoFrame,
    #[error(
        "this packed file has version {0}, and this release reads version {VERSION}: it needs a \
         later tiltmill, or is damaged"
    )]
    LaterVersion(u8),
    #[error("{DAMAGED}: a frame fails its checksum")]
    Checksum,
    #[error("{DAMAGED}: a frame is missing or out of its place")]
    OutOfPlace,
    #[error("{DAMAGED}: a frame does not hold what its header says")]
    ImpossibleFrame,
    #[error("{DAMAGED}: a frame holds a board that is not valid")]
    ImpossibleBoard,
    #[error("this packed file is cut short")]
    CutShort,
}

const DAMAGED: &str = "this packed file is damaged";

impl Header {
    pub const LEN: usize = size_of::<Header>();

    pub fn new(shape: [u8; 3], first: u64, boards: usize, body: &[u8]) -> Header {
        let header = Header {
            mark: *MARK,
            version: VERSION,
            shape,
            first,
            boards: boards as u32,
            body_len: body.len() as u32,
            body_checksum: crc32fast::hash(body),
            checksum: 0,
        };
        Header { checksum: header.right_checksum(), ..header }
    }

    /// Reads the header that the bytes begin with, or gives `None` if they end within it.
    pub fn read(bytes: &[u8]) -> Result<Option<Header>, Damage> {
        if bytes.iter().zip(MARK).any(|(byte, mark)| byte != mark) {
            return Err(Damage::NoFrame);
        }
        // A later version may lay out all that follows in another way.
        if let Some(&version) = bytes.get(MARK.len()).filter(|&&version| version > VERSION) {
            return Err(Damage::LaterVersion(version));
        }
        let Some(bytes) = bytes.get(..Header::LEN) else { return Ok(None) };
        let header: Header = bytemuck::pod_read_unaligned(bytes);
        if header.checksum != header.right_checksum() {
            return Err(Damage::Checksum);
        }
        let is_possible = match header.boards() {
            0 => header.shape == [0; 3] && header.is_header_of(&[]),
            // Every record takes three bytes or more.
            boards => (boards.saturating_mul(3)..=MAX_BODY).contains(&(header.body_len as usize)),
        };
        if header.version == VERSION && is_possible {
            Ok(Some(header))
        } else {
            Err(Damage::ImpossibleFrame)
        }
    }

    pub fn boards(&self) -> usize {
        self.boards as usize
    }

    pub fn is_header_of(&self, body: &[u8]) -> bool {
        body.len() == self.body_len as usize && crc32fast::hash(body) == self.body_checksum
    }

    fn right_checksum(&self) -> u32 {
        crc32fast::hash(&bytemuck::bytes_of(self)[..Header::LEN - 4])
    }
}

/// Steps through the frames of a file, or of files joined end to end, by their headers alone.
#[derive(Default)]
pub(crate) struct Frames {
    /// The boards since the last end mark.
    boards: u64,
}

/// The length of a frame, and its number of boards.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FrameSize {
    /// The length in bytes, header included.
    pub len: usize,
    pub boards: u64,
}

impl Frames {
    /// Passes the frame that the bytes begin with. Gives `None`, and stays, if they end within it.
    pub fn next(&mut self, bytes: &[u8]) -> Result<Option<FrameSize>, Damage> {
        let Some(header) = Header::read(bytes)? else { return Ok(None) };
        if header.first != self.boards {
            return Err(Damage::OutOfPlace);
        }
        let size =
            FrameSize { len: Header::LEN + header.body_len as usize, boards: header.boards.into() };
        if bytes.len() < size.len {
            return Ok(None);
        }
        self.boards = if size.boards == 0 { 0 } else { self.boards + size.boards };
        Ok(Some(size))
    }

    /// Fails unless the file may end here, with `rest` after its last whole frame.
    pub fn end(&self, rest: &[u8]) -> Result<(), Damage> {
        if self.boards == 0 && rest.is_empty() { Ok(()) } else { Err(Damage::CutShort) }
    }
}
