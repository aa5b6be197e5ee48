use std::path::Path;

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::{Field, Row};

use crate::support::*;

#[cfg(unix)]
#[test]
fn files_and_standard_input_are_read_in_order() {
    let sandbox = Sandbox::new();
    sandbox.write("a", MARBLES).write("b", HOPELESS).write("empty", "");
    assert_eq!(
        sandbox.pipe(COINS, "tiltmill solve a - empty b a --path").ok(),
        "2 DR\n1 L\n-1\n2 DR\n"
    );
    assert_eq!(sandbox.run("tiltmill solve --max-moves 1 <(cat a) - < a").ok(), "-1\n-1\n");
    assert_eq!(sandbox.pipe(COINS, "tiltmill solve --max-moves 0 --path").ok(), "-1\n");
}

#[test]
fn each_judge_gets_its_own_form() {
    let sandbox = Sandbox::new();
    let stuck = "3 5\n#####\n#RBO#\n#####\n";
    let eleven =
        "8 9 #########/#R.####B#/##..#####/###..####/####..###/#####..##/######.O#/#########\n";
    let judged = |judge| {
        sandbox.pipe([MARBLES, stuck, eleven].concat(), &format!("tiltmill solve --judge {judge}"))
    };
    assert_eq!(judged(13459).ok(), "1\n0\n0\n");
    assert_eq!(judged(13460).ok(), "2\n-1\n-1\n");
    assert_eq!(judged(15644).ok(), "2\nDR\n-1\n-1\n");
    assert_eq!(judged(15653).ok(), "2\n-1\n11\n");
    assert_eq!(judged(16197).fails(1, "<stdin>:1:1: a marbles board"), "");
    let mixed = sandbox
        .pipe([COINS, MARBLES].concat().repeat(50), "tiltmill solve --judge 16197 --keep-going");
    assert_eq!(mixed.fails(1, "50 bad boards"), "1\nerror\n".repeat(50));
}

#[test]
fn tables_have_every_column_and_keep_a_bad_boards_place() {
    let sandbox = Sandbox::new();
    let boards = [MARBLES, BAD, HOPELESS].concat();
    let flags = "--keep-going --path --stats --board --first-index 99 --tag 'run=a,\"b\"' --tag e=";
    let csv = sandbox
        .pipe(&boards, &format!("tiltmill solve --format csv {flags}"))
        .fails(1, "1 bad board");
    let expected = "index,puzzle,rows,cols,walls,status,moves,max_moves,path,states,solutions,board,run,e\n\
        99,marbles,5,5,1,solved,2,10,DR,14,1,#####/#R.B#/#.#.#/#.O.#/#####,\"a,\"\"b\"\"\",\"\"\n\
        100,,,,,invalid,,10,,,,,\"a,\"\"b\"\"\",\"\"\n\
        101,coins,1,4,2,unsolved,,10,,3,0,#oo#,\"a,\"\"b\"\"\",\"\"\n";
    assert_eq!(csv, expected);

    sandbox
        .pipe(HOPELESS, "tiltmill solve --max-moves none --path --tag 't=\x1b\n' -o out.jsonl")
        .ok();
    let expected = r#"{"index":0,"puzzle":"coins","rows":1,"cols":4,"walls":2,"status":"unsolvable","moves":null,"max_moves":null,"path":null,"t":"\u001b\n"}"#;
    assert_eq!(sandbox.read("out.jsonl"), format!("{expected}\n"));
}

#[cfg(unix)]
#[test]
fn output_is_the_same_whatever_the_threads_engine_or_way_of_reading() {
    let sandbox = Sandbox::new();
    let generate = "tiltmill generate --puzzle marbles --count 150k --size 3..7x3..12 --walls 0..0.5 > b
                    tiltmill generate --puzzle coins --count 150k --size 1..6x1..9 --walls 0..0.6 >> b";
    sandbox.run(generate).ok();
    for format in
        ["answers --path", "csv", "parquet", "parquet --path --board --best-moves --canonical"]
    {
        let digest = |how: &str| sandbox.run(&format!("{how} --format {format} | cksum")).ok();
        let others = [
            "cat b | tiltmill solve --threads 5",
            "sed 's/$/\\r/' b | tiltmill solve --simd off",
            "tiltmill solve b --engine dense/stamps",
        ];
        assert_eq!(
            others.map(digest).to_vec(),
            vec![digest("tiltmill solve b --threads 1"); 3],
            "{format}"
        );
    }
}

const GUESSES: &str = "board,guess\n\
    #####/#R.B#/#.#.#/#.O.#/#####,\"d, r\"\n\
    #####/#R.B#/#.#.#/#.O.#/#####,DRU\n\
    #####/#R.B#/#.#.#/#.O.#/#####,DL\n\
    #####/#R.B#/#.#.#/#.O.#/#####,D\n\
    o?o,L\n\
    #oo#,-1\n\
    #oo#,L\n\
    o./.o,\n\
    o./.o,left\n";

#[test]
fn labels_follow_the_board_and_come_before_the_tags() {
    let sandbox = Sandbox::new();
    sandbox.write("guesses.csv", GUESSES);
    let solve = "tiltmill solve guesses.csv --keep-going --tag t=1 --grade guess --canonical --best-moves --board";
    let csv = sandbox.run(&format!("{solve} --format csv")).fails(1, "1 bad board");
    let labels = csv.lines().map(|line| line.split(',').skip(9).collect::<Vec<_>>().join(","));
    assert_eq!(
        labels.collect::<Vec<_>>(),
        [
            "best_moves,canonical,verdict,mistake,t",
            "D,#####/#..B#/#O#.#/#..R#/#####,optimal,,1",
            "D,#####/#..B#/#O#.#/#..R#/#####,wins,3,1",
            "D,#####/#..B#/#O#.#/#..R#/#####,loses,2,1",
            "D,#####/#..B#/#O#.#/#..R#/#####,unfinished,,1",
            ",,,,1",
            ",#/o/o/#,optimal,,1",
            ",#/o/o/#,loses,1,1",
            "DLRU,.o/o.,unreadable,,1",
            "DLRU,.o/o.,unreadable,,1",
        ]
    );

    let jsonl = sandbox.run(&format!("{solve} --format jsonl")).fails(1, "1 bad board");
    let end = r##""max_moves":null,"board":"#oo#","best_moves":null,"canonical":"#/o/o/#","verdict":"loses","mistake":1,"t":"1"}"##;
    assert!(jsonl.lines().nth(6).unwrap().ends_with(end), "{jsonl}");

    sandbox.run(&format!("{solve} -o out.parquet")).fails(1, "1 bad board");
    assert_eq!(parquet_as_csv(&sandbox.path("out.parquet")), csv);
}

fn parquet_as_csv(path: &Path) -> String {
    let file = SerializedFileReader::try_from(path).unwrap();
    let schema = file.metadata().file_metadata().schema_descr();
    let names: Vec<&str> = schema.columns().iter().map(|column| column.name()).collect();
    let cell = |(_, field): (&String, &Field)| match field {
        Field::Null => String::new(),
        Field::Str(text) => text.clone(),
        Field::Long(number) => number.to_string(),
        other => panic!("{other:?}"),
    };
    let line = |row: Row| row.get_column_iter().map(cell).collect::<Vec<_>>().join(",") + "\n";
    let rows = file.get_row_iter(None).unwrap().map(|row| line(row.unwrap()));
    names.join(",") + "\n" + &rows.collect::<String>()
}

#[test]
fn a_tag_may_have_a_labels_name_unless_that_label_is_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("guesses.csv", "board,guess\no.o,L\n");
    let solve = |flags: &str| sandbox.run(&format!("tiltmill solve guesses.csv {flags}"));
    solve("--tag mistake=a --tag canonical=b --best-moves -o out.parquet").ok();
    let table = parquet_as_csv(&sandbox.path("out.parquet"));
    assert!(table.ends_with("mistake,canonical\n0,coins,1,3,0,solved,1,10,LR,a,b\n"), "{table}");
    solve("--tag Mistake=a --grade guess --format csv").fails(2, "`Mistake` already");
    solve("--tag canonical=a --canonical --format csv").fails(2, "`canonical` already");
}

#[test]
fn labels_need_a_table_and_grades_no_limit() {
    let sandbox = Sandbox::new();
    sandbox.write("guesses.csv", "board,guess\n#o#o..........,RRRRRRRRRRR\n");
    let solve = |flags: &str| sandbox.run(&format!("tiltmill solve guesses.csv {flags}"));
    for flags in ["", "--max-moves none"] {
        let table = solve(&format!("--grade guess --format csv {flags}")).ok();
        assert!(table.ends_with(",solved,11,,optimal,\n"), "{table}");
    }
    solve("--grade guess --format csv --max-moves 10").fails(2, "--grade works with no limit");
    for flag in ["--best-moves", "--canonical", "--grade guess"] {
        solve(flag).fails(2, "is for tables");
    }
}
