//! Parses the lists of a sweep's sizes and wall chances, as people write them.

use std::ops::RangeInclusive;

use itertools::iproduct;

use super::{MAX_POINTS, TOO_MANY_POINTS};
use crate::board::MAX_SIDE;
use crate::tools::generate::options::{TIMES, probability, side};
use crate::tools::generate::spelling::{self, Parsed};

/// Parses sizes. One number is a square. In `6..10:2x4..8:4`, each number of rows has each number of columns.
pub(super) fn sizes(text: &str) -> Parsed<Vec<(usize, usize)>> {
    let side = |text: &str| side(text).map(|side| side as u64);
    let sides = |text: &str| stepped(text, 1..=MAX_SIDE as u64, side, "6..24:2");
    let as_size = |(rows, cols)| (rows as usize, cols as usize);
    list(text, |entry| match entry.split_once(TIMES) {
        None => Ok(sides(entry)?.into_iter().map(|side| as_size((side, side))).collect()),
        Some((rows, cols)) => Ok(iproduct!(sides(rows)?, sides(cols)?).map(as_size).collect()),
    })
}

/// Parses chances. Steps are added in decimal, so three steps of 0.1 give exactly what `0.3` means.
pub(super) fn walls(text: &str) -> Parsed<Vec<f64>> {
    const ONE: f64 = 1e15;
    let units = |text: &str| probability(text).map(|chance| (chance * ONE).round() as u64);
    list(text, |entry| match probability(entry) {
        Ok(chance) => Ok(vec![chance]),
        Err(_) => {
            let steps = stepped(entry, 0..=ONE as u64, units, "0..0.5:0.05")?;
            Ok(steps.into_iter().map(|units| units as f64 / ONE).collect())
        }
    })
}

fn list<T>(text: &str, parse: impl Fn(&str) -> Parsed<Vec<T>>) -> Parsed<Vec<T>> {
    let mut values = Vec::new();
    for entry in text.split(',') {
        values.extend(parse(entry.trim())?);
        if values.len() > MAX_POINTS {
            return Err(TOO_MANY_POINTS.into());
        }
    }
    Ok(values)
}

/// Parses `A`, or `A..B:STEP`, which includes `B` if a step falls on it.
fn stepped(
    text: &str,
    widest: RangeInclusive<u64>,
    parse: impl Fn(&str) -> Parsed<u64>,
    example: &str,
) -> Parsed<Vec<u64>> {
    let (values, step) = match (text.contains(".."), text.split_once(':')) {
        (false, None) => (text, 1),
        (true, None) => return Err(format!("a range needs a step, like {example}")),
        (false, Some(_)) => return Err(format!("a step needs a range, like {example}")),
        (true, Some((values, step))) => match parse(step) {
            Ok(step @ 1..) => (values, step),
            _ => return Err(format!("expected a step above 0, like {example}")),
        },
    };
    let values = spelling::range(values, widest, parse)?;
    Ok(values.step_by(step as usize).take(MAX_POINTS + 1).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_keep_their_order_and_steps_are_decimal() {
        assert_eq!(
            sizes("6..11:2, 10x30,4").unwrap(),
            [(6, 6), (8, 8), (10, 10), (10, 30), (4, 4)]
        );
        assert_eq!(sizes("3..4:1x60..:4").unwrap(), [(3, 60), (3, 64), (4, 60), (4, 64)]);
        assert_eq!(walls("0.9,0..0.3:0.1,1e-20").unwrap(), [0.9, 0.0, 0.1, 0.2, 0.3, 1e-20]);
        let thousandths = (0..=1000).map(|at| format!("{at}e-3").parse::<f64>().unwrap());
        assert!(walls("0..1:0.001").unwrap().into_iter().eq(thousandths));
    }

    #[test]
    fn a_senseless_list_is_told_why() {
        let cases = [
            (sizes("6..24").err(), "needs a step"),
            (sizes("4..10x4..10").err(), "needs a step"),
            (sizes("6:2").err(), "needs a range"),
            (sizes("6..24:0").err(), "step above 0"),
            (sizes("24..6:2").err(), "reversed"),
            (sizes("6,,8").err(), "from 1 to 64"),
            (sizes("60..70:5").err(), "from 1 to 64"),
            (walls("0..0.5").err(), "needs a step"),
            (walls("0..0.5:0").err(), "step above 0"),
            (walls("0..0.5:-0.1").err(), "step above 0"),
            (walls("nan").err(), "from 0 to 1"),
            (walls("0..1:1e-15").err(), "points at most"),
        ];
        for (error, reason) in cases {
            assert!(error.as_ref().is_some_and(|error| error.contains(reason)), "{error:?}");
        }
    }
}
