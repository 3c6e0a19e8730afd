//! Tells how far the check of a class has got, and how long the rest will take.

use std::fmt::Display;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use parking_lot::Mutex;

use crate::exit::say;

/// A log has no bar, and gets a line this often.
const PAUSE_IN_A_LOG: Duration = Duration::from_secs(10);

pub struct Progress {
    bar: ProgressBar,
    total: u32,
    counts: Mutex<Counts>,
}

struct Counts {
    done: u32,
    /// Those that were known already. They take no time, and so say nothing about the rest.
    recalled: u32,
    last_line: Instant,
}

impl Progress {
    pub fn new(total: usize) -> Progress {
        let style = ProgressStyle::with_template("Checking {bar:30} {pos} of {len}{msg}");
        let bar = ProgressBar::new(total as u64)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(ProgressFinish::AndClear);
        bar.tick();
        let counts = Mutex::new(Counts { done: 0, recalled: 0, last_line: Instant::now() });
        Progress { bar, total: total as u32, counts }
    }

    pub fn say(&self, line: impl Display) {
        self.bar.suspend(|| say(line));
    }

    pub fn advance(&self, is_recalled: bool) {
        let mut counts = self.counts.lock();
        counts.done += 1;
        counts.recalled += u32::from(is_recalled);
        self.bar.inc(1);

        let left = self.total.saturating_sub(counts.done);
        let each = self.bar.elapsed().checked_div(counts.done - counts.recalled);
        let Some(each) = each.filter(|_| left > 0) else { return };
        let time_left = format!(", about {} left", HumanDuration(each * left));
        if self.bar.is_hidden() && counts.last_line.elapsed() >= PAUSE_IN_A_LOG {
            counts.last_line = Instant::now();
            say(format_args!("Checked {} of {}{time_left}.", counts.done, self.total));
        }
        self.bar.set_message(time_left);
    }

    pub fn finish(self) {
        drop(self.bar);
        let (recalled, total) = (self.counts.into_inner().recalled, self.total);
        if recalled > 0 {
            say(format_args!(
                "{recalled} of {total} had the same files as a hand-in that was checked before. \
                 --recheck checks them anew."
            ));
        }
    }
}
