//! Karnaugh maps: truth tables laid out so that neighbours differ in one variable.

mod loops;
mod svg;

use std::sync::Arc;

use crate::{Cover, Expr, Form, Function, Value};
pub(crate) use loops::{Loop, Span};

/// One grid has room for this many variables. Further ones choose among several grids.
const VARIABLES_IN_LAYER: usize = 4;
const MAX_VARIABLES: usize = 6;

/// A to H would look like variables, and numbers like those of the cells.
const GROUP_LETTERS: &str = "αβγδεζηθικλμνξπρστυφχψω";

/// The most characters in the names of one side that fit in a map's corner.
const ROOM_IN_CORNER: usize = 4;

/// Why a function has no map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoMap {
    /// It has no variables.
    #[error("There is no Karnaugh map, because a constant has no variables.")]
    Constant,
    /// It has this many variables.
    #[error(
        "There is no Karnaugh map for {0} variables. Beyond {MAX_VARIABLES}, a cell has more \
         neighbours than rows, columns and layers can put beside it, so groups can't be seen."
    )]
    TooManyVariables(usize),
}

/// A function's map, with a group for each term of a cover.
#[derive(Clone, Debug)]
pub struct KarnaughMap {
    /// A sum of products groups the ones, and a product of sums the zeros.
    pub form: Form,
    /// What chooses the row.
    pub rows: Side,
    /// What chooses the column.
    pub columns: Side,
    /// One grid for up to four variables, two for five, and four for six. Each is a neighbour of
    /// the next, and the last of the first.
    pub layers: Vec<Layer>,
    /// One for each term.
    pub groups: Vec<Group>,
    /// The terms joined.
    pub together: Expr,
}

/// The rows, the columns or the layers of a map.
#[derive(Clone, Debug)]
pub struct Side {
    /// The variables that choose among them.
    pub variables: Vec<Arc<str>>,
    /// The values of those in each, as binary digits.
    pub labels: Vec<String>,
}

/// One grid of a map.
#[derive(Clone, Debug)]
pub struct Layer {
    /// The variables that choose this layer, and their values in it.
    pub place: Vec<(Arc<str>, bool)>,
    /// By row and column.
    pub cells: Vec<Vec<Cell>>,
    pub(crate) loops: Vec<Loop>,
}

/// One row of the truth table.
#[derive(Clone, Debug)]
pub struct Cell {
    /// Its number.
    pub minterm: usize,
    /// The function's value.
    pub value: Value,
    /// The groups that it is in, by their places in [`KarnaughMap::groups`].
    pub groups: Vec<usize>,
}

/// The cells of one term.
#[derive(Clone, Debug)]
pub struct Group {
    /// A Greek letter.
    pub name: String,
    /// The product that is 1 in just these cells, or the sum that is 0 in them.
    pub term: Expr,
    /// Their numbers, counting up.
    pub minterms: Vec<usize>,
}

impl NoMap {
    /// Why `function` has no map, unless it has one.
    pub fn of(function: &Function) -> Option<NoMap> {
        match function.variables().len() {
            0 => Some(NoMap::Constant),
            1..=MAX_VARIABLES => None,
            count => Some(NoMap::TooManyVariables(count)),
        }
    }
}

impl KarnaughMap {
    /// The map of `function` with the groups of `cover`, which is one of its covers.
    pub fn of(function: &Function, cover: &Cover) -> Result<KarnaughMap, NoMap> {
        if let Some(reason) = NoMap::of(function) {
            return Err(reason);
        }
        let variables = function.variables();
        let (outer, inner) = variables.split_at(variables.len().saturating_sub(VARIABLES_IN_LAYER));
        let (down, across) = inner.split_at(inner.len() / 2);

        let cell = |minterm: usize| {
            let is_in = |group: &usize| cover.implicants[*group].covers(minterm);
            let groups = (0..cover.implicants.len()).filter(is_in).collect();
            Cell { minterm, value: function.values()[minterm], groups }
        };
        let depths = loops::depths(&cover.implicants);
        let layer = |layer: usize| {
            let first = layer << inner.len();
            let row = |row: usize| {
                gray_code(across).map(|column| cell(first | row << across.len() | column)).collect()
            };
            let cells: Vec<Vec<Cell>> = gray_code(down).map(row).collect();
            let place = function.assignment(first).into_iter().take(outer.len()).collect();
            Layer { place, loops: loops::around(&cells, &depths), cells }
        };
        let group = |(index, term): (usize, Expr)| Group {
            name: group_name(index),
            term,
            minterms: cover.implicants[index].rows(),
        };
        Ok(KarnaughMap {
            form: cover.form,
            rows: Side::of(down),
            columns: Side::of(across),
            layers: gray_code(outer).map(layer).collect(),
            groups: cover.terms(variables).into_iter().enumerate().map(group).collect(),
            together: cover.expr(variables),
        })
    }

    /// Are the variables' names short and plain enough to stand in the corner of a grid?
    pub fn has_names_in_corner(&self) -> bool {
        [&self.rows, &self.columns].iter().all(|side| {
            let names = side.variables.concat();
            names.len() <= ROOM_IN_CORNER && names.chars().all(|c| c.is_ascii_alphanumeric())
        })
    }

    /// A sentence that says which variables the rows and columns stand for.
    pub fn sides_in_words(&self) -> String {
        let columns = self.columns.variables.join(", ");
        match &self.rows.variables[..] {
            [] => format!("Columns: {columns}."),
            rows => format!("Rows: {}. Columns: {columns}.", rows.join(", ")),
        }
    }
}

impl Side {
    fn of(variables: &[Arc<str>]) -> Side {
        let digits = |number: usize| {
            (0..variables.len())
                .rev()
                .map(|bit| Value::from(number >> bit & 1 == 1).sign())
                .collect()
        };
        Side { variables: variables.to_vec(), labels: gray_code(variables).map(digits).collect() }
    }
}

impl Layer {
    /// Such as `A = 0, B = 1`. It is empty if this is the only layer.
    pub fn title(&self) -> String {
        let equation = |(name, value): &(Arc<str>, bool)| {
            let digit = u8::from(*value);
            let is_word = name.chars().all(|c| c.is_alphanumeric() || "_{}".contains(c));
            if is_word { format!("{name} = {digit}") } else { format!("({name}) = {digit}") }
        };
        self.place.iter().map(equation).collect::<Vec<_>>().join(", ")
    }
}

impl Value {
    /// As it stands in a table: 0, 1 or x.
    pub fn sign(self) -> char {
        match self {
            Value::Zero => '0',
            Value::One => '1',
            Value::DontCare => 'x',
        }
    }
}

/// All values of `variables`, in an order in which each differs from the next in one bit.
fn gray_code(variables: &[Arc<str>]) -> impl Iterator<Item = usize> {
    (0..1 << variables.len()).map(|number| number ^ number >> 1)
}

/// A map can have 32 groups, so the letters come round again with a number.
fn group_name(index: usize) -> String {
    let letters: Vec<char> = GROUP_LETTERS.chars().collect();
    let letter = letters[index % letters.len()];
    match index / letters.len() {
        0 => letter.into(),
        round => format!("{letter}{}", round + 1),
    }
}
