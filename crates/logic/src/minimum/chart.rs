//! The prime implicants of a function, and which of its rows each covers.

use super::covering_problem;
use super::set_cover::Problem;
use crate::{Budget, Cover, Form, Function, Implicant};

pub struct Chart {
    pub form: Form,
    /// One for each column of the problem.
    pub primes: Vec<Implicant>,
    problem: Problem,
}

impl Chart {
    /// `None` if the budget is used up.
    pub fn of(function: &Function, form: Form, budget: &Budget) -> Option<Chart> {
        let count = function.variables().len();
        let (cubes, problem) =
            covering_problem(|row| function.values()[row], count, form.outer(), budget)?;
        let primes = cubes.into_iter().map(|cube| Implicant::of_cube(cube, form, count)).collect();
        Some(Chart { form, primes, problem })
    }

    pub fn cheapest_cover(&self, budget: &Budget) -> Cover {
        let solution = self.problem.solve(usize::MAX, budget);
        let mut implicants: Vec<_> = solution.columns.iter().map(|&at| self.primes[at]).collect();
        implicants.sort_by_cached_key(|implicant| implicant.place_in_list(self.form));
        Cover { form: self.form, implicants, is_proven: solution.is_complete }
    }
}
