mod tables;

use std::io::Write;

use crate::support::*;

#[cfg(unix)]
#[test]
fn standard_input_is_read_from_where_it_stands() {
    let sandbox = Sandbox::new();
    sandbox.write("a", format!("o.o\n{MARBLES}"));
    assert_eq!(sandbox.run("{ read -r skipped; tiltmill solve; } < a").ok(), "2\n");
}

#[test]
fn compressed_files_are_known_by_their_names() {
    let sandbox = Sandbox::new();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(COINS.as_bytes()).unwrap();
    let gzip = gzip.finish().unwrap();
    let zstd = zstd::encode_all(&b"board\noo\noo\n"[..], 0).unwrap();
    sandbox.write("two.txt.GZ", gzip.repeat(2)).write("t.csv.zst", &zstd);
    assert_eq!(sandbox.run("tiltmill solve two.txt.GZ t.csv.zst").ok(), "1\n1\n1\n1\n");

    sandbox.write("short.gz", &gzip[..gzip.len() - 1]).write("short.zst", &zstd[..zstd.len() - 1]);
    for name in ["short.gz", "short.zst"] {
        sandbox.run(&format!("tiltmill solve {name}")).fails(1, "cannot read short.");
    }
    for bytes in [gzip, zstd] {
        sandbox.write("other", bytes).run("tiltmill solve other").fails(1, "*.gz or *.zst");
    }
}

#[test]
fn a_long_window_of_zstd_is_named() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(28).unwrap();
    encoder.write_all(COINS.as_bytes()).unwrap();
    encoder.flush().unwrap();
    let sandbox = Sandbox::new();
    sandbox
        .write("b.zst", encoder.finish().unwrap())
        .run("tiltmill solve b.zst")
        .fails(1, "--long");
}

#[test]
fn an_empty_pipe_or_binary_file_is_an_error_and_the_older_output_stays() {
    let sandbox = Sandbox::new();
    sandbox.write("out", "older\n").pipe("", "tiltmill solve -o out").fails(1, "with no bytes");
    for name in ["b.tmb", "b.parquet", "b.txt.gz", "b.ZST"] {
        sandbox.write(name, "").run(&format!("tiltmill solve {name} -o out")).fails(1, "is empty");
    }
    assert_eq!(sandbox.read("out"), "older\n");
    assert_eq!(sandbox.write("b.txt", "").run("tiltmill solve b.txt - < b.txt").ok(), "");
}

#[test]
fn skipped_text_is_noted_once_unless_quiet() {
    let sandbox = Sandbox::new();
    let page = format!("{COINS}=> 1\n\nnext\n{COINS}");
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
