//! A student's page.

use askama::Template;
use gifcast_exercise::{Exercise, Report, Verdict};

use super::Rerun;
use crate::check::replay::{self, Replay};
use crate::check::text;
use crate::marks::feedback::STYLE;

const SCRIPT: &str = include_str!("../../../web/feedback.js");

/// Without scripts, a tick shows for this many seconds, and the wrong one for this many ticks.
const PACE: f64 = 0.25;
const PAUSE: usize = 10;

#[derive(Template)]
#[template(path = "feedback_student.html")]
pub struct StudentPage<'a> {
    pub exercise: &'a Exercise,
    /// A single check has nobody's name.
    pub name: Option<&'a str>,
    pub report: &'a Result<Report, String>,
    pub picture: Option<&'a str>,
    pub rerun: &'a Rerun,
}

fn id_of(task_number: &usize) -> String {
    format!("task-{task_number}")
}

/// The style that plays a `replay` where no script does. Each tick shows in its turn, on top of the
/// wrong one.
fn animation(replay: &Replay, id: &str) -> String {
    let ticks = replay.length().saturating_sub(1);
    let turns = (ticks + PAUSE) as f64;
    let mut style = format!(
        "@keyframes {id} {{ 0% {{ visibility: visible }} {:.3}%, 100% {{ visibility: hidden }} }}\n\
         #{id} {{ --animation: {id} {}s step-end infinite }}\n",
        100.0 / turns + 0.01,
        turns * PACE,
    );
    for tick in 0..ticks {
        let delay = tick as f64 * PACE;
        style += &format!("#{id} .step:nth-of-type({}) {{ --delay: {delay}s }}\n", tick + 1);
    }
    style
}
