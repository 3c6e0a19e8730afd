use std::fmt;
use std::str::FromStr;

/// A sum of money, written as in `$10,000`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dollars(pub i64);

/// The text is no amount.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("give whole dollars without a sign, from 0 to {}, as in 2500 or 2,500", Dollars::MAX)]
pub struct DollarsError;

impl Dollars {
    /// The greatest amount in the rules.
    pub const MAX: Dollars = Dollars(1_000_000_000);

    /// `amount` to the nearest cent, as in `$11,114.05`.
    pub fn with_cents(amount: f64) -> String {
        let cents = (amount.abs() * 100.0).round() as i64;
        let sign = if amount < 0.0 && cents > 0 { "-" } else { "" };
        format!("{sign}{}.{:02}", Dollars(cents / 100), cents % 100)
    }
}

impl FromStr for Dollars {
    type Err = DollarsError;

    /// Separators must part groups of three digits, so `2,50` and `2.500` are never guessed at.
    fn from_str(text: &str) -> Result<Dollars, DollarsError> {
        let groups: Vec<&str> = text.trim_start_matches('$').split([',', '_']).collect();
        let digits = groups.concat();
        let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit())
            && groups[1..].iter().all(|group| group.len() == 3);
        let amount = digits.parse().ok().map(Dollars);
        amount.filter(|&amount| is_plain && amount <= Dollars::MAX).ok_or(DollarsError)
    }
}

/// `{:+}` writes a plus before a gain.
impl fmt::Display for Dollars {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut digits = self.0.unsigned_abs().to_string();
        // From the right, a comma goes before every third digit.
        for place in (1..digits.len()).rev().skip(2).step_by(3) {
            digits.insert(place, ',');
        }
        let sign = match self.0 {
            ..=-1 => "-",
            1.. if f.sign_plus() => "+",
            _ => "",
        };
        f.pad(&format!("{sign}${digits}"))
    }
}
