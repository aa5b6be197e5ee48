use crate::support::*;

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
    let (sandbox, stuck) = (Sandbox::new(), "3 5\n#####\n#RBO#\n#####\n");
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
    let (sandbox, boards) = (Sandbox::new(), [MARBLES, BAD, HOPELESS].concat());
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
        .pipe(HOPELESS, "tiltmill solve --max-moves none --path --tag $'t=\\e\\n' -o out.jsonl")
        .ok();
    let expected = r#"{"index":0,"puzzle":"coins","rows":1,"cols":4,"walls":2,"status":"unsolvable","moves":null,"max_moves":null,"path":null,"t":"\u001b\n"}"#;
    assert_eq!(sandbox.read("out.jsonl"), format!("{expected}\n"));
}

#[test]
fn output_is_the_same_whatever_the_threads_engine_or_way_of_reading() {
    let sandbox = Sandbox::new();
    let generate = "tiltmill generate --puzzle marbles --count 150k --size 3..7x3..12 --walls 0..0.5 > b
                    tiltmill generate --puzzle coins --count 150k --size 1..6x1..9 --walls 0..0.6 >> b";
    sandbox.run(generate).ok();
    for format in ["answers --path", "csv", "parquet", "parquet --path --board"] {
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
