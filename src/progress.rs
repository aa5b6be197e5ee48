//! How a long job tells its caller how far it is.

/// How far a job has come. Every long job has a `_with` method that passes this to a callback, on
/// the calling thread and many times a second. The callback stops the job by returning
/// [`ControlFlow::Break`](std::ops::ControlFlow::Break).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work done so far: boards, unless the job says otherwise.
    pub done: u64,
    /// All the work, in the same unit, if that is known.
    pub total: Option<u64>,
}
