//! How a long run reports to its caller, and is told to stop.

use crate::error::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Continue,
    Stop,
}

/// Hears how a run is going.
pub(crate) trait Observer {
    fn advance(&self, _amount: u64) {}
    /// A bad board that is passed over.
    fn bad_board_skipped(&self, _fault: &Error) {}
}

impl Observer for () {}
