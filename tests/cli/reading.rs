mod tables;

use crate::support::*;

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
