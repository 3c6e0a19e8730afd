//! The distribution of payouts, as bars of text.

use gifcast_middle::{Dollars, Odds};

const MAX_BARS: i64 = 16;
const LONGEST_BAR: f64 = 40.0;

/// A tail with less than this chance is folded into the outermost bar.
const TAIL: f64 = 0.0005;

pub fn histogram(odds: &Odds) -> String {
    let payouts: Vec<(i64, f64)> =
        odds.payouts().map(|(payout, chance)| (payout.0, chance.value())).collect();
    // Leaving with nothing is the lesson's point, so it has a bar to itself.
    let (nothing, something) =
        payouts.split_at(payouts.partition_point(|&(payout, _)| payout == 0));
    let mut bars: Vec<(String, f64)> =
        nothing.iter().map(|&(_, chance)| ("$0".into(), chance)).collect();
    bars.extend(ranges(something));

    let tallest = bars.iter().map(|(_, chance)| *chance).fold(0.0, f64::max);
    let width = bars.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let line = |(label, chance): &(String, f64)| {
        format!("  {label:>width$} {:>6.2}% {}", 100.0 * chance, bar(chance / tallest))
            .trim_end()
            .to_owned()
    };
    bars.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Groups `payouts`, which are above 0 and in rising order, into ranges of one round width.
fn ranges(payouts: &[(i64, f64)]) -> Vec<(String, f64)> {
    let (Some(&(least, _)), Some(&(most, _))) = (payouts.first(), payouts.last()) else {
        return vec![];
    };
    let from = beyond_tail(payouts.iter()).unwrap_or(least) - 1;
    let to = beyond_tail(payouts.iter().rev()).unwrap_or(most).max(from + 1) - 1;
    let widths = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let width =
        widths.into_iter().find(|width| to / width - from / width < MAX_BARS).unwrap_or(most);

    let (first, last) = (from / width, to / width);
    let range = |number: i64| {
        let low = if number == first { least.min(first * width + 1) } else { number * width + 1 };
        let high = if number == last { most.max((last + 1) * width) } else { (number + 1) * width };
        let inside = payouts.iter().filter(|(payout, _)| (low..=high).contains(payout));
        let label = if low == high {
            Dollars(low).to_string()
        } else {
            format!("{} to {}", Dollars(low), Dollars(high))
        };
        (label, inside.fold(0.0, |sum, (_, chance)| sum + chance))
    };
    (first..=last).map(range).collect()
}

fn beyond_tail<'a>(mut payouts: impl Iterator<Item = &'a (i64, f64)>) -> Option<i64> {
    let mut passed = 0.0;
    let found = payouts.find(|(_, chance)| {
        passed += chance;
        passed > TAIL
    });
    found.map(|&(payout, _)| payout)
}

/// A bar of `share` of the longest, to an eighth of a character.
fn bar(share: f64) -> String {
    let eighths = (share * LONGEST_BAR * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
