//! Works out the page's answers.

use gifcast_logic::{Budget, Law, Question, SolveError, read_questions, solve};

use super::fields::Fields;
use super::reply::{Part, Section, TruthTable};
use super::{MAX_LINES, MAX_QUESTION, checking};
use crate::logic::maps::{self, Maps};
use crate::logic::{latex, solution, wording};

/// What is shown of an answer is short.
const MAX_STEPS: usize = 300;
const MAX_TABLE_VARIABLES: usize = 8;
const MAX_TABLES: usize = 10;

pub type Parts = Result<Vec<Part>, SolveError>;

pub fn all(fields: &Fields, budget: &Budget) -> Vec<Section> {
    let text = fields.get("q");
    if !fields.has("q") {
        return Vec::new();
    }
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    if fields.length() > MAX_QUESTION || lines.count() > MAX_LINES {
        let message = format!(
            "This page takes {MAX_QUESTION} bytes in {MAX_LINES} lines. The command `gifcast logic` takes more."
        );
        return vec![Part::refusal(message).into()];
    }
    if fields.get("task") == "check" {
        return checking::all(fields, budget);
    }

    let questions = read_questions(text, fields.names());
    let wants_tables = fields.get("task") == "table";
    if wants_tables && questions.len() > MAX_TABLES {
        let message = format!(
            "This page draws {MAX_TABLES} tables at a time. The command `gifcast logic table` draws more."
        );
        return vec![Part::refusal(message).into()];
    }
    let answer = |question: Question| {
        let ordered = match fields.has("order") {
            true => question.in_order(fields.get("order")),
            false => Ok(question),
        };
        let question = match ordered {
            Ok(question) => question,
            Err(error) => return Part::refusal(error.to_string()).into(),
        };
        let task = if wants_tables { tabulated } else { simplified };
        let line = format!("Line {}", question.line);
        let heading = question.name.clone().unwrap_or(line);
        let mut section = section(heading, task(fields, &question, budget));
        section.parts.splice(0..0, wording::reading(&question).map(Part::refusal));
        section
    };
    questions.into_iter().map(|read| read.map_or_else(Section::from, answer)).collect()
}

pub fn section(heading: String, parts: Parts) -> Section {
    Section { heading, parts: parts.unwrap_or_else(|error| vec![error.into()]) }
}

pub fn source(fields: &Fields, latex: impl FnOnce() -> String) -> Option<Part> {
    fields.wants_latex().then(|| Part::Latex(latex()))
}

fn simplified(fields: &Fields, question: &Question, budget: &Budget) -> Parts {
    let notation = fields.notation_or(&question.notation);
    let solution = solve(question, fields.request(), budget)?;
    let answer = &solution.answer;
    let expression = notation.print(answer.result());
    let mut parts = vec![Part::Result { expression, summary: solution::summary(&solution) }];
    if answer.steps.len() >= MAX_STEPS {
        parts.push(Part::refusal(
            "It comes after more steps than this page shows. The command `gifcast logic simplify` lists them.",
        ));
        return Ok(parts);
    }
    parts.extend(source(fields, || latex::solution(question, &solution)));
    if let Some(selection) = &solution.selection {
        parts
            .extend(solution::way(question, selection, &notation).into_iter().map(Part::Paragraph));
    }
    if !answer.steps.is_empty() {
        parts.push(Part::Derivation(wording::rows(answer, &notation).collect()));
    }
    parts
        .extend(solution::remarks(question, &solution, &notation).into_iter().map(Part::Paragraph));
    if !answer.steps.is_empty() {
        let is_used = |law: &Law| answer.steps.iter().any(|(used, _)| used == law);
        parts.push(Part::Laws(Law::all().filter(is_used).collect()));
    }
    Ok(parts)
}

fn tabulated(fields: &Fields, question: &Question, budget: &Budget) -> Parts {
    let function = question.function().ok();
    let Some(function) = function.filter(|all| all.variables().len() <= MAX_TABLE_VARIABLES) else {
        return Ok(vec![Part::refusal(format!(
            "This page shows tables of up to {} rows, and maps of up to six variables. The command `gifcast logic table` shows longer tables.",
            1 << MAX_TABLE_VARIABLES
        ))]);
    };
    let form = fields.form();
    let maps = Maps::of(&function, form.unwrap_or(question.listed_as), budget)?;
    let mut parts = Vec::from_iter(source(fields, || latex::table(question, &function, &maps)));
    let maps = match maps {
        Ok(Maps { chosen, other }) if form.is_none() => vec![chosen, other],
        Ok(Maps { chosen, .. }) => vec![chosen],
        Err(reason) => {
            parts.push(Part::refusal(reason.to_string()));
            Vec::new()
        }
    };
    let table = TruthTable { function, heading: maps::heading(question).into() };
    let notation = Box::new(fields.notation_or(&question.notation));
    parts.push(Part::Drawings { maps, table, notation });
    Ok(parts)
}
