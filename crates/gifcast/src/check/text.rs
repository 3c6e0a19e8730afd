//! The checker's findings for people.

use std::ffi::OsString;
use std::io::Write;

use gifcast_exercise::{Failure, Report, Verdict};
use gifcast_session::{KeyFile, KeyFileHeader};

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
    text += &evidence(failure);
    let Some(seed) = failure.seed else { return text };
    match replay_command(failure, seed, command) {
        Ok(replay) => text + &format!("\nWatch it in the browser:\n\n  {replay}\n"),
        Err(error) => text + &format!("\nThe keys for a replay could not be saved: {error}\n"),
    }
}

/// The expected frame beside the actual one, and what the program said last.
pub fn evidence(failure: &Failure) -> String {
    let mut text = String::new();
    if let Some([expected, actual]) = &failure.sights {
        let pictures = expected.beside(actual, ["Expected", "Yours"]);
        text += &format!("\n{pictures}\n\n    █ snake  * food\n");
    }
    if !failure.last_words.is_empty() {
        let messages = failure.last_words.replace('\n', "\n    ");
        text += &format!("\nIts last messages:\n\n    {messages}\n");
    }
    text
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
    for checked in class {
        let [board, movement, food, game_over] = match &checked.report {
            Ok(report) => report.verdicts.each_ref().map(mark),
            Err(_) => ["?"; 4],
        };
        let row = format!(
            "{:<width$}  {board:<7}{movement:<10}{food:<6}{game_over:<11}{}",
            checked.name,
            remarks(checked)
        );
        text += &format!("{}\n", row.trim_end());
    }
    let passed = class.iter().filter(|checked| checked.is_passed()).count();
    text += &format!("\n{passed} of {} pass all four tasks.\n", class.len());
    match class.iter().filter(|checked| checked.report.is_err()).count() {
        0 => text,
        1 => text + "1 has no marks, and must be checked again.\n",
        unmarked => text + &format!("{unmarked} have no marks, and must be checked again.\n"),
    }
}

/// The first failure and whatever else a lecturer should know, in one line.
pub fn remarks(checked: &Checked) -> String {
    let report = match &checked.report {
        Ok(report) => report,
        Err(cause) => return format!("Not marked, because {cause}."),
    };
    let mut remarks = Vec::new();
    let failure = report.first_failure();
    remarks.extend(failure.map(|failure| report.verdicts[failure.task as usize].detail()));
    if let Some(limit) = checked.limit.map(|limit| limit.to_string())
        && !failure.is_some_and(|failure| failure.hint.contains(&limit))
    {
        remarks.push(format!("It went over {limit}."));
    }
    let unchecked = report.tasks().filter(|(_, verdict)| matches!(verdict, Verdict::Needs(_)));
    let unchecked: Vec<_> = unchecked.map(|(task, _)| task.name()).collect();
    if !unchecked.is_empty() {
        remarks.push(format!("Not checked: {}.", unchecked.join(", ")));
    }
    if let Some(line) = failure.and_then(Failure::last_line) {
        remarks.push(format!("Its last message: {line:.200}"));
    }
    if report.left_children {
        remarks.push(LEFT_CHILDREN.to_owned());
    }
    remarks.join(" ")
}
