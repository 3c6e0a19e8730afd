//! The marks as a JUnit report, and as a table for spreadsheets.

use quick_xml::escape::escape;

use super::scores::{Assignment, Cell, Row};

/// A test suite for each folder. A task that needs a failed one counts as failed, and those of a
/// folder without marks count as errors.
pub fn junit(assignment: &Assignment, class: &[Row]) -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    for row in class {
        let name = as_xml(if row.label == "." { &assignment.name } else { &row.label });
        let tests = assignment.tasks.len();
        let failures = row.cells.iter().filter(|cell| matches!(cell, Cell::Failed { .. })).count();
        let errors = row.cells.iter().filter(|cell| matches!(cell, Cell::Unmarked)).count();
        xml += &format!(
            "  <testsuite name=\"{name}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\">\n"
        );
        for ((task, _), cell) in assignment.tasks.iter().zip(&row.cells) {
            xml += &format!(
                "    <testcase classname=\"{name}\" name=\"{}\">{}</testcase>\n",
                as_xml(task),
                outcome_as_xml(row, cell)
            );
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

/// Some viewers show an element's message, and others, such as GitLab, only its body.
fn outcome_as_xml(row: &Row, cell: &Cell) -> String {
    let (element, message, more) = match cell {
        Cell::Passed(_) => return String::new(),
        Cell::Failed { message, evidence, .. } => ("failure", message, evidence.as_str()),
        Cell::Unmarked => ("error", &row.remarks, ""),
    };
    let message = as_xml(message);
    format!("<{element} message=\"{message}\">{message}\n{}</{element}>", as_xml(more))
}

fn as_xml(text: &str) -> String {
    // XML can't hold these two, even escaped.
    escape(text.replace(['\u{fffe}', '\u{ffff}'], "")).into_owned()
}

pub fn csv(assignment: &Assignment, class: &[Row]) -> anyhow::Result<Vec<u8>> {
    // Spreadsheets that split at semicolons would otherwise start a new cell inside a message.
    let mut table =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    let tasks = assignment.tasks.iter().map(|(name, _)| as_text(name));
    let start = ["folder", "passed", "points"].map(String::from);
    let end = ["remarks", "name", "id", "status"].map(String::from);
    table.write_record(start.into_iter().chain(tasks).chain(end))?;
    for row in class {
        let mut record = vec![as_text(&row.label)];
        record.extend(numbers(row).map(|it| it.map(|it| it.to_string()).unwrap_or_default()));
        record.push(as_text(&row.remarks));
        record.push(as_text(&row.student.name));
        record.push(row.student.id.as_deref().map(as_id).unwrap_or_default());
        record.push(row.status.name().into());
        table.write_record(record)?;
    }
    let table = table.into_inner()?;
    // Without a byte order mark, Excel garbles all that is not ASCII.
    let mark = if table.is_ascii() { "" } else { "\u{feff}" };
    Ok([mark.as_bytes(), &table].concat())
}

/// The columns from `passed` to the last task.
fn numbers(row: &Row) -> impl Iterator<Item = Option<f64>> {
    let total = row.total.as_ref().ok();
    let start = [total.map(|total| f64::from(total.is_passed)), total.map(|total| total.points)];
    start.into_iter().chain(row.cells.iter().map(Cell::number))
}

/// An id stays a number, as in the platform's own table, unless a spreadsheet would change it.
fn as_id(id: &str) -> String {
    const EXACT_DIGITS: usize = 11;
    let is_plain = id.parse::<u64>().is_ok_and(|number| number.to_string() == id);
    if is_plain && id.len() <= EXACT_DIGITS { id.to_owned() } else { as_text(id) }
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
