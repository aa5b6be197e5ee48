use crate::support::*;

#[test]
fn a_census_is_csv_with_the_unsolvable_first() {
    let sandbox = Sandbox::new();
    // Of `oo.`, `oo#`, `o.o`, `o#o` and the mirror images, each is won by one move sideways.
    assert_eq!(
        sandbox.run("tiltmill census --puzzle coins --size 1x3").ok(),
        "status,moves,boards\nunsolvable,,0\nsolved,1,6\n"
    );
    let table = sandbox.run("tiltmill census --puzzle marbles --size 5x6 --hardest h").ok();
    let longest = table.lines().last().unwrap().split(',').nth(1).unwrap();
    let answer = sandbox.run("tiltmill solve h --max-moves none --engine textbook").ok();
    assert_eq!(answer.trim(), longest);
}

#[test]
fn a_shard_is_named_in_each_row() {
    let census = "tiltmill census --puzzle coins --size 1x3";
    let table = Sandbox::new().run(&format!("{census} --shard 0/1")).ok();
    assert_eq!(table, "status,moves,boards,shard\nunsolvable,,0,0/1\nsolved,1,6,0/1\n");
    Sandbox::new().run(&format!("{census} --shard 4/4")).fails(2, "no shard 4 of 4");
}

#[test]
fn a_census_is_parquet_by_name_or_by_flag() {
    let sandbox = Sandbox::new();
    let census = "tiltmill census --puzzle marbles --size 5 --shard 1/4";
    sandbox.run(&format!("{census} -o named.parquet; {census} --format parquet -o flagged")).ok();
    let [named, flagged] =
        ["named.parquet", "flagged"].map(|name| std::fs::read(sandbox.path(name)).unwrap());
    assert!(named.starts_with(b"PAR1") && named == flagged);
    sandbox.run(&format!("{census} --format parquet --hardest -")).fails(2, "--hardest a file");
}

#[test]
fn a_closed_pipe_on_one_output_of_a_census_leaves_the_other_whole() {
    let sandbox = Sandbox::new();
    let census = |flags| {
        sandbox
            .run_with_closed_output(&format!("tiltmill census --puzzle marbles --size 4x4 {flags}"))
    };
    let (status, message) = census("-o table --hardest -");
    assert!(status == Some(1) && message.contains("cannot write"), "{status:?}: {message}");
    assert_eq!(sandbox.read("table"), "status,moves,boards\nunsolvable,,16\nsolved,1,32\n");

    assert_eq!(census("--hardest board"), (Some(0), String::new()));
    assert_eq!(sandbox.run("tiltmill solve board").ok(), "1\n");
}

#[test]
fn the_hardest_boards_go_by_their_format_or_extension() {
    let sandbox = Sandbox::new();
    let mine = "tiltmill mine --puzzle marbles --size 5x5 --steps 2k --top 2";
    let table = sandbox.run(&format!("{mine} --format csv")).ok();
    assert!(table.starts_with("index,board\n0,#####/") && table.contains("\n1,#####/"), "{table}");
    assert_eq!(sandbox.pipe(table, "tiltmill pick").ok(), sandbox.run(mine).ok());

    sandbox.run("tiltmill census --puzzle coins --size 1x2 --hardest h.csv").ok();
    assert_eq!(sandbox.read("h.csv"), "index,board\n0,oo\n");

    let options = "--puzzle marbles --count 300 --start 1000 --format csv";
    sandbox.run(&format!("tiltmill sweep {options} --hardest s.csv --top 3")).ok();
    let stream = sandbox.run(&format!("tiltmill generate {options}")).ok();
    let hardest = sandbox.read("s.csv");
    assert_eq!(hardest.lines().filter(|&row| stream.lines().any(|drawn| drawn == row)).count(), 4);
}

#[cfg(unix)]
#[test]
fn an_interrupted_mine_writes_what_it_found() {
    let sandbox = Sandbox::new();
    sandbox.run("mkfifo best").ok();
    let mut child = sandbox.spawn("tiltmill mine --puzzle marbles --seconds 300 -o best");
    // This waits until `mine` opens its output, and by then it is ready for Ctrl-C.
    let best = std::fs::File::open(sandbox.path("best")).unwrap();
    sandbox.signal(&child, "INT");
    let board = std::io::read_to_string(best).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(0));
    let answer = sandbox.pipe(board, "tiltmill solve --max-moves none").ok();
    assert!(answer.trim().parse::<u32>().unwrap() > 10);
}
