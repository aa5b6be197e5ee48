//! The one error type.

use std::fmt::{self, Display};
use std::io;

/// A bad board or a failed read. Its text is for people, and may change between releases.
///
/// A bad board reads `FILE:LINE:COLUMN: cause`, followed by the line and the likely fix.
#[derive(thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Kind>);

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
enum Kind {
    /// The text begins with its place.
    #[error("{0}")]
    Placed(String),
    #[error("{0}")]
    Failed(String),
    #[error("{0}")]
    Usage(String),
    #[error("cannot {action}: {cause}")]
    Io { action: String, cause: io::Error },
}

impl Error {
    pub(crate) fn placed(text: String) -> Error {
        Error(Box::new(Kind::Placed(text)))
    }

    pub(crate) fn failed(text: impl Display) -> Error {
        Error(Box::new(Kind::Failed(text.to_string())))
    }

    pub(crate) fn usage(text: impl Display) -> Error {
        Error(Box::new(Kind::Usage(text.to_string())))
    }

    /// Reads as "cannot `verb` `name`".
    pub(crate) fn io(verb: &str, name: &str, cause: io::Error) -> Error {
        Error(Box::new(Kind::Io { action: format!("{verb} {name}"), cause }))
    }

    pub(crate) fn is_placed(&self) -> bool {
        matches!(*self.0, Kind::Placed(_))
    }

    pub(crate) fn is_usage(&self) -> bool {
        matches!(*self.0, Kind::Usage(_))
    }

    pub(crate) fn is_closed_pipe(&self) -> bool {
        matches!(&*self.0, Kind::Io { cause, .. } if cause.kind() == io::ErrorKind::BrokenPipe)
    }
}

/// The same as `Display`, so that `?` in `main` prints something readable.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
