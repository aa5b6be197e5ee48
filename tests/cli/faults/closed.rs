//! Outputs that nobody reads any more.

use std::io::Write;

use crate::support::*;

#[test]
fn a_closed_output_is_a_quiet_success() {
    let sandbox = Sandbox::new();
    sandbox.write("b", COINS);
    for command in [
        "generate --puzzle coins --size 2x2 --count 1T",
        "solve b",
        "solve b --format parquet",
        "pick b",
        "show b",
        "census --puzzle coins --size 2x2 --hardest -",
        "sweep --puzzle coins --size 2x2 --count 9 --hardest hardest",
    ] {
        let ended = sandbox.run_with_closed_output(&format!("tiltmill {command}"));
        assert_eq!(ended, (Some(0), String::new()), "{command}");
    }
    assert!(sandbox.read("hardest").starts_with("2 2\n"));
}

#[test]
fn a_closed_output_hides_no_failure() {
    let sandbox = Sandbox::new();
    sandbox.write("b", COINS).write("wrong", "7\n");
    for flags in ["", "--failures -", "--failures - -o smallest", "--failures failing"] {
        let command = format!("tiltmill check b --answers wrong {flags}");
        let (status, report) = sandbox.run_with_closed_output(&command);
        assert!(status == Some(1) && report.contains("1 failure"), "{flags}: {status:?} {report}");
    }
    assert_eq!([sandbox.read("smallest"), sandbox.read("failing")], [COINS; 2]);

    let mut child = sandbox.spawn("tiltmill solve --keep-going");
    let mut stdin = child.stdin.take().unwrap();
    let errors = child.stderr.take().unwrap();
    stdin.write_all(BAD.as_bytes()).unwrap();
    assert!(lines_as_they_come(errors).recv_timeout(TIMEOUT).unwrap().contains("unknown cell"));
    drop(child.stdout.take());
    while stdin.write_all(COINS.repeat(1000).as_bytes()).is_ok() {}
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_closed_side_output_is_a_failure_that_keeps_the_main_result() {
    let sandbox = Sandbox::new();
    let sweep = "tiltmill sweep --puzzle coins --size 3x3 --count 9";
    let (status, error) = sandbox.run_with_closed_output(&format!("{sweep} --hardest - -o out"));
    assert!(status == Some(1) && error.contains("cannot write standard output"), "{error}");
    assert_eq!(sandbox.read("out"), sandbox.run(sweep).ok());
}
