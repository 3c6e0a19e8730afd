//! A Boolean function as the rows of its truth table, some of which may not matter.

use std::sync::Arc;

use crate::expr::Op;
use crate::meaning::{Judge, MAX_TABLE_VARIABLES, value_in};
use crate::minimality::is_tidy;
use crate::{Budget, Cover, Expr, Form, Minimality, Selection};

/// What a function is in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// False.
    Zero,
    /// True.
    One,
    /// Either will do.
    DontCare,
}

impl From<bool> for Value {
    fn from(value: bool) -> Value {
        if value { Value::One } else { Value::Zero }
    }
}

/// A function would have too many rows. This is the number of its variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a table has at most {MAX_TABLE_VARIABLES} variables, and this has {0}; simplify it first")]
pub struct TooManyVariables(pub usize);

/// A function of up to 12 variables. A row's number is that of its minterm: the first variable is
/// the highest bit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    variables: Vec<Arc<str>>,
    values: Vec<Value>,
}

/// Whether an expression has a function's value in each row that matters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Agreement {
    /// It has.
    Agrees,
    /// This is the first row in which it has not.
    DiffersIn(usize),
    /// It has this variable, which the function lacks.
    Stranger(Arc<str>),
}

impl Function {
    /// The function that has `value_in(row)` in each row.
    pub fn new(
        variables: Vec<Arc<str>>,
        value_in: impl FnMut(usize) -> Value,
    ) -> Result<Function, TooManyVariables> {
        if variables.len() > MAX_TABLE_VARIABLES {
            return Err(TooManyVariables(variables.len()));
        }
        let values = (0..1 << variables.len()).map(value_in).collect();
        Ok(Function { variables, values })
    }

    /// The function of an expression. Its variables begin with those in `order`, and any others
    /// follow alphabetically.
    pub fn of(expr: &Expr, order: &[Arc<str>]) -> Result<Function, TooManyVariables> {
        let variables = expr.variables_after(order);
        let lowest_first = variables.iter().rev().cloned().collect();
        let table = Judge::new(lowest_first, &Budget::unlimited())
            .truth_table(expr)
            .ok_or(TooManyVariables(variables.len()))?;
        Function::new(variables, |row| value_in(&table, row).into())
    }

    /// Its variables, from the highest bit to the lowest.
    pub fn variables(&self) -> &[Arc<str>] {
        &self.variables
    }

    /// Its value in each row.
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// The numbers of the rows that have this value, counting up.
    pub fn rows_with(&self, value: Value) -> Vec<usize> {
        (0..self.values.len()).filter(|&row| self.values[row] == value).collect()
    }

    /// Is there a row that does not matter?
    pub fn has_dont_cares(&self) -> bool {
        self.values.contains(&Value::DontCare)
    }

    /// Each variable, and its value in this row.
    pub fn assignment(&self, row: usize) -> Vec<(Arc<str>, bool)> {
        let bits = (0..self.variables.len()).rev().map(|bit| row >> bit & 1 == 1);
        self.variables.iter().cloned().zip(bits).collect()
    }

    /// The sum of its minterms, or the product of its maxterms. Don't-cares are left out.
    pub fn canonical(&self, form: Form) -> Expr {
        // Thousands of terms share these.
        let both_ways = |name| [Expr::variable(name).negated(), Expr::variable(name)];
        let literals: Vec<[Expr; 2]> = self.variables.iter().rev().map(both_ways).collect();
        let term = |row: usize| {
            let ones = if form == Form::SumOfProducts { row } else { !row };
            let own = literals.iter().enumerate().rev().map(|(bit, both)| &both[ones >> bit & 1]);
            form.outer().dual().join(own)
        };
        let terms: Vec<Expr> = self.rows_with(form.covered_value()).into_iter().map(term).collect();
        form.outer().join(&terms)
    }

    /// A cover of its ones (for a sum of products) or of its zeros (for a product of sums) with as
    /// few literals as there can be. `None` if the budget is used up.
    pub fn minimal_cover(&self, form: Form, budget: &Budget) -> Option<Cover> {
        Selection::of(self, form, budget).map(|mut selection| selection.answers.swap_remove(0))
    }

    /// Compares `expr` with it, in the rows that matter.
    pub fn agreement(&self, expr: &Expr) -> Agreement {
        let other = match Function::of(expr, &self.variables) {
            Ok(other) if other.variables == self.variables => other,
            _ => {
                let mut all = expr.variables_after(&self.variables);
                return Agreement::Stranger(all.swap_remove(self.variables.len()));
            }
        };
        let differs = |(own, other): (&Value, &Value)| *own != Value::DontCare && own != other;
        let first = self.values.iter().zip(&other.values).position(differs);
        first.map_or(Agreement::Agrees, Agreement::DiffersIn)
    }

    /// Whether `expr`, which agrees with it, is minimal with the best use of the don't-cares.
    pub fn minimality(&self, expr: &Expr, budget: &Budget) -> Minimality {
        let forms = Form::of(expr).map_or(Form::BOTH.to_vec(), |form| vec![form]);
        let covers: Option<Vec<Cover>> =
            forms.into_iter().map(|form| self.minimal_cover(form, budget)).collect();
        let fewest = covers.iter().flatten().map(Cover::literals).min();
        match (fewest, covers) {
            (Some(fewest), _) if fewest < expr.literals() => Minimality::TooLong(fewest),
            _ if !is_tidy(expr) => Minimality::Untidy,
            (_, Some(covers)) if covers.iter().all(|cover| cover.is_proven) => Minimality::Minimal,
            _ => Minimality::Unproven,
        }
    }
}

impl Form {
    /// The value of the rows that the terms of this form stand for.
    pub fn covered_value(self) -> Value {
        (self.outer() == Op::Or).into()
    }
}
