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

/// Runs a small census whose standard output is a pipe that nobody reads.
fn census_into_a_closed_pipe(sandbox: &Sandbox, flags: &str) -> (Option<i32>, String) {
    let (_, closed) = std::io::pipe().unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tiltmill"));
    command.args(format!("census --puzzle marbles --size 4x4 {flags}").split(' '));
    let ran = command.current_dir(sandbox.path("")).stdout(closed).output().unwrap();
    (ran.status.code(), String::from_utf8(ran.stderr).unwrap())
}

#[test]
fn a_closed_pipe_on_one_output_of_a_census_leaves_the_other_whole() {
    let sandbox = Sandbox::new();
    let (status, message) = census_into_a_closed_pipe(&sandbox, "-o table --hardest -");
    assert!(status == Some(1) && message.contains("cannot write"), "{status:?}: {message}");
    assert_eq!(sandbox.read("table"), "status,moves,boards\nunsolvable,,16\nsolved,1,32\n");

    assert_eq!(census_into_a_closed_pipe(&sandbox, "--hardest board"), (Some(0), String::new()));
    assert_eq!(sandbox.run("tiltmill solve board").ok(), "1\n");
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
