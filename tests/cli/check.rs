#[cfg(unix)]
mod unix;

use std::io::{read_to_string, stdin};

use tiltmill::{Board, Limit, Solver};

use crate::support::*;

fn read_board() -> Board {
    read_to_string(stdin()).unwrap().parse().unwrap()
}

fn answer(board: &Board, limit: u64) -> i64 {
    Solver::new(Limit::moves(limit)).solve(board).moves().map_or(-1, i64::from)
}

/// A solution with this limit, right or wrong.
fn solution(limit: u64) -> String {
    let main = stand_in(|args| println!("{}", answer(&read_board(), args[0].parse().unwrap())));
    format!("{main} {limit}")
}

/// Reads the board, and prints these words whatever it is.
fn printing(words: &str) -> String {
    let main = stand_in(|args| {
        read_board();
        println!("{}", args.join(" "));
    });
    format!("{main} {words}")
}

/// How often this has been called in the folder, this call included.
fn count_run() -> usize {
    let runs = std::fs::read("runs").unwrap_or_default().len() + 1;
    std::fs::write("runs", "x".repeat(runs)).unwrap();
    runs
}

#[test]
fn any_shortest_path_passes_and_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("b", [MARBLES, COINS, HOPELESS].concat());
    let checked = |answers: &str| sandbox.pipe(answers, "tiltmill check b --answers -");
    assert_eq!(checked("\u{feff}2\r\nDR\r\n\r\n1 R\r\n-1").ok(), "");
    assert_eq!(checked("2 RD\n1\n-1\n").fails(1, "a path that does not win"), MARBLES);
    assert_eq!(checked("2 DDR\n1\n-1\n").fails(1, "a path of 3 moves"), MARBLES);
    assert_eq!(checked("2\n1\n-1 L\n").fails(1, "a path where there is no win"), HOPELESS);
    assert_eq!(checked("3\n\x1b[2J\n0\n").fails(1, "got:      \\u{1b}[2J"), COINS);
    assert_eq!(checked("2\n1\n").fails(1, "has 2 answers for 3 boards"), HOPELESS);
    assert_eq!(checked("2\n1\n-1\n4\n").fails(1, "more answers than the 3 boards"), "");
    sandbox.write("none", "").run("tiltmill check none --answers none").fails(1, "no board was");
}

#[test]
fn answers_in_a_file_may_be_numbered_and_a_reply_may_not() {
    let sandbox = Sandbox::new();
    sandbox.write("b", [MARBLES, COINS, HOPELESS].concat());
    let checked = |answers: &str| sandbox.pipe(answers, "tiltmill check b --answers -");
    checked("#1 2\nDR\n1\n#3\t-1\n").ok();
    checked("Case #1: 2 DR\n#2: 1\n#03 -1\n").ok();
    assert_eq!(checked("#1 2\n#2 2\n#3 -1\n").fails(1, "board 1: wrong answer"), COINS);
    assert_eq!(checked("#0 2\n1\n-1\n").fails(1, "numbered #0, where #1 was expected"), MARBLES);
    assert_eq!(checked("2\n1\n#3-1\n").fails(1, "unreadable output"), HOPELESS);
    let numbering = format!("tiltmill check - -- {}", printing("'#1' 1"));
    sandbox.pipe(COINS, &numbering).fails(1, "unreadable output");
}

#[test]
fn a_judge_asks_for_its_own_form() {
    let checked = |board: &str, judge: u32, reply: &str| {
        Sandbox::new()
            .pipe(board, &format!("tiltmill check - --judge {judge} -- {}", printing(reply)))
    };
    checked(MARBLES, 13459, "1").ok();
    checked(MARBLES, 15644, "2").fails(1, "no path");
    checked(MARBLES, 13460, "2 DR").fails(1, "does not take");
    checked(&format!("oo{}", ".".repeat(19)), 16197, "7").fails(1, "outside the judge's sizes");
}

#[test]
fn boards_that_wait_on_standard_input_get_a_warning_and_stay_there() {
    let sandbox = Sandbox::new();
    let mut waiting = std::fs::File::open(sandbox.write("b", COINS).path("b")).unwrap();
    let command = format!("tiltmill check --judge 16197 --no-shrink -- {}", printing("0"));
    let output = sandbox.prepare(&command).stdin(waiting.try_clone().unwrap()).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("name - as the file"));
    assert_eq!(read_to_string(&mut waiting).unwrap(), COINS);
    assert!(!sandbox.run(&command).stderr.contains("warning"));
}

#[test]
fn seconds_go_on_past_the_set_until_the_first_failure() {
    // Right on the first 500 boards, which it keeps in the file `set`, and on no other.
    let knows_the_set = stand_in(|_| {
        let board = read_board();
        let mut set = std::fs::read_to_string("set").unwrap_or_default();
        if count_run() <= 500 {
            set += &board.to_string();
            std::fs::write("set", &set).unwrap();
        }
        println!("{}", if set.contains(&board.to_string()) { answer(&board, 10) } else { 0 });
    });
    let sandbox = Sandbox::new();
    let check = "tiltmill check --judge 16197 --no-shrink --threads 1";
    let hunt = format!("{check} --seconds 1000 --seed 7 -- {knows_the_set}");
    let said = "1 failure in 501 boards from the built-in set, then fresh ones of seed 7";
    let failing = sandbox.run(&hunt).fails(1, said);
    assert!(!sandbox.read("set").contains(&failing));
    let early = format!("{check} --seconds 1000 -- {}", printing("0"));
    sandbox.run(&early).fails(1, "1 failure in 1 board from the built-in set, and");
}

#[test]
fn seconds_end_with_a_pass_and_need_the_built_in_set() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run(&format!("tiltmill check --judge 16197 --seconds 1 -- {}", solution(10)));
    let lines: Vec<_> = ran.stderr.lines().collect();
    assert!(lines[0].starts_with("0 failures in "), "{ran:?}");
    assert!(lines[1].starts_with("slowest time ") && lines[1].ends_with(" MB"), "{ran:?}");
    assert_eq!(lines.last(), Some(&"to try harder, raise --seconds, or change --seed"));
    assert_eq!(ran.ok(), "");
    for flags in ["-- x", "- --judge 13460 -- x", "--judge 13460 --answers a"] {
        sandbox.run(&format!("tiltmill check --seconds 1 {flags}")).fails(2, "--seconds");
    }
}

#[test]
fn a_check_ends_at_its_tenth_failure_and_shows_the_smallest() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "b",
        [MARBLES.repeat(8), COINS.into(), HOPELESS.repeat(2), "1 2\noo\n".into()].concat(),
    );
    let ran = sandbox.run(&format!("tiltmill check b --failures failing -- {}", printing("1")));
    assert!(ran.stderr.contains("board 9: wrong answer\n  expected: -1\n  got:      1"), "{ran:?}");
    assert!(!ran.stderr.contains("varies") && !ran.stderr.contains("never read"), "{ran:?}");
    assert_eq!(ran.fails(1, "10 failures in 11 boards from b"), HOPELESS);
    assert_eq!(sandbox.read("failing"), MARBLES.repeat(8) + &HOPELESS.repeat(2));
}

#[test]
fn failures_are_written_in_the_format_of_their_extension() {
    let sandbox = Sandbox::new();
    sandbox.write("b", [COINS, HOPELESS, COINS, MARBLES].concat()).write("a", "1\n".repeat(4));
    let check = |flags: &str| sandbox.run(&format!("tiltmill check b --answers a {flags}"));
    for name in ["f.txt", "f.tmb", "f.csv", "f.jsonl", "f.parquet"] {
        check(&format!("--failures {name}")).fails(1, "2 failures");
        assert_eq!(
            sandbox.run(&format!("tiltmill pick {name}")).ok(),
            [HOPELESS, MARBLES].concat()
        );
    }
    sandbox.write("right", "1\n-1\n1\n2\n");
    for name in ["none.tmb", "none.parquet"] {
        let script =
            format!("tiltmill check b --answers right --failures {name}; tiltmill pick {name}");
        assert_eq!(sandbox.run(&script).ok(), "");
    }
    assert_eq!(sandbox.read("f.csv"), "index,board\n1,#oo#\n3,#####/#R.B#/#.#.#/#.O.#/#####\n");
    assert!(!std::fs::read(sandbox.path("f.tmb")).unwrap().starts_with(b"1 4"));
    for (flag, name) in [("--failures", "f.npy"), ("-o", "smallest.parquet")] {
        check(&format!("{flag} {name}")).fails(2, name);
        assert!(!sandbox.path(name).exists());
    }
}

#[test]
fn built_in_boards_are_shrunk_unless_refused_and_a_users_only_when_asked() {
    let sandbox = Sandbox::new();
    let check = |flags: &str| sandbox.run(&format!("tiltmill check {flags} -- {}", solution(1)));
    let built_in = "--judge 16197 --max-failures 1 --failures tried";
    assert_eq!(check(built_in).fails(1, "shrunk from 1x7: wrong answer"), "1 4\n#oo.\n");
    assert_eq!(sandbox.read("tried"), "1 7\n#o..o..\n");
    assert_eq!(check(&format!("{built_in} --no-shrink")).fails(1, "1 failure"), "1 7\n#o..o..\n");

    assert_eq!(check("tried").fails(1, "board 0: wrong answer"), "1 7\n#o..o..\n");
    assert_eq!(check("tried --shrink").fails(1, "  expected: 2, by the path RR"), "1 4\n#oo.\n");
    check("tried --shrink --no-shrink").fails(2, "cannot be used with");
    sandbox.run("tiltmill check tried --shrink --answers a").fails(2, "cannot be used with");
}

#[test]
fn an_outcome_that_varies_is_said_to() {
    // Gives the argument of this run, or the right answer for a `-`.
    let by_turns = stand_in(|args| match (read_board(), &args[count_run() - 1]) {
        (board, reply) if reply == "-" => println!("{}", answer(&board, 10)),
        (_, reply) => println!("{reply}"),
    });
    for (replies, said) in [
        ("7 -", "varies: a second run passed"),
        ("7 8 - ", "varies: a second run gave 8 (wrong answer)"),
        ("7 7 7 -", "varies: a smaller board failed, then passed"),
    ] {
        let command = format!("tiltmill check - --shrink --threads 1 -- {by_turns} {replies} -");
        assert_eq!(Sandbox::new().pipe(COINS, &command).fails(1, said), COINS);
    }
}

#[test]
fn a_program_that_fails_without_reading_is_told_so() {
    let opens_a_file = stand_in(|_| _ = std::fs::read("input.txt").unwrap());
    let ran = Sandbox::new().pipe(COINS, &format!("tiltmill check - -- {opens_a_file}"));
    assert!(ran.stderr.contains("freopen") && ran.stderr.contains("stderr: "), "{ran:?}");
    ran.fails(1, "never read its standard input");
    let guesses = format!("tiltmill check - -q -- {}", stand_in(|_| println!("1")));
    assert_eq!(Sandbox::new().pipe(COINS, &guesses).stderr, "");
}

#[test]
#[cfg(unix)]
fn peak_memory_is_the_programs_own() {
    // A process of its own, since Linux starts a child's count from its parent's peak.
    let large_tiltmill = stand_in(|args| {
        let _ours = std::hint::black_box(vec![1_u8; 48 << 20]);
        tiltmill::__main(args.iter().map(Into::into));
    });
    let uses = stand_in(|args| {
        let megabytes: usize = args[0].parse().unwrap();
        println!("{}", std::hint::black_box(vec![1_u8; megabytes << 20])[0]);
    });
    let peak = |megabytes: u32| -> u32 {
        let check =
            format!("{large_tiltmill} tiltmill check - --judge 16197 -- {uses} {megabytes}");
        let report = Sandbox::new().pipe(COINS, &check).stderr;
        report.split_once("peak memory ").unwrap().1.split_once(' ').unwrap().0.parse().unwrap()
    };
    assert!(peak(1) < 48);
    assert!((96..96 + 48).contains(&peak(96)));
}

#[test]
fn a_crash_a_flood_and_a_missing_program_are_told_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("b", COINS);
    let check = |command: &str| sandbox.run(&format!("tiltmill check b -- {command}"));
    let crashes = stand_in(|_| {
        println!("1");
        eprintln!("oops");
        std::process::exit(3);
    });
    check(&crashes)
        .fails(1, "exit status 3\n  expected: 1, by the path L\n  got:      1\n  stderr: oops");
    check(&stand_in(|_| {
        loop {
            println!("{:999}", 1)
        }
    }))
    .fails(1, "more than 64 KiB");
    check(&printing("'1; touch made'")).fails(1, "unreadable output");
    assert_eq!(check("./missing").fails(1, "cannot run ./missing"), "");
    assert_eq!(sandbox.files(), ["b"]);
}

#[test]
fn boards_come_from_tables_and_source_files_too() {
    let sandbox = Sandbox::new();
    sandbox.write("t", "id,grid\n1,o.o\n2,#oo#\n").write("s", "// 1 3\n// o.o\n");
    let table = "t --board-column grid";
    let source = "s --extract";
    let ran = sandbox.pipe("1\n1\n", &format!("tiltmill check {table} --answers -"));
    assert_eq!(ran.fails(1, "1 failure in 2 boards from t"), HOPELESS);
    sandbox.pipe("1\n", &format!("tiltmill check {source} --answers -")).ok();
    assert!(sandbox.run(&format!("tiltmill show {table} --index 1")).ok().contains("unsolvable"));
    assert!(sandbox.run(&format!("tiltmill show {source}")).ok().contains("1 move, L"));
}
