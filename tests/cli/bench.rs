use crate::support::*;

fn cells(csv: &str, keep: impl Fn(usize) -> bool) -> Vec<String> {
    let kept = |line: &str| {
        let cells = line.split(',').enumerate().filter(|&(at, _)| keep(at));
        cells.map(|(_, cell)| cell).collect::<Vec<_>>().join(",")
    };
    csv.lines().map(kept).collect()
}

#[test]
fn bench_has_a_row_for_each_input_puzzle_and_engine() {
    let sandbox = Sandbox::new();
    let engines = sandbox.run("tiltmill bench --list").ok();
    assert_eq!(engines.lines().filter(|name| name.contains('/')).count(), 4 * 5 + 2);
    assert!(engines.starts_with("auto\nbitset\ntextbook\n"));
    sandbox.write("=a", [MARBLES, COINS].concat());
    let csv =
        sandbox.run("tiltmill bench =a --engine textbook --engine cells/bytes --format csv").ok();
    let expected = [
        "input,puzzle,engine,encoding,visited,simd,threads,max_moves,boards,\
         expanded_per_board,state_bits,visited_bytes",
        "'=a,marbles,textbook,,,,1,10,1,,,",
        "'=a,marbles,cells/bytes,cells,bytes,,1,10,1,5.0,10,625",
        "'=a,coins,textbook,,,,1,10,1,,,",
        "'=a,coins,cells/bytes,cells,bytes,,1,10,1,1.0,4,9",
    ];
    assert_eq!(cells(&csv, |at| matches!(at, ..9 | 11..14)), expected);
    let ratios = cells(&csv, |at| matches!(at, 14..17));
    assert_eq!(ratios[..2], ["ratio,ratio_low,ratio_high", "1.0,1.0,1.0"]);
    let header = csv.lines().next().unwrap();
    assert!(
        header
            .ends_with(",queue,available,workload,caution,version,cpu,ns_per_state,touched_bytes")
    );
    assert_eq!(cells(&csv, |at| matches!(at, 17..22))[1..3], ["5,5,,,1", "5,5,,ring,1"]);
    sandbox.write("empty", "");
    sandbox.run("tiltmill bench empty").fails(1, "no board");
}

#[test]
fn a_baseline_joins_the_race_and_the_table_marks_it() {
    let sandbox = Sandbox::new();
    sandbox.run("tiltmill generate --puzzle marbles --count 60 -o boards").ok();
    let bench = "tiltmill bench boards --engine auto --baseline textbook --threads 64";
    let csv = sandbox.run(&format!("{bench} --format csv")).ok();
    let rows = cells(&csv, |at| matches!(at, 2 | 14..17));
    assert_eq!(rows[2], "textbook,1.0,1.0,1.0");
    let ratios =
        rows[1].strip_prefix("auto,").unwrap().split(',').map(|cell| cell.parse().unwrap());
    let [ratio, low, high]: [f64; 3] = ratios.collect::<Vec<_>>().try_into().unwrap();
    assert!(0.0 < low && low <= ratio && ratio <= high, "{csv}");
    let cores = std::thread::available_parallelism().unwrap().get();
    assert_eq!(cells(&csv, |at| at == 6)[1], cores.min(64).to_string());

    let table = sandbox.run(bench).ok();
    assert!(table.contains("\ntime is over that of textbook,"), "{table}");
    assert!(table.contains("caution: only 60 distinct") && !table.contains("fastest"), "{table}");
    sandbox.run("tiltmill bench boards --baseline best").fails(2, "no such engine");
}

#[test]
fn bench_reads_boards_as_solve_does() {
    let sandbox = Sandbox::new();
    sandbox.write("grids.csv", "id,grid\n7,o.o\n8,oo/..\n");
    let bench = "tiltmill bench grids.csv --board-column grid --engine auto --format csv";
    assert_eq!(cells(&sandbox.run(bench).ok(), |at| at == 8), ["boards", "2"]);
}

#[test]
fn bench_draws_the_boards_that_generate_does_at_each_point() {
    let sandbox = Sandbox::new();
    let bench = "tiltmill bench --engine contest --count 20 --format csv";
    let drawn = format!("{bench} --puzzle coins --size 4,5x6,4 --walls 0..0.5:0.5 --seed 3");
    let csv = sandbox.run(&drawn).ok();
    let points = ["20,4,4,0.0,", "20,4,4,0.5,", "20,5,6,0.0,", "20,5,6,0.5,"];
    assert_eq!(cells(&csv, |at| matches!(at, 8 | 17..=19 | 21))[1..], points);

    let generate = "tiltmill generate --puzzle coins --count 20 --size 5x6 --walls 0.5 --seed 3";
    let read = sandbox.run(&format!("{generate} | {bench}")).ok();
    assert_eq!(cells(&read, |at| at == 22)[1], cells(&csv, |at| at == 22)[4]);
}

#[test]
fn senseless_races_are_bad_usage() {
    let sandbox = Sandbox::new();
    sandbox.write("boards", COINS);
    for (flags, cause) in [
        ("boards --engine best/*", "no such engine: `best/*`"),
        ("boards --max-moves 10,many", "or `none`"),
        ("boards --count 0", "1 or more"),
        ("boards --puzzle coins", "cannot be used with"),
        ("--size 8", "--puzzle"),
        ("--puzzle marbles --size 8,3", "no room"),
        ("--puzzle coins --walls 0..1:0.00001", "points at most"),
    ] {
        sandbox.run(&format!("tiltmill bench {flags}")).fails(2, cause);
    }
}

#[test]
fn bench_samples_a_file_as_pick_does() {
    let sandbox = Sandbox::new();
    sandbox.run("tiltmill generate --puzzle marbles --count 300 -o boards").ok();
    let bench = "tiltmill bench --engine auto --format csv";
    let workload = |line: String| cells(&sandbox.run(&line).ok(), |at| at == 22).remove(1);
    let sampled = workload(format!("{bench} boards --count 20 --seed 4"));
    assert_eq!(sampled, workload(format!("tiltmill pick boards --sample 20 --seed 4 | {bench}")));
    assert_ne!(sampled, workload(format!("{bench} boards --count 20")));
}

#[test]
fn each_limit_is_a_race_of_the_engines_that_match() {
    let sandbox = Sandbox::new();
    sandbox.write("boards", COINS);
    let bench = "tiltmill bench boards --engine c*t --max-moves 3,none,3 --format csv";
    let rows = cells(&sandbox.run(bench).ok(), |at| matches!(at, 2 | 7));
    assert_eq!(rows[1..], ["contest,3", "cells/bitset,3", "contest,", "cells/bitset,"]);
}
