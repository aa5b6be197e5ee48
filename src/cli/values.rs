//! Parses the values of flags.

use std::ops::RangeInclusive;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::board::{Judge, Limit, MAX_SIDE, Puzzle};
use crate::engine::EngineSpec;
use crate::error::Error;
use crate::simd::Simd;

pub(super) type Parsed<T> = Result<T, String>;

pub(super) const MAX_INDEX: u64 = i64::MAX as u64;
const MAX_THREADS: u64 = 1024;

/// `2500000`, `2_500_000`, `2500k` or `2.5M`, exactly.
fn whole_number(text: &str) -> Parsed<u64> {
    let suffixes = [(['k', 'K'], 3), (['M', 'M'], 6), (['G', 'G'], 9), (['T', 'T'], 12)];
    let scaled =
        suffixes.into_iter().find_map(|(suffix, zeros)| Some((text.strip_suffix(suffix)?, zeros)));
    let (number, zeros) = scaled.unwrap_or((text, 0));
    let number = number.replace('_', "");
    let (whole, fraction) = number.split_once('.').unwrap_or((&number, ""));
    if whole.is_empty()
        || !whole.chars().chain(fraction.chars()).all(|digit| digit.is_ascii_digit())
    {
        return Err("expected a count like 2500000, 2_500_000, 2500k or 2.5M".into());
    }
    let fraction = fraction.trim_end_matches('0');
    if fraction.len() > zeros {
        return Err("a count must be a whole number".into());
    }
    format!("{whole}{fraction:0<zeros$}").parse().map_err(|_| "the number is too large".into())
}

pub(super) fn seed(text: &str) -> Parsed<u64> {
    whole_number(text)
}

pub(super) fn count(text: &str) -> Parsed<u64> {
    within(text, 0..=MAX_INDEX)
}

pub(super) fn positive(text: &str) -> Parsed<u64> {
    within(text, 1..=MAX_INDEX)
}

pub(super) fn within(text: &str, range: RangeInclusive<u64>) -> Parsed<u64> {
    let (number, (least, most)) = (whole_number(text)?, range.into_inner());
    match number {
        _ if number < least => Err(format!("it must be {least} or more")),
        _ if number > most => Err(format!("it must be {most} or less")),
        _ => Ok(number),
    }
}

pub(super) fn threads(text: &str) -> Parsed<usize> {
    within(text, 1..=MAX_THREADS).map(|threads| threads as usize)
}

pub(super) fn limit(text: &str) -> Parsed<Limit> {
    match text {
        "none" => Ok(Limit::NONE),
        _ => count(text).map(Limit::moves).map_err(|why| why + ", or `none`"),
    }
}

pub(super) fn seconds(text: &str) -> Parsed<Duration> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a number of seconds above 0".into())
}

/// `A..B`, `A..`, `..B` or `A`. A missing end is that of `widest`.
pub(super) fn range<T: PartialOrd + Copy>(
    text: &str,
    widest: RangeInclusive<T>,
    parse: impl Fn(&str) -> Parsed<T>,
) -> Parsed<RangeInclusive<T>> {
    let end = |text: &str, default: &T| if text.is_empty() { Ok(*default) } else { parse(text) };
    let (least, most) = match text.split_once("..").filter(|_| text != "..") {
        Some((least, most)) => (end(least, widest.start())?, end(most, widest.end())?),
        None => (parse(text)?, parse(text)?),
    };
    if least <= most { Ok(least..=most) } else { Err("the range is reversed".into()) }
}

/// Rows, then columns.
pub(super) type Sizes = [RangeInclusive<usize>; 2];

pub(super) fn sizes(text: &str) -> Parsed<Sizes> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).ok_or("expected ROWSxCOLS, like 10x10")?;
    let side = |text: &str| {
        within(text, 1..=MAX_SIDE as u64)
            .map(|side| side as usize)
            .map_err(|why| format!("for a side, {why}"))
    };
    Ok([range(rows, 1..=MAX_SIDE, side)?, range(cols, 1..=MAX_SIDE, side)?])
}

pub(super) fn size(text: &str) -> Parsed<[usize; 2]> {
    match sizes(text)?.map(RangeInclusive::into_inner) {
        [rows, cols] if rows.0 == rows.1 && cols.0 == cols.1 => Ok([rows.0, cols.0]),
        _ => Err("expected one size, not a range".into()),
    }
}

pub(super) fn require_room(puzzle: Puzzle, [rows, cols]: [usize; 2]) -> Result<(), Error> {
    let needs = match puzzle {
        _ if puzzle.has_room(rows, cols) => return Ok(()),
        Puzzle::Marbles => "3 cells within its border",
        Puzzle::Coins => "2 cells",
    };
    Err(Error::usage(format!(
        "{rows}x{cols} has no room for the pieces: a {puzzle} board needs {needs}"
    )))
}

pub(super) fn puzzle() -> impl TypedValueParser<Value = Puzzle> {
    one_of(Puzzle::ALL.map(|puzzle| (puzzle.name(), puzzle)).into())
}

pub(super) fn judge() -> impl TypedValueParser<Value = Judge> {
    one_of(Judge::ALL.map(|judge| (judge.number, judge)).into())
}

pub(super) fn one_of<T: Clone + Send + Sync + 'static>(
    choices: Vec<(&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name)).try_map(move |chosen| {
        choices
            .iter()
            .find(|(name, _)| *name == chosen)
            .map(|(_, value)| value.clone())
            .ok_or("no such choice")
    })
}

pub(super) fn simd() -> impl TypedValueParser<Value = Simd> {
    PossibleValuesParser::new(Simd::CAPS)
        .try_map(|cap| Simd::capped(&cap).ok_or("this processor lacks those instructions"))
}

pub(super) fn engine(text: &str) -> Parsed<EngineSpec> {
    EngineSpec::named(text).ok_or("no such engine; `tiltmill bench --list` names them".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact() {
        for text in ["2500000", "2_500_000", "2500k", "2.5M", "2.500M", "0.0025G"] {
            assert_eq!(count(text), Ok(2_500_000), "{text}");
        }
        assert_eq!(count("9223372036854775807"), Ok(MAX_INDEX));
        for text in [
            "",
            "k",
            "-1",
            "+1",
            "1.5",
            "1.0001k",
            "1e3",
            "1,000",
            "9223372036854775808",
            "99999999T",
        ] {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn ranges_include_both_ends() {
        let parse = |text| range(text, 0..=99, count);
        assert_eq!(
            ["3..5", "3..", "..5", "4"].map(parse),
            [Ok(3..=5), Ok(3..=99), Ok(0..=5), Ok(4..=4)]
        );
        assert!(["5..3", "..", "", "1...3"].map(parse).iter().all(Result::is_err));
    }
}
