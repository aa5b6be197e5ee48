//! The AVX2 adapter.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{Kernel, Vector};

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.vector::<Avx2>()
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// Defines methods whose bodies are intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameter:tt)*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name($($parameter)*) -> $output {
            // SAFETY: this type is only ever named by `run`, whose caller has seen AVX2. A load
            // reads just the array that it is given, and a cast is between plain bytes.
            unsafe { $body }
        }
    )*};
}

impl BitAnd for Avx2 {
    type Output = Self;
    intrinsics! { fn bitand(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) } }
}

impl BitOr for Avx2 {
    type Output = Self;
    intrinsics! { fn bitor(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) } }
}

impl BitXor for Avx2 {
    type Output = Self;
    intrinsics! { fn bitxor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) } }
}

impl Vector for Avx2 {
    intrinsics! {
        fn load(bytes: &[u8; 32]) -> Self { Self(_mm256_loadu_si256(bytes.as_ptr().cast())) }
        fn from_halves(low: &[u8; 16], high: &[u8; 16]) -> Self {
            Self(_mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()))
        }
        fn splat(byte: u8) -> Self { Self(_mm256_set1_epi8(byte as i8)) }
        fn bytes(self) -> [u8; 32] { transmute::<__m256i, [u8; 32]>(self.0) }
        fn halves(self) -> [[u8; 16]; 2] {
            let halves = [_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0)];
            transmute::<[__m128i; 2], [[u8; 16]; 2]>(halves)
        }
        fn bits(self) -> u32 { _mm256_movemask_epi8(self.0) as u32 }

        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn add(self, other: Self) -> Self { Self(_mm256_add_epi8(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm256_sub_epi8(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(_mm256_min_epu8(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm256_max_epu8(self.0, other.0)) }
        fn equals(self, other: Self) -> Self { Self(_mm256_cmpeq_epi8(self.0, other.0)) }
        fn exceeds(self, other: Self) -> Self { Self(_mm256_cmpgt_epi8(self.0, other.0)) }
        fn high_nibbles(self) -> Self { Self(_mm256_srli_epi16::<4>(self.0)) & Self::splat(15) }
        fn lookup(self, indices: Self) -> Self { Self(_mm256_shuffle_epi8(self.0, indices.0)) }
        fn zip_low(self, other: Self) -> Self { Self(_mm256_unpacklo_epi8(self.0, other.0)) }
        fn zip_high(self, other: Self) -> Self { Self(_mm256_unpackhi_epi8(self.0, other.0)) }

        fn from_lanes(lanes: &[u32; 8]) -> Self { Self(_mm256_loadu_si256(lanes.as_ptr().cast())) }
        fn words(self) -> [u64; 4] { transmute::<__m256i, [u64; 4]>(self.0) }
        fn lanes_doubled(self) -> Self { Self(_mm256_add_epi32(self.0, self.0)) }
        fn lanes_halved(self) -> Self { Self(_mm256_srli_epi32::<1>(self.0)) }
        fn lanes_shifted_right(self, counts: Self) -> Self {
            Self(_mm256_srlv_epi32(self.0, counts.0))
        }
        fn lanes_after(self, before: Self) -> Self {
            let between = _mm256_permute2x128_si256::<0x21>(before.0, self.0);
            Self(_mm256_alignr_epi8::<12>(self.0, between))
        }
        fn lanes_before(self, after: Self) -> Self {
            let between = _mm256_permute2x128_si256::<0x21>(self.0, after.0);
            Self(_mm256_alignr_epi8::<4>(between, self.0))
        }
    }
}
