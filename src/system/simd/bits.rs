//! Spreads bits out over a mask and packs them together again, as `pdep` and `pext` do.

use super::Simd;

/// Knows whether the processor has quick instructions for this.
#[derive(Clone, Copy)]
pub(crate) struct BitPacker {
    #[cfg(target_arch = "x86_64")]
    has_instructions: bool,
}

impl BitPacker {
    /// AMD's processors before Zen 3, which alone have SSE4a and no VAES, take hundreds of cycles
    /// for them.
    pub fn new(_simd: Simd) -> BitPacker {
        BitPacker {
            #[cfg(target_arch = "x86_64")]
            has_instructions: !matches!(_simd, Simd::Off)
                && (is_x86_feature_detected!("vaes") || !is_x86_feature_detected!("sse4a")),
        }
    }

    /// Moves the lowest bits to the places that are set in `mask`.
    #[inline(always)]
    pub fn spread(self, bits: u64, mask: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.has_instructions {
            // SAFETY: every vector back end of this architecture has BMI2.
            return unsafe { std::arch::x86_64::_pdep_u64(bits, mask) };
        }
        runs(mask).fold(0, |spread, (run, gaps)| spread | bits << gaps & run)
    }

    /// Moves the bits at the places that are set in `mask` to the lowest.
    #[inline(always)]
    pub fn pack(self, bits: u64, mask: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.has_instructions {
            // SAFETY: every vector back end of this architecture has BMI2.
            return unsafe { std::arch::x86_64::_pext_u64(bits, mask) };
        }
        runs(mask).fold(0, |packed, (run, gaps)| packed | (bits & run) >> gaps)
    }
}

/// Gives each run of set bits as a mask, with the number of clear bits below it.
#[inline(always)]
fn runs(mut mask: u64) -> impl Iterator<Item = (u64, u32)> {
    let (mut gaps, mut end) = (0, 0);
    std::iter::from_fn(move || {
        let start = (mask != 0).then(|| mask.trailing_zeros())?;
        // A carry from the lowest bit clears its run, and sets the bit after it.
        let carried = mask.wrapping_add(1 << start);
        let run = mask & !carried;
        gaps += start - end;
        (mask, end) = (mask ^ run, carried.trailing_zeros());
        Some((run, gaps))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn bits_go_to_the_places_of_the_mask_and_back(bits: u64, some: u64, more: u64) {
            for mask in [0, u64::MAX, some, some | more, some & more] {
                let places = (0..64).filter(|place| mask >> place & 1 == 1);
                let spread: u64 = places.enumerate().map(|(bit, place)| (bits >> bit & 1) << place).sum();
                let kept = bits & u64::MAX.unbounded_shr(mask.count_zeros());
                for packer in Simd::available().map(BitPacker::new) {
                    prop_assert_eq!(packer.spread(bits, mask), spread);
                    prop_assert_eq!(packer.pack(spread | !mask, mask), kept);
                }
            }
        }
    }
}
