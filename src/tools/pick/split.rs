//! Writes boards as a judge's test files, for `pick --split`.

use super::Picked;
use crate::board::{Answer, Judge, Move};
use crate::columns::Solver;
use crate::output::{JudgeFolder, write_for_judge};
use crate::system::{Error, Result};

/// Adds an input and an expected output for each board. A board that the judge refuses is an error.
pub(crate) fn add_tests(picked: Picked, judge: &Judge, folder: &mut JudgeFolder) -> Result<()> {
    let mut solver = Solver::new(judge.limit);
    for (index, board) in picked.indices.into_iter().zip(picked.boards) {
        if !judge.admits(board.grid()) {
            let Judge { number, puzzle, .. } = judge;
            let (least, most) = puzzle.judge_sides().into_inner();
            return Err(Error::failed(format!(
                "board {index} is {} {}x{}, but {number} takes {puzzle} of {least} to {most} a side",
                board.puzzle(),
                board.rows(),
                board.cols(),
            )));
        }
        let path = Move::letters(&solver.path(&board).unwrap_or_default());
        let mut expected = Vec::new();
        write_for_judge(judge, Answer(path.len() as u32), path.as_bytes(), &mut expected);
        folder.add(board.to_string().as_bytes(), &expected)?;
    }
    Ok(())
}
