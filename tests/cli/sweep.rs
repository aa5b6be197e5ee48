use std::collections::BTreeMap;

use crate::support::*;

const HEADER: &str = "puzzle,rows,cols,wall_chance,max_moves,status,moves,boards\n";

#[test]
fn a_sweep_counts_what_generate_and_solve_give() {
    let sandbox = Sandbox::new();
    let shared = "--puzzle marbles --count 70k --seed 4 --start 1T";
    let mut expected = String::from(HEADER);
    for (rows, cols) in [(7, 5), (4, 4), (6, 6)] {
        for walls in ["0.1", "0.2", "0.3"] {
            let generate =
                format!("tiltmill generate {shared} --size {rows}x{cols} --walls {walls}");
            let mut counts = BTreeMap::new();
            for line in sandbox.run(&format!("{generate} | tiltmill solve")).ok().lines() {
                *counts.entry(line.parse::<i32>().unwrap()).or_insert(0) += 1;
            }
            for (moves, boards) in counts {
                let answer = if moves < 0 { "unsolved,".into() } else { format!("solved,{moves}") };
                expected += &format!("marbles,{rows},{cols},{walls},10,{answer},{boards}\n");
            }
        }
    }
    for threads in [1, 3] {
        let grid = "--size 7x5,4..7:2 --walls 0.1..0.3:0.1 --max-moves 10";
        let ran = sandbox.run(&format!("tiltmill sweep {shared} {grid} --threads {threads}"));
        assert_eq!((ran.stderr.as_str(), ran.stdout), ("", expected.clone()));
    }
}

#[test]
fn the_defaults_and_the_formats() {
    let sandbox = Sandbox::new();
    let sweep = |flags: &str| sandbox.run(&format!("tiltmill sweep --puzzle coins {flags}")).ok();
    assert_eq!(sweep("--count 0"), HEADER);
    assert!(sweep("--count 1").starts_with(&format!("{HEADER}coins,20,20,0.25,,")));
    sweep("--count 5 --size 1x2 --walls 0 -o out.jsonl");
    assert_eq!(
        sandbox.read("out.jsonl"),
        "{\"puzzle\":\"coins\",\"rows\":1,\"cols\":2,\"wall_chance\":0.0,\"max_moves\":null,\
         \"status\":\"solved\",\"moves\":1,\"boards\":5}\n"
    );
}

#[test]
fn the_hardest_boards_come_hardest_first_and_the_earlier_on_a_tie() {
    let sandbox = Sandbox::new();
    let flags = "--puzzle marbles --count 150k --size 6x6";
    sandbox.run(&format!("tiltmill sweep {flags} --hardest hard.txt --top 30")).ok();
    let answers = sandbox
        .run(&format!(
            "tiltmill generate {flags} -o all.txt; tiltmill solve all.txt --max-moves none"
        ))
        .ok();
    let all = sandbox.read("all.txt");
    let mut boards: Vec<_> = answers.lines().zip(all.split("6 6\n").skip(1)).collect();
    boards.sort_by_key(|(moves, _)| -moves.parse::<i32>().unwrap());
    let expected: Vec<_> = boards[..30].iter().map(|(_, rows)| format!("6 6\n{rows}")).collect();
    assert_eq!(sandbox.read("hard.txt"), expected.concat());

    let ran = sandbox.run(&format!("tiltmill sweep {flags} --max-moves 0 --hardest hard.txt"));
    assert!(ran.stderr.contains("--hardest has none") && sandbox.read("hard.txt").is_empty());
}

#[test]
fn a_senseless_sweep_is_bad_usage_and_writes_nothing() {
    let cases = [
        ("--size 6..24", "needs a step"),
        ("--walls 0..0.5", "needs a step"),
        ("--walls 1.5", "from 0 to 1"),
        ("--size 8,3 -o out.csv", "3x3 has no room"),
        ("--start 9223372036854775807", "past 2^63 - 1"),
        ("--top 3", "--hardest"),
        ("--hardest hard.txt --top 0", "1 or more"),
        ("--hardest same -o same", "the same file"),
        ("--hardest - --format parquet", "give --hardest a file"),
        ("-o out.xlsx", "not be written as .xlsx"),
    ];
    let sandbox = Sandbox::new();
    for (flags, message) in cases {
        sandbox
            .run(&format!("tiltmill sweep --puzzle marbles --count 2 {flags}"))
            .fails(2, message);
    }
    assert_eq!(sandbox.files(), [""; 0]);
}
