//! The options of every command.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::files;
use crate::output::{Destination, Format, Promise, SideOutput};
use crate::system::error::{Error, Result};
use crate::system::parallel::WorkerPool;

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub(super) struct Common {
    /// Write to FILE, which is replaced only once the run is complete
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Worker threads [default: all cores; for bench, 1]
    #[arg(long, global = true, value_name = "N", value_parser = super::values::threads)]
    pub threads: Option<NonZeroUsize>,
    /// No progress bar, summary or notes
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

impl Common {
    pub fn pool(&self) -> Result<WorkerPool> {
        WorkerPool::up_to(self.threads)
    }

    /// Its threads wait for other programs, so they may be more than the cores.
    pub fn pool_for_programs(&self) -> Result<WorkerPool> {
        WorkerPool::for_waiting(self.threads.map_or_else(WorkerPool::all_cores, usize::from))
    }

    pub fn console(&self) -> Console {
        Console::new(self.quiet)
    }

    pub fn destination(&self, inputs: &files::Inputs) -> Result<Destination> {
        Destination::open(self.output.as_deref(), &inputs.identities)
    }

    /// The second output that `flag` may have named.
    pub fn side_output(
        &self,
        flag: &str,
        path: Option<&Path>,
        inputs: &files::Inputs,
        main: &Destination,
    ) -> Result<SideOutput> {
        let out = path.map(|path| Destination::open(Some(path), &inputs.identities)).transpose()?;
        if out.as_ref().is_some_and(|out| out.is_same_file_as(main)) {
            return Err(Error::usage(format!("{flag} and the output are the same file")));
        }
        Ok(SideOutput::new(out, main))
    }

    /// The format of the main output: the `chosen` one, or the one of those that are `written`
    /// that `-o` names, or else the first. A name that promises another is refused or gets a note.
    pub fn format(&self, chosen: Option<Format>, written: &[Format]) -> Result<Format> {
        let path = self.output.as_deref();
        let format = chosen.map_or_else(|| Format::by_name_or_refuse(path, written), Ok)?;
        if format.is_binary() && self.is_standard_output() && std::io::stdout().is_terminal() {
            let name = format.name();
            return Err(Error::usage(format!(
                "the format {name} is not for a terminal: add -o FILE"
            )));
        }
        self.note_false_name(path, format);
        Ok(format)
    }

    /// The format of a second output of boards, which goes by its name.
    pub fn side_format(&self, path: Option<&Path>) -> Format {
        let format = Format::by_name(path, &Format::BOARDS);
        self.note_false_name(path, format);
        format
    }

    pub fn is_standard_output(&self) -> bool {
        self.output.as_ref().is_none_or(|path| path.as_os_str() == "-")
    }

    fn note_false_name(&self, path: Option<&Path>, format: Format) {
        if let Some(promise) = Promise::broken_by(path, format) {
            self.console().note(promise.note(format));
        }
    }
}
