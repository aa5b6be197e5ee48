//! A batch solver for two grid puzzles: *marbles* (Baekjoon 13460) and *coins* (Baekjoon 16197).
//!
//! ```
//! use tiltmill::{Board, Outcome, Solver};
//!
//! let board: Board = "#######/#R....#/#B###O#/#######".parse()?;
//! assert_eq!(Solver::default().solve(&board), Outcome::Solved(2));
//! # Ok::<(), tiltmill::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | make one board, move, or take its canonical form | [`Board`] |
//! | solve, label or grade boards on this thread | [`Solver`] |
//! | hold millions of boards, and move on all of them | [`Boards`] |
//! | read or solve a [`Source`] on all cores, into [`Results`] | [`Batch`] |
//! | draw random boards, or count their answers over a grid | [`Generator`], [`Sweep`] |
//! | count every board of a size, or search for hard ones | [`Census`], [`Mine`] |
//! | race state encodings | [`lab`] |
//!
//! Turn off the default `cli` feature to leave out the command line and its dependencies. The
//! `tables` feature, which `cli` turns on, reads boards from Parquet and from compressed files.

// Imports run down this list, and never between modules of one line:
//
//   cli                    flags become settings, then one call
//   tools                  a folder for each command
//   pipeline               any source, on all cores, in order
//   columns                what solve can say of a board
//   input, engine, output  bytes to boards; boards to answers; answers to bytes
//   table                  named columns, for results, writers, races and Python
//   board                  boards, the rules, blocks, and the packed file's frames
//   system                 the operating system, threads, progress, errors and vector adapters

// Much is there for the command line alone. The default build still finds what is dead.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod board;
#[cfg(feature = "cli")]
mod cli;
mod columns;
mod engine;
mod input;
mod output;
mod pipeline;
mod system;
mod table;
#[cfg(test)]
mod testing;
mod tools;

pub use board::{
    Board, Boards, BoardsIter, Cell, GameState, Grid, Limit, Move, Outcome, Position, Puzzle, Stats,
};
/// The binary's way in, and no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
pub use columns::{Column, Grade, Results, Solver, Verdict};
pub use pipeline::{Batch, Source};
pub use system::error::{Error, ErrorKind, Place};
pub use system::progress::Progress;
pub use table::{Strings, Values};
/// What the Python package needs beyond the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::system::memory::require_memory;
    pub use crate::table::{Kind, Table};
}
#[doc(inline)]
pub use tools::bench as lab;
pub use tools::census::{Census, CensusResults};
pub use tools::generate::{Generator, Sizes, Walls, Wanted};
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use tools::internals;
pub use tools::mine::{Mine, MineResults};
pub use tools::sweep::{Sweep, SweepPoint, SweepResults};

/// Runs the manual's examples as doc tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
