//! The one error type.

use std::fmt::{self, Display};
use std::io;

/// A bad board, a failed read, or options that make no sense.
///
/// Its text is for people, and may change between releases: a bad board reads
/// `FILE:LINE:COLUMN: cause`, followed by the line and the likely fix. Programs ask for its
/// [`kind`](Error::kind) and [`place`](Error::place). The [`source`](std::error::Error::source)
/// of a failed read is the [`io::Error`].
///
/// ```
/// use std::{error::Error, io};
/// use tiltmill::{Batch, ErrorKind, Source};
///
/// let error = Batch::default().solve(Source::file("no such file")).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Io);
/// let cause = error.source().and_then(|source| source.downcast_ref::<io::Error>());
/// assert_eq!(cause.map(io::Error::kind), Some(io::ErrorKind::NotFound));
/// ```
#[derive(thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Details>);

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A bad board, a damaged table, or a missing column.
    BadInput,
    /// Options that are out of range or do not go together.
    Usage,
    /// A failed read or write.
    Io,
    /// The progress callback asked to stop.
    Stopped,
    /// Any other failure.
    Other,
    /// The result would not fit in memory.
    OutOfMemory,
}

/// Where in the input an error is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place {
    /// The file's name as it is safe to show, or a stand-in such as `<text>`.
    pub input: String,
    /// The line of a text, from 1.
    pub line: Option<u64>,
    /// The character in that line, from 1.
    pub column: Option<u64>,
    /// The row of a table or of an array of boards, from 0.
    pub row: Option<u64>,
}

/// The last line of a message about an input that other options could read. The command replaces
/// it by a line that names its flags.
pub(crate) const READING_HINT: &str =
    "\n  = the option `extract` finds boards in any text; `board_column` names a table's column";

#[derive(Debug, thiserror::Error)]
#[error("{text}")]
struct Details {
    kind: ErrorKind,
    /// The whole message, which begins with the place if there is one.
    text: String,
    place: Option<Place>,
    source: Option<io::Error>,
}

impl Error {
    /// Tells what sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Tells where in the input it went wrong, if that is one place.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    fn new(kind: ErrorKind, text: impl Display) -> Error {
        let text = text.to_string();
        Error(Box::new(Details { kind, text, place: None, source: None }))
    }

    /// Reports bad input, as "`place`: `cause`".
    pub(crate) fn at(place: Place, cause: impl Display) -> Error {
        let mut error = Error::bad_input(format_args!("{place}: {cause}"));
        error.0.place = Some(place);
        error
    }

    /// Reports bad input that has no one place.
    pub(crate) fn bad_input(text: impl Display) -> Error {
        Error::new(ErrorKind::BadInput, text)
    }

    pub(crate) fn failed(text: impl Display) -> Error {
        Error::new(ErrorKind::Other, text)
    }

    pub(crate) fn usage(text: impl Display) -> Error {
        Error::new(ErrorKind::Usage, text)
    }

    pub(crate) fn stopped() -> Error {
        Error::new(ErrorKind::Stopped, "stopped before the end")
    }

    pub(crate) fn out_of_memory() -> Error {
        Error::new(ErrorKind::OutOfMemory, "the result does not fit in memory")
    }

    /// Reports a failed read or write, as "cannot `verb` `name`".
    pub(crate) fn io(verb: &str, name: &str, cause: io::Error) -> Error {
        let mut error = Error::new(ErrorKind::Io, format_args!("cannot {verb} {name}: {cause}"));
        error.0.source = Some(cause);
        error
    }

    pub(crate) fn with_hint(mut self) -> Error {
        self.0.text += READING_HINT;
        self
    }

    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.0.source.as_ref().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
    }
}

/// Prints the message, as `Display` does, so that `?` in `main` prints something readable.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Place {
    pub(crate) fn input(input: &str) -> Place {
        Place { input: input.into(), line: None, column: None, row: None }
    }

    pub(crate) fn row(input: &str, row: u64) -> Place {
        Place { row: Some(row), ..Place::input(input) }
    }
}

/// Prints `INPUT:LINE:COLUMN: row ROW`, without the parts that are not known.
impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.input)?;
        self.line.iter().chain(&self.column).try_for_each(|number| write!(f, ":{number}"))?;
        self.row.iter().try_for_each(|row| write!(f, ": row {row}"))
    }
}
