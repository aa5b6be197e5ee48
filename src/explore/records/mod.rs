//! The hardest boards: searched for (`mine`), or proven by counting all there are (`census`).

mod backward;
mod census;
mod mine;
#[cfg(test)]
mod tests;

pub use census::{Census, CensusResults};
pub use mine::{Mine, MineResults};
