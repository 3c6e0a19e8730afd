//! Makes up questions for practice, by starting from an answer and applying the laws backwards.
//!
//! A teacher may make a sheet again years later, so a seed must keep its questions. They depend on
//! [`Rng`] and on facts of algebra, but not on how a derivation is found. A test pins some.

mod disguise;
mod padding;

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use gifcast_kit::Rng;

use crate::expr::Op;
use crate::minimum::Cube;
use crate::{Budget, Expr, Minimality};
use disguise::Disguise;

/// The most questions for one seed. The easy ones have not many more different answers.
pub const MAX_QUESTIONS: usize = 50;

/// How hard a question is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Difficulty {
    /// Three variables, and no negated brackets.
    Easy,
    /// Three or four variables, with brackets or De Morgan's law.
    #[default]
    Medium,
    /// Four variables, with both.
    Hard,
}

/// What makes a question as hard as it is.
struct Recipe {
    variables: RangeInclusive<u32>,
    answer_literals: RangeInclusive<usize>,
    /// How many laws are applied backwards to the answer's terms.
    paddings: usize,
    /// One is taken from each list.
    disguises: &'static [&'static [Disguise]],
    question_literals: RangeInclusive<usize>,
}

impl Difficulty {
    /// From the easiest to the hardest.
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

    /// `easy`, `medium` or `hard`.
    pub fn name(self) -> &'static str {
        match self {
            Difficulty::Easy => "easy",
            Difficulty::Medium => "medium",
            Difficulty::Hard => "hard",
        }
    }

    /// The one with this name, in any letter case.
    pub fn named(name: &str) -> Option<Difficulty> {
        Difficulty::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name))
    }

    fn recipe(self) -> Recipe {
        use Disguise::{Factored, NegatedProduct, NegatedSum, Plain, TwoBrackets, Vanishing};
        match self {
            Difficulty::Easy => Recipe {
                variables: 3..=3,
                answer_literals: 1..=3,
                paddings: 2,
                disguises: &[&[Plain, Plain, Factored]],
                question_literals: 5..=8,
            },
            Difficulty::Medium => Recipe {
                variables: 3..=4,
                answer_literals: 2..=4,
                paddings: 3,
                disguises: &[&[Factored, NegatedSum, NegatedProduct, TwoBrackets, Vanishing]],
                question_literals: 9..=12,
            },
            Difficulty::Hard => Recipe {
                variables: 4..=4,
                answer_literals: 4..=6,
                paddings: 4,
                disguises: &[&[NegatedSum, NegatedProduct], &[Factored, TwoBrackets, Vanishing]],
                question_literals: 14..=19,
            },
        }
    }
}

/// The first `count` questions of this `seed`, or [`MAX_QUESTIONS`] of them. They are over the
/// variables A to D, none is minimal, and no two mean the same.
pub fn practice_questions(seed: u64, difficulty: Difficulty, count: usize) -> Vec<Expr> {
    let recipe = difficulty.recipe();
    let mut rng = Rng::new(seed);
    let mut meanings = HashSet::new();
    let drafts = std::iter::repeat_with(|| draft(&recipe, &mut rng)).flatten();
    let fresh = drafts.filter(|(_, meaning)| meanings.insert(*meaning));
    fresh.map(|(question, _)| question).take(count.min(MAX_QUESTIONS)).collect()
}

/// A question and its truth table, unless chance has led to something that doesn't fit.
fn draft(recipe: &Recipe, rng: &mut Rng) -> Option<(Expr, u16)> {
    let count = *rng.choose(&Vec::from_iter(recipe.variables.clone()))?;
    let variables: Vec<Arc<str>> =
        ["A", "B", "C", "D"].into_iter().take(count as usize).map(Arc::from).collect();
    // Textbooks have more sums of products than products of sums.
    let op = if rng.below(5) == 0 { Op::And } else { Op::Or };
    let minimality = |expr: &Expr| Minimality::of(expr, &Budget::unlimited());

    let mut terms: Vec<Cube> = (0..=rng.below(3)).map(|_| random_term(count, rng)).collect();
    let answer = op.join(&Vec::from_iter(terms.iter().map(|term| term.expr(op, &variables))));
    if !recipe.answer_literals.contains(&answer.literals())
        || minimality(&answer) != Minimality::Minimal
    {
        return None;
    }
    let meaning = truth_table(&terms, op);

    for _ in 0..recipe.paddings {
        padding::pad(&mut terms, count, rng)?;
    }
    // Two terms would be combined in one step.
    if terms.len() < 3 {
        return None;
    }
    let mut parts = Vec::new();
    for choices in recipe.disguises {
        rng.shuffle(&mut terms);
        parts.push(rng.choose(choices)?.take_from(&mut terms, op, &variables)?);
    }
    parts.extend(terms.iter().map(|term| term.expr(op, &variables)));
    rng.shuffle(&mut parts);
    let question = op.join(&parts);

    let is_worth_asking = question.literals() >= answer.literals() + 2 * recipe.paddings;
    let fits = is_worth_asking
        && recipe.question_literals.contains(&question.literals())
        && question.variables().len() == variables.len()
        && minimality(&question) != Minimality::Minimal;
    fits.then_some((question, meaning))
}

/// One to three literals.
fn random_term(variables: u32, rng: &mut Rng) -> Cube {
    let present = (0..=rng.below(3)).fold(0, |present, _| present | 1 << rng.below(variables));
    // A third of them are negated.
    let negated = (0..variables).filter(|_| rng.below(3) == 0).fold(0, |all, at| all | 1 << at);
    Cube { present, negated: negated & present }
}

/// A bit for each of the 16 rows.
fn truth_table(terms: &[Cube], op: Op) -> u16 {
    let is_true = |row: u32| match op {
        Op::Or => terms.iter().any(|term| !row & term.present == term.negated),
        Op::And => terms.iter().all(|term| row & term.present != term.negated),
    };
    (0..16).filter(|&row| is_true(row)).fold(0, |table, row| table | 1 << row)
}
