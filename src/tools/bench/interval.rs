//! The median of some measurements, and the sign test's confidence interval for it.

pub(super) struct Sorted(Vec<f64>);

impl Sorted {
    /// Fewer values give no 95% interval.
    pub const FEWEST: usize = 6;

    pub fn new(values: impl Iterator<Item = f64>) -> Sorted {
        let mut values: Vec<f64> = values.collect();
        values.sort_by(f64::total_cmp);
        Sorted(values)
    }

    pub fn median(&self) -> f64 {
        self.0[(self.0.len() - 1) / 2].midpoint(self.0[self.0.len() / 2])
    }

    /// Returns the largest value less the smallest, over the median.
    pub fn spread(&self) -> f64 {
        (self.0[self.0.len() - 1] - self.0[0]) / self.median()
    }

    /// Returns the interval, widened to this share of the median either way if it is narrower.
    pub fn interval_of_at_least(&self, margin: f64) -> [f64; 2] {
        let [low, high] = self.interval();
        [low.min(self.median() * (1.0 - margin)), high.max(self.median() * (1.0 + margin))]
    }

    /// Returns the sign test's 95% interval for the median, which holds for any distribution.
    ///
    /// The number of values below the true median is binomial, with a chance of one half. Values
    /// are dropped from both ends while that distribution's tail is at most 2.5%.
    fn interval(&self) -> [f64; 2] {
        let count = self.0.len();
        let mut exactly = 0.5f64.powi(count as i32);
        let mut at_most = exactly;
        let mut dropped = 0;
        loop {
            exactly *= (count - dropped) as f64 / (dropped + 1) as f64;
            at_most += exactly;
            if at_most > 0.025 {
                return [self.0[dropped], self.0[count - 1 - dropped]];
            }
            dropped += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_has_the_ranks_of_the_sign_test() {
        let ranks = |count: u32| Sorted::new((1..=count).rev().map(f64::from));
        assert_eq!(
            [6, 8, 9, 17, 24].map(|count| ranks(count).interval()),
            [[1.0, 6.0], [1.0, 8.0], [2.0, 8.0], [5.0, 13.0], [7.0, 18.0]]
        );
        assert_eq!([ranks(6).median(), ranks(9).median(), ranks(9).spread()], [3.5, 5.0, 1.6]);
        assert_eq!(ranks(17).interval_of_at_least(0.25), [5.0, 13.0]);
        assert_eq!(ranks(17).interval_of_at_least(0.5), [4.5, 13.5]);
    }
}
