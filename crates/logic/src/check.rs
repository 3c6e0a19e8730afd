//! Checks a student's derivation.

use std::sync::Arc;

use crate::expr::Op;
use crate::meaning::Judge;
use crate::recognize::laws_between;
use crate::{Answer, Expr, Law, Line, Options, SimplifyError, simplify};

/// What there is to say about one step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// It applies this law once, and names no other.
    Right(Law),
    /// It applies this law once, but names something else.
    OtherLaw(Law),
    /// It is right, but no single law does it.
    SeveralSteps,
    /// It changes the meaning.
    Wrong {
        /// Values of the variables that show it.
        values: Vec<(Arc<str>, bool)>,
        /// The value of the line before there. This line has the other.
        before: bool,
    },
    /// No single law does it, and the two lines are too tangled to be compared.
    TooHard,
}

/// A line after the first, and its judgement.
#[derive(Clone, Debug)]
pub struct CheckedStep {
    /// The line.
    pub line: Line,
    /// How it follows from the one before.
    pub judgement: Judgement,
}

/// A checked derivation.
#[derive(Clone, Debug)]
pub struct Checked {
    /// Each step.
    pub steps: Vec<CheckedStep>,
    /// How it could go on from its last line. Without steps, that line is as short as it gets.
    pub onward: Answer,
}

impl Checked {
    /// Is every step known to be right?
    pub fn is_right(&self) -> bool {
        !self
            .steps
            .iter()
            .any(|step| matches!(step.judgement, Judgement::Wrong { .. } | Judgement::TooHard))
    }
}

/// Judges the steps from `first` through the `further` lines.
pub fn check(first: &Expr, further: &[Line]) -> Result<Checked, SimplifyError> {
    let (mut before, mut steps) = (first, Vec::new());
    for line in further {
        steps.push(CheckedStep { judgement: judge(before, line), line: line.clone() });
        before = &line.expr;
    }
    Ok(Checked { steps, onward: simplify(before, Options::default())? })
}

fn judge(before: &Expr, line: &Line) -> Judgement {
    // What follows a colon explains the law, and is not its name.
    let name = line.comment.split(':').next().unwrap_or_default().trim();
    let (laws, named) = (laws_between(before, &line.expr), Law::named(name));
    match (laws.first(), named) {
        (Some(_), Some(named)) if laws.contains(&named) => return Judgement::Right(named),
        (Some(&law), _) if name.is_empty() => return Judgement::Right(law),
        (Some(&law), _) => return Judgement::OtherLaw(law),
        (None, _) => {}
    }
    let variables = Op::And.join([before, &line.expr]).variables();
    match Judge::new(variables.clone()).difference(before, &line.expr) {
        Ok(None) => Judgement::SeveralSteps,
        Ok(Some((values, before))) => {
            Judgement::Wrong { values: variables.into_iter().zip(values).collect(), before }
        }
        Err(_) => Judgement::TooHard,
    }
}
