//! The one list of engines, which `solve`, `bench`, the benches and the tests all read.

use super::auto::Auto;
use super::contest::Contest;
use super::marbles::FirstKernel;
use super::one_by_one::as_answer;
use super::search::encoding::{CellNumbers, Dense, Encoding, Packed, Unordered};
use super::search::queue::{Deque, Levels, Queue, Ring};
use super::search::visited::{Bitset, Bytes, Hashed, Probe, Stamps, Visited};
use super::search::{Effort, GeneralSearch};
use super::textbook::Textbook;
use super::{Engine, Solve};
use crate::board::{Grid, Limit, Puzzle};
use crate::system::Simd;

/// An engine's name, and how to make one.
#[derive(Clone, Debug)]
pub(crate) struct EngineSpec {
    pub name: String,
    /// This is set for an instance of the general search.
    pub parts: Option<Parts>,
    /// Says whether it has vector kernels.
    pub vectorized: bool,
    pub build: fn(Simd) -> Box<dyn Engine>,
}

/// The names of a general search's parts, and how to count its work.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parts {
    pub encoding: &'static str,
    pub visited: &'static str,
    pub queue: &'static str,
    pub count: fn(Simd, &mut dyn Iterator<Item = Grid<'_>>, Limit) -> Effort,
}

impl EngineSpec {
    pub fn all() -> Vec<EngineSpec> {
        let mut all = vec![
            EngineSpec::auto(),
            EngineSpec { name: "bitset".into(), ..EngineSpec::pairing::<Packed, Bitset>() },
            EngineSpec::textbook(),
            EngineSpec::solver::<Contest>(),
        ];
        all.extend(EngineSpec::with_each_table::<Packed>());
        all.extend(EngineSpec::with_each_table::<CellNumbers>());
        all.extend(EngineSpec::with_each_table::<Dense>());
        all.extend(EngineSpec::with_each_table::<Unordered>());
        all.extend([
            EngineSpec::with_queue::<Deque>(),
            EngineSpec::with_queue::<Levels>(),
            // `auto` without its first marbles kernel, and without its first two.
            EngineSpec::kernels("bounded", |simd| {
                Box::new(Auto::starting_with(FirstKernel::Large, simd))
            }),
            EngineSpec::kernels("runs", |simd| {
                Box::new(Auto::starting_with(FirstKernel::Runs, simd))
            }),
        ]);
        all
    }

    pub fn named(name: &str) -> Option<EngineSpec> {
        EngineSpec::all().into_iter().find(|spec| spec.name == name)
    }

    pub fn auto() -> EngineSpec {
        EngineSpec::kernels("auto", |simd| Box::new(Auto::new(simd)))
    }

    pub fn textbook() -> EngineSpec {
        EngineSpec::scalar("textbook", |_| Box::<Textbook>::default())
    }

    pub fn solver<S: Solve>() -> EngineSpec {
        EngineSpec::scalar(S::NAME, |_| {
            let mut solver = S::default();
            Box::new(move |grid: Grid<'_>, limit| as_answer(solver.solve(grid, limit)))
        })
    }

    /// Makes the general search with these parts, named `ENCODING/VISITED/QUEUE`.
    pub fn search<E: Encoding, V: Visited, Q: Queue>() -> EngineSpec {
        EngineSpec {
            name: [E::NAME, V::NAME, Q::NAME].join("/"),
            parts: Some(Parts {
                encoding: E::NAME,
                visited: V::NAME,
                queue: Q::NAME,
                count: GeneralSearch::<E, V, Q>::count,
            }),
            vectorized: false,
            build: |simd| {
                let mut search = GeneralSearch::<E, V, Q>::default();
                Box::new(move |grid: Grid<'_>, limit| search.answer(simd, grid, limit))
            },
        }
    }

    /// Makes the general search with the ring queue, named `ENCODING/VISITED`.
    pub fn pairing<E: Encoding, V: Visited>() -> EngineSpec {
        EngineSpec { name: [E::NAME, V::NAME].join("/"), ..EngineSpec::search::<E, V, Ring>() }
    }

    pub fn with_each_table<E: Encoding>() -> Vec<EngineSpec> {
        vec![
            EngineSpec::pairing::<E, Bitset>(),
            EngineSpec::pairing::<E, Bytes>(),
            EngineSpec::pairing::<E, Stamps>(),
            EngineSpec::pairing::<E, Hashed>(),
            EngineSpec::pairing::<E, Probe>(),
        ]
    }

    pub fn with_each_encoding<V: Visited>() -> Vec<EngineSpec> {
        vec![
            EngineSpec::pairing::<Packed, V>(),
            EngineSpec::pairing::<CellNumbers, V>(),
            EngineSpec::pairing::<Dense, V>(),
            EngineSpec::pairing::<Unordered, V>(),
        ]
    }

    /// A queue gets one engine, as each is compiled on its own and the build must stay short.
    pub fn with_queue<Q: Queue>() -> EngineSpec {
        EngineSpec::search::<Packed, Bitset, Q>()
    }

    fn scalar(name: &str, build: fn(Simd) -> Box<dyn Engine>) -> EngineSpec {
        EngineSpec { name: name.into(), parts: None, vectorized: false, build }
    }

    fn kernels(name: &str, build: fn(Simd) -> Box<dyn Engine>) -> EngineSpec {
        EngineSpec { vectorized: true, ..EngineSpec::scalar(name, build) }
    }
}

/// Returns the main name of an engine that has several. The three kernel engines differ only for
/// marbles.
pub(crate) fn main_name<'a>(name: &'a str, puzzles: &[Puzzle]) -> &'a str {
    match (name, puzzles) {
        ("packed/bitset", _) => "bitset",
        ("bounded" | "runs", [Puzzle::Coins]) => "auto",
        _ => name,
    }
}
