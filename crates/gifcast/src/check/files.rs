//! The checker's findings for programs and spreadsheets.

use gifcast_exercise::{Task, Verdict};
use quick_xml::escape::escape;
use serde_json::{Value, json};

use super::Checked;
use super::text::remarks;

pub fn json(Checked { name, report }: &Checked) -> String {
    let tasks = report.tasks().map(|(task, verdict)| {
        let mut entry = json!({ "name": task.name(), "passed": verdict.is_passed(), "detail": verdict.detail() });
        if let Verdict::Failed(failure) = verdict {
            (entry["tick"], entry["stderr"]) = (failure.tick.into(), failure.last_words.as_str().into());
        }
        entry
    });
    let tasks: Value = tasks.collect();
    json!({ "folder": name, "passed": report.is_passed(), "tasks": tasks, "left_children": report.left_children }).to_string()
}

/// A test suite for each folder. A task that could not be checked counts as failed.
pub fn junit(class: &[Checked]) -> String {
    // XML can't hold these two, even escaped.
    let text = |text: &str| escape(text.replace(['\u{fffe}', '\u{ffff}'], "")).into_owned();
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    for Checked { name, report } in class {
        let name = text(if name == "." { "snake" } else { name });
        let failures = report.verdicts.iter().filter(|verdict| !verdict.is_passed()).count();
        xml += &format!(
            "  <testsuite name=\"{name}\" tests=\"{}\" failures=\"{failures}\">\n",
            Task::ALL.len()
        );
        for (task, verdict) in report.tasks() {
            let outcome = match verdict {
                Verdict::Passed => String::new(),
                _ => format!("<failure message=\"{}\"/>", text(&verdict.detail())),
            };
            xml += &format!(
                "    <testcase classname=\"{name}\" name=\"{}\">{outcome}</testcase>\n",
                task.name()
            );
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

pub fn csv(class: &[Checked]) -> anyhow::Result<Vec<u8>> {
    // Without a byte order mark, Excel garbles such names.
    let mark = if class.iter().all(|checked| checked.name.is_ascii()) { "" } else { "\u{feff}" };
    // Spreadsheets that split at semicolons would otherwise start a new cell inside a message.
    let mut table = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::from(mark));
    table.write_record(
        ["folder", "passed", "points"]
            .into_iter()
            .chain(Task::ALL.map(Task::name))
            .chain(["remarks"]),
    )?;
    for Checked { name, report } in class {
        let points = report.verdicts.each_ref().map(|verdict| u8::from(verdict.is_passed()));
        let numbers = [u8::from(report.is_passed()), points.iter().sum()].into_iter().chain(points);
        table.write_record(
            [as_text(name)]
                .into_iter()
                .chain(numbers.map(|n| n.to_string()))
                .chain([as_text(&remarks(report))]),
        )?;
    }
    Ok(table.into_inner()?)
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
