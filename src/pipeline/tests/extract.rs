//! What extracting finds in source code, and what it leaves alone.

use proptest::collection::vec;
use proptest::prelude::*;

use crate::board::Board;
use crate::input::ReadOptions;
use crate::input::compare::Reading;
use crate::input::tests::spelling::joined;
use crate::pipeline::compare::{Setup, piped};
use crate::system::WorkerPool;
use crate::testing::{any_board, seeded};

fn extract(text: &str, chunk_size: usize) -> Reading {
    let options = ReadOptions { extract: true, ..ReadOptions::default() };
    let setup =
        Setup { pool: &WorkerPool::new(2).unwrap(), options, chunk_size, keep_going: false };
    setup.read(piped(text.as_bytes(), 50))
}

/// What comes before a board's lines, between them and after them, and whether it has its header.
const STYLES: [(&str, &str, &str, bool); 26] = [
    ("", "\n", "\n", true),
    ("", "\n", "\n\n", false),
    ("// ", "\n// ", "\n// answer: 3\n", true),
    ("  //", "\n  //", "\n  //\n", false),
    ("/* ", "\n * ", " */\n", true),
    ("/*\n * ", "\n * ", "\n */\n", false),
    ("# ", "\n# ", "\n#\n", true),
    ("# it's next:\n# ", "\n# ", "\n#\n", false),
    ("#", "\n#", "\n", true),
    ("-- ", "\n-- ", "\n", true),
    ("> ", "\r\n> ", "\r\n>\r\n", false),
    ("```\n", "\n", "\n```\n", false),
    ("solve(['", "', '", "'], 'RR')\n", false),
    ("{\n  \"", "\", // a 'row'\n  \"", "\",\n},\n", false),
    ("new Grid();\nadd(\"", "\\n\" +\n    \"", "\\n\");\n", true),
    ("check(\"", "\\n\"\n      \"", "\");\n", false),
    ("  \"", "\\r\\n", "\",\n", true),
    ("test('", "\\n", "', 1);\n", false),
    ("s = \"\"\"", "\n", "\"\"\"\n", true),
    ("(r'''", "\n    ", "''', 1),\n", false),
    ("s = `\n", "\n", "\n`;\n", false),
    ("auto s = R\"(", "\n", ")\";\n", true),
    ("let s = \"\\\n  ", "\\n\\\n  ", "\";\n", false),
    ("{\"id\": 1, \"board\": \"", "\\/", "\"}\n", false),
    ("    \"# ", "\\n\",\n    \"# ", "\\n\",\n", true),
    ("Case 1: ", " ", " => 4\n", true),
];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn boards_are_found_in_every_style(
        mut boards in vec(any_board(), 1..5),
        (before, between, after, has_header) in prop::sample::select(&STYLES),
        chunk_size in 1..500usize,
    ) {
        // Among words, single characters are too little to go by.
        boards.retain(|board| board.cols() > 1 || between != " ");
        let spell = |board: &Board| {
            let clean = board.to_string();
            let lines: Vec<_> = clean.lines().skip(usize::from(!has_header)).collect();
            [before, &lines.join(between), after].concat()
        };
        let text: String = boards.iter().map(spell).collect();
        let found = extract(&text, chunk_size);
        let found_boards: Vec<_> = found.boards.into_iter().flatten().collect();
        prop_assert!((found_boards, &found.notes) == (boards, &vec![]), "{}{:?}", text, found.notes);
    }
}

#[test]
fn literals_are_grouped_as_their_code_groups_them() {
    let cases = [
        ("g[0] = \"o..\";\ng[1] = \"..o\";\n", "o../..o"),
        ("{{'o', '.'},\n {'#', 'o'}}\n", "o./#o"),
        ("[\"oo\", \"o.\\n.o\", \"o.o\", \"o..o\"]\n", "oo o./.o o.o o..o"),
        ("[[\"o.\", \".o\"], [\"oo\", \"..\"]]\n", "o./.o oo/.."),
        ("\"o.o\",\n// the middle\n\"...\",\n\n\"oo\",\n\"##\"\n", "o.o/... oo/##"),
        ("# A tray:\n# [['#', '#'],\n#  ['o', 'o']]\n", "##/oo"),
        ("# [\n# ['o', 'o'],\n# ]\n\n# [\n# ['#', 'o', 'o'],\n# ]\n", "oo #oo"),
        ("# 1 2\n# oo\n#\n# t = ['###',\n#  '#oo']\n", "oo ###/#oo"),
        ("print('done.')\nf(['o...o', '.....'])\n", "o...o/....."),
        ("let s = r#\".o\no.\"#;\n", ".o/o."),
        ("// [['#', '#'], ['o', 'o'],\n//  ['.', '#']]\n", "##/oo/.#"),
        ("[['#' '#']\n ['o' 'o']]\n", "##/oo"),
        ("[\n [\n  \"#\",\n  \"#\"\n ],\n [\n  \"o\",\n  \"o\"\n ]\n]\n", "##/oo"),
        ("\"t = [\\n\",\n\"  '##',\\n\",\n\"  'oo',\\n\",\n", "##/oo"),
        ("f([['o', '.', 'o']])\ng(['o', '.', 'o'])\n", "o.o o/./o"),
        ("rule = \"#####\"; solve(\"o.o\")\n", "o.o"),
        ("id,board\n0,o./.o,1\n1,\"2 2\noo\n..\"\n", "o./.o oo/.."),
        ("| o | . |\n|---|---|\n| . | o |\n", "o./.o"),
        ("| # | o |\n| o | # |\n", "#o/o#"),
        ("### Case 1 ###\no.o\n", "o.o"),
        ("##########\n# 1 3\n# o.o\n##########\n", "o.o"),
        ("２　２\nｏ．\n．ｏ\n\n2,2,\no,o,\n.,#,\n", "o./.o oo/.#"),
    ];
    for (text, wanted) in cases {
        let found = extract(text, 1000);
        let boards: Vec<_> = found.boards.iter().flatten().map(joined).collect();
        assert_eq!((boards.join(" "), found.notes), (wanted.into(), vec![]), "{text}");
    }
}

#[test]
fn code_that_only_mentions_cells_holds_no_board() {
    let code = "#include <stdio.h>\n// '#' is a wall, '.' is floor... Bob's \"o\" is a coin\n\
        if (a == 'o')\nif (b == 'o') x = \"0.0\";\nwhile c in ('o', 'O'): y = \"00\" . \"../..\"\n\
        ######\n\n3 4\n\nconst char* marks = \"#.RBO\";\n";
    let found = extract(code, 1000);
    assert_eq!(found.boards, []);
    assert_eq!(found.messages.len(), 1);
    assert!(found.messages[0].starts_with("no board was found"), "{}", found.messages[0]);
}

#[test]
fn what_looks_like_a_board_and_is_not_valid_gets_a_note() {
    let cases = [
        ("// 2 3\n// o.o\n// ..\n", "3:6: skipped: this row has 2 cells"),
        ("f(['o.o', '.X.', '...'])\n", "1:5: skipped: this may be only part"),
        ("f(['o.o', '...', 'XXX'])\n", "1:5: skipped: this may be only part"),
        ("é = \"#####\\n#RB.#\\n#####\"\n", "1:6: skipped: this board has no hole"),
        ("// #...#.\n// ..oo..\n// R....#\n", "1:4: skipped: this board has no blue"),
        ("# .X..\n# o..o\n", "2:3: skipped: this may be only part"),
        (
            "> #### ####\n> #O.# #O.#\n> #RB# #.B#\n> #### ####\n",
            "1:3: skipped: the rows on this line",
        ),
        ("Case 1: o.o ... .X.\n", "1:"),
        ("tray: ####\n      #oo#\n", "2:7: skipped: this may be only part"),
        ("####  <- top\n#oo#\n", "2:1: skipped: this may be only part"),
        ("top = 'o.o'\nbottom = '###'\n", "1:8: skipped: this may be only part"),
        ("{\"a\": \"###\", \"b\": \"o.o\"}\n", "1:20: skipped: this may be only part"),
        ("['', '..', 'oo']\n", "1:7: skipped: this may be only part"),
        ("2 3\nX,X,X\no,#,o\n", "3:1: skipped: this may be only part"),
        ("1 2 (hard)\no.o\n", "2:3: skipped: this row has 3 cells"),
        ("[['o', '.', 'X'], ['o', '.', '.']]\n", "1:6: skipped: unknown cell `X`"),
        ("| . | X |\n|---|---|\n| o | o |\n", "3:3: skipped: this may be only part"),
        ("[['o', 'o', '.', 'X']]\n", "1:4: skipped: these cells look like a board"),
        ("1: ##\n2: oo\n", "2:4: skipped: these cells look like a board"),
        ("17,.o#o..,seen\n", "1:4: skipped: these cells look like a board"),
    ];
    for (text, note) in cases {
        let found = extract(&format!("{text}\n1 2\noo\n"), 1000);
        assert_eq!((found.boards, found.notes.len()), (vec!["oo".parse().ok()], 1), "{text}");
        assert!(found.notes[0].starts_with(&format!("<input>:{note}")), "{}", found.notes[0]);
    }
}
