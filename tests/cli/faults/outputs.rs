//! Outputs that are replaced, refused or full.

use std::fs;

use crate::support::*;

#[track_caller]
fn assert_keeps_the_older_file(failures: &[(&str, &str)]) {
    let sandbox = Sandbox::new();
    sandbox
        .write("bad", [COINS, BAD].concat())
        .write("many", COINS.repeat(10_000))
        .write("out", "older");
    for (script, message) in failures {
        sandbox.run(script).fails(1, message);
        assert_eq!(sandbox.read("out"), "older");
        assert_eq!(sandbox.files(), ["bad", "many", "out"]);
    }
}

#[test]
fn a_failed_run_leaves_the_older_file_and_nothing_else() {
    assert_keeps_the_older_file(&[
        ("tiltmill solve bad -o out", "unknown cell"),
        ("tiltmill solve many missing -o out", "cannot read missing"),
        ("tiltmill solve . -o out", "cannot read ."),
        ("tiltmill solve many -o .", "cannot write ."),
        ("tiltmill solve many -o missing/out", "cannot write missing/out"),
        ("tiltmill pick bad --judge 16197 --split a", "unknown cell"),
        ("tiltmill pick bad --judge 16197 --split a/b/../c/d", "unknown cell"),
        ("tiltmill pick many --judge 16197 --split a/..", "not empty"),
        ("tiltmill pick many --judge 16197 --split out/a", "cannot write tests into out/a"),
    ]);
}

/// A cap on the size of files fails a write just as a full disk does.
#[test]
#[cfg(unix)]
fn a_full_disk_leaves_the_older_file_and_nothing_else() {
    assert_keeps_the_older_file(&[
        ("ulimit -f 8; tiltmill solve many -o out", "cannot write out"),
        ("ulimit -f 1; tiltmill solve many many many --format parquet -o out", "cannot write out"),
        ("ulimit -f 8; tiltmill generate --puzzle coins --count 1k -o out", "cannot write out"),
        #[cfg(target_os = "linux")]
        ("tiltmill solve many -o /dev/full", "No space left"),
    ]);
}

#[test]
fn an_older_file_is_replaced_only_at_the_end() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.write("out", "older").spawn("tiltmill solve -o out");
    let stdin = feed_until_read(&mut child);
    assert_eq!(sandbox.read("out"), "older");
    drop(stdin);
    assert!(child.wait().unwrap().success());
    assert!(sandbox.read("out") == "1\n".repeat(FED_BOARDS));
    assert_eq!(sandbox.files(), ["out"]);
}

#[test]
#[cfg(unix)]
fn a_result_that_cannot_take_its_name_is_kept() {
    for meanwhile in ["mkdir folder/out", "rm -r folder"] {
        let sandbox = Sandbox::new();
        sandbox.run("mkdir folder").ok();
        let mut child = sandbox.spawn("env TMPDIR=$PWD tiltmill solve -o folder/out");
        let stdin = feed_until_read(&mut child);
        sandbox.run(meanwhile).ok();
        drop(stdin);
        let output = child.wait_with_output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && error.contains("cannot write folder/out"));
        let kept = error.split_once("; the result is in ").expect(&error).1.trim_end();
        assert!(fs::read_to_string(kept).unwrap() == "1\n".repeat(FED_BOARDS));
    }
}

/// The mount is in a namespace of its own, which not every system lets a test make.
#[test]
#[cfg(target_os = "linux")]
fn a_file_that_is_a_mount_point_is_written_over() {
    let sandbox = Sandbox::new();
    sandbox.write("b", COINS).write("shared", "longer and older").write("out", "");
    let mounted =
        |command: &str| format!("unshare -rm sh -c 'mount --bind shared out && {command}'");
    if sandbox.run(&mounted("true")).status != Some(0) {
        return eprintln!("skipped: nothing can be mounted");
    }
    sandbox.run(&mounted("tiltmill solve b -o out")).ok();
    assert_eq!(sandbox.read("shared"), "1\n");
    assert_eq!(sandbox.files(), ["b", "out", "shared"]);
}

#[test]
fn a_device_is_written_directly() {
    let sandbox = Sandbox::new();
    let device = if cfg!(windows) { "NUL" } else { "/dev/null" };
    assert_eq!(sandbox.pipe(COINS, &format!("tiltmill solve -o {device}")).ok(), "");
    assert_eq!(sandbox.files(), [""; 0]);
}

#[test]
#[cfg(unix)]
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

/// Only root can set this scene.
#[test]
#[cfg(target_os = "linux")]
fn a_shared_file_of_another_owner_keeps_its_group() {
    if !rustix::process::geteuid().is_root() {
        return eprintln!("skipped: not run by root");
    }
    let script = format!(
        "cp '{BINARY}' .; chmod 777 . b tiltmill; touch member outsider root
         chown 4001:4002 member outsider root; chmod 664 member root; chmod 672 outsider
         setpriv --reuid 4003 --regid 4003 --groups 4002 ./tiltmill solve b -o member
         setpriv --reuid 4003 --regid 4003 --clear-groups ./tiltmill solve b -o outsider
         ./tiltmill solve b -o root; stat -c '%u:%g %a %s' member outsider root"
    );
    let listing = Sandbox::new().write("b", COINS).run(&script).ok();
    assert_eq!(listing, "4003:4002 664 2\n4003:4003 622 2\n4001:4002 664 2\n");
}

#[test]
#[cfg(unix)]
fn a_named_pipe_is_written_directly() {
    let script = "mkfifo fifo; tiltmill solve b -o fifo & cat fifo; wait; test -p fifo";
    assert_eq!(Sandbox::new().write("b", COINS).run(script).ok(), "1\n");
}

#[test]
#[cfg(unix)]
fn a_file_that_the_shell_holds_is_written_where_the_shell_is() {
    let sandbox = Sandbox::new();
    sandbox.write("b", COINS).run("ln -s /dev/stdout link; ln -s /dev folder").ok();
    for name in
        ["/dev/stdout", "/dev/fd/1", "/dev/fd/7", "/dev/../dev/stdout", "link", "folder/fd/1"]
    {
        let commands = format!("{{ echo a; tiltmill solve b -o {name} 7>&1; echo z; }}");
        let script = format!("{commands} > log; {commands} >> log; cat log");
        assert_eq!(sandbox.run(&script).ok(), "a\n1\nz\n".repeat(2), "{name}");
    }
    sandbox.run("tiltmill solve b -o /dev/fd/4 4>&-").fails(1, "cannot write /dev/fd/4");
    sandbox.run("tiltmill solve b -o /dev/stdout >> b").fails(2, "both an input and the output");
    if cfg!(target_os = "linux") {
        let script = "exec 7> log; echo a >&7; tiltmill solve b -o /proc/$$/fd/7; cat log";
        assert_eq!(sandbox.run(script).ok(), "a\n1\n");
    }
}

#[test]
fn an_output_that_is_an_input_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("b", COINS).write("a", "1\n");
    fs::hard_link(sandbox.path("b"), sandbox.path("hard")).unwrap();
    #[cfg(unix)]
    sandbox.run("ln -s b soft").ok();
    let cases = [
        "solve b -o b",
        "solve b -o hard",
        #[cfg(unix)]
        "solve b -o soft",
        #[cfg(unix)]
        "solve soft -o hard",
        #[cfg(windows)]
        "solve b -o B",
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
