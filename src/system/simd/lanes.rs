//! Vectors of 32-bit lanes: the operations that a back end supplies, and a version for any
//! processor.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

/// A vector of `u32`. A *mask* has all ones in the lanes where a comparison holds, and zeros
/// elsewhere.
pub(crate) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const COUNT: usize;
    /// The back end's widest vector that has no more lanes than a plane, which is eight.
    type Narrow: Lanes;

    fn splat(value: u32) -> Self;
    /// Reads the first [`Lanes::COUNT`] values of the slice.
    fn load(values: &[u32]) -> Self;
    fn store(self, values: &mut [u32]);
    /// Writes the lanes whose top bit is set in `mask` to the front of `out`, and gives their
    /// number. It may overwrite as much of `out` as [`Lanes::store`] does.
    fn compress(self, mask: Self, out: &mut [u32]) -> usize;

    /// Gives `self & !other`.
    fn without(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    /// Shifts each lane by its own count. A count of 32 or more gives 0.
    fn shl(self, counts: Self) -> Self;
    fn shr(self, counts: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// Compares the lanes as signed numbers.
    fn exceeds(self, other: Self) -> Self;
    /// Gives the bits of each lane's value as an `f32`.
    fn float_bits(self) -> Self;
    /// Gives the entries of the table that the lanes' lowest three bits name.
    fn look_up_in(self, table: &[u32; 8]) -> Self;

    /// Turns a row of four words for each lane into a vector for each column.
    #[inline(always)]
    fn columns(row: impl Fn(usize) -> [u32; 4]) -> [Self; 4] {
        from_fn(|column| Self::load(&from_fn::<_, 16, _>(|lane| row(lane % Self::COUNT)[column])))
    }

    /// Gives the lanes of `chosen` where this mask is set, and those of `other` elsewhere.
    #[inline(always)]
    fn select(self, chosen: Self, other: Self) -> Self {
        chosen & self | other.without(self)
    }
}

/// Lanes in plain Rust, which the compiler turns into NEON, SSE2 or whatever the target always has.
#[derive(Clone, Copy, Default)]
pub(crate) struct PlainLanes([u32; 4]);

/// Defines methods that apply an expression to each pair of lanes.
macro_rules! lane_by_lane {
    ($($name:ident: $operation:expr),*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(from_fn(|lane| $operation(self.0[lane], other.0[lane])))
        }
    )*};
}

bit_operators!(PlainLanes, lane_by_lane, u32::bitand, u32::bitor, u32::bitxor);

impl Lanes for PlainLanes {
    const COUNT: usize = 4;
    type Narrow = Self;

    lane_by_lane!(
        add: u32::wrapping_add, sub: u32::wrapping_sub, mul: u32::wrapping_mul,
        shl: u32::unbounded_shl, shr: u32::unbounded_shr, without: |a: u32, b: u32| a & !b,
        equals: |a, b| u32::MAX * u32::from(a == b),
        exceeds: |a, b| u32::MAX * u32::from(a as i32 > b as i32)
    );

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self([value; 4])
    }

    #[inline(always)]
    fn load(values: &[u32]) -> Self {
        Self(*values.first_chunk().expect("a whole vector"))
    }

    #[inline(always)]
    fn store(self, values: &mut [u32]) {
        values[..4].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn compress(self, mask: Self, out: &mut [u32]) -> usize {
        // The compiler looks for vectors only behind whole stores, which this makes.
        let (values, mask) = std::hint::black_box((self.0, mask.0));
        (0..4).fold(0, |kept, lane| {
            out[kept] = values[lane];
            kept + (mask[lane] >> 31) as usize
        })
    }

    #[inline(always)]
    fn float_bits(self) -> Self {
        Self(self.0.map(|lane| (lane as i32 as f32).to_bits()))
    }

    #[inline(always)]
    fn look_up_in(self, table: &[u32; 8]) -> Self {
        Self(self.0.map(|lane| table[lane as usize % 8]))
    }
}
