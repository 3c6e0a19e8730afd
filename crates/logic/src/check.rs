//! Checks a student's derivation.

use std::sync::Arc;

use crate::expr::Op;
use crate::meaning::{Judge, TooHard};
use crate::recognize::laws_between;
use crate::{
    Budget, Derivation, Doubt, Expr, Form, Law, Line, Minimality, Mistake, Options, SimplifyError,
    simplify_within, slips,
};

/// Recognising a law compares each part of one expression with each of the other.
const COST_OF_COMPARISON: u64 = 2;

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
    /// As a step it would be wrong, but it may be meant as something else.
    Unclear(Doubt),
    /// No single law does it, and the two lines are too tangled to be compared.
    TooHard,
}

impl Judgement {
    /// Is the step known to keep the meaning?
    pub fn is_right(&self) -> bool {
        matches!(self, Judgement::Right(_) | Judgement::OtherLaw(_) | Judgement::SeveralSteps)
    }
}

/// An expression after the first, and its judgement.
#[derive(Clone, Debug)]
pub struct CheckedStep {
    /// The expression.
    pub line: Line,
    /// How it follows from the one before.
    pub judgement: Judgement,
    /// What was probably done, if the step is wrong and a common slip explains that.
    pub mistake: Option<Mistake>,
}

/// A checked derivation.
#[derive(Clone, Debug)]
pub struct Checked {
    /// Each step.
    pub steps: Vec<CheckedStep>,
    /// Where it ends.
    pub last: Expr,
    /// Whether that is minimal.
    pub minimality: Minimality,
    /// A next step, if the last line is known not to be minimal.
    pub hint: Option<(Law, Expr)>,
    /// Otherwise, an expression of another form that has fewer literals, if one was found.
    pub shorter: Option<Expr>,
}

impl Checked {
    /// Is every step known to be right?
    pub fn is_right(&self) -> bool {
        self.steps.iter().all(|step| step.judgement.is_right())
    }
}

/// Judges each step of `derivation`, and its last line.
pub fn check(derivation: &Derivation) -> Result<Checked, SimplifyError> {
    check_within(derivation, &Budget::unlimited())
}

/// Like [`check`], but gives up once `budget` is used up.
pub fn check_within(derivation: &Derivation, budget: &Budget) -> Result<Checked, SimplifyError> {
    let last = derivation.steps.last().unwrap_or(&derivation.start);
    with_outlook(judge_steps(derivation, budget), &last.expr, budget)
}

pub(crate) fn judge_steps(derivation: &Derivation, budget: &Budget) -> Vec<CheckedStep> {
    let mut last = &derivation.start.expr;
    let mut steps = Vec::new();
    // All that follows on this line of the text may be misread, and so may the step from it.
    let mut unclear_line = None;
    for (index, line) in derivation.steps.iter().enumerate() {
        let doubt = line.doubt.clone().or(unclear_line.map(|_| Doubt::LineBefore));
        let judgement = match (judge(last, line, budget), doubt) {
            (Judgement::Wrong { .. }, Some(doubt)) => Judgement::Unclear(doubt),
            (judgement, _) => judgement,
        };
        let line_goes_on =
            derivation.steps.get(index + 1).is_some_and(|next| next.number == line.number);
        let spoils_next = match &judgement {
            Judgement::Unclear(doubt) => {
                doubt.spoils_next_step() || (line_goes_on && *doubt == Doubt::NewProblem)
            }
            _ => false,
        };
        let is_spoilt = spoils_next || unclear_line == Some(line.number);
        unclear_line = is_spoilt.then_some(line.number);
        let is_wrong = matches!(judgement, Judgement::Wrong { .. });
        let mistake = is_wrong.then(|| slips::explain(last, &line.expr, budget)).flatten();
        steps.push(CheckedStep { judgement, mistake, line: line.clone() });
        last = &line.expr;
    }
    let is_wrong = |step: &CheckedStep| matches!(step.judgement, Judgement::Wrong { .. });
    if steps.iter().any(is_wrong) && is_right_derivation(&derivation.as_equivalences, budget) {
        for step in steps.iter_mut().filter(|step| is_wrong(step)) {
            step.judgement = Judgement::Unclear(Doubt::Equivalence);
            step.mistake = None;
        }
    }
    steps
}

fn with_outlook(
    steps: Vec<CheckedStep>,
    last: &Expr,
    budget: &Budget,
) -> Result<Checked, SimplifyError> {
    let mut minimality = Minimality::of(last, budget);
    let is_as_short_as_any =
        minimality == Minimality::Minimal && last.literals() == last.variables().len();
    if is_as_short_as_any && !budget.is_used_up() {
        return Ok(Checked { steps, last: last.clone(), minimality, hint: None, shorter: None });
    }
    let onward = match (minimality, Form::of(last)) {
        // The hint leads to the number of literals that is said to do.
        (Minimality::TooLong(_), Some(form)) => {
            simplify_within(last, Options { form: Some(form), basic: false }, budget)
        }
        _ => simplify_within(last, Options::default(), budget),
    };
    let onward = match onward {
        // A hint in any form is better than losing the verdicts.
        Err(SimplifyError::TooLarge) => simplify_within(last, Options::default(), budget)?,
        other => other?,
    };
    let result = onward.result();
    let is_shorter = result.literals() < last.literals();
    // Where the minimum is out of reach, a shorter rival still settles it.
    let is_rival = match Form::of(last) {
        Some(form) => form.fits(result),
        None => Form::of(result).is_some(),
    };
    if minimality == Minimality::Unproven && is_shorter && is_rival {
        minimality = Minimality::TooLong(result.literals());
    }
    let must_go_on = matches!(minimality, Minimality::TooLong(_) | Minimality::Untidy);
    Ok(Checked {
        steps,
        last: last.clone(),
        minimality,
        hint: onward.steps.first().filter(|_| must_go_on).cloned(),
        shorter: onward
            .shorter
            .clone()
            .or(is_shorter.then(|| result.clone()))
            .filter(|_| !must_go_on),
    })
}

pub(crate) fn is_right_derivation(lines: &[Expr], budget: &Budget) -> bool {
    let are_equal = |[a, b]: &[Expr; 2]| matches!(difference(a, b, budget), Ok(None));
    lines.len() > 1 && lines.array_windows().all(are_equal)
}

fn judge(before: &Expr, line: &Line, budget: &Budget) -> Judgement {
    if !budget.spend(before.size().saturating_mul(line.expr.size()), COST_OF_COMPARISON) {
        return Judgement::TooHard;
    }
    let laws = laws_between(before, &line.expr);
    if let Some(&law) = laws.first() {
        // What follows a colon explains the law, and is not its name.
        let name =
            line.comment.trim_start_matches(':').split(':').next().unwrap_or_default().trim();
        return match Law::meant_by(name) {
            Some(named) if laws.contains(&named) => Judgement::Right(named),
            None if names_no_law(name) => Judgement::Right(law),
            _ => Judgement::OtherLaw(law),
        };
    }
    match difference(before, &line.expr, budget) {
        Ok(None) => Judgement::SeveralSteps,
        Ok(Some(wrong)) => wrong,
        Err(TooHard) => Judgement::TooHard,
    }
}

/// A tick, a theorem's number in some book, or an equation can't be held against the step.
fn names_no_law(reason: &str) -> bool {
    !reason.contains(char::is_alphabetic)
        || reason.contains(|c: char| c.is_ascii_digit() || c == '=')
        || ["qed", "proved"].iter().any(|end| reason.to_lowercase().ends_with(end))
}

/// A [`Judgement::Wrong`] if `before` and `after` differ in meaning.
fn difference(before: &Expr, after: &Expr, budget: &Budget) -> Result<Option<Judgement>, TooHard> {
    let variables = Op::And.join([before, after]).variables();
    let found = Judge::new(variables.clone(), budget).difference(before, after)?;
    Ok(found.map(|(values, before)| Judgement::Wrong {
        values: variables.into_iter().zip(values).collect(),
        before,
    }))
}
