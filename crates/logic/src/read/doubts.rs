//! Where a line can be read in two ways, it is read as a step. If that step is right, no harm is
//! done. If not, the student may have meant the other thing, and is told so in place of a verdict.

use std::fmt;

use super::tokens::{Spelled, Token};
use super::words::{Vocabulary, is_long, is_plain};
use crate::Law;

/// Why a line may mean something else than the step that it was read as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// It may begin another problem.
    NewProblem,
    /// It may be a part of a product that runs over two lines.
    RestOfProduct,
    /// This bracket was read as a factor, and may be a label.
    Label(String),
    /// From this word on, the line was read as an expression, and may be a remark.
    Remark(String),
    /// This was read as a variable or a constant, and may stand for the function of that name.
    FunctionName(String),
    /// It was read as the complement of the function of this name, and may be another function.
    Complement(String),
    /// The derivation is right if a `=` within a line is an equivalence.
    Equivalence,
    /// The line before may be misread.
    LineBefore,
}

impl Doubt {
    /// Is it about the expression itself, and not only about its tie to the one before?
    pub(crate) fn spoils_next_step(&self) -> bool {
        matches!(self, Doubt::RestOfProduct | Doubt::Label(_) | Doubt::Remark(_))
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Doubt::NewProblem => write!(
                f,
                "this may be a wrong step or a new problem; put = before a step, or a label such as (b) before a new problem"
            ),
            Doubt::RestOfProduct => write!(
                f,
                "this may be a wrong step or half of a product on two lines; put = before a step, or * before further factors"
            ),
            Doubt::Label(label) => write!(
                f,
                "{label} may be a label or a factor; write a label as b), and a factor without brackets"
            ),
            Doubt::Remark(bar) if bar.starts_with('|') => write!(
                f,
                "{bar} may be an OR or begin a remark; write OR in one way only, and put -- before a remark"
            ),
            Doubt::Remark(word) => write!(
                f,
                "{word:.20} may begin a factor or a remark; put * before a factor, and -- before a remark"
            ),
            Doubt::FunctionName(name) => write!(
                f,
                "{name:.20} may be a variable or a function's name; write the function out, or rename one of the two"
            ),
            Doubt::Complement(name) => write!(
                f,
                "this may be a wrong complement of the {name:.20} above, or another function; put a complement right under its function, or choose another name"
            ),
            Doubt::LineBefore => write!(f, "the line before is unclear; mend that first"),
            Doubt::Equivalence => write!(
                f,
                "the = within a line may be a step or an equivalence; give a step a line of its own, or put an equivalence in brackets"
            ),
        }
    }
}

/// The `(a)` of `(a)x + y`, which has no space to make it a label.
pub fn possible_label(line: &[Spelled]) -> Option<Doubt> {
    let [open, letter, close, next, ..] = line else { return None };
    let is_small_letter = letter.text.len() == 1 && letter.text.starts_with(char::is_lowercase);
    (open.text == "(" && is_small_letter && close.text == ")" && next.token.starts_operand())
        .then(|| Doubt::Label(format!("({})", letter.text)))
}

/// A word in a step that is made of new variables, and stands where a remark would.
pub fn possible_remark(step: &[Spelled], above: &Vocabulary) -> Option<Doubt> {
    let is_strange = |word: &Spelled| {
        let fewest_new = if is_long(word.text) { 2 } else { 1 };
        word.token == Token::Word
            && word.text.chars().count() > 1
            && above.count_new_letters(word.text) >= fewest_new
    };
    let follows_a_gap = |index: usize| {
        let is_bracketed = index > 0 && step[index - 1].token == Token::Open;
        let start = index - usize::from(is_bracketed);
        start > 0
            && step[start - 1].token.ends_operand()
            && (step[start].stands_apart_from(&step[start - 1])
                || (is_bracketed && step[index].text.contains(char::is_numeric)))
    };
    let is_no_product = |word: &Spelled| is_long(word.text) && !is_plain(word.text);
    let (_, word) = step.iter().enumerate().find(|&(index, word)| {
        is_strange(word)
            && (follows_a_gap(index) || is_no_product(word) || Law::meant_by(word.text).is_some())
    })?;
    Some(Doubt::Remark(word.text.into()))
}
