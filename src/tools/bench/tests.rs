use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use super::*;
use crate::board::{Board, Boards, Limit, Puzzle};
use crate::engine::search::encoding::Packed;
use crate::engine::search::queue::Ring;
use crate::engine::search::visited::Hashed;
use crate::system::error::ErrorKind;
use crate::testing::board;
use crate::tools::generate::Generator;
use crate::{Outcome, Solver};

/// Won in one move, so that nearly any entrant gets them right.
const EASY_MARBLES: &str = "#####/#RO.#/#B..#/#####";
const EASY_COINS: &str = "o./.o";

fn race() -> Race {
    Race::new(Limit::JUDGE).only(|_| false).budget(Duration::ZERO)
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
fn a_name_must_match_exactly_one_engine() {
    let ours = || Race::new(Limit::JUDGE);
    let cases = [
        (ours().engines(["bitset", "best"]), "no engine is named `best`"),
        (ours().baseline("best"), "no engine is named `best`"),
        (ours().only(|name| name == "best"), "there is no engine in the race: no name matched"),
        (ours().engines(["auto", "auto"]), "two engines are named `auto`"),
        (ours().pairing::<Packed, Hashed>(), "two engines are named `packed/hash`"),
        (ours().count(0), "a race needs a count of 1 or more"),
    ];
    for (race, message) in cases {
        let error = race.run(&[board(EASY_COINS)]).unwrap_err();
        assert_eq!((error.kind(), &*error.to_string()), (ErrorKind::Usage, message));
    }
}

#[test]
fn the_baseline_is_the_named_engine_or_bitset_or_the_first() {
    let baseline = |race: Race| {
        let (race, place) = race.checked().unwrap();
        race.engines[place].name.clone()
    };
    let two = |other| Race::new(Limit::JUDGE).engines(["auto", other]);
    assert_eq!(baseline(two("bitset")), "bitset");
    assert_eq!(baseline(two("textbook")), "auto");
    assert_eq!(baseline(two("bitset").baseline("cells/hash")), "cells/hash");
}

#[test]
fn a_standing_counts_one_pass_of_the_work() {
    let race = race().search::<Flawed<RIGHT>, Hashed, Ring>().baseline("bitset");
    let standings = race.run(&[board(".o#o..")]).unwrap();
    let Standing { expanded_per_board, state_bits, visited_bytes, .. } = standings[1];
    assert_eq!((expanded_per_board, state_bits, visited_bytes), (Some(3.0), Some(6), Some(8)));
    assert_eq!([standings[1].ratio_low, standings[1].ratio_high], [1.0; 2]);
    assert_eq!((&*standings[0].engine, standings[0].queue), ("flawed/hash/ring", Some("ring")));
}

#[test]
fn each_repeat_takes_other_boards_and_all_are_timed() {
    /// For each instance that was made, how often it solved each board.
    static SOLVED: Mutex<Vec<HashMap<Board, usize>>> = Mutex::new(Vec::new());
    #[derive(Default)]
    struct Counting(Solver, HashMap<Board, usize>);
    impl Solve for Counting {
        const NAME: &'static str = "counting";
        fn solve(&mut self, grid: Grid<'_>, _: Limit) -> Option<u32> {
            let board = Board::from_grid(grid);
            let outcome: Outcome = self.0.solve(&board);
            *self.1.entry(board).or_default() += 1;
            outcome.moves()
        }
    }
    impl Drop for Counting {
        fn drop(&mut self) {
            SOLVED.lock().unwrap().push(std::mem::take(&mut self.1));
        }
    }
    let boards: Vec<Board> = Generator::new(Puzzle::Marbles, 240).run().unwrap().iter().collect();
    race().solver::<Counting>().baseline("auto").count(240).run(&boards).unwrap();

    // The first two were for the awkward boards and for the speeds. With no time to spare, a
    // repeat solves its own boards twice, and any others once.
    let repeats = &SOLVED.lock().unwrap()[2..];
    let own = repeats.iter().flatten().filter(|&(_, &times)| times == 2);
    let own: Vec<&Board> = own.map(|(board, _)| board).collect();
    assert_eq!((repeats.len(), own.len()), (24, 240));
    assert_eq!(HashSet::<&Board>::from_iter(own), boards.iter().collect());
}

#[test]
fn a_count_pins_the_workload_of_read_and_drawn_boards_alike() {
    let run = |bench: Bench| bench.run().unwrap().remove(0);
    let bench = || Bench::new(race().baseline("bitset").count(30));
    let drawn = |seed| run(bench().random(Puzzle::Marbles, &[(10, 10)], &[0.25], seed).unwrap());

    // Every third board is one of the first 30 of seed 0.
    let first = Generator::new(Puzzle::Marbles, 30).run().unwrap();
    let padded = first.iter().flat_map(|kept| [kept, board(EASY_MARBLES), board(EASY_MARBLES)]);
    let read = run(bench().boards("padded", &padded.collect::<Boards>()));
    assert_eq!((read.boards, read.available, read.rows), (30, Some(90), Some(10)));
    assert_eq!(read.workload, drawn(0).workload);
    assert_ne!(read.workload, drawn(1).workload);
    assert!(read.caution.unwrap().starts_with("only 30 distinct boards"));
}

#[test]
fn a_budget_that_cuts_the_sample_short_is_told() {
    let boards: Vec<Board> = Generator::new(Puzzle::Marbles, 1500).run().unwrap().iter().collect();
    let standings = race().baseline("bitset").run(&boards).unwrap();
    assert!(report(&standings).contains("\ncaution: the time allowed only 6 of 1,500 boards"));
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
    assert_eq!(last.map(|last| (last.done, last.total)), Some((24, Some(24))));
    let stopped = race.run_with(&boards, |_| ControlFlow::Break(()));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Stopped);
}
