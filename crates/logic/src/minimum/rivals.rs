//! All the covers that cost as little as the cheapest.

use super::set_cover::Problem;
use crate::Budget;

/// The search ends when it has this many covers, or has looked at this many entries of the chart.
const MAX_COVERS: usize = 200;
const MAX_WORK: usize = 5_000_000;

/// What one such entry takes from a [`Budget`].
const COST_OF_ENTRY: u64 = 3;

pub struct Rivals {
    /// The columns of each.
    pub covers: Vec<Vec<usize>>,
    /// There are no others.
    pub is_complete: bool,
}

struct Search<'a> {
    problem: &'a Problem,
    /// For each row, the columns that cover it.
    options: Vec<Vec<usize>>,
    chosen: Vec<usize>,
    /// For each row, how many of the chosen columns cover it.
    covered: Vec<usize>,
    /// Every cover with such a column has been looked at already.
    is_barred: Vec<bool>,
    work: usize,
    found: Rivals,
}

/// The covers that cost at most `cost` and have all the `forced` columns.
pub fn rivals(problem: &Problem, forced: &[usize], cost: usize, budget: &Budget) -> Rivals {
    let mut search = Search {
        problem,
        options: problem.options(),
        chosen: Vec::new(),
        covered: vec![0; problem.rows],
        is_barred: vec![false; problem.columns.len()],
        work: 0,
        found: Rivals { covers: Vec::new(), is_complete: true },
    };
    forced.iter().for_each(|&column| search.choose(column));
    let spent: usize = forced.iter().map(|&column| problem.columns[column].0).sum();
    search.explore(cost - spent);
    budget.spend(search.work, COST_OF_ENTRY);
    search.found
}

impl Search<'_> {
    fn choose(&mut self, column: usize) {
        self.chosen.push(column);
        self.problem.columns[column].1.iter().for_each(|&row| self.covered[row] += 1);
    }

    fn take_back(&mut self, column: usize) {
        self.chosen.pop();
        self.problem.columns[column].1.iter().for_each(|&row| self.covered[row] -= 1);
    }

    fn explore(&mut self, left_to_spend: usize) {
        if self.work > MAX_WORK || self.found.covers.len() >= MAX_COVERS {
            self.found.is_complete = false;
            return;
        }
        let open = self.open_rows();
        let Some(tightest) = open.first() else {
            return self.found.covers.push(self.chosen.clone());
        };
        if self.least_cost(&open) > left_to_spend {
            return;
        }
        for &column in tightest {
            if let Some(left) = left_to_spend.checked_sub(self.problem.columns[column].0) {
                self.choose(column);
                self.explore(left);
                self.take_back(column);
            }
            self.is_barred[column] = true;
        }
        tightest.iter().for_each(|&column| self.is_barred[column] = false);
    }

    /// For each row that is not covered yet, the columns that still may. The fewest come first.
    fn open_rows(&mut self) -> Vec<Vec<usize>> {
        let mut open = Vec::new();
        for row in (0..self.problem.rows).filter(|&row| self.covered[row] == 0) {
            let options = self.options[row].iter().copied();
            open.push(options.filter(|&column| !self.is_barred[column]).collect::<Vec<_>>());
            self.work += 10 + self.options[row].len();
        }
        self.work += self.problem.rows;
        open.sort_by_key(Vec::len);
        open
    }

    /// Each row in turn pays as much as all of its columns have left of their cost. No cover is
    /// cheaper than what is paid in all.
    fn least_cost(&self, open: &[Vec<usize>]) -> usize {
        let mut unpaid: Vec<usize> = self.problem.columns.iter().map(|(cost, _)| *cost).collect();
        let pay = |options: &Vec<usize>| {
            let price = options.iter().map(|&column| unpaid[column]).min().unwrap_or(0);
            options.iter().for_each(|&column| unpaid[column] -= price);
            price
        };
        open.iter().map(pay).sum()
    }
}
