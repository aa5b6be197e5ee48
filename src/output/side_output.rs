//! A command's second output, such as its hardest boards. If one of the two outputs is closed or
//! this one fails, the other is still completed.

use std::sync::OnceLock;

use super::{Destination, Put};
use crate::system::{Error, Result};

pub(crate) struct SideOutput {
    /// This is `None` if nobody asked for this output.
    out: Option<Destination>,
    /// Both outputs go to standard output, so they close together.
    shares_main: bool,
    failure: OnceLock<Error>,
}

impl SideOutput {
    pub fn new(out: Option<Destination>, main: &Destination) -> SideOutput {
        let shares_main = main.is_standard_output && out.iter().any(|out| out.is_standard_output);
        SideOutput { out, shares_main, failure: OnceLock::new() }
    }

    pub fn is_wanted(&self) -> bool {
        self.out.is_some()
    }

    /// Completes this output unless the main one failed, and gives the worse of the two outcomes.
    pub fn finish_after(self, main: Result<()>) -> Result<()> {
        if main.as_ref().is_err_and(|error| !error.is_closed_pipe()) {
            return main;
        }
        match self.failure.into_inner() {
            // Only a closed main output is a quiet end.
            Some(error) if error.is_closed_pipe() && !self.shares_main => Err(Error::failed(error)),
            Some(error) => Err(error),
            None => self.out.map_or(Ok(()), Destination::finish).and(main),
        }
    }
}

impl Put for SideOutput {
    /// Writes bytes. A failure is kept for the end, so that the main result is still completed.
    fn put(&self, bytes: &[u8]) -> Result<()> {
        if let Some(out) = self.out.as_ref().filter(|_| self.failure.get().is_none())
            && let Err(error) = out.put(bytes)
        {
            _ = self.failure.set(error);
        }
        Ok(())
    }
}
