//! `gifcast logic table`.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use gifcast_logic::{KarnaughMap, Notation, Table};

use super::order::Order;
use super::wording::group_name;
use super::{Style, text_or_file};
use crate::exit::{Told, Usage};

#[derive(Args)]
#[command(after_help = "Examples:\n  gifcast logic table 'a -> b'")]
pub struct Tabulate {
    /// An expression, a list of minterms, or a file of them
    #[arg(value_name = "EXPR")]
    expression: String,
    #[command(flatten)]
    order: Order,
}

impl Tabulate {
    pub(super) fn run(&self, style: &Style, output: &mut impl Write) -> Result<()> {
        let text = text_or_file(Some(&self.expression))?;
        let mut gap = "";
        for question in self.order.questions(&text, style) {
            let question = question.ok_or(Told(2))?;
            let function = question.function().map_err(|error| Usage(error.to_string()))?;
            let notation = style.notation_or(&question.notation);
            let name = question.bare_name().filter(|_| question.rows.is_some()).unwrap_or("value");
            writeln!(output, "{gap}{}", as_text(&Table::of_function(&function), name, &notation))?;
            output.flush()?;
            gap = "\n";
        }
        Ok(())
    }
}

fn as_text(table: &Table, name: &str, notation: &Notation) -> String {
    // One space would not set conditions such as `x < 3` apart.
    let gap = if table.variables.iter().any(|name| name.contains(' ')) { " │ " } else { " " };
    let mut lines = vec![format!("{} │ {name}", table.variables.join(gap))];
    lines.push(lines[0].chars().map(|c| if c == '│' { '┼' } else { '─' }).collect());
    for (digits, value) in &table.rows {
        let columns = digits
            .chars()
            .zip(&table.variables)
            .map(|(digit, name)| format!("{digit:<width$}", width = name.chars().count()));
        let sign =
            if table.is_dont_care(digits, "") { "x".into() } else { u8::from(*value).to_string() };
        lines.push(format!("{} │ {sign}", columns.collect::<Vec<_>>().join(gap)));
    }
    lines.extend(table.map.iter().flat_map(|map| karnaugh_map(table, map, notation)));
    lines.join("\n")
}

fn karnaugh_map(table: &Table, map: &KarnaughMap, notation: &Notation) -> Vec<String> {
    let corner = format!("{} \\ {}", map.variables[0].join(" "), map.variables[1].join(" "));
    let cell = |groups: &Vec<usize>| match groups[..] {
        [] => "0".to_owned(),
        _ => format!("1 {}", String::from_iter(groups.iter().map(|&group| group_name(group)))),
    };
    let width = map
        .cells
        .iter()
        .flatten()
        .map(|groups| cell(groups).chars().count())
        .max()
        .unwrap_or(0)
        .max(2)
        + 2;
    let line = |label: &str, cells: Vec<String>| {
        let cells: String = cells.iter().map(|cell| format!("{cell:<width$}")).collect();
        format!("{label:>corner$} │ {}", cells.trim_end(), corner = corner.chars().count())
    };
    let mut lines = vec!["\nKarnaugh map\n".to_owned(), line(&corner, map.labels[1].clone())];
    lines.push(format!(
        "{}┼{}",
        "─".repeat(corner.chars().count() + 1),
        "─".repeat(width * map.labels[1].len())
    ));
    for (label, row) in map.labels[0].iter().zip(&map.cells) {
        let marked = |(column, groups): (&String, _)| match table.is_dont_care(label, column) {
            true => cell(groups).replacen(['0', '1'], "x", 1),
            false => cell(groups),
        };
        lines.push(line(label, map.labels[1].iter().zip(row).map(marked).collect()));
    }
    lines.push(String::new());
    lines.extend(
        map.groups
            .iter()
            .enumerate()
            .map(|(group, term)| format!("Group {}: {}", group_name(group), notation.print(term))),
    );
    lines.push(format!("Together: {}", notation.print(&map.sum)));
    lines
}
