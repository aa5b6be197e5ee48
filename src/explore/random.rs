//! The random stream. A seed stands for its boards for good: nothing here may ever change.
//!
//! Every draw is a hash of a counter, so any board's draws can be reached at once. The hash is
//! one wide multiplication, folded (Wang Yi's wyrand); a stream's start comes from SplitMix64.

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

    pub fn new(probability: f64) -> Option<Chance> {
        let units = (probability * Chance::CERTAIN as f64).round() as u64;
        (0.0..=1.0).contains(&probability).then_some(Chance(units))
    }

    pub const fn percent(percent: u64) -> Chance {
        Chance((percent * Chance::CERTAIN + 50) / 100)
    }
}

impl Random {
    pub(super) const DRAWS_PER_BITS: u64 = 32;

    #[inline]
    pub fn new(seed: u64, stream: u64) -> Random {
        let scramble = |word: u64| {
            let word = word.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
            word ^ word >> 31
        };
        Random { counter: scramble(scramble(seed).wrapping_add(stream)) }
    }

    /// The stream as it will be after this many draws.
    #[inline]
    pub(super) fn after(&self, draws: u64) -> Random {
        Random { counter: self.counter.wrapping_add(STEP.wrapping_mul(draws)) }
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.counter = self.counter.wrapping_add(STEP);
        let product = u128::from(self.counter) * u128::from(self.counter ^ 0x8BB8_4B93_962E_ACC9);
        (product >> 64) as u64 ^ product as u64
    }

    /// Uniform below `bound`, to within `bound` parts in 2^64.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.word()) * u128::from(bound)) >> 64) as u64
    }

    #[inline]
    pub fn between(&mut self, least: u64, most: u64) -> u64 {
        least + self.below(most - least + 1)
    }

    /// Three numbers below `bound`, each uniform among those that are left.
    #[inline(always)]
    pub fn three_below(&mut self, bound: u64) -> [u64; 3] {
        let first = self.below(bound);
        let mut second = self.below(bound - 1);
        second += u64::from(second >= first);
        let mut third = self.below(bound - 2);
        third += u64::from(third >= first.min(second));
        third += u64::from(third >= first.max(second));
        [first, second, third]
    }

    /// Sixty-four bits, each set with this chance.
    ///
    /// Each bit tosses a coin until it comes up heads, and takes the chance's binary digit at that
    /// toss. One draw tosses for all 64, so a chance of 1/4 costs two draws. The stream moves on
    /// by 32 draws however few were needed.
    #[inline]
    pub fn bits(&mut self, Chance(chance): Chance) -> u64 {
        let mut tosses = self.clone();
        *self = self.after(Random::DRAWS_PER_BITS);
        let mut set = if chance == Chance::CERTAIN { u64::MAX } else { 0 };
        let (mut digits, mut tossing) = (chance << 32, u64::MAX);
        // The first tosses are made even if none is needed, which is cheaper than guessing wrong.
        let mut tossed = 0;
        while digits != 0 && (tossed < 10 || tossing != 0) {
            let heads = tosses.word();
            set |= tossing & heads & ((digits as i64) >> 63) as u64;
            (digits, tossing, tossed) = (digits << 1, tossing & !heads, tossed + 1);
        }
        set
    }
}
