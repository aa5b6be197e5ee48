//! Gathers the segments that make one board.

use super::marks::Context;
use super::segments::{Link, Segment};
use crate::input::fault::{Cause, Fault};
use crate::input::forgiving::{
    Kind, Line, Tail, TextLine, is_piece, is_wall_or_floor, is_word, rows_among_text,
};

/// What a segment would be in a board file.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Header {
        rows: u64,
        cols: u64,
    },
    /// Cells, perhaps with blanks among them that make them several rows.
    Row {
        width: usize,
    },
    /// A whole board: rows joined by `/`, or after their header.
    Board,
    Text(TextLine),
}

pub(super) struct Member {
    pub segment: Segment,
    role: Role,
    /// Its cells and other characters, without what separates them.
    letters: Vec<u8>,
    /// What in it could be rows, whatever else it holds.
    pub cells: Vec<Vec<u8>>,
}

/// A board's segments. The forgiving reader has the last word on them.
#[derive(Default)]
pub(super) struct Group {
    pub members: Vec<Member>,
    /// What links its rows, once it has two.
    link: Option<Link>,
    bytes: usize,
}

pub(super) enum Placement {
    Joins,
    /// It begins another group, with the last row, to which it is linked more tightly.
    TakesLast,
    Apart,
}

/// Far more than a board takes. It bounds a run of lines that are a board each.
const MAX_BYTES: usize = 256 << 10;

impl Member {
    /// `line` holds the segment's text.
    pub fn new(segment: Segment, line: &Line, context: Context) -> Member {
        let role = match line.kind {
            _ if line.zeros && Some(line.width()) == context.width => {
                Role::Row { width: line.width() }
            }
            Kind::Header(header) if header.tail == Tail::Rows => Role::Board,
            Kind::Header(header) => Role::Header { rows: header.rows, cols: header.cols },
            Kind::Rows { .. } if line.ascii.text().contains(&b'/') => Role::Board,
            Kind::Text(text) => Role::Text(text),
            _ => Role::Row { width: line.width() },
        };
        let mut cells = rows_among_text(line.ascii.text());
        if let (Role::Text(_), Some(mark @ [b'#', b'#', ..])) = (role, segment.mark.as_deref()) {
            // `### Title ###` has no row, but `### <- top` has one in what was taken for its mark.
            cells.extend(rows_among_text(mark));
            cells.retain(|row| row != mark);
        }
        Member { segment, role, letters: line.letters().collect(), cells }
    }

    pub fn fault(&self, cause: Cause) -> Fault {
        let Segment { line, indent, text, .. } = &self.segment;
        Fault { indent: *indent, ..Fault::on_line(*line, 1, cause, text) }
    }

    /// Whether it is more than moves such as `RR`, a number such as `0.0`, or a word.
    fn has_cells(&self) -> bool {
        let cells = &self.letters;
        cells.iter().any(|&cell| is_wall_or_floor(cell) || cell == b'o') && !is_word(cells)
    }
}

impl Group {
    pub fn push(&mut self, member: Member) {
        if self.rows().len() == 1 {
            self.link = Some(member.segment.link);
        }
        self.bytes += member.segment.text.len() + 64;
        self.members.push(member);
    }

    pub fn context(&self) -> Context {
        let header = self.header().filter(|&(rows, _)| (self.rows().len() as u64) < rows);
        let mark = header.and_then(|_| self.members[0].segment.mark.as_ref());
        let header_has_hash = mark.is_some_and(|mark| mark.ends_with(b"#"));
        Context { width: self.width(), header_has_hash, after_hash: false }
    }

    fn header(&self) -> Option<(u64, u64)> {
        match self.members.first()?.role {
            Role::Header { rows, cols } => Some((rows, cols)),
            _ => None,
        }
    }

    fn rows(&self) -> &[Member] {
        &self.members[usize::from(self.header().is_some())..]
    }

    fn width(&self) -> Option<usize> {
        let of_row = |member: &Member| match member.role {
            Role::Row { width } => Some(width),
            _ => None,
        };
        self.header()
            .map(|(_, cols)| cols as usize)
            .or_else(|| self.members.iter().rev().take(3).find_map(of_row))
    }

    pub fn fit(&self, next: &Member) -> Placement {
        let Some(last) = self.members.last().filter(|last| self.may_follow(last, next)) else {
            return Placement::Apart;
        };
        let Segment { link, name, .. } = next.segment;
        let joins = match (self.rows().len(), self.link) {
            (0, _) => !matches!(link, Link::Code(_) | Link::Apart),
            (_, Some(own)) if link < own && link <= Link::Comma => return Placement::TakesLast,
            (_, Some(own)) => link == own,
            // Two literals are rows of one board if the same code sets each.
            _ if matches!(link, Link::Code(_)) => {
                let is_alike = name == 0 && next.letters.len() == last.letters.len();
                (is_alike || name != 0 && name == last.segment.name)
                    && (next.letters.len() > 1 || name == 0)
                    && next.has_cells()
            }
            _ => link == Link::Line || link == Link::Comma && !is_word(&next.letters),
        };
        if joins { Placement::Joins } else { Placement::Apart }
    }

    /// Whether their marks and roles let the two be of one board.
    fn may_follow(&self, last: &Member, next: &Member) -> bool {
        let marks = last.segment.mark.as_ref().zip(next.segment.mark.as_ref());
        let has_all_rows = self.header().is_some_and(|(rows, _)| self.rows().len() as u64 >= rows);
        let awaits_row = self.header().is_some() && !has_all_rows;
        let cols = self.width().unwrap_or(0);
        let roles_fit = match (last.role, next.role) {
            (Role::Board, _) | (_, Role::Header { .. }) => false,
            (Role::Header { .. }, Role::Board) => true,
            (_, Role::Board) => false,
            (Role::Text(text), Role::Row { width }) if self.members.len() == 1 => {
                text.could_be_row(&last.segment.text, width)
            }
            (_, Role::Row { width }) => !has_all_rows || width == cols,
            (_, Role::Text(text)) => {
                let is_in_list = next.segment.link == Link::Comma && self.link == Some(Link::Comma);
                let fills_in = (awaits_row || is_in_list) && text.width == cols && !text.is_rule;
                fills_in || !has_all_rows && text.could_be_row(&next.segment.text, cols)
            }
        };
        roles_fit && marks.is_none_or(|(one, other)| one == other) && self.bytes < MAX_BYTES
    }

    /// The header that a list of literals implies, if one of them would pass for text without it.
    pub fn implied_header(&self) -> Option<String> {
        let has_text = self.members.iter().any(|member| matches!(member.role, Role::Text(_)));
        let cols = self.members.first().filter(|_| self.is_list() && has_text)?.letters.len();
        Some(format!("{} {cols}", self.members.len()))
    }

    /// Whether it is literals with commas between them, and no header.
    pub fn is_list(&self) -> bool {
        self.link == Some(Link::Comma) && self.header().is_none()
    }

    /// Whether it has a header, or all its rows are joined in one segment.
    pub fn shows_its_size(&self) -> bool {
        matches!(self.members[0].role, Role::Header { .. } | Role::Board)
    }

    /// Whether this may be taken for a board, if it is valid.
    pub fn may_be_board(&self) -> bool {
        let rows = self.rows();
        self.header().is_some() && !rows.is_empty() || rows.iter().any(Member::has_cells)
    }

    /// Whether it is enough like a board to be told of, if it is not valid.
    pub fn looks_like_board(&self) -> bool {
        let rows = self.rows();
        let has =
            |test: fn(u8) -> bool| rows.iter().flat_map(|row| &row.letters).any(|&it| test(it));
        let has_several = rows.len() > 1 || rows.iter().any(|row| matches!(row.role, Role::Board));
        let is_mixed = has(|cell| cell == b'#') && has(|cell| cell == b'.');
        match self.header() {
            Some(_) => has_several || has(is_wall_or_floor),
            None => has_several && has(is_wall_or_floor) && (has(is_piece) || is_mixed),
        }
    }
}
