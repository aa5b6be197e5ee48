//! Finds the columns that are to be read among a table's.

use itertools::Itertools;

use crate::input::options::ReadOptions;
use crate::input::origin::Origin;
use crate::system::{Error, Result, shown};
use crate::table::Kind;

/// A message lists at most this many names.
pub const LISTED: usize = 40;

/// A column that is read. In a list of them, that of the boards comes first.
#[derive(Clone)]
pub struct Column {
    pub name: String,
    pub role: Role,
    pub kind: Kind,
    /// The column's place among the table's.
    pub at: usize,
    /// Its cells are models' replies.
    pub is_free_text: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Board,
    Guess,
    Kept,
    /// The table's own `index`, which it need not have.
    Index,
}

/// Lists the columns that the options ask for, by the names that they give.
pub fn wanted(options: &ReadOptions) -> Vec<Column> {
    let mut names = vec![(options.board_column.as_deref().unwrap_or("board"), Role::Board)];
    names.extend(options.guess_column.as_deref().map(|name| (name, Role::Guess)));
    names.extend(options.kept_columns.iter().map(|name| (name.as_str(), Role::Kept)));
    names.extend(options.own_index.then_some(("index", Role::Index)));
    let is_free_text = options.free_text;
    let column = |(name, role): (&str, _)| Column {
        name: name.into(),
        role,
        kind: Kind::Text,
        at: 0,
        is_free_text,
    };
    names.into_iter().map(column).collect()
}

/// Gives each wanted column its place among `names`, and their spelling.
pub fn find(wanted: &[Column], names: &[String], origin: &Origin) -> Result<Vec<Column>> {
    let place = |column: &Column| match matches(&column.name, names)[..] {
        [at] => Some(Ok(Column { name: names[at].clone(), at, ..*column })),
        _ if column.role == Role::Index => None,
        _ => Some(Err(missing(column, names, origin))),
    };
    wanted.iter().filter_map(place).collect()
}

/// Makes the error for a column that is not among `names`, or is there twice.
pub fn missing(column: &Column, names: &[String], origin: &Origin) -> Error {
    let quoted = |name: &String| {
        format!("`{}`", shown(name.chars().take(40).collect::<String>().as_bytes()))
    };
    let name = quoted(&column.name);
    let listed = names.iter().take(LISTED).map(quoted).join(", ");
    let error = origin.refuse(match names.len() {
        _ if matches(&column.name, names).len() > 1 => {
            format!("it has more than one column {name}")
        }
        0 => format!("it has no column {name}, nor any other"),
        1..=LISTED => format!("it has no column {name}, only {listed}"),
        _ => format!("it has no column {name}, only {listed}, and more"),
    });
    if column.role == Role::Board { error.with_hint() } else { error }
}

/// Gives the places of exactly this name, or else of those that differ only in letter case.
pub fn matches(name: &str, names: &[String]) -> Vec<usize> {
    let is_exact = names.iter().any(|other| other == name);
    let is_meant = |other: &String| match is_exact {
        true => other == name,
        false => other.to_lowercase() == name.to_lowercase(),
    };
    names.iter().positions(is_meant).collect()
}
