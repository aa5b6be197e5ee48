//! Writes boards in the untidy ways that must read as the clean form, and damages texts.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRng;

use crate::board::Board;
use crate::testing::any_board;

fn choose<'a>(random: &mut TestRng, choices: &[&'a str]) -> &'a str {
    choices[random.next_u32() as usize % choices.len()]
}

/// The board's rows, joined by `/`.
pub fn joined(board: &Board) -> String {
    board.to_string().lines().skip(1).collect::<Vec<_>>().join("/")
}

/// None holds `#` or `.`, which could make it a row of a board with no header.
const TITLES: [&str; 9] =
    ["Case 1", "=> 9", "7", "0", "-1", "---", "```", "예제 입력 2", "answer: 3 moves"];
const PROSE: [&str; 5] =
    ["### Case #2", "# My boards", "Wait... No. 1, by Bob.", "'#' is a wall, '.' is floor", "0 0"];

/// The lines of one board, and those around it that keep it apart.
fn spell(board: &Board, random: &mut TestRng) -> Vec<String> {
    let clean = board.to_string();
    if random.next_u32().is_multiple_of(3) {
        return clean.lines().map(String::from).collect();
    }
    let letters = |row: &str, random: &mut TestRng| match random.next_u32() % 4 {
        0 => row.to_lowercase(),
        1 => row.to_uppercase(),
        // Zeros alone would be a number.
        2 if row.contains(['#', '.']) => row.replace(['o', 'O'], "0"),
        _ => row.into(),
    };
    let between = choose(random, &["", "", "", " ", "  ", "\t", ",", ";", ", ", "\u{a0}"]);
    let cells = |row: String| {
        row.chars().map(String::from).collect::<Vec<_>>().join(between).replace("...", "…")
    };
    let mut rows: Vec<String> =
        clean.lines().skip(1).map(|row| cells(letters(row, random))).collect();
    let parting = choose(random, &[" ", "x", " x ", "×", "\t", ",", ";", "/"]);
    let header = format!("{}{parting}{}", board.rows(), board.cols());

    let mut lines = Vec::new();
    match random.next_u32() % 6 {
        0 if between.is_empty() => {
            lines.push(format!("{header} {}", rows.join(choose(random, &[" ", "/", " / "]))))
        }
        1 => lines.extend([choose(random, &TITLES).into(), rows.join("/"), String::new()]),
        2 => {
            lines.push(choose(random, &["", "Case 1", ",,,"]).into());
            lines.append(&mut rows);
            lines.push(choose(random, &TITLES).into());
        }
        _ => {
            lines.push(
                header
                    + choose(
                        random,
                        &["", "", "  <- fails", " # remark", " (hard)", " // b", " 0"],
                    ),
            );
            lines.extend(
                random
                    .next_u32()
                    .is_multiple_of(4)
                    .then(|| choose(random, &["", "```", "```text"]).into()),
            );
            lines.append(&mut rows);
            lines.extend(
                random
                    .next_u32()
                    .is_multiple_of(3)
                    .then(|| [choose(random, &PROSE).into(), "--".into()])
                    .into_iter()
                    .flatten(),
            );
        }
    }
    let indent = choose(random, &["", "", "  ", "\t", ",", "\u{200b}", "\u{feff}"]);
    lines
        .into_iter()
        .map(|line| format!("{indent}{line}{}", choose(random, &["", "", " ", ",,", "\u{a0}"])))
        .collect()
}

/// Boards, and a file that spells them.
pub fn untidy_files(most: usize) -> impl Strategy<Value = (Vec<Board>, Vec<u8>)> {
    vec(any_board(), 1..most).prop_perturb(|boards, mut random| {
        let line_end = choose(&mut random, &["\n", "\n", "\r\n", "\r", "\r\r\n"]);
        let lines: Vec<String> =
            boards.iter().flat_map(|board| spell(board, &mut random)).collect();
        let text = lines.join(line_end) + choose(&mut random, &["", line_end, "\x1a", "\n\x1a"]);
        (boards, text.into_bytes())
    })
}

/// Clean or untidy files with a few bytes changed, added or removed.
pub fn damaged_files() -> impl Strategy<Value = Vec<u8>> {
    untidy_files(24).prop_perturb(|(boards, untidy), mut random| {
        let clean: String = boards.iter().map(Board::to_string).collect();
        let mut text = match random.next_u32() % 6 {
            0 => untidy,
            1 => clean.replace('\n', "\r\n").into_bytes(),
            2 => boards.iter().map(|board| joined(board) + "\n").collect::<String>().into_bytes(),
            3 => clean.replace('\n', " ").replace(char::is_numeric, "\n").into_bytes(),
            _ => clean.into_bytes(),
        };
        for _ in 0..random.next_u32() % 12 {
            let bytes = b"#.RBOo0rb\n\n\r 123/,\"H\x8a\xa3";
            let at = random.next_u32() as usize % text.len();
            let byte = bytes[random.next_u32() as usize % bytes.len()];
            match random.next_u32() % 6 {
                0 => text.insert(at, byte),
                1 if text.len() > 1 => _ = text.remove(at),
                _ => text[at] = byte,
            }
        }
        text
    })
}
