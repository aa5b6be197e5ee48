use std::time::Duration;

use super::*;
use crate::board::{Board, Limit};

/// Numbers the positions of a one-row board, and claims this bound.
#[derive(Default)]
struct Claims<const BOUND: u32>;

impl<const BOUND: u32> Encoding for Claims<BOUND> {
    const NAME: &'static str = "claims";
    fn prepare(&mut self, _: Grid<'_>) -> u32 {
        BOUND
    }
    fn encode(&self, [first, second]: Position) -> u32 {
        u32::from(first.col) * 64 + u32::from(second.col)
    }
    fn decode(&self, state: u32) -> Position {
        [state / 64, state % 64].map(|col| Cell { row: 0, col: col as u8 })
    }
}

/// Says that it has seen every state.
#[derive(Default)]
struct AlwaysSeen;

impl Visited for AlwaysSeen {
    const NAME: &'static str = "always-seen";
    fn prepare(&mut self, _: u32) {}
    fn insert(&mut self, _: u32) -> bool {
        false
    }
    fn clear(&mut self) {}
    fn bytes(&self) -> usize {
        0
    }
}

fn race() -> Race {
    Race::new(Limit::JUDGE).only(|name| name == "bitset").budget(Duration::from_millis(5))
}

#[test]
fn a_wrong_engine_fails_the_race() {
    let boards = Board::parse_all("1 6\n.o#o..\n").unwrap();
    let error = race().visited::<AlwaysSeen>().run(&boards).unwrap_err().to_string();
    assert_eq!(
        error,
        "the engines disagree: bitset says 2, and packed/always-seen says -1, on\n1 6\n.o#o.."
    );
}

#[test]
fn an_encoding_that_passes_its_bound_is_named() {
    // The start is state 67, and a move right from it is 68.
    let boards = Board::parse_all("1 7\n.o#o...\n".repeat(9)).unwrap();
    let failures = [
        race().encoding::<Claims<0>>(),
        race().encoding::<Claims<67>>(),
        race().encoding::<Claims<68>>(),
        race().encoding::<Claims<{ u32::MAX }>>(),
    ];
    for race in failures {
        let error = race.run(&boards).unwrap_err().to_string();
        assert!(error.starts_with("the encoding `claims` "), "{error}");
    }
    assert_eq!(race().encoding::<Claims<4096>>().run(&boards).unwrap().len(), 6);
}

#[test]
fn the_baseline_is_the_named_engine_or_bitset_or_the_first() {
    let boards = Board::parse_all("1 6\n.o#o..\n").unwrap();
    let baselines = |race: Race| {
        let standings = race.budget(Duration::from_millis(5)).run(&boards).unwrap();
        assert!(standings.iter().all(|s| s.ratio_low <= s.ratio && s.ratio <= s.ratio_high));
        let own = standings.into_iter().filter(|s| [s.ratio_low, s.ratio_high] == [1.0; 2]);
        own.map(|standing| standing.engine).collect::<Vec<_>>()
    };
    let two = |other| Race::new(Limit::JUDGE).only(move |name| ["auto", other].contains(&name));
    assert_eq!(baselines(two("bitset")), ["bitset"]);
    assert_eq!(baselines(two("textbook")), ["auto"]);
    assert_eq!(baselines(two("bitset").baseline("cells/hash")), ["cells/hash"]);
    let unknown = race().baseline("best").run(&boards).unwrap_err();
    assert_eq!(unknown.to_string(), "no engine is named `best`");
}

/// Windows has only the time by the clock.
#[cfg(unix)]
#[test]
fn time_spent_off_the_processor_does_not_count() {
    #[derive(Default)]
    struct Sleepy(std::collections::HashSet<u32>);
    impl Visited for Sleepy {
        const NAME: &'static str = "sleepy";
        fn prepare(&mut self, _: u32) {
            std::thread::sleep(Duration::from_millis(10));
        }
        fn insert(&mut self, state: u32) -> bool {
            self.0.insert(state)
        }
        fn clear(&mut self) {
            self.0.clear();
        }
        fn bytes(&self) -> usize {
            0
        }
    }
    let race = race().visited::<Sleepy>().only(|name| name == "packed/sleepy");
    let standings = race.budget(Duration::ZERO).run(&Board::parse_all("oo").unwrap()).unwrap();
    assert!(standings[0].ns_per_board < 9e6, "{standings:?}");
}

#[test]
fn a_standing_counts_one_pass_of_the_work() {
    let standings = race().run(&Board::parse_all("1 6\n.o#o..\n").unwrap()).unwrap();
    let [Standing { expanded_per_board, state_bits, visited_bytes, .. }] = standings[..] else {
        panic!()
    };
    assert_eq!((expanded_per_board, state_bits, visited_bytes), (Some(3.0), Some(6), Some(8)));
}
