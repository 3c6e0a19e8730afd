//! Functions that are given by their rows: as [`lists`] of minterms, or as truth [`tables`].

mod cells;
mod columns;
mod header;
pub mod list_questions;
pub mod list_token;
mod lists;
pub mod tables;

use std::sync::Arc;

use super::tokens::can_spell_keyword;
use super::words::is_long;
use super::{Question, Reading};
use crate::{Form, Function, Notation};

impl Question {
    pub(super) fn of_rows(
        line: usize,
        name: Option<String>,
        function: Function,
        listed_as: Form,
        reading: Reading,
    ) -> Question {
        Question {
            line,
            name,
            expr: function.canonical(listed_as),
            variables: function.variables().to_vec(),
            notation: notation_for(function.variables()),
            rows: Some(function),
            listed_as,
            reading,
        }
    }
}

/// Algebra, with letters side by side wherever they read back as a product.
fn notation_for(variables: &[Arc<str>]) -> Notation {
    let has_letter = |letter: char| {
        variables.iter().any(|name| name.eq_ignore_ascii_case(letter.encode_utf8(&mut [0; 4])))
    };
    let are_letters = variables.iter().all(|name| !is_long(name) && !name.starts_with('_'));
    let mut notation = Notation::named("algebra");
    if are_letters && variables.is_sorted() && !can_spell_keyword(has_letter) {
        notation.and.clear();
    }
    notation
}
