use std::ops::Range;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng as _, SeedableRng};

/// Random numbers that are the same for a seed on every platform and in every release.
///
/// Saved games depend on that. So ranges and shuffles are defined here, not by a library that may
/// change its method, and tests pin their values.
#[derive(Clone, Debug)]
pub struct Rng {
    seed: u64,
    generator: Pcg32,
}

impl Rng {
    /// The sequence that belongs to `seed`.
    pub fn new(seed: u64) -> Rng {
        Rng { seed, generator: Pcg32::seed_from_u64(seed) }
    }

    /// The seed that it started from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// A number from 0 to `limit - 1`, each as likely as the others; 0 if `limit` is 0.
    #[inline]
    pub fn below(&mut self, limit: u32) -> u32 {
        // A random fraction times `limit` has the result as its whole part. But 2³² fractions
        // can't be shared evenly among the results, so the few that are left over are drawn again.
        let left_over = || limit.wrapping_neg() % limit;
        loop {
            let scaled = u64::from(self.generator.next_u32()) * u64::from(limit);
            let fraction = scaled as u32;
            // Fewer than `limit` are left over, so the first test mostly saves the slow division.
            if fraction >= limit || fraction >= left_over() {
                return (scaled >> 32) as u32;
            }
        }
    }

    /// A number in `range`; its start if it is empty.
    #[inline]
    pub fn range(&mut self, range: Range<i32>) -> i32 {
        let count = range.end.max(range.start).abs_diff(range.start);
        range.start.wrapping_add_unsigned(self.below(count))
    }

    /// One of `items`, or `None` if there are none.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.index(items.len()))
    }

    /// Puts `items` into a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    fn index(&mut self, len: usize) -> usize {
        self.below(u32::try_from(len).unwrap_or(u32::MAX)) as usize
    }
}
