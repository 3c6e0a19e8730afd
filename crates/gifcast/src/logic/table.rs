//! `gifcast logic table`.

use std::io::Write;

use anyhow::{Result, bail};
use clap::Args;
use gifcast_logic::{Budget, Cell, Form, Function, KarnaughMap, Layer, Notation, Question, Value};

use super::maps::{self, Maps};
use super::order::Order;
use super::wording::padded;
use super::{FORMS, Style, latex, text_or_file};
use crate::exit::{Told, say};

const EXAMPLES: &str = "Examples:
  gifcast logic table 'a -> b'
  gifcast logic table 'F(A,B,C,D) = m(0,2,5,7,8,10,13) + d(15)'
  gifcast logic table --form pos \"AB + A'C\"";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Tabulate {
    /// An expression, a list of minterms, or a file of them or with a truth table [default: standard input]
    #[arg(value_name = "EXPR")]
    input: Option<String>,
    /// Group the ones for a sum of products, or the zeros for a product of sums [default: pos for maxterms, or else sop]
    #[arg(long, ignore_case = true, value_parser = FORMS.words())]
    form: Option<String>,
    #[command(flatten)]
    order: Order,
}

impl Tabulate {
    pub(super) fn run(&self, style: &Style, output: &mut impl Write) -> Result<()> {
        let text = text_or_file(self.input.as_deref())?;
        let mut is_all_read = true;
        let mut gap = "";
        for question in self.order.questions(&text, style) {
            let Some(question) = question else {
                is_all_read = false;
                continue;
            };
            match question.function() {
                Ok(function) => {
                    write!(output, "{gap}{}", self.answer(&question, &function, style)?)?;
                    output.flush()?;
                    gap = "\n";
                }
                Err(error) => {
                    say(format_args!("error: line {}: {error}", question.line));
                    is_all_read = false;
                }
            }
        }
        if !is_all_read {
            bail!(Told(2));
        }
        Ok(())
    }

    fn answer(&self, question: &Question, function: &Function, style: &Style) -> Result<String> {
        let form = self.form.as_deref().and_then(|word| FORMS.called(word));
        let form = form.unwrap_or(question.listed_as);
        let maps = Maps::of(function, form, &Budget::unlimited())?;
        let heading = maps::heading(question);
        if style.is_latex() {
            return Ok(latex::table(question, function, &maps));
        }
        let mut lines = truth_table(function, heading);
        lines.push(String::new());
        match maps {
            Err(reason) => lines.push(reason.to_string()),
            Ok(maps) => {
                lines.extend(karnaugh_map(&maps.chosen, &style.notation_or(&question.notation)));
                let flag = if form == Form::ProductOfSums { "--form sop" } else { "--form pos" };
                lines.extend(maps.remark().map(|remark| format!("{remark} {flag} shows them.")));
            }
        }
        Ok(lines.join("\n") + "\n")
    }
}

fn length(text: &str) -> usize {
    text.chars().count()
}

fn truth_table(function: &Function, heading: &str) -> Vec<String> {
    // One space would not set conditions such as `x < 3` apart.
    let has_spaces = function.variables().iter().any(|name| name.contains(' '));
    let gap = if has_spaces { " │ " } else { " " };
    let head = format!("{} │ {heading}", function.variables().join(gap));
    let rule = head.chars().map(|c| if c == '│' { '┼' } else { '─' }).collect();
    let mut lines = vec![head, rule];
    for (row, value) in function.values().iter().enumerate() {
        let inputs = function
            .assignment(row)
            .into_iter()
            .map(|(name, value)| padded(&Value::from(value).sign().to_string(), length(&name)));
        lines.push(format!("{} │ {}", inputs.collect::<Vec<_>>().join(gap), value.sign()));
    }
    lines
}

fn karnaugh_map(map: &KarnaughMap, notation: &Notation) -> Vec<String> {
    let mut lines = vec![format!("Karnaugh map: {}", maps::purpose(map.form))];
    if !map.has_names_in_corner() {
        lines.push(map.sides_in_words());
    }
    for layer in &map.layers {
        lines.push(String::new());
        lines.extend(Some(layer.title()).filter(|title| !title.is_empty()));
        lines.extend(grid(map, layer));
    }
    lines.push(String::new());
    let terms: Vec<String> = map.groups.iter().map(|group| notation.print(&group.term)).collect();
    let width = terms.iter().map(|term| length(term)).max().unwrap_or(0);
    for (group, term) in map.groups.iter().zip(terms) {
        let term = padded(&term, width);
        lines.push(format!("Group {}: {term}   ({})", group.name, maps::cells(group)));
    }
    lines.push(format!("Together: {}", notation.print(&map.together)));
    lines
}

/// A layer's values and groups, and beside them the numbers of its cells.
fn grid(map: &KarnaughMap, layer: &Layer) -> Vec<String> {
    let corner = match map.has_names_in_corner() {
        true => format!("{} \\ {}", map.rows.variables.join(" "), map.columns.variables.join(" ")),
        false => "  ".into(),
    };
    let contents = |cell: &Cell| {
        let letters: String = cell.groups.iter().map(|&group| &*map.groups[group].name).collect();
        format!("{} {letters}", cell.value.sign())
    };
    let all_cells = map.layers.iter().flat_map(|layer| layer.cells.iter().flatten());
    let width = all_cells.map(|cell| length(&contents(cell))).max().unwrap_or(0) + 2;
    let margin = length(&corner);
    let line = |label: &str, cells: &[String], numbers: &str| {
        let cells: String = cells.iter().map(|cell| format!("{cell:<width$}")).collect();
        format!("{label:>margin$} │ {cells}│{numbers}")
    };

    let mut lines = vec![line(&corner, &map.columns.labels, " minterms")];
    let rules = [margin + 1, width * map.columns.labels.len() + 1, 12].map(|n| "─".repeat(n));
    lines.push(rules.join("┼"));
    for (label, cells) in map.rows.labels.iter().zip(&layer.cells) {
        let numbers: String = cells.iter().map(|cell| format!("{:>3}", cell.minterm)).collect();
        lines.push(line(label, &cells.iter().map(contents).collect::<Vec<_>>(), &numbers));
    }
    lines
}
