mod tables;

use crate::support::*;

#[cfg(unix)]
#[test]
fn standard_input_is_read_from_where_it_stands() {
    let sandbox = Sandbox::new();
    sandbox.write("a", format!("o.o\n{MARBLES}"));
    assert_eq!(sandbox.run("{ read -r skipped; tiltmill solve; } < a").ok(), "2\n");
}

#[test]
fn skipped_text_is_noted_once_unless_quiet() {
    let (sandbox, page) = (Sandbox::new(), format!("{COINS}=> 1\n\nnext\n{COINS}"));
    let ran = sandbox.pipe(&page, "tiltmill solve");
    assert_eq!(ran.stderr, "tiltmill: skipped 2 lines of text, the first at <stdin>:3\n");
    assert_eq!(ran.ok(), "1\n1\n");
    assert_eq!(sandbox.pipe(&page, "tiltmill solve --quiet").stderr, "");
}

#[test]
fn boards_in_comments_are_an_error_that_names_extract() {
    let sandbox = Sandbox::new();
    sandbox.write("a.py", "x = 1\n# 1 3\n# o.o\nf(['o.', '..'])\n").write("b.py", "y = 2\n");
    sandbox.run("tiltmill solve a.py").fails(1, "--extract");
    let ran = sandbox.run("tiltmill pick --extract a.py b.py");
    assert!(ran.stderr.contains("a.py:4:5: skipped: a coin is missing"), "{}", ran.stderr);
    assert!(ran.stderr.ends_with("no board was found in b.py\n"), "{}", ran.stderr);
    assert_eq!(ran.ok(), COINS);
    sandbox.run("tiltmill solve --extract b.py").fails(1, "no board was found in b.py");
}
