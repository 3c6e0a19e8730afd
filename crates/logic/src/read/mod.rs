//! Reads expressions and derivations as people write and paste them.
//!
//! A text is cut into [`lines`]. Without their [`labels`] and [`remarks`], these join into
//! [`chains`] of expressions with a `=` between them. Chains are taken as [`questions`], or are
//! grouped into [`derivations`]. Only then are the [`expressions`] parsed, because all that belong
//! together share one notation.

mod chains;
mod conditions;
mod derivations;
mod doubts;
mod error;
mod expressions;
mod function_name;
mod labels;
mod lines;
mod order;
mod parse;
mod part;
mod questions;
mod remarks;
mod rows;
mod spelling;
mod tokens;
mod unknown;
mod words;

pub(crate) use conditions::comparisons::opposite;
pub use derivations::{Derivation, Line, read_derivations};
pub use doubts::Doubt;
use error::Mistake;
pub use error::ReadError;
pub use lines::NAMES_ARE_WORDS;
pub use order::OrderError;
pub use questions::{Question, Reading, read, read_question, read_questions};
pub(crate) use tokens::STEP_SIGNS;
pub use words::{CHOOSE_NAMES, Names};

// Homework is sorted by what its lines look like, before they are read.
pub(crate) use {
    function_name::Head,
    labels::{Label, LabelKind, is_field},
    lines::body_and_comment,
    rows::list_token::is_list,
    tokens::{Spelled, Token, tokens},
    words::{has_both_cases, is_long, is_plain, letters},
};
