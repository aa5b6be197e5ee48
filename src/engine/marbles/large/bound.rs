//! Where red could still win from, on every board of a strip. The rule is that of `small::bound`.

use super::marble;
use super::strip::{Line, Placed, Strip, WORDS};
use crate::board::MAX_SIDE;
use crate::prefetch::Upcoming;

/// A row of cells for a horizontal move, and one for a vertical move.
type Row = [Line; 2];

pub(super) struct Bound {
    /// Cells next to the hole along the move's axis.
    beside_hole: Box<[Row; MAX_SIDE]>,
    /// Cells where the move can leave red.
    rests: Box<[[Line; MAX_SIDE]; 2]>,
    /// By moves left, `height` rows each: the cells from which the move may lead to a win in time.
    can_win: Vec<Row>,
    height: usize,
    /// The last level. If that is short of the limit, it added nothing, and nor would later ones.
    most_moves: u32,
}

/// The bound for one number of moves left. Rows past the strip's height hold anything.
#[derive(Clone, Copy)]
pub(super) struct Level<'a>(&'a [Row; MAX_SIDE]);

impl Level<'_> {
    /// 1 or 0, for a [`marble::bound_bit`].
    #[inline(always)]
    pub fn bit(self, bit: u32) -> usize {
        let words: &[u64] = bytemuck::cast_slice(self.0.as_flattened());
        (words[usize::from(bit as u16) / 64].wrapping_shr(bit) & 1) as usize
    }
}

impl Bound {
    pub fn new() -> Bound {
        let (beside_hole, rests) =
            (Box::new([Row::default(); _]), Box::new([[Line::default(); _]; 2]));
        Bound { beside_hole, rests, can_win: Vec::new(), height: 0, most_moves: 0 }
    }

    #[inline(always)]
    pub fn can_win(&self, moves_left: u32) -> Level<'_> {
        let rows = &self.can_win[moves_left.min(self.most_moves) as usize * self.height..];
        Level(rows.first_chunk().expect("room for every level"))
    }

    /// The cells that the last level added, all rows laid over each other.
    #[inline(always)]
    pub fn growth(&self) -> Line {
        let lines = |moves| self.can_win(moves).0[..self.height].as_flattened();
        let mut grown = Line::default();
        for (before, last) in lines(self.most_moves - 1).iter().zip(lines(self.most_moves)) {
            grown = Line::from_fn(|at| grown.0[at] | before.0[at] ^ last.0[at]);
        }
        grown
    }

    /// Whether no number of moves would bring red to the hole: the last level added nothing to
    /// this board, and red is still outside.
    #[inline(always)]
    pub fn rules_out(&self, growth: &Line, placed: &Placed) -> bool {
        let inside = |pair| self.can_win(self.most_moves).bit(marble::bound_bit(pair));
        let red_is_outside = inside(placed.start) | inside(marble::turn(placed.start)) == 0;
        red_is_outside & (growth.0[placed.word()] & placed.columns == 0)
    }

    #[inline(always)]
    pub fn compute(&mut self, strip: &Strip, most_moves: u32, upcoming: &mut Upcoming) {
        let height = strip.height;
        (self.height, self.most_moves) = (height, most_moves);
        let rows = most_moves as usize * height + MAX_SIDE;
        self.can_win.resize(rows.max(self.can_win.len()), Row::default());
        self.can_win[..height].fill(Row::default());
        self.mark_seeds(strip);
        for moves in 1..=most_moves as usize {
            let (fewer, more) = self.can_win.split_at_mut(moves * height);
            let (before, level) = (&fewer[(moves - 1) * height..], &mut more[..height]);
            add_a_move(&strip.floor[0], &self.rests, &self.beside_hole, before, level, upcoming);
            if bytemuck::cast_slice::<_, u64>(before) == bytemuck::cast_slice::<_, u64>(level) {
                self.most_moves = moves as u32;
                break;
            }
        }
    }

    #[inline(always)]
    fn mark_seeds(&mut self, strip: &Strip) {
        let floor = &strip.floor[0];
        let words: &[u64] = bytemuck::cast_slice(&floor[..self.height]);
        let [across, down] = &mut *self.rests;
        for (rests, cells) in bytemuck::cast_slice_mut::<_, u64>(across).iter_mut().zip(words) {
            *rests = cells & !(cells << 2 & cells << 1 & cells >> 1 & cells >> 2);
        }
        // The two rows at either end have no room for the middle of a run.
        down[..self.height].copy_from_slice(&floor[..self.height]);
        let down: &mut [u64] = bytemuck::cast_slice_mut(&mut down[2..]);
        for (rests, near) in down.iter_mut().zip(words.windows(4 * WORDS + 1)) {
            *rests &= !(near[0] & near[WORDS] & near[3 * WORDS] & near[4 * WORDS]);
        }
        self.beside_hole[..self.height].fill(Row::default());
        for placed in &strip.boards {
            let (row, column) = marble::row_and_column(placed.hole.into());
            let (row, word, hole) = (row as usize, placed.word(), 1u64 << (column % 64));
            let mut mark = |row: usize, axis: usize, cells: u64| {
                self.beside_hole[row][axis].0[word] |= cells & floor[row].0[word];
            };
            mark(row, 0, hole << 1 | hole >> 1);
            mark(row - 1, 1, hole);
            mark(row + 1, 1, hole);
        }
    }
}

#[inline(always)]
fn add_a_move(
    floor: &[Line; MAX_SIDE],
    rests: &[[Line; MAX_SIDE]; 2],
    beside_hole: &[Row; MAX_SIDE],
    before: &[Row],
    level: &mut [Row],
    upcoming: &mut Upcoming,
) {
    let mut falling = Line::default();
    for (row, (before, level)) in (0..MAX_SIDE).zip(before.iter().zip(&mut *level)) {
        // A row of a strip is eight cache lines of text, and ten levels are usual.
        upcoming.fetch_lines(1);
        let (floor, beside_hole) = (&floor[row].0, &beside_hole[row]);
        let seeds = |axis: usize, at: usize| {
            before[1 - axis].0[at] & rests[axis][row].0[at] | beside_hole[axis].0[at]
        };
        falling = Line::from_fn(|at| falling.0[at] & floor[at] | seeds(1, at));
        let mut across = Line::from_fn(|at| seeds(0, at));
        if across.0.iter().fold(0, |any, word| any | word) != 0 {
            across = Line::from_fn(|at| whole_runs(across.0[at], floor[at]));
        }
        *level = [across, falling];
    }
    let mut rising = Line::default();
    for ([_, down], floor) in level.iter_mut().zip(floor).rev() {
        rising = Line::from_fn(|at| rising.0[at] & floor.0[at] | down.0[at]);
        *down = rising;
    }
}

/// Every run of a row that holds a seed.
#[inline(always)]
fn whole_runs(seeds: u64, floor: u64) -> u64 {
    // A carry takes a seed to the end of its run. Back it goes one step, then two, and so on.
    let (mut cells, mut open) = (floor & !floor.wrapping_add(seeds) | seeds, floor);
    for doublings in 0..6 {
        cells |= cells >> (1 << doublings) & open;
        open &= open >> (1 << doublings);
    }
    cells
}
