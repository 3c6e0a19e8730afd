//! What one attempt earns, in quarters of its problem's points.

use super::{Finding, Lapse, Mark, Problem, Query, Rigour, Work, strict};
use crate::check::judge_steps;
use crate::expr::{Kind, Link};
use crate::minimality::is_tidy;
use crate::recognize::laws_between;
use crate::{Agreement, Budget, Derivation, Expr, Judgement, Law, Line, Minimality, Value};

const ALL: u8 = 4;
const MOST: u8 = 3;
const HALF: u8 = 2;
const SOME: u8 = 1;

impl Problem {
    /// Judges a derivation that is meant as an answer to this problem.
    pub fn mark(&self, answer: &Derivation, rigour: Rigour, budget: &Budget) -> Mark {
        let by_rows =
            self.is_by_rows().then(|| expressions(self, std::slice::from_ref(answer), budget));
        by_rows.flatten().unwrap_or_else(|| derivation(self, answer, rigour, budget))
    }

    /// What these right lines earn, if they are no whole answer.
    fn progress(&self, lines: &[&Expr]) -> u8 {
        let question = &self.question.expr;
        let has_shape = |expr: &Expr| self.shape.is_some_and(|shape| shape.plain(expr).is_some());
        let shortest = lines.iter().map(|line| line.literals()).min().unwrap_or(usize::MAX);
        let gain = question.literals().saturating_sub(shortest);
        let is_halfway = gain > 0 && 2 * gain >= question.literals().saturating_sub(self.fewest);
        let gains_shape =
            !self.is_by_rows() && !has_shape(question) && lines.iter().any(|line| has_shape(line));
        match gain {
            _ if is_halfway || gains_shape => HALF,
            0 => 0,
            _ => SOME,
        }
    }

    /// The verdict on these right lines, of which there is at least one.
    fn ending(&self, lines: &[&Expr], budget: &Budget) -> (Finding, u8) {
        let last = lines[lines.len() - 1];
        // To factor a whole answer further does no harm.
        let is_reached = |line: &&Expr| {
            line.literals() >= last.literals()
                && self.minimality(line, budget) == Some(Minimality::Minimal)
        };
        let finding = match self.minimality(last, budget) {
            Some(Minimality::Minimal) => return (Finding::Solved, ALL),
            _ if is_tidy(last) && lines.iter().rev().skip(1).any(is_reached) => {
                return (Finding::Solved, ALL);
            }
            Some(Minimality::TooLong(fewest)) => {
                Finding::TooLong { literals: last.literals(), fewest }
            }
            Some(Minimality::Untidy) => Finding::Untidy,
            Some(Minimality::Unproven) => Finding::Open(Query::TooMuchWork),
            None => Finding::OtherShape,
        };
        (finding, self.progress(lines))
    }
}

/// Grades a derivation from a question that is an expression.
pub fn derivation(problem: &Problem, answer: &Derivation, rigour: Rigour, budget: &Budget) -> Mark {
    let work = Work {
        start: answer.start.clone(),
        steps: judge_steps(answer, budget),
        notation: answer.notation.clone(),
    };
    let (finding, quarters) = if work.start.expr == problem.question.expr {
        match of_steps(problem, &work, budget) {
            (Finding::Solved, _) if rigour == Rigour::Strict => of_reasons(&work, budget),
            verdict => verdict,
        }
    } else if problem.is_meant_by(&work.start.expr, budget) {
        of_late_start(problem, &work, budget)
    } else {
        (Finding::OtherQuestion, 0)
    };
    Mark { finding, work: Some(work), file: 0, quarters }
}

fn of_steps(problem: &Problem, work: &Work, budget: &Budget) -> (Finding, u8) {
    let right = work.steps.iter().take_while(|step| step.judgement.is_right());
    let right: Vec<&Expr> = right.map(|step| &step.line.expr).collect();
    let Some(step) = work.steps.get(right.len()) else {
        return match problem.ending(&[&[&work.start.expr], &right[..]].concat(), budget) {
            (finding, _) if right.is_empty() && !matches!(finding, Finding::Solved) => {
                (Finding::OnlyCopied, 0)
            }
            verdict => verdict,
        };
    };
    match (&step.judgement, problem.stranger_in(&step.line.expr)) {
        // It is more likely a remark that was read as a product.
        (Judgement::Wrong { .. }, Some(name)) => {
            (Finding::Open(Query::Stranger(step.line.number, name)), 0)
        }
        // It is more likely the way to the next step.
        (Judgement::Wrong { .. }, None)
            if has_arrow(&step.line.expr) && !has_arrow(&problem.question.expr) =>
        {
            (Finding::Open(Query::Sentence(step.line.number)), 0)
        }
        (Judgement::Wrong { .. }, None) => {
            (Finding::WrongStep(right.len()), problem.progress(&right))
        }
        _ => (Finding::Open(Query::Step(right.len())), 0),
    }
}

fn has_arrow(expr: &Expr) -> bool {
    matches!(expr.kind(), Kind::Link(Link::Implies, _)) || expr.children().iter().any(has_arrow)
}

fn of_reasons(work: &Work, budget: &Budget) -> (Finding, u8) {
    let is_counted = |judgement: &Judgement| *judgement != Judgement::Right(Law::Reordering);
    let steps = work.steps.iter().filter(|step| is_counted(&step.judgement)).count();
    match strict::lapses(work, budget) {
        Err(query) => (Finding::Open(query), 0),
        Ok(lapses) if lapses.is_empty() => (Finding::Solved, ALL),
        Ok(lapses) if steps == 1 && lapses[0].1 == Lapse::SeveralSteps => {
            (Finding::Loose(lapses), SOME)
        }
        Ok(lapses) if 2 * lapses.len() < steps => (Finding::Loose(lapses), MOST),
        Ok(lapses) => (Finding::Loose(lapses), HALF),
    }
}

/// One who leaves out the question but does most of the work gets half. A bare result gets nothing.
fn of_late_start(problem: &Problem, work: &Work, budget: &Budget) -> (Finding, u8) {
    let (question, start) = (&problem.question.expr, &work.start.expr);
    let is_early = 2 * start.literals() > question.literals() + problem.fewest
        || !laws_between(question, start).is_empty();
    let has_gained = work.last().literals() < start.literals();
    match of_steps(problem, work, budget) {
        (open @ Finding::Open(_), _) => (open, 0),
        (Finding::Solved, _) if is_early && has_gained => (Finding::LateStart, HALF),
        _ => (Finding::LateStart, 0),
    }
}

/// Grades the expressions that are said to be a function which is given by its rows.
pub fn expressions(problem: &Problem, claims: &[Derivation], budget: &Budget) -> Option<Mark> {
    let mark = |line: &Line, claim: &Derivation, (finding, quarters)| {
        let work =
            Work { start: line.clone(), steps: Vec::new(), notation: claim.notation.clone() };
        Some(Mark { finding, work: Some(work), file: 0, quarters })
    };
    let last_claim = claims.last()?;
    let result = last_claim.steps.last().unwrap_or(&last_claim.start);
    let is_result_whole = || {
        problem.is_meant_by(&result.expr, budget)
            && problem.ending(&[&result.expr], budget).1 == ALL
    };
    let mut right: Vec<&Expr> = Vec::new();
    for claim in claims {
        for line in std::iter::once(&claim.start).chain(&claim.steps) {
            let query = match problem.agreement(&line.expr, budget) {
                Some(Agreement::Agrees) => {
                    right.push(&line.expr);
                    continue;
                }
                // After a whole answer, it may be one to another question that lacks its label.
                Some(Agreement::DiffersIn(_))
                    if !right.is_empty() && problem.ending(&right, budget).1 == ALL =>
                {
                    Query::TwoAnswers
                }
                // Before a whole answer, it may be a slip in work that nobody asked for.
                Some(Agreement::DiffersIn(_)) if is_result_whole() => Query::TwoAnswers,
                Some(Agreement::DiffersIn(row)) => {
                    let values = problem.function.assignment(row);
                    let wanted = problem.function.values()[row] == Value::One;
                    let finding = Finding::Differs { row, values, wanted };
                    return mark(line, claim, (finding, problem.progress(&right)));
                }
                Some(Agreement::Stranger(name)) => Query::Stranger(line.number, name),
                None => Query::TooMuchWork,
            };
            return mark(line, claim, (Finding::Open(query), 0));
        }
    }
    mark(result, last_claim, problem.ending(&right, budget))
}
