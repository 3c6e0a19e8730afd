//! The checker's findings for people.

use std::path::Path;

use gifcast_exercise::{Breakdown, Exercise, Failure, Report, TaskReport, Verdict};

use super::Checked;

pub const LEFT_CHILDREN: &str = "It left processes running, which were ended.";

fn mark(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "pass",
        Verdict::Failed(_) => "FAIL",
        Verdict::Needs(_) => "-",
    }
}

/// All tasks at a glance, and then each failure at length.
pub fn explanation(report: &Report, source: Option<&Path>) -> String {
    let width = report.tasks.iter().map(|task| task.name.chars().count()).max().unwrap_or(0);
    let mut text = source.map(|file| format!("{}\n", file.display())).unwrap_or_default();
    for TaskReport { name, verdict, .. } in &report.tasks {
        let detail = match verdict {
            Verdict::Passed => String::new(),
            Verdict::Failed(failure) => failure.moment(),
            Verdict::Needs(task) => format!("needs {task}"),
        };
        text += format!("  {:<6}{name:<width$}  {detail}", mark(verdict)).trim_end();
        text += "\n";
    }
    if report.tasks.iter().any(|task| task.worth != 1.0) {
        text += &format!("\n{} of {} points.\n", report.points(), report.worth());
    }
    if report.left_children {
        text += &format!("\n{LEFT_CHILDREN}\n");
    }
    if report.is_passed() {
        text += &format!("\n{}\n", all_work(report));
    }
    text.extend(report.failures().map(at_length));
    text
}

pub fn all_work(report: &Report) -> String {
    match report.tasks.len() {
        1 => "The task works.".into(),
        count => format!("All {} tasks work.", in_words(count)),
    }
}

fn in_words(count: usize) -> String {
    const WORDS: [&str; 10] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    WORDS.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

fn at_length(failure: &Failure) -> String {
    format!("\nTask {}. {}\n{}", failure.task, failure.detail(), evidence(failure))
}

/// The expected frame beside the actual one, and what the program said last.
pub fn evidence(failure: &Failure) -> String {
    let mut text = String::new();
    if let Some(pictures) = &failure.pictures {
        text += &format!("\n{}\n", pictures.to_text());
    }
    if !failure.last_words.is_empty() {
        let heading = heading_of_last_words(failure);
        let messages = failure.last_words.replace('\n', "\n    ");
        text += &format!("\n{heading}:\n\n    {messages}\n");
    }
    text
}

pub fn heading_of_last_words(failure: &Failure) -> &'static str {
    match failure.breakdown {
        Some(Breakdown::NotCompiled) => "The first error",
        _ => "Its last messages",
    }
}

pub fn table(exercise: &Exercise, class: &[Checked]) -> String {
    let width = class.iter().map(|checked| checked.who().chars().count()).max().unwrap_or(0).max(6);
    let names: Vec<&str> = exercise.tasks.iter().map(|task| task.name.as_str()).collect();
    let row = |folder: &str, cells: &[&str], remarks: &str| {
        let mut row = format!("{folder:<width$}  ");
        for (cell, name) in cells.iter().zip(&names) {
            row += &format!("{cell:<0$}  ", name.chars().count().max("FAIL".len()));
        }
        format!("{}\n", (row + remarks).trim_end())
    };
    let mut text = row("folder", &names, "");
    for checked in class {
        let marks = match &checked.report {
            Ok(report) => report.tasks.iter().map(|task| mark(&task.verdict)).collect(),
            Err(_) => vec!["?"; names.len()],
        };
        text += &row(&checked.who(), &marks, &remarks(checked));
    }
    let passed = class.iter().filter(|checked| checked.is_passed()).count();
    let all = match names.len() {
        1 => "the task".to_owned(),
        count => format!("all {} tasks", in_words(count)),
    };
    text + &format!("\n{passed} of {} pass {all}.\n", class.len())
}

/// The failures and whatever else a lecturer should know, in one line.
pub fn remarks(checked: &Checked) -> String {
    let report = match &checked.report {
        Ok(report) => report,
        Err(cause) => return format!("Not marked, because {cause}."),
    };
    let mut remarks: Vec<String> = report.failures().map(Failure::detail).collect();
    remarks.dedup();
    if let Some(limit) = checked.limit.map(|limit| limit.to_string())
        && !remarks.iter().any(|remark| remark.contains(&limit))
    {
        remarks.push(format!("It went over {limit}."));
    }
    let unchecked = report.tasks.iter().filter(|task| matches!(task.verdict, Verdict::Needs(_)));
    let unchecked: Vec<_> = unchecked.map(|task| task.name.as_str()).collect();
    if !unchecked.is_empty() {
        remarks.push(format!("Not checked: {}.", unchecked.join(", ")));
    }
    if let Some(line) = report.failures().find_map(Failure::last_line) {
        remarks.push(format!("Its last message: {line:.200}"));
    }
    if report.left_children {
        remarks.push(LEFT_CHILDREN.to_owned());
    }
    remarks.join(" ")
}
