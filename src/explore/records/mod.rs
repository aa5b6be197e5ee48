//! The hardest boards: searched for (`mine`), or proven by counting all there are (`census`).

mod backward;
pub(crate) mod census;
pub(crate) mod mine;
#[cfg(test)]
mod tests;
