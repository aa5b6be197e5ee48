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
    assert_eq!(cells(&csv, |at| at >= 14)[..2], ["ratio,ratio_low,ratio_high", "1.0,1.0,1.0"]);
    sandbox.run("tiltmill bench").fails(1, "no board");
}

#[test]
fn a_baseline_joins_the_race_and_the_table_marks_it() {
    let sandbox = Sandbox::new();
    sandbox.run("tiltmill generate --puzzle marbles --count 600 -o boards").ok();
    let bench = "tiltmill bench boards --engine auto --baseline textbook --threads 2";
    let csv = sandbox.run(&format!("{bench} --format csv")).ok();
    let rows = cells(&csv, |at| at == 2 || at >= 14);
    assert_eq!(rows[2], "textbook,1.0,1.0,1.0");
    let ratios =
        rows[1].strip_prefix("auto,").unwrap().split(',').map(|cell| cell.parse().unwrap());
    let [ratio, low, high]: [f64; 3] = ratios.collect::<Vec<_>>().try_into().unwrap();
    assert!(0.0 < low && low <= ratio && ratio <= high && ratio < 1.0, "{csv}");

    let table = sandbox.run(bench).ok();
    assert!(table.ends_with("  baseline\n"), "{table}");
    sandbox.run("tiltmill bench boards --baseline best").fails(2, "no such engine");
}

#[test]
fn bench_reads_boards_as_solve_does() {
    let sandbox = Sandbox::new();
    sandbox.write("grids.csv", "id,grid\n7,o.o\n8,oo/..\n");
    let bench = "tiltmill bench grids.csv --board-column grid --engine auto --format csv";
    assert_eq!(cells(&sandbox.run(bench).ok(), |at| at == 8), ["boards", "2"]);
}
