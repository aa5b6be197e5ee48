//! The one list of engines, which `solve`, `bench`, the benches and the tests all read.

use super::Engine;
use super::auto::Auto;
use super::marbles::FirstKernel;
use super::search::encoding::{self, Encoding};
use super::search::visited::{Bitset, Bytes, Hashed, Stamps, Visited};
use super::search::{DefaultSearch, Search};
use super::textbook::Textbook;
use crate::simd::Simd;

#[derive(Clone, Debug)]
pub(crate) struct EngineSpec {
    pub name: String,
    /// The encoding and the visited table, for an instance of the general search.
    pub parts: Option<[&'static str; 2]>,
    /// Whether it has vector kernels.
    pub vectorized: bool,
    pub build: fn(Simd) -> Box<dyn Engine>,
}

impl EngineSpec {
    pub fn all() -> Vec<EngineSpec> {
        let mut all = vec![EngineSpec::auto(), EngineSpec::bitset(), EngineSpec::textbook()];
        all.extend(encoding::pairings());
        all.extend(EngineSpec::single_kernels());
        all
    }

    pub fn named(name: &str) -> Option<EngineSpec> {
        EngineSpec::all().into_iter().find(|spec| spec.name == name)
    }

    pub fn auto() -> EngineSpec {
        let build = |simd| Box::new(Auto::new(simd)) as _;
        EngineSpec { name: "auto".into(), parts: None, vectorized: true, build }
    }

    /// `auto` without its first marbles kernel, and without its first two.
    fn single_kernels() -> [EngineSpec; 2] {
        let spec =
            |name: &str, build| EngineSpec { name: name.into(), build, ..EngineSpec::auto() };
        [
            spec("bounded", |simd| Box::new(Auto::starting_with(FirstKernel::Large, simd))),
            spec("runs", |simd| Box::new(Auto::starting_with(FirstKernel::Runs, simd))),
        ]
    }

    pub fn textbook() -> EngineSpec {
        let build = |_| Box::<Textbook>::default() as _;
        EngineSpec { name: "textbook".into(), parts: None, vectorized: false, build }
    }

    fn bitset() -> EngineSpec {
        let (parts, build) = (DefaultSearch::PARTS, |simd| Box::new(DefaultSearch::new(simd)) as _);
        EngineSpec { name: "bitset".into(), parts: Some(parts), vectorized: false, build }
    }

    pub fn pairing<E: Encoding, V: Visited>() -> EngineSpec {
        let (parts, build) =
            (Search::<E, V>::PARTS, |simd| Box::new(Search::<E, V>::new(simd)) as _);
        EngineSpec { name: parts.join("/"), parts: Some(parts), vectorized: false, build }
    }

    /// An encoding with each of our visited tables.
    pub fn pairings<E: Encoding>() -> Vec<EngineSpec> {
        vec![
            EngineSpec::pairing::<E, Bitset>(),
            EngineSpec::pairing::<E, Bytes>(),
            EngineSpec::pairing::<E, Stamps>(),
            EngineSpec::pairing::<E, Hashed>(),
        ]
    }
}
