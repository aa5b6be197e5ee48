//! What must be read, and read alike by both readers.

use proptest::collection::vec;
use proptest::prelude::*;

use super::spelling::{damaged_files, joined, untidy_files};
use crate::board::{Block, Board, Grid};
use crate::input::compare::{assert_cell_agrees, assert_readers_agree, read_whole};
use crate::input::strict::{RowLayouts, SingleBoard, Stretch};
use crate::system::{Simd, with_back_end};
use crate::testing::{any_board, seeded};

/// The boards, with rows joined by `/`, and the count of skipped lines.
#[track_caller]
fn read(text: impl AsRef<[u8]>) -> (Vec<String>, u64) {
    let reading = read_whole(text.as_ref(), Some(Simd::best()), false);
    assert_eq!(reading.messages, [""; 0]);
    (reading.boards.iter().flatten().map(joined).collect(), reading.text_lines)
}

#[test]
fn lines_that_could_be_read_two_ways() {
    let cases: [(&[u8], &str, u64); _] = [
        (b"o.\r\r\n.o\r\r\n", "o./.o", 0),
        (b"5x5 cases\n=====\n\n1 2\noo\n", "oo", 2),
        (b"5x5 cases\n\nhello\n1 2\noo\n", "oo", 2),
        (b"2x5 boards\n\nEx 10\no...o\n.....\n", "o...o/.....", 2),
        (b"2x3 example\n1 2\noo\n", "oo", 1),
        (b"2,2,\no,.,\n,,\n.,o,\n", "o./.o", 0),
        (b"o.o\n...\n", "o.o/...", 0),
        (b"o.o\n0\n", "o.o", 1),
        (b"1 3\nO.0\n", "o.o", 0),
        (b"2 2\n00\n..\n", "oo/..", 0),
        (b"2 2\n. .\n0 0\n0 0\n", "../oo", 1),
        (b"3 4 5\n\nnext\n1 2\noo\n", "oo", 2),
        (b"1 2\n```\noo\n```\n", "oo", 2),
        (b"1 3 o . o", "o.o", 0),
        (b"3 1 o . o", "o/./o", 0),
        (b"o . o", "o.o", 0),
        (b"#,#;o,o", "##/oo", 0),
        (b"#; #, o; o", "##/oo", 0),
        (b"2 2 # #\to o", "##/oo", 0),
        (b"# #  o o", "##/oo", 0),
        (b"o .  . . o", "o...o", 0),
        (b"2 2\no./.o", "o./.o", 0),
        (b"1 3\no.o\nNo.\n", "o.o", 1),
        (b"\xbf\xb9\xc1\xa6 1\n1 5\no\x85o\xa0\n", "o...o", 1),
        (b"2 2\no.\n.o\nCase 2", "o./.o", 1),
    ];
    for (text, rows, skipped) in cases {
        assert_eq!(read(text), (vec![rows.to_string()], skipped), "{}", text.escape_ascii());
    }
}

#[test]
fn full_width_characters_are_cells_under_a_header_or_beside_a_piece() {
    let cases = [
        ("２　３\n＃＃＃\nｏ．Ｏ\n", "###/o.o", 0),
        ("＃＃＃\n．．．\nｏ．ｏ\n＃＃＃\n", "###/.../o.o/###", 0),
        ("＃＃＃\no.o\n．．．\n", "###/o.o/...", 0),
        ("＃＃＃／ｏ．ｏ\n", "###/o.o", 0),
        ("＃＃＃＃＃\n＃＃＃\n\no.o\n\n＝＝＃＃＃＝＝\n", "o.o", 3),
        ("＃＃＃＃＃\no.o\n＃＃＃＃＃\n", "o.o", 2),
        ("1 3\no.o\n＃＃＃\n", "o.o", 1),
        ("１　３\nｏ．ｏ\n＃＃＃＃＃＃\n", "o.o", 1),
        ("5x5 cases\n＃＃＃＃＃＃＃＃\n\no.o\n", "o.o", 2),
        (&("＃".repeat(80) + "\n1 3\no.o\n"), "o.o", 1),
    ];
    for (text, rows, skipped) in cases {
        assert_eq!(read(text), (vec![rows.to_string()], skipped), "{text}");
    }
}

#[test]
fn boards_of_one_line_are_no_pictures_without_a_walled_marble() {
    let coins = "### #o# #o# ###\n";
    assert_eq!(read(coins.repeat(70)).0, ["###/#o#/#o#/###"; 70]);
    let marbles = ["#####/#RBO#/#####", "#####/#.O.#/#R.B#/#####", "#####/#ORB#/#####"];
    assert_eq!(read(marbles.join("\n").replace('/', " ")).0, marbles);
}

#[test]
fn boards_of_one_row_may_be_among_boards_of_one_line() {
    let lines = ["o.o..", "o./.o", "oo", ".o#o", ".o#o", "#####/#RBO#/#####", "oo"];
    assert_eq!(read(lines.join("\n")).0, lines);
    let good = |text: &[u8]| -> Vec<bool> {
        read_whole(text, None, true).boards.iter().map(Option::is_some).collect()
    };
    assert_eq!(good(b"o./..\noo\n"), [false, true]);
    assert_eq!(good(b"oo.\noo.\n...\n"), [true, false]);
    assert_eq!(good(b"...\noo.\noo.\n"), [false]);
}

#[test]
fn prose_about_boards_is_text() {
    let page = [
        "## Input",
        "이 문자열은 '.', '#', 'O', 'R', 'B' 로 이루어져 있다.",
        "o: coin",
        ".: empty",
        "#: wall",
        "Cells are # . R B O and nothing else.",
        "##### Samples #####",
        "Case #001: took 0.00 s... or so, says Bob.",
        "See https://example.org/a.b#o for more (...)",
        "#-----#",
        "2026-12-25",
        "",
    ];
    assert_eq!(read(page.join("\n") + "\n1 2\noo\n"), (vec!["oo".to_string()], 11));
}

#[test]
fn utf16_reads_like_utf8() {
    let units = || "\u{feff}제목\r\n1 5\r\no…o\r\n".encode_utf16();
    let right = Board::parse_all("o...o").unwrap();
    assert_eq!(
        Board::parse_all(units().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap(),
        right
    );
    assert_eq!(
        Board::parse_all(units().flat_map(u16::to_be_bytes).collect::<Vec<_>>()).unwrap(),
        right
    );
    for empty in [&b""[..], b"\xff\xfe", b"\xef\xbb\xbf", b" \r\n\x1a"] {
        assert_eq!(Board::parse_all(empty).unwrap(), []);
    }
}

#[test]
fn the_strict_reader_sees_every_wrong_byte() {
    let large =
        format!("12 11\n{0}\n#R..B..O..#\n{1}{0}\n", "#".repeat(11), "#.........#\n".repeat(9));
    for board in [
        "4 5\n#####\n#R.B#\n##O.#\n#####\n",
        "2 3\r\no.#\r\n.o.\r\n",
        &large,
        "#####/#R.B#/##O.#/#####\n",
        "o.#/.o.\r\n",
        &(joined(&large.parse().unwrap()) + "\n"),
    ] {
        let text = (board.repeat(2) + &"\n".repeat(130)).into_bytes();
        for at in 0..=board.len() {
            for &byte in b"#.RBOo\n\r/ 1\0\xa3" {
                let mut changed = text.clone();
                changed[at] = byte;
                assert_readers_agree(&changed);
                assert_cell_agrees(&changed[..board.len()]);
            }
        }
        // A piece in the place of a line end or of the border, and floor in its own.
        for piece in (0..board.len()).filter(|&at| text[at].is_ascii_alphabetic()) {
            for at in 0..board.len() {
                let mut changed = text.clone();
                changed[piece] = b'.';
                changed[at] = text[piece];
                assert_readers_agree(&changed);
                assert_cell_agrees(&changed[..board.len()]);
            }
        }
    }
}

fn read_strictly(text: &[u8], simd: Simd) -> Vec<Board> {
    let layouts = &mut RowLayouts::new();
    let block = &mut Block::new();
    let is_joined = !text[0].is_ascii_digit();
    let stretch =
        Stretch { text, start: 0, end: text.len(), is_joined, only: None, layouts, block };
    with_back_end!(simd, |back_end| stretch.read(back_end));
    block.grids().map(Board::from_grid).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_spelling_reads_as_the_clean_form((boards, text) in untidy_files(12)) {
        let read = Board::parse_all(&text).map_err(|error| error.to_string());
        prop_assert_eq!(read, Ok(boards), "{}", String::from_utf8_lossy(&text));
    }

    #[test]
    fn the_strict_reader_takes_nothing_that_the_other_reads_otherwise(text in damaged_files()) {
        assert_readers_agree(&text);
    }

    #[test]
    fn the_strict_reader_takes_all_boards_of_one_line(
        mut boards in vec(any_board(), 0..20),
        line_end in prop::sample::select(&["\n", "\r\n", "\n\n"]),
    ) {
        boards.retain(|board| board.rows() > 1);
        let lines: String = boards.iter().map(|board| joined(board) + line_end).collect();
        let text = lines + &"\n".repeat(130);
        for simd in Simd::available() {
            prop_assert_eq!(&read_strictly(text.as_bytes(), simd), &boards);
        }
    }

    #[test]
    fn the_strict_reader_takes_the_usual_cells(board in any_board()) {
        let clean = board.to_string();
        let joined = joined(&board);
        let crlf = [clean.replace('\n', "\r\n"), joined.replace('/', "\r\n")];
        let mut single = SingleBoard::new();
        for cell in [joined.replace('/', "\n"), clean, joined].into_iter().chain(crlf) {
            for simd in Simd::available() {
                let text = cell.as_bytes();
                let words = &mut [0; _];
                let info = with_back_end!(simd, |back_end| single.pack(back_end, text, text, words));
                let read = info.as_ref().map(|info| Board::from_grid(Grid { info, words }));
                prop_assert_eq!(read.as_ref(), Some(&board), "{}", cell);
            }
        }
    }

    #[test]
    fn the_strict_reader_takes_all_of_the_clean_form(
        boards in vec(any_board(), 0..20),
        line_end in prop::sample::select(&["\n", "\r\n"]),
        gap in prop::sample::select(&["", "\n", "\n\n"]),
    ) {
        let clean: String = boards.iter().map(|board| board.to_string() + gap).collect();
        let text = (clean + &"\n".repeat(130)).replace('\n', line_end);
        for simd in Simd::available() {
            prop_assert_eq!(&read_strictly(text.as_bytes(), simd), &boards);
        }
    }
}
