//! Gets the text of one guess from a table's cell, which may be a list.

use std::borrow::Cow;

use super::columns::Column;
use crate::input::list::Printed;
use crate::table::{Kind, unescaped};

pub const NO_SINGLE_GUESS: &str = "the guess is an object, or a list of several replies\n\
    name one reply by its path, as in `choices.0.text`, or give each reply a row";

/// Each move's letter, and the other ways to write that one move.
const MOVES: [[&str; 3]; 4] =
    [["D", "down", "↓"], ["L", "left", "←"], ["R", "right", "→"], ["U", "up", "↑"]];

/// Gives `None` if the cell is an object, or a list that is not one guess.
pub fn guess_text<'a>(cell: &'a [u8], column: &Column) -> Option<Cow<'a, [u8]>> {
    match (column.kind, cell.trim_ascii_start()) {
        (Kind::Json, [b'"', ..]) => Some(unescaped(cell)),
        (Kind::Json, [b'[' | b'{', ..]) => of_list(Printed::list(cell)?).map(Cow::from),
        // CSV has no types, so only a cell's look can tell a list or an object from a reply.
        (Kind::Text, [b'[' | b'(', b'{', ..] | [b'{', b'\'', ..]) => None,
        (Kind::Text, [b'{', b'"', ..]) if !column.is_free_text => None,
        (Kind::Text, [b'[', ..] | [b'(', b'\'' | b'"', ..]) => {
            Printed::list(cell).map_or(Some(cell.into()), |list| of_list(list).map(Cow::from))
        }
        _ => Some(cell.into()),
    }
}

/// A list of single moves is those moves, and a list of one item is that item.
fn of_list(value: Printed) -> Option<Vec<u8>> {
    let letter = |item: &Printed| {
        let text = item.joined(&[])?;
        let is_meant = |name: &&str| text.eq_ignore_ascii_case(name.as_bytes());
        MOVES.iter().find(|names| names.iter().any(is_meant)).map(|names| names[0].as_bytes()[0])
    };
    match value {
        Printed::Null => Some(Vec::new()),
        Printed::Text(text) => Some(text),
        Printed::List(mut items) => {
            let letters = items.iter().map(letter).collect::<Option<_>>();
            letters.or_else(|| of_list(items.pop().filter(|_| items.is_empty())?))
        }
    }
}
