//! A string of moves that claims to win a board, and what it comes to.

pub(crate) mod free_text;
mod list;

use std::fmt;

use crate::board::Move;

/// What a string of moves comes to on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It is a shortest win, or rightly claims that there is none.
    Optimal,
    /// It wins, but is longer than it need be. Moves after the end count.
    Wins,
    /// It loses. Coins that merge can never part, so that is a loss.
    Loses,
    /// It ends before the game does, or wrongly claims that there is no win.
    Unfinished,
    /// It is not a string of moves.
    Unreadable,
}

impl Verdict {
    pub(crate) const NAMES: [&str; 5] = ["optimal", "wins", "loses", "unfinished", "unreadable"];

    pub(crate) const fn name(self) -> &'static str {
        Verdict::NAMES[self as usize]
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How good a string of moves is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Grade {
    /// What the string comes to.
    pub verdict: Verdict,
    /// The first move, counted from 1, at which the string stops being the start of a shortest
    /// win. `None` if it never does, or if it is unreadable.
    pub mistake: Option<u32>,
}

impl Grade {
    pub(crate) const UNREADABLE: Grade = Grade { verdict: Verdict::Unreadable, mistake: None };
}

/// Replaces `moves` with those of a strict guess, and gives whether it is readable.
///
/// A readable guess of no moves claims that there is no win. That is `-1` or `-1.0`, never a blank.
pub(crate) fn parse(text: &[u8], moves: &mut Vec<Move>) -> bool {
    let mut kept = text.iter().filter(|byte| !is_ignored(byte));
    moves.clear();
    for byte in kept.clone() {
        let Some(direction) = Move::from_letter(byte.to_ascii_uppercase()) else {
            return kept.next() == Some(&b'-') && is_one(kept);
        };
        moves.push(direction);
    }
    !moves.is_empty()
}

/// Appends a guess as it was read: its letters, `-1` for no win, or nothing if it is unreadable.
pub(crate) fn spell(moves: Option<&Vec<Move>>, text: &mut Vec<u8>) {
    match moves.map(Vec::as_slice) {
        None => {}
        Some([]) => text.extend(b"-1"),
        Some(moves) => text.extend(moves.iter().map(|direction| direction.letter())),
    }
}

fn is_ignored(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == b','
}

/// Tells whether the bytes are `1`, or `1.0` as a column of floats has it.
fn is_one<'a>(mut number: impl Iterator<Item = &'a u8>) -> bool {
    number.next() == Some(&b'1')
        && number.next().is_none_or(|&point| point == b'.')
        && number.all(|&digit| digit == b'0')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &[u8]) -> Option<Vec<Move>> {
        let mut moves = vec![Move::Up];
        super::parse(text, &mut moves).then_some(moves)
    }

    #[test]
    fn case_blanks_and_commas_do_not_matter() {
        assert_eq!(parse(b" d, L\tr,,U\r\n"), Some(Move::ALL.into()));
        for no_win in ["-1", " -1\n", "-1.0", "-1.", "-1.00 "] {
            assert_eq!(parse(no_win.as_bytes()), Some(Vec::new()));
        }
        for unreadable in
            ["up", "D-1", "-1D", "-", "1", "-11", "-10", "-1.5", "-1.01", "1.0", "D;R", "Ｄ"]
        {
            assert_eq!(parse(unreadable.as_bytes()), None, "{unreadable}");
        }
    }

    #[test]
    fn a_blank_guess_claims_nothing() {
        assert_eq!([parse(b""), parse(b" ,\n")], [None, None]);
    }
}
