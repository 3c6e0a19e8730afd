//! Where a derivation should end, and which of two ways there a reader would prefer.

use super::trail::Trail;
use crate::expr::{Expr, Op};
use crate::form::is_two_level;
use crate::minimality::is_tidy;
use crate::minimum::Minimum;

/// What it is worth to end with a plain sum or product, and to end without a negated bracket: a
/// little more than one short line, and than three.
const WORTH_OF_A_NORMAL_FORM: usize = 46;
const WORTH_OF_OPEN_BRACKETS: usize = 100;

/// How good an end is. The fields are compared in their order, and less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    lacks_form: bool,
    surplus_literals: usize,
    is_untidy: bool,
    is_no_plainer: bool,
    pub effort: usize,
}

impl Rank {
    /// Can only an easier way to the end be better?
    pub fn is_final(self) -> bool {
        !self.lacks_form && self.surplus_literals == 0 && !self.is_untidy && !self.is_no_plainer
    }
}

pub struct Goal {
    /// The outer operator of the form that is asked for.
    pub form: Option<Op>,
    pub minimum: Option<Minimum>,
    /// With this many literals, nothing more is gained. `None` if the question has no more than
    /// that already, but is in no normal form: then whatever makes it shorter counts.
    enough: Option<usize>,
    size_of_start: usize,
}

impl Goal {
    pub fn new(start: &Expr, form: Option<Op>, minimum: Option<Minimum>) -> Goal {
        let is_worth_reaching =
            |&fewest: &usize| form.is_some() || start.literals() > fewest || is_normal_form(start);
        let enough = minimum.as_ref().map(Minimum::literals).filter(is_worth_reaching);
        Goal { form, minimum, enough, size_of_start: start.size() }
    }

    pub fn has_form(&self, expr: &Expr) -> bool {
        self.form.is_none_or(|op| is_two_level(expr, op))
    }

    pub fn is_met_by(&self, expr: &Expr) -> bool {
        self.has_form(expr)
            && self.minimum.as_ref().is_some_and(|minimum| expr.literals() <= minimum.literals())
            && is_tidy(expr)
    }

    pub fn rank(&self, end: &Expr, effort: usize) -> Rank {
        let is_no_plainer =
            self.enough.is_none() && (end.size() >= self.size_of_start || has_negated_bracket(end));
        let flaw = if is_no_plainer {
            0
        } else if has_negated_bracket(end) {
            WORTH_OF_OPEN_BRACKETS
        } else if is_normal_form(end) {
            0
        } else {
            WORTH_OF_A_NORMAL_FORM
        };
        Rank {
            lacks_form: !self.has_form(end),
            surplus_literals: end.literals().saturating_sub(self.enough.unwrap_or(0)),
            is_untidy: !is_tidy(end),
            is_no_plainer,
            effort: effort + flaw,
        }
    }

    /// `trail` without the steps at its end that gain nothing, and the rank of what is left.
    pub fn cut(&self, mut trail: Trail) -> (Rank, Trail) {
        let mut best = (self.rank(&trail.start, 0), 0);
        let mut effort = trail.strain;
        for (count, (_, line)) in (1..).zip(&trail.steps) {
            effort += line.reading_effort();
            best = best.min((self.rank(line, effort), count));
        }
        let (rank, count) = best;
        trail.steps.truncate(count);
        (rank, trail)
    }
}

pub fn is_normal_form(expr: &Expr) -> bool {
    Op::BOTH.into_iter().any(|op| is_two_level(expr, op))
}

fn has_negated_bracket(expr: &Expr) -> bool {
    !expr.is_literal()
        && (expr.under_not().is_some() || expr.children().iter().any(has_negated_bracket))
}

impl Expr {
    /// What it takes to read this as one more line. A literal counts more the deeper it lies.
    pub(super) fn reading_effort(&self) -> usize {
        const OF_ANY_LINE: usize = 24;
        fn of_literals(expr: &Expr, depth: usize) -> usize {
            if expr.is_literal() {
                return depth.saturating_sub(1).max(1);
            }
            expr.children().iter().map(|child| of_literals(child, depth + 1)).sum()
        }
        OF_ANY_LINE + of_literals(self, 0)
    }
}
