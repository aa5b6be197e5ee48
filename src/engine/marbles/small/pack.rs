//! Packs the live successors of two packets into new ones.

use crate::simd::Vector;

/// Up to eight items of two bytes. Those that are not in use are zero.
pub(super) type Packet = [u8; 16];

/// The packets that [`pack`] may write.
pub(super) const ROOM: usize = 4;

/// Each half of the two vectors holds sixteen items, and `alive` says which to keep. Gives the
/// number of packets that each half filled.
///
/// With `FEW`, only `early` holds any, and its items stay where they are.
#[inline(always)]
pub(super) fn pack<V: Vector, const FEW: bool>(
    [early, late]: [V; 2],
    alive: [u32; 2],
    packets: &mut [Packet; ROOM],
) -> [usize; 2] {
    if FEW {
        let (counts, [low, high]) =
            ([usize::from(alive[0] != 0), usize::from(alive[1] != 0)], early.halves());
        (packets[0], packets[counts[0]]) = (low, high);
        return counts;
    }
    let early = squeeze(early, alive[0] as u8, alive[1] as u8);
    let late = squeeze(late, (alive[0] >> 8) as u8, (alive[1] >> 8) as u8);
    let count = |half: usize| ((alive[half] as u16).count_ones() as usize).div_ceil(8);
    for half in 0..2 {
        let room = &mut packets[half * count(0)..][..2];
        room.copy_from_slice(&[early[half], [0; 16]]);
        let at = 2 * (alive[half] as u8).count_ones() as usize;
        room.as_flattened_mut()[at..][..16].copy_from_slice(&late[half]);
    }
    [count(0), count(1)]
}

/// Moves the chosen items of each half to its front, and clears the rest.
#[inline(always)]
fn squeeze<V: Vector>(states: V, low: u8, high: u8) -> [Packet; 2] {
    states.lookup(V::from_halves(&SQUEEZE[usize::from(low)], &SQUEEZE[usize::from(high)])).halves()
}

static SQUEEZE: [[u8; 16]; 256] = {
    let mut table = [[0x80; 16]; 256];
    let mut chosen = 0;
    while chosen < 256 {
        let (mut left, mut at) = (chosen as u8, 0);
        while left != 0 {
            table[chosen][at] = 2 * left.trailing_zeros() as u8;
            table[chosen][at + 1] = table[chosen][at] + 1;
            (left, at) = (left & (left - 1), at + 2);
        }
        chosen += 1;
    }
    table
};
