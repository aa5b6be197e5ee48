//! Gathers the fragments that make one board, and gives them to the forgiving reader.
//!
//! ```text
//! tray: ####      Any part of a coins board that holds both coins is valid too. So each group is
//!       #oo#      held back until the next is known. These two rows get a note in place of an
//!       #.##      answer, since the row behind `tray:` touches them.
//! ```

use super::fragments::{Fragment, FragmentKind};
use super::gap::Link;
use crate::board::{Board, Puzzle};
use crate::input::collector::Collector;
use crate::input::fault::Fault;
use crate::input::forgiving::{Forgiving, count, has_plain_cell, is_piece, is_word};
use crate::input::options::ReadRules;

const PART_OF_BOARD: &str = "this may be only part of a board, since other cells touch it\n\
    write all its rows alike, or put a header or blank lines around it";
const UNREAD_CELLS: &str = "these cells look like a board, in a form that is not read\n\
    give each row a line or a string of its own, or name a table's column";

/// This is far more than a board takes. It bounds a run of lines that are a board each.
const MAX_FRAGMENTS: usize = 256;

#[derive(Default)]
pub(super) struct Grouper {
    /// A list of single cells, while more of them may come.
    letters: Option<Fragment>,
    group: Group,
    /// The group before, while the present one may still turn out to touch it.
    held: Group,
    forgiving: Forgiving,
}

/// The fragments of one board, or of several boards of one line each.
#[derive(Default)]
struct Group {
    header: Option<Fragment>,
    rows: Vec<Fragment>,
    /// Cells that are no board by themselves lie next to it, and could be a row that it lacks.
    is_touched: bool,
}

impl Grouper {
    pub fn add(&mut self, next: Fragment, collector: &mut Collector<'_>) {
        if let Some(letters) = &mut self.letters
            && next.kind == FragmentKind::Letters
            && next.gap.line_ends == 0
            && next.gap.code == 0
            // numpy prints no commas between cells.
            && (next.gap.has_comma || next.line == letters.line)
            && letters.width < MAX_FRAGMENTS
        {
            letters.text.extend(next.text);
            return letters.width += 1;
        }
        if let Some(letters) = self.letters.take() {
            self.add_whole(letters, collector);
        }
        match next.kind {
            FragmentKind::Letters => self.letters = Some(next),
            _ => self.add_whole(next, collector),
        }
    }

    /// Reads all that is held back.
    pub fn finish(&mut self, collector: &mut Collector<'_>) {
        if let Some(letters) = self.letters.take() {
            self.add_whole(letters, collector);
        }
        self.end_group(collector);
        self.end_group(collector);
    }

    fn add_whole(&mut self, next: Fragment, collector: &mut Collector<'_>) {
        if !self.group.takes(&next) {
            // In `"oo", "o.\n.o"`, the second row proves to belong to the third, not the first.
            let link = next.gap.link();
            let is_tighter = link <= Link::Comma && self.group.link().is_some_and(|own| link < own);
            let last = self.group.rows.pop_if(|_| is_tighter && next.is_row());
            self.end_group(collector);
            self.group.rows.extend(last);
        }
        match next.kind {
            FragmentKind::Header(_) => self.group.header = Some(next),
            _ => self.group.rows.push(next),
        }
    }

    fn end_group(&mut self, collector: &mut Collector<'_>) {
        let mut next = std::mem::take(&mut self.group);
        if let (Some(last), Some(first)) = (self.held.rows.last(), next.rows.first())
            && first.touches(last)
        {
            next.is_touched = self.held.count(is_piece) < 2;
            self.held.is_touched |= next.count(is_piece) < 2;
        }
        let group = std::mem::replace(&mut self.held, next);
        if group.rows.iter().any(|row| group.header.is_some() || has_plain_cell(&row.text)) {
            self.read(group, collector);
        }
    }

    fn read(&mut self, mut group: Group, collector: &mut Collector<'_>) {
        // With no other row beside them, the cells of a flat list are a row each.
        if let [only @ Fragment { kind: FragmentKind::Letters, .. }] = &mut group.rows[..]
            && only.gap.open_brackets < 2
        {
            only.text = only.text.iter().flat_map(|&cell| [cell, b'/']).collect();
        }
        let fragments: Vec<_> = group.header.iter().chain(&group.rows).collect();
        let mut boards = Vec::<Board>::new();
        let rules = ReadRules { keep_going: true, ..collector.rules };
        let lines = fragments.iter().map(|fragment| &fragment.text[..]);
        let mut faults = self.forgiving.read_all(lines, rules, &mut boards).faults;

        // A header, a wall all around, and slashes between the rows each show where a board ends.
        let may_be_part = matches!(&boards[..], [only] if only.puzzle() == Puzzle::Coins)
            && matches!(fragments[0].kind, FragmentKind::Row | FragmentKind::Letters);
        let is_stray = fragments[0].kind == FragmentKind::Stray;
        if is_stray || may_be_part && group.is_touched {
            let cause = if is_stray { UNREAD_CELLS } else { PART_OF_BOARD };
            faults = vec![Fault::on_line(0, 1, cause, &fragments[0].text)];
            boards.clear();
        }
        for fault in faults.into_iter().filter(|_| group.looks_like_board()) {
            let Fragment { line, indent, .. } = *fragments[fault.line as usize];
            collector.warn(Fault { line, indent, ..fault });
        }
        boards.iter().for_each(|board| collector.push(board.grid()));
    }
}

impl Group {
    /// Gives the link between its rows, once it has two.
    fn link(&self) -> Option<Link> {
        self.rows.get(1).filter(|row| row.is_row()).map(|row| row.gap.link())
    }

    fn count(&self, test: impl Fn(u8) -> bool) -> usize {
        self.rows.iter().map(|row| count(&row.text, &test)).sum()
    }

    /// Says whether the next fragment belongs to the same board.
    fn takes(&self, next: &Fragment) -> bool {
        let link = next.gap.link();
        let lacks_rows = matches!(self.header, Some(Fragment { kind: FragmentKind::Header(rows), is_behind_hash, .. }) if self.rows.len() < rows && is_behind_hash == next.is_behind_hash);
        let Some(last) = self.rows.last() else {
            return lacks_rows && next.is_row() && next.gap.code == 0;
        };
        let has_room = self.rows.len() < MAX_FRAGMENTS;
        let is_as_wide = last.width == next.width;
        let is_linked = match link {
            _ if last.kind == FragmentKind::Stray => {
                return next.kind == last.kind && next.touches(last) && has_room;
            }
            // A spreadsheet's empty rows may lie within a board.
            Link::BlankLine => lacks_rows && next.gap.code == 0,
            _ if self.link().is_some_and(|own| own != Link::BlankLine) => self.link() == Some(link),
            Link::Line => true,
            Link::Comma => lacks_rows || !is_word(&next.text),
            // Two literals are rows of one board if the same code sets each, or they are in a list.
            Link::Code(_) if next.gap.name == 0 => {
                (is_as_wide || next.kind == FragmentKind::Letters && last.kind == next.kind)
                    && has_plain_cell(&next.text)
            }
            Link::Code(_) => next.gap.name == last.gap.name && next.width > 1,
        };
        // A row of another width spoils the board, unless that has all the rows of its header.
        let may_differ = lacks_rows || self.header.is_none();
        is_linked
            && (is_as_wide || may_differ)
            && last.is_row()
            && next.is_row()
            && last.is_behind_hash == next.is_behind_hash
            && has_room
    }

    /// Says whether it is enough like a board to get a note, if it is not valid.
    fn looks_like_board(&self) -> bool {
        let has = |cell: u8| self.count(|byte| byte == cell) > 0;
        let has_several = self.rows.len() > 1 || self.rows[0].kind == FragmentKind::Board;
        let has_piece = self.count(|byte| is_piece(byte) && byte != b'0') > 0;
        self.count(|byte| byte == b'o') >= 2
            || self.is_touched && has_piece && self.rows[0].width > 1
            || self.header.is_some() && (has_several || has(b'#') || has(b'.'))
            || has_several
                && [has_piece, has(b'#'), has(b'.')].into_iter().filter(|&it| it).count() > 1
    }
}

impl Fragment {
    fn is_row(&self) -> bool {
        matches!(self.kind, FragmentKind::Row | FragmentKind::Letters)
    }

    /// Says whether this lies close after `last` and is as wide. An empty string in a list fits
    /// any row.
    fn touches(&self, last: &Fragment) -> bool {
        let link = self.gap.link();
        let has_empty_item = link == Link::Comma && self.width.min(last.width) == 0;
        link != Link::BlankLine
            && (self.line <= last.line + 1 || self.gap.name == 0)
            && (self.width == last.width || has_empty_item)
    }
}
