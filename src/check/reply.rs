//! Whether a reply is right.

use crate::board::{Answer, Grid, Judge, Limit, Move, rules};
use crate::text::counted;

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
        if number != self.right_number(right) {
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

    pub(super) fn right_number(&self, right: Answer) -> i64 {
        match self.judge {
            Some(judge) if judge.yes_or_no => right.moves().is_some().into(),
            _ => right.moves().map_or(-1, i64::from),
        }
    }
}
