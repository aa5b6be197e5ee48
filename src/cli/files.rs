//! The inputs named on a command line.

use std::fs::File;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use super::console::{Console, Unit};
use crate::input::{Input, ReadOptions};
use crate::output::Destination;
use crate::system::os::{self, Identity, RegularFile};
use crate::system::{Error, Result, shown_path};

/// The options of every command that reads boards.
#[derive(Clone, clap::Args)]
pub(super) struct ReadFlags {
    /// Find the boards in any text, such as a program's comments and strings
    #[arg(long)]
    extract: bool,
    /// Read a table (CSV, JSONL or Parquet) with its boards in this column [default: board]
    #[arg(long, value_name = "NAME", conflicts_with = "extract")]
    board_column: Option<String>,
}

impl ReadFlags {
    pub fn options(&self) -> ReadOptions {
        let board_column = self.board_column.clone();
        ReadOptions { extract: self.extract, board_column, ..ReadOptions::default() }
    }
}

#[derive(Default)]
pub(super) struct Inputs {
    pub list: Vec<Input>,
    /// The identity of every regular file that the command reads.
    pub identities: Vec<Identity>,
    bytes: u64,
    streamed: bool,
    typed: bool,
}

impl Inputs {
    /// Takes `-`, or no name, for standard input. A missing file is found now, not hours into a run.
    pub fn named(paths: &[PathBuf]) -> Result<Inputs> {
        let mut inputs = Inputs::default();
        let stdin = [PathBuf::from("-")];
        for path in if paths.is_empty() { &stdin } else { paths } {
            if *path == stdin[0] {
                let file = inputs.open_aside(path)?;
                inputs.add(RegularFile::of(&file), Input::File(file, "<stdin>"));
                continue;
            }
            for part in Input::Path(path.clone()).parts()? {
                let Input::Path(path) = &part else { unreachable!("a path's parts are paths") };
                let regular =
                    RegularFile::at(path).map_err(|it| Error::io("read", &part.name(), it))?;
                inputs.add(regular, part);
            }
        }
        Ok(inputs)
    }

    fn add(&mut self, regular: Option<RegularFile>, input: Input) {
        self.streamed |= regular.is_none();
        if let Some(file) = regular {
            self.identities.push(file.identity);
            self.bytes += file.len;
        }
        self.list.push(input);
    }

    /// Opens a file that is read but holds no boards.
    pub fn open_aside(&mut self, path: &Path) -> Result<File> {
        let is_stdin = path == Path::new("-");
        if is_stdin && self.list.iter().any(|input| matches!(input, Input::File(..))) {
            return Err(Error::usage("standard input can be read only once"));
        }
        let opened = if is_stdin { os::standard_input() } else { File::open(path) };
        let file = opened.map_err(|cause| Error::io("read", &shown_path(path), cause))?;
        self.identities.extend(RegularFile::of(&file).map(|file| file.identity));
        self.typed |= file.is_terminal();
        // A larger pipe means fewer turns between its two ends. It may not be a pipe at all.
        os::enlarge_pipe(&file);
        Ok(file)
    }

    /// Shows a bar of the bytes read, or a hint if the boards are to be typed.
    pub fn announce(&self, console: &mut Console, out: &Destination) {
        if !self.hint_if_typed(console) && !out.is_terminal() {
            console.start_bar(Unit::Bytes, (!self.streamed).then_some(self.bytes));
        }
    }

    pub fn hint_if_typed(&self, console: &Console) -> bool {
        if self.typed {
            let key = os::END_OF_INPUT_KEY;
            console.note(format_args!("reading boards from the terminal; end with {key}"));
        }
        self.typed
    }

    /// Counts as inputs those of these paths that are files, so that no output replaces them.
    pub fn protect(&mut self, paths: impl Iterator<Item = PathBuf>) {
        self.identities
            .extend(paths.filter_map(|path| Some(RegularFile::at(&path).ok()??.identity)));
    }
}
