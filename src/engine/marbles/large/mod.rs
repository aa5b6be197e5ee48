//! The marbles kernel for a block of boards of any size.
//!
//! ```text
//! make a word of walls for each row and each column                           layout
//! frontier = each board's start, along either axis                            frontier
//! for each move but the last:
//!     drop the states of closed boards, and those too far from the hole       bound, on planes
//!     in a deep search, drop the states that were seen lately
//!     tilt every state both ways, with a state in each lane                   state
//!     where one more move would win, note the answer and close the board
//! ```
//! It gives up on a search that grows too long, and leaves the boards that are still open to
//! `runs`.

mod bound;
mod frontier;
mod layout;
mod state;

use bound::Bound;
use frontier::{CAPACITY, StateList};
use layout::{Layout, gather, marbles};
use state::{BLUE_LINE, BLUE_OFFSET, Marble, RED_LINE, RED_OFFSET, Tilt, field, turned};

use super::{Findings, PackedPath};
use crate::board::{Answer, Block};
use crate::engine::planes::{Buffer, Plane, Selection, board_bit};
use crate::system::simd::{BackEnd, Lanes, Simd, with_back_end};

#[derive(Default)]
pub(super) struct LargeKernel {
    layout: Layout,
    bound: Bound,
    /// The states that move next along each axis.
    frontiers: [StateList; 2],
    successors: StateList,
    /// The states from which the next move, or the one after it, wins.
    winners: StateList,
    /// A hash table for each axis, of the states seen lately. To forget a state only costs work.
    recent: Buffer<{ 2 << 16 }>,
    /// What was looked up for each state.
    words: Buffer<{ 3 * CAPACITY }>,
    with_paths: bool,
}

/// Up to this many moves, the frontier cannot grow large enough for repeated states to matter.
const SHALLOW: u32 = 10;
/// Past this many cells, `runs` is quicker with a deep search than this kernel is.
const MOST_DEEP_CELLS: usize = 18 * 18;
/// The hash table may forget a state again and again, so a search with no bound ends here.
const MOST_DEEP_MOVES: u32 = 64;

impl LargeKernel {
    /// Solves the selected boards of a block, and gives those that it gives up on. A win that is
    /// too long for a [`PackedPath`] gets its answer, and no path.
    pub fn solve(
        &mut self,
        simd: Simd,
        block: &Block,
        selection: &Selection,
        depth: u32,
        with_paths: bool,
        findings: &mut Findings,
    ) -> Plane {
        let mut search = |boards, depth, with_paths| {
            let selection = &Selection { boards, ..*selection };
            self.with_paths = with_paths;
            with_back_end!(simd, |back_end| self
                .load_and_search(back_end, block, selection, depth, findings))
        };
        let is_deep = depth > PackedPath::MAX_MOVES;
        // A deep search of large boards is left to `runs`, once the easy wins are found.
        if is_deep && selection.rows * selection.cols > MOST_DEEP_CELLS {
            return search(selection.boards, SHALLOW, with_paths).0;
        }
        let (open, is_settled) = search(selection.boards, depth, with_paths && !is_deep);
        // A deep search cannot keep paths, so a second one finds those of the short wins.
        if is_deep && with_paths {
            search(selection.boards & !open, PackedPath::MAX_MOVES, true);
        }
        if is_settled { Plane::EMPTY } else { open }
    }

    #[inline(always)]
    fn load_and_search<B: BackEnd>(
        &mut self,
        _: B,
        block: &Block,
        selection: &Selection,
        depth: u32,
        findings: &mut Findings,
    ) -> (Plane, bool) {
        self.layout.load::<B::Lanes>(block, selection);
        self.start::<B::Lanes>(block.len());
        self.search::<B::Lanes>(selection, depth, findings)
    }

    /// Gives the boards that it has not won, and whether it has seen that they have no win.
    #[inline(always)]
    fn search<L: Lanes>(
        &mut self,
        selection: &Selection,
        depth: u32,
        findings: &mut Findings,
    ) -> (Plane, bool) {
        let (mut open, cells) = (selection.boards, selection.rows * selection.cols);
        let can_bound = depth <= PackedPath::MAX_MOVES;
        let slots = open.len().next_power_of_two() << if can_bound { 5 } else { 8 };
        let (mut has_bound, mut has_recent) = (false, false);
        for moves in 1..=depth {
            open = open & !self.note_wins::<L>(moves, findings);
            if moves == depth {
                break;
            }
            for frontier in &mut self.frontiers {
                frontier.retain(
                    self.with_paths,
                    self.words.words(),
                    #[inline(always)]
                    |states: L, _| board_bit(states.look_up_in(&open.0), states),
                );
            }
            // While the states are few, moving them all costs less than the levels that would prune
            // them. Easy boards are won before the bound is begun.
            let moves_left = (depth - moves + 1) as usize;
            if can_bound && !has_bound && moves > 3 && moves_left > 2 && self.len() >= cells + 200 {
                self.bound.compute::<L>(&mut self.layout, moves_left);
                has_bound = true;
            }
            // Of two equal states, the one that is dropped might have the earlier path.
            let usual_len = open.len() * if depth > SHALLOW { 4 } else { 16 };
            let drops_repeats = !self.with_paths && (moves > SHALLOW || self.len() > usual_len);
            if drops_repeats && !std::mem::replace(&mut has_recent, true) {
                self.recent.words().chunks_mut(1 << 16).for_each(|table| table[..slots].fill(0));
            }
            for axis in 0..2 {
                if has_bound {
                    self.keep_within_bound::<L>(axis, moves_left);
                }
                if drops_repeats {
                    self.drop_repeats::<L>(axis, slots);
                }
            }
            if self.len() == 0 || self.len() >= CAPACITY / 2 || moves == MOST_DEEP_MOVES {
                return (open, self.len() == 0);
            }
            for axis in 0..2 {
                // Each arm is compiled for its own constants.
                match (self.with_paths, self.layout.words_per_state) {
                    (false, 2) => self.tilt::<L>(axis, moves, false, 2),
                    (true, 2) => self.tilt::<L>(axis, moves, true, 2),
                    (with_paths, 3) => self.tilt::<L>(axis, moves, with_paths, 3),
                    (with_paths, _) => self.tilt::<L>(axis, moves, with_paths, 5),
                }
            }
            self.frontiers.swap(0, 1);
        }
        (open, true)
    }

    /// Counts the states that move next.
    #[inline(always)]
    fn len(&self) -> usize {
        self.frontiers[0].len + self.frontiers[1].len
    }

    /// Starts each board along both axes, finds the wins in one move, and finishes the layout.
    #[inline(always)]
    fn start<L: Lanes>(&mut self, boards: usize) {
        let LargeKernel { layout, frontiers, winners, words, with_paths, .. } = self;
        let (len, per_state) = (boards.next_multiple_of(L::COUNT), layout.words_per_state);
        let mut holes = [[0; Block::CAPACITY]; 2];
        let words = words.words().as_chunks_mut::<{ 5 * Block::CAPACITY }>().0;
        for axis in 0..2 {
            for at in (0..len).step_by(L::COUNT) {
                // The hole is an obstacle, so blue stands one past it to find the end of its run.
                along(axis, L::load(&layout.holes[at..]))
                    .add(L::splat(1 << BLUE_OFFSET))
                    .store(&mut holes[axis][at..]);
            }
            Layout::write_indices::<L>(axis, &holes[axis][..len], per_state, &mut words[axis]);
            gather::<L>(layout.table.words(), &mut words[axis][..per_state * len]);
        }
        let mut winners = winners.writer(*with_paths);
        for axis in 0..2 {
            frontiers[axis].len = 0;
            let mut starts = frontiers[axis].writer(*with_paths);
            for (at, words) in
                (0..len).step_by(L::COUNT).zip(words[axis].chunks_exact(per_state * L::COUNT))
            {
                let [hole, past_hole] = marbles(L::load(&holes[axis][at..]), words);
                let hole = Marble { forth: past_hole.forth, ..hole };
                layout.add_goals(1 - axis, at, hole);

                let states = along(axis, L::load(&layout.starts[at..]));
                let is_state = hole.line.exceeds(L::splat(0));
                let (red, blue) = (field(states, RED_OFFSET), field(states, BLUE_OFFSET));
                let red_is_past = red.exceeds(hole.offset);
                let red_drops = field(states, RED_LINE).equals(hole.line) & hole.run_contains(red);
                let blue_is_in_run =
                    field(states, BLUE_LINE).equals(hole.line) & hole.run_contains(blue);
                let blue_follows = blue_is_in_run.without(red_is_past ^ blue.exceeds(hole.offset));
                let first_axis = L::splat((axis as u32) << 16);
                starts.push(is_state, states, first_axis);
                let wins = is_state & red_drops.without(blue_follows);
                winners.push(wins, states, first_axis | letter(axis, 1, red_is_past));
            }
        }
    }

    /// Notes the answers of the winners' boards, and gives those boards.
    #[inline(always)]
    fn note_wins<L: Lanes>(&mut self, moves: u32, findings: &mut Findings) -> Plane {
        let len = self.winners.len;
        let (states, paths) = self.winners.padded::<L>();
        let mut won = Plane::EMPTY;
        for (&state, &path) in states[..len].iter().zip(paths) {
            let board = state as usize % 256;
            won.insert(board);
            findings.answers[board] = Answer(moves);
            if self.with_paths {
                findings.paths[board] =
                    findings.paths[board].min(PackedPath::new(path >> 16 == 1, path as u16));
            }
        }
        self.winners.len = 0;
        won
    }

    /// Keeps the states from which red may win within so many moves.
    #[inline(always)]
    fn keep_within_bound<L: Lanes>(&mut self, axis: usize, moves_left: usize) {
        let states = self.frontiers[axis].padded::<L>().0;
        let words = &mut self.words.words()[..states.len()];
        let cols = L::splat(self.layout.lines[1] as u32);
        let [row, col] = if axis == 0 { [RED_LINE, RED_OFFSET] } else { [RED_OFFSET, RED_LINE] };
        for (states, index) in states.chunks_exact(L::COUNT).zip(words.chunks_exact_mut(L::COUNT)) {
            let states = L::load(states);
            let cell = field(states, row).mul(cols).add(field(states, col));
            (cell.shl(L::splat(4)) | L::splat(8 * axis as u32) | states & L::splat(7)).store(index);
        }
        gather::<L>(self.bound.can_win(moves_left), words);
        self.frontiers[axis].retain(
            self.with_paths,
            words,
            #[inline(always)]
            |states: L, lanes| board_bit(lanes, states),
        );
    }

    /// Drops the states that were seen lately, and notes the others.
    #[inline(always)]
    fn drop_repeats<L: Lanes>(&mut self, axis: usize, slots: usize) {
        let states = self.frontiers[axis].padded::<L>().0;
        let words = &mut self.words.words()[..states.len()];
        for (states, slot) in states.chunks_exact(L::COUNT).zip(words.chunks_exact_mut(L::COUNT)) {
            L::load(states)
                .mul(L::splat(0x9E37_79B1))
                .shr(L::splat(32 - slots.ilog2()))
                .store(slot);
        }
        let recent = &mut self.recent.words().as_chunks_mut::<{ 1 << 16 }>().0[axis];
        for (states, words) in states.chunks_exact(L::COUNT).zip(words.chunks_exact_mut(L::COUNT)) {
            for (&state, word) in states.iter().zip(words) {
                *word = std::mem::replace(&mut recent[usize::from(*word as u16)], state);
            }
        }
        self.frontiers[axis].retain(
            false,
            words,
            #[inline(always)]
            |states: L, seen| states.equals(seen) ^ L::splat(u32::MAX),
        );
    }

    /// Replaces the states of one axis with their successors, and lists those that one more move
    /// wins.
    #[inline(always)]
    fn tilt<L: Lanes>(
        &mut self,
        axis: usize,
        moves: u32,
        with_paths: bool,
        words_per_state: usize,
    ) {
        let (states, paths) = self.frontiers[axis].padded::<L>();
        let words = self.words.words();
        Layout::write_indices::<L>(axis, states, words_per_state, words);
        // The words are gathered two vectors ahead. That takes only scalar instructions, for which
        // the processor has room beside those of the tilt.
        let (table, step) = (self.layout.table.words(), words_per_state * L::COUNT);
        gather::<L>(table, &mut words[..2 * step]);
        self.successors.len = 0;
        let mut successors = self.successors.writer(with_paths);
        let mut winners = self.winners.writer(with_paths);
        let mut upcoming = self.layout.walls.upcoming;
        let vectors = states.chunks_exact(L::COUNT).zip(paths.chunks_exact(L::COUNT));
        for (vector, (states, paths)) in vectors.enumerate() {
            let words = &mut words[vector * step..][..3 * step];
            gather::<L>(table, &mut words[2 * step..]);
            // A board has about eight states for each cache line of its text.
            upcoming.fetch_lines(L::COUNT.div_ceil(8));
            let (states, paths) = (L::load(states), L::load(paths));
            let [red, blue] = marbles(states, &words[..step]);
            let [back, forth] = Tilt::both(states, [red, blue]);
            successors.push(
                back.is_alive,
                back.states,
                paths | letter(axis, moves, L::splat(u32::MAX)),
            );
            successors.push(forth.is_alive, forth.states, paths | letter(axis, moves, L::splat(0)));
            // If both win, the earlier letter counts.
            let goes_back =
                if axis == 0 { back.wins_next } else { forth.wins_next ^ L::splat(u32::MAX) };
            let letters =
                letter(axis, moves, goes_back) | letter(1 - axis, moves + 1, red.is_past_hole);
            winners.push(back.wins_next | forth.wins_next, states, paths | letters);
        }
        drop(successors);
        self.layout.walls.upcoming = upcoming;
        std::mem::swap(&mut self.frontiers[axis], &mut self.successors);
    }
}

/// Gives states that are along the rows as a tilt along this axis sees them.
#[inline(always)]
fn along<L: Lanes>(axis: usize, states: L) -> L {
    match axis {
        0 => states,
        _ => turned(states, field(states, RED_OFFSET), field(states, BLUE_OFFSET)),
    }
}

/// Gives the bit in a path for move number `moves`, which goes back where the top bit is set.
#[inline(always)]
fn letter<L: Lanes>(axis: usize, moves: u32, goes_back: L) -> L {
    // Back is `L`, the earlier letter, on a row, but `U`, the later, on a column.
    (goes_back.shr(L::splat(31)) ^ L::splat(1 - axis as u32))
        .shl(L::splat(16u32.wrapping_sub(moves)))
}
