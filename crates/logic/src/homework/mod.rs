//! Marks homework against the questions of its sheet.
//!
//! A hand-in loses its [`markup`], and is cut into [`blocks`], one for each answer, without the
//! [`prose`] around them. A block gives [`attempts`], and each of those gets a [`grade`]. Whatever
//! may be misread on the way gives no mark, but a [`Query`] for a person.

mod attempts;
mod blocks;
mod compare;
mod drafts;
mod finding;
mod grade;
mod markup;
mod numbering;
mod prose;
mod shape;
mod sheet;
mod strict;
mod terms;

pub use finding::{Finding, Lapse, Mark, Query, Work};
pub use shape::Shape;
pub use sheet::{Problem, Sheet, SheetError};

use crate::Budget;
use attempts::Leftovers;

/// The most text in a sheet or a hand-in. Fifty long answers have a tenth of that.
const MAX_BYTES: usize = 200_000;
const MAX_LINES: usize = 10_000;

/// How closely steps are looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rigour {
    /// Each has to be right.
    #[default]
    Lenient,
    /// Each also has to apply one law, and name it.
    Strict,
}

impl Sheet {
    /// A mark for each problem. The `texts` are all the files of one hand-in.
    pub fn mark(&self, texts: &[&str], rigour: Rigour, budget: &Budget) -> Vec<Mark> {
        let all_open = || vec![Mark::of(Finding::Open(Query::TooMuchWork)); self.problems.len()];
        let bytes: usize = texts.iter().map(|text| text.len()).sum();
        if bytes > MAX_BYTES || texts.iter().flat_map(|text| text.lines()).count() > MAX_LINES {
            return all_open();
        }
        let mut marks: Vec<Vec<Mark>> = vec![Vec::new(); self.problems.len()];
        let mut leftovers = Leftovers::default();
        for (file, text) in texts.iter().enumerate() {
            for block in blocks::of(text, self, budget) {
                if block.problems.is_empty() {
                    leftovers.take(&block, file, self, budget);
                }
                for &index in &block.problems {
                    let found = attempts::of(&block, index, self, rigour, &mut leftovers, budget);
                    marks[index].extend(found.into_iter().map(|mark| Mark { file, ..mark }));
                }
            }
            if budget.is_used_up() {
                return all_open();
            }
        }
        marks.into_iter().map(|marks| the_one(marks, &leftovers)).collect()
    }
}

/// The mark that counts, among those of all attempts at one problem.
fn the_one(mut marks: Vec<Mark>, leftovers: &Leftovers) -> Mark {
    // Many copy the questions out first, or sum their results up at the end.
    let is_attempt = |mark: &Mark| !matches!(mark.finding, Finding::OnlyCopied);
    if marks.iter().any(is_attempt) {
        marks.retain(is_attempt);
    } else if let Some(open) = &leftovers.open {
        return open.clone();
    }
    if let Some(open) = marks.iter().find(|mark| mark.share().is_none()) {
        return open.clone();
    }
    let Some(best) = marks.iter().max_by_key(|mark| (mark.quarters, mark.finding.has_steps()))
    else {
        return Mark::of(Finding::Missing(leftovers.other_question));
    };
    // Otherwise it would pay to hand in every guess.
    let is_rival = |other: &&Mark| {
        let is_wrong = matches!(other.finding, Finding::WrongStep(_) | Finding::Differs { .. });
        let is_other_version = other.file != best.file && other.finding.has_steps();
        other.quarters < best.quarters && (is_wrong || is_other_version)
    };
    match marks.iter().find(is_rival) {
        Some(_) => Mark { finding: Finding::Open(Query::TwoAnswers), quarters: 0, ..best.clone() },
        None => best.clone(),
    }
}
