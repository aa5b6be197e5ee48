//! A short climb to a strong board of a kind: first for its answer, then for its goal.

use std::ops::RangeInclusive;

use super::kinds::{Goal, Kind, NO_WIN, Placement, Size};
use super::profile::Profiler;
use crate::board::{Board, Cell, Judge, Limit, Move, Puzzle, UnpackedBoard};
use crate::columns::Solver;
use crate::tools::generate::{Climber, Random, Strategy, random_cell};

/// Effort is counted in states expanded. This is that of one change and the engine's answer to it.
const STEP_EFFORT: u64 = 8;
const VARYING_EFFORT: u64 = 8_000;

pub(super) struct BoardMaker {
    judge: Judge,
    solver: Solver,
    profiler: Profiler,
}

impl BoardMaker {
    pub fn new(judge: Judge) -> BoardMaker {
        // One move more, to find the answers that are just too long.
        let limit = judge.limit.get().map_or(Limit::NONE, |moves| Limit::moves(moves + 1));
        BoardMaker { judge, solver: Solver::new(limit), profiler: Profiler::new() }
    }

    /// A board of the kind, or the nearest to its answers if the effort runs out first.
    pub fn draw(&mut self, kind: &Kind, mut effort: u64, mut random: Random) -> UnpackedBoard {
        let walls = random.between(*kind.walls.start(), *kind.walls.end());
        let (rows, cols) = self.size(kind.size, &mut random);
        let blank = UnpackedBoard::new(self.judge.puzzle, rows, cols);
        let style = Style { placement: kind.placement, walls };

        let mut climber = self.climber(style.scatter(&blank, &mut random), 0, random);
        let mut least_miss = NO_WIN;
        loop {
            let miss = self.miss(&climber.trial, &kind.answers);
            climber.consider(NO_WIN - miss);
            least_miss = least_miss.min(miss);
            if least_miss == 0 || effort < STEP_EFFORT {
                break;
            }
            effort -= STEP_EFFORT;
            // One change seldom turns no win into a win, and a new start costs no more.
            if least_miss > NO_WIN / 2 {
                climber.trial = style.scatter(&blank, &mut climber.random);
            } else {
                style.propose(&mut climber);
            }
        }
        let board = climber.board().clone();
        self.improve(board, &kind.answers, kind.goal, effort, style, climber.random)
    }

    /// A board like this one, with the same answer and more states.
    pub fn vary(&mut self, board: UnpackedBoard, moves: u32, random: Random) -> UnpackedBoard {
        let style = Style { placement: Placement::Any, walls: 30 };
        self.improve(board, &(moves..=moves), Goal::States, VARYING_EFFORT, style, random)
    }

    /// The best board for the goal that a climb meets among those with these answers.
    fn improve(
        &mut self,
        mut best: UnpackedBoard,
        answers: &RangeInclusive<u32>,
        goal: Goal,
        effort: u64,
        style: Style,
        random: Random,
    ) -> UnpackedBoard {
        // Small boards are soon exhausted, and would all end up alike.
        let effort = effort.min(effort * (best.rows * best.cols) as u64 / 64);
        let mut climber = self.climber(best.clone(), 400, random);
        let mut best_score = 0;
        let mut spent = 0;
        while goal != Goal::None && spent < effort {
            spent += STEP_EFFORT;
            if self.miss(&climber.trial, answers) == 0 {
                let packed = Board::from_unpacked(&climber.trial);
                let profile = self.profiler.profile(packed.grid(), self.judge.limit);
                let score = profile.score(goal);
                spent += profile.states;
                if score > best_score {
                    best.clone_from(&climber.trial);
                    best_score = score;
                }
                climber.consider(height(score));
            }
            style.propose(&mut climber);
        }
        best
    }

    fn climber(&self, start: UnpackedBoard, descent_chance: u64, random: Random) -> Climber {
        let jumps: &[usize] = match self.judge.puzzle {
            Puzzle::Marbles => &[0, 1, 2],
            Puzzle::Coins => &[0, 1],
        };
        Climber::new(start, Strategy { jumps, nudges: &[], pairs: 0, descent_chance }, random)
    }

    /// By how many moves the board's answer is outside the range.
    fn miss(&mut self, board: &UnpackedBoard, answers: &RangeInclusive<u32>) -> u32 {
        let moves = self.solver.solve(&Board::from_unpacked(board)).moves().unwrap_or(NO_WIN);
        moves.abs_diff(moves.clamp(*answers.start(), *answers.end()))
    }

    fn size(&self, size: Size, random: &mut Random) -> (usize, usize) {
        let puzzle = self.judge.puzzle;
        let full = puzzle.inner(*puzzle.judge_sides().end()) as u64;
        let inner = match size {
            Size::Full => [full..=full, full..=full],
            Size::Oblong => [full..=full, 3..=full - 1],
            Size::Thin => [1..=3, 3..=full],
            Size::Small => [2..=5, 2..=5],
            Size::Any => [4..=full, 4..=full],
        };
        let [one, other] = inner.map(|sides| {
            random.between(*sides.start(), *sides.end()) as usize + 2 * puzzle.border()
        });
        if random.below(2) == 0 { (one, other) } else { (other, one) }
    }
}

/// A score's logarithm, in sixteen steps to each doubling, so that a loss counts by its share.
fn height(score: u64) -> u32 {
    let doublings = score.max(16).ilog2() - 4;
    16 * doublings + (score >> doublings) as u32
}

/// What the boards of one climb have in common.
#[derive(Clone, Copy)]
struct Style {
    placement: Placement,
    /// The chance of a wall, in percent.
    walls: u64,
}

impl Style {
    /// Walls and pieces on a blank board.
    fn scatter(self, blank: &UnpackedBoard, random: &mut Random) -> UnpackedBoard {
        let mut board = blank.clone();
        let border = blank.puzzle.border();
        for row in border..board.rows - border {
            for cell in (border..board.cols - border).map(|col| Cell::at(row, col)) {
                board.set_wall(cell, self.draws_wall(blank, cell, random));
            }
        }
        loop {
            let mut placed = board.clone();
            placed.pieces = [(); 3].map(|()| random_cell(blank, random));
            if self.settle(&mut placed) {
                return placed;
            }
        }
    }

    /// Proposes until a trial is in the style. A flip stands only if drawing that cell anew gives
    /// the same, which holds the walls near their chance.
    fn propose(self, climber: &mut Climber) {
        loop {
            let flipped = climber.propose();
            let Climber { trial, random, .. } = climber;
            let stands = |cell| self.draws_wall(trial, cell, random) == trial.is_wall(cell);
            if flipped.is_none_or(stands) && self.settle(trial) {
                return;
            }
        }
    }

    /// Builds any cage and clears the pieces' cells. False if they stand where they may not.
    fn settle(self, board: &mut UnpackedBoard) -> bool {
        let pieces = board.pieces;
        let pieces = &pieces[..board.puzzle.pieces().len()];
        let allowed = match self.placement {
            Placement::ByBorder => borders(board, pieces[pieces.len() - 1]) > 0,
            Placement::InCorner => pieces.iter().any(|&piece| borders(board, piece) == 2),
            Placement::Caged => borders(board, pieces[1]) == 0,
            Placement::Any | Placement::Rimmed => true,
        };
        if !allowed || (1..pieces.len()).any(|piece| pieces[..piece].contains(&pieces[piece])) {
            return false;
        }
        if self.placement == Placement::Caged {
            Move::ALL.into_iter().for_each(|way| board.set_wall(pieces[1].toward(way), true));
        }
        pieces.iter().for_each(|&piece| board.set_wall(piece, false));
        true
    }

    fn draws_wall(self, board: &UnpackedBoard, cell: Cell, random: &mut Random) -> bool {
        let on_rim = self.placement == Placement::Rimmed && borders(board, cell) > 0;
        random.below(100) < if on_rim { 75 } else { self.walls }
    }
}

/// 1 for a cell along the border or the edge, 2 for one in a corner, and 0 for any other.
fn borders(board: &UnpackedBoard, cell: Cell) -> u8 {
    let border = board.puzzle.border();
    let at_end = |line: u8, side: usize| [border, side - 1 - border].contains(&line.into());
    u8::from(at_end(cell.row, board.rows)) + u8::from(at_end(cell.col, board.cols))
}
