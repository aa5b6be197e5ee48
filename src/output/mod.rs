//! Answers, tables and boards as bytes, and the places where they go.

mod aligned;
mod answers;
mod boards;
mod destination;
mod format;
mod fragment;
mod judge_folder;
mod ordered;
mod side_output;
mod staging;
mod table;
mod writer;

pub(crate) use aligned::aligned;
pub(crate) use answers::{write_answers, write_for_judge};
pub(crate) use destination::Destination;
pub(crate) use format::Format;
pub(crate) use judge_folder::JudgeFolder;
pub(crate) use ordered::Put;
pub(crate) use side_output::SideOutput;
pub(crate) use writer::Writer;
