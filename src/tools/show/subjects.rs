//! The three things that `show` draws, each with its heading.

use super::{Content, Picture};
use crate::board::{Board, GameState, Limit, Move, step};
use crate::columns::{Solver, Verdict};
use crate::system::counted;

/// Draws the shortest win, or the board alone if there is none within the limit.
pub(crate) fn solution(board: &Board, limit: Limit) -> Picture<'_> {
    let path = Solver::new(limit).path(board);
    Picture::replay(
        vec![title(board, path.as_deref(), limit)],
        board.grid(),
        &path.unwrap_or_default(),
        None,
    )
}

/// Draws a guess, and says how it ends. No moves claim that there is no win.
pub(crate) fn replay<'a>(board: &'a Board, moves: &[Move]) -> Picture<'a> {
    let mut solver = Solver::new(Limit::NONE);
    let shortest = solver.path(board);
    let string = if moves.is_empty() { "-1".into() } else { Move::letters(moves) };
    let grade = solver.grade(board, &string);
    let grid = board.grid();
    let mut position = grid.start();
    let mut state = GameState::Playing;
    let mut played = 0;
    while state == GameState::Playing && played < moves.len() {
        (position, state) = step(grid, position, moves[played]);
        played += 1;
    }

    let ending = match (state, grade.verdict) {
        (_, Verdict::Optimal) if moves.is_empty() => "rightly claims that there is no win".into(),
        _ if moves.is_empty() => "wrongly claims that there is no win".into(),
        (_, Verdict::Optimal) => "is a shortest win".into(),
        (GameState::Won, _) => format!("wins at move {played}"),
        (GameState::Lost, _) => format!("loses at move {played}"),
        _ => format!("is unfinished after {}", counted(played as u64, "move")),
    };
    let left_over = match moves.len() - played {
        0 => String::new(),
        unplayed => format!(", with {} left over", counted(unplayed as u64, "move")),
    };
    let mut heading = vec![
        title(board, shortest.as_deref(), Limit::NONE),
        format!("{string} {ending}{left_over}"),
    ];
    heading.extend(match (grade.mistake, grade.verdict) {
        _ if shortest.is_none() || moves.is_empty() => None,
        (Some(number), _) => Some(format!("it leaves the shortest way at move {number}")),
        (None, Verdict::Unfinished) => Some("so far it keeps to a shortest way".into()),
        (None, _) => None,
    });
    Picture::replay(heading, grid, &moves[..played], grade.mistake.map(|number| number as usize))
}

/// Gives a title like `marbles 5x5: 2 moves, DR`.
fn title(board: &Board, shortest: Option<&[Move]>, limit: Limit) -> String {
    let answer = match (shortest, limit.get()) {
        (Some(path), _) => {
            format!("{}, {}", counted(path.len() as u64, "move"), Move::letters(path))
        }
        (None, Some(limit)) => format!("no win within {}", counted(limit, "move")),
        (None, None) => "unsolvable".into(),
    };
    format!("{} {}x{}: {answer}", board.puzzle(), board.rows(), board.cols())
}

/// Draws several boards, each with its index and its answer.
pub(crate) fn sheet(boards: &[(u64, Board)], limit: Limit) -> Picture<'_> {
    let mut solver = Solver::new(limit);
    let labelled = boards.iter().map(|(index, board)| {
        let moves = solver.solve(board).moves();
        let answer = moves.map_or("no win".into(), |moves| counted(moves.into(), "move"));
        (board.grid(), format!("{index}: {answer}"))
    });
    let within = limit.get().map(|limit| format!(" within {}", counted(limit, "move")));
    let heading = format!(
        "{}, each with its index and its answer{}",
        counted(boards.len() as u64, "board"),
        within.unwrap_or_default()
    );
    Picture { heading: vec![heading], content: Content::Sheet(labelled.collect()) }
}
