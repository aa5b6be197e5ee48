//! Reads a list of moves as people write one, in lower case.
//!
//! ```text
//!   dr    d, r    ["down", "right"]    down → right    ↓ →    1. down  2. right
//! ```

use super::is_one;
use crate::board::Move;

// Both are in the order of `Move::ALL`.
const ARROWS: [&str; 4] = ["↓", "←", "→", "↑"];
const NAMES: [&str; 4] = ["down", "left", "right", "up"];

const NO_WIN_PHRASES: [&str; 5] = ["none", "impossible", "infeasible", "unsolvable", "no solution"];

#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    Letters,
    Names,
    Arrows,
}

/// Reads a text that must be one whole list. An empty result claims that there is no win.
pub(super) fn read(text: &str) -> Option<Vec<Move>> {
    if claims_no_win(text) {
        return Some(Vec::new());
    }
    let (spelling, _) = words(text).find_map(moves_of)?;
    let mut lines = Vec::new();
    let mut items = 0;
    let mut longest_word = 0;
    let mut awaits_move = false;
    for line in text.lines() {
        let mut moves = Vec::new();
        for word in words(line) {
            match moves_of(word) {
                Some((same, more)) if same == spelling => {
                    longest_word = longest_word.max(more.len());
                    moves.extend(more);
                    awaits_move = false;
                }
                _ if word == "→" => awaits_move = true,
                // Numbering that does not count up from 1 belongs to part of a list.
                _ if item_number(word)? == items + 1 => {
                    items += 1;
                    awaits_move = true;
                }
                _ => return None,
            }
        }
        lines.extend((!moves.is_empty()).then_some(moves));
    }
    let moves = lines.concat();
    let has_gap = text.trim().lines().any(|line| line.trim().is_empty());
    let (first_half, second_half) = moves.split_at(moves.len() / 2);
    match &lines[..] {
        _ if awaits_move || is_cut_off(text) => None,
        _ if lines.len() == moves.len() => Some(moves),
        // The same list stands twice, with a blank line between.
        [first, _, ..] if has_gap => lines.iter().all(|line| line == first).then(|| first.clone()),
        // These may be alternatives, or one list that is spelled again, as in `ddr (d, d, r)`.
        [_, _, ..] if longest_word > 1 => None,
        _ if longest_word > 1 && longest_word == first_half.len() && first_half == second_half => {
            None
        }
        _ => Some(moves),
    }
}

/// Tells whether a line could belong to a list. A line of nothing but punctuation could.
pub(super) fn is_list_line(line: &str) -> bool {
    // In a drawing of a board, `r` is the red marble.
    let is_row = line.trim_end().ends_with('#');
    let is_listed = |word| moves_of(word).is_some() || item_number(word).is_some();
    !is_row && words(line).all(is_listed) || claims_no_win(line)
}

/// Tells whether the text's first word, after any numbering, is a move or a claim of no win.
pub(super) fn begins_list(text: &str) -> bool {
    let Some(line) = text.lines().find(|line| words(line).next().is_some()) else { return false };
    let first = words(line).find(|word| item_number(word).is_none());
    first.and_then(moves_of).is_some() || claims_no_win(line)
}

pub(super) fn has_open(text: &str, [open, close]: [char; 2]) -> bool {
    text.matches(open).count() > text.matches(close).count()
}

/// Tells whether the text ends where another move should follow.
pub(super) fn is_continued(text: &str) -> bool {
    let text = text.trim_end();
    let before_comma = text.strip_suffix(',');
    text.ends_with("->") || before_comma.is_some_and(|text| text.ends_with(is_meaningful))
}

fn is_cut_off(text: &str) -> bool {
    is_continued(text) || has_open(text, ['(', ')']) || has_open(text, ['[', ']'])
}

/// Gives each run of letters and digits, each arrow, and each item's number with its `.` or `)`.
pub(super) fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = &text[text.find(is_meaningful)?..];
        let after_arrow = text.strip_prefix(is_arrow);
        let after_digits = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let after_number = after_digits.strip_prefix(['.', ')']);
        let after_word = text.trim_start_matches(char::is_alphanumeric);
        let rest = after_arrow.or(after_number).unwrap_or(after_word);
        let word = &text[..text.len() - rest.len()];
        text = rest;
        Some(word)
    })
}

fn is_arrow(character: char) -> bool {
    ('←'..='↓').contains(&character)
}

/// Everything but letters, digits and arrows counts as punctuation.
fn is_meaningful(character: char) -> bool {
    character.is_alphanumeric() || is_arrow(character)
}

fn item_number(word: &str) -> Option<usize> {
    word.strip_suffix(['.', ')'])?.parse().ok()
}

fn moves_of(word: &str) -> Option<(Spelling, Vec<Move>)> {
    let among = |spelling, all: [&str; 4]| {
        Some((spelling, vec![Move::ALL[all.iter().position(|&known| known == word)?]]))
    };
    let letters = word.bytes().map(|letter| Move::from_letter(letter.to_ascii_uppercase()));
    among(Spelling::Names, NAMES)
        .or_else(|| among(Spelling::Arrows, ARROWS))
        .or_else(|| Some((Spelling::Letters, letters.collect::<Option<_>>()?)))
}

fn claims_no_win(text: &str) -> bool {
    let Some(start) = text.find(is_meaningful) else { return false };
    let (before, number) = text.split_at(start);
    let number = number.trim_end_matches(|character| !is_meaningful(character));
    let is_minus_one = before.ends_with(['-', '−']) && is_one(number.as_bytes().iter());
    is_minus_one || NO_WIN_PHRASES.iter().any(|phrase| words(text).eq(phrase.split(' ')))
}
