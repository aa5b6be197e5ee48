//! Writes boards as a judge's test files, for `pick --split`.

use super::Picked;
use crate::board::{Answer, Board, Judge};
use crate::columns::Solver;
use crate::output::{JudgeFolder, write_for_judge};
use crate::system::{Error, Result};

/// Adds an input and an expected output for each board. A board that the judge refuses is an error.
pub(crate) fn add_tests(picked: Picked, judge: &Judge, folder: &mut JudgeFolder) -> Result<()> {
    let mut solver = Solver::new(judge.limit);
    let mut tests = picked.indices.into_iter().zip(picked.boards);
    tests.try_for_each(|(index, board)| add_test(folder, judge, &mut solver, index, &board))
}

fn add_test(
    folder: &mut JudgeFolder,
    judge: &Judge,
    solver: &mut Solver,
    index: u64,
    board: &Board,
) -> Result<()> {
    let grid = board.grid();
    if !judge.admits(grid) {
        let (least, most) = judge.puzzle.judge_sides().into_inner();
        return Err(Error::failed(format!(
            "board {index} is {} {}x{}, but {} takes {} of {least} to {most} a side",
            grid.puzzle(),
            grid.rows(),
            grid.cols(),
            judge.number,
            judge.puzzle,
        )));
    }
    let mut expected = Vec::new();
    let path: Vec<u8> =
        solver.path(board).into_iter().flatten().map(|direction| direction.letter()).collect();
    write_for_judge(judge, Answer(path.len() as u32), &path, &mut expected);
    folder.add(board.to_string().as_bytes(), &expected)
}
