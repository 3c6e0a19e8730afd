//! The tutor as a page in the arcade.

use std::collections::BTreeMap;

use askama::Template;
use gifcast_arcade::Tool;
use gifcast_logic::{
    Budget, Derivation, Judgement, Names, Notation, Question, ReadError, Request, SimplifyError,
    SolveError, Table, check_within, read_derivations, read_questions, solve,
};

use super::solution::{self, Paragraph};
use super::wording::{self, Row, group_name};
use super::{NAMES, TARGETS};

pub const TOOL: Tool = Tool {
    name: "logic",
    title: "Boolean algebra",
    summary: "Simplify with a named law for each step, have your own steps checked, or draw a Karnaugh map",
    style: include_str!("../../web/logic.css"),
    quick_body,
    body: |query| render(query, &Budget::new(MAX_WORK)),
};

/// A stranger's question is short, and so is what is shown of its answer.
const MAX_QUESTION: usize = 4000;
const MAX_LINES: usize = 40;
const MAX_ROWS: usize = 300;
const MAX_TABLE_VARIABLES: usize = 8;

/// The most work for one request, and for one that need not queue behind the hard ones. A
/// textbook's question fits in the smaller.
const MAX_WORK: u64 = 1_000_000_000;
const MAX_QUICK_WORK: u64 = 50_000_000;

/// In a question with more bytes than this, each unit of work takes longer.
const LONG_QUESTION: usize = 1000;

const EXAMPLE: &str = "(x OR y) & (x OR ~y)";

fn quick_body(query: &BTreeMap<String, String>) -> Option<String> {
    let is_long = Form(query).field("q").len() > LONG_QUESTION;
    let limit = if is_long { MAX_QUICK_WORK / 3 } else { MAX_QUICK_WORK };
    let budget = Budget::new(limit);
    let body = render(query, &budget);
    // What is known to be too much in any case needs no second try.
    let needs_longer = (limit + 1..=MAX_WORK).contains(&budget.spent());
    (!needs_longer).then_some(body)
}

fn render(query: &BTreeMap<String, String>, budget: &Budget) -> String {
    let form = Form(query);
    Page { sections: form.answers(budget), form }.render().unwrap_or_default()
}

#[derive(Template)]
#[template(path = "logic.html")]
struct Page<'a> {
    form: Form<'a>,
    sections: Vec<Section>,
}

/// The answer to one of the problems in the box.
struct Section {
    /// Shown if there are several.
    heading: String,
    /// How the question was read, where that may surprise.
    note: Option<String>,
    reply: Reply,
}

enum Reply {
    Refusal(String),
    Derivation { way: Vec<Paragraph>, rows: Vec<Row>, remarks: Vec<Paragraph>, summary: String },
    Marks { marks: Vec<Mark>, outlook: Vec<String> },
    Table { table: Table, notation: Box<Notation> },
}

/// A student's expression, what there is to say about it, and its CSS class.
type Mark = (String, String, &'static str);

impl Section {
    fn refusal(message: String) -> Section {
        Section { heading: String::new(), note: None, reply: Reply::Refusal(message) }
    }
}

impl From<ReadError> for Section {
    fn from(error: ReadError) -> Section {
        Section::refusal(error.to_string())
    }
}

impl From<SimplifyError> for Reply {
    fn from(error: SimplifyError) -> Reply {
        Reply::Refusal(match error {
            SimplifyError::OverBudget => {
                "This takes more work than this page does. The command `gifcast logic` does more."
                    .into()
            }
            other => other.to_string(),
        })
    }
}

/// What a visitor has filled in.
struct Form<'a>(&'a BTreeMap<String, String>);

impl Form<'_> {
    fn field(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    /// Each menu's name, and its choices after the automatic one.
    fn menus(&self) -> [(&'static str, Vec<&'static str>); 3] {
        [
            ("form", TARGETS.words().into()),
            ("notation", Notation::names().collect()),
            ("names", NAMES.words().into()),
        ]
    }

    fn names(&self) -> Option<Names> {
        NAMES.called(self.field("names"))
    }

    fn notation_or(&self, own: &Notation) -> Notation {
        match self.field("notation") {
            "" => own.clone(),
            name => Notation::named(name),
        }
    }

    fn answers(&self, budget: &Budget) -> Vec<Section> {
        let text = self.field("q");
        if text.trim().is_empty() {
            return Vec::new();
        }
        let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
        if text.len() > MAX_QUESTION || lines.count() > MAX_LINES {
            return vec![Section::refusal(format!(
                "This page takes {MAX_QUESTION} bytes in {MAX_LINES} lines. The command `gifcast logic` takes more."
            ))];
        }
        if self.field("task") == "check" {
            let mark = |derivation| self.checked(&derivation, budget);
            let derivations = read_derivations(text, self.names()).into_iter();
            derivations.map(|read| read.map_or_else(Section::from, mark)).collect()
        } else {
            let answer = |question| self.answered(&question, budget);
            let questions = read_questions(text, self.names()).into_iter();
            questions.map(|read| read.map_or_else(Section::from, answer)).collect()
        }
    }

    fn checked(&self, derivation: &Derivation, budget: &Budget) -> Section {
        let notation = self.notation_or(&derivation.notation);
        let reply = check_within(derivation, budget).map_or_else(Reply::from, |checked| {
            let name = derivation.name.iter().map(|name| format!("the function {name}")).collect();
            let mut marks = vec![(notation.print(&derivation.start.expr), name, "")];
            for step in &checked.steps {
                let class = match step.judgement {
                    Judgement::Right(_) => "right",
                    Judgement::OtherLaw(_) | Judgement::SeveralSteps | Judgement::Unclear(_) => {
                        "nearly"
                    }
                    Judgement::Wrong { .. } | Judgement::TooHard => "wrong",
                };
                marks.push((
                    notation.print(&step.line.expr),
                    wording::judgement(step, &notation),
                    class,
                ));
            }
            Reply::Marks { marks, outlook: wording::outlook(&checked, &notation) }
        });
        let heading =
            derivation.label.clone().unwrap_or_else(|| format!("Line {}", derivation.start.number));
        Section { heading, note: None, reply }
    }

    fn answered(&self, question: &Question, budget: &Budget) -> Section {
        let notation = self.notation_or(&question.notation);
        let reply = if self.field("task") == "table" {
            table(question, notation)
        } else {
            self.simplified(question, &notation, budget).unwrap_or_else(Reply::from)
        };
        Section {
            heading: format!("Line {}", question.line),
            note: wording::reading(question),
            reply,
        }
    }

    fn simplified(
        &self,
        question: &Question,
        notation: &Notation,
        budget: &Budget,
    ) -> Result<Reply, SimplifyError> {
        let request = Request {
            basic: !self.field("basic").is_empty(),
            target: TARGETS.called(self.field("form")),
            method: None,
        };
        let solution = match solve(question, request, budget) {
            Ok(solution) => solution,
            Err(SolveError::Simplify(error)) => return Err(error),
            Err(other) => return Ok(Reply::Refusal(other.to_string())),
        };
        let answer = &solution.answer;
        if answer.steps.len() >= MAX_ROWS {
            return Ok(Reply::Refusal(format!(
                "The result is {}, after more steps than this page shows. The command `gifcast logic simplify` lists them.",
                notation.print(answer.result())
            )));
        }
        Ok(Reply::Derivation {
            way: solution
                .selection
                .iter()
                .flat_map(|found| solution::way(question, found, notation))
                .collect(),
            rows: wording::rows(answer, notation).collect(),
            remarks: solution::remarks(question, &solution, notation),
            summary: solution::summary(&solution),
        })
    }
}

fn table(question: &Question, notation: Notation) -> Reply {
    if question.variables.len() > MAX_TABLE_VARIABLES {
        let rows = 1 << MAX_TABLE_VARIABLES;
        return Reply::Refusal(format!("This page shows tables of up to {rows} rows."));
    }
    match question.function() {
        Ok(function) => {
            Reply::Table { table: Table::of_function(&function), notation: Box::new(notation) }
        }
        Err(error) => Reply::Refusal(error.to_string()),
    }
}
