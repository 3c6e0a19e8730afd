//! The tutor's answers for the terminal, and as JSON.

use std::io::{self, Write};

use gifcast_logic::{
    Answer, Checked, Derivation, Judgement, KarnaughMap, Minimality, NAMES_ARE_WORDS, Notation,
    Table,
};
use serde_json::{Value, json};

use super::wording::{self, group_name, rows};

/// Marks under a longer line would not stay under it when the terminal wraps.
const MAX_MARKED_LINE: usize = 100;

/// `gifcast logic check` can read this.
pub fn derivation(answer: &Answer, notation: &Notation, output: &mut impl Write) -> io::Result<()> {
    let mut was_marked = false;
    for row in rows(answer, notation) {
        let text = row.text();
        match &row.step {
            None => writeln!(output, "  {text}")?,
            Some((law, _)) if was_marked => writeln!(output, "= {text}    -- {}", law.name())?,
            Some((law, change)) => {
                writeln!(output, "= {text}    -- {}: {}", law.name(), change.in_words())?
            }
        }
        was_marked = text.chars().count() <= MAX_MARKED_LINE
            && row.pieces.iter().any(|piece| piece.is_marked);
        if was_marked {
            let marks = row.pieces.iter().map(|piece| {
                if piece.is_marked { "^" } else { " " }.repeat(piece.text.chars().count())
            });
            writeln!(output, "  {}", marks.collect::<String>().trim_end())?;
        }
    }
    let has_words = answer
        .question
        .variables()
        .iter()
        .any(|name| name.matches(char::is_alphabetic).count() > 1);
    let reading = if has_words { format!("; {NAMES_ARE_WORDS}") } else { String::new() };
    writeln!(output, "-- {}{reading}", wording::summary(answer))
}

pub fn derivation_as_json(answer: &Answer, name: Option<&str>, notation: &Notation) -> Value {
    let steps = rows(answer, notation).filter_map(|row| {
        let (law, change) = row.step.as_ref()?;
        Some(json!({ "law": law.name(), "expression": row.text(), "from": change.from, "to": change.to }))
    });
    json!({
        "name": name,
        "input": notation.print(&answer.question),
        "result": notation.print(answer.result()),
        "literals": answer.result().literals(),
        "minimal": answer.is_minimal,
        "steps": steps.collect::<Value>(),
    })
}

/// Where a derivation starts, and with what.
pub fn heading(derivation: &Derivation, notation: &Notation) -> String {
    let label: String = derivation.label.iter().map(|label| format!(" of {label}")).collect();
    let name: String =
        derivation.name.iter().map(|name| format!(": the function {name}")).collect();
    let start = &derivation.start;
    format!("line {}: {}\n    the start{label}{name}", start.number, notation.print(&start.expr))
}

pub fn marks(checked: &Checked, notation: &Notation) -> String {
    let steps = checked.steps.iter().map(|step| {
        format!(
            "line {}: {}\n    {}\n",
            step.line.number,
            notation.print(&step.line.expr),
            wording::judgement(step, notation)
        )
    });
    format!("{}\n{}", steps.collect::<String>(), wording::outlook(checked, notation).join("\n"))
        .trim_start()
        .into()
}

pub fn marks_as_json(derivation: &Derivation, checked: &Checked, notation: &Notation) -> Value {
    let steps = checked.steps.iter().map(|step| {
        let (verdict, law) = match step.judgement {
            Judgement::Right(law) => ("right", Some(law.name())),
            Judgement::OtherLaw(law) => ("other law", Some(law.name())),
            Judgement::SeveralSteps => ("several steps", None),
            Judgement::Wrong { .. } => ("wrong", None),
            Judgement::Unclear(_) | Judgement::TooHard => ("not checked", None),
        };
        json!({ "line": step.line.number, "verdict": verdict, "law": law, "detail": wording::judgement(step, notation) })
    });
    let hint = checked
        .hint
        .as_ref()
        .map(|(law, next)| json!({ "law": law.name(), "expression": notation.print(next) }));
    json!({
        "label": derivation.label,
        "name": derivation.name,
        "start": notation.print(&derivation.start.expr),
        "passed": checked.is_right(),
        "steps": steps.collect::<Value>(),
        "minimal": checked.minimality == Minimality::Minimal,
        "hint": hint,
        "shorter": checked.shorter.as_ref().map(|shorter| notation.print(shorter)),
    })
}

pub fn table(table: &Table, notation: &Notation) -> String {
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
