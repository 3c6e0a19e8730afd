//! The questions that homework is marked against.

use std::collections::HashSet;

use super::drafts::{Draft, drafts};
use super::{MAX_BYTES, Shape, markup, numbering};
use crate::read::{has_both_cases, letters};
use crate::{
    Budget, Form, Function, Minimality, Names, Question, ReadError, Reading, read_derivations,
    read_question,
};

const MAX_PROBLEMS: usize = 200;
const MAX_POINTS: f64 = 1000.0;

/// The most work on the minima of one sheet.
const MAX_WORK: u64 = 20_000_000_000;

/// A sheet of questions.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Its first line, unless that is a question.
    pub title: Option<String>,
    /// At least one.
    pub problems: Vec<Problem>,
    /// The variables of all, in small letters.
    variables: HashSet<String>,
    /// Without their labels. Many write their answers into a copy of the sheet.
    pub(super) lines: HashSet<String>,
}

/// A question, and what the sheet says about it.
#[derive(Clone, Debug)]
pub struct Problem {
    /// Such as `2b`. Without labels, problems count from 1.
    pub label: String,
    /// The question as it is written.
    pub text: String,
    /// The question as it is read.
    pub question: Question,
    /// The form that the answer must have.
    pub shape: Option<Shape>,
    /// What it is worth.
    pub points: f64,
    /// The question is its own answer.
    pub is_solved_already: bool,
    /// The question is an equation, whose right side is the answer.
    pub(super) is_proof: bool,
    pub(super) function: Function,
    /// The literals of the shortest two-level answer.
    pub(super) fewest: usize,
}

/// Why a text is no sheet.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SheetError {
    /// A question can't be read.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// The question in this line can't be marked, for this reason.
    #[error("line {0}: {1}")]
    Unfit(usize, String),
    /// It has no question.
    #[error("it has no question; write one on each line, such as: 1. A + AB")]
    Empty,
    /// It is over a limit.
    #[error(
        "it has more than {MAX_PROBLEMS} questions or {MAX_BYTES} bytes; is it the right file?"
    )]
    TooLarge,
}

impl Sheet {
    /// Reads a sheet. Titles, instructions and steps are skipped. `names` settles how `AB` is read.
    pub fn read(text: &str, names: Option<Names>) -> Result<Sheet, SheetError> {
        if text.len() > MAX_BYTES {
            return Err(SheetError::TooLarge);
        }
        let lines = markup::lines(text);
        let drafts = drafts(&lines);
        if drafts.len() > MAX_PROBLEMS {
            return Err(SheetError::TooLarge);
        }
        let first = drafts.first().ok_or(SheetError::Empty)?;
        let title = lines[..first.line - 1].iter().find(|line| !line.is_empty());
        let title = title.map(|title| title.trim_start_matches(['-', '/', ' ']).to_owned());

        let budget = Budget::new(MAX_WORK);
        let mut problems: Vec<Problem> = Vec::new();
        for draft in drafts {
            let label = draft.label.clone().unwrap_or_else(|| (problems.len() + 1).to_string());
            if problems.iter().any(|other| other.label == label) {
                let cause =
                    format!("this is a second question {label}; give each a label of its own");
                return Err(SheetError::Unfit(draft.line, cause));
            }
            problems.push(Problem::read(label, draft, names, &budget)?);
        }
        let variables = problems.iter().flat_map(|problem| problem.function.variables());
        let variables = variables.map(|name| name.to_lowercase()).collect();
        let lines = lines.iter().map(|line| numbering::split(line).1.to_owned()).collect();
        Ok(Sheet { title, problems, variables, lines })
    }

    /// Is this word one of the sheet's variables, or a product of them?
    pub(super) fn has(&self, word: &str) -> bool {
        let is_variable = |name: &str| self.variables.contains(&name.to_lowercase());
        let is_side = ["LHS", "RHS"].contains(&word.replace('.', "").to_uppercase().as_str());
        // Ada is a name, whatever the variables are.
        let is_product = !has_both_cases(word) && letters(word).into_iter().all(is_variable);
        is_variable(word) || is_product || is_side || ["T", "F"].contains(&word)
    }
}

impl Problem {
    fn read(
        label: String,
        Draft { line, text, terms, .. }: Draft,
        names: Option<Names>,
        budget: &Budget,
    ) -> Result<Problem, SheetError> {
        let unfit = |cause: &str| SheetError::Unfit(line, cause.to_owned());
        // A worksheet leaves room for the answer.
        let text = text.trim_end_matches(|c: char| c.is_whitespace() || "=?_.…".contains(c));
        if text.is_empty() {
            return Err(unfit(
                "no expression was found for this label; to leave the line out, put -- before it",
            ));
        }
        if let Some(task) = terms.other_task {
            return Err(unfit(&format!(
                "this asks for {task}, but answers are marked as simplifications of their question; \
                 leave it out, or write the expression that is to be simplified"
            )));
        }
        let in_sheet = |error: ReadError| ReadError { line: line + error.line - 1, ..error };
        let mut question = read_question(text, names).map_err(in_sheet)?;
        question.line = line;
        // `A + AB = A` asks for the way from the left side to the right.
        let mut goal = None;
        if question.reading == Reading::Equivalence
            && let Some(Ok(equation)) = read_derivations(text, names).into_iter().next()
        {
            goal = equation.steps.last().map(|right| right.expr.clone());
            question.variables = equation.start.expr.variables();
            question.expr = equation.start.expr;
        }
        let function = question.function().map_err(|_| {
            unfit("this has more than 12 variables, and so its minimum is not known")
        })?;
        let forms = terms.shape.map_or(Form::BOTH.to_vec(), |shape| vec![shape.form()]);
        let covers = forms.into_iter().map(|form| function.minimal_cover(form, budget));
        let fewest = covers.flatten().map(|cover| cover.literals()).min();
        let points = terms.points.unwrap_or(1.0);
        if points <= 0.0 || points > MAX_POINTS {
            return Err(unfit("a question is worth more than 0 points, and at most 1000"));
        }
        let mut problem = Problem {
            label,
            text: text.replace('\n', " ").replace('$', ""),
            fewest: fewest.ok_or_else(|| unfit("it takes too much work to find this minimum"))?,
            question,
            shape: terms.shape,
            points,
            is_solved_already: false,
            is_proof: goal.is_some(),
            function,
        };
        let is_answer = |expr| {
            problem.is_meant_by(expr, budget)
                && problem.minimality(expr, budget) == Some(Minimality::Minimal)
        };
        if goal.as_ref().is_some_and(|goal| !is_answer(goal)) {
            return Err(unfit(
                "the right side is no minimal form of the left; leave it out, or write an equivalence as <->",
            ));
        }
        let is_solved_already = !problem.is_by_rows() && is_answer(&problem.question.expr);
        problem.is_solved_already = is_solved_already;
        Ok(problem)
    }
}
