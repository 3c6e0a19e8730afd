//! A program's report, as a row of marks.

use gifcast_exercise::{Breakdown, Exercise, Report, Verdict};

use super::{Checked, text};
use crate::marks::scores::{Assignment, Cell, Row, Total};

pub fn assignment(exercise: &Exercise) -> Assignment {
    let tasks = exercise.tasks.iter().map(|task| (task.name.clone(), task.points));
    Assignment {
        name: exercise.name.clone(),
        title: exercise.title.clone(),
        noun: "task",
        tasks: tasks.collect(),
    }
}

pub fn of(exercise: &Exercise, class: &[Checked]) -> Vec<Row> {
    let row = |checked: &Checked| Row {
        label: checked.label.clone(),
        student: checked.student.clone(),
        status: checked.status,
        total: checked.report.as_ref().map(total).map_err(String::clone),
        cells: match &checked.report {
            Ok(report) => report.tasks.iter().map(|task| cell(&task.verdict)).collect(),
            Err(_) => vec![Cell::Unmarked; exercise.tasks.len()],
        },
        remarks: text::remarks(checked),
    };
    class.iter().map(row).collect()
}

fn cell(verdict: &Verdict) -> Cell {
    let evidence = match verdict {
        Verdict::Passed => return Cell::Passed(1.0),
        Verdict::Failed(failure) => text::evidence(failure),
        Verdict::Needs(_) => String::new(),
    };
    Cell::Failed { number: 0.0, message: verdict.detail(), evidence }
}

fn total(report: &Report) -> Total {
    let mut comment = String::new();
    for task in &report.tasks {
        let what = match &task.verdict {
            Verdict::Passed => continue,
            Verdict::Needs(other) => format!("needs {other}"),
            // These two quote commands and files, which may be the lecturer's.
            Verdict::Failed(failure) => match failure.breakdown {
                Some(Breakdown::NotStarted) => "the program does not start".to_owned(),
                Some(Breakdown::NotCompiled) => "the program does not compile".to_owned(),
                _ => failure.diagnosis.what.clone(),
            },
        };
        comment += &format!(" Task {}: {}.", task.name, what.trim_end_matches('.'));
    }
    Total { points: report.points(), is_passed: report.is_passed(), comment }
}
