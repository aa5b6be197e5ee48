//! `tiltmill pick`.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::Common;
use super::files::{Inputs, ReadFlags};
use super::select::{Selection, Span, span};
use super::values::{self};
use crate::batch::Source;
use crate::board::{Answer, Board, Grid, Judge};
use crate::engine::Solver;
use crate::error::{Error, Place, Result};
use crate::input::{MAX_LINE, as_text};
use crate::output::{TestFolder, write_for_judge};
use crate::text::{counted, shown, shown_path};

/// Write chosen boards in the clean form: the way back from a table, and the way to tidy a file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tiltmill pick boards.txt --index 3,17,100..200
  tiltmill pick untidy.txt -o clean.txt
  tiltmill pick boards.txt --index ..19 --split tests --judge 13460")]
pub(super) struct Flags {
    /// Board files, in order [default: standard input, also named by -]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The boards to write, like 3,17,100..200 [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = span)]
    index: Vec<Span>,
    /// A file with an index a line, perhaps under a header
    #[arg(long, value_name = "FILE", conflicts_with = "index")]
    indices: Option<PathBuf>,
    /// The first board's index
    #[arg(long, value_name = "N", default_value = "0", value_parser = values::count)]
    first_index: u64,
    /// Write a judge's test files, 001.in and 001.out onward, into a new or empty folder
    #[arg(long, value_name = "DIR", requires = "judge")]
    split: Option<PathBuf>,
    /// The Baekjoon problem that --split writes tests for
    #[arg(long, value_name = "PROBLEM", requires = "split", value_parser = values::judge())]
    judge: Option<Judge>,
    #[command(flatten)]
    reading: ReadFlags,
}

/// A number a line. Only the first line may be a header.
fn read_indices(path: &Path, inputs: &mut Inputs) -> Result<Vec<Span>> {
    let name = shown_path(path);
    let cannot_read = |cause| Error::io("read", &name, cause);
    let mut text = BufReader::new(as_text(inputs.open_aside(path)?).map_err(cannot_read)?);
    let (mut spans, mut piece, mut number, mut header_allowed) = (Vec::new(), Vec::new(), 0, true);
    while text.by_ref().take(MAX_LINE as u64).read_until(b'\n', &mut piece).map_err(cannot_read)?
        > 0
    {
        if piece.len() == MAX_LINE {
            return Err(cannot_read(io::Error::other("it has a line of more than 1 MiB")));
        }
        for line in piece.trim_ascii_end().split(|&byte| byte == b'\r') {
            number += 1;
            let line = String::from_utf8_lossy(line);
            let entry = line.trim_matches(|mark: char| {
                mark.is_whitespace() || "\u{feff}\x1a\",;".contains(mark)
            });
            match values::count(entry) {
                Ok(index) => spans.push(Span::of(index)),
                Err(_) if entry.is_empty() => continue,
                Err(_) if header_allowed && entry.starts_with(char::is_alphabetic) => {}
                Err(why) => {
                    let start: String = entry.chars().take(40).collect();
                    let cause = format!("`{}` is no index: {why}", shown(start.as_bytes()));
                    return Err(Error::at(Place::line(&name, number, 1), cause));
                }
            }
            header_allowed = false;
        }
        piece.clear();
    }
    Ok(spans)
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    if flags.split.is_some() && common.output.is_some() {
        return Err(Error::usage("--split writes into its folder, so -o has nothing to take"));
    }
    common.format(None, &[crate::output::Format::Text])?;
    let mut inputs = Inputs::named(&flags.files)?;
    let spans = match &flags.indices {
        Some(path) => read_indices(path, &mut inputs)?,
        None if flags.index.is_empty() => vec![Span { first: None, last: None }],
        None => flags.index,
    };
    let selection = Selection::new(&spans, flags.first_index)?;
    let (out, pool, mut console) = (common.destination(&inputs)?, common.pool()?, common.console());
    let mut tests = match flags.split.zip(flags.judge) {
        Some((folder, judge)) => {
            Some((TestFolder::create(folder)?, judge, Solver::new(judge.limit)))
        }
        None => None,
    };
    inputs.announce(&mut console, &out);

    let mut source = Source::inputs(inputs.list, flags.reading.options());
    source.settings.live = out.is_live() && tests.is_none();
    let (mut text, mut picked) = (Vec::new(), 0);
    let totals = selection.run(source, &pool, |boards| {
        text.clear();
        for &(index, grid) in boards {
            match &mut tests {
                Some((folder, judge, solver)) => add_test(folder, judge, solver, index, grid)?,
                None => grid.write_clean(&mut text),
            }
        }
        picked += boards.len() as u64;
        out.put(&text)
    })?;
    out.finish()?;
    tests.into_iter().for_each(|(folder, ..)| folder.finish());
    console.note_text(&totals);
    console.summary(format_args!("{} written", counted(picked, "board")));
    Ok(ExitCode::SUCCESS)
}

fn add_test(
    folder: &mut TestFolder,
    judge: &Judge,
    solver: &mut Solver,
    index: u64,
    grid: Grid<'_>,
) -> Result<()> {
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
    let (board, mut expected) = (Board::from_grid(grid), Vec::new());
    let path: Vec<u8> =
        solver.path(&board).into_iter().flatten().map(|step| step.letter()).collect();
    write_for_judge(judge, Answer(path.len() as u32), &path, &mut expected);
    folder.add(board.to_string().as_bytes(), &expected)
}
