//! Checks somebody's solution: a file of answers, or a program.
//!
//! A [`Checker`] tries boards, the user's or a [`Suite`]'s, and keeps the smallest that fails.
//! [`Checker::explain`] runs that one again and shrinks it, and `report` puts it all in words.

mod answers;
mod checker;
mod explain;
mod failure_writer;
mod program;
mod reply;
mod report;
mod shrink;
mod suite;

pub(crate) use answers::AnswerFile;
pub(crate) use checker::Checker;
pub(crate) use failure_writer::FailureWriter;
pub(crate) use program::Program;
pub(crate) use reply::Question;
pub(crate) use report::Report;
pub(crate) use suite::{built_in_boards, fresh_boards};
