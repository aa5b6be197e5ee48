//! Finds the columns that are to be read among a table's.

use crate::input::options::ReadOptions;
use crate::system::error::{Error, Hint, Place, Result};
use crate::system::text::shown;

/// The most names that a message lists.
pub(super) const LISTED: usize = 40;

/// Something for each column that is read: the boards, any guesses, and then those that are kept.
#[derive(Clone, Debug)]
pub(in crate::input) struct TableColumns<T> {
    pub all: Vec<T>,
    pub has_guesses: bool,
    /// The last column is the table's own `index`. It is read like a kept one.
    pub has_index: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Board,
    Guess,
    Kept,
}

impl<T> TableColumns<T> {
    pub(super) fn board(&self) -> &T {
        &self.all[0]
    }

    pub(super) fn kept(&self) -> &[T] {
        &self.all[1 + usize::from(self.has_guesses)..]
    }

    pub(super) fn role(&self, at: usize) -> Role {
        match at {
            0 => Role::Board,
            1 if self.has_guesses => Role::Guess,
            _ => Role::Kept,
        }
    }

    pub(super) fn map<U>(&self, make: impl FnMut(&T) -> U) -> TableColumns<U> {
        self.with(self.all.iter().map(make).collect())
    }

    fn with<U>(&self, all: Vec<U>) -> TableColumns<U> {
        TableColumns { all, has_guesses: self.has_guesses, has_index: self.has_index }
    }

    pub(super) fn try_map<U>(
        &self,
        mut make: impl FnMut(&T, Role) -> Result<U>,
    ) -> Result<TableColumns<U>> {
        let all = self.all.iter().enumerate().map(|(at, column)| make(column, self.role(at)));
        Ok(self.with(all.collect::<Result<_>>()?))
    }
}

impl<'a> TableColumns<&'a str> {
    pub(super) fn of(options: &'a ReadOptions) -> TableColumns<&'a str> {
        let mut all = vec![options.board_column.as_deref().unwrap_or("board")];
        all.extend(options.guess_column.iter().chain(&options.kept_columns).map(String::as_str));
        all.extend(options.own_index.then_some("index"));
        let has_guesses = options.guess_column.is_some();
        TableColumns { all, has_guesses, has_index: options.own_index }
    }

    /// Their places among `names`, or an error that lists those.
    pub(super) fn find(&self, names: &[String], input: &str) -> Result<TableColumns<usize>> {
        let mut wanted = self.clone();
        if wanted.has_index && matches("index", names).len() != 1 {
            wanted.all.pop();
            wanted.has_index = false;
        }
        wanted.try_map(|&name, role| {
            if let [only] = matches(name, names)[..] {
                return Ok(only);
            }
            let error = Error::at(Place::input(input), why_not_found(name, names));
            Err(if role == Role::Board { error.with_hint(Hint::BoardColumn) } else { error })
        })
    }
}

/// The columns of exactly this name, or else those that differ only in letter case.
pub(super) fn matches(name: &str, names: &[String]) -> Vec<usize> {
    let find = |same: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..names.len()).filter(|&at| same(&names[at])).collect()
    };
    let exact = find(&|other| other == name);
    let lower = name.to_lowercase();
    if exact.is_empty() { find(&|other| other.to_lowercase() == lower) } else { exact }
}

pub(super) fn why_not_found(name: &str, names: &[String]) -> String {
    let quoted =
        |name: &str| format!("`{}`", shown(name.chars().take(40).collect::<String>().as_bytes()));
    let mut listed: Vec<String> = names.iter().take(LISTED).map(|name| quoted(name)).collect();
    if names.len() > LISTED {
        listed.push("and more".into());
    }
    match (matches(name, names).len(), names.len()) {
        (2.., _) => format!("it has more than one column {}", quoted(name)),
        (_, 0) => format!("it has no column {}, nor any other", quoted(name)),
        _ => format!("it has no column {}, only {}", quoted(name), listed.join(", ")),
    }
}
