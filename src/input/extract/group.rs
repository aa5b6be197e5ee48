//! Gathers the fragments that make one board, and gives them to the forgiving reader.

use super::fragments::{Fragment, FragmentKind::*};
use super::gap::Link;
use crate::board::{Board, Puzzle};
use crate::input::collector::Collector;
use crate::input::fault::Fault;
use crate::input::forgiving::text::{has_plain_cell, is_word};
use crate::input::forgiving::{Forgiving, ascii};
use crate::input::options::ReadRules;

const PART_OF_BOARD: &str = "this may be only part of a board, since other cells touch it\n\
    write all its rows alike, or put a header or blank lines around it";
const UNREAD_CELLS: &str = "these cells look like a board, in a form that is not read\n\
    give each row a line or a string of its own, or name a table's column";

/// This is far more than a board takes. It bounds a run of lines that are a board each.
const MAX_FRAGMENTS: usize = 256;

/// The fragments of one board, or of several boards of one line each.
#[derive(Default)]
pub struct Group {
    pub header: Option<Fragment>,
    pub rows: Vec<Fragment>,
    /// Cells that are no board by themselves lie next to it, and could be a row that it lacks.
    pub is_touched: bool,
}

impl Group {
    /// Gives the link between its rows, once it has two.
    pub fn link(&self) -> Option<Link> {
        self.rows.get(1).map(|row| row.gap.link()).filter(|&link| link != Link::BlankLine)
    }

    /// Counts its characters that are among these.
    pub fn count(&self, cells: &[u8]) -> usize {
        self.rows.iter().map(|row| ascii::count(&row.text, |byte| cells.contains(&byte))).sum()
    }

    /// Adds a quoted character to the list of them that the last row is, if it belongs there.
    pub fn takes_letter(&mut self, Fragment { kind, gap, line, text, .. }: &Fragment) -> bool {
        let last = self.rows.last_mut().filter(|last| {
            // numpy prints no commas between cells.
            let is_next_item =
                gap.line_ends == 0 && gap.code == 0 && (gap.has_comma || *line == last.line);
            [last.kind, *kind] == [Letters; 2] && is_next_item && last.width < MAX_FRAGMENTS
        });
        let Some(last) = last else { return false };
        last.text.extend(text);
        last.width += 1;
        true
    }

    /// Says whether the next fragment is another line of the same board.
    pub fn takes(&self, next: &Fragment) -> bool {
        let Fragment { kind, gap, width, .. } = *next;
        let Some(last) = self.rows.last().or(self.header.as_ref()) else { return false };
        let lacks_rows = matches!(self.header, Some(Fragment { kind: Header(rows), .. }) if self.rows.len() < rows);
        let is_linked = match gap.link() {
            _ if !matches!((last.kind, kind), (Header(_) | Row | Letters, Row | Letters)) => false,
            // Blank lines may follow a header, and a spreadsheet's empty rows may lie among rows.
            _ if lacks_rows && gap.code == 0 => true,
            // Under a complete board, only a row as wide is one too many.
            _ if self.header.is_some() && !lacks_rows && width != last.width => false,
            link if self.link().is_some() => self.link() == Some(link),
            Link::Line => true,
            Link::Comma => !is_word(&next.text),
            // Two literals are rows of one board if they are in a list, or the same code sets each.
            Link::Code(_) if self.rows.is_empty() => false,
            Link::Code(_) if gap.name == 0 => {
                last.kind == kind && (kind == Letters || width == last.width)
            }
            Link::Code(_) => gap.name == last.gap.name && (width > 1 || gap.open_brackets > 0),
            Link::BlankLine => false,
        };
        is_linked && last.is_behind_hash == next.is_behind_hash && self.rows.len() < MAX_FRAGMENTS
    }

    /// Says whether the next group begins close after this one, with a row as wide. An empty
    /// string in a list fits any row.
    pub fn touches(&self, next: &Group) -> bool {
        self.rows.last().zip(next.rows.first()).is_some_and(|(last, first)| {
            let link = first.gap.link();
            let is_near =
                link != Link::BlankLine && (first.line <= last.line + 1 || first.gap.name == 0);
            let has_empty_item = link == Link::Comma && first.width.min(last.width) == 0;
            is_near && (first.width == last.width || has_empty_item)
        })
    }

    /// Gives the collector the boards, or a note if it is enough like a board and is not valid.
    pub fn read(mut self, collector: &mut Collector) {
        if !self.rows.iter().any(|row| self.header.is_some() || has_plain_cell(&row.text)) {
            return;
        }
        // With no other row beside them, the cells of a flat list are a row each.
        if let [only @ Fragment { kind: Letters, .. }] = &mut self.rows[..]
            && only.gap.open_brackets < 2
        {
            only.text = only.text.iter().flat_map(|&cell| [cell, b'/']).collect();
        }
        let fragments: Vec<_> = self.header.iter().chain(&self.rows).collect();
        let lines = fragments.iter().map(|fragment| &fragment.text[..]);
        let rules = ReadRules { keep_going: true, ..collector.rules };
        let mut boards = Vec::<Board>::new();
        let mut faults = Forgiving::read_all(lines, rules, &mut boards).faults;
        // A header, a wall all around, and slashes between the rows each show where a board ends.
        let doubt = match (fragments[0].kind, &boards[..]) {
            (Stray, _) => Some(UNREAD_CELLS),
            (_, []) if faults.is_empty() => Some(UNREAD_CELLS),
            (Row | Letters, [only]) if self.is_touched && only.puzzle() == Puzzle::Coins => {
                Some(PART_OF_BOARD)
            }
            _ => None,
        };
        match doubt {
            Some(cause) => faults = vec![Fault::on_line(0, 1, cause, &fragments[0].text)],
            None => boards.iter().for_each(|board| collector.push(board.grid())),
        }

        let kinds = [&b"#"[..], b".", b"RBOo"].iter().filter(|cells| self.count(cells) > 0).count();
        let has_several = fragments.len() > 1 || fragments[0].kind == WholeBoard;
        let is_part = self.is_touched && self.count(b"RBOo") > 0;
        if self.count(b"o") >= 2 || self.header.is_some() || kinds > 1 && (has_several || is_part) {
            for fault in faults {
                let Fragment { line, indent, .. } = *fragments[fault.line as usize];
                collector.warn(Fault { line, indent, ..fault });
            }
        }
    }
}
