//! What a picture did before it came to rest. People ask for a clip once their job has ended or
//! their game is over, and by then the history may hold nothing but the same picture.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::history::Entry;

/// A picture that has not changed for this long is at rest.
const PAUSE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Rest {
    changed_at: Option<Instant>,
    /// The history as it was when the picture came to rest. The entries share their bytes with it.
    entries_before: Option<VecDeque<Entry>>,
}

impl Rest {
    /// Is called with the history's `entries` whenever one has been added.
    pub fn follow(&mut self, entries: &VecDeque<Entry>, has_changed: bool) {
        let Some(newest) = entries.back() else { return };
        if has_changed {
            *self = Rest { changed_at: Some(newest.at), entries_before: None };
        } else if self.changed_at.is_some_and(|time| newest.at - time >= PAUSE) {
            self.entries_before.get_or_insert_with(|| entries.clone());
        }
    }

    /// `None` while the picture moves.
    pub fn entries_before(&self) -> Option<&VecDeque<Entry>> {
        self.entries_before.as_ref()
    }
}
