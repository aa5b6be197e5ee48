//! A string of moves that claims to win a board, and what it comes to.

pub(crate) mod free_text;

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

/// By byte: its move in either case.
static LETTERS: [Option<Move>; 256] = {
    let mut letters = [None; _];
    let mut at = 0;
    while at < Move::ALL.len() {
        let way = Move::ALL[at];
        letters[way.letter() as usize] = Some(way);
        letters[way.letter().to_ascii_lowercase() as usize] = Some(way);
        at += 1;
    }
    letters
};

/// The moves of a string, or `None` if it is unreadable. No moves claim that there is no win,
/// and so do `-1` and `-1.0`.
pub(crate) fn parse(text: &[u8]) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    parse_into(text, &mut moves).then_some(moves)
}

/// Replaces `moves`, and gives whether the string is readable.
#[inline]
pub(crate) fn parse_into(text: &[u8], moves: &mut Vec<Move>) -> bool {
    moves.clear();
    for byte in text {
        match LETTERS[usize::from(*byte)] {
            Some(way) => moves.push(way),
            None if is_ignored(byte) => {}
            None => {
                let mut kept = text.iter().filter(|byte| !is_ignored(byte));
                return kept.next() == Some(&b'-') && is_one(kept);
            }
        }
    }
    true
}

/// Whether a string claims that there is no win only by saying nothing.
pub(crate) fn is_blank(text: &[u8]) -> bool {
    text.iter().all(is_ignored)
}

#[inline]
fn is_ignored(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == b','
}

/// `1`, or `1.0` as a column of floats has it.
fn is_one<'a>(mut number: impl Iterator<Item = &'a u8>) -> bool {
    number.next() == Some(&b'1')
        && number.next().is_none_or(|&point| point == b'.')
        && number.all(|&digit| digit == b'0')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_blanks_and_commas_do_not_matter() {
        assert_eq!(parse(b" d, L\tr,,U\r\n"), Some(Move::ALL.into()));
        for no_win in ["", " ", "-1", " -1\n", "-1.0", "-1.", "-1.00 "] {
            assert_eq!(parse(no_win.as_bytes()), Some(Vec::new()));
        }
        for unreadable in
            ["up", "D-1", "-1D", "-", "1", "-11", "-10", "-1.5", "-1.01", "1.0", "D;R", "Ｄ"]
        {
            assert_eq!(parse(unreadable.as_bytes()), None, "{unreadable}");
        }
    }

    #[test]
    fn only_a_guess_that_says_nothing_is_blank() {
        let guesses = ["", " ,\n", "-1", "D", "?"];
        assert_eq!(
            guesses.map(|text| is_blank(text.as_bytes())),
            [true, true, false, false, false]
        );
    }
}
