//! `gifcast logic table`.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use gifcast_logic::{KarnaughMap, Notation, Table, read_question};

use super::wording::group_name;
use super::{Style, tell_reading, with_flags};
use crate::exit::Usage;

#[derive(Args)]
#[command(after_help = "Examples:\n  gifcast logic table 'a -> b'")]
pub struct Tabulate {
    /// An expression
    #[arg(value_name = "EXPR")]
    expression: String,
}

impl Tabulate {
    pub(super) fn run(&self, style: &Style, output: &mut impl Write) -> Result<()> {
        let question = read_question(&self.expression, style.names())
            .map_err(|error| Usage(with_flags(&error)))?;
        tell_reading(&question);
        let table = Table::of(&question.expr).map_err(|error| Usage(error.to_string()))?;
        writeln!(output, "{}", as_text(&table, &style.notation_or(&question.notation)))?;
        Ok(output.flush()?)
    }
}

fn as_text(table: &Table, notation: &Notation) -> String {
    let mut lines = vec![format!("{} │ value", table.variables.join(" "))];
    lines.push(lines[0].chars().map(|c| if c == '│' { '┼' } else { '─' }).collect());
    for (digits, value) in &table.rows {
        let columns = digits
            .chars()
            .zip(&table.variables)
            .map(|(digit, name)| format!("{digit:<width$}", width = name.chars().count()));
        lines.push(format!("{} │ {}", columns.collect::<Vec<_>>().join(" "), u8::from(*value)));
    }
    lines.extend(table.map.iter().flat_map(|map| karnaugh_map(map, notation)));
    lines.join("\n")
}

fn karnaugh_map(map: &KarnaughMap, notation: &Notation) -> Vec<String> {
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
    lines.extend(
        map.labels[0]
            .iter()
            .zip(&map.cells)
            .map(|(label, row)| line(label, row.iter().map(cell).collect())),
    );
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
