//! Finds the moves in a model's reply, by four rules and no guesswork.
//!
//! 1. The answer is inside the last `<answer>…</answer>` or `\boxed{…}`. Failing that, it is the
//!    last line that holds a letter, a digit or an arrow, after its last colon.
//! 2. In it, moves are words made of `U`, `D`, `L` and `R`, the words `up`, `down`, `left` and
//!    `right`, and `↑↓←→`, in any letter case. Punctuation between them is ignored, `->` too.
//! 3. `-1`, `none`, `impossible`, `unsolvable` or `no solution`, alone, claims that there is no win.
//! 4. Any other word or digit makes it unreadable, and so does a blank reply.

use std::ops::Range;

use super::is_one;
use crate::board::Move;

/// Both are in the order of [`Move::ALL`].
const ARROWS: [char; 4] = ['↓', '←', '→', '↑'];
const NAMES: [&str; 4] = ["down", "left", "right", "up"];

const NO_WIN_PHRASES: [&[&str]; 4] =
    [&["none"], &["impossible"], &["unsolvable"], &["no", "solution"]];

/// Replaces `moves`, and gives whether the reply is readable. No moves claim that there is no win.
pub(crate) fn parse(reply: &[u8], moves: &mut Vec<Move>) -> bool {
    moves.clear();
    let reply = String::from_utf8_lossy(reply);
    let answer = answer_in(&reply);
    claims_no_win(answer) || words(answer).all(|word| add_moves(word, moves)) && !moves.is_empty()
}

fn answer_in(reply: &str) -> &str {
    // Where one is within the other, the inner one begins later.
    let marked = [last_tagged(reply), last_boxed(reply)].into_iter().flatten();
    if let Some(range) = marked.max_by_key(|range| range.start) {
        return &reply[range];
    }
    let line = reply.rsplit(['\n', '\r']).find(|line| line.contains(is_meaningful));
    line.and_then(|line| line.rsplit([':', '：']).next()).unwrap_or_default()
}

/// The inside of the last `<answer>` that is closed, in any letter case.
fn last_tagged(reply: &str) -> Option<Range<usize>> {
    let bytes = reply.as_bytes();
    let mut end = None;
    for at in memchr::memrchr_iter(b'<', bytes) {
        let is = |tag: &[u8]| {
            bytes[at..].get(..tag.len()).is_some_and(|text| text.eq_ignore_ascii_case(tag))
        };
        if is(b"</answer>") {
            end = Some(at);
        } else if let Some(end) = end.filter(|_| is(b"<answer>")) {
            return Some(at + "<answer>".len()..end);
        }
    }
    None
}

/// The inside of the last `\boxed{` that is closed. Braces within it come in pairs.
fn last_boxed(reply: &str) -> Option<Range<usize>> {
    let bytes = reply.as_bytes();
    let mut unpaired_ends = Vec::new();
    for at in memchr::memrchr2_iter(b'{', b'}', bytes) {
        if bytes[at] == b'}' {
            unpaired_ends.push(at);
        } else if let Some(end) = unpaired_ends.pop()
            && bytes[..at].ends_with(br"\boxed")
        {
            return Some(at + 1..end);
        }
    }
    None
}

/// Whether it is a letter, a digit or an arrow. All else counts as punctuation.
fn is_meaningful(character: char) -> bool {
    character.is_alphanumeric() || ARROWS.contains(&character)
}

/// Each run of letters and digits, and each arrow by itself.
fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = &text[text.find(is_meaningful)?..];
        let after_arrow = text.strip_prefix(ARROWS);
        let rest = after_arrow.unwrap_or_else(|| text.trim_start_matches(char::is_alphanumeric));
        let word = &text[..text.len() - rest.len()];
        text = rest;
        Some(word)
    })
}

/// Gives whether the word stands for moves.
fn add_moves(word: &str, moves: &mut Vec<Move>) -> bool {
    let is_named = |&way: &Move| {
        word.eq_ignore_ascii_case(NAMES[way as usize]) || word.starts_with(ARROWS[way as usize])
    };
    if let Some(way) = Move::ALL.into_iter().find(is_named) {
        moves.push(way);
        return true;
    }
    let before = moves.len();
    moves.extend(word.bytes().map_while(|byte| Move::from_letter(byte.to_ascii_uppercase())));
    moves.len() - before == word.len()
}

fn claims_no_win(answer: &str) -> bool {
    let is_phrase = |phrase: &[&str]| {
        let mut words = words(answer);
        let begins_so = phrase
            .iter()
            .all(|wanted| words.next().is_some_and(|word| word.eq_ignore_ascii_case(wanted)));
        begins_so && words.next().is_none()
    };
    NO_WIN_PHRASES.into_iter().any(is_phrase) || is_minus_one(answer)
}

/// With any punctuation around it, and with a hyphen or a true minus sign.
fn is_minus_one(answer: &str) -> bool {
    let Some(start) = answer.find(is_meaningful) else { return false };
    let (before, number) = answer.split_at(start);
    let number = number.trim_end_matches(|character| !is_meaningful(character));
    before.ends_with(['-', '−']) && is_one(number.as_bytes().iter())
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::testing::seeded;

    /// The letters, which are none for a claim of no win.
    fn read(reply: impl AsRef<[u8]>) -> Option<String> {
        let mut moves = vec![Move::Up];
        let is_readable = parse(reply.as_ref(), &mut moves);
        is_readable.then(|| moves.iter().map(Move::to_string).collect())
    }

    #[track_caller]
    fn assert_all_read_as(wanted: Option<&str>, replies: &[&str]) {
        for reply in replies {
            assert_eq!(read(reply).as_deref(), wanted, "{reply:?}");
        }
    }

    #[test]
    fn the_answer_is_in_the_last_closed_mark() {
        let replies = [
            "<answer>UL</answer> No, wait. <answer>\nD\nR\n</answer>\nAnswer: LL",
            "<Answer>DR</ANSWER>",
            "I will use <answer> tags. <answer>DR</answer> and </answer>",
            "<answer>DR</answer> Or else <answer>UL",
            r"<answer>UL</answer> $\boxed{DR}$",
            r"\boxed{UL} <answer>DR</answer>",
            r"<answer>It is \boxed{DR}</answer>",
            r"{ \boxed{{D}\,{R}} is in \mathbb{M} } } \boxed{UL",
        ];
        assert_all_read_as(Some("DR"), &replies);
    }

    #[test]
    fn failing_that_it_ends_the_last_line_that_says_anything() {
        let replies = [
            "Up loses.\r\n**Final answer:** `DR`\r\n\r\n---\r\n",
            "Moves:\n```\nD R\n```",
            "Step 2: so: down, right.",
            "答案：DR",
            "Try UL\n↓→\n🙂",
        ];
        assert_all_read_as(Some("DR"), &replies);
    }

    #[test]
    fn moves_are_letters_names_or_arrows_among_any_punctuation() {
        let replies =
            ["dr", "D->R", "_Down_; RIGHT!", "[\"D\", \"R\"]", "d→", "↓right", "- D | R ✅"];
        assert_all_read_as(Some("DR"), &replies);
        assert_eq!(read("up ← dull → Left").unwrap(), "ULDULLRL");
        assert_eq!(read(b"caf\xe9: DR \xed\xa0\xbd").unwrap(), "DR");
    }

    #[test]
    fn a_claim_of_no_win_stands_alone() {
        let claims = [
            "-1",
            "Answer: **-1**.",
            r"\boxed{−1}",
            "-1.0",
            "None",
            "IMPOSSIBLE!",
            "<answer> unsolvable </answer>",
            "No  solution.",
        ];
        assert_all_read_as(Some(""), &claims);
        let others =
            ["1", "- 1", "->1", "-11", "-1 D", "D-1", "none →", "no", "no solution exists"];
        assert_all_read_as(None, &others);
    }

    #[test]
    fn any_other_word_or_none_at_all_is_unreadable() {
        let replies = [
            "",
            " \n...",
            "DR\nAnswer:",
            "<answer></answer>\nDR",
            "<answer>Moves: DR</answer>",
            "<answer>DR",
            "DR\nI hope that helps!",
            "down and right",
            "downright",
            "1. D 2. R",
            "D2",
            "D²",
            "DéR",
            r"\boxed{\text{DR}}",
            r"\boxed{D \rightarrow R}",
        ];
        assert_all_read_as(None, &replies);
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn moves_come_back_however_they_are_written(
            before in vec(select(&["<answer>", "</answer>", r"\boxed{", "}", "up", ":", "é", "\n"][..]), 0..9),
            frame in select(&["\n_", " Answer: **_**\n\n"][..]),
            mark in select(&["<answer>_</answer> Done.", r"$\boxed{_}$ is it"][..]),
            moves in vec((0..4usize, 0..4usize, select(&[" ", ", ", "->", "/"][..])), 1..20),
        ) {
            let mut written = String::new();
            let mut letters = String::new();
            for (way, spelling, separator) in moves {
                let spellings = [["D", "d", "Down", "↓"], ["L", "l", "left", "←"],
                                 ["R", "r", "RIGHT", "→"], ["U", "u", "uP", "↑"]][way];
                written.extend([spellings[spelling], separator]);
                letters += spellings[0];
            }
            let marked = before.concat() + &mark.replace('_', &written);
            prop_assert_eq!(read(marked), Some(letters.clone()));
            let unmarked = "Not up.".to_string() + &frame.replace('_', &written);
            prop_assert_eq!(read(unmarked), Some(letters));
        }
    }
}
