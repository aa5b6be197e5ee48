//! `tiltmill pick`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::console::MONITOR;
use super::files::{Inputs, ReadFlags};
use super::indices::{index_range, read_indices};
use super::{Common, values};
use crate::board::Judge;
use crate::output::{Format, JudgeFolder, Writer};
use crate::pipeline::Source;
use crate::system::{Error, Result, counted};
use crate::table::{KeptColumns, Table};
use crate::tools::pick::{IndexRange, Picked, RandomSample, Selection, add_tests};

/// Write chosen boards: the way back from a table, and the way to tidy or convert a file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tiltmill pick boards.txt --index 3,17,100..200
  tiltmill pick untidy.txt -o clean.txt
  tiltmill pick set.parquet --sample 500 --keep-column moves -o test.jsonl
  tiltmill pick boards.txt --index ..19 --split tests --judge 13460")]
pub(super) struct Flags {
    /// Board files, in order [default: standard input, also named by -]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The boards to write, like 3,17,100..200; a table's own `index` counts [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = index_range)]
    index: Vec<IndexRange>,
    /// A file with an index a line, perhaps under a header
    #[arg(long, value_name = "FILE", conflicts_with = "index")]
    indices: Option<PathBuf>,
    /// Write a random sample of this many of the chosen boards, in input order
    #[arg(long, value_name = "N", value_parser = values::count)]
    sample: Option<u64>,
    /// Chooses the sample [default: 0]
    #[arg(long, value_name = "N", requires = "sample", value_parser = values::whole_number)]
    seed: Option<u64>,
    /// What to write [default: by the extension of -o, or else text]
    #[arg(long, conflicts_with = "split", value_parser = values::format(&Format::BOARDS, "text"))]
    format: Option<Format>,
    /// In a table, add this column of the input
    #[arg(long = "keep-column", value_name = "NAME", conflicts_with_all = ["extract", "split"])]
    kept_columns: Vec<String>,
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

pub(super) fn run(flags: Flags, common: &Common) -> Result<ExitCode> {
    if flags.split.is_some() && common.output.is_some() {
        return Err(Error::usage("--split writes into its folder, so -o has nothing to take"));
    }
    let format = common.format(flags.format, &Format::BOARDS)?;
    if !flags.kept_columns.is_empty() && !format.is_table() {
        return Err(Error::usage(
            "--keep-column is for tables: add --format csv, jsonl or parquet",
        ));
    }
    let kept = KeptColumns::new(&flags.kept_columns, &["index", "board"]);
    let mut inputs = Inputs::named(&flags.files)?;
    let is_by_index = flags.indices.is_some() || !flags.index.is_empty();
    let ranges = match &flags.indices {
        Some(path) => read_indices(path, &mut inputs)?,
        None if flags.index.is_empty() => vec![IndexRange { first: None, last: None }],
        None => flags.index,
    };
    let selection = Selection::new(&ranges, flags.first_index)?;
    let out = common.destination(&inputs)?;
    let pool = common.pool()?;
    let mut console = common.console();
    inputs.announce(&mut console, &out);

    let mut source = Source::inputs(inputs.list, flags.reading.options());
    source.settings.options.kept_columns.clone_from(&kept.input_names);
    source.settings.live =
        out.is_live() && !format.is_binary() && flags.split.is_none() && flags.sample.is_none();
    source.settings.options.own_index = is_by_index || format.is_table();
    let mut sample = flags.sample.map(|size| {
        RandomSample::new(size.try_into().unwrap_or(usize::MAX), flags.seed.unwrap_or(0))
    });
    let mut tests = flags.split.map(JudgeFolder::create).transpose()?.zip(flags.judge);
    let mut header = Table::board_header();
    header.join(kept.table(Vec::new()));
    let mut writer = Writer::create(format, &header, &out, &pool)?;
    let mut count = 0;
    let mut write = |picked: Picked| {
        count += picked.boards.len() as u64;
        if let Some((folder, judge)) = &mut tests {
            return add_tests(picked, judge, folder);
        }
        writer.write_boards(&picked.boards, picked.indices, kept.table(picked.kept))?;
        // Whoever reads a pipe sees the boards before a fault, and before a pause.
        if out.is_live() { writer.flush() } else { Ok(()) }
    };
    let totals = selection.run(source, &pool, &MONITOR, |picked| {
        let Some(sample) = &mut sample else { return write(picked) };
        sample.offer(picked);
        Ok(())
    })?;
    sample.into_iter().flat_map(RandomSample::finish).try_for_each(write)?;
    writer.finish()?;
    if let Some((folder, _)) = tests {
        folder.finish();
    }
    out.finish()?;
    console.note_text(&totals);
    console.summary(format_args!("{} written", counted(count, "board")));
    Ok(ExitCode::SUCCESS)
}
