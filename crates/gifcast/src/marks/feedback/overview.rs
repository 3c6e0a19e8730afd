//! The lecturer's page.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use askama::Template;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::class::STUDENTS;
use super::{Mistake, Sentence};
use crate::marks::scores::{Assignment, Cell, Row, rounded};

const STYLE: &str = include_str!("../../../web/overview.css");
const SCRIPT: &str = include_str!("../../../web/overview.js");

/// This many kinds of mistakes are listed.
const MAX_GROUPS: usize = 15;

/// The distribution has this many steps above zero, unless each point can have its own.
const STEPS: usize = 10;

/// One student.
pub struct Entry<'a> {
    pub row: &'a Row,
    pub name: String,
    /// The name of their page.
    pub file: String,
    /// A small PNG file in Base64.
    pub picture: Option<String>,
    pub mistakes: Vec<Mistake>,
}

impl Entry<'_> {
    fn link(&self) -> String {
        format!("{STUDENTS}/{}", utf8_percent_encode(&self.file, NON_ALPHANUMERIC))
    }

    fn points(&self) -> Option<f64> {
        self.row.total.as_ref().ok().map(|total| rounded(total.points))
    }

    fn mood(&self) -> &'static str {
        match &self.row.total {
            Ok(total) if !total.is_passed => "failed",
            Ok(_) => "passed",
            Err(_) => "unmarked",
        }
    }
}

#[derive(Template)]
#[template(path = "feedback_overview.html")]
pub struct Overview<'a> {
    pub assignment: &'a Assignment,
    pub class: &'a [Entry<'a>],
    /// The name of the file for Moodle, if there is one.
    pub zip: Option<&'a str>,
}

struct Bar {
    label: String,
    count: usize,
    percent: usize,
}

/// The students who have made one kind of mistake.
struct Group<'a> {
    example: &'a Mistake,
    students: Vec<&'a Entry<'a>>,
}

impl Overview<'_> {
    fn has_pictures(&self) -> bool {
        self.class.iter().any(|entry| entry.picture.is_some())
    }

    fn worth(&self) -> f64 {
        rounded(self.assignment.worth())
    }

    fn sorted_points(&self) -> Vec<f64> {
        let totals = self.class.iter().flat_map(|entry| &entry.row.total);
        let mut points: Vec<f64> = totals.map(|total| total.points).collect();
        points.sort_by(f64::total_cmp);
        points
    }

    fn charts(&self) -> [(String, Vec<Bar>); 2] {
        [
            ("Students by points".to_owned(), self.distribution()),
            (format!("Students who pass each {}", self.assignment.noun), self.passes()),
        ]
    }

    /// From full marks down to none.
    fn distribution(&self) -> Vec<Bar> {
        let worth = self.worth();
        let are_whole = self.assignment.tasks.iter().all(|(_, worth)| worth.fract() == 0.0);
        let all_points = self.sorted_points();
        let has_part_marks = all_points.iter().any(|points| points.fract() != 0.0);
        let has_bar_per_point = are_whole && worth <= 2.0 * STEPS as f64;
        let steps = if has_bar_per_point { worth as usize } else { STEPS };
        let start_of = |step: usize| to_hundredths(worth * step as f64 / steps.max(1) as f64);
        let mut counts = vec![0; steps + 1];
        for points in all_points {
            let step = (0..=steps).rfind(|&step| start_of(step) <= to_hundredths(points));
            counts[step.unwrap_or(0)] += 1;
        }
        let most = counts.iter().copied().max().unwrap_or(0);
        let label = |step| match start_of(step) {
            start if (has_bar_per_point && !has_part_marks) || step == steps => start.to_string(),
            start => format!("{start} to under {}", start_of(step + 1)),
        };
        (0..=steps).rev().map(|step| Bar::new(label(step), counts[step], most)).collect()
    }

    fn passes(&self) -> Vec<Bar> {
        let bar = |(index, (name, _)): (usize, &(String, f64))| {
            let cells = || self.class.iter().map(move |entry| &entry.row.cells[index]);
            let passing = cells().filter(|cell| matches!(cell, Cell::Passed(_))).count();
            Bar::new(name.clone(), passing, cells().filter_map(Cell::number).count())
        };
        self.assignment.tasks.iter().enumerate().map(bar).collect()
    }

    /// The students without marks, by the cause of that.
    fn unchecked(&self) -> BTreeMap<&str, Vec<&Entry<'_>>> {
        let mut causes = BTreeMap::<&str, Vec<&Entry>>::new();
        for entry in self.class {
            if let Err(cause) = &entry.row.total {
                causes.entry(cause).or_default().push(entry);
            }
        }
        causes
    }

    /// The largest is first.
    fn groups(&self) -> Vec<Group<'_>> {
        let mut groups = BTreeMap::new();
        for entry in self.class {
            for example in &entry.mistakes {
                let group = groups.entry((&example.task, &example.kind));
                group.or_insert(Group { example, students: Vec::new() }).students.push(entry);
            }
        }
        let mut groups: Vec<Group> = groups.into_values().collect();
        groups.sort_by_key(|group| Reverse(group.students.len()));
        groups
    }
}

impl Bar {
    fn new(label: String, count: usize, most: usize) -> Bar {
        Bar { label, count, percent: (100 * count).div_ceil(most.max(1)) }
    }
}

fn mean(points: &[f64]) -> f64 {
    to_hundredths(points.iter().sum::<f64>() / points.len() as f64)
}

fn median(sorted: &[f64]) -> f64 {
    to_hundredths(sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2]))
}

fn to_hundredths(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}
