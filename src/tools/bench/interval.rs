//! The median of some measurements, and the sign test's confidence interval for it.

/// Fewer values give no 95% interval.
pub(super) const FEWEST_VALUES: usize = 6;

pub(super) struct Summary {
    pub median: f64,
    /// The largest value less the smallest, over the median.
    pub spread: f64,
    /// The ends of the median's 95% interval, which holds for any distribution.
    pub low: f64,
    pub high: f64,
}

impl Summary {
    pub fn of(values: impl Iterator<Item = f64>) -> Summary {
        let mut sorted: Vec<f64> = values.collect();
        sorted.sort_by(f64::total_cmp);
        let last = sorted.len() - 1;
        let median = sorted[last / 2].midpoint(sorted[sorted.len() / 2]);
        // The number of values below the true median is binomial with a chance of one half, so its
        // standard deviation is half the root of their count. The ends are 1.96 of those away.
        let end = (last as f64 / 2.0 - 0.98 * (sorted.len() as f64).sqrt()) as usize;
        let spread = (sorted[last] - sorted[0]) / median;
        Summary { median, spread, low: sorted[end], high: sorted[last - end] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranks(count: u32) -> Summary {
        Summary::of((1..=count).rev().map(f64::from))
    }

    #[test]
    fn the_interval_misses_the_median_at_most_one_time_in_twenty() {
        for count in FEWEST_VALUES as u32..=24 {
            let Summary { low, high, .. } = ranks(count);
            let choose =
                |k| (0..k).map(|i| f64::from(count - i) / f64::from(i + 1)).product::<f64>();
            let tail = (0..low as u32).map(choose).sum::<f64>() / 2f64.powi(count as i32);
            assert!(tail <= 0.025 && low + high == f64::from(count + 1), "{count}");
        }
        assert_eq!([6, 9, 16, 24].map(|count| ranks(count).low), [1.0, 2.0, 4.0, 7.0]);
        assert_eq!([ranks(6).median, ranks(9).median, ranks(9).spread], [3.5, 5.0, 1.6]);
    }
}
