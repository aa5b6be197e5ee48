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
//! A [`Solver`] takes boards in memory, a [`Batch`] takes a file or a stream on all cores, and
//! the [`lab`] races state encodings. Turn off the default `cli` feature to leave out the command
//! line and its dependencies.

// Imports run down this list, and never between modules of one line:
//
//   cli                    flags become settings, then one call
//   api                    the library's batches, sources and columns
//   check, lab             solutions on trial; the race of engines
//   explore                generate, mine, census
//   batch                  chunks on all cores, results in order
//   input, engine, output  bytes to boards; boards to answers; answers to bytes
//   board, simd            boards and the plain rules; the vector adapters
//   os, parallel           the operating system; the worker threads
//   error, prefetch, progress, text

// Much is there for the command line alone. The default build still finds what is dead.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod batch;
mod board;
#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
mod cli;
mod engine;
mod error;
mod explore;
mod input;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
pub mod lab;
mod os;
mod output;
mod parallel;
mod prefetch;
mod progress;
mod simd;
#[cfg(test)]
mod testing;
mod text;

pub use api::{Batch, Source, Strings, Values};
pub use board::{
    Board, Boards, Cell, Column, GameState, Grade, Grid, Limit, Move, Outcome, Position, Puzzle,
    Results, Stats, Verdict,
};
/// The binary's way in, and no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
pub use engine::Solver;
pub use error::{Error, ErrorKind, Place};
pub use explore::records::{Census, CensusResults, Mine, MineResults};
pub use explore::{Generator, Sizes, Sweep, SweepPoint, SweepResults, Walls, Wanted};
pub use progress::Progress;
