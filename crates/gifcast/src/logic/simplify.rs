//! `gifcast logic simplify`.

use std::io::{self, Write};

use anyhow::{Result, bail};
use clap::Args;
use gifcast_logic::{
    Answer, Budget, Form, Implicant, NAMES_ARE_WORDS, Notation, Others, Question, Request,
    Selection, Solution, SolveError, Value as Row, solve,
};
use serde_json::{Value, json};

use super::order::Order;
use super::solution::{self, Paragraph};
use super::wording::{padded, rows};
use super::{METHODS, Style, TARGETS, text_or_file};
use crate::exit::{Told, say};

/// Marks under a longer line would not stay under it when the terminal wraps.
const MAX_MARKED_LINE: usize = 100;

const EXAMPLES: &str = "Examples:
  gifcast logic simplify --basic 'a OR ~a & b'
  gifcast logic simplify 'F(A,B,C) = m(1,2,3,6) + d(4,5)'
  gifcast logic simplify --form nand 'AB + AC + BC'
  gifcast logic simplify '!(x < 3 || done) && x >= 3'";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Simplify {
    /// An expression, a list of minterms, or a file of them or with a truth table [default: standard input]
    #[arg(value_name = "EXPR")]
    input: Option<String>,
    /// Spell out absorption, consensus and the other derived laws in basic ones
    #[arg(long)]
    basic: bool,
    /// Give a sum of products, a product of sums, or two levels of one gate, even if that is longer
    #[arg(long, ignore_case = true, value_parser = TARGETS.words())]
    form: Option<String>,
    /// Go by the laws, or by prime implicants [default: laws for an expression, primes for a list or a table]
    #[arg(long, value_name = "METHOD", ignore_case = true, value_parser = METHODS.words())]
    by: Option<String>,
    #[command(flatten)]
    order: Order,
    /// Print JSON, one line for each question
    #[arg(long)]
    json: bool,
}

impl Simplify {
    pub(super) fn run(&self, style: &Style, output: &mut impl Write) -> Result<()> {
        let text = text_or_file(self.input.as_deref())?;
        let mut is_all_answered = true;
        let mut gap = "";
        for question in self.order.questions(&text, style) {
            let solution = question.as_ref().map(|question| self.solve(question)).transpose()?;
            let (Some(question), Some(Some(solution))) = (question, solution) else {
                is_all_answered = false;
                continue;
            };
            let notation = style.notation_or(&question.notation);
            if self.json {
                writeln!(output, "{}", as_json(&question, &solution, &notation))?;
            } else if style.is_latex() {
                write!(output, "{}", super::latex::solution(&question, &solution))?;
            } else {
                write!(output, "{gap}")?;
                write_solution(&question, &solution, &notation, output)?;
                gap = "\n";
            }
            output.flush()?;
        }
        if !is_all_answered {
            bail!(Told(2));
        }
        Ok(())
    }

    /// `None` if the options don't suit this question, which has been told.
    fn solve(&self, question: &Question) -> Result<Option<Solution>> {
        let request = Request {
            target: self.form.as_deref().and_then(|word| TARGETS.called(word)),
            method: self.by.as_deref().and_then(|word| METHODS.called(word)),
            basic: self.basic,
        };
        match solve(question, request, &Budget::unlimited()) {
            Ok(solution) => Ok(Some(solution)),
            Err(SolveError::Simplify(error)) => Err(error.into()),
            Err(error) => {
                say(format_args!("error: line {}: {error}", question.line));
                Ok(None)
            }
        }
    }
}

/// All but the expressions is in comments, so `gifcast logic check` can read this.
fn write_solution(
    question: &Question,
    solution: &Solution,
    notation: &Notation,
    output: &mut impl Write,
) -> io::Result<()> {
    let mut name = String::new();
    if let Some(selection) = &solution.selection {
        for paragraph in solution::way(question, selection, notation) {
            write_comment(&paragraph, output)?;
            writeln!(output, "--")?;
        }
        if question.expr.atoms().is_empty() && !question.variables.is_empty() {
            name = format!("{} = ", solution::head(question));
        }
    }
    write_steps(&name, &solution.answer, notation, output)?;
    for paragraph in solution::remarks(question, solution, notation) {
        write_comment(&paragraph, output)?;
    }
    let is_word = |name: &str| name.matches(char::is_alphabetic).count() > 1;
    let has_words = question.variables.iter().any(|name| is_word(name));
    let needs_telling = has_words && solution.answer.question.atoms().is_empty();
    let reading = if needs_telling { format!("; {NAMES_ARE_WORDS}") } else { String::new() };
    writeln!(output, "-- {}{reading}", solution::summary(solution))
}

fn write_comment(
    Paragraph { sentence, table }: &Paragraph,
    output: &mut impl Write,
) -> io::Result<()> {
    writeln!(output, "-- {sentence}")?;
    let width = |column: usize| {
        let cells = table.iter().filter(|row| column + 1 < row.len());
        cells.map(|row| row[column].chars().count()).max().unwrap_or(0)
    };
    for row in table {
        let cell = |(column, cell): (usize, &String)| format!("   {}", padded(cell, width(column)));
        writeln!(output, "--{}", row.iter().enumerate().map(cell).collect::<String>().trim_end())?;
    }
    Ok(())
}

/// `name` stands before the first line.
fn write_steps(
    name: &str,
    answer: &Answer,
    notation: &Notation,
    output: &mut impl Write,
) -> io::Result<()> {
    let mut was_marked = false;
    for row in rows(answer, notation) {
        let text = row.text();
        match &row.step {
            None => writeln!(output, "  {name}{text}")?,
            Some((law, _)) if was_marked => writeln!(output, "= {text}    -- {}", law.name())?,
            Some((law, change)) => {
                writeln!(output, "= {text}    -- {}: {}", law.name(), change.in_words())?
            }
        }
        let indent = if row.step.is_none() { name.chars().count() } else { 0 };
        was_marked = indent + text.chars().count() <= MAX_MARKED_LINE
            && row.pieces.iter().any(|piece| piece.is_marked);
        if was_marked {
            let marks = row.pieces.iter().map(|piece| {
                if piece.is_marked { "^" } else { " " }.repeat(piece.text.chars().count())
            });
            writeln!(output, "  {:indent$}{}", "", marks.collect::<String>().trim_end())?;
        }
    }
    Ok(())
}

fn as_json(question: &Question, solution: &Solution, notation: &Notation) -> Value {
    let answer = &solution.answer;
    let steps = rows(answer, notation).filter_map(|row| {
        let (law, change) = row.step.as_ref()?;
        Some(json!({ "law": law.name(), "expression": row.text(), "from": change.from, "to": change.to }))
    });
    let mut json = json!({
        "name": question.name,
        "input": notation.print(&question.expr),
        "result": notation.print(answer.result()),
        "literals": answer.result().literals(),
        "minimal": answer.is_minimal,
        "shorter": answer.shorter.as_ref().map(|shorter| notation.print(shorter)),
        "steps": steps.collect::<Value>(),
    });
    if let Some(selection) = &solution.selection {
        if question.rows.is_some() {
            json["input"] = solution::as_list(question, selection).into();
        }
        json["primes"] = selection_as_json(selection, notation);
    }
    if let Some(gate) = solution.gate {
        json["gates"] = gate.print(answer.result(), notation).into();
    }
    let atoms = question.expr.atoms();
    if !atoms.is_empty() {
        json["atoms"] = atoms.iter().map(|atom| &**atom).collect();
    }
    json
}

fn selection_as_json(selection: &Selection, notation: &Notation) -> Value {
    let Selection { function, form, .. } = selection;
    let variables = function.variables();
    let term = |prime: &Implicant| notation.print(&prime.term(*form, variables));
    let implicant = |prime: &Implicant| {
        let (dont_cares, covers): (Vec<_>, Vec<_>) =
            prime.rows().into_iter().partition(|&row| function.values()[row] == Row::DontCare);
        let essential = selection.essentials.iter().find(|(essential, _)| essential == prime);
        json!({
            "term": term(prime),
            "pattern": prime.pattern(),
            "covers": covers,
            "dont_cares": dont_cares,
            "essential_for": essential.map_or(&[][..], |(_, rows)| rows),
        })
    };
    let rest = selection.rest.iter().map(|(row, primes)| {
        json!({ "row": row, "choices": primes.iter().map(term).collect::<Value>() })
    });
    let answers = selection.answers.iter().map(|cover| notation.print(&cover.expr(variables)));
    json!({
        "form": if *form == Form::SumOfProducts { "sop" } else { "pos" },
        "variables": variables.iter().map(|name| &**name).collect::<Value>(),
        "rows": function.rows_with(form.covered_value()),
        "dont_cares": function.rows_with(Row::DontCare),
        "implicants": selection.primes.iter().map(implicant).collect::<Value>(),
        "rest": rest.collect::<Value>(),
        "answers": answers.collect::<Value>(),
        "all_answers": selection.others == Others::None,
    })
}
