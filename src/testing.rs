//! What the unit tests share: seeded random boards, and the reference answers.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::board::{Answer, Block, Board, Cell, Limit, Puzzle, Texts, UnpackedBoard};
use crate::engine::{Engine, EngineSpec};
use crate::system::Simd;

/// Configures a property test to try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(13460),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn board(rows: &str) -> Board {
    rows.parse().unwrap()
}

/// Draws boards of this puzzle up to `most` a side.
pub fn boards_of(puzzle: Puzzle, most: usize) -> impl Strategy<Value = Board> {
    let side = 1 + 2 * puzzle.border()..=most;
    let size =
        (side.clone(), side).prop_filter("room", move |&(rows, cols)| puzzle.has_room(rows, cols));
    sized(puzzle, size)
}

/// Draws boards of these rows and columns. Some coins boards are mirrored, which ties the coins.
pub fn sized(
    puzzle: Puzzle,
    size: impl Strategy<Value = (usize, usize)>,
) -> impl Strategy<Value = Board> {
    size.prop_perturb(move |(rows, cols), mut random| {
        let mut unpacked = UnpackedBoard::new(puzzle, rows, cols);
        let mut cells = puzzle.inner_cells(rows, cols);
        let density = random.next_u32() % 55;
        cells.iter().for_each(|&cell| unpacked.set_wall(cell, random.next_u32() % 100 < density));
        for piece in 0..puzzle.pieces().len() {
            unpacked.pieces[piece] = cells.swap_remove(random.next_u32() as usize % cells.len());
        }
        let mirror = |cell: Cell| Cell { col: cols as u8 - 1 - cell.col, ..cell };
        if puzzle == Puzzle::Coins
            && random.next_u32() % 3 == 0
            && mirror(unpacked.pieces[0]) != unpacked.pieces[0]
        {
            unpacked.pieces[1] = mirror(unpacked.pieces[0]);
            for cell in puzzle.inner_cells(rows, cols) {
                unpacked.set_wall(mirror(cell), unpacked.is_wall(cell));
            }
        }
        for piece in 0..puzzle.pieces().len() {
            unpacked.set_wall(unpacked.pieces[piece], false);
        }
        Board::from_unpacked(&unpacked)
    })
}

/// Draws boards that are mostly of the judges' sizes, some just past a kernel's, and some of any.
pub fn any_board() -> impl Strategy<Value = Board> {
    prop_oneof![
        20 => boards_of(Puzzle::Marbles, 10),
        12 => boards_of(Puzzle::Coins, 20),
        4 => boards_of(Puzzle::Marbles, 18),
        3 => boards_of(Puzzle::Coins, 34),
        1 => boards_of(Puzzle::Marbles, 64),
        1 => boards_of(Puzzle::Coins, 64),
    ]
}

/// Lists every valid board of one size.
pub fn every_board(puzzle: Puzzle, rows: usize, cols: usize) -> impl Iterator<Item = Board> {
    let cells = puzzle.inner_cells(rows, cols);
    let mut placements = Vec::new();
    for (&a, &b) in cells.iter().flat_map(|a| cells.iter().map(move |b| (a, b))) {
        match puzzle {
            Puzzle::Coins if a < b => placements.push(vec![a, b]),
            Puzzle::Marbles if a != b => {
                placements.extend(
                    cells
                        .iter()
                        .filter(|&&hole| hole != a && hole != b)
                        .map(|&hole| vec![a, b, hole]),
                );
            }
            _ => {}
        }
    }
    placements.into_iter().flat_map(move |pieces| {
        let free: Vec<Cell> = cells.iter().copied().filter(|cell| !pieces.contains(cell)).collect();
        let mut unpacked = UnpackedBoard::new(puzzle, rows, cols);
        unpacked.pieces[..pieces.len()].copy_from_slice(&pieces);
        (0..1u64 << free.len()).map(move |walls| {
            free.iter()
                .enumerate()
                .for_each(|(at, &cell)| unpacked.set_wall(cell, walls >> at & 1 == 1));
            Board::from_unpacked(&unpacked)
        })
    })
}

fn blocks(boards: &[Board]) -> impl Iterator<Item = Block> {
    boards.chunks(Block::CAPACITY).map(Block::of)
}

pub fn answers(engine: &mut dyn Engine, boards: &[Board], limit: Limit) -> Vec<Answer> {
    let mut answers = vec![Answer::INVALID; boards.len()];
    for (block, answers) in blocks(boards).zip(answers.chunks_mut(Block::CAPACITY)) {
        engine.solve(&block, limit, answers, None);
    }
    answers
}

pub fn paths(engine: &mut dyn Engine, boards: &[Board], limit: Limit) -> Vec<(Answer, String)> {
    let mut answers = vec![Answer::INVALID; boards.len()];
    let mut paths = Texts::default();
    for (block, answers) in blocks(boards).zip(answers.chunks_mut(Block::CAPACITY)) {
        engine.solve(&block, limit, answers, Some(&mut paths));
    }
    answers
        .into_iter()
        .zip(0..)
        .map(|(answer, at)| (answer, String::from_utf8_lossy(paths.get(at)).into()))
        .collect()
}

pub fn textbook() -> Box<dyn Engine> {
    (EngineSpec::textbook().build)(Simd::Off)
}
