//! The AVX-512 adapter.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::avx2::{Avx2, HasAvx2, binary};
use super::{Bytes, Lanes, Part, Vector};

/// A proof that the processor has AVX-512, beside all of AVX2.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HasAvx512(());

/// VBMI2 also marks the processors that keep their speed on 512 bits. Skylake lacks it, and is up
/// to a quarter slower with AVX-512 than without.
pub(super) fn detect(_: HasAvx2) -> Option<HasAvx512> {
    let is_available = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi2");
    is_available.then_some(HasAvx512(()))
}

impl HasAvx512 {
    pub fn run<T>(self, work: impl FnOnce(Avx2<true>) -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi2")]
        fn with_avx512<T>(work: impl FnOnce(Avx2<true>) -> T) -> T {
            work(Bytes::splat(0))
        }
        // SAFETY: only `detect` makes `self`, once it has seen these features.
        unsafe { with_avx512(work) }
    }
}

impl Vector for Avx2<true> {
    type Wide = Avx512;
    type Lanes = Avx512;

    intrinsics! {
        fn compress(self, chosen: u16, out: &mut [Part; 2]) {
            Self(_mm256_maskz_compress_epi16(chosen, self.0)).store_parts(out)
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Avx512(__m512i);

bit_operators!(Avx512, binary, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Bytes for Avx512 {
    const PARTS: usize = 4;

    binary!(
        add: _mm512_add_epi8, sub: _mm512_sub_epi8, min: _mm512_min_epu8, max: _mm512_max_epu8,
        lookup: _mm512_shuffle_epi8, zip_low: _mm512_unpacklo_epi8, zip_high: _mm512_unpackhi_epi8
    );

    intrinsics! {
        fn from_parts(part: impl Fn(usize) -> Part) -> Self {
            let quarter = |at| transmute::<Part, __m128i>(part(at));
            let low = _mm256_set_m128i(quarter(1), quarter(0));
            let high = _mm256_set_m128i(quarter(3), quarter(2));
            Self(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high))
        }
        fn load_parts(parts: &[Part]) -> Self { Self(_mm512_loadu_si512(parts[..4].as_ptr().cast())) }
        fn store_parts(self, parts: &mut [Part]) {
            _mm512_storeu_si512(parts[..4].as_mut_ptr().cast(), self.0)
        }
        fn splat(byte: u8) -> Self { Self(_mm512_set1_epi8(byte as i8)) }
        fn top_bits(self) -> u64 { _mm512_movepi8_mask(self.0) }
        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn equals(self, other: Self) -> Self {
            Self(_mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self.0, other.0)))
        }
        fn exceeds(self, other: Self) -> Self {
            Self(_mm512_movm_epi8(_mm512_cmpgt_epi8_mask(self.0, other.0)))
        }
        fn high_nibbles(self) -> Self { Self(_mm512_srli_epi16::<4>(self.0)) & Bytes::splat(15) }
    }
}

impl Lanes for Avx512 {
    const COUNT: usize = 16;
    type Narrow = Avx2<false>;

    binary!(
        add: _mm512_add_epi32, sub: _mm512_sub_epi32, mul: _mm512_mullo_epi32,
        shl: _mm512_sllv_epi32, shr: _mm512_srlv_epi32
    );

    intrinsics! {
        fn splat(value: u32) -> Self { Self(_mm512_set1_epi32(value as i32)) }
        fn load(values: &[u32]) -> Self { Self(_mm512_loadu_si512(values[..16].as_ptr().cast())) }
        fn store(self, values: &mut [u32]) { _mm512_storeu_si512(values[..16].as_mut_ptr().cast(), self.0) }
        fn compress(self, mask: Self, out: &mut [u32]) -> usize {
            let chosen = _mm512_movepi32_mask(mask.0);
            Self(_mm512_mask_compress_epi32(self.0, chosen, self.0)).store(out);
            chosen.count_ones() as usize
        }
        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn equals(self, other: Self) -> Self { Self(_mm512_movm_epi32(_mm512_cmpeq_epi32_mask(self.0, other.0))) }
        fn exceeds(self, other: Self) -> Self { Self(_mm512_movm_epi32(_mm512_cmpgt_epi32_mask(self.0, other.0))) }
        fn float_bits(self) -> Self { Self(_mm512_castps_si512(_mm512_cvtepi32_ps(self.0))) }
        fn look_up_in(self, table: &[u32; 8]) -> Self {
            let twice = _mm512_broadcast_i32x8(_mm256_loadu_si256(table.as_ptr().cast()));
            Self(_mm512_permutexvar_epi32(self.0, twice))
        }
    }
}
