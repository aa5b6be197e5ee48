//! Packs the live successors of two packets into new ones.

use crate::simd::Vector;

/// Each half of the two vectors holds sixteen items of two bytes, and `alive` says which to keep.
/// They go to whole packets from number `kept` on. Gives the count of packets after each half.
#[inline(always)]
pub(super) fn pack<V: Vector>(
    [early, late]: [V; 2],
    alive: [u32; 2],
    packets: &mut [u8],
    mut kept: usize,
) -> [usize; 2] {
    let early = squeeze(early, alive[0] as u8, alive[1] as u8);
    let late = squeeze(late, (alive[0] >> 8) as u8, (alive[1] >> 8) as u8);
    let mut counts = [0; 2];
    for half in 0..2 {
        let room = &mut packets[16 * kept..16 * kept + 32];
        room[..16].copy_from_slice(&early[half]);
        room[2 * (alive[half] & 0xFF).count_ones() as usize..][..16].copy_from_slice(&late[half]);
        kept += (alive[half].count_ones() as usize).div_ceil(8);
        counts[half] = kept;
    }
    counts
}

/// Moves the chosen items of each half to its front.
#[inline(always)]
fn squeeze<V: Vector>(states: V, low: u8, high: u8) -> [[u8; 16]; 2] {
    states.lookup(V::from_halves(&SQUEEZE[usize::from(low)], &SQUEEZE[usize::from(high)])).halves()
}

static SQUEEZE: [[u8; 16]; 256] = {
    let mut table = [[0; 16]; 256];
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
