//! Groups of rows that one term stands for, and covers that are made of them.

use std::sync::Arc;

use super::Cube;
use crate::{Expr, Form};

/// A cube: the rows of a [`Function`](crate::Function) in which some variables have fixed values.
/// In a Karnaugh map, it is a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Implicant {
    /// The bits of a row's number that are fixed.
    fixed: usize,
    /// Those of them that are 1.
    ones: usize,
    variable_count: usize,
}

impl Implicant {
    /// The rows that `cube` stands for as a term of `form`.
    pub(super) fn of_cube(cube: Cube, form: Form, variable_count: usize) -> Implicant {
        let ones = match form {
            Form::SumOfProducts => cube.present & !cube.negated,
            Form::ProductOfSums => cube.negated,
        };
        Implicant { fixed: cube.present as usize, ones: ones as usize, variable_count }
    }

    /// Is this one of its rows?
    pub fn covers(self, row: usize) -> bool {
        row & self.fixed == self.ones
    }

    /// The numbers of its rows, counting up.
    pub fn rows(self) -> Vec<usize> {
        (0..1 << self.variable_count).filter(|&row| self.covers(row)).collect()
    }

    /// The number of literals in its term.
    pub fn literals(self) -> usize {
        self.fixed.count_ones() as usize
    }

    /// For each variable, its value if that is fixed.
    pub fn values(self) -> Vec<Option<bool>> {
        let value = |bit: usize| (self.fixed >> bit & 1 == 1).then_some(self.ones >> bit & 1 == 1);
        (0..self.variable_count).rev().map(value).collect()
    }

    /// As Quine and McCluskey write it, such as `1-0-`.
    pub fn pattern(self) -> String {
        let sign = |value| match value {
            Some(true) => '1',
            Some(false) => '0',
            None => '-',
        };
        self.values().into_iter().map(sign).collect()
    }

    /// The product that is 1 in just its rows or, for a product of sums, the sum that is 0 in them.
    pub fn term(self, form: Form, variables: &[Arc<str>]) -> Expr {
        let literal = |(value, name): (Option<bool>, &Arc<str>)| {
            let variable = Expr::variable(name);
            let is_plain = value? == (form == Form::SumOfProducts);
            Some(if is_plain { variable } else { variable.negated() })
        };
        let literals: Vec<Expr> =
            self.values().into_iter().zip(variables).filter_map(literal).collect();
        form.outer().dual().join(&literals)
    }

    /// Terms are listed as in a dictionary, with A' before A, and both before a term without A.
    pub(crate) fn place_in_list(self, form: Form) -> Vec<u8> {
        let rank = |value: Option<bool>| {
            value.map_or(2, |value| u8::from(value == (form == Form::SumOfProducts)))
        };
        self.values().into_iter().map(rank).collect()
    }
}

/// The terms of a sum of products, which cover a function's ones, or those of a product of sums,
/// which cover its zeros.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cover {
    /// Which of the two it is.
    pub form: Form,
    /// One for each term.
    pub implicants: Vec<Implicant>,
    /// No cover of this form has fewer literals.
    pub is_proven: bool,
}

impl Cover {
    /// The number of literals in all its terms.
    pub fn literals(&self) -> usize {
        self.implicants.iter().map(|implicant| implicant.literals()).sum()
    }

    /// Its terms, in the function's variables.
    pub fn terms(&self, variables: &[Arc<str>]) -> Vec<Expr> {
        self.implicants.iter().map(|implicant| implicant.term(self.form, variables)).collect()
    }

    /// Its terms joined.
    pub fn expr(&self, variables: &[Arc<str>]) -> Expr {
        self.form.outer().join(&self.terms(variables))
    }
}
