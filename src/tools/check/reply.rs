//! Decides whether a reply is right.

use crate::board::{Grid, Judge, Limit, Move, rules};
use crate::system::counted;

/// What a solution is asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub judge: Option<Judge>,
    pub limit: Limit,
}

/// The error says what is wrong with a reply.
type Judgement = Result<(), String>;

impl Question {
    /// Judges a reply, given the moves of the board's shortest win.
    pub fn judge(&self, grid: Grid<'_>, right: Option<u32>, reply: &[u8]) -> Judgement {
        let reply = String::from_utf8_lossy(reply);
        let words: Vec<_> = reply.trim_start_matches('\u{feff}').split_ascii_whitespace().collect();
        if words.is_empty() {
            return Err("no answer".into());
        }
        let (number, path) = parse(&words).ok_or("unreadable output")?;
        if number != self.right_number(right) {
            return Err("wrong answer".into());
        }
        match (path, right, self.judge.map(|judge| judge.wants_path)) {
            (None, Some(_), Some(true)) => Err("no path".into()),
            (None, ..) => Ok(()),
            (Some(_), None, _) => Err("a path where there is no win".into()),
            (Some(_), _, Some(false)) => Err("a path, which this judge does not take".into()),
            (Some(path), Some(moves), _) if path.len() != moves as usize => {
                Err(format!("a path of {}", counted(path.len() as u64, "move")))
            }
            (Some(path), ..) if !rules::wins(grid, &path) => Err("a path that does not win".into()),
            (Some(_), ..) => Ok(()),
        }
    }

    /// Judges a line of a file of answers, which may begin with its board's number from 1.
    pub fn judge_line(
        &self,
        grid: Grid<'_>,
        right: Option<u32>,
        number: u64,
        line: &str,
    ) -> Judgement {
        let (given, reply) = split_number(line).unwrap_or((number, line));
        if given != number {
            return Err(format!("its line is numbered #{given}, where #{number} was expected"));
        }
        self.judge(grid, right, reply.as_bytes())
    }

    /// Returns the number that a right solution prints.
    pub(super) fn right_number(&self, moves: Option<u32>) -> i64 {
        match self.judge {
            Some(judge) if judge.yes_or_no => moves.is_some().into(),
            _ => moves.map_or(-1, i64::from),
        }
    }
}

/// Reads a number, and the path after it if there is one.
fn parse(words: &[&str]) -> Option<(i64, Option<Vec<Move>>)> {
    let path = match words {
        [_] => None,
        [_, letters] => Some(letters.bytes().map(Move::from_letter).collect::<Option<_>>()?),
        _ => return None,
    };
    Some((words[0].parse().ok()?, path))
}

/// Splits `#1 5`, `#1: 5` or `Case #1: 5` into the board's number and the reply.
fn split_number(line: &str) -> Option<(u64, &str)> {
    let line = line.strip_prefix("Case ").unwrap_or(line).strip_prefix('#')?;
    let (number, reply) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    Some((number.strip_suffix(':').unwrap_or(number).parse().ok()?, reply))
}
