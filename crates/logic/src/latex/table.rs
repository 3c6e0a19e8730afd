//! Truth tables as `tabular`.

use super::formula::name;
use super::text::{text, width};
use super::{paragraph, ragged};
use crate::{Function, Value};

/// A `tabular` can't be broken across pages, so a long table comes in parts.
const ROWS_IN_PART: usize = 32;

/// In ems: a line of `article`, the space around a column, and the column of row numbers.
const LINE_WIDTH: f32 = 33.0;
const COLUMN_GAP: f32 = 1.2;
const NUMBER_WIDTH: f32 = 3.4;

/// The truth table of `function`, with `heading` above its values.
pub fn table(function: &Function, heading: &str) -> String {
    let names: Vec<&str> =
        function.variables().iter().map(|name| &**name).chain([heading]).collect();
    let columns_width: f32 = names.iter().map(|name| width(name) + COLUMN_GAP).sum();
    let fits = NUMBER_WIDTH + columns_width <= LINE_WIDTH;
    let head = |(index, own): (usize, &&str)| match fits {
        true => format!("${}$", name(own)),
        false => text(&stand_in(index)),
    };
    let heads: Vec<String> = names.iter().enumerate().map(head).collect();

    let part = |rows: &[usize]| {
        let columns = "c".repeat(function.variables().len());
        let rule = if columns.is_empty() { "" } else { "|" };
        let mut lines = vec![
            format!("\\begin{{tabular}}[t]{{r|{columns}{rule}c}}"),
            format!("  \\# & {} \\\\ \\hline", heads.join(" & ")),
        ];
        for &row in rows {
            let inputs = function.assignment(row).into_iter().map(|(_, value)| Value::from(value));
            let values = inputs.chain([function.values()[row]]);
            let cells: String = values.map(|value| format!(" & {}", value.sign())).collect();
            lines.push(format!("  {row}{cells} \\\\"));
        }
        lines.push("\\end{tabular}".into());
        lines.join("\n")
    };
    let rows: Vec<usize> = (0..function.values().len()).collect();
    let parts: Vec<String> = rows.chunks(ROWS_IN_PART).map(part).collect();
    let table = ragged(&parts.join("\\qquad\n"));
    if fits { table } else { key(&names) + &table }
}

/// What heads a column where the names themselves are too wide.
fn stand_in(index: usize) -> String {
    ('A'..='Z').nth(index).unwrap_or('?').into()
}

fn key(names: &[&str]) -> String {
    let entry = |(index, name): (usize, &&str)| format!("{}: {name}", stand_in(index));
    let entries: Vec<String> = names.iter().enumerate().map(entry).collect();
    paragraph(&format!("The columns are {}.", entries.join("; ")))
}

/// Rows of plain text as a table without rules or, if that is too wide, as a line for each.
pub fn list(rows: &[Vec<String>]) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let column_width = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| width(cell)).fold(0.0, f32::max) + COLUMN_GAP
    };
    let fits = (0..columns).map(column_width).sum::<f32>() <= LINE_WIDTH;
    let part = |rows: &[Vec<String>]| {
        let line = |row: &Vec<String>| {
            let cells: Vec<String> = row.iter().map(|cell| text(cell)).collect();
            cells.join(if fits { " & " } else { " \\quad " })
        };
        let lines = rows.iter().map(line).collect::<Vec<_>>().join(" \\\\\n");
        let left = "l".repeat(columns);
        match fits {
            true => ragged(&format!("\\begin{{tabular}}{{{left}}}\n{lines}\n\\end{{tabular}}")),
            false => ragged(&lines),
        }
    };
    rows.chunks(ROWS_IN_PART).map(part).collect()
}
