//! What a class was set, and each student's marks.

use gifcast_class::{Platform, Student};

use super::status::Status;

/// What a class was set.
pub struct Assignment {
    /// One word for programs to know it by.
    pub name: String,
    pub title: String,
    /// What its tasks are called, such as `question`.
    pub noun: &'static str,
    /// Each one's name, and what it is worth.
    pub tasks: Vec<(String, f64)>,
}

/// One student's marks.
pub struct Row {
    /// Where the hand-in lies. No other has the same.
    pub label: String,
    pub student: Student,
    pub status: Status,
    /// Without a total there is no grade, and the text says why.
    pub total: Result<Total, String>,
    /// One for each task.
    pub cells: Vec<Cell>,
    /// All that the teacher should know, in one line.
    pub remarks: String,
}

pub struct Total {
    pub points: f64,
    pub is_passed: bool,
    /// What the student is told in a gradebook, after the points.
    pub comment: String,
}

/// How one task went.
#[derive(Clone)]
pub enum Cell {
    /// With the number for its column.
    Passed(f64),
    Failed {
        number: f64,
        message: String,
        evidence: String,
    },
    Unmarked,
}

impl Assignment {
    pub fn worth(&self) -> f64 {
        self.tasks.iter().map(|(_, worth)| worth).sum()
    }
}

impl Row {
    pub fn who(&self) -> String {
        who(&self.label, &self.student)
    }
}

impl Cell {
    pub fn number(&self) -> Option<f64> {
        match self {
            Cell::Passed(number) | Cell::Failed { number, .. } => Some(*number),
            Cell::Unmarked => None,
        }
    }
}

/// What the teacher knows a student by.
pub fn who(label: &str, student: &Student) -> String {
    match student {
        Student { platform: Platform::Plain, .. } => label.to_owned(),
        Student { name, id: Some(id), .. } => format!("{name} ({id})"),
        Student { name, .. } => name.clone(),
    }
}

/// Sums of weights such as 0.1 have a long tail of digits.
pub fn rounded(points: f64) -> f64 {
    (points * 1000.0).round() / 1000.0 + 0.0
}
