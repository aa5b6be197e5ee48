//! Making boards: at random (`generate`), as hard as can be (`mine`), or all there are (`census`).

mod backward;
pub(crate) mod census;
pub(crate) mod generate;
pub(crate) mod mine;
mod random;
mod symmetry;
#[cfg(test)]
mod tests;

pub(crate) use random::Chance;
