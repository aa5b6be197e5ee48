//! Runs the `console` blocks of the manual, each page's in one folder and in order.

#![cfg(unix)]

use crate::support::*;

/// Stand-ins for the reader's own solution, which forgets the limit of ten moves. The compiler is
/// stood in for too, so that the tests need none.
const SOLUTIONS: &str = r#"
mkdir bin
printf '#!/bin/sh\nexec tiltmill solve --max-moves none --threads 1\n' > bin/python3
printf '#!/bin/sh\ncp bin/python3 solution\n' > bin/g++
chmod +x bin/*"#;

/// Without the figures that differ from run to run.
fn steady(text: &str) -> String {
    let lines = text.trim_end().lines().filter(|line| !line.starts_with("note: that time"));
    let lines =
        lines.map(|line| if line.starts_with("slowest time") { "slowest time" } else { line });
    lines.collect::<Vec<_>>().join("\n")
}

fn commands(page: &str) -> Vec<String> {
    let text = std::fs::read_to_string(project("docs").join(page)).unwrap();
    let blocks = text.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
    blocks.flat_map(|block| block.split("\n$ ").skip(1)).map(String::from).collect()
}

/// A command must succeed, unless it ends in a comment such as `# exits with 1`.
///
/// Its output, both streams together, must be the lines under it, if there are any. A line `...`
/// stands for the rest.
fn run_page(page: &str) {
    /// Of a command in a pipeline that `head` has stopped reading.
    const CUT_OFF: i32 = 128 + libc::SIGPIPE;
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{SOLUTIONS}; ln -s '{}' datasets", project("datasets").display())).ok();
    for command in commands(page) {
        let (command, shown) = command.split_once('\n').unwrap_or((&command, ""));
        let ran = sandbox.run(&format!("PATH=$PWD/bin:$PATH; {{ {command}\n}} 2>&1"));
        let context = format!("{page}: {command}\n{}", ran.stdout);

        let marked = command.split_once("# exits with ").map(|(_, code)| code.parse().unwrap());
        let status = ran.status.map(|code| if code == CUT_OFF { 0 } else { code });
        assert_eq!(status, Some(marked.unwrap_or(0)), "{context}");

        let shown = steady(shown);
        let printed = steady(&ran.stdout);
        let is_as_shown = match shown.strip_suffix("\n...") {
            Some(start) => printed.starts_with(start),
            None => shown.is_empty() || printed == shown,
        };
        assert!(is_as_shown, "{context}");
    }
}

/// A test for each of these pages, so that they run side by side, and one for all the rest.
macro_rules! pages {
    ($($name:ident: $page:literal,)*) => {
        $(#[test]
        fn $name() {
            assert!(!commands($page).is_empty());
            run_page($page);
        })*

        #[test]
        fn other_pages() {
            for entry in project("docs").read_dir().unwrap() {
                let page = entry.unwrap().file_name().into_string().unwrap();
                if page.ends_with(".md") && ![$($page),*].contains(&&*page) {
                    run_page(&page);
                }
            }
        }
    };
}

pages! {
    analysis: "analysis.md",
    board_files: "board-files.md",
    checking: "checking.md",
    labels: "labels.md",
    records: "records.md",
    solving: "solving.md",
    sweeps: "sweeps.md",
}
