//! The cheapest columns that cover all rows, by branch and bound.
//!
//! The bound is Lagrange's. Give each open row a price. A column's *reduced cost* is its cost less
//! the prices of its rows. No cover can be cheaper than all prices plus all negative reduced costs,
//! and the prices are adjusted to push that sum up.

use crate::Budget;

/// The most visits to a column's rows. Counting work, not time, gives the same answer everywhere.
const MAX_WORK: usize = 150_000_000;

/// What one such visit takes from a [`Budget`].
const COST_OF_VISIT: u64 = 3;

/// Costs are whole numbers, so a bound this close to one counts as it.
const SLACK: f64 = 1e-6;

pub struct Problem {
    pub rows: usize,
    /// The cost of each column, and its rows.
    pub columns: Vec<(usize, Vec<usize>)>,
}

pub struct Solution {
    pub columns: Vec<usize>,
    pub cost: usize,
    /// Every cover that could have been better was looked at.
    pub is_complete: bool,
}

/// A partial cover.
#[derive(Clone)]
struct Node {
    chosen: Vec<usize>,
    cost: usize,
    is_open: Vec<bool>,
    candidates: Vec<usize>,
    prices: Vec<f64>,
}

struct Search<'a> {
    problem: &'a Problem,
    best: Solution,
    to_beat: usize,
    work: usize,
    budget: &'a Budget,
}

impl Problem {
    /// For each row, the columns that cover it.
    pub fn options(&self) -> Vec<Vec<usize>> {
        let mut options = vec![Vec::new(); self.rows];
        for (column, (_, rows)) in self.columns.iter().enumerate() {
            rows.iter().for_each(|&row| options[row].push(column));
        }
        options
    }

    /// The cost of a quick cover.
    pub fn estimate(&self) -> usize {
        self.complete(&self.root()).cost
    }

    /// The cheapest cover if it costs less than `to_beat`, and otherwise some cover.
    pub fn solve(&self, to_beat: usize, budget: &Budget) -> Solution {
        let (root, best) = (self.root(), self.complete(&self.root()));
        let mut search =
            Search { problem: self, to_beat: to_beat.min(best.cost), best, work: 0, budget };
        search.explore(root, 400);
        Solution { is_complete: search.work <= MAX_WORK, ..search.best }
    }

    fn root(&self) -> Node {
        let mut candidates: Vec<usize> = (0..self.columns.len()).collect();
        candidates.sort_by_key(|&column| self.columns[column].0);
        Node {
            chosen: vec![],
            cost: 0,
            is_open: vec![true; self.rows],
            candidates,
            prices: vec![0.0; self.rows],
        }
    }

    /// Takes each candidate in turn that covers something new, then drops what is not needed.
    fn complete(&self, node: &Node) -> Solution {
        let (mut covered, mut columns) = (vec![0_u32; self.rows], Vec::new());
        for &column in node.chosen.iter().chain(&node.candidates) {
            let rows = &self.columns[column].1;
            if rows.iter().any(|&row| covered[row] == 0) {
                rows.iter().for_each(|&row| covered[row] += 1);
                columns.push(column);
            }
        }
        columns.reverse();
        columns.retain(|&column| {
            let rows = &self.columns[column].1;
            let is_needed = rows.iter().any(|&row| covered[row] == 1);
            rows.iter().for_each(|&row| covered[row] -= u32::from(!is_needed));
            is_needed
        });
        Solution {
            cost: columns.iter().map(|&column| self.columns[column].0).sum(),
            columns,
            is_complete: false,
        }
    }

    fn choose(&self, node: &mut Node, column: usize) {
        node.chosen.push(column);
        node.cost += self.columns[column].0;
        for &row in &self.columns[column].1 {
            (node.is_open[row], node.prices[row]) = (false, 0.0);
        }
    }

    /// Takes the columns that are some row's only one. Returns the columns of the open row that has
    /// the fewest, or `None` if no row is open.
    fn take_forced(&self, node: &mut Node) -> Option<Vec<usize>> {
        loop {
            node.candidates
                .retain(|&column| self.columns[column].1.iter().any(|&row| node.is_open[row]));
            let mut options = vec![(0_usize, 0); self.rows];
            for &column in &node.candidates {
                self.columns[column]
                    .1
                    .iter()
                    .for_each(|&row| options[row] = (options[row].0 + 1, column));
            }
            let tightest = (0..self.rows)
                .filter(|&row| node.is_open[row])
                .min_by_key(|&row| options[row].0)?;
            if options[tightest].0 != 1 {
                return Some(
                    node.candidates
                        .iter()
                        .copied()
                        .filter(|&c| self.columns[c].1.contains(&tightest))
                        .collect(),
                );
            }
            for (row, &(count, column)) in options.iter().enumerate() {
                if node.is_open[row] && count == 1 {
                    self.choose(node, column);
                }
            }
        }
    }

    fn reduced_cost(&self, column: usize, prices: &[f64]) -> f64 {
        let (cost, rows) = &self.columns[column];
        *cost as f64 - rows.iter().map(|&row| prices[row]).sum::<f64>()
    }
}

impl Search<'_> {
    fn explore(&mut self, mut node: Node, rounds: usize) {
        let problem = self.problem;
        match problem.take_forced(&mut node) {
            None => return self.offer(&node),
            Some(options) if options.is_empty() || self.work > MAX_WORK => return,
            Some(_) if self.budget.is_used_up() => return,
            Some(_) => {}
        }
        let bound = self.raise_prices(&mut node, rounds);
        let prices = node.prices.clone();
        node.candidates
            .sort_by_cached_key(|&column| (problem.reduced_cost(column, &prices) * 1e6) as i64);
        self.offer(&node);

        // Taking a column raises the bound by its reduced cost.
        let limit = self.to_beat as f64 - 1.0 + SLACK;
        node.candidates
            .retain(|&column| bound + problem.reduced_cost(column, &prices).max(0.0) <= limit);
        let Some(options) = problem.take_forced(&mut node) else { return self.offer(&node) };
        for column in options {
            if self.budget.is_used_up() {
                return;
            }
            node.candidates.retain(|&other| other != column);
            let mut child = node.clone();
            problem.choose(&mut child, column);
            self.explore(child, 30);
        }
    }

    fn offer(&mut self, node: &Node) {
        let solution = self.problem.complete(node);
        if solution.cost < self.best.cost {
            (self.to_beat, self.best) = (self.to_beat.min(solution.cost), solution);
        }
    }

    /// Adjusts the prices by subgradient steps, and returns the best bound that they gave.
    fn raise_prices(&mut self, node: &mut Node, rounds: usize) -> f64 {
        let problem = self.problem;
        let entries: usize =
            node.candidates.iter().map(|&column| problem.columns[column].1.len()).sum();
        let (mut prices, mut best, mut pace) = (node.prices.clone(), f64::MIN, 1.0);
        for _ in 0..rounds {
            let visits = entries + 3 * problem.rows;
            self.work += visits;
            if !self.budget.spend(visits, COST_OF_VISIT) {
                break;
            }
            let mut bound = node.cost as f64 + prices.iter().sum::<f64>();
            // How often each row is left uncovered, or is covered too much, by the columns that pay.
            let mut need: Vec<f64> =
                node.is_open.iter().map(|&is_open| f64::from(is_open)).collect();
            for &column in &node.candidates {
                let reduced = problem.reduced_cost(column, &prices);
                if reduced < 0.0 {
                    bound += reduced;
                    problem.columns[column].1.iter().for_each(|&row| need[row] -= 1.0);
                }
            }
            if bound > best {
                best = bound;
                node.prices.copy_from_slice(&prices);
            } else {
                pace *= 1.0 - 3.0 / rounds as f64;
            }
            need.iter_mut()
                .zip(&prices)
                .filter(|(need, price)| **need < 0.0 && **price == 0.0)
                .for_each(|(need, _)| *need = 0.0);
            let length: f64 = need.iter().map(|need| need * need).sum();
            if best > self.to_beat as f64 - 1.0 + SLACK || length == 0.0 {
                break;
            }
            let step = pace * (self.to_beat as f64 - bound) / length;
            prices
                .iter_mut()
                .zip(need)
                .for_each(|(price, need)| *price = (*price + step * need).max(0.0));
        }
        best
    }
}
