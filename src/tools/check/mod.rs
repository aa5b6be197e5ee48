//! Checks somebody's solution, which is a file of answers or a program.
//!
//! A [`Checker`] tries the user's boards or the built-in ones, and its [`Report`] keeps the smallest
//! board that fails. [`Checker::explain`] then runs that board again and shrinks it.

mod answers;
mod checker;
mod explain;
mod program;
mod reply;
mod report;
mod shrink;
mod suite;

pub(crate) use answers::AnswerFile;
pub(crate) use checker::Checker;
pub(crate) use program::Program;
pub(crate) use reply::Question;
pub(crate) use report::Report;
pub(crate) use suite::{built_in_boards, fresh_boards};
