//! The commands that are written in Python. The Python package runs them before it gets here, so
//! this side only lists them, and says what to install.

use clap::{Arg, Command};

use crate::system::Error;

/// Each command's name, what it does, and the arguments of an example.
const SCRIPTS: [[&str; 3]; 5] = [
    ["plot", "Draw any table, or one column against another", "sweep.csv -o sweep.png"],
    ["summarise", "Summarise a run, its grades, a sweep, a census or a race", "run.csv --by fold"],
    ["filter", "Write the rows that match SQL", "run.csv --where 'moves >= 20' -o hard.csv"],
    ["compare", "List where two runs, sweeps, censuses or races differ", "before.csv after.csv"],
    ["distribute", "Run a long job in parts, here or on Dask", "census a --puzzle coins --size 5"],
];

pub(super) fn commands() -> [Command; 5] {
    let arguments = Arg::new("ARGUMENTS").num_args(0..).trailing_var_arg(true);
    let arguments = arguments.allow_hyphen_values(true).help("Once installed, --help lists these");
    SCRIPTS.map(|[name, about, example]| {
        let help = format!("{}\n\nExample:\n  tiltmill {name} {example}", not_installed(name));
        let about = format!("{about} (needs the Python package)");
        Command::new(name).about(about).after_help(help).arg(arguments.clone())
    })
}

pub(super) fn not_installed(name: &str) -> Error {
    let extra = if name == "distribute" { "cluster" } else { "analysis" };
    Error::usage(format!(
        "`{name}` comes with tiltmill's Python package, and this tiltmill is the Rust program alone.\n\
         In a clone of tiltmill, install the package with: pip install \".[{extra}]\"\n\
         or run the command from there with: uv run scripts/{name}.py"
    ))
}
