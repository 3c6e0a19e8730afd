//! Numbers as platforms and spreadsheets write them.

/// A spreadsheet keeps no more than these.
const MAX_DECIMALS: usize = 15;

/// A number, and how it was written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    /// Its decimal point or comma, if it has one.
    pub point: Option<char>,
    pub decimals: usize,
}

impl Number {
    /// Reads `7`, `7.50`, `7,5`, `1,000.00` or `1 000,00`.
    pub fn read(text: &str) -> Option<Number> {
        let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((text, ""));
        let point = text[whole.len()..].chars().next();
        let groups_thousands = |c: char| Some(c) != point && ".,' \u{a0}\u{202f}’".contains(c);
        let digits = whole.replace(groups_thousands, "");
        if digits.is_empty() || !digits.chars().chain(fraction.chars()).all(|c| c.is_ascii_digit())
        {
            return None;
        }
        let value: f64 = format!("{digits}.{fraction}0").parse().ok()?;
        value.is_finite().then_some(Number { value, point, decimals: fraction.len() })
    }

    /// A `share` of it, from 0 to 1, with its own decimals and as many more as it takes to have two.
    pub fn share(self, share: f64, point: char) -> String {
        let value = self.value * share.clamp(0.0, 1.0);
        // Adding zero drops the sign of -0, which is what a sum of nothing gives.
        let mut text = format!("{:.*}", self.decimals.clamp(2, MAX_DECIMALS), value + 0.0);
        for _ in self.decimals..2 {
            if text.ends_with('0') {
                text.pop();
            }
        }
        text.trim_end_matches('.').replace('.', &point.to_string())
    }
}
