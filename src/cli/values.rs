//! Parses the values of flags.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::board::{Judge, Limit, Puzzle};
use crate::engine::EngineSpec;
use crate::output::Format;
use crate::system::{Error, Simd};
use crate::tools::generate::Sizes;

pub(super) use crate::tools::generate::spelling::{
    MAX_INDEX, Parsed, count, range, whole_number, within,
};

/// Holds a list as one value. Clap would take a `Vec` for a flag that is given many times.
pub(super) type List<T> = Vec<T>;

const MAX_THREADS: u64 = 1024;

pub(super) fn positive(text: &str) -> Parsed<u64> {
    within(text, 1..=MAX_INDEX)
}

pub(super) fn threads(text: &str) -> Parsed<NonZeroUsize> {
    let threads = within(text, 1..=MAX_THREADS)?;
    Ok(NonZeroUsize::new(threads as usize).expect("1 or more"))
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

pub(super) fn size(text: &str) -> Result<[usize; 2], Error> {
    text.parse::<Sizes>()?.single().map(Into::into)
}

pub(super) fn puzzle() -> impl TypedValueParser<Value = Puzzle> {
    one_of(Puzzle::ALL.map(|puzzle| (puzzle.name(), puzzle)).into())
}

pub(super) fn judge() -> impl TypedValueParser<Value = Judge> {
    one_of(Judge::ALL.map(|judge| (judge.number, judge)).into())
}

/// Parses one of these formats. `Text` goes by the command's own word for it.
pub(super) fn format(
    written: &[Format],
    text: &'static str,
) -> impl TypedValueParser<Value = Format> + use<> {
    let name = |format: Format| if format == Format::Text { text } else { format.name() };
    one_of(written.iter().map(|&format| (name(format), format)).collect())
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
