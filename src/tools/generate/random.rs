//! The random stream. A seed stands for its boards for good: nothing here may ever change.
//!
//! Every draw is a hash of a counter, so any board's draws can be reached at once. The hash is
//! one wide multiplication, folded (Wang Yi's wyrand); a stream's start comes from SplitMix64.

use std::ops::RangeInclusive;

use crate::system::{Error, Result, finalise};

#[derive(Clone, Debug)]
pub(crate) struct Random {
    counter: u64,
}

const STEP: u64 = 0x2D35_8DCC_AA6C_78A5;

/// A probability in units of 2^-32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Chance(pub(super) u64);

impl Chance {
    const CERTAIN: u64 = 1 << 32;
    pub const QUARTER: Chance = Chance(Chance::CERTAIN / 4);

    pub fn new(probability: f64) -> Result<Chance> {
        let units = (probability * Chance::CERTAIN as f64).round() as u64;
        let is_valid = (0.0..=1.0).contains(&probability);
        if is_valid {
            Ok(Chance(units))
        } else {
            Err(Error::usage("expected a chance from 0 to 1"))
        }
    }
}

impl Random {
    pub(super) const DRAWS_PER_WALL_WORD: u64 = 32;

    pub fn new(seed: u64, stream: u64) -> Random {
        let scramble =
            |word: u64| finalise(word.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        Random { counter: scramble(scramble(seed).wrapping_add(stream)) }
    }

    /// Advances the stream as this many draws would.
    pub(super) fn skip(&mut self, draws: u64) {
        self.counter = self.counter.wrapping_add(STEP.wrapping_mul(draws));
    }

    pub fn word(&mut self) -> u64 {
        self.counter = self.counter.wrapping_add(STEP);
        let product = u128::from(self.counter) * u128::from(self.counter ^ 0x8BB8_4B93_962E_ACC9);
        (product >> 64) as u64 ^ product as u64
    }

    /// Draws a number below `bound`, uniformly to within `bound` parts in 2^64.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.word()) * u128::from(bound)) >> 64) as u64
    }

    /// Draws a number from `least` to `most`. That uses up a draw even if there is no choice.
    pub fn between(&mut self, least: u64, most: u64) -> u64 {
        least + self.below(most - least + 1)
    }
}

/// These functions draw from several streams side by side. Each gets what it would get alone.
impl Random {
    /// Draws three different numbers below `bound`, each uniform among those that are left.
    #[inline(always)]
    pub(super) fn three_below<const N: usize>(
        lanes: &mut [Random; N],
        bound: u16,
    ) -> [[u16; N]; 3] {
        let [mut first, mut second, mut third] = [[0; N]; 3];
        for (lane, random) in lanes.iter_mut().enumerate() {
            first[lane] = random.below(u64::from(bound)) as u16;
            second[lane] = random.below(u64::from(bound) - 1) as u16;
            third[lane] = random.below(u64::from(bound) - 2) as u16;
        }
        for lane in 0..N {
            second[lane] += u16::from(second[lane] >= first[lane]);
            third[lane] += u16::from(third[lane] >= first[lane].min(second[lane]));
            third[lane] += u16::from(third[lane] >= first[lane].max(second[lane]));
        }
        [first, second, third]
    }

    /// Draws a chance from the range. That uses up a draw even if there is no choice.
    #[inline(always)]
    pub(super) fn chances<const N: usize>(
        lanes: &mut [Random; N],
        range: &RangeInclusive<Chance>,
    ) -> [Chance; N] {
        let (Chance(least), Chance(most)) = range.clone().into_inner();
        let mut chances = [Chance(least); N];
        if least == most {
            lanes.iter_mut().for_each(|random| random.skip(1));
        } else {
            for lane in 0..N {
                chances[lane].0 = lanes[lane].between(least, most);
            }
        }
        chances
    }

    /// Draws 64 bits, each set with the lane's chance.
    ///
    /// Each bit tosses a coin until it comes up heads, and takes the chance's binary digit at that
    /// toss. One draw tosses for all 64, so a chance of 1/4 costs two draws. The stream moves on
    /// by 32 draws however few were needed.
    #[inline(always)]
    pub(super) fn wall_word<const N: usize>(
        lanes: &mut [Random; N],
        chances: &[Chance; N],
    ) -> [u64; N] {
        /// This many tosses are made even if fewer would do, which costs less than a wrong branch.
        const SURE_TOSSES: u32 = 10;
        let mut set = [0; N];
        let mut tossing = [u64::MAX; N];
        let mut any_digits = 0;
        for lane in 0..N {
            set[lane] = if chances[lane].0 == Chance::CERTAIN { u64::MAX } else { 0 };
            any_digits |= chances[lane].0;
        }
        let mut heads = [0; N];
        for toss in 0..32 - (any_digits as u32).trailing_zeros() {
            if toss >= SURE_TOSSES && tossing.iter().fold(0, |any, bits| any | bits) == 0 {
                break;
            }
            for lane in 0..N {
                let mut random = lanes[lane].clone();
                random.skip(toss.into());
                heads[lane] = random.word();
            }
            for lane in 0..N {
                let digit = (chances[lane].0 >> (31 - toss) & 1).wrapping_neg();
                set[lane] |= tossing[lane] & heads[lane] & digit;
                tossing[lane] &= !heads[lane];
            }
        }
        lanes.iter_mut().for_each(|random| random.skip(Random::DRAWS_PER_WALL_WORD));
        set
    }
}
