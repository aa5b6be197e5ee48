//! Labels and verdicts against their definitions, worked out by the plain rules alone.

use std::collections::HashSet;

use proptest::collection::vec;
use proptest::prelude::*;

use super::Labeller;
use crate::board::rules::{Turn, play};
use crate::board::{
    Answer, Block, Board, Cell, Grid, Limit, Move, MoveSet, Position, Puzzle, Texts,
};
use crate::columns::{Grade, Verdict, guess};
use crate::engine::{Auto, EngineSpec};
use crate::system::Simd;
use crate::testing::{answers, any_board, board, boards_of, every_board, seeded};

/// A breadth-first search from a position, where `play` makes one move.
fn fewest_moves(from: Position, play: impl Fn(Position, Move) -> Turn) -> Option<usize> {
    let mut seen = HashSet::from([from]);
    let mut level = vec![from];
    let mut moves = 0;
    while !level.is_empty() {
        moves += 1;
        for from in std::mem::take(&mut level) {
            for direction in Move::ALL {
                match play(from, direction) {
                    Turn::Won => return Some(moves),
                    Turn::Moved(to) if seen.insert(to) => level.push(to),
                    _ => {}
                }
            }
        }
    }
    None
}

fn distance(grid: Grid<'_>, from: Position) -> Option<usize> {
    fewest_moves(from, |from, direction| play(grid, from, direction))
}

fn plain_move_value(grid: Grid<'_>, direction: Move) -> Option<usize> {
    match play(grid, grid.start(), direction) {
        Turn::Won => Some(1),
        Turn::Moved(to) => Some(1 + distance(grid, to)?),
        Turn::Lost => None,
    }
}

fn plain_solo(grid: Grid<'_>) -> Option<usize> {
    // A coin takes one step, and a marble as many as it can.
    let (pieces, steps) = match grid.puzzle() {
        Puzzle::Marbles => (1, usize::MAX),
        Puzzle::Coins => (2, 1),
    };
    let play_alone = |[mut piece, _]: Position, direction: Move| {
        for _ in 0..steps {
            match piece.toward(direction) {
                next if grid.is_wall(next) => break,
                next if !grid.contains(next) || Some(next) == grid.hole() => return Turn::Won,
                next => piece = next,
            }
        }
        Turn::Moved([piece; 2])
    };
    let alone = |piece: Cell| fewest_moves([piece; 2], play_alone);
    grid.start().into_iter().take(pieces).filter_map(alone).min()
}

fn as_answer(moves: Option<usize>) -> Answer {
    moves.map_or(Answer::NO_WIN, |moves| Answer(moves as u32))
}

#[track_caller]
fn assert_plain_solo(boards: &[Board]) {
    let wanted: Vec<_> = boards.iter().map(|board| as_answer(plain_solo(board.grid()))).collect();
    for simd in Simd::available() {
        let mut auto = Auto::new(simd);
        let mut found = Vec::new();
        for boards in boards.chunks(Block::CAPACITY) {
            found.extend(auto.solo_moves(&Block::of(boards)));
        }
        for (at, board) in boards.iter().enumerate() {
            assert_eq!(found[at], wanted[at], "{board}");
        }
    }
}

#[test]
fn solo_moves_are_right_on_every_small_board() {
    let marbles = every_board(Puzzle::Marbles, 4, 5);
    assert_plain_solo(&marbles.chain(every_board(Puzzle::Coins, 3, 3)).collect::<Vec<_>>());
}

#[test]
fn a_lone_marble_rolls_the_whole_length_of_any_board() {
    let corner_to_corner = |side: usize, ends: [&str; 2]| {
        let row = |ends: &str| format!("#{}#/", ends.replace('_', &".".repeat(side - 4)));
        let wall = "#".repeat(side);
        let middle = row("._.").repeat(side - 5);
        board(&format!("{wall}/{}{}{middle}{}{wall}", row(ends[0]), row("B_."), row(ends[1])))
    };
    for side in [10, 11, 18, 19, 34, 35, 64] {
        let boards = [["R_.", "._O"], ["O_.", "._R"]].map(|ends| corner_to_corner(side, ends));
        let found = Auto::new(Simd::best()).solo_moves(&Block::of(&boards));
        assert_eq!(found, [Answer(2); 2], "{side}");
    }
}

#[test]
fn a_reply_in_free_text_is_graded_as_it_was_read() {
    let won_by_l = board("o.o#");
    let hopeless = board("#oo#");
    let cases = [
        (&won_by_l, "Answer: left", "L", Verdict::Optimal, None),
        (&won_by_l, "<answer>r, u</answer>", "RU", Verdict::Loses, Some(1)),
        (&won_by_l, "right, I think", "", Verdict::Unreadable, None),
        (&won_by_l, "Impossible.", "-1", Verdict::Unfinished, None),
        (&hopeless, "Impossible.", "-1", Verdict::Optimal, None),
        (&hopeless, "", "", Verdict::Unreadable, None),
    ];
    let boards = cases.map(|case| case.0.clone());
    let replies = cases.map(|case| case.1.as_bytes());
    let mut engine = (EngineSpec::auto().build)(Simd::best());
    let answers = answers(&mut *engine, &boards, Limit::NONE);
    let mut read_as = Texts::default();

    let block = Block::of(&boards);
    let mut labeller = Labeller::new(Simd::best());
    let read = |board: usize, moves: &mut _| {
        let is_readable = guess::free_text::parse(replies[board], moves);
        read_as.push_with(|text| guess::spell(is_readable.then_some(moves), text));
        is_readable
    };
    let grades = labeller.grades(&mut *engine, &block, &answers, read);
    for (at, (_, reply, moves, verdict, mistake)) in cases.into_iter().enumerate() {
        assert_eq!(read_as.get(at), moves.as_bytes(), "{reply}");
        assert_eq!(grades[at], Grade { verdict, mistake }, "{reply}");
    }
}

/// How the game stands after the moves, and how many were made before it ended.
fn played(grid: Grid<'_>, moves: &[Move]) -> (Turn, usize) {
    moves.iter().fold((Turn::Moved(grid.start()), 0), |(turn, made), &direction| match turn {
        Turn::Moved(from) => match play(grid, from, direction) {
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
            let left = |direction: &Move| match play(grid, from, *direction) {
                Turn::Won => Some(0),
                Turn::Moved(to) => distance(grid, to),
                Turn::Lost => None,
            };
            let directions =
                Move::ALL.into_iter().filter_map(|direction| Some((left(&direction)?, direction)));
            let Some((_, direction)) = directions.min() else { return };
            moves.push(direction);
        }
    };
    let mut moves = Vec::new();
    follow(&mut moves, kept);
    moves.extend(detour.iter().map(|&direction| Move::ALL[direction]));
    follow(&mut moves, if recovers { 99 } else { 0 });
    moves
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn best_moves_begin_the_shortest_wins(boards in vec(some_board(), 200..=Block::CAPACITY)) {
        let best = |board: &Board| -> String {
            let directions = Move::ALL.into_iter();
            let directions = directions.filter(|&direction| starts_a_shortest_win(board.grid(), &[direction]));
            directions.map(|direction| direction.to_string()).collect()
        };
        let wanted: Vec<String> = boards.iter().map(best).collect();
        for (simd, limit) in Simd::available().flat_map(|simd| {
            [Limit::moves(3), Limit::JUDGE, Limit::NONE].map(|limit| (simd, limit))
        }) {
            let mut engine = (EngineSpec::auto().build)(simd);
            let answers = answers(&mut *engine, &boards, limit);
            let found = Labeller::new(simd).best_moves(&mut *engine, &Block::of(&boards), &answers);
            for (at, board) in boards.iter().enumerate() {
                let wanted = if answers[at].moves().is_some() { &wanted[at] } else { "" };
                prop_assert_eq!(MoveSet::LETTERS[usize::from(found[at].0)], wanted, "{}", board);
            }
        }
    }

    #[test]
    fn a_moves_value_is_its_shortest_win(boards in vec(some_board(), 200..=Block::CAPACITY)) {
        let plain = |board: &Board| Move::ALL.map(|direction| plain_move_value(board.grid(), direction));
        let unlimited: Vec<_> = boards.iter().map(plain).collect();
        let limits = [0, 1, 2, 3, 10, 30].map(Limit::moves).into_iter().chain([Limit::NONE]);
        for (simd, limit) in Simd::available().flat_map(|simd| {
            limits.clone().map(move |limit| (simd, limit))
        }) {
            let mut engine = (EngineSpec::auto().build)(simd);
            let answers = answers(&mut *engine, &boards, limit);
            let block = Block::of(&boards);
            let found = Labeller::new(simd).move_values(&mut *engine, &block, &answers, Some(limit.depth()));
            let is_within = |moves: &usize| *moves <= limit.depth() as usize;
            for (at, board) in boards.iter().enumerate() {
                let wanted = unlimited[at].map(|moves| as_answer(moves.filter(is_within)));
                prop_assert_eq!(found[at], wanted, "{:?} {}", limit, board);
            }
        }
    }

    #[test]
    fn solo_moves_are_those_of_a_piece_alone(boards in vec(any_board(), 400)) {
        assert_plain_solo(&boards);
    }

    #[test]
    fn grades_follow_their_definitions(
        cases in vec((some_board(), 0..9usize, vec(0..4usize, 0..4), any::<bool>()), 200)
    ) {
        let (boards, guesses): (Vec<Board>, Vec<Vec<Move>>) = cases
            .iter()
            .map(|case| (case.0.clone(), guess(case.0.grid(), case.1, &case.2, case.3)))
            .unzip();
        let letters = |moves: &Vec<Move>| moves.iter().map(|direction| direction.letter()).collect();
        let texts: Vec<Vec<u8>> = guesses.iter().map(letters).collect();
        let spelled = |text: &'_ Vec<u8>| if text.is_empty() { b"-1".to_vec() } else { text.clone() };

        let simd = Simd::best();
        let mut engine = (EngineSpec::auto().build)(simd);
        let answers = answers(&mut *engine, &boards, Limit::NONE);
        let read = |board: usize, moves: &mut _| guess::parse(&spelled(&texts[board]), moves);
        let found = Labeller::new(simd).grades(&mut *engine, &Block::of(&boards), &answers, read);
        for (at, board) in boards.iter().enumerate() {
            let moves = &guesses[at];
            prop_assert_eq!(found[at], plain_grade(board.grid(), moves), "{:?} {}", moves, board);
        }
        let verdicts: HashSet<Verdict> = found.iter().map(|grade| grade.verdict).collect();
        prop_assert_eq!(verdicts.len(), 4);
    }
}
