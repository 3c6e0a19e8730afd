//! The tutor as a page in the arcade.

use std::collections::BTreeMap;

use askama::Template;
use gifcast_logic::{Judgement, Notation, Options, Table, check, read, read_derivation, simplify};
use gifcast_server::Tool;

use super::wording::{self, Row, group_name};
use super::{FORMS, NAMES};

pub const TOOL: Tool = Tool {
    name: "logic",
    title: "Boolean algebra",
    summary: "Simplify with a named law for each step, have your own steps checked, or draw a Karnaugh map",
    style: include_str!("../../web/logic.css"),
    body: |query| Page::answering(query).render().unwrap_or_default(),
};

/// A stranger's question is short, and so is what is shown of its answer.
const MAX_QUESTION: usize = 4000;
const MAX_LINES: usize = 40;
const MAX_ROWS: usize = 300;
const MAX_TABLE_ROWS: usize = 256;

const EXAMPLE: &str = "(x OR y) & (x OR ~y)";

/// A student's line, what there is to say about it, and its CSS class.
type Mark = (String, String, &'static str);

enum Reply {
    Nothing,
    Refusal(String),
    Derivation { rows: Vec<Row>, summary: String },
    Marks { marks: Vec<Mark>, outlook: Vec<String> },
    Table { table: Table, notation: Box<Notation> },
}

#[derive(Template)]
#[template(path = "logic.html")]
struct Page<'a> {
    query: &'a BTreeMap<String, String>,
    reply: Reply,
}

impl<'a> Page<'a> {
    fn answering(query: &'a BTreeMap<String, String>) -> Page<'a> {
        let mut page = Page { query, reply: Reply::Nothing };
        if !page.field("q").trim().is_empty() {
            page.reply = page.answer().unwrap_or_else(|error| Reply::Refusal(error.to_string()));
        }
        page
    }

    fn field(&self, name: &str) -> &str {
        self.query.get(name).map_or("", String::as_str)
    }

    /// Each menu's name, and its choices after the automatic one.
    fn menus(&self) -> [(&'static str, Vec<&'static str>); 3] {
        [
            ("form", FORMS.words().into()),
            ("notation", Notation::names().collect()),
            ("names", NAMES.words().into()),
        ]
    }

    fn answer(&self) -> anyhow::Result<Reply> {
        let (question, names) = (self.field("q"), NAMES.called(self.field("names")));
        anyhow::ensure!(
            question.len() <= MAX_QUESTION && question.lines().count() <= MAX_LINES,
            "This page takes {MAX_QUESTION} bytes in {MAX_LINES} lines. The command `gifcast logic` takes more."
        );
        let chosen = |own: Notation| {
            if self.field("notation").is_empty() {
                own
            } else {
                Notation::named(self.field("notation"))
            }
        };
        if self.field("task") == "check" {
            let (lines, notation) = read_derivation(question, names)?;
            let (checked, notation) = (check(&lines[0].expr, &lines[1..])?, chosen(notation));
            let steps = checked.steps.iter().map(|step| {
                let class = match step.judgement {
                    Judgement::Right(_) => "right",
                    Judgement::OtherLaw(_) | Judgement::SeveralSteps => "nearly",
                    Judgement::Wrong { .. } | Judgement::TooHard => "wrong",
                };
                (notation.print(&step.line.expr), wording::judgement(step, &notation), class)
            });
            let marks = [(notation.print(&lines[0].expr), String::new(), "")]
                .into_iter()
                .chain(steps)
                .collect();
            return Ok(Reply::Marks { marks, outlook: wording::outlook(&checked, &notation) });
        }

        // Of a derivation in the box, it is the first line that is simplified or drawn.
        let (expr, notation) = read(question.trim().lines().next().unwrap_or_default(), names)?;
        let notation = chosen(notation);
        if self.field("task") == "table" {
            let table = Table::of(&expr)?;
            anyhow::ensure!(
                table.rows.len() <= MAX_TABLE_ROWS,
                "This page shows tables of up to {MAX_TABLE_ROWS} rows."
            );
            return Ok(Reply::Table { table, notation: Box::new(notation) });
        }
        let answer = simplify(
            &expr,
            Options {
                basic: !self.field("basic").is_empty(),
                form: FORMS.called(self.field("form")),
            },
        )?;
        anyhow::ensure!(
            answer.steps.len() < MAX_ROWS,
            "The result is {}, after more steps than this page shows. The command `gifcast logic simplify` lists them.",
            notation.print(answer.result())
        );
        Ok(Reply::Derivation {
            rows: wording::rows(&answer, &notation).collect(),
            summary: wording::summary(&answer),
        })
    }
}
