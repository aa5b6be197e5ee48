//! The row writer of CSV and JSONL, which differ only in their punctuation.
//!
//! Nearly all of a row is looked up. Each stretch of rows first gets a list of pieces, in which the
//! columns that never change are joined to their neighbours, and each code has its text ready:
//!
//! ```text
//!   1207   ,marbles,10,10,17   ,solved   ,4,10\n
//!   Any    Lookup              Lookup    Lookup
//! ```

use std::ops::Range;

use crate::output::fragment::{Fragment, append_number};
use crate::table::{Cells, CodedCells, Kind, MISSING, Meaning, Table, TextCells};

pub(crate) struct Dialect {
    pub missing: &'static str,
    /// The quote around text that needs no escaping.
    pub plain_quote: &'static str,
    pub row_end: &'static str,
    /// Gives what comes before the value in the column of this number and name.
    pub before: fn(usize, &str) -> String,
    /// Spells any text as a value.
    pub string: fn(&str) -> String,
    /// Appends a value that may need escaping. Gives `None` if it is missing.
    pub write_value: fn(&TextCells, usize, &mut Vec<u8>) -> Option<()>,
}

const FRAGMENT_BYTES: usize = 32;

enum RowPiece<'a> {
    Constant(Fragment<FRAGMENT_BYTES>),
    /// `texts` begins with the code `least`, and ends with the missing value.
    Lookup {
        codes: &'a [u32],
        least: u32,
        texts: Vec<Fragment<FRAGMENT_BYTES>>,
    },
    /// A sequence, or codes that are too many to look up.
    Any(&'a Cells),
    Plain(&'a TextCells),
    Escaped(&'a TextCells),
}

impl Dialect {
    /// Estimates the length of a row.
    pub fn bytes_per_row(&self, table: &Table) -> usize {
        let mut first = Vec::new();
        self.write(table, 0..table.len().min(1), &mut first);
        1 + first.len().max(table.text_bytes(0..table.len()) / table.len().max(1))
    }

    pub fn write(&self, table: &Table, rows: Range<usize>, out: &mut Vec<u8>) {
        let pieces = self.pieces(table, &rows);
        for row in rows.clone() {
            for piece in &pieces {
                if self.write_piece(piece, row, row - rows.start, out).is_none() {
                    out.extend_from_slice(self.missing.as_bytes());
                }
            }
        }
    }

    /// Appends one piece of the row, which is `offset` rows into its stretch. Gives `None` if the
    /// value is missing.
    #[inline(always)]
    fn write_piece(
        &self,
        piece: &RowPiece<'_>,
        row: usize,
        offset: usize,
        out: &mut Vec<u8>,
    ) -> Option<()> {
        match piece {
            RowPiece::Constant(text) => text.append_to(out),
            RowPiece::Lookup { codes, least, texts } => {
                let place = codes[offset].wrapping_sub(*least) as usize;
                texts[place.min(texts.len() - 1)].append_to(out);
            }
            RowPiece::Any(cells) => match cells.integer(row) {
                Some(number) => append_number(number, out),
                None => {
                    out.extend((self.string)(&String::from_utf8_lossy(&cells.text(row)?)).bytes())
                }
            },
            RowPiece::Plain(cells) => {
                let text = cells.get(row)?;
                out.extend(self.plain_quote.bytes().next());
                out.extend_from_slice(text);
                out.extend(self.plain_quote.bytes().next());
            }
            RowPiece::Escaped(cells) => (self.write_value)(cells, row, out)?,
        }
        Some(())
    }

    fn pieces<'a>(&self, table: &'a Table, range: &Range<usize>) -> Vec<RowPiece<'a>> {
        let mut pieces = Vec::new();
        // This gathers the fixed text since the last piece.
        let mut constant = String::new();
        for (column, field) in table.fields.iter().enumerate() {
            constant += &(self.before)(column, &field.name);
            let piece = match &field.cells {
                Cells::Sequence(_) => RowPiece::Any(&field.cells),
                Cells::Coded(cells) => match cells.varied(range.clone()) {
                    Some(codes) => {
                        self.lookup(&cells.meaning, codes).unwrap_or(RowPiece::Any(&field.cells))
                    }
                    None => {
                        constant += &self.value(&cells.meaning, cells.code(0));
                        continue;
                    }
                },
                Cells::Text(cells) if cells.kind == Kind::Plain => RowPiece::Plain(cells),
                Cells::Text(cells) => RowPiece::Escaped(cells),
            };
            pieces.push(piece);
            add_constant(&std::mem::take(&mut constant), pieces.len() - 1, &mut pieces);
        }
        add_constant(&(constant + self.row_end), pieces.len(), &mut pieces);
        pieces
    }

    /// Makes a lookup, if the codes are few and their texts short.
    fn lookup<'a>(&self, meaning: &Meaning, codes: &'a [u32]) -> Option<RowPiece<'a>> {
        let span =
            CodedCells::span(codes).filter(|span| span.clone().count() <= codes.len() / 8)?;
        let fragment = |code| Fragment::if_short(self.value(meaning, code).as_bytes());
        let least = *span.start();
        let texts = span.chain([MISSING]).map(fragment).collect::<Option<_>>()?;
        Some(RowPiece::Lookup { codes, least, texts })
    }

    fn value(&self, meaning: &Meaning, code: u32) -> String {
        let number = meaning.number(code).map(|number| number.to_string());
        number
            .or_else(|| meaning.word(code).map(self.string))
            .unwrap_or_else(|| self.missing.into())
    }
}

/// Puts text before the piece at `place`: into a lookup on either side, if one has room for it.
fn add_constant(text: &str, place: usize, pieces: &mut Vec<RowPiece<'_>>) {
    let text = text.as_bytes();
    let mut join = |place: usize, before: &[u8], after: &[u8]| {
        let RowPiece::Lookup { texts, .. } = pieces.get_mut(place)? else { return None };
        let joined = |own: &Fragment<_>| Fragment::if_short(&[before, own.text(), after].concat());
        *texts = texts.iter().map(joined).collect::<Option<_>>()?;
        Some(())
    };
    if join(place, text, b"").or_else(|| join(place.checked_sub(1)?, b"", text)).is_none() {
        let constants =
            text.chunks(FRAGMENT_BYTES).map(|text| RowPiece::Constant(Fragment::new(text)));
        pieces.splice(place..place, constants);
    }
}
