//! All that goes to standard error: the progress bar, notes, the summary and errors.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::pipeline::Totals;
use crate::system::{Error, Monitor, READING_HINT};

/// The handle of the command's job. The bar shows its progress, and Ctrl-C may stop it.
pub(super) static MONITOR: Monitor = Monitor::new();

pub(super) struct Console {
    quiet: bool,
    /// A person is watching, and has not asked for quiet.
    watched: bool,
    bar: ProgressBar,
    started: Instant,
}

pub(super) enum Unit {
    Bytes,
    Boards,
    /// The count has no unit, so only the share that is done is shown.
    Share,
}

/// Prints a line to standard error. If that is closed or full, the line is dropped.
pub(super) fn print(line: impl Display) {
    const FLAGS_HINT: &str =
        "\n  = --extract finds boards in any text; --board-column NAME names a table's column";
    _ = stderr().write_all(format!("{line}\n").replace(READING_HINT, FLAGS_HINT).as_bytes());
}

pub(super) fn print_error(error: &Error) {
    let prefix = if error.place().is_some() { "" } else { "tiltmill: " };
    print(format_args!("{prefix}{error}"));
}

impl Console {
    pub fn new(quiet: bool) -> Console {
        let watched = !quiet && stderr().is_terminal();
        Console { quiet, watched, bar: ProgressBar::hidden(), started: Instant::now() }
    }

    /// Shows a bar that follows [`MONITOR`]. Call this only if the terminal is not also showing
    /// results or taking boards.
    pub fn start_bar(&mut self, unit: Unit, total: Option<u64>) {
        let template = match (unit, total) {
            (Unit::Bytes, Some(_)) => "{bar:30} {bytes}/{total_bytes}, {eta} left",
            (Unit::Bytes, None) => "{spinner} {bytes} read, {bytes_per_sec}",
            (Unit::Boards, Some(_)) => "{bar:30} {human_pos}/{human_len} boards, {eta} left",
            (Unit::Boards, None) => "{spinner} {human_pos} boards",
            (Unit::Share, _) => "{bar:30} {percent}%, {eta} left  {msg}",
        };
        if self.watched {
            let style = ProgressStyle::with_template(template).expect("a valid template");
            self.bar =
                total.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style);
            let bar = self.bar.clone();
            // Without its thread the bar stands still, which is no reason to fail.
            _ = thread::Builder::new().spawn(move || {
                while !bar.is_finished() {
                    bar.set_position(MONITOR.done());
                    thread::sleep(Monitor::TICK);
                }
            });
        }
    }

    /// Sets the text beside a bar of [`Unit::Share`].
    pub fn set_message(&self, message: String) {
        if self.bar.message() != message {
            self.bar.set_message(message);
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn note(&self, note: impl Display) {
        if !self.quiet {
            self.bar.suspend(|| print(format_args!("tiltmill: {note}")));
        }
    }

    /// Prints an error that does not end the run.
    pub fn error(&self, error: &Error) {
        self.bar.suspend(|| print_error(error));
    }

    pub fn note_text(&self, totals: &Totals) {
        totals.notes().into_iter().for_each(|note| self.note(note));
    }

    /// Takes the bar away for good.
    pub fn end_bar(&self) {
        self.bar.finish_and_clear();
    }

    pub fn summary(&self, summary: impl Display) {
        self.end_bar();
        if self.watched {
            print(format_args!("{summary} in {:.2} s", self.elapsed().as_secs_f64()));
        }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.end_bar();
    }
}
