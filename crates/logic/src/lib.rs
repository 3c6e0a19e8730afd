//! A tutor for Boolean algebra: it [`simplify`]s with a named law for each step, [`check`]s a
//! student's own steps, and draws a [`KarnaughMap`].
//!
//! ```
//! use gifcast_logic::{Law, Options, read, simplify};
//!
//! let (question, notation) = read("(x OR y) & (x OR ~y)", None)?;
//! let answer = simplify(&question, Options::default())?;
//! assert_eq!(notation.print(answer.result()), "x");
//! assert_eq!(answer.steps[0].0, Law::Combining);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
mod check;
mod derive;
mod expr;
mod form;
mod function;
mod gates;
mod homework;
pub mod latex;
mod law;
mod map;
mod marks;
mod meaning;
mod minimality;
mod minimum;
mod notation;
mod plain;
mod practice;
mod read;
mod recognize;
mod shorter;
mod slips;
mod solve;

pub use budget::Budget;
pub use check::{Checked, CheckedStep, Judgement, check, check_within};
pub use derive::{Answer, Options, SimplifyError, simplify, simplify_within};
pub use expr::Expr;
pub use form::Form;
pub use function::{Agreement, Function, TooManyVariables, Value};
pub use gates::Gate;
pub use homework::{Finding, Lapse, Mark, Problem, Query, Rigour, Shape, Sheet, SheetError, Work};
pub use law::Law;
pub use map::{Cell, Group, KarnaughMap, Layer, NoMap, Side};
pub use minimality::Minimality;
pub use minimum::implicant::{Cover, Implicant};
pub use minimum::selection::{MAX_ANSWERS, Others, Selection};
pub use notation::{Notation, Piece};
pub use practice::{Difficulty, MAX_QUESTIONS, practice_questions};
pub use read::{
    CHOOSE_NAMES, Derivation, Doubt, Line, NAMES_ARE_WORDS, Names, OrderError, Question, ReadError,
    Reading, read, read_derivations, read_question, read_questions,
};
pub use slips::{Mistake, Slip};
pub use solve::{Method, Request, Solution, SolveError, Target, solve};
