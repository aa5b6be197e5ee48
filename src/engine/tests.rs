//! Every engine and back end, held to the plain rules.

use std::collections::{HashMap, HashSet};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::{Engine, EngineSpec};
use crate::board::rules::{Turn, play};
use crate::board::{Answer, Block, Board, BoardInfo, Cell, Limit, Move, Position, Puzzle, Stats};
use crate::columns::Solver;
use crate::system::Simd;
use crate::testing::*;
use crate::tools::generate::Generator;

/// Builds the wanted engines. One with kernels comes once for each back end.
fn engines(wanted: impl Fn(&EngineSpec) -> bool) -> Vec<(String, Box<dyn Engine>)> {
    let mut engines = Vec::new();
    for spec in EngineSpec::all().into_iter().filter(wanted) {
        for simd in
            Simd::available().filter(|&simd| spec.vectorized || simd.name() == Simd::best().name())
        {
            engines.push((format!("{} ({})", spec.name, simd.name()), (spec.build)(simd)));
        }
    }
    engines
}

#[track_caller]
fn assert_agree(engines: &mut [(String, Box<dyn Engine>)], boards: &[Board], limit: Limit) {
    let right = paths(&mut *textbook(), boards, limit);
    for (name, engine) in engines {
        let found = answers(&mut **engine, boards, limit);
        for ((board, right), answer) in boards.iter().zip(&right).zip(found) {
            assert_eq!(answer, right.0, "{name}, {limit:?}, on\n{board}");
        }
        // The other engines find only answers.
        if ["auto", "bounded", "runs"].iter().any(|kernels| name.starts_with(kernels)) {
            for ((board, right), found) in
                boards.iter().zip(&right).zip(paths(&mut **engine, boards, limit))
            {
                assert_eq!(&found, right, "{name}, {limit:?}, on\n{board}");
            }
        }
    }
}

/// The answer and the path within ten moves, once every engine has agreed on them.
#[track_caller]
fn solved(rows: &str) -> (u32, String) {
    let boards = [board(rows)];
    assert_agree(&mut engines(|_| true), &boards, Limit::JUDGE);
    let (answer, path) = paths(&mut *textbook(), &boards, Limit::JUDGE).remove(0);
    (answer.0, path)
}

const NO_WIN: (u32, String) = (0, String::new());

/// What the processor itself says that it has, the best last.
fn detected() -> Vec<&'static str> {
    #[cfg(target_arch = "x86_64")]
    let vectors = [
        ("avx2", is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2")),
        ("avx512", is_x86_feature_detected!("avx512vl") && is_x86_feature_detected!("avx512vbmi2")),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let vectors = [("neon", cfg!(target_arch = "aarch64"))];
    ["off"].into_iter().chain(vectors.into_iter().filter(|set| set.1).map(|set| set.0)).collect()
}

#[test]
fn the_back_ends_are_those_of_the_processor() {
    let here = detected();
    let skipped: Vec<_> =
        ["avx512", "avx2", "neon"].into_iter().filter(|name| !here.contains(name)).collect();
    // Past the harness's capture, so that it shows in a run that passes.
    let note = format!("back ends tested: {here:?}; skipped: {skipped:?}\n");
    std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
    assert_eq!(Simd::available().map(Simd::name).collect::<Vec<_>>(), here);
    assert_eq!(Some(&Simd::best().name()), here.last());
    for name in ["off", "avx2", "neon"] {
        assert_eq!(Simd::capped(name).map(Simd::name), here.contains(&name).then_some(name));
    }
}

#[test]
fn both_marbles_in_the_hole_in_one_tilt_lose() {
    assert_eq!(solved("#######/#B.R.O#/#######"), NO_WIN);
    assert_eq!(solved("#######/#R.B.O#/#######"), NO_WIN);
    assert_eq!(solved("#######/#R.O.B#/#######"), (1, "R".into()));
}

#[test]
fn the_leading_marble_rolls_first() {
    // Only the marble that trails stops over the hole.
    assert_eq!(solved("######/#RB..#/###O##/######"), (2, "RD".into()));
    assert_eq!(solved("######/#BR..#/###O##/######"), NO_WIN);
    assert_eq!(solved("######/#..BR#/##O###/######"), (2, "LD".into()));
}

#[test]
fn a_win_in_exactly_ten_counts_and_one_in_eleven_does_not() {
    let stairs = "#########/#R.####B#/##..#####/###..####/####..###/#####..##/######O##/#########";
    assert_eq!(solved(stairs), (10, "RDRDRDRDRD".into()));
    let longer = stairs.replace("######O##", "######.O#");
    assert_eq!(solved(&longer), NO_WIN);
    assert_eq!(Solver::new(Limit::moves(11)).solve(&board(&longer)).moves(), Some(11));

    let corridor =
        |length: usize| format!("{0}/#o#o{1}/{0}", "#".repeat(length + 3), ".".repeat(length - 1));
    assert_eq!(solved(&corridor(10)), (10, "R".repeat(10)));
    assert_eq!(solved(&corridor(11)), NO_WIN);
}

#[test]
fn merged_coins_never_part() {
    assert_eq!(solved("#####/#o.o#/##.##"), (3, "LDD".into()));
    // The only way out is through one cell, where they meet.
    assert_eq!(solved("###/#o#/#o#/###"), NO_WIN);
    let merged = [Cell::at(0, 1); 2];
    assert_eq!(
        play(board("#oo").grid(), [merged[0], Cell::at(0, 2)], Move::Left),
        Turn::Moved(merged)
    );
    assert_eq!(play(board("#oo").grid(), merged, Move::Up), Turn::Lost);
}

#[test]
fn both_coins_falling_loses() {
    assert_eq!(solved("#o#o#/#####"), NO_WIN);
    assert_eq!(solved("#o#o#/#.###/#####"), (2, "DU".into()));
}

#[test]
fn one_row_boards_fall_on_both_long_sides() {
    assert_eq!(solved("oo"), (1, "L".into()));
    assert_eq!(solved("#oo#"), NO_WIN);
    assert_eq!(solved("#o..o.."), (3, "RRR".into()));
    assert_eq!(solved("#/o/o/."), (2, "DD".into()));
}

#[test]
fn the_smallest_sizes_exhaustively() {
    let sizes = [
        (Puzzle::Marbles, [(3, 8), (7, 3), (4, 5), (5, 5)]),
        (Puzzle::Coins, [(1, 7), (6, 1), (2, 4), (3, 3)]),
    ];
    let mut engines = engines(|spec| spec.name != "textbook");
    for (puzzle, sizes) in sizes {
        for (rows, cols) in sizes {
            assert_agree(
                &mut engines,
                &every_board(puzzle, rows, cols).collect::<Vec<_>>(),
                Limit::NONE,
            );
        }
    }
}

/// Covers each size at which a kernel changes its layout, and both line ends.
#[test]
fn every_width_and_line_end() {
    let mut runner = TestRunner::new(seeded(1));
    let mut engines = engines(|spec| spec.vectorized);
    for puzzle in Puzzle::ALL {
        let sizes = (5..=64).flat_map(|side| [(side, side), (5, side), (side, 5), (32, side)]);
        let mut boards = Vec::new();
        for (rows, cols) in sizes {
            boards.push(sized(puzzle, Just((rows, cols))).new_tree(&mut runner).unwrap().current());
        }
        let right = answers(&mut *textbook(), &boards, Limit::JUDGE);
        for (name, engine) in &mut engines {
            assert_eq!(answers(&mut **engine, &boards, Limit::JUDGE), right, "{name}");
            let mut found = vec![Answer::INVALID; boards.len()];
            engine.solve(&with_crlf(&boards), Limit::JUDGE, &mut found, None);
            assert_eq!(found, right, "{name}, CRLF");
        }
    }
}

/// Whole blocks are what the planes take. The sizes lie on both sides of each change of layout, and
/// the limits on both sides of each change of method. Each set ends with a partial block, and
/// each engine goes on to the next set with what the last one left in its buffers.
#[test]
fn blocks_of_one_size_and_of_mixed_sizes() {
    let mut engines = engines(|spec| spec.name == "auto" || spec.name == "bounded");
    let marbles = [
        "3x9",
        "12",
        "16",
        "17x5",
        "25",
        "9x26",
        "32",
        "33x12",
        "64x9",
        "9x64",
        "3..25x5..25",
        "20..40x4..36",
    ];
    let coins =
        ["1x64", "64x1", "2", "10", "20", "31x8", "7x32", "5x33", "1..12x2..12", "1..6x2..64"];
    let limits = [1, 2, 3, 4, 5, 6, 10, 11, 12, 13, 16, 17, 33].map(Limit::moves);
    let mut limits = limits.into_iter().chain([Limit::NONE]).cycle();
    let mut counts = [64, 63, 300, 77, 256].into_iter().cycle();
    for (puzzle, sizes) in [(Puzzle::Marbles, &marbles[..]), (Puzzle::Coins, &coins[..])] {
        for size in sizes {
            let generator =
                Generator::new(puzzle, counts.next().unwrap()).size(size.parse().unwrap());
            let boards: Vec<_> = generator.run().unwrap().iter().collect();
            for limit in limits.by_ref().take(3).chain([Limit::JUDGE]) {
                assert_agree(&mut engines, &boards, limit);
            }
        }
    }
}

/// On boards this large the bound keeps only its top levels, and coins get planes only for a low
/// limit.
#[test]
fn whole_blocks_of_the_largest_boards() {
    let mut engines = engines(|spec| spec.name == "auto");
    for (puzzle, size, count) in [(Puzzle::Marbles, "64", 256), (Puzzle::Coins, "41x40", 64)] {
        let generator = Generator::new(puzzle, count).size(size.parse().unwrap());
        let boards: Vec<_> = generator.run().unwrap().iter().collect();
        for limit in [12, 13].map(Limit::moves) {
            assert_agree(&mut engines, &boards, limit);
        }
    }
}

/// Each board needs more levels than a block's flood makes, or more moves than `large` will try.
#[test]
fn boards_that_outlast_the_planes_are_finished_alone() {
    let corridor = |length: usize| {
        let walls = "#".repeat(40 - length);
        board(&format!("{0}/#o{walls}o{1}/{0}", "#".repeat(42), ".".repeat(length - 1)))
    };
    let stairs = |steps: usize| {
        let row = |step: usize| format!("{0}..{1}/", "#".repeat(step + 1), "#".repeat(39 - step));
        let rows: String = (1..steps).map(row).collect();
        let last = row(steps).replace("..", "O#");
        board(&format!("{0}/#R.{1}B#/{rows}{last}{0}", "#".repeat(42), "#".repeat(37)))
    };
    let boards: Vec<_> =
        (0..256).map(|at| corridor(30 + at % 6)).chain((3..12).map(stairs)).collect();
    for limit in [Limit::moves(16), Limit::moves(32), Limit::moves(33), Limit::NONE] {
        assert_agree(&mut engines(|spec| spec.name == "auto"), &boards, limit);
    }
}

#[test]
fn both_puzzles_share_a_block() {
    let draw =
        |puzzle, size: &str| Generator::new(puzzle, 100).size(size.parse().unwrap()).run().unwrap();
    let (marbles, coins) =
        (draw(Puzzle::Marbles, "8..14x8..14"), draw(Puzzle::Coins, "2..18x2..9"));
    let boards: Vec<_> = marbles.iter().zip(coins.iter()).flat_map(<[Board; 2]>::from).collect();
    for limit in [Limit::JUDGE, Limit::NONE] {
        assert_agree(&mut engines(|spec| spec.vectorized), &boards, limit);
    }
}

/// Deep searches are where `large` goes without its bound, and where `runs` guesses and searches
/// from behind. With a quarter walls, a third of these boards need blue's help or have no win.
#[test]
fn deep_searches_of_larger_marbles_boards() {
    let mut engines = engines(|spec| spec.name == "auto");
    for (sizes, count) in [("11..18x11..18", 1000), ("19..30x19..30", 400), ("40..64x30..40", 60)] {
        let generator = Generator::new(Puzzle::Marbles, count).size(sizes.parse().unwrap());
        let boards: Vec<_> = generator.run().unwrap().iter().collect();
        assert_agree(&mut engines, &boards, Limit::NONE);
        assert_agree(&mut engines, &boards, Limit::moves(19));
    }
}

/// A board beside a copy of itself keeps its coins tied, until one changed wall parts them.
#[test]
fn long_ties_get_their_first_path() {
    let halves = Generator::new(Puzzle::Coins, 1500).size("9x7".parse().unwrap());
    let twin = |(number, half): (usize, Board)| {
        let half = half.to_string().replacen('o', ".", 1);
        let mut rows: Vec<_> = half.lines().skip(1).map(|row| format!("#{row}#{row}#")).collect();
        let at = 1 + number % 7;
        if rows[number % 9][at..].starts_with('.') {
            rows[number % 9].replace_range(at..=at, "#");
        }
        board(&format!("{}/{}", "#".repeat(17), rows.join("/")))
    };
    let boards: Vec<_> = halves.run().unwrap().iter().enumerate().map(twin).collect();
    assert_agree(&mut engines(|spec| spec.name == "auto"), &boards, Limit::NONE);
}

/// Packs boards as the strict reader packs text with CRLF line ends, with two bits after each row.
fn with_crlf(boards: &[Board]) -> Block {
    let mut block = Block::new();
    for grid in boards.iter().map(Board::grid) {
        let stride = grid.cols() + 2;
        let words = block.vacancy();
        words.fill(0);
        for bit in 0..grid.rows() * stride {
            let cell = Cell::at(bit / stride, bit % stride);
            words[bit / 64] |= u64::from(!grid.contains(cell) || grid.is_wall(cell)) << (bit % 64);
        }
        block.stage(BoardInfo { stride: stride as u8, ..*grid.info });
        block.commit();
    }
    block
}

#[test]
fn a_search_that_outgrows_the_ring_leaves_a_clean_table() {
    // Two coins in one room with no way out reach every pair of its cells.
    let row = |inside: &str| format!("#{inside:.<14}#/");
    let room =
        format!("{0}/{1}{2}{3}{0}", "#".repeat(16), row("o.#"), row("...#").repeat(12), row("o"));
    let open = room.replacen("################", "#######.########", 1);
    assert_agree(&mut engines(|_| true), &[board(&room), board(&open), board(&room)], Limit::NONE);
}

/// Counts by the plain rules: a flood for the states, and every string of moves for the solutions.
fn stats_by_the_rules(board: &Board, limit: Limit) -> Stats {
    let grid = board.grid();
    let key = |[a, b]: Position| {
        if grid.puzzle() == Puzzle::Coins { [a.min(b), a.max(b)] } else { [a, b] }
    };
    let mut seen = HashSet::from([key(grid.start())]);
    let mut stack = vec![grid.start()];
    while let Some(position) = stack.pop() {
        for direction in Move::ALL {
            if let Turn::Moved(next) = play(grid, position, direction) {
                stack.extend(seen.insert(key(next)).then_some(next));
            }
        }
    }
    let moves = answers(&mut *textbook(), std::slice::from_ref(board), limit)[0].0;
    let mut strings = HashMap::from([(grid.start(), 1i64)]);
    let mut solutions = 0i64;
    for _ in 0..moves {
        for (position, count) in std::mem::take(&mut strings) {
            for direction in Move::ALL {
                let total = match play(grid, position, direction) {
                    Turn::Moved(next) => strings.entry(next).or_default(),
                    Turn::Won => &mut solutions,
                    Turn::Lost => continue,
                };
                *total = total.saturating_add(count);
            }
        }
    }
    Stats { states: seen.len() as i64, solutions }
}

#[test]
fn solutions_stop_at_the_largest_count() {
    // A free coin crosses a room from corner to corner: more than 2^63 ways.
    let mut rows = vec![format!("#{}#", ".".repeat(38)); 42];
    rows[0] = "#".repeat(40);
    rows[2] = "#".repeat(40);
    rows[41] = format!("{}.#", "#".repeat(38));
    rows[1] = format!("#o{}", "#".repeat(38));
    rows[3] = format!("#o{}#", ".".repeat(37));
    let stats = Solver::new(Limit::NONE).stats(&board(&rows.join("/")));
    assert_eq!(stats, Stats { states: 38 * 38 + 1, solutions: i64::MAX });
}

/// Coins boards are kept to those whose every state the plain rules can visit in a moment.
fn countable_boards() -> impl Strategy<Value = Board> {
    let thin =
        boards_of(Puzzle::Coins, 64).prop_filter("thin", |board| board.rows() * board.cols() < 400);
    prop_oneof![
        12 => boards_of(Puzzle::Marbles, 10),
        2 => boards_of(Puzzle::Marbles, 24),
        12 => boards_of(Puzzle::Coins, 9),
        1 => thin,
    ]
}

#[test]
fn coins_are_counted_on_the_widest_board() {
    let wide = board(&format!("{0:.<63}#/#{0:#<31}{1:.<32}/{1:.<64}", "o", "."));
    let stats = Solver::new(Limit::NONE).stats(&wide);
    assert_eq!(stats, stats_by_the_rules(&wide, Limit::NONE));
}

fn limits() -> impl Strategy<Value = Limit> {
    prop_oneof![1 => Just(Limit::JUDGE), 1 => Just(Limit::NONE), 3 => (0..20u64).prop_map(Limit::moves)]
}

/// Without a limit, the plain rules take seconds on a large coins board that cannot be won.
fn affordable(mut boards: Vec<Board>, limit: Limit) -> Vec<Board> {
    boards.retain(|board| {
        limit != Limit::NONE
            || board.puzzle() == Puzzle::Marbles
            || board.rows() * board.cols() < 800
    });
    boards
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_kernels_follow_the_rules(boards in vec(any_board(), 0..900), limit in limits()) {
        assert_agree(&mut engines(|spec| spec.vectorized), &affordable(boards, limit), limit);
    }

    #[test]
    fn every_pairing_follows_the_rules(boards in vec(any_board(), 0..60), limit in limits()) {
        assert_agree(&mut engines(|spec| spec.parts.is_some()), &affordable(boards, limit), limit);
    }

    #[test]
    fn stats_follow_the_rules(boards in vec(countable_boards(), 0..30), limit in limits()) {
        let right: Vec<_> = boards.iter().map(|board| stats_by_the_rules(board, limit)).collect();
        for simd in Simd::available() {
            // Twice, since what one block leaves behind must not count in the next.
            let mut counter = super::Auto::new(simd);
            let stats = [(); 2].map(|()| counter.count(&Block::of(&boards), limit)).concat();
            prop_assert_eq!(stats, right.repeat(2), "{}", simd.name());
        }
    }

    #[test]
    fn the_solver_is_right_in_batches_and_one_by_one(boards in vec(any_board(), 0..300)) {
        let mut solver = Solver::default();
        let right = paths(&mut *textbook(), &boards, Limit::JUDGE);
        for ((board, outcome), right) in boards.iter().zip(solver.solve_batch(&boards)).zip(right) {
            let path: String = solver.path(board).iter().flatten().map(Move::to_string).collect();
            prop_assert_eq!(solver.solve(board), outcome);
            prop_assert_eq!((Answer(outcome.moves().unwrap_or(0)), path), right);
        }
    }
}
