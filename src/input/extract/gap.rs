//! Sums up the text between two rows, which shows whether they belong to one board.

/// What joins a row to the one before. The tightest kind comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    /// A line end, the escape `\n`, or an operator that joins strings.
    Line,
    Comma,
    /// Other code, by its hash. Numbers are left out, so `; grid[1] =` equals `; grid[2] =`.
    Code(u64),
    BlankLine,
}

/// What has come since the last row.
#[derive(Clone, Copy, Default)]
pub struct Gap {
    /// The line ends since the last row or code. Two make a blank line, and then the count stays.
    pub line_ends: u32,
    pub has_comma: bool,
    /// A hash of the code, or 0 if there is none.
    pub code: u64,
    /// A hash of the last name in the code, or 0 if there is none.
    pub name: u64,
    /// How many brackets in a row the code ends with.
    pub open_brackets: u32,
}

impl Gap {
    /// Adds text that holds no row.
    pub fn add(&mut self, text: &[u8]) {
        let hash = |hash: u64, &byte: &u8| hash.wrapping_mul(131) ^ u64::from(byte);
        for word in text.chunk_by(|a, b| a.is_ascii_alphabetic() && b.is_ascii_alphabetic()) {
            match word {
                b"," => self.has_comma = true,
                // These are a literal's prefixes, and a line end in C++.
                b"f" | b"u" | b"L" | b"std" | b"endl" => {}
                [
                    b'('
                    | b')'
                    | b'['
                    | b']'
                    | b'{'
                    | b'}'
                    | b'='
                    | b':'
                    | b'A'..=b'Z'
                    | b'a'..=b'z'
                    | 0x80,
                    ..,
                ] => {
                    self.code = word.iter().fold(self.code, hash);
                    if word[0].is_ascii_alphabetic() || word[0] == 0x80 {
                        self.name = word.iter().fold(0, hash);
                    }
                    let opens = word == b"[" || word == b"{";
                    self.open_brackets = if opens { self.open_brackets + 1 } else { 0 };
                    self.line_ends *= u32::from(self.line_ends > 1);
                }
                _ => {}
            }
        }
    }

    pub fn link(&self) -> Link {
        match *self {
            Gap { line_ends: 2.., .. } => Link::BlankLine,
            Gap { code: code @ 1.., .. } => Link::Code(code),
            Gap { has_comma: true, .. } => Link::Comma,
            _ => Link::Line,
        }
    }
}
