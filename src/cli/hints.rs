//! Names the flags that get past an error in reading.

use crate::system::error::Hint;

/// Gives a line to add to a message, or nothing.
pub(super) fn advice(hint: Option<Hint>) -> &'static str {
    match hint {
        Some(Hint::Extract) => {
            "\n  = --extract finds boards in any text; --board-column NAME names a table's column"
        }
        Some(Hint::BoardColumn) => {
            "\n  = --board-column NAME names a table's column; --extract finds boards in any text"
        }
        None => "",
    }
}
