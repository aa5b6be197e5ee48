//! The commands that are written in Python. The Python package runs them before it gets here, so
//! this side only lists them, and says what to install.

use std::ffi::OsString;

use crate::system::error::Error;

#[derive(clap::Subcommand)]
pub(super) enum Script {
    /// Draw any table, or one column against another (needs the Python package)
    #[command(after_help = help("plot", "sweep.csv -o sweep.png", ANALYSIS))]
    Plot(Arguments),
    /// Summarise a run, its grades, a sweep, a census or a race (needs the Python package)
    #[command(after_help = help("summarise", "run.parquet --by fold", ANALYSIS))]
    Summarise(Arguments),
    /// Write the rows of a table that match an SQL expression (needs the Python package)
    #[command(after_help = help("filter", "run.parquet --where 'moves >= 20' -o hard.csv", ANALYSIS))]
    Filter(Arguments),
    /// List where two runs, sweeps, censuses or races differ (needs the Python package)
    #[command(after_help = help("compare", "before.csv after.csv", ANALYSIS))]
    Compare(Arguments),
    /// Run a long job in parts, here or on a Dask cluster (needs the Python package)
    #[command(after_help = help("distribute", "census parts --puzzle coins --size 5x5", CLUSTER))]
    Distribute(Arguments),
}

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The command's arguments, which its --help lists once it is installed
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

// These are the extras of the Python package.
const ANALYSIS: &str = "analysis";
const CLUSTER: &str = "cluster";

impl Script {
    pub fn not_installed(&self) -> Error {
        Error::usage(match self {
            Script::Plot(_) => what_to_install("plot", ANALYSIS),
            Script::Summarise(_) => what_to_install("summarise", ANALYSIS),
            Script::Filter(_) => what_to_install("filter", ANALYSIS),
            Script::Compare(_) => what_to_install("compare", ANALYSIS),
            Script::Distribute(_) => what_to_install("distribute", CLUSTER),
        })
    }
}

fn help(name: &str, example: &str, extra: &str) -> String {
    format!("{}\n\nExample:\n  tiltmill {name} {example}", what_to_install(name, extra))
}

fn what_to_install(name: &str, extra: &str) -> String {
    format!(
        "`{name}` comes with tiltmill's Python package, and this tiltmill is the Rust program alone.\n\
         In a clone of tiltmill, install the package with: pip install \".[{extra}]\"\n\
         or run the command from there with: uv run scripts/{name}.py"
    )
}
