//! Solvers with the mistakes that people make. The traps must catch each.

use std::collections::{HashSet, VecDeque};

use tiltmill::lab::Cell;
use tiltmill::{Board, Puzzle};

use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mistake {
    None,
    EleventhMove,
    NineMoves,
    TablePerPiece,
    BlueMayFollowRedIn,
    RedAlwaysFirst,
    BlueAlwaysFirst,
    MarblesShareACell,
    BlueDroppingEndsTheSearch,
    RedMustMove,
    RedPlugsTheHole,
    BothCoinsMayFall,
    CoinsBlockEachOther,
    AWallStopsBothCoins,
    OnlyTheFirstCoinCounts,
}

type Place = (i32, i32);

struct Solver<'a> {
    board: &'a Board,
    mistake: Mistake,
}

fn place(cell: Cell) -> Place {
    (cell.row.into(), cell.col.into())
}

impl Solver<'_> {
    fn is_wall(&self, (row, col): Place) -> bool {
        self.board.grid().is_wall(Cell { row: row as u8, col: col as u8 })
    }

    /// Where the marbles end up, and which have dropped.
    fn tilt(&self, mut marbles: [Place; 2], way: Place) -> ([Place; 2], [bool; 2]) {
        let (hole, mut gone) = (self.board.grid().hole().map(place), [false; 2]);
        let lead = |(row, col): Place| row * way.0 + col * way.1;
        let blue_first = match self.mistake {
            Mistake::RedAlwaysFirst => false,
            Mistake::BlueAlwaysFirst => true,
            _ => lead(marbles[1]) > lead(marbles[0]),
        };
        for own in if blue_first { [1, 0] } else { [0, 1] } {
            let solid = self.mistake != Mistake::MarblesShareACell
                && (!gone[1 - own] || self.mistake == Mistake::RedPlugsTheHole);
            while !gone[own] {
                let next = (marbles[own].0 + way.0, marbles[own].1 + way.1);
                if self.is_wall(next) || solid && next == marbles[1 - own] {
                    break;
                }
                (marbles[own], gone[own]) = (next, Some(next) == hole);
            }
        }
        (marbles, gone)
    }

    fn nudge(&self, coins: [Place; 2], way: Place) -> ([Place; 2], [bool; 2]) {
        let ahead = coins.map(|(row, col)| (row + way.0, col + way.1));
        let next = [0, 1].map(|own| if self.is_wall(ahead[own]) { coins[own] } else { ahead[own] });
        let stuck = match self.mistake {
            Mistake::CoinsBlockEachOther => coins.contains(&ahead[0]) || coins.contains(&ahead[1]),
            Mistake::AWallStopsBothCoins => next != ahead,
            _ => false,
        };
        let (rows, cols) = (0..self.board.rows() as i32, 0..self.board.cols() as i32);
        let next = if stuck { coins } else { next };
        (next, next.map(|(row, col)| !rows.contains(&row) || !cols.contains(&col)))
    }

    fn solve(&self) -> i32 {
        let limit = 10 + i32::from(self.mistake == Mistake::EleventhMove)
            - i32::from(self.mistake == Mistake::NineMoves);
        let (start, is_coins) =
            (self.board.grid().start().map(place), self.board.puzzle() == Puzzle::Coins);
        let (mut queue, mut seen) = (VecDeque::from([(start, 1)]), HashSet::from([start]));
        while let Some((pieces, moves)) = queue.pop_front().filter(|&(_, moves)| moves <= limit) {
            for way in [(-1, 0), (0, -1), (1, 0), (0, 1)] {
                let (next, gone) =
                    if is_coins { self.nudge(pieces, way) } else { self.tilt(pieces, way) };
                let is_new = match self.mistake {
                    Mistake::TablePerPiece => {
                        (0..2).any(|own| seen.iter().all(|seen| seen[own] != next[own]))
                    }
                    Mistake::RedMustMove => next[0] != pieces[0] && !seen.contains(&next),
                    _ => !seen.contains(&next),
                };
                match (gone, self.mistake) {
                    ([true, false], _)
                    | ([true, true], Mistake::BlueMayFollowRedIn | Mistake::BothCoinsMayFall) => {
                        return moves;
                    }
                    ([false, true], mistake)
                        if is_coins && mistake != Mistake::OnlyTheFirstCoinCounts =>
                    {
                        return moves;
                    }
                    ([_, true], Mistake::BlueDroppingEndsTheSearch) => return -1,
                    ([false, false], _) if is_new && seen.insert(next) => {
                        queue.push_back((next, moves + 1))
                    }
                    _ => {}
                }
            }
        }
        -1
    }
}

/// Checks a solver's answers to the traps of one puzzle.
fn trial(puzzle: Puzzle, mistake: Mistake) -> Ran {
    let mut traps =
        Board::parse_all(std::fs::read(project("datasets/traps.txt")).unwrap()).unwrap();
    traps.retain(|board| board.puzzle() == puzzle);
    let answers: String =
        traps.iter().map(|board| format!("{}\n", Solver { board, mistake }.solve())).collect();
    let sandbox = Sandbox::new();
    sandbox.write("traps", traps.iter().map(Board::to_string).collect::<String>());
    sandbox.pipe(answers, "tiltmill check traps --answers -")
}

#[test]
fn the_traps_catch_every_mistake_and_pass_a_right_solver() {
    use Mistake::*;
    let marbles = [
        BlueMayFollowRedIn,
        RedAlwaysFirst,
        BlueAlwaysFirst,
        MarblesShareACell,
        BlueDroppingEndsTheSearch,
        RedMustMove,
        RedPlugsTheHole,
    ];
    let coins =
        [BothCoinsMayFall, CoinsBlockEachOther, AWallStopsBothCoins, OnlyTheFirstCoinCounts];
    for (puzzle, own) in [(Puzzle::Marbles, &marbles[..]), (Puzzle::Coins, &coins)] {
        assert_eq!(trial(puzzle, None).ok(), "");
        let missed: Vec<_> = [EleventhMove, NineMoves, TablePerPiece]
            .iter()
            .chain(own)
            .filter(|&&mistake| {
                let ran = trial(puzzle, mistake);
                ran.status != Some(1) || ran.stdout.parse::<Board>().is_err()
            })
            .collect();
        assert!(missed.is_empty(), "{puzzle}: {missed:?}");
    }
}
