//! What there is to say about one answer.

use std::sync::Arc;

use crate::{CheckedStep, Expr, Law, Line, Notation, ReadError};

/// The verdict on one problem.
#[derive(Clone, Debug)]
pub struct Mark {
    /// What decides it.
    pub finding: Finding,
    /// The answer, as it was read.
    pub work: Option<Work>,
    /// Which of the hand-in's texts it stands in.
    pub file: usize,
    pub(super) quarters: u8,
}

/// A student's lines. Their numbers are those in the hand-in.
#[derive(Clone, Debug)]
pub struct Work {
    /// The first.
    pub start: Line,
    /// The others. Those for a function that is given by its rows are not judged, and so not here.
    pub steps: Vec<CheckedStep>,
    /// How they are written.
    pub notation: Notation,
}

/// Why an answer gets what it gets.
#[derive(Clone, Debug)]
pub enum Finding {
    /// It is right and minimal.
    Solved,
    /// There is none. This line starts from something that is not on the sheet.
    Missing(Option<usize>),
    /// The question is there, without a step.
    OnlyCopied,
    /// It starts from an expression that means something else than the question.
    OtherQuestion,
    /// It starts from an expression that only means the same as the question.
    LateStart,
    /// This step of the work, counted from 0, changes the meaning.
    WrongStep(usize),
    /// The work's expression is not the function that the question gives by its rows.
    Differs {
        /// The number of a row that shows it.
        row: usize,
        /// The variables' values there.
        values: Vec<(Arc<str>, bool)>,
        /// The function's value there.
        wanted: bool,
    },
    /// It is right, but ends too early.
    TooLong {
        /// Those of its last line.
        literals: usize,
        /// As many as will do.
        fewest: usize,
    },
    /// It is right, but ends with a constant or a double negation.
    Untidy,
    /// It is right, but has not the form that is asked for.
    OtherShape,
    /// It is right and minimal, but these steps, counted from 0, are not one named law each.
    Loose(Vec<(usize, Lapse)>),
    /// Only a person can tell.
    Open(Query),
}

/// What a strict teacher holds against a right step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lapse {
    /// No single law does it.
    SeveralSteps,
    /// It applies this law, and names none.
    Unnamed(Law),
    /// It applies this law, and names another.
    Misnamed(Law),
}

/// What a person has to look at.
#[derive(Clone, Debug)]
pub enum Query {
    /// A line can't be read.
    Unreadable(ReadError),
    /// The sentence in this line has algebra in it, which may be a part of the answer.
    Sentence(usize),
    /// The word `or` or `and` in this line may be an operator, or may begin a second answer.
    Conjunction(usize),
    /// This step of the work, counted from 0, is unclear or too large.
    Step(usize),
    /// This line has this variable, which the question has not.
    Stranger(usize, Arc<str>),
    /// The reason for this step of the work is no law that is known here.
    Reason(usize),
    /// There are several answers, and they are not equally good.
    TwoAnswers,
    /// The hand-in is over the limit of size or of work.
    TooMuchWork,
}

impl Mark {
    pub(super) fn of(finding: Finding) -> Mark {
        Mark { finding, work: None, file: 0, quarters: 0 }
    }

    /// The part of the problem's points that it earns, unless a person has to tell.
    pub fn share(&self) -> Option<f64> {
        (!matches!(self.finding, Finding::Open(_))).then(|| f64::from(self.quarters) / 4.0)
    }

    /// Does it earn all points?
    pub fn is_solved(&self) -> bool {
        matches!(self.finding, Finding::Solved)
    }
}

impl Work {
    /// Where it ends.
    pub fn last(&self) -> &Expr {
        self.steps.last().map_or(&self.start.expr, |step| &step.line.expr)
    }
}

impl Finding {
    /// Is it about work that starts from the question?
    pub(super) fn has_steps(&self) -> bool {
        use Finding::{LateStart, Missing, OnlyCopied, OtherQuestion};
        !matches!(self, Missing(_) | OnlyCopied | OtherQuestion | LateStart)
    }
}
