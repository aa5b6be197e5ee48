//! Making boards: at random (`generate`), or as hard as can be (`records`).

pub(crate) mod generate;
mod random;
pub(crate) mod records;
#[cfg(test)]
mod tests;

pub(crate) use random::Chance;
