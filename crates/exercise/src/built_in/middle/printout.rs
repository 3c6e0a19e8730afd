//! Finds jumps in what a program has printed, whatever words and punctuation stand around them.
//!
//! Text such as `3,4,500` has no reading of its own. So this looks for the jumps that were really
//! made, in their order, and then asks whether anything that is left over looks like a jump too.

use std::ops::Range;

/// Between y and the balance may stand the round, the gain and the old balance.
const MOST_AMOUNTS: usize = 4;

/// The x, the y and the balance of a jump.
pub type Entry = [i64; 3];

/// A run of digits.
struct Number<'a> {
    digits: &'a str,
    /// What stands between it and the number before.
    gap: &'a str,
    line: usize,
}

impl Number<'_> {
    fn value(&self) -> i64 {
        self.digits.parse().unwrap_or(i64::MAX)
    }

    /// Tables pad their columns, so the amount of space says nothing.
    fn punctuation(&self) -> String {
        self.gap.replace([' ', '\t'], "")
    }
}

/// Where a printout first departs from the jumps that were made.
pub struct Departure<'a> {
    /// How many jumps were right up to there.
    pub right: usize,
    /// The line that stands there instead, if any does.
    pub line: Option<&'a str>,
}

pub struct Printout<'a> {
    lines: Vec<&'a str>,
    numbers: Vec<Number<'a>>,
}

impl<'a> Printout<'a> {
    pub fn of(text: &'a str) -> Printout<'a> {
        let mut numbers: Vec<Number> = Vec::new();
        let (mut rest, mut line) = (text, 0);
        while let Some(start) = rest.find(|sign: char| sign.is_ascii_digit()) {
            let (gap, tail) = rest.split_at(start);
            let length = tail.bytes().take_while(u8::is_ascii_digit).count();
            let (digits, tail) = tail.split_at(length);
            rest = tail;
            line += gap.matches('\n').count();
            let follows_amount = numbers.last().is_some_and(|last| last.digits.len() >= 3);
            let is_cents = gap == "." && (digits == "00" || (digits == "0" && follows_amount));
            if !is_cents {
                numbers.push(Number { digits, gap, line });
            }
        }
        Printout { lines: text.lines().collect(), numbers }
    }

    pub fn has_numbers(&self) -> bool {
        !self.numbers.is_empty()
    }

    /// `None` if it holds these `entries` in their order, and no other jumps.
    pub fn departure_from(&self, entries: &[Entry]) -> Option<Departure<'a>> {
        let places = self.places_of(entries, None);
        let mut styles: Vec<_> =
            places.iter().map(|place| self.numbers[place.start + 1].punctuation()).collect();
        styles.sort();
        let style = styles.chunk_by(String::eq).max_by_key(|same| same.len()).map(|same| &same[0]);
        self.departure_at(&places, entries, style)?;
        // Other numbers may have spelt a jump by chance, as `+ 0 = 4,500` spells (0,4) and $500.
        self.departure_at(&self.places_of(entries, style), entries, style)
    }

    /// The numbers of each entry, as far as they are found. A `style` is what stands between x and y.
    fn places_of(&self, entries: &[Entry], style: Option<&String>) -> Vec<Range<usize>> {
        let has_style = |place: &Range<usize>| {
            style.is_none_or(|style| *style == self.numbers[place.start + 1].punctuation())
        };
        let mut next = 0;
        let find = |&entry: &Entry| {
            let place_at = |start| Some(start..self.end_of(entry, start)?);
            let place = (next..self.numbers.len()).filter_map(place_at).find(has_style)?;
            next = place.end;
            Some(place)
        };
        entries.iter().map_while(find).collect()
    }

    fn departure_at(
        &self,
        places: &[Range<usize>],
        entries: &[Entry],
        style: Option<&String>,
    ) -> Option<Departure<'a>> {
        let starts = [0].into_iter().chain(places.iter().map(|place| place.end));
        let ends = places.iter().map(|place| place.start).chain([self.numbers.len()]);
        for (right, (start, end)) in starts.zip(ends).enumerate() {
            let mut strays = self.numbers[start..end].windows(3);
            if let Some(stray) = strays.find(|numbers| looks_like_a_jump(numbers, style)) {
                return Some(Departure { right, line: Some(self.lines[stray[0].line]) });
            }
        }
        let next = places.last().map_or(0, |place| place.end);
        let line = self.numbers.get(next).map(|number| self.lines[number.line]);
        (places.len() < entries.len()).then_some(Departure { right: places.len(), line })
    }

    /// If the `entry` is printed from the number `start` on, the number that follows it.
    fn end_of(&self, [x, y, balance]: Entry, start: usize) -> Option<usize> {
        let [first, second] = self.numbers.get(start..)?.first_chunk()?;
        if (first.value(), second.value()) != (x, y) {
            return None;
        }
        let mut at = start + 2;
        let mut small_numbers = 0;
        for _ in 0..MOST_AMOUNTS {
            let number = self.numbers.get(at)?;
            let joined = self.thousands_at(at);
            // A dash before an amount may be a minus or mere punctuation.
            if joined == Some(balance.abs()) {
                return Some(at + 2);
            }
            if number.value() == balance.abs() {
                return Some(at + 1);
            }
            // One may be the round. Two are the next jump.
            small_numbers += usize::from(joined.is_none() && (1..=10).contains(&number.value()));
            if small_numbers > 1 {
                return None;
            }
            at += if joined.is_some() { 2 } else { 1 };
        }
        None
    }

    /// The amount, if this number and the next are its two halves, as in `12,500` or `12 500`.
    fn thousands_at(&self, at: usize) -> Option<i64> {
        let [thousands, rest] = self.numbers.get(at..)?.first_chunk()?;
        let is_separator = [",", ".", " ", "_", "'", "’", "\u{a0}", "\u{202f}"].contains(&rest.gap);
        (is_separator && thousands.digits.len() <= 2 && rest.digits.len() == 3)
            .then(|| 1000 * thousands.value() + rest.value())
    }
}

/// Are these three `numbers` a field in the `style` of the list, and something more?
fn looks_like_a_jump(numbers: &[Number], style: Option<&String>) -> bool {
    let [x, y, more] = numbers else { return false };
    let is_place = |number: &Number| number.digits.len() == 1 && number.value() <= 7;
    is_place(x)
        && is_place(y)
        && more.line - y.line == usize::from(x.line != y.line)
        && style.is_none_or(|style| *style == y.punctuation())
}

/// The `text` without the codes that colour it in a terminal, whose numbers nobody sees.
pub fn without_colors(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let first = parts.next().unwrap_or_default();
    let is_parameter = |sign: char| sign.is_ascii_digit() || sign == ';';
    let others =
        parts.map(|part| part.trim_start_matches(is_parameter).get(1..).unwrap_or_default());
    [first].into_iter().chain(others).collect()
}
