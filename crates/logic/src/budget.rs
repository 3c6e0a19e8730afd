//! A bound on the work for one question, for callers who serve many.

use std::cell::Cell;

/// How much work may be done. Whatever is answered within a budget is the answer that there would
/// be without one. Work is counted, not timed, so the same questions fit on every machine; a unit
/// is roughly a nanosecond.
#[derive(Debug)]
pub struct Budget {
    limit: u64,
    spent: Cell<u64>,
}

impl Budget {
    /// A budget of this many units.
    pub fn new(limit: u64) -> Budget {
        Budget { limit, spent: Cell::new(0) }
    }

    /// A budget that is never used up. Each method still has a limit of its own.
    pub fn unlimited() -> Budget {
        Budget::new(u64::MAX)
    }

    /// The work that was done or was found to lie ahead. No smaller budget would be enough.
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Counts `count` things of `cost` units each. Returns false once the budget is used up.
    pub(crate) fn spend(&self, count: usize, cost: u64) -> bool {
        let work = cost.saturating_mul(count as u64);
        self.spent.set(self.spent().saturating_add(work));
        !self.is_used_up()
    }

    pub(crate) fn is_used_up(&self) -> bool {
        self.spent() > self.limit
    }
}
