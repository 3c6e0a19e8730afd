//! A tutor for Boolean algebra: it [`simplify`]s with a named law for each step, [`check`]s a
//! student's own steps, and draws a [`Table`].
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

mod check;
mod derive;
mod expr;
mod law;
mod marks;
mod meaning;
mod minimum;
mod notation;
mod read;
mod recognize;
mod table;

pub use check::{Checked, CheckedStep, Judgement, check};
pub use derive::{Answer, Form, Options, SimplifyError, simplify};
pub use expr::Expr;
pub use law::Law;
pub use notation::{Notation, Piece};
pub use read::{
    Line, NAMES_ARE_WORDS, Names, ReadError, read, read_derivation, read_derivations, read_lines,
};
pub use table::{KarnaughMap, Table, TableError};
