//! The forgiving reader takes a line at a time, in any accepted form. It alone finds faults.
//!
//! `ascii` normalises a line, `line` classes it, and `text` says whether text could hold a row.
//! `machine` decides which lines belong together, and `partial` builds a board from their rows.

mod ascii;
mod line;
mod machine;
mod partial;
mod text;

pub(super) use ascii::{
    AsciiLine, count, is_cell, is_mark, is_piece, is_quote, is_separator, is_wall_or_floor,
    prefix_len,
};
pub(super) use line::{Line, LineKind, NumberedLine};
pub(super) use machine::Forgiving;
pub(super) use text::{has_plain_cell, is_word};
