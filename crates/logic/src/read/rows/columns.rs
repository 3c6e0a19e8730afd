//! From the values in a truth table to its functions. Rows may come in any order, and may be
//! repeated if they agree. A don't-care among the inputs stands for both values.

use std::ops::Range;
use std::sync::Arc;

use crate::meaning::MAX_TABLE_VARIABLES;
use crate::read::Mistake;
use crate::{Function, Value};

/// A message lists no more missing rows than this.
const MAX_NAMED_ROWS: usize = 8;

/// These bound the work, even if every row stands for thousands.
const MAX_COLUMNS: usize = 100;
const MAX_ROWS: usize = 10_000;

pub struct Row {
    pub line: usize,
    pub place: Range<usize>,
    pub values: Vec<Value>,
}

pub struct Columns {
    pub rows: Vec<Row>,
    pub width: usize,
}

/// Two rows give different outputs for the same inputs.
struct Clash<'a> {
    number: usize,
    rows: [&'a Row; 2],
}

impl Row {
    /// The numbers of the rows that it stands for, if this many columns are inputs.
    fn numbers(&self, inputs: usize) -> Vec<usize> {
        self.values[..inputs].iter().fold(vec![0], |numbers, value| {
            let bits: &[usize] = match value {
                Value::Zero => &[0],
                Value::One => &[1],
                Value::DontCare => &[0, 1],
            };
            numbers.iter().flat_map(|number| bits.iter().map(move |bit| 2 * number + bit)).collect()
        })
    }
}

impl Columns {
    /// The inputs are the first columns that settle all the others.
    pub fn guess_inputs(&self) -> usize {
        let most = (self.width - 1).min(MAX_TABLE_VARIABLES + 1);
        (1..most).find(|&inputs| self.by_number(inputs).is_ok()).unwrap_or(most)
    }

    fn by_number(&self, inputs: usize) -> Result<Vec<Option<&Row>>, Clash<'_>> {
        let mut found: Vec<Option<&Row>> = vec![None; 1 << inputs];
        for row in self.rows.iter().take(MAX_ROWS) {
            for number in row.numbers(inputs) {
                let first = *found[number].get_or_insert(row);
                if first.values[inputs..] != row.values[inputs..] {
                    return Err(Clash { number, rows: [first, row] });
                }
            }
        }
        Ok(found)
    }

    /// One for each column after those of `variables`. `top` is the table's first line.
    pub fn functions(
        &self,
        variables: &[Arc<str>],
        top: &Range<usize>,
    ) -> Result<Vec<Function>, Mistake> {
        let inputs = variables.len();
        let too_large = || Mistake {
            place: top.clone(),
            message: format!(
                "a truth table has at most {MAX_TABLE_VARIABLES} inputs, {MAX_COLUMNS} columns and {MAX_ROWS} rows; take this one apart"
            ),
        };
        if inputs > MAX_TABLE_VARIABLES || self.width > MAX_COLUMNS || self.rows.len() > MAX_ROWS {
            return Err(too_large());
        }
        let names = variables.join(" ");
        let found = self.by_number(inputs).map_err(|Clash { number, rows: [first, second] }| Mistake {
            place: second.place.clone(),
            message: format!(
                "line {} gives another output for {names} = {number:0inputs$b}; keep only one of the two",
                first.line
            ),
        })?;
        let Some(rows) = found.iter().copied().collect::<Option<Vec<&Row>>>() else {
            let missing = (0..found.len()).filter(|&number| found[number].is_none());
            let mut missing: Vec<String> =
                missing.map(|number| format!("{number:0inputs$b}")).collect();
            if missing.len() > MAX_NAMED_ROWS {
                let more = missing.drain(MAX_NAMED_ROWS..).count();
                missing.push(format!("and {more} more"));
            }
            let message = format!(
                "this table has no row for {names} = {}; add what is missing, with x as the output where it doesn't matter",
                missing.join(", ")
            );
            return Err(Mistake { place: top.clone(), message });
        };
        let function = |column: usize| {
            Function::new(variables.to_vec(), |number| rows[number].values[column])
                .map_err(|_| too_large())
        };
        (inputs..self.width).map(function).collect()
    }
}
