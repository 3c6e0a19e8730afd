//! `gifcast logic simplify`.

use std::io::{self, Write};

use anyhow::{Result, bail};
use clap::Args;
use gifcast_logic::{Answer, NAMES_ARE_WORDS, Notation, Options, read_questions, simplify};
use serde_json::{Value, json};

use super::wording::{self, rows};
use super::{FORMS, Style, tell_error, tell_reading, text_or_file};
use crate::exit::Told;

/// Marks under a longer line would not stay under it when the terminal wraps.
const MAX_MARKED_LINE: usize = 100;

const EXAMPLES: &str = "Examples:
  gifcast logic simplify --basic 'a OR ~a & b'
  gifcast logic simplify --form pos --notation c 'a xor b'";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Simplify {
    /// An expression, or a file with one on each line [default: standard input]
    #[arg(value_name = "EXPR")]
    input: Option<String>,
    /// Spell out absorption, combining and consensus in basic laws
    #[arg(long)]
    basic: bool,
    /// Give a sum of products or a product of sums, even if that is longer
    #[arg(long, ignore_case = true, value_parser = FORMS.words())]
    form: Option<String>,
    /// Print JSON, one line for each expression
    #[arg(long)]
    json: bool,
}

impl Simplify {
    pub(super) fn run(&self, style: &Style, output: &mut impl Write) -> Result<()> {
        let text = text_or_file(self.input.as_deref())?;
        let form = self.form.as_deref().and_then(|word| FORMS.called(word));
        let options = Options { basic: self.basic, form };
        let mut is_all_read = true;
        let mut gap = "";
        for question in read_questions(&text, style.names()) {
            let Ok(question) = question.inspect_err(tell_error) else {
                is_all_read = false;
                continue;
            };
            tell_reading(&question);
            let answer = simplify(&question.expr, options)?;
            let notation = style.notation_or(&question.notation);
            if self.json {
                let name = question.name.as_deref();
                writeln!(output, "{}", derivation_as_json(&answer, name, &notation))?;
            } else {
                write!(output, "{gap}")?;
                derivation(&answer, &notation, output)?;
                gap = "\n";
            }
            output.flush()?;
        }
        if !is_all_read {
            bail!(Told(2));
        }
        Ok(())
    }
}

/// `gifcast logic check` can read this.
fn derivation(answer: &Answer, notation: &Notation, output: &mut impl Write) -> io::Result<()> {
    let mut was_marked = false;
    for row in rows(answer, notation) {
        let text = row.text();
        match &row.step {
            None => writeln!(output, "  {text}")?,
            Some((law, _)) if was_marked => writeln!(output, "= {text}    -- {}", law.name())?,
            Some((law, change)) => {
                writeln!(output, "= {text}    -- {}: {}", law.name(), change.in_words())?
            }
        }
        was_marked = text.chars().count() <= MAX_MARKED_LINE
            && row.pieces.iter().any(|piece| piece.is_marked);
        if was_marked {
            let marks = row.pieces.iter().map(|piece| {
                if piece.is_marked { "^" } else { " " }.repeat(piece.text.chars().count())
            });
            writeln!(output, "  {}", marks.collect::<String>().trim_end())?;
        }
    }
    let has_words = answer
        .question
        .variables()
        .iter()
        .any(|name| name.matches(char::is_alphabetic).count() > 1);
    let reading = if has_words { format!("; {NAMES_ARE_WORDS}") } else { String::new() };
    writeln!(output, "-- {}{reading}", wording::summary(answer))
}

fn derivation_as_json(answer: &Answer, name: Option<&str>, notation: &Notation) -> Value {
    let steps = rows(answer, notation).filter_map(|row| {
        let (law, change) = row.step.as_ref()?;
        Some(json!({ "law": law.name(), "expression": row.text(), "from": change.from, "to": change.to }))
    });
    json!({
        "name": name,
        "input": notation.print(&answer.question),
        "result": notation.print(answer.result()),
        "literals": answer.result().literals(),
        "minimal": answer.is_minimal,
        "steps": steps.collect::<Value>(),
    })
}
