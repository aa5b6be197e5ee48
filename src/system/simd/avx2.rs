//! The AVX2 adapter, whose vector also serves the AVX-512 back end.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::vector::SET_BITS;
use super::{Bytes, Lanes, Part, Vector};

/// A proof that the processor has AVX2, and the scalar instructions that came with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HasAvx2(());

pub(super) fn detect() -> Option<HasAvx2> {
    let is_available = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt");
    is_available.then_some(HasAvx2(()))
}

impl HasAvx2 {
    pub fn run<T>(self, work: impl FnOnce(Avx2<false>) -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<T>(work: impl FnOnce(Avx2<false>) -> T) -> T {
            work(Bytes::splat(0))
        }
        // SAFETY: only `detect` makes `self`, once it has seen these features.
        unsafe { with_avx2(work) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Avx2<const HAS_AVX512: bool>(pub(super) __m256i);

/// Defines methods that are one instruction on two vectors.
macro_rules! binary {
    ($($name:ident: $instruction:path),*) => {
        intrinsics! {$(fn $name(self, other: Self) -> Self { Self($instruction(self.0, other.0)) })*}
    };
}
pub(super) use binary;

bit_operators!(Avx2<false>, binary, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);
bit_operators!(Avx2<true>, binary, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl<const HAS_AVX512: bool> Bytes for Avx2<HAS_AVX512>
where
    Self: BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>,
{
    const PARTS: usize = 2;

    binary!(
        add: _mm256_add_epi8, sub: _mm256_sub_epi8, min: _mm256_min_epu8, max: _mm256_max_epu8,
        equals: _mm256_cmpeq_epi8, exceeds: _mm256_cmpgt_epi8, lookup: _mm256_shuffle_epi8,
        zip_low: _mm256_unpacklo_epi8, zip_high: _mm256_unpackhi_epi8
    );

    intrinsics! {
        fn from_parts(part: impl Fn(usize) -> Part) -> Self {
            let half = |at| transmute::<Part, __m128i>(part(at));
            Self(_mm256_set_m128i(half(1), half(0)))
        }
        fn load_parts(parts: &[Part]) -> Self { Self(_mm256_loadu_si256(parts[..2].as_ptr().cast())) }
        fn store_parts(self, parts: &mut [Part]) {
            _mm256_storeu_si256(parts[..2].as_mut_ptr().cast(), self.0)
        }
        fn splat(byte: u8) -> Self { Self(_mm256_set1_epi8(byte as i8)) }
        fn top_bits(self) -> u64 { u64::from(_mm256_movemask_epi8(self.0) as u32) }
        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn high_nibbles(self) -> Self { Self(_mm256_srli_epi16::<4>(self.0)) & Bytes::splat(15) }
    }
}

impl Vector for Avx2<false> {
    type Wide = Self;
    type Lanes = Self;
}

impl Lanes for Avx2<false> {
    const COUNT: usize = 8;
    type Narrow = Self;

    binary!(
        add: _mm256_add_epi32, sub: _mm256_sub_epi32, mul: _mm256_mullo_epi32,
        shl: _mm256_sllv_epi32, shr: _mm256_srlv_epi32,
        equals: _mm256_cmpeq_epi32, exceeds: _mm256_cmpgt_epi32
    );

    intrinsics! {
        fn splat(value: u32) -> Self { Self(_mm256_set1_epi32(value as i32)) }
        fn load(values: &[u32]) -> Self { Self(_mm256_loadu_si256(values[..8].as_ptr().cast())) }
        fn store(self, values: &mut [u32]) { _mm256_storeu_si256(values[..8].as_mut_ptr().cast(), self.0) }
        fn compress(self, mask: Self, out: &mut [u32]) -> usize {
            let chosen = _mm256_movemask_ps(_mm256_castsi256_ps(mask.0)) as u8;
            let order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(SET_BITS[usize::from(chosen)])));
            Self(_mm256_permutevar8x32_epi32(self.0, order)).store(out);
            chosen.count_ones() as usize
        }
        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn float_bits(self) -> Self { Self(_mm256_castps_si256(_mm256_cvtepi32_ps(self.0))) }
        // Each half is a square of four rows, which two rounds of interleaving transpose.
        fn columns(row: impl Fn(usize) -> [u32; 4]) -> [Self; 4] {
            let halves = |lane| _mm256_set_m128i(bytemuck::cast(row(lane + 4)), bytemuck::cast(row(lane)));
            let zip = |a, b| [Self(_mm256_unpacklo_epi32(a, b)), Self(_mm256_unpackhi_epi32(a, b))];
            let [even, odd] = [zip(halves(0), halves(2)), zip(halves(1), halves(3))];
            transmute([zip(even[0].0, odd[0].0), zip(even[1].0, odd[1].0)])
        }
        fn look_up_in(self, table: &[u32; 8]) -> Self {
            Self(_mm256_permutevar8x32_epi32(<Self as Lanes>::load(table).0, self.0))
        }
    }
}
