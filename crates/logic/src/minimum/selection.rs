//! The way to a minimal cover that textbooks teach: list the prime implicants, take the essential
//! ones, and choose the cheapest for the rest.

use super::covering_problem;
use super::rivals::rivals;
use super::set_cover::Problem;
use crate::{Budget, Cover, Form, Function, Implicant};

/// No more equally short answers than this are listed.
pub const MAX_ANSWERS: usize = 16;

/// How the terms of a minimal sum of products, or product of sums, are found.
#[derive(Clone, Debug)]
pub struct Selection {
    /// The function.
    pub function: Function,
    /// Whether its ones are covered, or its zeros.
    pub form: Form,
    /// All prime implicants, the largest first. Some may cover don't-cares only.
    pub primes: Vec<Implicant>,
    /// The essential ones, each with the rows that no other covers.
    pub essentials: Vec<(Implicant, Vec<usize>)>,
    /// The rows that those leave uncovered, each with the prime implicants that cover it.
    pub rest: Vec<(usize, Vec<Implicant>)>,
    /// One to [`MAX_ANSWERS`] covers with equally few literals. The fewest terms come first.
    pub answers: Vec<Cover>,
    /// Whether there are others.
    pub others: Others,
}

/// Whether there are equally short answers beyond those listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Others {
    /// There are none.
    None,
    /// There are some.
    Some,
    /// The search for them was given up.
    Unknown,
}

impl Selection {
    /// `None` if the budget is used up.
    pub fn of(function: &Function, form: Form, budget: &Budget) -> Option<Selection> {
        let count = function.variables().len();
        let (cubes, problem) =
            covering_problem(|row| function.values()[row], count, form.outer(), budget)?;
        let mut primes: Vec<Implicant> =
            cubes.into_iter().map(|cube| Implicant::of_cube(cube, form, count)).collect();

        let options = problem.options();
        let mut forced: Vec<usize> =
            options.iter().filter(|columns| columns.len() == 1).flatten().copied().collect();
        forced.sort_unstable();
        forced.dedup();
        let (answers, others) = answers(&problem, &forced, &primes, form, budget);

        primes.sort_by_cached_key(|prime| (prime.literals(), prime.place_in_list(form)));
        let covering = |row| primes.iter().copied().filter(|prime| prime.covers(row)).collect();
        let rows = function.rows_with(form.covered_value()).into_iter();
        let mut rest: Vec<(usize, Vec<Implicant>)> = rows.map(|row| (row, covering(row))).collect();
        let own_rows = |prime: &Implicant| {
            let own = rest.iter().filter(|(_, covering)| covering[..] == [*prime]);
            let rows: Vec<usize> = own.map(|(row, _)| *row).collect();
            (!rows.is_empty()).then_some((*prime, rows))
        };
        let essentials: Vec<_> = primes.iter().filter_map(own_rows).collect();
        rest.retain(|(row, _)| !essentials.iter().any(|(prime, _)| prime.covers(*row)));

        let function = function.clone();
        let selection = Selection { function, form, primes, essentials, rest, answers, others };
        (!budget.is_used_up()).then_some(selection)
    }

    /// The first of the answers.
    pub fn best(&self) -> &Cover {
        &self.answers[0]
    }

    /// Is this one of the essential prime implicants?
    pub fn is_essential(&self, prime: Implicant) -> bool {
        self.essentials.iter().any(|(essential, _)| *essential == prime)
    }
}

fn answers(
    problem: &Problem,
    forced: &[usize],
    primes: &[Implicant],
    form: Form,
    budget: &Budget,
) -> (Vec<Cover>, Others) {
    let cheapest = problem.solve(usize::MAX, budget);
    let is_proven = cheapest.is_complete;
    let cover = |columns: &Vec<usize>| {
        let mut implicants: Vec<Implicant> = columns.iter().map(|&at| primes[at]).collect();
        implicants.sort_by_cached_key(|implicant| implicant.place_in_list(form));
        Cover { form, implicants, is_proven }
    };
    if !is_proven || budget.is_used_up() {
        return (vec![cover(&cheapest.columns)], Others::Unknown);
    }
    let rivals = rivals(problem, forced, cheapest.cost, budget);
    let mut answers: Vec<Cover> =
        rivals.covers.iter().chain([&cheapest.columns]).map(cover).collect();
    answers.sort_by_cached_key(|cover| {
        let places: Vec<_> = cover.implicants.iter().map(|term| term.place_in_list(form)).collect();
        (places.len(), places)
    });
    answers.dedup();
    let others = match answers.len() > MAX_ANSWERS {
        true => Others::Some,
        false if rivals.is_complete => Others::None,
        false => Others::Unknown,
    };
    answers.truncate(MAX_ANSWERS);
    (answers, others)
}
