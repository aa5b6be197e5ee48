//! Runs the `console` blocks of the manual, each page's in one folder and in order.

#![cfg(unix)]

use crate::support::*;

/// Stand-ins for the reader's own solution, which forget the limit of ten moves. The compilers
/// are stood in for too, so that the tests need neither.
const SOLUTIONS: &str = r#"
mkdir bin; export PATH=$PWD/bin:$PATH
printf '#!/bin/sh\nexec tiltmill solve --max-moves none --threads 1\n' > bin/java; chmod +x bin/java
printf '#!/bin/sh\n' > bin/javac; printf '#!/bin/sh\ncp bin/java solution\n' > bin/g++; cp bin/java bin/python3
chmod +x bin/*"#;

/// Without the figures that differ from run to run.
fn steady(text: &str) -> String {
    let lines = text.trim_end().lines().filter(|line| !line.starts_with("note: that time"));
    let lines =
        lines.map(|line| if line.starts_with("slowest time") { "slowest time" } else { line });
    lines.collect::<Vec<_>>().join("\n")
}

/// A command's output, both streams together, must be the lines under it, if there are any.
/// A line `...` stands for the rest.
fn run_page(page: &str) {
    let (text, sandbox) = (std::fs::read_to_string(project(page)).unwrap(), Sandbox::new());
    sandbox.run(&format!("{SOLUTIONS}; ln -s '{}' datasets", project("datasets").display())).ok();
    let blocks = text.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
    let commands: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(!commands.is_empty());
    for command in commands {
        let (command, shown) = command.split_once('\n').unwrap_or((command, ""));
        let ran = sandbox.run(&format!("PATH=$PWD/bin:$PATH; {{ {command}\n}} 2>&1"));
        let (shown, printed) = (steady(shown), steady(&ran.stdout));
        let as_shown = shown
            .strip_suffix("\n...")
            .map_or(printed == shown, |start| printed.starts_with(start));
        assert!(
            if shown.is_empty() { ran.status == Some(0) } else { as_shown },
            "{page}: {command}\n{}",
            ran.stdout
        );
    }
}

#[test]
fn solving() {
    run_page("docs/solving.md");
}

#[test]
fn checking() {
    run_page("docs/checking.md");
}

#[test]
fn board_files() {
    run_page("docs/board-files.md");
}

#[test]
fn analysis() {
    run_page("docs/analysis.md");
}

#[test]
fn records() {
    run_page("docs/records.md");
}

#[test]
fn labels() {
    run_page("docs/labels.md");
}

#[test]
fn sweeps() {
    run_page("docs/sweeps.md");
}
