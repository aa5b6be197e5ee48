use std::os::unix::process::ExitStatusExt;

use crate::support::*;

#[test]
fn any_shortest_path_passes_and_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("b", [MARBLES, COINS, HOPELESS].concat());
    let checked = |answers: &str| sandbox.pipe(answers, "tiltmill check b --answers -");
    assert_eq!(checked("\u{feff}2\r\nDR\r\n\r\n1 R\r\n-1").ok(), "");
    assert_eq!(checked("2 RD\n1\n-1\n").fails(1, "a path that does not win"), MARBLES);
    assert_eq!(checked("2 DDR\n1\n-1\n").fails(1, "a path of 3 moves"), MARBLES);
    assert_eq!(checked("2\n1\n-1 L\n").fails(1, "a path where there is no win"), HOPELESS);
    assert_eq!(checked("3\n\x1b[2J\n0\n").fails(1, "came:  \\u{1b}[2J"), COINS);
    assert_eq!(checked("2\n1\n").fails(1, "has 2 answers for 3 boards"), HOPELESS);
    assert_eq!(checked("2\n1\n-1\n4\n").fails(1, "more answers than the 3 boards"), "");
    sandbox.run("tiltmill check /dev/null --answers /dev/null").fails(1, "no board was checked");
}

#[test]
fn a_judge_asks_for_its_own_form() {
    let sandbox = Sandbox::new();
    sandbox.write("b", MARBLES);
    sandbox.run("tiltmill check b --judge 13459 -- echo 1").ok();
    sandbox.run("tiltmill check b --judge 15644 -- echo 2").fails(1, "no path");
    sandbox.run("tiltmill check b --judge 13460 -- echo 2 DR").fails(1, "does not take");
    sandbox
        .pipe(format!("oo{}", ".".repeat(19)), "tiltmill check - --judge 16197 -- echo 7")
        .fails(1, "outside the judge's sizes");
}

#[test]
fn the_built_in_set_passes_a_right_program_and_has_the_borderline_answers() {
    let sandbox = Sandbox::new();
    for judge in [15644, 16197] {
        sandbox
            .run(&format!(
                "tiltmill check --judge {judge} -- tiltmill solve --judge {judge} --threads 1"
            ))
            .ok();
        let all =
            format!("tiltmill check --judge {judge} --max-failures none --failures all -- false");
        sandbox.run(&all).fails(1, "crashed with exit status 1");
        let answers = sandbox.run(&format!("tiltmill pick all --split {judge} --judge {judge}; tiltmill solve all --max-moves none")).ok();
        assert!(
            answers.lines().count() > 300
                && ["10", "11", "-1"]
                    .iter()
                    .all(|answer| answers.lines().any(|line| line == *answer))
        );
    }
}

#[test]
fn a_trial_ends_at_its_tenth_failure_and_shows_the_smallest() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "b",
        [MARBLES.repeat(8), COINS.into(), HOPELESS.repeat(2), "1 2\noo\n".into()].concat(),
    );
    let ran = sandbox.run("tiltmill check b --failures failing -- echo 1");
    assert!(ran.stderr.contains("board 9: wrong answer\n  right: -1\n  came:  1"), "{ran:?}");
    assert_eq!(ran.fails(1, "10 failures in 11 boards"), HOPELESS);
    assert_eq!(sandbox.read("failing"), MARBLES.repeat(8) + &HOPELESS.repeat(2));
}

#[test]
fn a_crash_a_flood_and_a_missing_program_are_told_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("b", COINS);
    sandbox
        .run("tiltmill check b -- sh -c 'echo 1; echo oops >&2; exit 3'")
        .fails(1, "stderr: oops");
    sandbox.run("tiltmill check b -- sh -c 'kill -KILL $$'").fails(1, "crashed by signal 9");
    sandbox.run("tiltmill check b -- yes").fails(1, "more than 64 KiB");
    sandbox.run("tiltmill check b -- echo '1; touch made'").fails(1, "unreadable output");
    assert_eq!(sandbox.run("tiltmill check b -- ./missing").fails(1, "cannot run ./missing"), "");
    assert_eq!(sandbox.files(), ["b"]);
}

/// Whether any process named in the file `pids` still runs.
fn any_lives(sandbox: &Sandbox) -> bool {
    let states = sandbox.run("for pid in $(cat pids); do ps -o stat= -p $pid || true; done").ok();
    states.lines().any(|state| !state.trim().starts_with('Z'))
}

#[test]
fn a_timeout_ends_all_that_the_program_started() {
    let sandbox = Sandbox::new();
    // With job control on, a job leaves the program's process group.
    let jobs = if cfg!(target_os = "linux") { "set -m" } else { "" };
    sandbox.write("b", COINS).write(
        "hang",
        format!("sleep 300 & echo $! $$ > pids\n{jobs}\nsleep 300 & echo $! >> pids; wait"),
    );
    sandbox.run("tiltmill check b --timeout 2 -- bash hang").fails(1, "timed out after 2 s");
    assert_eq!(sandbox.read("pids").split_whitespace().count(), 3);
    wait_until(|| !any_lives(&sandbox));
}

#[test]
fn an_interrupt_completes_the_report_and_a_termination_does_not() {
    for signal in ["INT", "TERM"] {
        let sandbox = Sandbox::new();
        sandbox.write("b", [COINS, MARBLES].concat());
        sandbox.write("slow", "read size; [ \"$size\" = '1 3' ] && exit 1; echo $$ > new; mv new pids; exec sleep 300");
        let child = sandbox
            .spawn("tiltmill check b --threads 1 --timeout 300 --failures failing -- sh slow");
        wait_until(|| sandbox.path("pids").exists());
        sandbox.signal(&child, signal);
        let output = child.wait_with_output().unwrap();
        wait_until(|| !any_lives(&sandbox));
        if signal == "INT" {
            assert_eq!((output.status.code(), sandbox.read("failing")), (Some(1), COINS.into()));
        } else {
            assert_eq!((output.status.signal(), sandbox.files().len()), (Some(15), 3));
        }
    }
}
