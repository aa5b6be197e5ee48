//! Packs the live successors of a packet into new ones.

use crate::system::simd::{Part, Vector};

/// A packet holds up to eight items of two bytes.
pub(super) type Packet = Part;

/// Packets move in groups that fill the widest vector.
pub(super) const GROUP: usize = 4;

/// The successors of a group fill at most this many packets.
pub(super) type Room = [Packet; 2 * GROUP];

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
    V::from_halves(early, late).compress(alive, packets.first_chunk_mut().expect("room for two"));
    (alive.count_ones() as usize).div_ceil(8)
}
