//! Truth tables and Karnaugh maps.

use std::sync::Arc;

use crate::expr::Op;
use crate::meaning::MAX_TABLE_VARIABLES;
use crate::minimum::Cube;
use crate::{Budget, Cover, Expr, Form, Function, Value};

const MAX_MAP_VARIABLES: usize = 4;

/// A table would be too long.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a table has at most {MAX_TABLE_VARIABLES} variables, and this has {0}; simplify it first")]
pub struct TableError(usize);

/// The truth table of an expression.
#[derive(Clone, Debug)]
pub struct Table {
    /// The columns.
    pub variables: Vec<Arc<str>>,
    /// The variables' values as binary digits, counting up, and the expression's value.
    pub rows: Vec<(String, bool)>,
    /// The numbers of the rows that do not matter.
    pub dont_cares: Vec<usize>,
    /// The map, for one to four variables.
    pub map: Option<KarnaughMap>,
}

/// A truth table laid out so that neighbours differ in one variable.
#[derive(Clone, Debug)]
pub struct KarnaughMap {
    /// The variables that choose the row, and those that choose the column.
    pub variables: [Vec<Arc<str>>; 2],
    /// Their values in each row, and in each column.
    pub labels: [Vec<String>; 2],
    /// For each row and column, the groups that the cell is in. Without any, it is 0.
    pub cells: Vec<Vec<Vec<usize>>>,
    /// The terms of a smallest sum of products.
    pub groups: Vec<Expr>,
    /// That sum.
    pub sum: Expr,
}

fn digits(number: usize, count: usize) -> String {
    (0..count).rev().map(|at| if number >> at & 1 == 1 { '1' } else { '0' }).collect()
}

/// The variables that are 1, as bits. The first digit is the lowest bit.
fn ones(digits: &str) -> usize {
    digits.chars().enumerate().map(|(at, digit)| usize::from(digit == '1') << at).sum()
}

impl Table {
    /// Works the table out.
    pub fn of(expr: &Expr) -> Result<Table, TableError> {
        let function = Function::of(expr, &[]).map_err(|error| TableError(error.0))?;
        Ok(Table::of_function(&function))
    }

    /// The table of a function, in the order of its variables.
    pub fn of_function(function: &Function) -> Table {
        let variables = function.variables().to_vec();
        let count = variables.len();
        let row = |(number, value): (usize, &Value)| (digits(number, count), *value == Value::One);
        let rows = function.values().iter().enumerate().map(row).collect();
        let cover = (1..=MAX_MAP_VARIABLES)
            .contains(&count)
            .then(|| function.minimal_cover(Form::SumOfProducts, &Budget::unlimited()))
            .flatten();
        let map = cover.map(|cover| KarnaughMap::of(&variables, &cover));
        Table { variables, rows, dont_cares: function.rows_with(Value::DontCare), map }
    }

    /// Does the row not matter whose digits are these, one after the other?
    pub fn is_dont_care(&self, first: &str, last: &str) -> bool {
        usize::from_str_radix(&[first, last].concat(), 2)
            .is_ok_and(|row| self.dont_cares.binary_search(&row).is_ok())
    }
}

impl KarnaughMap {
    fn of(variables: &[Arc<str>], cover: &Cover) -> KarnaughMap {
        let terms = cover.terms(variables);
        let mut cubes: Vec<Cube> = terms
            .iter()
            .map(|term| {
                Cube::of(term, Op::Or, variables).unwrap_or(Cube { present: 0, negated: 0 })
            })
            .collect();
        cubes.sort_by_key(|cube| {
            (cube.present.count_ones(), !cube.present.reverse_bits(), cube.negated)
        });
        let sides = <[_; 2]>::from(variables.split_at(variables.len() / 2));
        let gray_code = |count: usize| {
            (0..1 << count).map(|number| digits(number ^ number >> 1, count)).collect::<Vec<_>>()
        };
        let labels = sides.map(|side| gray_code(side.len()));

        let present = (1 << variables.len()) - 1;
        let cell = |row: &str, column: &str| {
            let cell = Cube { present, negated: present & !ones(&[row, column].concat()) as u32 };
            (0..cubes.len()).filter(|&group| cubes[group].covers(cell)).collect()
        };
        let cells = labels[0]
            .iter()
            .map(|row| labels[1].iter().map(|column| cell(row, column)).collect())
            .collect();
        let groups: Vec<Expr> = cubes.iter().map(|cube| cube.expr(Op::Or, variables)).collect();
        KarnaughMap {
            variables: sides.map(<[_]>::to_vec),
            labels,
            cells,
            sum: Op::Or.join(&groups),
            groups,
        }
    }
}
