//! Parses counts and ranges as people write them, for the command line and the library alike.

use std::ops::RangeInclusive;

/// The error gives only the reason. The caller adds the text that could not be parsed.
pub(crate) type Parsed<T> = Result<T, String>;

/// Tables hold indices and counts as signed 64-bit numbers.
pub(crate) const MAX_INDEX: u64 = i64::MAX as u64;

/// Parses `2500000`, `2_500_000`, `2500k` or `2.5M`, exactly.
pub(crate) fn whole_number(text: &str) -> Parsed<u64> {
    let suffixes = [('k', 3), ('K', 3), ('M', 6), ('G', 9), ('T', 12)];
    let scaled =
        suffixes.into_iter().find_map(|(suffix, zeros)| Some((text.strip_suffix(suffix)?, zeros)));
    let (number, zeros) = scaled.unwrap_or((text, 0));
    let number = number.replace('_', "");
    let (whole, fraction) = number.split_once('.').unwrap_or((&number, ""));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    if whole.is_empty() || !is_digits(whole) || !is_digits(fraction) {
        return Err("expected a count like 2500000, 2_500_000, 2500k or 2.5M".into());
    }
    let fraction = fraction.trim_end_matches('0');
    if fraction.len() > zeros {
        return Err("a count must be a whole number".into());
    }
    format!("{whole}{fraction:0<zeros$}").parse().map_err(|_| "the number is too large".into())
}

pub(crate) fn count(text: &str) -> Parsed<u64> {
    within(text, 0..=MAX_INDEX)
}

pub(crate) fn within(text: &str, range: RangeInclusive<u64>) -> Parsed<u64> {
    let number = whole_number(text)?;
    let (least, most) = range.into_inner();
    match number {
        _ if number < least => Err(format!("it must be {least} or more")),
        _ if number > most => Err(format!("it must be {most} or less")),
        _ => Ok(number),
    }
}

/// Parses `A..B`, `A..`, `..B` or `A`. A missing end is taken from `widest`.
pub(crate) fn range<T: PartialOrd + Copy>(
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
