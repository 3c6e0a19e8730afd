//! A failure as a part of a page, for any exercise.
//!
//! The part holds all its pictures, and needs no server. With only [`STYLE`] it shows the wrong
//! tick, and [`SCRIPT`] adds a player for the ticks before that.

mod figure;
mod window;

use askama::Template;
use gifcast_exercise::{Failure, Pictures, Symbol};
use gifcast_kit::Event;

use crate::marks::feedback::Sentence;
use figure::Figure;
use window::Window;

pub const STYLE: &str = include_str!("../../../web/replay.css");
pub const SCRIPT: &str = include_str!("../../../web/replay.js");

/// This many of a tick's events are shown, and this many colours are explained.
const MAX_KEYS: usize = 6;
const MAX_SYMBOLS: usize = 12;

#[derive(Template)]
#[template(path = "replay.html")]
pub struct Replay<'a> {
    failure: &'a Failure,
    comparison: Option<Comparison<'a>>,
    /// The lead-up, and then the wrong tick. It is empty if no frame came before that.
    steps: Vec<Step>,
}

/// The wrong frame from close by.
struct Comparison<'a> {
    expected: Option<Figure>,
    actual: Figure,
    legend: Vec<&'a Symbol>,
    /// Which part is shown, and which cells are marked.
    caption: String,
}

struct Step {
    tick: u64,
    keys: Keys,
    figure: Figure,
}

/// What the program was sent for the frame of one tick.
#[derive(Template)]
#[template(path = "replay_keys.html")]
struct Keys {
    tick: u64,
    labels: Vec<String>,
}

impl Keys {
    fn at(tick: u64, failure: &Failure) -> Keys {
        let line = failure.keys.iter().rfind(|line| line.tick == tick);
        let events = line.map_or(&[][..], |line| &line.events);
        let is_pressed = |event: &&Event| !event.is_release();
        let mut pressed = events.iter().filter(is_pressed).peekable();
        // A release is worth a word only where nothing else can be the cause of a change.
        let mut labels: Vec<String> = match pressed.peek() {
            Some(_) => pressed.map(label).collect(),
            None => events.iter().map(label_of_release).collect(),
        };
        if labels.len() > MAX_KEYS {
            labels.truncate(MAX_KEYS);
            labels.push("…".to_owned());
        }
        Keys { tick, labels }
    }
}

impl Replay<'_> {
    pub fn of(failure: &Failure) -> Replay<'_> {
        let comparison = failure.pictures.as_ref().map(|pictures| compare(failure, pictures));
        Replay { failure, comparison, steps: steps_of(failure) }
    }

    /// How many pictures its lead-up has, with the wrong one.
    pub fn length(&self) -> usize {
        self.steps.len()
    }

    fn wrong_keys(&self) -> Keys {
        Keys::at(self.failure.tick, self.failure)
    }

    fn heading_of_messages(&self) -> &'static str {
        super::text::heading_of_last_words(self.failure)
    }
}

fn compare<'a>(failure: &Failure, pictures: &'a Pictures) -> Comparison<'a> {
    let Pictures { actual, expected, differences, legend } = pictures;
    let close_up = |picture, heading| {
        let window = Window::around(differences, picture);
        Figure::of(picture, window).with_grid().marking(differences).pointing(heading)
    };
    let window = Window::around(differences, actual);
    let mut caption = pictures.list_differences();
    if window != Window::all_of(actual) {
        caption += &format!(" This close-up shows {window}.");
    }
    Comparison {
        expected: expected.as_ref().map(|picture| close_up(picture, failure.expected_heading)),
        actual: close_up(actual, failure.headings.get(&failure.tick).copied()),
        legend: legend.iter().take(MAX_SYMBOLS).collect(),
        caption,
    }
}

fn steps_of(failure: &Failure) -> Vec<Step> {
    let Some(last_before) = failure.lead_up.last() else { return Vec::new() };
    let step = |tick, picture, marks| {
        let figure = Figure::of(picture, Window::all_of(picture)).marking(marks);
        let figure = figure.pointing(failure.headings.get(&tick).copied());
        Step { tick, keys: Keys::at(tick, failure), figure }
    };
    let before = (0..failure.tick).rev().zip(failure.lead_up.iter().rev());
    let mut steps: Vec<Step> = before.map(|(tick, picture)| step(tick, picture, &[])).collect();
    steps.reverse();
    steps.push(match &failure.pictures {
        Some(pictures) => step(failure.tick, &pictures.actual, &pictures.differences),
        None => step(failure.tick, last_before, &[]),
    });
    steps
}

/// An event as the program reads it, with an arrow for a direction.
fn label(event: &Event) -> String {
    let word = event.to_string();
    match word.as_str() {
        "up" => "↑ up".into(),
        "left" => "← left".into(),
        "down" => "↓ down".into(),
        "right" => "→ right".into(),
        _ => format!("{word:.30}"),
    }
}

fn label_of_release(event: &Event) -> String {
    format!("{} released", event.to_string().replacen('-', "", 1))
}
