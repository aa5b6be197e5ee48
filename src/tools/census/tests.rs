use super::*;
use crate::board::Limit;
use crate::columns::Solver;
use crate::system::ErrorKind;
use crate::testing::*;

/// Returns the counts by answer, with no win at 0. It checks the hardest board too.
fn census(puzzle: Puzzle, rows: usize, cols: usize, shard: u64, shards: u64) -> Vec<u64> {
    let results = Census::new(puzzle, rows, cols).shard(shard, shards).run().unwrap();
    let mut counts = Vec::new();
    for (outcome, boards) in results.counts {
        counts.resize(outcome.moves().unwrap_or(0) as usize, 0);
        counts.push(boards);
    }
    let hardest: Vec<_> = results.hardest.iter().collect();
    let longest = answers(&mut *textbook(), &hardest, Limit::NONE).pop();
    assert_eq!(longest.map_or(0, |answer| answer.0) as usize, counts.len() - 1);
    counts
}

fn tally(answers: impl IntoIterator<Item = u32>, counts: &mut Vec<u64>) {
    for answer in answers {
        counts.resize(counts.len().max(answer as usize + 1), 0);
        counts[answer as usize] += 1;
    }
}

fn assert_census_counts_every_board(puzzle: Puzzle, rows: usize, cols: usize) {
    let mut solver = Solver::new(Limit::NONE);
    let mut counts = Vec::new();
    let mut boards = every_board(puzzle, rows, cols);
    loop {
        let outcomes = solver.solve_batch(&boards.by_ref().take(4096).collect::<Vec<_>>());
        if outcomes.is_empty() {
            return assert_eq!(census(puzzle, rows, cols, 0, 1), counts, "{puzzle} {rows}x{cols}");
        }
        tally(outcomes.into_iter().map(|outcome| outcome.moves().unwrap_or(0)), &mut counts);
    }
}

fn assert_censuses_up_to(puzzle: Puzzle, rows: usize, cols: usize) {
    let sizes = (1..=rows).flat_map(|rows| (1..=cols).map(move |cols| (rows, cols)));
    for (rows, cols) in sizes.filter(|&(rows, cols)| puzzle.has_room(rows, cols)) {
        assert_census_counts_every_board(puzzle, rows, cols);
    }
}

#[test]
fn a_census_equals_solving_every_board() {
    assert_censuses_up_to(Puzzle::Marbles, 6, 5);
    assert_censuses_up_to(Puzzle::Marbles, 3, 12);
    assert_census_counts_every_board(Puzzle::Marbles, 4, 7);
    assert_censuses_up_to(Puzzle::Coins, 4, 3);
    assert_census_counts_every_board(Puzzle::Coins, 4, 4);
}

#[test]
#[ignore = "takes minutes: run it with --release"]
fn a_census_equals_solving_every_board_up_to_marbles_6x6_and_coins_4x5() {
    assert_censuses_up_to(Puzzle::Marbles, 6, 6);
    assert_censuses_up_to(Puzzle::Coins, 4, 5);
}

#[test]
fn shards_add_up() {
    for (puzzle, rows, cols, shards) in
        [(Puzzle::Marbles, 6, 7, 7), (Puzzle::Marbles, 5, 4, 100), (Puzzle::Coins, 3, 4, 5)]
    {
        let parts: Vec<_> =
            (0..shards).map(|shard| census(puzzle, rows, cols, shard, shards)).collect();
        let whole = census(puzzle, rows, cols, 0, 1);
        let sum = |moves: usize| parts.iter().filter_map(|part| part.get(moves)).sum::<u64>();
        assert_eq!((0..whole.len()).map(sum).collect::<Vec<_>>(), whole);
    }
    assert_eq!(census(Puzzle::Marbles, 8, 10, 0, 1 << 62), [0]);
}

#[test]
fn the_hardest_board_is_that_of_the_first_shard_with_the_longest_answer() {
    let census = Census::new(Puzzle::Marbles, 6, 6);
    let whole = census.run().unwrap();
    let longest = |results: &CensusResults| results.counts.last().unwrap().0;
    let mut shards = (0..9).map(|shard| census.clone().shard(shard, 9).run().unwrap());
    assert_eq!(
        shards.find(|shard| longest(shard) == longest(&whole)).unwrap().hardest,
        whole.hardest
    );
}

#[test]
fn progress_rises_to_its_total_and_can_stop_the_largest_census() {
    for (puzzle, small, large) in
        [(Puzzle::Marbles, (6, 7), (8, 10)), (Puzzle::Coins, (4, 4), (6, 8))]
    {
        let mut heard = Vec::new();
        let results = Census::new(puzzle, small.0, small.1).shard(1, 2).run_with(|progress| {
            heard.push((progress.done, progress.total.unwrap()));
            ControlFlow::Continue(())
        });
        let (done, total) = heard[heard.len() - 1];
        assert!(results.is_ok() && heard.is_sorted() && done == total);

        let stopped = Census::new(puzzle, large.0, large.1).run_with(|_| ControlFlow::Break(()));
        assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Stopped);
    }
}

#[test]
fn bad_options_are_usage_errors_that_name_no_flag() {
    let census = Census::new(Puzzle::Marbles, 5, 5);
    let errors = [
        (Census::new(Puzzle::Marbles, 3, 4).run().err(), "no room"),
        (Census::new(Puzzle::Marbles, 9, 9).run().err(), "2^49 wall patterns"),
        (Census::new(Puzzle::Coins, usize::MAX, 2).run().err(), "64"),
        (census.clone().shard(3, 3).run().err(), "no shard 3 of 3"),
        (census.shard(0, 0).run().err(), "no shard 0 of 0"),
    ];
    for (error, words) in errors {
        let (kind, text) = error.map(|error| (error.kind(), error.to_string())).expect(words);
        assert!(kind == ErrorKind::Usage && text.contains(words) && !text.contains("--"), "{text}");
    }
}
