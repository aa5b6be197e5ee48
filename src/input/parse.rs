//! Parses boards from text in memory.

use std::cell::RefCell;
use std::io::Read;
use std::str::FromStr;

use itertools::Itertools;

use super::bytes::decoded;
use super::{ChunkEnd, Fault, Offset, Origin, ReadRules, Reader};
use crate::board::Board;
use crate::system::{Error, Result};

const NAME: &str = "<text>";

thread_local! {
    /// Making a reader takes far longer than reading one board.
    static READER: RefCell<Reader> = RefCell::new(Reader::new(ReadRules::default()));
}

impl Board {
    /// Parses any number of boards, in any form that a board file may have.
    ///
    /// ```
    /// use tiltmill::Board;
    ///
    /// assert_eq!(Board::parse_all("Case 1\r\n1x2\r\noo\r\n\r\no./.o")?.len(), 2);
    /// let error = Board::parse_all("1 3\no?o\n").unwrap_err();
    /// assert!(error.to_string().starts_with("<text>:2:2: unknown cell"));
    /// # Ok::<(), tiltmill::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first bad board, or text with no board in it.
    pub fn parse_all(text: impl AsRef<[u8]>) -> Result<Vec<Board>, Error> {
        let mut utf8 = Vec::new();
        let read = decoded(text.as_ref()).read_to_end(&mut utf8);
        read.map_err(|cause| Error::io("read", NAME, cause))?;

        let mut boards = Vec::new();
        let report = READER
            .with_borrow_mut(|reader| reader.read(&utf8, utf8.len(), ChunkEnd::Last, &mut boards));
        let no_board = report.first_text_line.filter(|_| boards.is_empty()).map(Fault::no_board);
        match report.fatal.or(no_board) {
            Some(fault) => Err(Origin::named(NAME).error(&fault, Offset::default())),
            None => Ok(boards),
        }
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Board, Error> {
        let only = Board::parse_all(text)?.into_iter().exactly_one();
        only.map_err(|all| Error::bad_input(format!("expected one board, but found {}", all.len())))
    }
}
