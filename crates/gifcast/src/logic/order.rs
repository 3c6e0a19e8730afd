//! `--order`, for the tasks that take questions.

use clap::Args;
use gifcast_logic::{Question, read_questions};

use super::{Style, tell_error, tell_reading};
use crate::exit::say;

#[derive(Args)]
pub struct Order {
    /// The variables from the highest bit to the lowest, such as C,B,A [default: as in F(C, B, A) =, or alphabetical]
    #[arg(long, value_name = "VARIABLES")]
    order: Option<String>,
}

impl Order {
    /// Each question in `text`, or `None` for one whose mistake has been told.
    pub(super) fn questions(
        &self,
        text: &str,
        style: &Style,
    ) -> impl Iterator<Item = Option<Question>> {
        read_questions(text, style.names()).into_iter().map(|read| {
            let question = self.applied_to(read.inspect_err(tell_error).ok()?)?;
            tell_reading(&question);
            Some(question)
        })
    }

    fn applied_to(&self, question: Question) -> Option<Question> {
        let Some(order) = &self.order else { return Some(question) };
        let line = question.line;
        let ordered = question.in_order(order);
        ordered.inspect_err(|error| say(format_args!("error: line {line}: {error}"))).ok()
    }
}
