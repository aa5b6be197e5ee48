//! The NEON adapter: a register for each half.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{Bytes, Part, Vector};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon(uint8x16_t, uint8x16_t);

/// Defines methods that apply one instruction to each pair of halves.
macro_rules! by_halves {
    ($($name:ident: $instruction:path),*) => {
        intrinsics! {$(fn $name(self, other: Self) -> Self {
            Self($instruction(self.0, other.0), $instruction(self.1, other.1))
        })*}
    };
}

bit_operators!(Neon, by_halves, vandq_u8, vorrq_u8, veorq_u8);

impl Bytes for Neon {
    const PARTS: usize = 2;

    by_halves!(
        without: vbicq_u8, add: vaddq_u8, sub: vsubq_u8, min: vminq_u8, max: vmaxq_u8,
        equals: vceqq_u8, exceeds: vcgtq_u8, zip_low: vzip1q_u8, zip_high: vzip2q_u8
    );

    intrinsics! {
        fn from_parts(part: impl Fn(usize) -> Part) -> Self {
            Self(vld1q_u8(part(0).as_ptr()), vld1q_u8(part(1).as_ptr()))
        }
        fn load_parts(parts: &[Part]) -> Self {
            Self(vld1q_u8(parts[0].as_ptr()), vld1q_u8(parts[1].as_ptr()))
        }
        fn store_parts(self, parts: &mut [Part]) {
            parts[..2].copy_from_slice(&transmute::<[uint8x16_t; 2], [Part; 2]>([self.0, self.1]))
        }
        fn splat(byte: u8) -> Self { Self(vdupq_n_u8(byte), vdupq_n_u8(byte)) }
        // NEON has no such instruction: give each byte its bit, and add neighbours three times.
        fn top_bits(self) -> u64 {
            let set = self.exceeds(Self::splat(127));
            let own = set & Self::table(&[1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128]);
            let pairs = vpaddq_u8(own.0, own.1);
            let fours = vpaddq_u8(pairs, pairs);
            vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(fours, fours))).into()
        }
        fn high_nibbles(self) -> Self { Self(vshrq_n_u8::<4>(self.0), vshrq_n_u8::<4>(self.1)) }
        fn lookup(self, indices: Self) -> Self {
            let indices = indices & Self::splat(0x8F);
            Self(vqtbl1q_u8(self.0, indices.0), vqtbl1q_u8(self.1, indices.1))
        }
    }
}

impl Vector for Neon {
    type Wide = Self;
    type Lanes = super::lanes::PlainLanes;
}
