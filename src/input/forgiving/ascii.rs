//! A line as plain ASCII, whatever an editor or a web page made of it.

/// Stands for any character outside ASCII.
pub(super) const NON_ASCII: u8 = 0x80;

#[inline]
pub(in crate::input) fn is_cell(byte: u8) -> bool {
    is_wall_or_floor(byte) | is_piece(byte)
}

#[inline]
pub(in crate::input) fn is_wall_or_floor(byte: u8) -> bool {
    matches!(byte, b'#' | b'.')
}

#[inline]
pub(in crate::input) fn is_piece(byte: u8) -> bool {
    matches!(byte, b'R' | b'r' | b'B' | b'b' | b'O' | b'o' | b'0')
}

/// What may separate a row's cells.
#[inline]
pub(in crate::input) fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';')
}

#[inline]
pub(in crate::input) fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'`')
}

/// One byte for each character that shows, with no empty cell or blank at either end.
#[derive(Default)]
pub(in crate::input) struct AsciiLine {
    all: Vec<u8>,
    /// The column of each byte. Empty where it is just the offset plus one.
    columns: Vec<u32>,
    start: usize,
    /// Some character is the full-width twin of a cell.
    pub is_wide: bool,
}

impl AsciiLine {
    pub fn load(&mut self, line: &[u8]) {
        self.all.clear();
        self.columns.clear();
        self.is_wide = false;
        self.all.extend_from_slice(line);
        if !self.all.iter().fold(true, |plain, byte| plain & matches!(byte, b'\t' | b' '..=b'~')) {
            // A copy, since the bytes of a mapped file could change after they were found UTF-8.
            let copy = std::mem::take(&mut self.all);
            self.all.reserve(copy.len());
            self.decode(&copy);
        }
        let end = self.all.iter().rposition(|&byte| !is_separator(byte)).map_or(0, |last| last + 1);
        self.all.truncate(end);
        self.start = self.all.iter().take_while(|&&byte| is_separator(byte)).count();
        // Semicolons and a blank, with no semicolon after them, are a comment's mark.
        let (lead, rest) = self.all.split_at(self.start);
        if lead.ends_with(b"; ") && !rest.contains(&b';') {
            self.start -= 2;
        }
    }

    fn decode(&mut self, line: &[u8]) {
        let characters = line.utf8_chunks().flat_map(|chunk| {
            // Outside UTF-8, these are what Windows code pages use.
            let legacy = chunk.invalid().iter().map(|byte| match byte {
                0x85 => '…',
                0xA0 => ' ',
                _ => char::REPLACEMENT_CHARACTER,
            });
            chunk.valid().chars().chain(legacy)
        });
        for (character, column) in characters.zip(1..) {
            let bytes: &[u8] = match character {
                '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\x1A' => b"",
                '…' => b"...",
                '×' => b"x",
                '\t' => b"\t",
                '！'..='～' => {
                    let twin = (character as u32 - '！' as u32) as u8 + b'!';
                    self.is_wide |= is_cell(twin);
                    &[twin]
                }
                _ if character.is_whitespace() => b" ",
                _ if character.is_ascii() => &[character as u8],
                _ => &[NON_ASCII],
            };
            for &byte in bytes {
                self.all.push(byte);
                self.columns.push(column);
            }
        }
    }

    #[inline]
    pub fn text(&self) -> &[u8] {
        &self.all[self.start..]
    }

    /// The column in the file of `text()[at]`, or of the place just past the last byte.
    #[inline]
    pub fn column(&self, at: usize) -> u32 {
        match (self.columns.get(self.start + at), self.columns.last()) {
            (Some(&column), _) => column,
            (None, Some(&last)) => last + 1,
            (None, None) => (self.start + at + 1) as u32,
        }
    }
}
