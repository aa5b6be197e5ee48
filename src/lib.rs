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
//! `tables` feature, which `cli` turns on, reads boards from CSV, JSONL and Parquet.

// Imports run down this list, and never between modules of one line:
//
//   cli                    flags become settings, then one call
//   check, lab, pick       checks of solutions; the race of engines; choosing boards
//   explore                generate, mine, census
//   batch                  the one pipeline: any source, on all cores, in order
//   results                the columns of solve, and the passes that fill them
//   input, engine, output  bytes to boards; boards to answers; answers to bytes
//   packed, table          the packed file; named columns, as every writer takes them
//   board                  boards and the plain rules
//   os, parallel, simd     the operating system; the worker threads; the vector adapters
//   error, memory, prefetch, progress, splitmix, text

// Much is there for the command line alone. The default build still finds what is dead.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod board;
#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
mod cli;
mod columns;
mod engine;
mod explore;
mod input;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
pub mod lab;
mod output;
mod pick;
mod pipeline;
mod system;
mod table;
#[cfg(test)]
mod testing;

pub use board::{
    Board, Boards, BoardsIter, Cell, GameState, Grid, Limit, Move, Outcome, Position, Puzzle, Stats,
};
/// The binary's way in, and no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
pub use columns::{Column, Grade, Results, Solver, Strings, Values, Verdict};
pub use explore::records::{Census, CensusResults, Mine, MineResults};
pub use explore::{Generator, Sizes, Sweep, SweepPoint, SweepResults, Walls, Wanted};
pub use pipeline::{Batch, Source};
pub use system::error::{Error, ErrorKind, Place};
pub use system::progress::Progress;

/// Runs the manual's examples as doc tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
