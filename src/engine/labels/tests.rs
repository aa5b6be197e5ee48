//! Labels and verdicts against their definitions, worked out by the plain rules alone.

use std::collections::HashSet;

use proptest::collection::vec;
use proptest::prelude::*;

use super::Labeller;
use crate::board::rules::{Turn, play};
use crate::board::{Block, Board, Grade, Grid, Limit, Move, Position, Puzzle, Verdict};
use crate::engine::EngineSpec;
use crate::simd::Simd;
use crate::testing::{answers, boards_of, seeded};

fn distance(grid: Grid<'_>, from: Position) -> Option<usize> {
    let (mut seen, mut level, mut moves) = (HashSet::from([from]), vec![from], 0);
    while !level.is_empty() {
        moves += 1;
        for from in std::mem::take(&mut level) {
            for way in Move::ALL {
                match play(grid, from, way) {
                    Turn::Won => return Some(moves),
                    Turn::Moved(to) if seen.insert(to) => level.push(to),
                    _ => {}
                }
            }
        }
    }
    None
}

/// How the game stands after the moves, and how many were made before it ended.
fn played(grid: Grid<'_>, moves: &[Move]) -> (Turn, usize) {
    moves.iter().fold((Turn::Moved(grid.start()), 0), |(turn, made), &way| match turn {
        Turn::Moved(from) => match play(grid, from, way) {
            Turn::Moved([one, other]) if one == other => (Turn::Lost, made + 1),
            turn => (turn, made + 1),
        },
        ended => (ended, made),
    })
}

fn starts_a_shortest_win(grid: Grid<'_>, moves: &[Move]) -> bool {
    let left = match played(grid, moves) {
        (Turn::Moved(position), _) => distance(grid, position),
        (Turn::Won, made) if made == moves.len() => Some(0),
        _ => None,
    };
    left.is_some_and(|left| distance(grid, grid.start()) == Some(moves.len() + left))
}

fn plain_grade(grid: Grid<'_>, moves: &[Move]) -> Grade {
    let shortest = distance(grid, grid.start());
    let verdict = match played(grid, moves).0 {
        Turn::Won if shortest == Some(moves.len()) => Verdict::Optimal,
        Turn::Won => Verdict::Wins,
        Turn::Lost => Verdict::Loses,
        Turn::Moved(_) if moves.is_empty() && shortest.is_none() => Verdict::Optimal,
        Turn::Moved(_) => Verdict::Unfinished,
    };
    let mistake = (1..=moves.len()).find(|&made| !starts_a_shortest_win(grid, &moves[..made]));
    Grade { verdict, mistake: mistake.map(|made| made as u32) }
}

fn some_board() -> impl Strategy<Value = Board> {
    prop_oneof![
        6 => boards_of(Puzzle::Marbles, 10),
        2 => boards_of(Puzzle::Marbles, 20),
        4 => boards_of(Puzzle::Coins, 12),
    ]
}

/// A shortest win, cut short or not, then random moves, then perhaps a win from there.
fn guess(grid: Grid<'_>, kept: usize, detour: &[usize], recovers: bool) -> Vec<Move> {
    let follow = |moves: &mut Vec<Move>, most: usize| {
        for _ in 0..most {
            let (Turn::Moved(from), _) = played(grid, moves) else { return };
            let left = |way: &Move| match play(grid, from, *way) {
                Turn::Won => Some(0),
                Turn::Moved(to) => distance(grid, to),
                Turn::Lost => None,
            };
            let ways = Move::ALL.into_iter().filter_map(|way| Some((left(&way)?, way)));
            let Some((_, way)) = ways.min() else { return };
            moves.push(way);
        }
    };
    let mut moves = Vec::new();
    follow(&mut moves, kept);
    moves.extend(detour.iter().map(|&way| Move::ALL[way]));
    follow(&mut moves, if recovers { 99 } else { 0 });
    moves
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn best_moves_begin_the_shortest_wins(boards in vec(some_board(), 200..=Block::CAPACITY)) {
        let best = |board: &Board| -> String {
            let ways = Move::ALL.into_iter();
            let ways = ways.filter(|&way| starts_a_shortest_win(board.grid(), &[way]));
            ways.map(|way| way.to_string()).collect()
        };
        let wanted: Vec<String> = boards.iter().map(best).collect();
        for (simd, limit) in Simd::available().flat_map(|simd| {
            [Limit::moves(3), Limit::JUDGE, Limit::NONE].map(|limit| (simd, limit))
        }) {
            let (mut engine, mut found) = ((EngineSpec::auto().build)(simd), Vec::new());
            let answers = answers(&mut *engine, &boards, limit);
            Labeller::new(simd).best_moves(&mut *engine, &Block::of(&boards), &answers, &mut found);
            for (at, board) in boards.iter().enumerate() {
                let wanted = if answers[at].moves().is_some() { &wanted[at] } else { "" };
                prop_assert_eq!(found[at].letters(), wanted, "{}", board);
            }
        }
    }

    #[test]
    fn grades_follow_their_definitions(
        cases in vec((some_board(), 0..9usize, vec(0..4usize, 0..4), any::<bool>()), 200)
    ) {
        let (boards, guesses): (Vec<Board>, Vec<Vec<Move>>) = cases
            .iter()
            .map(|case| (case.0.clone(), guess(case.0.grid(), case.1, &case.2, case.3)))
            .unzip();
        let letters = |moves: &Vec<Move>| moves.iter().map(|way| way.letter()).collect();
        let texts: Vec<Vec<u8>> = guesses.iter().map(letters).collect();
        let texts: Vec<&[u8]> = texts.iter().map(Vec::as_slice).collect();

        let (simd, mut found) = (Simd::best(), Vec::new());
        let mut engine = (EngineSpec::auto().build)(simd);
        let answers = answers(&mut *engine, &boards, Limit::NONE);
        Labeller::new(simd).grades(&mut *engine, &Block::of(&boards), &answers, &texts, &mut found);
        for (at, board) in boards.iter().enumerate() {
            let moves = &guesses[at];
            prop_assert_eq!(found[at], plain_grade(board.grid(), moves), "{:?} {}", moves, board);
        }
        let verdicts: HashSet<Verdict> = found.iter().map(|grade| grade.verdict).collect();
        prop_assert_eq!(verdicts.len(), 4);
    }
}
