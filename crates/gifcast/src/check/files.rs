//! The checker's findings for programs and spreadsheets.

use gifcast_exercise::{Report, Task, Verdict};
use quick_xml::escape::escape;
use serde_json::{Value, json};

use super::Checked;
use super::text::{evidence, remarks};

pub fn json(checked: &Checked) -> String {
    let mut line = json!({ "folder": checked.name });
    match &checked.report {
        Ok(report) => {
            line["passed"] = report.is_passed().into();
            line["tasks"] = report.tasks().map(task_as_json).collect();
            line["left_children"] = report.left_children.into();
        }
        Err(cause) => {
            line["passed"] = Value::Null;
            line["tasks"] = json!([]);
            line["left_children"] = false.into();
            line["error"] = cause.as_str().into();
        }
    }
    if let Some(limit) = checked.limit {
        line["limit"] = limit.to_string().into();
    }
    line.to_string()
}

fn task_as_json((task, verdict): (Task, &Verdict)) -> Value {
    let mut entry =
        json!({ "name": task.name(), "passed": verdict.is_passed(), "detail": verdict.detail() });
    if let Verdict::Failed(failure) = verdict {
        entry["tick"] = failure.tick.into();
        entry["stderr"] = failure.last_words.as_str().into();
    }
    entry
}

/// A test suite for each folder. A task that needs a failed one counts as failed, and those of a
/// folder without marks count as errors.
pub fn junit(class: &[Checked]) -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    for checked in class {
        let name = as_xml(if checked.name == "." { "snake" } else { &checked.name });
        let tests = Task::ALL.len();
        let (failures, errors) = match &checked.report {
            Ok(report) => (tests - report.points(), 0),
            Err(_) => (0, tests),
        };
        xml += &format!(
            "  <testsuite name=\"{name}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\">\n"
        );
        for task in Task::ALL {
            xml += &format!(
                "    <testcase classname=\"{name}\" name=\"{}\">{}</testcase>\n",
                task.name(),
                outcome_as_xml(checked, task)
            );
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

/// Some viewers show an element's message, and others, such as GitLab, only its body.
fn outcome_as_xml(checked: &Checked, task: Task) -> String {
    let verdict = checked.report.as_ref().map(|report| &report.verdicts[task as usize]);
    let (element, message, more) = match verdict {
        Ok(Verdict::Passed) => return String::new(),
        Ok(verdict @ Verdict::Failed(failure)) => ("failure", verdict.detail(), evidence(failure)),
        Ok(verdict @ Verdict::Needs(_)) => ("failure", verdict.detail(), String::new()),
        Err(_) => ("error", remarks(checked), String::new()),
    };
    let message = as_xml(&message);
    format!("<{element} message=\"{message}\">{message}\n{}</{element}>", as_xml(&more))
}

fn as_xml(text: &str) -> String {
    // XML can't hold these two, even escaped.
    escape(text.replace(['\u{fffe}', '\u{ffff}'], "")).into_owned()
}

pub fn csv(class: &[Checked]) -> anyhow::Result<Vec<u8>> {
    // Spreadsheets that split at semicolons would otherwise start a new cell inside a message.
    let mut table =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    let tasks = Task::ALL.map(Task::name);
    table.write_record([&["folder", "passed", "points"][..], &tasks, &["remarks"]].concat())?;
    for checked in class {
        let mut row = vec![as_text(&checked.name)];
        match &checked.report {
            Ok(report) => row.extend(numbers(report).iter().map(usize::to_string)),
            Err(_) => row.extend(vec![String::new(); 2 + tasks.len()]),
        }
        row.push(as_text(&remarks(checked)));
        table.write_record(row)?;
    }
    let table = table.into_inner()?;
    // Without a byte order mark, Excel garbles all that is not ASCII.
    let mark = if table.is_ascii() { "" } else { "\u{feff}" };
    Ok([mark.as_bytes(), &table].concat())
}

/// The columns from `passed` to the last task.
fn numbers(report: &Report) -> Vec<usize> {
    let mut numbers = vec![usize::from(report.is_passed()), report.points()];
    numbers.extend(report.verdicts.iter().map(|verdict| usize::from(verdict.is_passed())));
    numbers
}

/// An apostrophe keeps a spreadsheet from running a cell as a formula, and from turning 0042 or 3-12
/// into a number or a date.
fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    let is_number =
        !cell.is_empty() && cell.chars().all(|c| c.is_ascii_digit() || " .,:/-+eE%".contains(c));
    if is_formula || (is_number && cell.contains(char::is_numeric)) {
        format!("'{cell}")
    } else {
        cell.to_owned()
    }
}
