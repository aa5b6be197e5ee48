//! `tiltmill show`.

use std::path::PathBuf;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};

use super::files::Inputs;
use super::select::{Selection, Span};
use super::{Common, values};
use crate::batch::Pipeline;
use crate::board::{Board, Limit};
use crate::engine::Solver;
use crate::error::{Error, Result};
use crate::output::picture::Picture;

/// Draw a board and its solution move by move, in the terminal or as an SVG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tiltmill show boards.txt --index 17
  tiltmill show boards.txt -o solution.svg")]
pub(super) struct Flags {
    /// A board file [default: standard input]
    file: Option<PathBuf>,
    /// The board to draw, counted from 0
    #[arg(long, value_name = "I", default_value = "0", value_parser = values::count)]
    index: u64,
    /// The most moves that a win may take
    #[arg(long, value_name = "N|none", default_value = "none", value_parser = values::limit)]
    max_moves: Limit,
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    let extension = common.extension();
    if let Some(extension @ ("png" | "jpg" | "jpeg" | "gif" | "pdf" | "html")) =
        extension.as_deref()
    {
        return Err(Error::usage(format!("tiltmill does not draw .{extension}; use .svg")));
    }
    let inputs = Inputs::named(flags.file.as_slice())?;
    let (out, pool, mut console) = (common.destination(&inputs)?, common.pool()?, common.console());
    inputs.announce(&mut console, &out);

    let pipeline = Pipeline { live: true, ..Pipeline::new(&pool, &console) };
    let totals =
        Selection::new(&[Span::of(flags.index)], 0)?.run(&pipeline, inputs.list, |boards| {
            let Some(&(_, grid)) = boards.first() else { return Ok(()) };
            let path = Solver::new(flags.max_moves).path(&Board::from_grid(grid));
            let picture = Picture::new(grid, path.as_deref(), flags.max_moves);
            let coloured = common.output.is_none()
                && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
            out.put(
                if extension.as_deref() == Some("svg") {
                    picture.svg()
                } else {
                    picture.text(coloured)
                }
                .as_bytes(),
            )
        })?;
    console.note_text(&totals);
    out.finish().map(|()| ExitCode::SUCCESS)
}
