//! The columns for data sets, and grading a model's replies.

use crate::support::*;

/// The named columns of a CSV that has no quotes, header and all.
fn columns(csv: &str, first: &str) -> Vec<String> {
    let skipped = csv.lines().next().unwrap().split(',').position(|name| name == first).unwrap();
    csv.lines().map(|line| line.splitn(skipped + 1, ',').last().unwrap().into()).collect()
}

#[test]
fn the_new_columns_come_in_order_and_before_the_tags() {
    let sandbox = Sandbox::new();
    let flags = "--keep-going --format csv --tag run=a --folds 1 --solo --move-values";
    let ran = sandbox.pipe([MARBLES, BAD, HOPELESS].concat(), &format!("tiltmill solve {flags}"));
    assert_eq!(
        columns(&ran.fails(1, "1 bad board"), "moves_d"),
        [
            "moves_d,moves_l,moves_r,moves_u,solo_moves,fold,run",
            "2,3,4,3,2,0,a",
            ",,,,,,a",
            ",,,,1,0,a"
        ]
    );
    sandbox
        .run("tiltmill solve --format csv --solo --tag solo_moves=1")
        .fails(2, "`solo_moves` already");
    sandbox.run("tiltmill solve --folds 10").fails(2, "--folds is for tables");
    sandbox.run("tiltmill solve --format csv --folds 0").fails(2, "--folds");
}

#[test]
fn replies_are_graded_as_free_text_only_when_asked() {
    let sandbox = Sandbox::new();
    let replies = [
        ("o.o", r#""Let me think.\nAnswer: **left**""#),
        ("oo", "null"),
        ("#oo#", r#""<answer>No solution</answer>""#),
    ];
    let lines =
        replies.map(|(board, reply)| format!("{{\"board\":\"{board}\",\"reply\":{reply}}}\n"));
    sandbox.write("replies.jsonl", lines.concat());
    let strict = sandbox.run("tiltmill solve replies.jsonl --grade reply --format csv");
    assert!(
        strict.stderr.contains("3 of the guesses are unreadable")
            && strict.stderr.contains("--free-text")
    );
    let free = sandbox.run("tiltmill solve replies.jsonl --grade reply --free-text --format csv");
    assert_eq!(free.stderr, "tiltmill: 1 of the guesses are unreadable\n");
    assert_eq!(
        columns(&free.ok(), "verdict"),
        ["verdict,mistake,read_as", "optimal,,L", "unreadable,,", "optimal,,-1"]
    );
    sandbox.run("tiltmill solve replies.jsonl --free-text --format csv").fails(2, "--grade");
}

#[test]
fn kept_columns_stay_with_their_rows() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "index,id,board\n7,=a,o.o\n8,b,o?o\n9,c;d,oo\n");
    let keep = "--keep-column id --keep-column index --keep-column id --format csv";
    let solved = sandbox.run(&format!("tiltmill solve t.csv --keep-going {keep}"));
    assert_eq!(
        columns(&solved.fails(1, "1 bad board"), "id"),
        ["id,input_index", "'=a,7", "b,8", "\"c;d\",9"]
    );
    sandbox.run("tiltmill solve t.csv --keep-column di -o out.csv").fails(1, "no column `di`");
    sandbox
        .run("tiltmill solve t.csv --keep-column id --tag id=1 -o out.csv")
        .fails(2, "`id` already");
    assert_eq!(sandbox.files(), ["t.csv"]);
}

#[test]
fn kept_values_keep_their_kind() {
    let sandbox = Sandbox::new();
    sandbox.write("t.jsonl", "{\"doc\":{\"board\":\"oo\",\"id\":[1, {\"a\":2.50}]}}\n");
    let picked = sandbox
        .run("tiltmill pick t.jsonl --board-column doc.board --keep-column doc.id --format jsonl");
    assert_eq!(picked.ok(), "{\"index\":0,\"board\":\"oo\",\"doc.id\":[1, {\"a\":2.50}]}\n");

    sandbox.pipe([COINS, HOPELESS].concat(), "tiltmill solve --board -o a.parquet").ok();
    let keep = "--keep-column moves --keep-column status";
    sandbox.run(&format!("tiltmill pick a.parquet --sample 5 {keep} -o b.parquet")).ok();
    assert_eq!(
        sandbox.run(&format!("tiltmill pick b.parquet --index 0..1 {keep} --format jsonl")).ok(),
        "{\"index\":0,\"board\":\"o.o\",\"moves\":1,\"status\":\"solved\"}\n\
         {\"index\":1,\"board\":\"#oo#\",\"moves\":null,\"status\":\"unsolved\"}\n"
    );
    sandbox.write("c.csv", "board,moves,status\noo,one,solved\n");
    sandbox
        .run(&format!("tiltmill pick b.parquet c.csv {keep} -o d.parquet"))
        .fails(1, "`moves` is not of the same kind");
}

#[test]
fn a_reply_that_is_json_is_read_from_csv_as_free_text() {
    let table = "board,reply\no.o,\"{\"\"moves\"\": [\"\"LEFT\"\"]}\"\n";
    let graded =
        Sandbox::new().pipe(table, "tiltmill solve --grade reply --free-text --format csv");
    assert_eq!(columns(&graded.ok(), "verdict")[1], "optimal,,L");
}
