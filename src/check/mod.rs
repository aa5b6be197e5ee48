//! Somebody's solution on trial: a file of answers, or a program.

mod answers;
mod program;
mod reply;
mod suite;
mod trial;

pub(crate) use answers::AnswerFile;
pub(crate) use program::Program;
pub(crate) use reply::Question;
pub(crate) use suite::built_in_boards;
pub(crate) use trial::{Submission, Trial};
