//! A column of small codes, each of which stands for a number or a word.
//!
//! A writer prepares the output of each code once, so it never formats or hashes a value.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

/// The code of a missing value.
pub(crate) const MISSING: u32 = u32::MAX;

/// What each code stands for.
#[derive(Clone, Debug)]
pub(crate) enum Meaning {
    /// A code stands for this number plus the code.
    NumbersFrom(i64),
    Words(Arc<[String]>),
}

#[derive(Clone, Debug)]
pub(crate) struct CodedCells {
    pub meaning: Meaning,
    codes: Codes,
}

/// Many columns never change, such as the size of generated boards, and then take no memory.
#[derive(Clone, Debug)]
enum Codes {
    Same { code: u32, len: usize },
    Each(Vec<u32>),
}

impl Meaning {
    pub fn words(words: &[&str]) -> Meaning {
        Meaning::Words(words.iter().map(|&word| word.into()).collect())
    }

    pub fn number(&self, code: u32) -> Option<i64> {
        let Meaning::NumbersFrom(base) = self else { return None };
        (code != MISSING).then(|| base + i64::from(code))
    }

    pub fn word(&self, code: u32) -> Option<&str> {
        let Meaning::Words(words) = self else { return None };
        words.get(code as usize).map(String::as_str)
    }
}

impl CodedCells {
    /// Makes a column of `len` rows that all have one code.
    pub fn repeated(meaning: Meaning, code: u32, len: usize) -> CodedCells {
        CodedCells { meaning, codes: Codes::Same { code, len } }
    }

    pub fn new(meaning: Meaning) -> CodedCells {
        CodedCells::repeated(meaning, MISSING, 0)
    }

    pub fn len(&self) -> usize {
        match &self.codes {
            Codes::Same { len, .. } => *len,
            Codes::Each(codes) => codes.len(),
        }
    }

    pub fn code(&self, row: usize) -> u32 {
        match &self.codes {
            Codes::Same { code, .. } => *code,
            Codes::Each(codes) => codes[row],
        }
    }

    /// Gives the codes of these rows, or `None` if the whole column has one code.
    pub fn varied(&self, rows: Range<usize>) -> Option<&[u32]> {
        let Codes::Each(codes) = &self.codes else { return None };
        Some(&codes[rows])
    }

    pub fn extend(&mut self, more: &[u32]) {
        let Some(&first) = more.first() else { return };
        // A fold has no early exit, and so becomes vector code.
        if more.iter().fold(true, |same, &code| same & (code == first)) {
            return self.extend_repeated(first, more.len());
        }
        self.each().extend_from_slice(more);
    }

    pub fn extend_repeated(&mut self, code: u32, count: usize) {
        match &mut self.codes {
            _ if count == 0 => {}
            Codes::Same { code: same, len } if *same == code || *len == 0 => {
                *same = code;
                *len += count;
            }
            _ => self.each().extend(std::iter::repeat_n(code, count)),
        }
    }

    pub fn append(&mut self, next: &CodedCells, rows: Range<usize>) {
        match &next.codes {
            Codes::Same { code, .. } => self.extend_repeated(*code, rows.len()),
            Codes::Each(codes) => self.each().extend_from_slice(&codes[rows]),
        }
    }

    pub fn into_codes(mut self) -> Vec<u32> {
        std::mem::take(self.each())
    }

    /// Gives the code of each row, which it first writes out if all rows share one.
    fn each(&mut self) -> &mut Vec<u32> {
        if let Codes::Same { code, len } = self.codes {
            self.codes = Codes::Each(vec![code; len]);
        }
        let Codes::Each(codes) = &mut self.codes else { unreachable!("just spelled out") };
        codes
    }

    /// Gives the range from the least of these codes to the greatest, or `None` if all are missing.
    pub fn span(codes: &[u32]) -> Option<RangeInclusive<u32>> {
        let least = codes.iter().copied().fold(MISSING, u32::min);
        // Adding one turns a missing code into 0, below all others.
        let past_most = codes.iter().map(|code| code.wrapping_add(1)).fold(0, u32::max);
        Some(least..=past_most.checked_sub(1)?)
    }
}
