//! The options of every command.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;

use super::console::Console;
use super::files;
use crate::output::{Destination, Format, Put, SideOutput};
use crate::system::{Error, Result, WorkerPool};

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

    /// Starts threads that wait for other programs, and so may outnumber the cores.
    pub fn pool_for_programs(&self) -> Result<WorkerPool> {
        WorkerPool::for_waiting(self.threads.map_or_else(WorkerPool::all_cores, usize::from))
    }

    pub fn console(&self) -> Console {
        Console::new(self.quiet)
    }

    pub fn destination(&self, inputs: &files::Inputs) -> Result<Destination> {
        Destination::open(self.output.as_deref(), &inputs.identities)
    }

    /// Opens the second output, if `flag` has named one.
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

    /// Chooses the format of the main output, by `--format` or else by the extension of `-o`.
    pub fn format(&self, chosen: Option<Format>, written: &[Format]) -> Result<Format> {
        let allowed = if chosen.is_some() { chosen.as_slice() } else { written };
        let format = Format::by_name(self.output.as_deref(), allowed)?;
        if format.is_binary() && self.is_standard_output() && std::io::stdout().is_terminal() {
            let name = format.name();
            return Err(Error::usage(format!(
                "the format {name} is not for a terminal: add -o FILE"
            )));
        }
        Ok(format)
    }

    /// Writes a text as the command's whole output.
    pub fn write_text(&self, text: &[u8]) -> Result<ExitCode> {
        self.format(None, &[Format::Text])?;
        let out = self.destination(&files::Inputs::default())?;
        out.put(text)?;
        out.finish().map(|()| ExitCode::SUCCESS)
    }

    pub fn is_standard_output(&self) -> bool {
        self.output.as_ref().is_none_or(|path| path.as_os_str() == "-")
    }
}
