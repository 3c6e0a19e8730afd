//! What the page can show in answer to a problem.

use gifcast_logic::{Function, KarnaughMap, Law, Notation, ReadError, SimplifyError, SolveError};

use crate::logic::solution::Paragraph;
use crate::logic::wording::Row;

/// The answer to one of the problems in the box.
pub struct Section {
    /// Shown if there are several.
    pub heading: String,
    pub parts: Vec<Part>,
}

pub enum Part {
    /// The answer itself, which comes first so that a phone shows it.
    Result {
        expression: String,
        summary: String,
    },
    /// Sentences in a box, and its CSS class.
    Verdict(Vec<String>, &'static str),
    Unreadable(ReadError),
    Paragraph(Paragraph),
    Derivation(Vec<Row>),
    /// A reminder of the laws that a derivation names.
    Laws(Vec<Law>),
    Marks(Vec<Mark>),
    Drawings {
        maps: Vec<KarnaughMap>,
        table: TruthTable,
        notation: Box<Notation>,
    },
    Latex(String),
}

/// A student's expression, and what there is to say about it.
pub struct Mark {
    pub expression: String,
    pub judgement: String,
    pub class: &'static str,
}

pub struct TruthTable {
    pub function: Function,
    pub heading: String,
}

impl Part {
    pub fn refusal(message: impl Into<String>) -> Part {
        Part::Verdict(vec![message.into()], "nearly")
    }
}

impl From<SimplifyError> for Part {
    fn from(error: SimplifyError) -> Part {
        match error {
            SimplifyError::OverBudget => Part::refusal(
                "This takes more work than this page does. The command `gifcast logic` does more.",
            ),
            other => Part::refusal(other.to_string()),
        }
    }
}

impl From<SolveError> for Part {
    fn from(error: SolveError) -> Part {
        match error {
            SolveError::Simplify(error) => error.into(),
            other => Part::refusal(other.to_string()),
        }
    }
}

impl From<Part> for Section {
    fn from(part: Part) -> Section {
        Section { heading: String::new(), parts: vec![part] }
    }
}

impl From<ReadError> for Section {
    fn from(error: ReadError) -> Section {
        Section { heading: format!("Line {}", error.line), parts: vec![Part::Unreadable(error)] }
    }
}
