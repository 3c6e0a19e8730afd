//! The bar that shows how far a long job has got.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error for `total` units of work. It shows only in a terminal, and goes away
/// when it is dropped.
pub fn progress_bar(activity: &'static str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {bar:40} {percent}%, {eta} left");
    let bar = ProgressBar::new(total).with_message(activity).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
