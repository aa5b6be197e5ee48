//! Inputs that are bad, slow, endless or cut short.

use std::io::Write;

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
        sandbox.pipe(sandbox.read("b"), "tiltmill solve good -").fails(1, "<stdin>:600002:2: "),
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
#[cfg(unix)]
fn a_file_that_shrinks_gives_a_message() {
    use std::io::Read;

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
    let mut stdin = child.stdin.take().unwrap();
    let answers = lines_as_they_come(child.stdout.take().unwrap());
    for (typed, answer) in
        [(MARBLES, "2"), ("o.o\n\n", ""), (COINS, "1"), ("\n#oo#\n\n1 3\no", "-1"), (".o\r\n", "1")]
    {
        stdin.write_all(typed.as_bytes()).unwrap();
        if !answer.is_empty() {
            assert_eq!(answers.recv_timeout(TIMEOUT).unwrap(), answer);
        }
    }
    drop(stdin);
    // The row that came after its board was answered is a fault, and shifts no line.
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("<stdin>:7:1: one row too many"));
    assert_eq!((output.status.code(), answers.recv().ok()), (Some(1), None));
}

#[test]
#[cfg(unix)]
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
    Sandbox::new().run("tiltmill solve '\x1b[2J'").fails(1, r"cannot read \u{1b}[2J");
}
