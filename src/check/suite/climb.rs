//! A short local search for a strong board of a kind: first for its answer, then for its goal.

use std::ops::RangeInclusive;

use super::kinds::{Goal, Kind, Layout, NO_WIN, Size};
use super::profile::Profiler;
use crate::board::{Board, Cell, Judge, Limit, Move, UnpackedBoard};
use crate::engine::Solver;
use crate::explore::Random;

/// Effort is counted in states expanded. This is that of one change and the engine's answer to it.
const STEP_EFFORT: u64 = 8;
const VARYING_EFFORT: u64 = 8_000;

pub(super) struct Climber {
    judge: Judge,
    solver: Solver,
    profiler: Profiler,
}

impl Climber {
    pub fn new(judge: Judge) -> Climber {
        // One move more, to find the answers that are just too long.
        let limit = judge.limit.get().map_or(Limit::NONE, |moves| Limit::moves(moves + 1));
        Climber { judge, solver: Solver::new(limit), profiler: Profiler::new() }
    }

    /// A board of the kind, or the nearest to its answers if the effort runs out first.
    pub fn draw(&mut self, kind: &Kind, mut effort: u64, random: &mut Random) -> UnpackedBoard {
        let walls = random.between(*kind.walls.start(), *kind.walls.end());
        let (rows, cols) = self.size(kind.size, random);
        let blank = UnpackedBoard::new(self.judge.puzzle, rows, cols);
        let mut editor = Editor { layout: kind.layout, walls, random };

        let mut board = editor.scatter(&blank);
        let mut miss = self.miss(&board, &kind.answers);
        while miss > 0 && effort >= STEP_EFFORT {
            effort -= STEP_EFFORT;
            // One change seldom turns no win into a win, and a new start costs no more.
            let next =
                if miss > NO_WIN / 2 { editor.scatter(&blank) } else { editor.change(&board) };
            let next_miss = self.miss(&next, &kind.answers);
            if next_miss <= miss {
                (board, miss) = (next, next_miss);
            }
        }
        self.improve(board, &kind.answers, kind.goal, effort, editor)
    }

    /// A board like this one, with the same answer and more states.
    pub fn vary(&mut self, board: UnpackedBoard, moves: u32, random: &mut Random) -> UnpackedBoard {
        let editor = Editor { layout: Layout::Any, walls: 30, random };
        self.improve(board, &(moves..=moves), Goal::States, VARYING_EFFORT, editor)
    }

    /// Takes any change that scores nearly as well as the best so far, which gets it off a peak.
    fn improve(
        &mut self,
        mut board: UnpackedBoard,
        answers: &RangeInclusive<u32>,
        goal: Goal,
        effort: u64,
        mut editor: Editor<'_>,
    ) -> UnpackedBoard {
        let (mut best, mut best_score, mut next, mut spent) = (board.clone(), 0, board.clone(), 0);
        // Small boards are soon exhausted, and would all end up alike.
        let effort = effort.min(effort * (board.rows * board.cols) as u64 / 64);
        while goal != Goal::None && spent < effort {
            spent += STEP_EFFORT;
            if self.miss(&next, answers) == 0 {
                let packed = Board::from_unpacked(&next);
                let profile = self.profiler.profile(packed.grid(), self.judge.limit);
                let score = profile.score(goal);
                spent += profile.states;
                if score > best_score {
                    (best, best_score) = (next.clone(), score);
                }
                if score >= best_score - best_score / 16 {
                    board = next;
                }
            }
            next = editor.change(&board);
        }
        best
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

/// Makes and changes boards at random, within a layout.
struct Editor<'a> {
    layout: Layout,
    /// In percent.
    walls: u64,
    random: &'a mut Random,
}

impl Editor<'_> {
    /// Walls and pieces on a blank board.
    fn scatter(&mut self, blank: &UnpackedBoard) -> UnpackedBoard {
        let (mut board, border) = (blank.clone(), blank.puzzle.border());
        for row in border..board.rows - border {
            for col in border..board.cols - border {
                let is_wall = self.draws_wall(&board, Cell::at(row, col));
                board.set_wall(Cell::at(row, col), is_wall);
            }
        }
        loop {
            let mut placed = board.clone();
            placed.pieces = [(); 3].map(|()| self.cell(blank));
            if self.settle(&mut placed) {
                return placed;
            }
        }
    }

    /// Moves a piece, or draws one cell anew.
    fn change(&mut self, board: &UnpackedBoard) -> UnpackedBoard {
        loop {
            let (mut next, cell) = (board.clone(), self.cell(board));
            match self.random.below(16) as usize {
                piece if piece < board.puzzle.pieces().len() => next.pieces[piece] = cell,
                _ if self.draws_wall(board, cell) == board.is_wall(cell) => continue,
                _ => next.set_wall(cell, !board.is_wall(cell)),
            }
            if self.settle(&mut next) {
                return next;
            }
        }
    }

    /// Builds any cage and clears the pieces' cells. False if they stand where they may not.
    fn settle(&self, board: &mut UnpackedBoard) -> bool {
        let pieces = board.pieces;
        let pieces = &pieces[..board.puzzle.pieces().len()];
        let allowed = match self.layout {
            Layout::ByBorder => borders(board, pieces[pieces.len() - 1]) > 0,
            Layout::InCorner => pieces.iter().any(|&piece| borders(board, piece) == 2),
            Layout::Caged => borders(board, pieces[1]) == 0,
            Layout::Any | Layout::Rimmed => true,
        };
        if !allowed || (1..pieces.len()).any(|piece| pieces[..piece].contains(&pieces[piece])) {
            return false;
        }
        if self.layout == Layout::Caged {
            Move::ALL.into_iter().for_each(|way| board.set_wall(pieces[1].toward(way), true));
        }
        pieces.iter().for_each(|&piece| board.set_wall(piece, false));
        true
    }

    fn draws_wall(&mut self, board: &UnpackedBoard, cell: Cell) -> bool {
        let on_rim = self.layout == Layout::Rimmed && borders(board, cell) > 0;
        self.random.below(100) < if on_rim { 75 } else { self.walls }
    }

    /// Any within the border.
    fn cell(&mut self, board: &UnpackedBoard) -> Cell {
        let puzzle = board.puzzle;
        let mut line =
            |side| puzzle.border() + self.random.below(puzzle.inner(side) as u64) as usize;
        Cell::at(line(board.rows), line(board.cols))
    }
}

/// 1 for a cell along the border or the edge, 2 for one in a corner, and 0 for any other.
fn borders(board: &UnpackedBoard, cell: Cell) -> u8 {
    let border = board.puzzle.border();
    let at_end = |line: u8, side: usize| [border, side - 1 - border].contains(&line.into());
    u8::from(at_end(cell.row, board.rows)) + u8::from(at_end(cell.col, board.cols))
}
