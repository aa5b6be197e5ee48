//! Boards that share their line with other words: `Case 1: 2 3 o.o .#.`, `7,o./.o,solved`.

use crate::input::forgiving::{
    Header, Hides, Kind, Line, Tail, is_cell, is_separator, is_wall_or_floor, is_word,
};

/// Each as a line of its own, its rows joined by `/`.
pub(super) fn boards_among_words(line: &Line) -> Vec<Vec<u8>> {
    match line.kind {
        Kind::Text(text) if text.hides == Hides::Board => {}
        Kind::Header(Header { tail: Tail::RowsAndText, .. }) => {}
        _ => return Vec::new(),
    }
    let splits = |&byte: &u8| is_separator(byte) || b"[](){}|:=".contains(&byte);
    let words: Vec<_> = line.ascii.text().split(splits).filter(|word| !word.is_empty()).collect();
    let mut boards = Vec::new();
    let mut at = 0;
    // A word with a slash in it is a board by itself.
    let is_row = |word: &[u8]| is_rows(word) && !word.contains(&b'/');
    for series in words.chunk_by(|one, other| is_row(one) && is_row(other)) {
        let size = words[..at].last_chunk::<2>().filter(|size| is_size_of(size, series[0]));
        if is_rows(series[0]) && (size.is_some() || series.len() > 1 || series[0].contains(&b'/')) {
            let header =
                size.map_or(Vec::new(), |[rows, cols]| [rows, &b" "[..], cols, b" "].concat());
            boards.push([header, series.join(&b'/')].concat());
        }
        at += series.len();
    }
    boards
}

/// Mostly cells, so that a damaged row spoils its board and does not end it.
fn is_rows(word: &[u8]) -> bool {
    let cells = word.iter().filter(|&&byte| is_cell(byte) || byte == b'/').count();
    let has_board_cell = word.iter().any(|&byte| is_wall_or_floor(byte) || byte == b'o');
    match word.len() - cells {
        0 => has_board_cell && !is_word(word),
        others => {
            cells >= 2 * others && word.iter().filter(|&&it| is_wall_or_floor(it)).count() > 1
        }
    }
}

fn is_size_of([rows, cols]: &[&[u8]; 2], first: &[u8]) -> bool {
    let width = first.split(|&byte| byte == b'/').next().map_or(0, <[u8]>::len);
    rows.iter().all(u8::is_ascii_digit) && *cols == width.to_string().as_bytes()
}
