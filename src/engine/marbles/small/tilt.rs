//! Both tilts of a vector of states, by byte shuffles.
//!
//! A marble is a byte that names the line it will roll along next, and its offset there:
//! ```text
//! 0 o o o a l l l    a: 0 for a row, 1 for a column
//! ```
//! The low nibble indexes a board's tables. The axes alternate, so where it stops is its next line.

use crate::system::simd::Bytes;

/// A sentinel that equals no marble, even one that was moved a cell on.
pub(super) const NOWHERE: u8 = 0xC0;

/// Builds a shuffle's table from its index.
macro_rules! table {
    (|$index:ident| $entry:expr) => {
        &const {
            let (mut table, mut $index) = ([0u8; 16], 0u8);
            while $index < 16 {
                table[$index as usize] = $entry;
                $index += 1;
            }
            table
        }
    };
}

/// The successors of some packets. State `i` of a packet leads to its bytes `2i`, tilted
/// toward higher offsets, and `2i + 1`, tilted back.
pub(super) struct Tilt<V> {
    pub red: V,
    pub blue: V,
    /// Successors that one more move wins.
    pub wins: V,
    /// Successors not worth keeping.
    pub dead: V,
}

/// The shuffle tables. Each part of a vector has those of its own packet's board.
pub(super) struct Tables<V> {
    pub cuts: V,
    pub drops: V,
    pub ready: V,
    pub can_win: V,
}

impl<V: Bytes> Tilt<V> {
    /// Tilts `states`, which are pairs of red and blue. Unless `PAST_WINS`, none of them wins in
    /// one move.
    #[inline(always)]
    pub fn of<const PAST_WINS: bool>(
        states: V,
        Tables { cuts, drops, ready, can_win }: Tables<V>,
    ) -> Tilt<V> {
        let marbles = states.lookup(V::table(table!(|i| i % 8 * 2 + i / 8)));
        let [forth, back, unmoved] = roll_alone(marbles, cuts);
        let red_was = marbles.zip_low(marbles);
        let blue_was = marbles.zip_high(marbles);
        let red = forth.zip_low(back);
        let blue = forth.zip_high(back);
        let step = V::table(table!(|i| if i % 2 == 0 { 1 } else { u8::MAX }));

        // The hole is cut off like a wall, so a marble drops if it came to rest just before it.
        let falls = |marble: V, was: V| marble.add(step).equals(drops.lookup(was));
        let ends = if PAST_WINS {
            falls(blue, blue_was) | falls(red, red_was)
        } else {
            falls(blue, blue_was)
        };
        let unused = red_was.equals(blue_was);

        // Of two marbles that rolled to one cell, the one that began behind steps back.
        let recoil = red.equals(blue) & step;
        let red_trails = blue_was.exceeds(red_was) ^ V::table(table!(|i| i % 2 * u8::MAX));
        let red = red.sub(recoil & red_trails);
        let blue = blue.sub(recoil.without(red_trails));

        let idle = red.equals(unmoved.zip_low(unmoved)) & blue.equals(unmoved.zip_high(unmoved));
        let dead = ends | unused | idle | cannot_win(red_was, red, can_win);

        let red_spot = ready.lookup(red_was);
        let blue_spot = ready.lookup(blue_was);
        let is_on = |spot: V, marble: V| (spot & V::splat(0x7F)).equals(marble);
        let blue_follows = is_on(blue_spot, blue).without(red_spot ^ blue_spot);
        Tilt { red, blue, wins: is_on(red_spot, red).without(dead | blue_follows), dead }
    }
}

/// Gives each marble after rolling forth, after rolling back, and after staying put, were it alone.
#[inline(always)]
fn roll_alone<V: Bytes>(marbles: V, cuts: V) -> [V; 3] {
    let offsets = marbles.high_nibbles();
    let cuts = cuts.lookup(marbles);
    let ahead = cuts & V::table(table!(|offset| u8::MAX << (offset % 8))).lookup(offsets);
    let behind = cuts ^ ahead;

    let first_low = V::table(table!(|bits| (bits | 0x80).trailing_zeros() as u8));
    let first_high = V::table(table!(|bits| (bits << 4 | 0x80).trailing_zeros() as u8));
    let forth = first_low.lookup(ahead).min(first_high.lookup(ahead.high_nibbles()));

    let past_low = V::table(table!(|bits| 8 - bits.leading_zeros() as u8));
    let past_high = V::table(table!(|bits| 8 - (bits << 4).leading_zeros() as u8));
    let back = past_low.lookup(behind).max(past_high.lookup(behind.high_nibbles()));

    let turned = V::table(table!(|line| (line % 8) << 4 | !line & 8)).lookup(marbles);
    [turned | forth, turned | back, turned | offsets]
}

/// Whether red, having rolled from `was` to `now`, is too far from the hole.
#[inline(always)]
fn cannot_win<V: Bytes>(was: V, now: V, can_win: V) -> V {
    // Of the line it came along and the line it will take, the row has the lower number.
    let came = was & V::splat(15);
    let goes = now & V::splat(15);
    let row = can_win.lookup(came.min(goes) | (came & V::splat(8)));
    let column = V::table(table!(|line| 1 << (line % 8))).lookup(came.max(goes));
    (row & column).equals(V::splat(0))
}
