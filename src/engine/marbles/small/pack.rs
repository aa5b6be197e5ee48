//! Packs the live successors of a packet into new ones.

use crate::simd::{Part, Vector};

/// Up to eight items of two bytes.
pub(super) type Packet = Part;

/// Arrays of packets run on for this many past their end, to fill the widest vector.
pub(super) const SLACK: usize = 4;

/// Writes the `alive` among sixteen items to the first two of `packets`, and gives the number
/// that they fill. With `FEW`, only the early eight count, and they stay where they are.
#[inline(always)]
pub(super) fn pack<V: Vector, const FEW: bool>(
    [early, late]: [&Packet; 2],
    alive: u16,
    packets: &mut [Packet],
) -> usize {
    if FEW {
        packets[0] = *early;
        return usize::from(alive != 0);
    }
    V::from_halves(early, late).compress(alive, packets.first_chunk_mut().expect("slack"));
    (alive.count_ones() as usize).div_ceil(8)
}
