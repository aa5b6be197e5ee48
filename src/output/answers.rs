//! Writes answers as text: a line a board, or what a judge expects.

use std::sync::LazyLock;

use super::fragment::{Fragment, append_number};
use crate::board::{Answer, Judge, Texts};

/// Appends a line for each answer, with its path if there are paths, or what the judge expects.
pub(crate) fn write_answers(
    answers: &[Answer],
    paths: Option<&Texts>,
    judge: Option<Judge>,
    out: &mut Vec<u8>,
) {
    let largest = answers.iter().fold(0, |bits, answer| bits | answer.0);
    if paths.is_none() && judge.is_none() && largest < 128 {
        return write_small_answers(answers, out);
    }
    for (row, &answer) in answers.iter().enumerate() {
        let path = paths.map_or(&[][..], |paths| paths.get(row));
        match &judge {
            Some(judge) => write_for_judge(judge, answer, path, out),
            None => write_line(answer, b' ', path, out),
        }
    }
}

/// Copies a finished line for each answer, all of which are below 128.
fn write_small_answers(answers: &[Answer], out: &mut Vec<u8>) {
    static LINES: LazyLock<[Fragment<4>; 128]> = LazyLock::new(|| {
        std::array::from_fn(|moves| {
            let mut line = Vec::new();
            write_line(Answer(moves as u32), b' ', b"", &mut line);
            Fragment::new(line)
        })
    });
    let (lines, mut end) = (&*LINES, out.len());
    out.resize(end + 4 * answers.len(), 0);
    let room = &mut out[..];
    for answer in answers {
        end += lines[answer.0 as usize % 128].write_at_start(&mut room[end..]);
    }
    out.truncate(end);
}

pub(crate) fn write_for_judge(judge: &Judge, answer: Answer, path: &[u8], out: &mut Vec<u8>) {
    match answer {
        Answer::NO_WIN if judge.yes_or_no => out.extend_from_slice(b"0\n"),
        _ if judge.yes_or_no && answer != Answer::INVALID => out.extend_from_slice(b"1\n"),
        _ => write_line(answer, b'\n', if judge.wants_path { path } else { b"" }, out),
    }
}

fn write_line(answer: Answer, before_path: u8, path: &[u8], out: &mut Vec<u8>) {
    match answer {
        Answer::NO_WIN => out.extend_from_slice(b"-1"),
        Answer::INVALID => out.extend_from_slice(b"error"),
        Answer(moves) => append_number(moves, out),
    }
    if !path.is_empty() {
        out.push(before_path);
        out.extend_from_slice(path);
    }
    out.push(b'\n');
}
