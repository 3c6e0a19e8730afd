//! `gifcast logic check`.

use std::io::Write;

use anyhow::{Result, bail};
use clap::Args;
use gifcast_logic::{
    Checked, Derivation, Judgement, Minimality, Notation, check, read_derivations,
};
use serde_json::{Value, json};

use super::homework::Homework;
use super::{Style, mistakes, tell_error, text_of, wording};
use crate::exit::Told;

const EXAMPLES: &str = "Examples:
  gifcast logic check homework.txt
  gifcast logic check --questions questions.txt homework.txt
  gifcast logic check --questions questions.txt --each *.zip --csv marks.csv";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// A file with one derivation or several [default: standard input]
    file: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    homework: Homework,
}

impl Check {
    pub(super) fn run(&self, style: &Style, output: &mut impl Write) -> Result<()> {
        if let Some(outcome) = self.homework.run(self.file.as_deref(), self.json, style) {
            return outcome;
        }
        let text = text_of(self.file.as_deref())?;
        let derivations = read_derivations(&text, style.names());
        let are_several = derivations.len() > 1;
        let mut is_all_read = true;
        let mut is_right = true;
        let mut gap = "";
        for derivation in derivations {
            let Ok(derivation) = derivation.inspect_err(tell_error) else {
                is_all_read = false;
                continue;
            };
            let checked = check(&derivation)?;
            let notation = style.notation_or(&derivation.notation);
            if self.json {
                writeln!(output, "{}", marks_as_json(&derivation, &checked, &notation))?;
            } else if style.is_latex() {
                write!(output, "{}", super::latex::marks(&derivation, &checked))?;
            } else {
                if are_several || derivation.name.is_some() {
                    writeln!(output, "{gap}{}", heading(&derivation, &notation))?;
                }
                writeln!(output, "{}", marks(&checked, &notation))?;
                gap = "\n";
            }
            output.flush()?;
            is_right &= checked.is_right();
            is_all_read &=
                !checked.steps.iter().any(|step| matches!(step.judgement, Judgement::Unclear(_)));
        }
        match (is_all_read, is_right) {
            (false, _) => bail!(Told(2)),
            (true, false) => bail!(Told(1)),
            (true, true) => Ok(()),
        }
    }
}

/// Where a derivation starts, and with what.
fn heading(derivation: &Derivation, notation: &Notation) -> String {
    let label: String = derivation.label.iter().map(|label| format!(" of {label}")).collect();
    let name: String =
        derivation.name.iter().map(|name| format!(": the function {name}")).collect();
    let start = &derivation.start;
    format!("line {}: {}\n    the start{label}{name}", start.number, notation.print(&start.expr))
}

fn marks(checked: &Checked, notation: &Notation) -> String {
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

fn marks_as_json(derivation: &Derivation, checked: &Checked, notation: &Notation) -> Value {
    let steps = checked.steps.iter().map(|step| {
        let (verdict, law) = match step.judgement {
            Judgement::Right(law) => ("right", Some(law.name())),
            Judgement::OtherLaw(law) => ("other law", Some(law.name())),
            Judgement::SeveralSteps => ("several steps", None),
            Judgement::Wrong { .. } => ("wrong", None),
            Judgement::Unclear(_) | Judgement::TooHard => ("not checked", None),
        };
        json!({
            "line": step.line.number,
            "verdict": verdict,
            "law": law,
            "mistake": step.mistake.as_ref().map(|mistake| mistakes::cause(mistake.slip)),
            "detail": wording::judgement(step, notation),
        })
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
