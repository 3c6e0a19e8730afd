use std::fmt;
use std::str::FromStr;

/// The longest side of a torus.
const MAX_TORUS_SIDE: usize = 16_384;

/// The numbers of neighbours at which a dead cell is born and a live one survives, and the shape of
/// the world: the endless plane, or a torus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    counts: Counts,
    torus: Option<(usize, usize)>,
}

/// Bit n stands for n neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Counts {
    pub birth: u16,
    pub survival: u16,
}

impl Counts {
    pub const LIFE: Counts = Counts { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// The rule that gives the opposite result.
    fn writing_inverted(self) -> Counts {
        Counts { birth: !self.birth & 0x1ff, survival: !self.survival & 0x1ff }
    }

    /// The rule that gives the same result from the inverted world.
    fn reading_inverted(self) -> Counts {
        let mirrored = |counts: u16| counts.reverse_bits() >> 7;
        Counts { birth: mirrored(self.survival), survival: mirrored(self.birth) }
    }
}

/// A rule that can't be run here. It is never run as something else.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the rule {rule:?} {problem}; use a two-state rule such as B3/S23, or B3/S23:T30,20 for a torus"
)]
pub struct RuleError {
    rule: String,
    problem: &'static str,
}

impl Rule {
    /// Conway's: B3/S23 on the plane.
    pub const LIFE: Rule = Rule { counts: Counts::LIFE, torus: None };

    /// The width and height of the torus, if the world is one.
    pub fn torus(&self) -> Option<(usize, usize)> {
        self.torus
    }

    /// What to apply to an even and to an odd generation.
    ///
    /// With B0, all of empty space comes alive at once. As in Golly, generations with a live
    /// background are kept inverted: every other one or, with S8, all of them.
    pub(crate) fn by_parity(&self) -> [Counts; 2] {
        let counts = self.counts;
        match (counts.birth & 1 != 0, counts.survival & 1 << 8 != 0) {
            (false, _) => [counts; 2],
            (true, false) => [counts.writing_inverted(), counts.reading_inverted()],
            (true, true) => [counts.reading_inverted().writing_inverted(); 2],
        }
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads `B3/S23`, `S23/B3`, `b3s23`, the older `23/3`, and `Life`.
    fn from_str(text: &str) -> Result<Rule, RuleError> {
        let plain: String = text.to_lowercase().split_whitespace().collect();
        let (counts, grid) = plain.split_once(':').map_or((&*plain, None), |(a, b)| (a, Some(b)));
        let rule = parse_counts(counts)
            .and_then(|counts| Ok(Rule { counts, torus: grid.map(parse_torus).transpose()? }));
        rule.map_err(|problem| RuleError { rule: text.trim().chars().take(40).collect(), problem })
    }
}

fn parse_counts(text: &str) -> Result<Counts, &'static str> {
    if text == "life" {
        return Ok(Counts::LIFE);
    }
    let second_letter = text.rfind(['b', 's']).filter(|&at| at > 0).map(|at| text.split_at(at));
    let (first, second) = text.split_once(['/', '_']).or(second_letter).unwrap_or((text, "?"));
    let (birth, survival) = match (first.strip_prefix('b'), second.strip_prefix('s')) {
        (Some(birth), Some(survival)) => (birth, survival),
        (Some(birth), None) => (birth, second),
        (None, Some(survival)) => (first, survival),
        (None, None) => {
            (second.strip_prefix('b').unwrap_or(second), first.strip_prefix('s').unwrap_or(first))
        }
    };
    let bits = |digits: &str| {
        digits.chars().try_fold(0, |bits, digit| Some(bits | 1 << digit.to_digit(9)?))
    };
    let counts =
        bits(birth).zip(bits(survival)).map(|(birth, survival)| Counts { birth, survival });

    let is_count = |text: &str| text.chars().all(|c| c.is_ascii_digit() || "bs/".contains(c));
    counts.ok_or(match text {
        _ if text.matches('/').count() == 2 => "has more than two states",
        _ if text.strip_suffix('h').is_some_and(is_count) => "is for a hexagonal grid",
        _ if text.strip_suffix('v').is_some_and(is_count) => "is for the von Neumann neighbourhood",
        _ if birth.starts_with(char::is_numeric)
            && text.contains(|c| "cekainyqjrtwz".contains(c)) =>
        {
            "is non-totalistic"
        }
        _ => "is not one of births and survivals among 0 to 8 neighbours",
    })
}

fn parse_torus(grid: &str) -> Result<(usize, usize), &'static str> {
    let size = match grid.split_at_checked(1) {
        Some(("t", size)) if size.contains(['+', '-']) => return Err("is for a shifted torus"),
        Some(("t", size)) => size,
        Some(("p", _)) => return Err("is for a bounded plane"),
        Some(("k", _)) => return Err("is for a Klein bottle"),
        Some(("c", _)) => return Err("is for a cross-surface"),
        Some(("s", _)) => return Err("is for a sphere"),
        _ => return Err("names an unknown topology"),
    };
    let (width, height) = size.split_once(',').unwrap_or((size, size));
    match (width.parse(), height.parse()) {
        (Ok(0), _) | (_, Ok(0)) => Err("is for an endless tube"),
        (Ok(width @ ..=MAX_TORUS_SIDE), Ok(height @ ..=MAX_TORUS_SIDE)) => Ok((width, height)),
        _ => Err("needs a torus with sides from 1 to 16384"),
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = |bits: u16| {
            ('0'..='8').zip(0..).filter(move |(_, n)| bits >> n & 1 != 0).map(|(digit, _)| digit)
        };
        let [birth, survival] =
            [self.counts.birth, self.counts.survival].map(|bits| String::from_iter(digits(bits)));
        write!(f, "B{birth}/S{survival}")?;
        self.torus.map_or(Ok(()), |(width, height)| write!(f, ":T{width},{height}"))
    }
}
