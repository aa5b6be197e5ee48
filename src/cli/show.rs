//! `tiltmill show`.

use std::path::PathBuf;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};

use super::Common;
use super::console::MONITOR;
use super::files::{Inputs, ReadFlags};
use super::indices::index_range;
use super::values::{self, Parsed};
use crate::board::{Board, GameState, Limit, Move, step};
use crate::columns::Solver;
use crate::columns::{Verdict, guess};
use crate::output::Format;
use crate::pipeline::Source;
use crate::system::error::{Error, Result};
use crate::system::text::counted;
use crate::tools::pick::{IndexRange, Selection};
use crate::tools::show::Picture;

const MAX_SHEET_BOARDS: usize = 10_000;

/// Draw a solution move by move, or a sheet of boards, in the terminal or as an SVG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tiltmill show boards.txt --index 17
  tiltmill show boards.txt -o solution.svg
  tiltmill show boards.txt --moves RDLU
  tiltmill show boards.txt --index ..19 -o sheet.svg")]
pub(super) struct Flags {
    /// A board file [default: standard input]
    file: Option<PathBuf>,
    /// The board to draw, counted from 0; several, like 3,17,100..120, make a sheet
    #[arg(long, value_name = "LIST", default_value = "0", value_delimiter = ',')]
    #[arg(value_parser = index_range)]
    index: Vec<IndexRange>,
    /// Replay these moves, like RDL, and say how they end and where they go wrong
    #[arg(long, value_name = "STRING", value_parser = moves, allow_negative_numbers = true)]
    moves: Option<Guess>,
    /// The most moves that a win may take
    #[arg(long, value_name = "N|none", default_value = "none", value_parser = values::limit)]
    max_moves: Limit,
    #[command(flatten)]
    reading: ReadFlags,
}

/// No moves claim that there is no win.
#[derive(Clone)]
struct Guess(Vec<Move>);

fn moves(text: &str) -> Parsed<Guess> {
    let mut moves = Vec::new();
    let is_readable = guess::parse(text.as_bytes(), &mut moves);
    is_readable
        .then_some(Guess(moves))
        .ok_or("expected the letters U, D, L and R, or -1 for no win".into())
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    let format = common.format(None, &[Format::Text, Format::Svg])?;
    if flags.moves.is_some() && flags.max_moves != Limit::NONE {
        return Err(Error::usage("--moves works with no limit; leave out --max-moves"));
    }
    let inputs = Inputs::named(flags.file.as_slice())?;
    let out = common.destination(&inputs)?;
    let pool = common.pool()?;
    let mut console = common.console();
    inputs.announce(&mut console, &out);

    let mut source = Source::inputs(inputs.list, flags.reading.options());
    source.settings.live = true;
    let mut boards = Vec::new();
    let totals = Selection::new(&flags.index, 0)?.run(source, &pool, &MONITOR, |picked| {
        if boards.len() + picked.boards.len() > 1 && flags.moves.is_some() {
            return Err(Error::usage("--moves replays one board, and --index names several"));
        }
        if boards.len() + picked.boards.len() > MAX_SHEET_BOARDS {
            let most = counted(MAX_SHEET_BOARDS as u64, "board");
            return Err(Error::usage(format!("a sheet holds at most {most}; narrow --index")));
        }
        boards.extend(picked.indices.into_iter().zip(picked.boards));
        Ok(())
    })?;
    console.end_bar();

    let picture = match (&boards[..], &flags.moves) {
        ([], _) => return Err(Error::failed("there is no board to draw")),
        ([(_, board)], Some(Guess(moves))) => replay(board, moves),
        ([(_, board)], None) => solution(board, flags.max_moves),
        _ => sheet(&boards, flags.max_moves),
    };
    let drawn = match format {
        Format::Svg => picture.svg(),
        _ if common.output.is_some() => picture.text(text_width(None), false),
        _ => picture.text(
            text_width(terminal_size::terminal_size().map(|(width, _)| width.0)),
            AutoStream::choice(&std::io::stdout()) != ColorChoice::Never,
        ),
    };
    out.put(drawn.as_bytes())?;
    console.note_text(&totals);
    out.finish().map(|()| ExitCode::SUCCESS)
}

/// `COLUMNS` if it is set, else the terminal's width, else 80.
fn text_width(terminal: Option<u16>) -> usize {
    let columns = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    columns.into_iter().chain(terminal).find(|&width| width > 0).map_or(80, usize::from)
}

fn solution(board: &Board, limit: Limit) -> Picture<'_> {
    let path = Solver::new(limit).path(board);
    Picture::replay(
        vec![title(board, path.as_deref(), limit)],
        board.grid(),
        &path.unwrap_or_default(),
        None,
    )
}

fn replay<'a>(board: &'a Board, moves: &[Move]) -> Picture<'a> {
    let mut solver = Solver::new(Limit::NONE);
    let shortest = solver.path(board);
    let string = if moves.is_empty() { "-1".into() } else { letters(moves) };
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

fn letters(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect()
}

/// Like `marbles 5x5: 2 moves, DR`.
fn title(board: &Board, shortest: Option<&[Move]>, limit: Limit) -> String {
    let answer = match (shortest, limit.get()) {
        (Some(path), _) => format!("{}, {}", counted(path.len() as u64, "move"), letters(path)),
        (None, Some(limit)) => format!("no win within {}", counted(limit, "move")),
        (None, None) => "unsolvable".into(),
    };
    format!("{} {}x{}: {answer}", board.puzzle(), board.rows(), board.cols())
}

fn sheet(boards: &[(u64, Board)], limit: Limit) -> Picture<'_> {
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
    Picture::sheet(heading, labelled.collect())
}
