//! Reads pattern files, telling their format by their contents.

mod plain;
mod rle;

use std::str::FromStr;

use crate::{Pattern, Rule, RuleError};

/// The most live cells in a file.
const MAX_CELLS: u64 = 20_000_000;

/// A pattern file can't be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct PatternError {
    line: usize,
    problem: Problem,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
enum Problem {
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error("this is the {0} format; save it as RLE")]
    OtherFormat(&'static str),
    #[error("{0:?} is no cell; give RLE, .cells, or Life 1.05 or 1.06, and unpack it first")]
    Character(char),
    #[error("{0:?} is a cell of a third state; dead cells are b or ., and live ones o or A")]
    State(char),
    #[error("expected two whole numbers, x and y")]
    Position,
    #[error("the pattern reaches beyond two billion cells from its origin")]
    TooFar,
    #[error("the pattern has more than {MAX_CELLS} live cells")]
    TooMany,
    #[error("the file holds no pattern; a list of positions needs `#Life 1.06` as its first line")]
    Empty,
}

/// A pattern, and the place where its next cell goes.
struct Pen {
    pattern: Pattern,
    keeps_rule: bool,
    cells: u64,
    left: i64,
    x: i64,
    y: i64,
}

impl Pen {
    fn set_rule(&mut self, text: &str) -> Result<(), Problem> {
        if !self.keeps_rule {
            self.pattern.rule = text.parse()?;
        }
        Ok(())
    }

    fn move_to(&mut self, (x, y): (i32, i32)) {
        (self.left, self.x, self.y) = (x.into(), x.into(), y.into());
    }

    fn next_rows(&mut self, count: u32) {
        (self.x, self.y) = (self.left, self.y + i64::from(count));
    }

    fn dead(&mut self, count: u32) {
        self.x += i64::from(count);
    }

    fn alive(&mut self, count: u32) -> Result<(), Problem> {
        let (x, y) =
            i32::try_from(self.x).ok().zip(i32::try_from(self.y).ok()).ok_or(Problem::TooFar)?;
        self.cells += u64::from(count);
        if self.cells > MAX_CELLS {
            return Err(Problem::TooMany);
        }
        self.pattern.runs.push((x, y, count));
        self.x += i64::from(count);
        Ok(())
    }
}

/// Reads one line of a format.
type Format = Box<dyn FnMut(&str, &mut Pen) -> Result<(), Problem>>;

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}')
        .lines()
        .flat_map(|line| line.trim_end().split('\r'))
        .map(str::trim_end)
}

fn format_of(text: &str) -> Result<Format, Problem> {
    let filled = || lines(text).map(str::trim_start).filter(|line| !line.is_empty());
    let has_comment = |start: &str| {
        let mut comments = filled().take_while(|line| line.starts_with('#'));
        comments.any(|line| {
            let mut found = line.chars().filter(|c| !c.is_whitespace());
            start
                .chars()
                .all(|wanted| found.next().is_some_and(|c| c.eq_ignore_ascii_case(&wanted)))
        })
    };
    let mut content = filled().filter(|line| !line.starts_with('#'));
    let is_rle = |line: &str| line.contains(|c: char| c.is_ascii_digit() || "$!=bA".contains(c));
    match content.next().ok_or(Problem::Empty)? {
        _ if has_comment("#Life1.06") => Ok(Box::new(plain::life_106)),
        _ if has_comment("#Life1.05") => Ok(Box::new(plain::life_105)),
        _ if has_comment("#MCell") => Err(Problem::OtherFormat("MCell")),
        first if first.starts_with("[M") => Err(Problem::OtherFormat("macrocell")),
        first if first.starts_with('!') => Ok(Box::new(plain::cells)),
        first if is_rle(first) || content.any(|line| !line.starts_with('!') && is_rle(line)) => {
            Ok(rle::reader())
        }
        _ if has_comment("#") => Ok(Box::new(plain::life_105)),
        _ => Ok(Box::new(plain::cells)),
    }
}

impl Pattern {
    /// Reads a file's text. A `rule` takes the place of the one that the file names.
    pub fn read(text: &str, rule: Option<Rule>) -> Result<Pattern, PatternError> {
        let mut read = format_of(text).map_err(|problem| PatternError { line: 1, problem })?;
        let pattern = Pattern { rule: rule.unwrap_or(Rule::LIFE), ..Pattern::of([]) };
        let mut pen = Pen { pattern, keeps_rule: rule.is_some(), cells: 0, left: 0, x: 0, y: 0 };
        for (line, text) in (1..).zip(lines(text)) {
            read(text, &mut pen).map_err(|problem| PatternError { line, problem })?;
        }
        if pen.cells == 0 {
            Err(PatternError { line: 1, problem: Problem::Empty })
        } else {
            Ok(pen.pattern)
        }
    }
}

impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Pattern, PatternError> {
        Pattern::read(text, None)
    }
}
