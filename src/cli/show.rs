//! `tiltmill show`.

use std::path::PathBuf;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};

use super::Common;
use super::console::MONITOR;
use super::files::{Inputs, ReadFlags};
use super::indices::index_range;
use super::values::{self, Parsed};
use crate::board::{Limit, Move};
use crate::columns::guess;
use crate::output::{Format, Put};
use crate::pipeline::Source;
use crate::system::{Error, Result, counted};
use crate::tools::pick::{IndexRange, Selection};
use crate::tools::show::{replay, sheet, solution};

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
    /// The board to draw, by index; several, like 3,17,100..120, make a sheet [default: the first]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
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
    source.settings.options.own_index = !flags.index.is_empty();
    let first = [IndexRange { first: Some(0), last: Some(0) }];
    let ranges = if flags.index.is_empty() { &first[..] } else { &flags.index };
    let mut boards = Vec::new();
    let totals = Selection::new(ranges, 0)?.run(source, &pool, &MONITOR, |picked| {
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

/// Gives `COLUMNS` if it is set, else the terminal's width, else 80.
fn text_width(terminal: Option<u16>) -> usize {
    let columns = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    columns.into_iter().chain(terminal).find(|&width| width > 0).map_or(80, usize::from)
}
