//! Finds the wanted columns among a table's.

use crate::error::{Error, Hint, Place, Result};
use crate::input::options::ReadOptions;
use crate::text::shown;

/// Something for the column of boards, and for that of guesses if there is one.
#[derive(Clone, Debug)]
pub(in crate::input) struct TableColumns<T> {
    pub board: T,
    pub guess: Option<T>,
}

impl<T> TableColumns<T> {
    pub fn try_map<U, E>(
        &self,
        mut make: impl FnMut(&T) -> Result<U, E>,
    ) -> Result<TableColumns<U>, E> {
        Ok(TableColumns {
            board: make(&self.board)?,
            guess: self.guess.as_ref().map(make).transpose()?,
        })
    }
}

impl<'a> TableColumns<&'a str> {
    pub fn of(options: &'a ReadOptions) -> TableColumns<&'a str> {
        let board = options.board_column.as_deref().unwrap_or("board");
        TableColumns { board, guess: options.guess_column.as_deref() }
    }

    /// Their places among `names`, or an error that lists those.
    pub fn find(&self, names: &[String], input: &str) -> Result<TableColumns<usize>> {
        self.try_map(|&name| {
            if let [only] = matches(name, names)[..] {
                return Ok(only);
            }
            let error = Error::at(Place::input(input), why_not_found(name, names));
            Err(if name == self.board { error.with_hint(Hint::BoardColumn) } else { error })
        })
    }
}

/// The columns of exactly this name, or else those that differ only in letter case.
pub(super) fn matches(name: &str, names: &[String]) -> Vec<usize> {
    let find = |same: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..names.len()).filter(|&at| same(&names[at])).collect()
    };
    let (exact, lower) = (find(&|other| other == name), name.to_lowercase());
    if exact.is_empty() { find(&|other| other.to_lowercase() == lower) } else { exact }
}

pub(super) fn why_not_found(name: &str, names: &[String]) -> String {
    const MOST: usize = 40;
    let quoted =
        |name: &str| format!("`{}`", shown(name.chars().take(MOST).collect::<String>().as_bytes()));
    let mut listed: Vec<String> = names.iter().take(MOST).map(|name| quoted(name)).collect();
    if names.len() > MOST {
        listed.push(format!("and {} more", names.len() - MOST));
    }
    match (matches(name, names).len(), names.len()) {
        (2.., _) => format!("it has more than one column {}", quoted(name)),
        (_, 0) => format!("it has no column {}, nor any other", quoted(name)),
        _ => format!("it has no column {}, only {}", quoted(name), listed.join(", ")),
    }
}
