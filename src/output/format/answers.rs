//! A line a board, and its kin that the judges expect.

use super::fragment::{Fragment, append_number};
use super::{Lines, Rows};
use crate::board::{Answer, Judge};

pub(super) struct Answers {
    with_paths: bool,
    /// The whole line, for the answers that nearly all boards have.
    common: [Fragment<4>; 100],
}

impl Answers {
    pub fn new(with_paths: bool) -> Answers {
        let line = |moves| {
            let mut line = Vec::new();
            write_line(Answer(moves as u32), b' ', b"", &mut line);
            Fragment::new(line)
        };
        Answers { with_paths, common: std::array::from_fn(line) }
    }
}

impl Lines for Answers {
    fn write(&self, rows: &Rows, out: &mut Vec<u8>) {
        if self.with_paths {
            return rows.range.clone().for_each(|row| {
                write_line(rows.results.answers[row], b' ', rows.results.paths.get(row), out);
            });
        }
        for &answer in rows.answers() {
            match self.common.get(answer.0 as usize) {
                Some(line) => line.append_to(out),
                None => write_line(answer, b' ', b"", out),
            }
        }
    }
}

impl Lines for Judge {
    fn write(&self, rows: &Rows, out: &mut Vec<u8>) {
        for row in rows.range.clone() {
            let path = if self.wants_path { rows.results.paths.get(row) } else { b"" };
            write_for_judge(self, rows.results.answers[row], path, out);
        }
    }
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
