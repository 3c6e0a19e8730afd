//! A student's page.

use askama::Template;

use super::marked::{Answer, Marked};
use crate::marks::feedback;
use crate::marks::scores::{Assignment, rounded};
use crate::marks::status::{Obstacle, Status};

const STYLE: &str = include_str!("../../../web/homework.css");

#[derive(Template)]
#[template(path = "feedback_homework.html")]
struct Page<'a> {
    assignment: &'a Assignment,
    /// A single check has nobody's name.
    name: Option<&'a str>,
    marked: &'a Marked,
}

pub fn of(assignment: &Assignment, name: Option<&str>, marked: &Marked) -> askama::Result<String> {
    Page { assignment, name, marked }.render()
}

impl Page<'_> {
    fn worth(&self) -> f64 {
        rounded(self.assignment.worth())
    }
}

fn told(obstacle: &Obstacle) -> &str {
    match obstacle {
        // Its cause names the teacher's downloads.
        Obstacle(Status::HandedInTwice, _) => feedback::HANDED_IN_TWICE,
        Obstacle(_, cause) => cause,
    }
}

fn mood(answer: &Answer) -> &'static str {
    match answer.points {
        None => "unmarked",
        Some(_) if answer.is_solved => "passed",
        Some(_) => "failed",
    }
}

fn sentence(clause: &str) -> String {
    let mut sentence = format!("{clause}.");
    sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    sentence
}
