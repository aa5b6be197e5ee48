//! Scripts where there is no bash: `tiltmill` commands, quotes, `|`, `;`, `<`, `>` and `>>`.

use std::fs::File;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use super::{BINARY, Sandbox};

/// Splits at the marks that are not within quotes.
fn split<'a>(text: &'a str, marks: &str) -> Vec<&'a str> {
    let mut quote = None;
    let pieces = text.split(|letter| {
        match quote {
            None if "'\"".contains(letter) => quote = Some(letter),
            Some(open) if open == letter => quote = None,
            _ => {}
        }
        quote.is_none() && marks.contains(letter)
    });
    pieces.filter(|piece| !piece.trim().is_empty()).collect()
}

fn unquoted(word: &str) -> String {
    let Some(at) = word.find(['\'', '"']) else { return word.into() };
    let (inside, rest) = word[at + 1..].split_once(&word[at..=at]).unwrap();
    format!("{}{inside}{}", &word[..at], unquoted(rest))
}

pub fn single(sandbox: &Sandbox, text: &str) -> Command {
    let mut words = split(text, " ").into_iter();
    let is_plain = split(&format!("{text}."), "$&()*`") == [format!("{text}.")];
    assert!(
        is_plain && words.next() == Some("tiltmill") && !text.contains("/dev/"),
        "needs a Unix shell, so its test must be #[cfg(unix)]: {text}"
    );
    let mut command = sandbox.command(BINARY);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    while let Some(word) = words.next() {
        let mut path = || sandbox.path(&unquoted(words.next().unwrap()));
        match word {
            "<" => command.stdin(File::open(path()).unwrap()),
            ">" => command.stdout(File::create(path()).unwrap()),
            ">>" => command.stdout(File::options().append(true).open(path()).unwrap()),
            _ => command.arg(unquoted(word)),
        };
    }
    command
}

/// The commands of a pipeline run one after another, each on all that the one before it wrote.
pub fn run(sandbox: &Sandbox, input: &[u8], script: &str) -> Output {
    let mut whole = Output { status: Default::default(), stdout: Vec::new(), stderr: Vec::new() };
    for pipeline in split(script, ";\n") {
        let mut piped = input.to_vec();
        for text in split(pipeline, "|") {
            let mut child = single(sandbox, text).spawn().unwrap();
            let stdin = child.stdin.take();
            std::thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(&piped)));
            let output = child.wait_with_output().unwrap();
            whole.status = if output.status.success() { whole.status } else { output.status };
            whole.stderr.extend(output.stderr);
            piped = output.stdout;
        }
        whole.stdout.extend(piped);
        if !whole.status.success() {
            break;
        }
    }
    whole
}
