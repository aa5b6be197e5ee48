//! Whether a reply is right.

use crate::board::{Answer, Board, Grid, Judge, Limit, Move, rules};
use crate::columns::Solver;
use crate::system::text::counted;

/// What a solution is asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub judge: Option<Judge>,
    pub limit: Limit,
}

impl Question {
    /// A reply is a number, and perhaps a path after it. The error says what is wrong with it.
    pub(crate) fn judge(&self, grid: Grid<'_>, right: Answer, reply: &[u8]) -> Result<(), String> {
        let reply = reply.strip_prefix("\u{feff}".as_bytes()).unwrap_or(reply);
        let mut words = reply.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let number = words.next().ok_or("no answer")?;
        let number: i64 = str::from_utf8(number)
            .ok()
            .and_then(|text| text.parse().ok())
            .ok_or("unreadable output")?;
        let path =
            words.next().map(|word| word.iter().map(|&letter| Move::from_letter(letter)).collect());
        let path: Option<Vec<Move>> =
            path.map(|path: Option<_>| path.ok_or("unreadable output")).transpose()?;
        if words.next().is_some() {
            return Err("unreadable output".into());
        }
        if number != self.right_number(right.moves()) {
            return Err("wrong answer".into());
        }
        match (path, right.moves(), self.judge.map(|judge| judge.wants_path)) {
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

    /// A line of a file of answers is a reply, perhaps after its board's number from 1.
    pub(super) fn judge_line(
        &self,
        grid: Grid<'_>,
        right: Answer,
        number: u64,
        line: &[u8],
    ) -> Result<(), String> {
        match split_number(line) {
            Some((given, _)) if given != number => {
                Err(format!("its line is numbered #{given}, where #{number} was due"))
            }
            Some((_, reply)) => self.judge(grid, right, reply),
            None => self.judge(grid, right, line),
        }
    }

    pub(super) fn right_number(&self, moves: Option<u32>) -> i64 {
        match self.judge {
            Some(judge) if judge.yes_or_no => moves.is_some().into(),
            _ => moves.map_or(-1, i64::from),
        }
    }

    /// The board with its right answer.
    pub(super) fn case(&self, board: Board) -> (Board, Answer) {
        let moves = Solver::new(self.limit).solve(&board).moves();
        (board, moves.map_or(Answer::NO_WIN, Answer))
    }
}

/// The number and the rest of `#1 5`, `#1: 5` or `Case #1: 5`.
fn split_number(line: &[u8]) -> Option<(u64, &[u8])> {
    let line = line.strip_prefix(b"Case ").unwrap_or(line).strip_prefix(b"#")?;
    let (digits, rest) =
        line.split_at(line.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let number = str::from_utf8(digits).ok()?.parse().ok()?;
    let rest = rest.strip_prefix(b":").unwrap_or(rest);
    rest.first().is_none_or(u8::is_ascii_whitespace).then_some((number, rest))
}
