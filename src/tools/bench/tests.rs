use std::collections::{HashSet, VecDeque};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use super::*;
use crate::Solver;
use crate::board::{Board, Boards, Limit, Puzzle};
use crate::engine::search::encoding::Packed;
use crate::engine::search::queue::Ring;
use crate::engine::search::visited::Hashed;
use crate::system::ErrorKind;
use crate::testing::board;
use crate::tools::generate::Generator;

/// Won in one move, so that nearly any entrant gets them right.
const EASY_MARBLES: &str = "#####/#RO.#/#B..#/#####";
const EASY_COINS: &str = "o./.o";

fn race() -> Race {
    Race::new(Limit::JUDGE).engines([""; 0]).budget(Duration::ZERO)
}

/// Returns some standing, for a test to change.
pub(super) fn standing() -> Standing {
    race().baseline("auto").run(&[board(EASY_COINS)]).unwrap().remove(0)
}

fn failure(race: Race, rows: &str) -> String {
    race.run(&[board(rows)]).unwrap_err().to_string()
}

const RIGHT: u8 = 0;
const FORGETS_WHICH_IS_RED: u8 = 1;
const HAS_FIVE_BITS: u8 = 2;
const HAS_NO_MERGED_COINS: u8 = 3;
const PASSES_ITS_BOUND: u8 = 4;
const HAS_A_HUGE_BOUND: u8 = 5;

/// Six bits for each coordinate, but for its flaw.
#[derive(Default)]
struct Flawed<const FLAW: u8>;

impl<const FLAW: u8> Encoding for Flawed<FLAW> {
    const NAME: &'static str = "flawed";
    fn prepare(&mut self, _: Grid<'_>) -> u32 {
        match FLAW {
            PASSES_ITS_BOUND => 1 << 23,
            HAS_A_HUGE_BOUND => u32::MAX,
            _ => 1 << 24,
        }
    }
    fn encode(&self, mut position: Position) -> u32 {
        assert!(FLAW != HAS_NO_MERGED_COINS || position[0] != position[1], "one cell");
        if FLAW == FORGETS_WHICH_IS_RED {
            position.sort();
        }
        let mask = if FLAW == HAS_FIVE_BITS { 31 } else { 63 };
        let coordinates = position.into_iter().flat_map(|cell| [cell.row, cell.col]);
        coordinates.fold(0, |state, coordinate| state << 6 | u32::from(coordinate & mask))
    }
    fn decode(&self, state: u32) -> Position {
        [state >> 12, state].map(|bits| Cell { row: (bits >> 6 & 63) as u8, col: bits as u8 & 63 })
    }
}

fn flawed<const FLAW: u8>() -> Race {
    race().pairing::<Flawed<FLAW>, Hashed>()
}

/// Takes states that agree in their low 16 bits for one.
#[derive(Default)]
struct Lossy(HashSet<u16>);

impl Visited for Lossy {
    const NAME: &'static str = "lossy";
    fn prepare(&mut self, _: u32) {}
    fn insert(&mut self, state: u32) -> bool {
        self.0.insert(state as u16)
    }
    fn clear(&mut self) {
        self.0.clear();
    }
    fn bytes(&self) -> usize {
        0
    }
}

/// Drops what does not fit.
#[derive(Default)]
struct Short(VecDeque<u32>);

impl Queue for Short {
    const NAME: &'static str = "short";
    fn push(&mut self, entry: u32) {
        self.0.extend((self.0.len() < 64).then_some(entry));
    }
    fn pop(&mut self) -> Option<u32> {
        self.0.pop_front()
    }
    fn len(&self) -> usize {
        self.0.len()
    }
}

/// Looks one move too far.
#[derive(Default)]
struct PastTheLimit;

impl Solve for PastTheLimit {
    const NAME: &'static str = "past";
    fn solve(&mut self, grid: Grid<'_>, limit: Limit) -> Option<u32> {
        Solver::new(Limit::moves(limit.get()? + 1)).solve(&Board::from_grid(grid)).moves()
    }
}

#[test]
fn the_awkward_boards_catch_what_easy_ones_miss() {
    let wrong = [
        (flawed::<FORGETS_WHICH_IS_RED>(), "flawed/hash", EASY_MARBLES),
        (flawed::<HAS_FIVE_BITS>(), "flawed/hash", EASY_MARBLES),
        (flawed::<HAS_FIVE_BITS>(), "flawed/hash", EASY_COINS),
        (race().pairing::<Packed, Lossy>(), "packed/lossy", EASY_MARBLES),
        (race().queue::<Short>(), "packed/bitset/short", EASY_MARBLES),
        (race().queue::<Short>(), "packed/bitset/short", EASY_COINS),
        (race().solver::<PastTheLimit>(), "past", EASY_MARBLES),
        (race().solver::<PastTheLimit>(), "past", EASY_COINS),
    ];
    for (race, name, easy) in wrong {
        let error = failure(race, easy);
        let (cause, shown) = error.split_once('\n').unwrap();
        assert!(cause.starts_with(&format!("the engine `{name}` ")), "{error}");
        assert_eq!(board(shown).puzzle(), board(easy).puzzle());
    }
    // Coins are alike, so for them the order does not matter.
    assert!(flawed::<FORGETS_WHICH_IS_RED>().run(&[board(EASY_COINS)]).is_ok());
}

#[test]
fn a_panic_or_a_broken_bound_is_an_error_with_the_name() {
    let error = failure(flawed::<HAS_NO_MERGED_COINS>(), EASY_COINS);
    assert!(error.starts_with("the engine `flawed/hash` panicked (one cell) with"), "{error}");
    for race in [flawed::<PASSES_ITS_BOUND>(), flawed::<HAS_A_HUGE_BOUND>()] {
        let error = failure(race, EASY_COINS);
        assert!(error.starts_with("the engine `flawed/hash` panicked (the encoding"), "{error}");
    }
}

/// Right, but for one board that is not among the awkward ones.
#[derive(Default)]
struct Slips<const PANICS: bool>(Solver);

impl<const PANICS: bool> Solve for Slips<PANICS> {
    const NAME: &'static str = "slips";
    fn solve(&mut self, grid: Grid<'_>, _: Limit) -> Option<u32> {
        match Board::from_grid(grid) {
            other if other != board("#.#.#o..o.#.#.#") => self.0.solve(&other).moves(),
            _ if PANICS => panic!("oh"),
            _ => Some(7),
        }
    }
}

#[test]
fn the_error_shows_the_very_board_among_those_of_the_race() {
    let mut boards = vec![board(EASY_COINS); 99];
    boards[41] = board("#.#.#o..o.#.#.#");
    let error = |race: Race| race.count(99).run(&boards).unwrap_err().to_string();
    let place = "with limit 10 on\n1 15\n#.#.#o..o.#.#.#";
    assert_eq!(
        error(race().solver::<Slips<false>>()),
        format!("the engine `slips` says 7 where the rules say -1, {place}")
    );
    assert_eq!(
        error(race().solver::<Slips<true>>()),
        format!("the engine `slips` panicked (oh) {place}")
    );
}

#[test]
fn a_name_must_match_an_engine_and_no_two_engines_share_one() {
    let ours = || Race::new(Limit::JUDGE);
    let cases = [
        (ours().engines(["bitset", "best"]), "no such engine: `best`"),
        (ours().engines(["best/*"]), "no such engine: `best/*`"),
        (ours().baseline("best"), "no such engine: `best`"),
        (race(), "there is no engine in the race"),
        (ours().pairing::<Packed, Hashed>(), "two engines are named `packed/hash`"),
        (ours().count(0), "a race needs a count of 1 or more"),
    ];
    for (race, message) in cases {
        let error = race.run(&[board(EASY_COINS)]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Usage);
        assert!(error.to_string().starts_with(message), "{error}");
    }
}

#[test]
fn the_baseline_is_the_named_engine_or_bitset_or_the_first() {
    let baseline = |race: Race| {
        let race = race.checked().unwrap();
        let (engines, index) = race.entrants(&Puzzle::ALL);
        engines[index].name.clone()
    };
    let two = |other| Race::new(Limit::JUDGE).engines(["auto", other]);
    assert_eq!(baseline(two("bitset")), "bitset");
    assert_eq!(baseline(two("textbook")), "auto");
    assert_eq!(baseline(two("bitset").baseline("cells/hash")), "cells/hash");
}

fn entrants(race: Race, puzzle: Puzzle) -> Vec<String> {
    race.entrants(&[puzzle]).0.iter().map(|engine| engine.name.clone()).collect()
}

#[test]
fn each_distinct_engine_runs_once_unless_they_are_named() {
    let ours = || Race::new(Limit::JUDGE);
    let left_out = |race, puzzle| {
        let names = entrants(race, puzzle);
        let all = entrants(ours().engines(["*"]), puzzle);
        all.into_iter().filter(|name| !names.contains(name)).collect::<Vec<_>>()
    };
    assert_eq!(left_out(ours(), Puzzle::Marbles), ["packed/bitset"]);
    assert_eq!(left_out(ours(), Puzzle::Coins), ["packed/bitset", "bounded", "runs"]);
    assert_eq!(left_out(ours().baseline("packed/bitset"), Puzzle::Marbles), ["bitset"]);
    assert_eq!(
        left_out(ours().baseline("runs"), Puzzle::Coins),
        ["auto", "packed/bitset", "bounded"]
    );
}

#[test]
fn a_star_stands_for_any_text_and_an_engine_is_entered_once() {
    let named = |names: &[&str]| entrants(Race::new(Limit::JUDGE).engines(names), Puzzle::Coins);
    assert_eq!(
        named(&["d*/b*s*", "dense/bytes", "*ls"]),
        ["dense/bitset", "dense/bytes", "packed/bitset/levels"]
    );
    assert_eq!([named(&["packed/*"]).len(), named(&["*/probe"]).len()], [7, 4]);
    assert_eq!(named(&["auto", "*auto*"]), ["auto"]);
}

#[test]
fn a_standing_counts_one_pass_of_the_work() {
    let race = race().search::<Flawed<RIGHT>, Hashed, Ring>().baseline("bitset");
    let standings = race.run(&[board(".o#o..")]).unwrap();
    let Standing { expanded_per_board, state_bits, visited_bytes, .. } = standings[1];
    assert_eq!((expanded_per_board, state_bits, visited_bytes), (Some(3.0), Some(6), Some(8)));
    assert_eq!(standings[1].ns_per_state, Some(standings[1].ns_per_board / 3.0));
    assert_eq!(standings[1].touched_bytes, Some(64.0));
    assert_eq!([standings[1].ratio_low, standings[1].ratio_high], [1.0; 2]);
    assert_eq!((&*standings[0].engine, standings[0].queue), ("flawed/hash/ring", Some("ring")));
}

#[test]
fn a_table_that_does_not_count_its_cache_lines_leaves_the_column_empty() {
    #[derive(Default)]
    struct Plain(HashSet<u32>);
    impl Visited for Plain {
        const NAME: &'static str = "plain";
        fn prepare(&mut self, _: u32) {}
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
    let standings = race().pairing::<Packed, Plain>().run(&[board(".o#o..")]).unwrap();
    assert_eq!((standings[0].expanded_per_board, standings[0].touched_bytes), (Some(3.0), None));
}

#[test]
fn with_a_count_every_engine_solves_every_board_however_slow_it_is() {
    static SOLVED: Mutex<Vec<Board>> = Mutex::new(Vec::new());
    #[derive(Default)]
    struct Recording(Solver);
    impl Solve for Recording {
        const NAME: &'static str = "recording";
        fn solve(&mut self, grid: Grid<'_>, _: Limit) -> Option<u32> {
            SOLVED.lock().unwrap().push(Board::from_grid(grid));
            self.0.solve(&Board::from_grid(grid)).moves()
        }
    }
    let boards: Vec<Board> = Generator::new(Puzzle::Marbles, 240).run().unwrap().iter().collect();
    let race = race().solver::<Recording>().baseline("auto");
    let standings = race.clone().count(240).run(&boards).unwrap();
    let solved: HashSet<Board> = SOLVED.lock().unwrap().drain(..).collect();
    assert!(boards.iter().all(|board| solved.contains(board)));
    assert_eq!([standings[0].boards, standings[1].boards], [240; 2]);

    // With no count and no time, each engine takes only the turns that an interval needs.
    let standings = race.run(&boards).unwrap();
    assert_eq!([standings[0].boards, standings[1].boards], [6; 2]);
    assert!(report(&standings).contains("too slow to time the 4,000 boards"));
}

fn workload(bench: Bench) -> String {
    bench.run().unwrap().remove(0).workload
}

#[test]
fn a_files_boards_are_those_of_a_random_sample() {
    // A stride of three would meet only the easy boards.
    let drawn = Generator::new(Puzzle::Marbles, 45).run().unwrap();
    let boards: Boards =
        drawn.iter().flat_map(|own| [board(EASY_MARBLES), own.clone(), own]).collect();
    let bench = || Bench::new(race().baseline("bitset").count(45));
    let read = bench().boards("all", &boards).run().unwrap().remove(0);
    assert_eq!((read.boards, read.available, read.rows), (45, Some(135), None));
    assert_eq!(read.workload, workload(bench().boards("sample", &boards.sample(45, 0))));
}

#[test]
fn drawn_boards_are_the_generators_with_its_default_seed_or_a_named_one() {
    let bench = || Bench::new(race().baseline("bitset").count(30));
    let drawn = |seed| workload(bench().random(Puzzle::Coins, &[(6, 6)], &[0.1], seed).unwrap());
    let read = |generator: Generator| workload(bench().boards("", &generator.run().unwrap()));
    let generator = Generator::new(Puzzle::Coins, 30).size("6x6".parse().unwrap());
    let generator = generator.walls("0.1".parse().unwrap());
    assert_eq!(drawn(None), read(generator.clone()));
    assert_eq!(drawn(Some(0)), read(generator.seed(0)));
    assert_ne!(drawn(None), drawn(Some(0)));
}

#[test]
fn with_no_count_a_race_takes_boards_until_enough_are_distinct() {
    let drawn = Generator::new(Puzzle::Marbles, 5000).run().unwrap();
    let twice: Boards = drawn.iter().chain(drawn.iter()).collect();
    let with = |race: Race, boards| workload(Bench::new(race.baseline("auto")).boards("", boards));
    assert_eq!(with(race(), &drawn), with(race().count(4096), &drawn));
    assert_eq!(with(race(), &twice), with(race().count(8192), &twice));
}

#[test]
fn progress_reaches_its_total_and_can_stop_a_race() {
    let race = race().baseline("bitset");
    let boards = [board(EASY_COINS)];
    let mut last = None;
    let remember = |progress| {
        last = Some(progress);
        ControlFlow::Continue(())
    };
    race.run_with(&boards, remember).unwrap();
    assert_eq!(last.map(|last| (last.done, last.total)), Some((100, Some(100))));
    let stopped = race.run_with(&boards, |_| ControlFlow::Break(()));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Stopped);
}
