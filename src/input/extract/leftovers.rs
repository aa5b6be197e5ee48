//! Watches the cells that no board took, so that none is answered in part or dropped in silence.
//!
//! ```text
//! tray: ####      Any part of a coins board that holds both coins is valid too. So these two
//!       #oo#      rows are held back until the next cells are seen, and get a note in place of
//!       #.##      an answer, since the row behind `tray:` touches them.
//! ```

use super::group::{Group, Member};
use super::segments::Link;
use crate::board::{Board, Puzzle};
use crate::input::collector::Collector;
use crate::input::fault::{Cause, Fault};
use crate::input::forgiving::is_piece;

/// Valid boards, and the segments that they came from.
pub(super) struct Find {
    pub boards: Vec<Board>,
    pub group: Group,
}

#[derive(Default)]
pub(super) struct Leftovers {
    /// The last find, while cells that touch it may still come.
    held: Option<Find>,
    /// The last cells with no piece among them, while a find may still touch them.
    stray: Option<Member>,
    /// Whether any other text has come since either of those.
    has_words_between: bool,
    /// The cells of the last lines, if no board and no note came of them.
    unread: Option<Unread>,
}

struct Unread {
    note: Fault,
    last_line: u64,
    coins: usize,
    marbles: usize,
    walls: usize,
}

impl Leftovers {
    pub fn add_find(&mut self, find: Find, collector: &mut Collector<'_>) {
        let first = &find.group.members[0];
        let is_touched = self.stray.as_ref().is_some_and(|stray| {
            self.are_near(stray, first) && find.could_have_row(stray, first.segment.link)
        });
        self.finish(collector);
        self.held = Some(find);
        if is_touched {
            self.refuse_held(collector);
        }
    }

    /// Takes a group that gave no board. `is_noted` if it got a note.
    pub fn add_other(&mut self, group: Group, is_noted: bool, collector: &mut Collector<'_>) {
        let has_pieces =
            group.members.iter().flat_map(|it| &it.cells).flatten().any(|&it| is_piece(it));
        for member in group.members {
            let is_stray =
                !has_pieces && (!member.cells.is_empty() || member.segment.text.is_empty());
            if let Some(find) = &self.held {
                let last = &find.group.members[find.group.members.len() - 1];
                if !self.are_near(last, &member) {
                    self.finish(collector);
                } else if is_stray && find.could_have_row(&member, member.segment.link) {
                    self.refuse_held(collector);
                }
            }
            if !is_noted {
                self.count_unread(&member, collector);
            }
            if member.segment.follows_blank {
                self.stray = None;
            }
            self.has_words_between = !is_stray;
            if is_stray {
                self.stray = Some(member);
            }
        }
    }

    /// Gives out the boards that are held, and forgets what came before.
    pub fn finish(&mut self, collector: &mut Collector<'_>) {
        for board in std::mem::take(self).held.iter().flat_map(|find| &find.boards) {
            collector.block.push(board.grid());
            collector.flush_if_full();
        }
    }

    fn are_near(&self, earlier: &Member, later: &Member) -> bool {
        let is_next_line = later.segment.line <= earlier.segment.line + 1;
        !later.segment.follows_blank && (is_next_line || !self.has_words_between)
    }

    fn refuse_held(&mut self, collector: &mut Collector<'_>) {
        if let Some(find) = self.held.take() {
            collector.warn(find.group.members[0].fault(Cause::PartOfBoard));
        }
    }

    /// Gives a note once lines that follow each other have shown the pieces of a board.
    fn count_unread(&mut self, member: &Member, collector: &mut Collector<'_>) {
        // One character alone, as in `c == 'o'`, is too little to go by.
        let rows = || member.cells.iter().filter(|row| row.len() > 1).flatten();
        let count = |cells: &[u8]| rows().filter(|cell| cells.contains(cell)).count();
        if rows().next().is_none() {
            return;
        }
        let last_line = member.segment.line;
        let begin = || Unread {
            note: member.fault(Cause::UnreadCells),
            last_line,
            coins: 0,
            marbles: 0,
            walls: 0,
        };
        let mut unread =
            self.unread.take().filter(|it| last_line <= it.last_line + 1).unwrap_or_else(begin);
        unread.last_line = last_line;
        unread.coins += count(b"o");
        unread.marbles += count(b"RBrb");
        unread.walls += count(b"#");
        if unread.coins >= 2 || unread.marbles >= 2 && unread.walls >= 8 {
            collector.warn(unread.note);
        } else {
            self.unread = Some(unread);
        }
    }
}

impl Find {
    /// Whether these cells, which `link` joins to the find, could be a row that it lacks. A header,
    /// a wall all around, and slashes between the rows each show where a board ends.
    fn could_have_row(&self, stray: &Member, link: Link) -> bool {
        let [board] = &self.boards[..] else { return false };
        let is_empty_item =
            stray.segment.text.is_empty() && link == Link::Comma && self.group.is_list();
        board.puzzle() == Puzzle::Coins
            && !self.group.shows_its_size()
            && (is_empty_item || stray.cells.iter().any(|row| row.len() == board.cols()))
    }
}
