//! Things going wrong, with nothing lost.

use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;

use crate::support::*;

#[test]
fn a_bad_board_ends_the_run_after_the_answers_before_it() {
    let sandbox = Sandbox::new();
    sandbox.write("good", COINS).write("b", MARBLES.repeat(100_000) + BAD + &COINS.repeat(100_000));
    let answers = "1\n".to_string() + &"2\n".repeat(100_000);
    assert_eq!(
        sandbox.run("tiltmill solve good b good").fails(1, "b:600002:2: unknown cell `?`"),
        answers
    );
    assert_eq!(
        sandbox.run("tiltmill solve good - < <(cat b)").fails(1, "<stdin>:600002:2: "),
        answers
    );
}

#[test]
fn keep_going_reports_twenty_and_completes_the_output() {
    let sandbox = Sandbox::new();
    let ran =
        sandbox.pipe([BAD, COINS].concat().repeat(50_000), "tiltmill solve --keep-going -o out");
    assert_eq!(ran.stderr.matches("unknown cell").count(), 20);
    ran.fails(1, "50,000 bad boards, 49980 of them not shown");
    assert_eq!(sandbox.read("out"), "error\n1\n".repeat(50_000));
}

#[test]
fn a_failed_run_leaves_the_older_file_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox
        .write("bad", [COINS, BAD].concat())
        .write("many", COINS.repeat(100_000))
        .write("out", "older");
    let failures = [
        ("tiltmill solve bad -o out", "unknown cell"),
        ("tiltmill solve many missing -o out", "cannot read missing"),
        ("tiltmill solve . -o out", "it is a folder"),
        // A cap on the size of files fails a write just as a full disk does.
        ("ulimit -f 8; tiltmill solve many -o out", "cannot write out"),
        ("ulimit -f 1; tiltmill solve many many many --format parquet -o out", "cannot write out"),
        ("ulimit -f 8; tiltmill generate --puzzle coins --count 1k -o out", "cannot write out"),
    ];
    for (script, message) in failures {
        sandbox.run(script).fails(1, message);
        assert_eq!(sandbox.read("out"), "older");
        assert_eq!(sandbox.files(), ["bad", "many", "out"]);
    }
    if cfg!(target_os = "linux") {
        sandbox.run("tiltmill solve many -o /dev/full").fails(1, "No space left");
    }
}

#[test]
fn a_signal_leaves_the_older_file_and_nothing_else() {
    for (signal, number) in [("INT", 2), ("TERM", 15)] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.write("out", "older").spawn("tiltmill solve -o out");
        // More than a pipe holds, so the run has begun.
        let mut open = child.stdin.take().unwrap();
        open.write_all(COINS.repeat(200_000).as_bytes()).unwrap();
        sandbox.signal(&child, signal);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!((sandbox.files(), sandbox.read("out")), (vec!["out".into()], "older".into()));
    }
}

#[test]
fn permissions_are_the_usual_or_the_older_files_and_links_are_written_through() {
    let sandbox = Sandbox::new();
    let script =
        "umask 027; touch old; chmod 604 old; mkdir far; ln -s old link; ln -s far/new dangling
                  for out in new link dangling; do tiltmill solve b -o $out; done
                  ls -l dangling far/new link new old | cut -c1,5-10; cat old far/new";
    let listing = sandbox.write("b", COINS).run(script).ok();
    let lines: Vec<_> =
        listing.lines().map(|line| if line.starts_with('l') { "link" } else { line }).collect();
    assert_eq!(lines, ["link", "-r-----", "link", "-r-----", "----r--", "1", "1"]);
}

#[test]
fn pipes_and_descriptors_are_written_directly() {
    let sandbox = Sandbox::new();
    let script = "mkfifo fifo; tiltmill solve b -o fifo & cat fifo; wait; test -p fifo
                  echo first > log; tiltmill solve b -o /dev/stdout >> log; cat log";
    assert_eq!(sandbox.write("b", COINS).run(script).ok(), "1\nfirst\n1\n");
}

#[test]
fn an_output_that_is_an_input_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("b", COINS).write("a", "1\n").run("ln -s b soft; ln b hard").ok();
    let cases = [
        "solve b -o b",
        "solve b -o soft",
        "solve soft -o hard",
        "solve -o b < b",
        "solve b >> b",
        "pick b -o ./b",
        "pick b --indices a -o a",
        "check b --answers a --failures a",
        "check b -o a -- cat a",
    ];
    for case in cases {
        sandbox.run(&format!("tiltmill {case}")).fails(2, "both an input and the output");
    }
    assert_eq!([sandbox.read("b"), sandbox.read("a")], [COINS, "1\n"]);
}

#[test]
fn a_closed_pipe_is_quiet() {
    let sandbox = Sandbox::new();
    for middle in ["", "| tiltmill solve", "| tiltmill solve --format parquet", "| tiltmill pick"] {
        let ran = sandbox.run(&format!(
            "tiltmill generate --puzzle coins --size 2x2 --count 1T {middle} | head -c 1"
        ));
        assert_eq!((ran.status, &*ran.stderr), (Some(0), ""), "{middle}");
    }
}

#[test]
fn a_file_that_shrinks_gives_a_message() {
    for kept in [0, 7 * 2_000_000 - 5] {
        let sandbox = Sandbox::new();
        let mut child =
            sandbox.write("b", "1 2\noo\n".repeat(2_000_000)).spawn("tiltmill solve b --threads 2");
        // The first answer shows that the file is mapped, and the full pipe holds the run there.
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        std::fs::File::options()
            .write(true)
            .open(sandbox.path("b"))
            .unwrap()
            .set_len(kept)
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("shrank while it was being read"));
    }
}

#[test]
fn answers_come_when_the_input_pauses() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("tiltmill solve --keep-going");
    let (mut stdin, answers) =
        (child.stdin.take().unwrap(), lines_as_they_come(child.stdout.take().unwrap()));
    for (typed, answer) in
        [(MARBLES, "2"), ("o.o\n\n", ""), (COINS, "1"), ("\n#oo#\n\n1 3\no", "-1"), (".o\r\n", "1")]
    {
        stdin.write_all(typed.as_bytes()).unwrap();
        if !answer.is_empty() {
            assert_eq!(answers.recv_timeout(PATIENCE).unwrap(), answer);
        }
    }
    drop(stdin);
    // The row that came after its board was answered is a fault, and shifts no line.
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("<stdin>:7:1: one row too many"));
    assert_eq!((output.status.code(), answers.recv().ok()), (Some(1), None));
}

#[test]
fn endless_input_past_the_limits_is_refused() {
    let cases = [
        ("< <(yes | tr -d '\\n')", "a line of more than 1 MiB"),
        ("< <(yes '#..#')", "more than 64 rows"),
        ("< <(echo 2 4; yes '#..#')", "one row too many"),
        ("/dev/zero", "binary data"),
        ("< <(echo 99999999999 99999999999; yes '')", "out of range"),
    ];
    for (input, message) in cases {
        Sandbox::new().run(&format!("tiltmill solve {input}")).fails(1, message);
    }
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    Sandbox::new().run("tiltmill solve $'\\e[2J'").fails(1, r"cannot read \u{1b}[2J");
}

#[test]
fn a_stand_in_program_gets_its_arguments() {
    let echo = stand_in(|arguments| print!("{}", arguments[0]));
    let sandbox = Sandbox::new();
    sandbox.write("b", COINS).run(&format!("tiltmill check b -- {echo} 1")).ok();
    sandbox.run(&format!("tiltmill check b -- {echo} 2")).fails(1, "wrong answer");
}
