//! Marks for the terminal, and as JSON.

use gifcast_logic::Sheet;
use serde_json::{Value, json};

use super::marked::{Answer, Marked};
use crate::logic::wording::counted;
use crate::marks::scores::{Assignment, Row, rounded};

/// Remarks stand in a column, unless a line is wider than this.
const MAX_WIDTH: usize = 48;

/// Told before a class is marked, so that a misread sheet shows at once.
pub fn questions(sheet: &Sheet) -> String {
    let mut text = format!("The sheet has {}:\n", counted(sheet.problems.len(), "question"));
    for problem in &sheet.problems {
        let shape = problem.shape.map(|shape| format!(", {}", shape.phrase())).unwrap_or_default();
        let worth = if problem.points == 1.0 { "point" } else { "points" };
        text +=
            &format!("  {}. {}{shape} ({} {worth})\n", problem.label, problem.text, problem.points);
    }
    text
}

/// Each answer with its lines, and then the sum.
pub fn explanation(marked: &Marked) -> String {
    let answers = Vec::from_iter(marked.answers.iter().flatten());
    let mut text = String::new();
    for answer in &answers {
        text += &format!("{}: {}\n", answer.name, answer.question);
        let widths = answer.lines.iter().map(|line| line.text.chars().count());
        let width = widths.max().unwrap_or(0).min(MAX_WIDTH);
        let digits = answer.lines.last().map_or(0, |last| last.number.to_string().len());
        for line in &answer.lines {
            text += &format!(
                "  line {:>digits$}: {:<width$}  {}\n",
                line.number, line.text, line.remark
            );
        }
        text += &match answer.points {
            Some(points) => format!("  {points} of {}: {}.\n", answer.worth, answer.verdict),
            None => format!("  Not marked: {}.\n", answer.verdict),
        };
        text.extend(answer.excerpt.iter().flat_map(|it| it.lines()).map(|it| format!("  {it}\n")));
        text += "\n";
    }
    let marked_ones = || answers.iter().filter(|answer| answer.points.is_some());
    let points = rounded(answers.iter().filter_map(|answer| answer.points).sum());
    let worth = rounded(marked_ones().map(|answer| answer.worth).sum());
    text + &match answers.len() - marked_ones().count() {
        0 => format!("{points} of {worth} points.\n"),
        open => format!(
            "{points} of {worth} points so far, and {} not marked, which is not a zero.\n\
             Mend the lines that are named, or have a teacher look at them.\n",
            counted(open, "question")
        ),
    }
}

pub fn table(assignment: &Assignment, class: &[Row]) -> String {
    let number = |number: Option<f64>| number.map_or("?".into(), |number| number.to_string());
    let names = assignment.tasks.iter().map(|(name, _)| name.clone());
    let mut rows =
        vec![Vec::from_iter(["student", "points"].map(String::from).into_iter().chain(names))];
    for row in class {
        let start = [row.who(), number(row.total.as_ref().ok().map(|total| total.points))];
        rows.push(
            start.into_iter().chain(row.cells.iter().map(|it| number(it.number()))).collect(),
        );
    }
    let width_of = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths = Vec::from_iter((0..rows[0].len()).filter_map(width_of));
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:<width$}  "));
        format!("{}\n", String::from_iter(cells).trim_end())
    };
    let passed = class.iter().filter(|row| row.total.as_ref().is_ok_and(|it| it.is_passed)).count();
    let worth = rounded(assignment.worth());
    let summary = format!("\n{passed} of {} get the full {worth} points.\n", class.len());
    String::from_iter(rows.iter().map(line)) + &summary
}

/// One line, with the keys that `gifcast check` has.
pub fn json(marked: &Marked, assignment: &Assignment) -> String {
    let tasks: Value = marked.answers.iter().flatten().map(answer_as_json).collect();
    let mut line = json!({
        "folder": marked.label,
        "status": marked.status().name(),
        "passed": marked.points().map(|_| marked.is_passed()),
        "points": marked.points(),
        "worth": rounded(assignment.worth()),
        "tasks": tasks,
    });
    if !marked.student.name.is_empty() {
        line["name"] = marked.student.name.as_str().into();
        line["id"] = marked.student.id.as_deref().into();
    }
    if let Err(cause) = marked.row(assignment).total {
        line["error"] = cause.into();
    }
    format!("{line}\n")
}

fn answer_as_json(answer: &Answer) -> Value {
    let lines = answer.lines.iter();
    let lines = lines.map(|it| json!({ "line": it.number, "text": it.text, "detail": it.remark }));
    json!({
        "name": answer.name,
        "question": answer.question,
        "passed": answer.points.map(|_| answer.is_solved),
        "points": answer.points,
        "worth": answer.worth,
        "detail": answer.verdict,
        "lines": lines.collect::<Value>(),
    })
}
