//! The checker's findings for people.

use std::ffi::OsString;
use std::io::Write;

use gifcast_exercise::{Failure, Report, Verdict};
use gifcast_source::{KeyFile, KeyFileHeader};

use super::Checked;
use crate::shell::shell_word;

pub const LEFT_CHILDREN: &str = "It left processes running, which were ended.";

fn mark(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "pass",
        Verdict::Failed(_) => "FAIL",
        Verdict::Needs(_) => "-",
    }
}

/// All tasks at a glance, and then the first failure at length, since that is the one to mend next.
pub fn explanation(report: &Report, command: &[OsString]) -> String {
    let mut text = String::new();
    for (task, verdict) in report.tasks() {
        let detail = match verdict {
            Verdict::Passed => String::new(),
            Verdict::Failed(failure) => format!("at tick {}", failure.tick),
            Verdict::Needs(task) => format!("needs {}", task.name()),
        };
        text += format!("  {:<6}{:<11}{detail}", mark(verdict), task.name()).trim_end();
        text += "\n";
    }
    if report.left_children {
        text += &format!("\n{LEFT_CHILDREN}\n");
    }
    let Some(failure) = report.first_failure() else { return text + "\nAll four tasks work.\n" };

    let detail = report.verdicts[failure.task as usize].detail();
    text += &format!("\nTask {}. {detail}\n", failure.task.name());
    if let Some([expected, actual]) = &failure.sights {
        text += &format!(
            "\n{}\n\n    █ snake  * food\n",
            expected.beside(actual, ["Expected", "Yours"])
        );
    }
    if !failure.last_words.is_empty() {
        text += &format!(
            "\nIts last messages:\n\n    {}\n",
            failure.last_words.replace('\n', "\n    ")
        );
    }
    let Some(seed) = failure.seed else { return text };
    match replay_command(failure, seed, command) {
        Ok(replay) => text + &format!("\nWatch it in the browser:\n\n  {replay}\n"),
        Err(error) => text + &format!("\nThe keys for a replay could not be saved: {error}\n"),
    }
}

/// Saves the keys among the system's temporary files, so that the student's folder stays clean.
fn replay_command(failure: &Failure, seed: u64, command: &[OsString]) -> anyhow::Result<String> {
    let (mut file, path) =
        tempfile::Builder::new().prefix("gifcast-").suffix(".keys").tempfile()?.keep()?;
    let header =
        KeyFileHeader { game: Some("run".into()), seed: Some(seed), ..KeyFileHeader::default() };
    let keys = KeyFile { header, lines: failure.keys.clone(), last_tick: failure.tick };
    file.write_all(keys.to_string().as_bytes())?;
    let command: Vec<String> = command.iter().map(shell_word).collect();
    Ok(format!("gifcast run --loop --fps 5 --keys {} -- {}", shell_word(path), command.join(" ")))
}

pub fn table(class: &[Checked]) -> String {
    let width = class.iter().map(|checked| checked.name.chars().count()).max().unwrap_or(0).max(6);
    let mut text = format!("{:<width$}  board  movement  food  game-over\n", "folder");
    for Checked { name, report } in class {
        let [board, movement, food, game_over] = report.verdicts.each_ref().map(mark);
        let row = format!(
            "{name:<width$}  {board:<7}{movement:<10}{food:<6}{game_over:<11}{}",
            remarks(report)
        );
        text += &format!("{}\n", row.trim_end());
    }
    let passed = class.iter().filter(|checked| checked.report.is_passed()).count();
    text + &format!("\n{passed} of {} pass all four tasks.\n", class.len())
}

/// The first failure and whatever else a lecturer should know, in one line.
pub fn remarks(report: &Report) -> String {
    let failure = report.first_failure();
    let detail = failure.map(|failure| report.verdicts[failure.task as usize].detail());
    let last_line = failure.and_then(|failure| failure.last_words.lines().next_back());
    let last_line = last_line.map(|line| format!("Its last message: {line:.200}"));
    let unchecked = report.tasks().filter(|(_, verdict)| matches!(verdict, Verdict::Needs(_)));
    let unchecked: Vec<_> = unchecked.map(|(task, _)| task.name()).collect();
    let unchecked =
        (!unchecked.is_empty()).then(|| format!("Not checked: {}.", unchecked.join(", ")));
    let remarks =
        [detail, unchecked, last_line, report.left_children.then(|| LEFT_CHILDREN.to_owned())];
    remarks.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
