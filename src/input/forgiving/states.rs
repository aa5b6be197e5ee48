//! The forgiving reader's states, and which lines continue each.
//!
//! The state that each kind of line leads to:
//!
//! ```text
//!               row              several rows    text like a row   other text   blank
//!              +----------------+---------------+-----------------+------------+-------------
//! Idle         | Open           | Complete      | ! or MaybeRow   | Idle       | Idle
//! MaybeRow     | ! if it fits   | -             | -               | -          | -
//! MaybeRule    | Open or -      | - or !        | !               | -          | -
//! AfterHeader  | Open, Complete | Complete      | !               | - or !     | AfterHeader
//! Open         | Open, Complete | - or !        | !               | -          | -
//! Complete     | !              | -             | !               | -          | -
//! Answered     | !              | -             | !               | -          | -
//! Skipping     | Skipping       | - or Skipping | Skipping        | -          | -
//!
//! -   closes what is open, and is then read as in Idle
//! !   a bad board, which leads to Skipping
//! ```
//!
//! After a board of one line, a row with both coins is the next board, and leads to `Complete`.
//! A header always closes what is open, and leads to `AfterHeader`. A pause in the input takes
//! `Complete` to `Answered`. Full-width lines with no piece lead from `Idle` to `MaybeRule`, and
//! stay there. [`State::continues`] settles each "or".

use super::header::{Header, Tail};
use super::line::{Kind, Line};
use super::partial::{PartialBoard, Problem};
use super::pictures::{may_be_pictures, words};
use super::text_line::{Hides, TextLine};

#[derive(Clone, Copy)]
pub(super) enum State {
    Idle,
    /// Text that rows on the next line would show to be a bad row.
    MaybeRow {
        text: TextLine,
        column: u32,
    },
    /// Full-width lines with no piece: decoration, unless a line with a piece joins them. What is
    /// wrong with them as rows waits for that.
    MaybeRule {
        lines: u64,
        problem: Option<Problem>,
    },
    /// A header, and no row yet.
    AfterHeader {
        header: Header,
        /// A blank line has come since.
        spaced: bool,
    },
    /// Some rows, and more must or may come.
    Open,
    /// All the rows. The board is good unless one more touches it.
    Complete,
    /// The same, and its answer is already out.
    Answered,
    /// The rest of a bad board.
    Skipping(Skip),
}

#[derive(Clone, Copy)]
pub(super) struct Skip {
    pub cols: usize,
    pub rows_missing: usize,
    pub seen_rows: bool,
    /// The rows are behind marks, so lines that only perhaps hide one belong here too.
    pub marked: bool,
    /// The last line was such a line, so a plain row is a new board.
    pub after_doubtful: bool,
    /// How many pictures stand side by side, or 0.
    pub pictures: usize,
}

impl State {
    /// A line of zeros is a row where one as wide is awaited.
    pub fn kind(self, board: &PartialBoard, line: &Line) -> Kind {
        let awaits_rows = match self {
            State::AfterHeader { .. } | State::Open => true,
            State::Skipping(skip) => skip.rows_missing > 0,
            _ => false,
        };
        if line.zeros && awaits_rows && line.width() == board.cols() {
            Kind::Row
        } else {
            line.kind
        }
    }

    /// Whether the line belongs to what is open, of which `board` holds the lines so far.
    pub fn continues(self, board: &PartialBoard, line: &Line) -> bool {
        let cols = board.cols();
        let looks_like_row = |text: TextLine| matches!(text.hides, Hides::DamagedRow | Hides::Row);
        match (self, self.kind(board, line)) {
            (State::Idle, _) | (_, Kind::Header(_)) => false,
            _ if line.is_wide_rule && !self.may_take_wide_rule(board, line) => false,
            (State::MaybeRule { .. }, _) if line.is_wide_rule => true,
            (State::MaybeRule { .. }, Kind::Row) => line.ascii.is_wide || line.width() == cols,
            (State::MaybeRule { .. }, Kind::Rows { whole }) => line.ascii.is_wide && !whole,
            (State::MaybeRule { .. }, Kind::Text(text)) => {
                line.ascii.is_wide && text.hides == Hides::DamagedRow
            }
            (State::MaybeRule { .. }, Kind::Blank) => false,
            (State::MaybeRow { text, .. }, Kind::Row) => {
                text.is_row_of(line.width())
                    || text.commented_width == Some(line.width()) && line.ascii.text()[0] == b'#'
            }
            (State::MaybeRow { .. }, _) => false,

            (State::AfterHeader { header, .. }, Kind::Text(text)) => {
                header.tail == Tail::Bare
                    || text.is_fence
                    || text.width == cols && !text.is_rule
                    || text.is_row_of(cols)
                    || looks_like_row(text)
            }
            (State::AfterHeader { .. }, _) => true,
            (State::Skipping(skip), _) if !skip.seen_rows => true,
            (State::Open, Kind::Blank) => line.is_empty_row && board.rows_missing() > 0,
            (_, Kind::Blank) => false,

            (State::Skipping(skip), Kind::Row) => !skip.after_doubtful,
            (_, Kind::Row) => true,
            (State::Open, Kind::Rows { whole }) => {
                !whole || line.ascii.text().len() == cols && !board.is_one_line
            }
            (State::Skipping(skip), Kind::Rows { whole }) => {
                !whole && !skip.after_doubtful || skip.is_under_pictures(line)
            }
            (_, Kind::Rows { .. }) => false,

            (State::Open, Kind::Text(text)) => {
                let fills_in = board.rows_missing() > 0 && text.width == cols && !text.is_fence;
                fills_in || text.is_row_of(cols) || looks_like_row(text)
            }
            (State::Skipping(skip), Kind::Text(text)) => {
                let fills_in = skip.rows_missing > 0 && text.width == skip.cols && !text.is_fence;
                let hidden = looks_like_row(text) || skip.marked && text.hides == Hides::Perhaps;
                fills_in || hidden || text.is_row_of(skip.cols)
            }
            (State::Complete | State::Answered, Kind::Text(text)) => {
                text.hides == Hides::DamagedRow
            }
        }
    }

    /// A full-width line with no piece is a row only among its like, or where a row fits.
    fn may_take_wide_rule(self, board: &PartialBoard, line: &Line) -> bool {
        let awaits_rows = match self {
            State::AfterHeader { .. } | State::Open | State::Skipping(_) => true,
            _ => board.is_wide,
        };
        let must_be_row = matches!(self, State::MaybeRule { .. })
            || board.has_bare_header && board.rows_missing() > 0
            || board.is_wide && board.size.is_none();
        must_be_row || awaits_rows && line.width() == board.cols()
    }
}

impl Skip {
    pub const PLAIN: Skip = Skip {
        cols: 0,
        rows_missing: 0,
        seen_rows: true,
        marked: false,
        after_doubtful: false,
        pictures: 0,
    };

    fn is_under_pictures(&self, line: &Line) -> bool {
        may_be_pictures(line) && words(line).count() <= self.pictures
    }

    pub fn past(self, kind: Kind) -> Skip {
        let (is_row, after_doubtful) = match kind {
            Kind::Blank | Kind::Header(_) => (false, false),
            Kind::Row | Kind::Rows { .. } => (true, false),
            Kind::Text(text) => {
                (is_rowlike(text, self.cols), self.marked && text.hides == Hides::Perhaps)
            }
        };
        let rows_missing = self.rows_missing.saturating_sub(is_row.into());
        Skip { rows_missing, seen_rows: self.seen_rows || is_row, after_doubtful, ..self }
    }
}

pub(super) fn is_rowlike(text: TextLine, cols: usize) -> bool {
    !matches!(text.hides, Hides::Nothing | Hides::Perhaps)
        || text.width == cols
        || text.is_row_of(cols)
}
