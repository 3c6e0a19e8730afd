//! Simplifying, step by step.
//!
//! The exact minimum comes from the truth table, and says when to stop. A [search](search::search)
//! tries to get there first. Where it fails, the expression is [multiplied out](normal_form) and
//! then [led](two_level) to the known minimum.

mod goal;
mod laws;
mod moves;
mod neat;
mod normal_form;
mod search;
mod shrinking;
mod trail;
mod two_level;
mod xor;

use crate::expr::{Expr, Op};
use crate::form::is_two_level;
use crate::meaning::{Judge, MAX_TABLE_VARIABLES};
use crate::minimum::{Cover, Minimum, fewest_terms};
use crate::{Budget, Form, Law, Minimality, shorter};
use goal::{Goal, is_normal_form};
use moves::Rewriter;
use trail::Trail;

/// Larger expressions have too many moves to search among.
const MAX_SEARCH_SIZE: usize = 130;

/// Leading a longer sum to the minimum would take more steps than an answer can hold.
const MAX_LED_TERMS: usize = 1200;

/// The most symbols in all lines of an answer together.
const MAX_ANSWER_SIZE: usize = 20_000_000;

/// What it takes from a [`Budget`] at least to lead a sum to its minimum, for each three of its
/// terms: all pairs are compared once for each term.
const COST_OF_LEADING: u64 = 1;

/// What kind of answer is wanted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The result must have this form, even if that makes it longer.
    pub form: Option<Form>,
    /// Spell out absorption, redundancy, combining, consensus and transposition in the other laws.
    pub basic: bool,
}

/// A derivation.
#[derive(Clone, Debug)]
pub struct Answer {
    /// Where it starts.
    pub question: Expr,
    /// Each step's law, and the expression after it.
    pub steps: Vec<(Law, Expr)>,
    /// The result is proven to be [minimal](Minimality).
    pub is_minimal: bool,
    /// Another form with fewer literals than the result, such as one with xor.
    pub shorter: Option<Expr>,
}

impl Answer {
    /// Where it ends.
    pub fn result(&self) -> &Expr {
        self.steps.last().map_or(&self.question, |(_, expr)| expr)
    }
}

/// Why there is no answer.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SimplifyError {
    /// The form that was asked for is out of reach.
    #[error("multiplying this out takes too many steps; ask for no particular form")]
    TooLarge,
    /// The [`Budget`] is used up.
    #[error("this takes too much work")]
    OverBudget,
    /// The independent check found a wrong step.
    #[error("step {0} of the derivation is wrong, which is a fault in gifcast; please report it")]
    WrongStep(usize),
}

/// Derives a shortest form of `question`. Unless a form is asked for, it is never longer.
pub fn simplify(question: &Expr, options: Options) -> Result<Answer, SimplifyError> {
    simplify_within(question, options, &Budget::unlimited())
}

/// Like [`simplify`], but gives up once `budget` is used up.
pub fn simplify_within(
    question: &Expr,
    options: Options,
    budget: &Budget,
) -> Result<Answer, SimplifyError> {
    let answer = derive(question, options, budget);
    // Whatever was found after the budget ran out is not what would be found without one.
    if budget.is_used_up() { Err(SimplifyError::OverBudget) } else { answer }
}

fn derive(question: &Expr, options: Options, budget: &Budget) -> Result<Answer, SimplifyError> {
    let form = options.form.map(Form::outer);
    if let Some(op) = form {
        refuse_long_form(question, op, budget)?;
    }
    // A large question may be easy, and should then never meet a truth table.
    let mut start = Trail::at(question);
    if question.variables().len() > MAX_TABLE_VARIABLES - 2 {
        start = shrunk(question, options.basic, budget);
    }
    let forms = form.as_ref().map_or(&Op::BOTH[..], std::slice::from_ref);
    let goal = Goal::new(start.end(), form, Minimum::of(start.end(), forms, budget));
    if budget.is_used_up() {
        return Err(SimplifyError::OverBudget);
    }
    start.extend(best_trail(start.end(), &goal, options.basic, budget));

    if !goal.has_form(start.end()) {
        return Err(SimplifyError::TooLarge);
    }
    if let Some((_, result)) = start.steps.last_mut() {
        *result = neat::neatly(result);
    }
    verify(&start, budget)?;
    let is_minimal = Minimality::of(start.end(), budget) == Minimality::Minimal;
    let shorter = shorter_form(start.end(), options, budget);
    Ok(Answer { question: start.start, steps: start.steps, is_minimal, shorter })
}

fn shorter_form(result: &Expr, options: Options, budget: &Budget) -> Option<Expr> {
    if result.size() > MAX_SEARCH_SIZE {
        return None;
    }
    let mut forms = Vec::from_iter(shorter::with_xor(result));
    // Whoever has asked for a form knows that factoring would shorten it.
    if options.form.is_none() {
        forms.push(Rewriter::new(false, budget).factor_out(result).end().clone());
    }
    let shortest = forms.into_iter().min_by_key(Expr::literals)?;
    (shortest.literals() < result.literals()).then(|| neat::neatly(&shortest))
}

/// Tells at once what multiplying out would only tell after seconds.
fn refuse_long_form(question: &Expr, op: Op, budget: &Budget) -> Result<(), SimplifyError> {
    let terms = fewest_terms(question, op, budget);
    // A question that is as long as that may have the form already, or nearly.
    if question.literals() >= terms {
        return Ok(());
    }
    if terms > MAX_LED_TERMS {
        return Err(SimplifyError::TooLarge);
    }
    if !budget.spend(terms.saturating_pow(3), COST_OF_LEADING) {
        return Err(SimplifyError::OverBudget);
    }
    Ok(())
}

/// What the shrinking laws make of `expr`, after opening it up if that helps.
fn shrunk(expr: &Expr, basic: bool, budget: &Budget) -> Trail {
    let rewriter = Rewriter::new(basic, budget);
    let tidied = rewriter.tidy(expr);
    let mut opened = tidied.clone();
    opened.extend(rewriter.open_up(tidied.end()));
    let best = std::cmp::min_by_key(tidied, opened, |trail| {
        (!is_printable(trail), trail.end().literals(), trail.end().size())
    });
    if is_printable(&best) { best } else { Trail::at(expr) }
}

fn is_printable(trail: &Trail) -> bool {
    trail.steps.iter().map(|(_, expr)| expr.size()).fold(0, usize::saturating_add)
        <= MAX_ANSWER_SIZE
}

fn best_trail(start: &Expr, goal: &Goal, basic: bool, budget: &Budget) -> Trail {
    if is_normal_form(start) && goal.is_met_by(start) {
        return Trail::at(start);
    }
    let is_small = start.size() <= MAX_SEARCH_SIZE;
    let mut found = match (is_small, is_normal_form(start)) {
        (true, _) => search::search(&Rewriter::new(basic, budget), start, goal),
        (false, false) => vec![shrunk(start, basic, budget)],
        (false, true) => vec![Trail::at(start)],
    };
    // The search may have got near, or may have tied knots that only make it longer.
    if is_small {
        found.push(Trail::at(start));
    }
    let has_arrived = |trail: &Trail| goal.is_met_by(trail.end());
    let mut candidates = Vec::new();
    for origin in found {
        if !has_arrived(&origin) {
            candidates.extend(constructions(&origin, goal, basic, is_small, budget));
        }
        candidates.push(origin);
    }
    let cut = candidates.into_iter().filter(is_printable).map(|trail| goal.cut(trail));
    let mut best = cut.min_by_key(|(rank, _)| *rank).map_or(Trail::at(start), |(_, trail)| trail);

    // Half tidied or half factored, a short result would look unfinished.
    let is_finished = has_arrived(&best) && (is_normal_form(best.end()) || !is_small);
    if goal.form.is_none() && !is_finished {
        let rewriter = Rewriter::new(basic, budget);
        let mut finished = best.clone();
        finished.extend(rewriter.tidy(finished.end()));
        if !is_normal_form(finished.end()) {
            finished.extend(rewriter.factor_out(finished.end()));
        }
        best = Some(finished).filter(is_printable).unwrap_or(best);
    }
    best
}

/// Trails from the end of `origin` through each normal form. Unless `tries_all`, the first that
/// arrives is enough.
fn constructions(
    origin: &Trail,
    goal: &Goal,
    basic: bool,
    tries_all: bool,
    budget: &Budget,
) -> Vec<Trail> {
    let rewriter = Rewriter::new(basic, budget);
    let mut opened = origin.clone();
    if !Op::BOTH
        .into_iter()
        .any(|op| is_two_level(origin.end(), op) && has_plain_terms(origin.end(), op))
    {
        opened.extend(rewriter.open_up(origin.end()));
    }
    let Some(minimum) = &goal.minimum else {
        opened.extend(goal.form.map_or_else(
            || rewriter.factor_out(opened.end()),
            |op| rewriter.multiply_out(opened.end(), op, 0),
        ));
        opened.extend(Rewriter::new(basic, budget).tidy(opened.end()));
        return vec![opened];
    };
    // The form that it has already is the cheaper one to reach, and factoring may do the rest.
    let mut covers: Vec<&Cover> = minimum.covers.iter().collect();
    covers.sort_by_key(|cover| opened.end().op() != Some(cover.op));
    let mut trails: Vec<Trail> = Vec::new();
    for cover in covers {
        let mut trail = opened.clone();
        trail.extend(through(&rewriter, trail.end(), cover, minimum));
        if !tries_all {
            opened = trail.clone();
        }
        if goal.form.is_none() && !goal.is_met_by(trail.end()) {
            trail.extend(rewriter.factor_out(trail.end()));
        }
        if goal.is_met_by(trails.push_mut(trail).end()) && !tries_all {
            break;
        }
    }
    trails
}

/// Has no term a variable twice?
fn has_plain_terms(expr: &Expr, op: Op) -> bool {
    expr.items(op).iter().all(|term| term.literals() == term.variables().len())
}

/// Multiplies `expr` out, and leads it to `cover`.
fn through(rewriter: &Rewriter, expr: &Expr, cover: &Cover, minimum: &Minimum) -> Trail {
    let (op, mut trail) = (cover.op, Trail::at(expr));
    if !is_two_level(expr, op) || !has_plain_terms(expr, op) {
        trail = rewriter.multiply_out(expr, op, 0);
    }
    if trail.end().has_constant() || trail.end().children().len() > MAX_LED_TERMS {
        trail.extend(rewriter.tidy_top(trail.end()));
    }
    if trail.end().children().len() > MAX_LED_TERMS {
        return trail;
    }
    let led = two_level::towards(
        rewriter.laws(op),
        trail.end(),
        &cover.cubes,
        &minimum.variables,
        rewriter.budget,
    );
    led.into_iter().for_each(|led| trail.extend(led));
    trail
}

/// Has each step judged by its meaning. A step that is too hard for that stands on its law alone.
fn verify(trail: &Trail, budget: &Budget) -> Result<(), SimplifyError> {
    let mut judge = Judge::new(trail.start.variables(), budget);
    for (number, (_, expr)) in (1..).zip(&trail.steps) {
        match judge.difference(&trail.start, expr) {
            Ok(None) => {}
            Ok(Some(_)) => return Err(SimplifyError::WrongStep(number)),
            Err(_) => break,
        }
    }
    Ok(())
}
