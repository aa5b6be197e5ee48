//! What must be refused, where, and how far the bad board runs.

use crate::board::Board;
use crate::input::compare::{Reading, read_whole};
use crate::system::Simd;

#[test]
fn each_fault_has_its_place_and_spoils_one_board() {
    let tall = "o\no\n".to_string() + &".\n".repeat(70);
    let wide = format!("oo{}\n", ".".repeat(63));
    let cases = [
        ("2 3\no.o\n..\n", "3:3: this row has 2 cells, but the header says 3"),
        ("2 3\no.o.\n...\n", "2:4: this row has 4 cells"),
        ("o.o\n....\n...\n", "2:4: this row has 4 cells, but the first row has 3"),
        ("3 3\no.o\n...\n", "1:1: the header says 3 rows, but the board has 2"),
        ("2 3\n", "1:1: the header says 2 rows, but the board has 0"),
        ("2 3\na title\n\no.o\n...\n", "1:1: the header says 2 rows, but the board has 0"),
        ("1 3\no.o\n...\n...\n", "3:1: one row too many"),
        ("1 5\no...o\n..H..\n", "3:1: one row too many"),
        ("1 3 o.o ...\n", "1:9: one row too many"),
        ("2 3 o.o\n", "1:1: the header says 2 rows"),
        ("3 3\n  o?o\nXXX\n...\n", "2:4: unknown cell `?`"),
        ("2 5\no. .o\n.....\n", "2:"),
        ("2 3\no.o\n.\0.\n", "3:2: unknown cell `\\0`"),
        ("2 3\no.o\n.é.\n", "3:2: unknown cell `é`"),
        ("X.X\no.o\n", "1:1: unknown cell `X`"),
        ("o.o\nX.X\n...\n", "2:1: unknown cell `X`"),
        ("o...o\n..H.\n", "2:3: unknown cell `H`"),
        ("2 3\no,,o\n.,.,.\n", "2:2: an empty cell"),
        ("o\t\t.\to\n", "1:2: an empty cell"),
        ("o.o//...\n", "1:4: `//` among cells"),
        ("1 3\no..\n", "1:1: a coin is missing"),
        ("2 3\no.o\n…0\n", "3:2: this row has 4"),
        ("2 4\no..o\n…0\n", "3:2: a third coin"),
        ("#####\n#R.O#\n#####\n", "1:1: this board has no blue marble"),
        ("######\n#RBOr#\n######\n", "2:5: a second red marble"),
        ("######\n#RBOo#\n######\n", "2:5: a second hole"),
        ("#####\n#RBO#\n##.##\n", "3:3: a gap in the border"),
        ("RBO\n", "1:1: a gap in the border"),
        ("---\n// 2 3\n// o.o\n// ...\n// .#.\n", "3:1: rows behind comment marks"),
        ("# 2 3\n# o.o\n# .#.\n", "2:1: rows behind comment marks"),
        ("test(\"2 3\\no.o\\n.#.\");\n", "1:1: rows behind comment marks"),
        ("# o.o/.#.\n", "1:1: rows behind comment marks"),
        ("s = \"\"\"####\no..o\n\"\"\"\n", "1:1: rows behind comment marks"),
        ("o..o\n####\"\"\", 1),\n", "2:1: rows behind comment marks"),
        ("4 3 (case 1)\nXXX\n.o.\n#o#\n###\n", "2:1: unknown cell `X`"),
        ("4 3 (case 1)\n\nXXX\n.o.\n#o#\n###\n", "3:1: unknown cell `X`"),
        ("3 5 (case 2)\n```\nXXXXX\nXRBOX\nXXXXX\n", "3:1: unknown cell `X`"),
        ("2 3 # digits\n121\n112\n", "2:1: unknown cell `1`"),
        ("#####/#RBX#/#####\n", "1:10: unknown cell `X`"),
        ("#####\n#.O.#\n#####\n", "1:1: a coin is missing"),
        ("＃＃＃＃\n＃＃＃\nｏｏ．\n", "2:4: this row has 3 cells"),
        ("２　３\nｏ．ｏ\n＃＃\n", "3:3: this row has 2 cells"),
        ("１　３\nｏ．ｏ\n＃＃＃\n", "3:1: one row too many"),
        ("#### ####\n#RB# #.B#\n#O.# #O.#\n#### ####\n", "1:1: the rows on this line"),
        ("o..o #####\n.... #RBO#\n.... #####\no... o....\n", "1:1: the rows on this line"),
        (
            "#### -> ####\n#O.#    #O.#\n#RB#    #.B#\n#### -> ####\n",
            "1:1: rows behind comment marks",
        ),
        ("4 4  4 4\n#### ####\n#O.# #O.#\n#RB# #.B#\n#### ####\n", "2:1: the rows on this line"),
        ("; 2 3\n; o.o\n; .#.\n", "2:1: rows behind comment marks"),
        ("#2 3\n#o.o\n#.#.\n", "1:1: rows behind comment marks"),
        ("# 2 3\n# o . o\n# . # .\n", "1:1: rows behind comment marks"),
        ("\"o.o\",\n\"...\",\n\".#.\"\n", "1:1: rows behind comment marks"),
        ("> #####\n> #RBO#\n> #####\n", "1:1: rows behind comment marks"),
        ("| o | . |\n| . | o |\n", "1:1: rows behind comment marks"),
        ("Case 1: 2 3 o.o .#.\n", "1:1: rows behind comment marks"),
        ("Case 1: 1 2 oo\n", "1:1: rows behind comment marks"),
        ("[\"o.o\", \".#.\"]\n", "1:1: rows behind comment marks"),
        ("grid[0] = \"o..\";\ngrid[1] = \"..o\";\n", "1:1: rows behind comment marks"),
        ("2 3 o.o .#. => 1\n", "1:1: rows behind comment marks"),
        ("x;0;.;.\n", "1:1: unknown cell `x`"),
        ("1 3 oHo\n", "1:5: an unknown cell"),
        ("99999999999 99999999999\n", "1:1: the header's size is out of range"),
        ("65 2 huge\noo\n", "1:1: the header's size is out of range"),
        ("0 2\noo\n", "1:1: the header's size is out of range"),
        (&tall, "65:1: a board of more than 64 rows"),
        (&wide, "1:65: a row of more than 64 cells"),
    ];
    let after = "1 4\no..o\n";
    for (text, message) in cases {
        let reading = read_whole((text.to_string() + after).as_bytes(), Some(Simd::best()), true);
        assert_eq!(reading.boards, [None, after.parse().ok()], "{text}{:?}", reading.messages);
        assert!(
            reading.messages[0].starts_with(&format!("<input>:{message}")),
            "{text}{}",
            reading.messages[0]
        );
    }
}

#[test]
fn boards_of_one_line_each_keep_their_places_around_a_bad_one() {
    let reading =
        read_whole(b"o./.o\no./..\no. .o\n[\"o.\", \".o\"]\n[\"oo\", \"..\"]\n../oo\n", None, true);
    let good = |reading: Reading| reading.boards.iter().map(Option::is_some).collect::<Vec<_>>();
    assert_eq!(good(reading), [true, false, true, false, false, true]);
    let damaged = b"o../..o\no.H/...\no.H/...\n### ### ###\n#R# #o# #o#\n### ### ###\n";
    assert_eq!(good(read_whole(damaged, None, true)), [true, false, false, false]);
    assert_eq!(good(read_whole(b"1 3 o,H,o\no.o\n", None, true)), [false, true]);
    let unclosed = b"### #o# #o#\n#R# #.# #o#\n.#. oo. ...\n";
    assert_eq!(good(read_whole(unclosed, None, true)), [true, false, true]);
}

fn message(text: impl AsRef<[u8]>) -> String {
    Board::parse_all(text).unwrap_err().to_string()
}

#[test]
fn a_message_shows_the_line_and_the_fix() {
    let expected = "<text>:2:3: this row has 3 cells, but the header says 2\n  | o.o\n  |   ^\n  \
                    = rows and columns look swapped: write `2 3`";
    assert_eq!(message("3 2\no.o\n...\n"), expected);
    assert!(message("1 5\n\to\x1b[2J\n").contains("  | \\to\\u{1b}[2J\n  |    ^"));
    assert!(
        message(format!("1 3\n{}o?o", " ".repeat(500)))
            .contains(&format!("| …{}o?o\n", " ".repeat(37)))
    );
}

#[test]
fn utf16_that_ends_within_a_character_is_a_bad_board() {
    for width in 2..64 {
        let text = format!("\u{feff}1 {}\n{:.<width$}", width + 1, "oo");
        let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).chain([b'.']).collect();
        assert!(message(bytes).starts_with("<text>:"));
    }
}

#[test]
fn what_is_not_boards_at_all() {
    assert!(message("name,age\nkim,31\n").starts_with("<text>:1:1: there is text, but no board"));
    assert!(message(b"\x1f\x8b\x08\0").contains("*.gz or *.zst"));
    assert!(message(b"1\0 \x002\0\n\0").starts_with("<text>:1:2: binary data"));
    assert!(
        message("x".repeat((1 << 20) + 1)).starts_with("<text>:1:1: a line of more than 1 MiB")
    );
    assert_eq!(Board::parse_all("x".repeat(1 << 20) + "\r\noo").unwrap().len(), 1);
    let error = "oo\n\noo".parse::<Board>().unwrap_err();
    assert!(error.to_string().contains("found 2") && error.kind() == crate::ErrorKind::BadInput);
}
