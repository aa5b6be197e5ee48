//! Finds the answer in a model's reply. It is read as a person would read it, or not at all.
//!
//! 1. Reasoning is dropped, and a reply that ends within it is unreadable.
//! 2. The answer is in the last `<answer>` or `\boxed{}`. Failing that, it follows the last
//!    `Answer:` or `answer is`. Failing that, it is the list that ends the reply.
//! 3. It must be one list of moves, or a claim that there is no win: see [`list`].
//! 4. Any sign that it is only part of an answer makes it unreadable.

use std::ops::Range;

use itertools::Itertools;

use super::list::{self, begins_list, has_open, is_continued, is_list_line, words};
use crate::board::Move;

/// Other spellings, separated by `;`, and what the rules call them. They are replaced in order.
const SYNONYMS: [(&str, &str); 10] = [
    ("<thinking>;[think];<|channel|>analysis", "<think>"),
    ("</thinking>;[/think];<|channel|>final", "</think>"),
    (r"\downarrow;⬇", "↓"),
    (r"\leftarrow;⬅", "←"),
    (r"\rightarrow;\to ;➡", "→"),
    (r"\uparrow;⬆", "↑"),
    (r"\textbf;\texttt;\text;\mathbf;\mathrm;\quad;\left;\right", ""),
    ("：", ":"),
    // An ellipsis leaves moves out, and "this answer is right" names none.
    ("...;…", " etc "),
    ("answer is right.", "answer is correct."),
];

/// Finds the inside of the last mark of one kind.
type FindMark = fn(&str) -> Option<Range<usize>>;

/// Replaces `moves`, and gives whether the reply is readable. No moves claim that there is no win.
pub(crate) fn parse(reply: &[u8], moves: &mut Vec<Move>) -> bool {
    let answer = without_reasoning(reply).and_then(|reply| answer_in(&reply));
    answer.map(|answer| *moves = answer).is_some()
}

/// Gives what follows the reasoning, in lower case, with a line end for a token like `<|im_end|>`.
fn without_reasoning(reply: &[u8]) -> Option<String> {
    let mut reply = String::from_utf8_lossy(reply).to_ascii_lowercase();
    for (spellings, usual) in SYNONYMS {
        for spelling in spellings.split(';') {
            if reply.contains(spelling) {
                reply = reply.replace(spelling, usual);
            }
        }
    }
    let answer = reply.rsplit("</think>").next().filter(|rest| !rest.contains("<think>"))?;
    let mut pieces =
        answer.split("<|").map(|piece| piece.split_once("|>").map_or(piece, |it| it.1));
    Some(pieces.join("\n"))
}

fn answer_in(reply: &str) -> Option<Vec<Move>> {
    // Where one mark is within the other, the inner one begins later.
    let finders: [FindMark; 2] = [last_tagged, last_boxed];
    let marks = finders.into_iter().filter_map(|find| Some((find(reply)?, find)));
    let mark = marks.max_by_key(|(inside, _)| inside.start);
    let rest = &reply[mark.as_ref().map_or(0, |(inside, _)| inside.end)..];
    let is_left_open = |mark| rest.rsplit_once(mark).is_some_and(|(_, inside)| begins_list(inside));
    if is_left_open("<answer>") || is_left_open(r"\boxed{") {
        return None;
    }
    match (mark, after_label(rest)) {
        // An answer that is named after the mark replaces it.
        (Some((inside, find)), label) => {
            label.and_then(opening_list).or_else(|| marked_list(reply, inside, find))
        }
        _ if has_open(reply, ['{', '}']) => None,
        (None, Some(text)) => opening_list(text),
        (None, None) => closing_list(reply),
    }
}

/// Finds the inside of the last `<answer>` that is closed.
fn last_tagged(reply: &str) -> Option<Range<usize>> {
    let start = reply[..reply.rfind("</answer>")?].rfind("<answer>")? + "<answer>".len();
    Some(start..start + reply[start..].find("</answer>")?)
}

/// Finds the inside of the last `\boxed{` that is closed. Braces within it come in pairs.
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

/// Reads a mark, unless other moves stand in a like mark just before: `\boxed{D}, then \boxed{R}`.
fn marked_list(reply: &str, inside: Range<usize>, find: FindMark) -> Option<Vec<Move>> {
    let moves = list::read(&reply[inside.clone()])?;
    let is_continuation = find(&reply[..inside.start]).is_some_and(|before| {
        let between = words(&reply[before.end..inside.start]);
        let is_close = between.filter(|word| !["answer", "boxed"].contains(word)).count() <= 3;
        is_close && list::read(&reply[before]).is_some_and(|it| it != moves || moves.len() == 1)
    });
    (!is_continuation).then_some(moves)
}

/// Gives the text after the last `answer:` or `answer is` that a list follows.
fn after_label(reply: &str) -> Option<&str> {
    reply.rmatch_indices("answer").find_map(|(at, word)| {
        let rest = reply[at + word.len()..].trim_start_matches(['*', '_', '"', '\'', ' ']);
        let after_is = rest.strip_prefix("is").filter(|it| !it.starts_with(char::is_alphabetic));
        rest.strip_prefix(':').or(after_is).filter(|text| begins_list(text))
    })
}

/// Reads the list that a text begins with. A remark may follow on a line of its own.
fn opening_list(text: &str) -> Option<Vec<Move>> {
    let lines = text.split_inclusive('\n').take_while(|line| is_list_line(line));
    let (listed, rest) = text.split_at(lines.map(str::len).sum());
    let is_continued = begins_list(rest) && is_one_move(last_line(listed.trim_end()));
    list::read(listed).filter(|_| !is_continued)
}

/// Reads the list that a reply ends with. It begins on a line of its own, or after a colon.
fn closing_list(reply: &str) -> Option<Vec<Move>> {
    let lines = reply.split_inclusive('\n').rev().take_while(|line| is_list_line(line));
    let (above, listed) = reply.split_at(reply.len() - lines.map(str::len).sum::<usize>());
    let line_above = last_line(above);
    let (before, moves, is_part) = match line_above.rsplit_once(':') {
        Some((_, start)) if is_list_line(start) => {
            let (before, _) = above.rsplit_once(':')?;
            let moves = list::read(&reply[before.len() + 1..])?;
            let is_part = is_last_of_several(before, moves.len() == 1);
            (before, moves, is_part)
        }
        _ => {
            let is_item = begins_list(line_above) && listed.lines().next().is_some_and(is_one_move);
            (above, list::read(listed)?, is_item || is_continued(above))
        }
    };
    (!is_part && !has_open(before, ['[', ']'])).then_some(moves)
}

/// Tells whether the label that ends this text is one of several that each name moves:
///
/// ```text
///   first: down        {"move": "D", "then": "R"}        step 2: right
///   second: right
/// ```
fn is_last_of_several(before_colon: &str, names_one_move: bool) -> bool {
    let is_numbered = before_colon.trim_end_matches('*').ends_with(|it: char| it.is_ascii_digit());
    let mut earlier = before_colon.split(':').skip(1).collect_vec();
    if !names_one_move {
        let is_adjacent = |text: &&str| text.lines().filter(|line| !line.is_empty()).count() <= 2;
        earlier = earlier.pop().filter(is_adjacent).into_iter().collect();
    }
    let names_moves = |text: &str| {
        let value = text.split_once('\n').or(text.rsplit_once(',')).map_or("", |(value, _)| value);
        begins_list(value) && is_list_line(value)
    };
    is_numbered && names_one_move || earlier.into_iter().any(names_moves)
}

fn last_line(text: &str) -> &str {
    text.lines().next_back().unwrap_or_default()
}

fn is_one_move(line: &str) -> bool {
    words(line).filter_map(list::read).flatten().count() == 1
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
    fn reasoning_is_no_answer() {
        let replies = [
            "<think>Say <answer>UL</answer>? No.</think>\nAnswer: DR",
            "UL fails.</think>DR<|eot_id|>",
            "<|channel|>analysis<|message|>UL<|end|><|channel|>final<|message|>DR<|return|>",
        ];
        assert_all_read_as(Some("DR"), &replies);
        let unfinished =
            [r"<think>Is it \boxed{DR}", "<thinking>\nDR", "<|channel|>analysis<|message|>DR"];
        assert_all_read_as(None, &unfinished);
    }

    #[test]
    fn the_answer_is_in_the_last_closed_mark() {
        let replies = [
            "<answer>UL</answer> No, wait, that one loses. <answer>\nD\nR\n</answer>",
            "<Answer>DR</ANSWER> I think this answer is right.",
            "I will use <answer> tags. <answer>DR</answer> and </answer>",
            "<answer>DR</answer> It is in <answer> tags.",
            r"<answer>UL</answer> $\boxed{DR}$",
            r"<answer>It is \boxed{DR}</answer>",
            r"{ \boxed{{D}\,{R}} is in \mathbb{M} } }",
            r"Length \boxed{2}, moves \boxed{\text{Down} \rightarrow \text{Right}}",
            r"\boxed{\left[ \downarrow, \rightarrow \right]}",
            r"So \boxed{DR}. Result: \boxed{DR}",
        ];
        assert_all_read_as(Some("DR"), &replies);
    }

    #[test]
    fn failing_that_it_follows_its_label() {
        let replies = [
            "Up loses.\r\n**Final answer:** `DR`\r\n\r\n---\r\n",
            "So the answer is down, right.\nNo shorter answer is possible.",
            "Answer:\n1. Down\n2. Right\n\nGood luck!",
            "Answer: DR\nRight comes last.",
            "\\boxed{UL} loses after all.\nAnswer: DR",
        ];
        assert_all_read_as(Some("DR"), &replies);
    }

    #[test]
    fn failing_that_it_is_the_whole_closing_list() {
        let replies = [
            "Moves:\n```\nD R\n```",
            "The answer is found by a search.\nDR",
            "答案：DR",
            "Try UL\n↓→\n🙂",
            "1. Down\n\n2. Right",
            "* Down\n* Right",
            "Moves: down,\nright",
            "{\n \"why\": \"Up loses.\",\n \"moves\": [\n  \"DOWN\",\n  \"RIGHT\"\n ]\n}",
            "First try: UL\nThat loses.\nSecond try: DR",
            "DR\n\n**DR**",
        ];
        assert_all_read_as(Some("DR"), &replies);
    }

    #[test]
    fn moves_are_letters_names_or_arrows_among_any_punctuation() {
        let replies = ["dr", "D->R", "_Down_; RIGHT!", "D → R", "Down→Right", "⬇➡", "1) D 2) R"];
        assert_all_read_as(Some("DR"), &replies);
        assert_eq!(read("↓ → ↓").unwrap(), "DRD");
        assert_eq!(read("RR D L").unwrap(), "RRDL");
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
            "The answer is IMPOSSIBLE!\nSorry.",
            "<answer> unsolvable </answer>",
            "No  solution.",
        ];
        assert_all_read_as(Some(""), &claims);
        let others = ["1", "- 1", "->1", "-11", "-1 D", "D-1", "none →", "no", "DR\nnone"];
        assert_all_read_as(None, &others);
    }

    #[test]
    fn any_other_word_or_none_at_all_is_unreadable() {
        let replies = [
            "",
            " \n...",
            "DR\nAnswer:",
            "<answer></answer>\nDR",
            "DR\nI hope that helps!",
            "down and right",
            "downright",
            "D2",
            "D²",
            "DéR",
            "down, R",
            "Down (↓)",
            "#####\n#R..#\n#####",
        ];
        assert_all_read_as(None, &replies);
    }

    #[test]
    fn what_may_be_part_of_an_answer_or_two_answers_is_unreadable() {
        let replies = [
            "<answer>\nDR",
            "<answer>UL</answer> Or rather <answer>DR",
            r"\boxed{D}, then \boxed{R}",
            "Step 1: \\boxed{D}\nStep 2: \\boxed{D}",
            "Answer: D, R,",
            "Answer: D → R →",
            "Answer: D, R, ...",
            "Answer: [D, R",
            "Answer:\n- Down\n- Right (red drops)",
            "{\"answer\": \"DR",
            "[{\"move\": \"D\"}, {\"move\": \"R\"}]",
            "{\"moves\": \"DR\", \"last\": \"R\"}",
            "First: D, D\nThen: R, R",
            "Step 1: Down (blue stops)\nStep 2: Right",
            "1. Down, past blue\n2. Right",
            "1. Down\n2. Right\n3.",
            "- Down (blue stops)\n- Right",
            "We go down,\nright",
            "The answer is DR, as shown.\nLast move: R",
            "DDR (D, D, R)",
            "DR\nDDR",
            "D, R\n\nD, D, R",
        ];
        assert_all_read_as(None, &replies);
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn moves_come_back_however_they_are_written(
            reasoning in vec(select(&["<answer>", r"\boxed{", "}", "up", ":", "é", "\n"][..]), 0..9),
            frame in select(&["_", "Answer: **_**\n\n", "<answer>_</answer> Done.", r"$\boxed{_}$"][..]),
            spelling in 0..3usize,
            separator in select(&[" ", ", ", "->", "/", "\n", ",\n"][..]),
            moves in vec(0..4usize, 1..20),
        ) {
            let spellings = [["D", "L", "R", "U"], ["Down", "left", "RIGHT", "uP"], ["↓", "←", "→", "↑"]];
            let spell = |how: usize| moves.iter().map(|&at| spellings[how][at]).collect::<Vec<_>>();
            let answer = frame.replace('_', &spell(spelling).join(separator));
            let reply = format!("<think>{}</think>{answer}", reasoning.concat());
            prop_assert_eq!(read(reply), Some(spell(0).concat()));
        }
    }
}
