//! Normalises a line to plain ASCII, whatever an editor or a web page made of it.

/// This byte stands for any character outside ASCII.
const NON_ASCII: u8 = 0x80;

pub fn is_cell(byte: u8) -> bool {
    is_wall_or_floor(byte) | is_piece(byte)
}

pub fn is_wall_or_floor(byte: u8) -> bool {
    matches!(byte, b'#' | b'.')
}

pub fn is_piece(byte: u8) -> bool {
    matches!(byte, b'R' | b'r' | b'B' | b'b' | b'O' | b'o' | b'0')
}

/// Says whether the byte may separate a row's cells.
pub fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';')
}

/// Says whether the byte may separate rows, or a header's numbers.
pub fn is_separator_or_slash(byte: u8) -> bool {
    is_separator(byte) || byte == b'/'
}

pub fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'`')
}

/// Says whether the byte is a blank or punctuation, and not a cell.
pub fn is_mark(byte: u8) -> bool {
    !byte.is_ascii_alphanumeric() && byte != NON_ASCII && !is_wall_or_floor(byte)
}

/// Counts the bytes that pass a test.
pub fn count(text: &[u8], test: impl Fn(u8) -> bool) -> usize {
    text.iter().filter(|&&byte| test(byte)).count()
}

/// Counts the bytes at the start of the text that pass a test.
pub fn prefix_len(text: &[u8], test: impl Fn(u8) -> bool) -> usize {
    text.iter().take_while(|&&byte| test(byte)).count()
}

/// A line with one byte for each character that shows.
#[derive(Default)]
pub struct AsciiLine {
    all: Vec<u8>,
    /// The column of each byte. It is empty where the column is just the offset plus one.
    columns: Vec<u32>,
    /// How many bytes at the start are trimmed.
    start: usize,
    /// Some character is the full-width form of a cell.
    pub is_wide: bool,
}

impl AsciiLine {
    pub fn load(&mut self, line: &[u8]) {
        self.all.clear();
        self.columns.clear();
        self.start = 0;
        self.is_wide = false;
        self.all.extend_from_slice(line);
        if !self.all.iter().fold(true, |plain, byte| plain & matches!(byte, b'\t' | b' '..=b'~')) {
            // The copy is decoded, since a mapped file could change after it was found UTF-8.
            let copy = std::mem::take(&mut self.all);
            self.all.reserve(copy.len());
            self.decode(&copy);
        }
    }

    /// Drops the separators at both ends, such as a spreadsheet's empty cells.
    pub fn trim(&mut self) {
        while self.all.pop_if(|last| is_separator(*last)).is_some() {}
        self.start = prefix_len(&self.all, is_separator);
        // A semicolon and a blank are a comment's mark, unless more semicolons follow.
        let (lead, rest) = self.all.split_at(self.start);
        if lead.ends_with(b"; ") && !rest.contains(&b';') {
            self.start -= 2;
        }
    }

    fn decode(&mut self, line: &[u8]) {
        let characters = line.utf8_chunks().flat_map(|chunk| {
            // Outside UTF-8, these bytes are what Windows code pages use.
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
                    let narrow = (character as u32 - '！' as u32) as u8 + b'!';
                    self.is_wide |= is_cell(narrow);
                    &[narrow]
                }
                _ if character.is_whitespace() => b" ",
                _ if character.is_ascii() => &[character as u8],
                _ => &[NON_ASCII],
            };
            self.all.extend_from_slice(bytes);
            self.columns.resize(self.all.len(), column);
        }
    }

    pub fn text(&self) -> &[u8] {
        &self.all[self.start..]
    }

    /// Gives the column in the file of `text()[at]`, or of the place just past the last byte.
    pub fn column(&self, at: usize) -> u32 {
        match (self.columns.get(self.start + at), self.columns.last()) {
            (Some(&column), _) => column,
            (None, Some(&last)) => last + 1,
            (None, None) => (self.start + at + 1) as u32,
        }
    }
}
