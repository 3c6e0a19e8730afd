//! The smallest sum of products and product of sums, from the truth table.

pub mod implicant;
mod rivals;
pub mod selection;
mod set_cover;

use std::sync::Arc;

use crate::expr::{Expr, Kind, Op};
use crate::meaning::{Judge, value_in};
use crate::{Budget, Value};
use set_cover::Problem;

/// What it takes from a [`Budget`] to look at one possible term, and to try a term on one row.
const COST_OF_CUBE: u64 = 60;
const COST_OF_ENTRY: u64 = 2;

/// A term of a two-level form: the variables that it has, and of those the ones that it negates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cube {
    pub present: u32,
    pub negated: u32,
}

impl Cube {
    /// Has `other` all of this term's literals? Then this one absorbs it.
    pub fn covers(self, other: Cube) -> bool {
        self.present & !other.present == 0 && (self.negated ^ other.negated) & self.present == 0
    }

    /// The consensus of two terms that disagree in exactly one variable.
    pub fn consensus(self, other: Cube) -> Option<Cube> {
        let clash = self.present & other.present & (self.negated ^ other.negated);
        let (present, negated) =
            ((self.present | other.present) & !clash, (self.negated | other.negated) & !clash);
        clash.is_power_of_two().then_some(Cube { present, negated })
    }

    /// The term for the form whose outer operator is `op`.
    pub fn expr(self, op: Op, variables: &[Arc<str>]) -> Expr {
        let literal = |(at, name): (usize, &Arc<str>)| {
            let variable = Expr::new(Kind::Variable(name.clone()));
            if self.negated >> at & 1 == 1 { variable.negated() } else { variable }
        };
        let literals: Vec<Expr> = variables
            .iter()
            .enumerate()
            .filter(|(at, _)| self.present >> at & 1 == 1)
            .map(literal)
            .collect();
        op.dual().join(&literals)
    }

    /// The cube for a term of literals.
    pub fn of(term: &Expr, op: Op, variables: &[Arc<str>]) -> Option<Cube> {
        term.items(op.dual()).iter().try_fold(Cube { present: 0, negated: 0 }, |cube, literal| {
            let Kind::Variable(name) = literal.under_not().unwrap_or(literal).kind() else {
                return None;
            };
            let bit = 1 << variables.iter().position(|known| known == name)?;
            let negated = cube.negated | if literal.under_not().is_some() { bit } else { 0 };
            (cube.present & bit == 0).then_some(Cube { present: cube.present | bit, negated })
        })
    }
}

/// A two-level form with as few literals as could be found.
pub struct Cover {
    /// The outer operator.
    pub op: Op,
    pub cubes: Vec<Cube>,
    pub literals: usize,
}

/// The smallest two-level forms of one function.
pub struct Minimum {
    pub variables: Vec<Arc<str>>,
    /// The smallest first. Only that one need be the smallest of its form.
    pub covers: Vec<Cover>,
    /// No form that was asked for has fewer literals than the first.
    pub is_proven: bool,
}

impl Minimum {
    /// For the forms with these outer operators. `None` if there are too many variables, or if the
    /// budget is used up.
    pub fn of(expr: &Expr, forms: &[Op], budget: &Budget) -> Option<Minimum> {
        let variables = expr.variables();
        let table = Judge::new(variables.clone(), budget).truth_table(expr)?;
        let value = |row| value_in(&table, row).into();
        let problem = |&op: &Op| Some((op, covering_problem(value, variables.len(), op, budget)?));
        let mut problems: Vec<_> = forms.iter().map(problem).collect::<Option<_>>()?;
        // The form that looks smaller goes first. The other then only has to be shown no better.
        problems.sort_by_cached_key(|(_, (_, problem))| problem.estimate());
        let (mut covers, mut is_proven, mut to_beat) = (Vec::new(), true, usize::MAX);
        for (op, (primes, problem)) in problems {
            let solution = problem.solve(to_beat, budget);
            (to_beat, is_proven) = (to_beat.min(solution.cost), is_proven && solution.is_complete);
            covers.push(Cover {
                op,
                cubes: solution.columns.iter().map(|&at| primes[at]).collect(),
                literals: solution.cost,
            });
        }
        covers.sort_by_key(|cover| cover.literals);
        Some(Minimum { variables, covers, is_proven })
    }

    pub fn literals(&self) -> usize {
        self.covers[0].literals
    }
}

/// A number of terms that the form with the outer operator `op` has at least, known far sooner than
/// the minimum. A row that differs from all of its neighbours needs a term of its own.
pub fn fewest_terms(expr: &Expr, op: Op, budget: &Budget) -> usize {
    let variables = expr.variables();
    let count = variables.len();
    let Some(table) = Judge::new(variables, budget).truth_table(expr) else { return 0 };
    let needs_term = |row: usize| value_in(&table, row) == (op == Op::Or);
    let is_isolated = |row: usize| (0..count).all(|variable| !needs_term(row ^ 1 << variable));
    (0..1 << count).filter(|&row| needs_term(row) && is_isolated(row)).count()
}

/// The prime terms, and the problem of covering the function with them.
fn covering_problem(
    value_in: impl Fn(usize) -> Value,
    count: usize,
    op: Op,
    budget: &Budget,
) -> Option<(Vec<Cube>, Problem)> {
    if !budget.spend(3_usize.pow(count as u32), COST_OF_CUBE) {
        return None;
    }
    let all = (1_u32 << count) - 1;
    // A product holds where its negated variables are 0. A sum fails where they are 1.
    let value = |negated: u32| match op {
        Op::Or => value_in((all & !negated) as usize),
        Op::And => value_in(negated as usize),
    };
    let is_wanted = |negated: u32| value(negated) == Value::from(op == Op::Or);
    let is_allowed = |negated: u32| value(negated) != Value::from(op != Op::Or);
    let rows: Vec<Cube> = (0..=all)
        .filter(|&negated| is_wanted(negated))
        .map(|negated| Cube { present: all, negated })
        .collect();

    // Cubes are numbered in base 3: plain, negated, absent. One that lacks a variable is inside the
    // function if both of its halves are.
    let weights: Vec<usize> = (0..count as u32).map(|at| 3_usize.pow(at)).collect();
    let digits = |number: usize| weights.iter().map(move |&weight| (number / weight % 3, weight));
    let cube = |number: usize| {
        let bits = |wanted: &[usize]| {
            digits(number)
                .enumerate()
                .map(|(at, (digit, _))| u32::from(wanted.contains(&digit)) << at)
                .sum()
        };
        Cube { present: bits(&[0, 1]), negated: bits(&[1]) }
    };
    let mut is_inside: Vec<bool> = Vec::new();
    for number in 0..3_usize.pow(count as u32) {
        is_inside.push(match digits(number).find(|&(digit, _)| digit == 2) {
            Some((_, weight)) => is_inside[number - weight] && is_inside[number - 2 * weight],
            None => is_allowed(cube(number).negated),
        });
    }
    let can_grow = |number: usize| {
        digits(number).any(|(digit, weight)| digit < 2 && is_inside[number + (2 - digit) * weight])
    };
    let primes: Vec<Cube> = (0..is_inside.len())
        .filter(|&number| is_inside[number] && !can_grow(number))
        .map(cube)
        .collect();

    if !budget.spend(primes.len() * rows.len(), COST_OF_ENTRY) {
        return None;
    }
    let column = |prime: &Cube| {
        (
            prime.present.count_ones() as usize,
            (0..rows.len()).filter(|&row| prime.covers(rows[row])).collect(),
        )
    };
    let problem = Problem { rows: rows.len(), columns: primes.iter().map(column).collect() };
    Some((primes, problem))
}
