//! Shares out what went wrong in a maze among the tasks.

use super::mistake::Mistake;
use super::referee::{Ending, Referee};
use super::{BACKTRACKING, DIGGING, PERFECT, perfect};
use crate::{Breakdown, Diagnosis, Driver, Failure, Outcome};

/// Notes the failures, and gives the one that has kept `task` from being judged, if any.
pub fn hand_in(
    driver: &Driver,
    task: &str,
    mut referee: Referee,
    ending: Outcome<Ending>,
) -> Outcome {
    let mut failures: Vec<_> = explain_mistakes(&referee).collect();
    let mut has_tried_returns = referee.walk.has_returned && !referee.has_lost_track();
    // A step into the touched cell behind it looks like a return, so such a mole is blamed once.
    let confusing = referee.mistakes.iter().position(|(mistake, _)| {
        mistake.loses_track() || matches!(mistake, Mistake::DigsIntoTouched { .. })
    });
    if let Some(culprit) = confusing.map(|place| failures[place].task.clone()) {
        has_tried_returns &= failures.iter().all(|failure| failure.task == culprit);
        failures.retain(|failure| failure.task == culprit);
    }

    match &ending {
        Err(breakdown) if failures.is_empty() || driver.has_given_up() => {
            failures.push(explain_breakdown(breakdown.clone(), &referee));
        }
        Err(_) => {}
        Ok(Ending::Endless) if !failures.is_empty() => {}
        Ok(Ending::Endless) => {
            let diagnosis = Diagnosis::new(
                "the mole never gets to an end",
                "each frame must show a call or a return, until the mole is back at its start",
            );
            let expected = referee.walk.right_move(&referee.sight);
            failures.push(referee.failure(diagnosis, &expected).against(BACKTRACKING));
        }
        Ok(Ending::AtRest) => {
            if referee.walk.choices.is_empty() && !referee.has_lost_track() {
                failures.push(never_returns(&mut referee));
            }
            if let Some((diagnosis, expected)) = perfect::flaw(&referee.sight) {
                failures.push(referee.failure(diagnosis, &expected).against(PERFECT));
            }
        }
    }

    let is_judged = match task {
        DIGGING => !referee.walk.choices.is_empty(),
        BACKTRACKING => has_tried_returns,
        _ => matches!(ending, Ok(Ending::AtRest)),
    };
    let obstacle = failures.first().filter(|_| !is_judged || driver.has_given_up()).cloned();
    failures.into_iter().for_each(|failure| driver.note(*failure));
    obstacle.map_or(Ok(()), Err)
}

pub fn explain_mistakes(referee: &Referee) -> impl Iterator<Item = Box<Failure>> {
    let explain = |(mistake, failure): &(Mistake, Box<Failure>)| {
        let (task, diagnosis) = mistake.explain(&referee.walk);
        let mut failure = failure.clone().against(task);
        // The driver has put words there if the frames are out of step.
        if failure.diagnosis == Diagnosis::default() {
            failure.diagnosis = diagnosis;
        }
        failure
    };
    referee.mistakes.iter().map(explain)
}

fn never_returns(referee: &mut Referee) -> Box<Failure> {
    let diagnosis = Diagnosis::new(
        "the mole never goes back, since it never sets out",
        "start with digging, and then show the mole again after the inner call of dig",
    );
    let expected = referee.walk.right_move(&referee.sight);
    referee.failure(diagnosis, &expected).against(BACKTRACKING)
}

/// Frames don't tell which function broke down, so it counts against the move that was due.
pub fn explain_breakdown(mut failure: Box<Failure>, referee: &Referee) -> Box<Failure> {
    let is_stuck = referee.walk.untouched_neighbours().is_empty();
    let is_too_deep = ["RecursionError", "StackOverflow", "stack overflow"]
        .iter()
        .any(|words| failure.last_words.contains(words));
    let advice = match failure.breakdown {
        Some(Breakdown::Crashed(_)) if is_too_deep => {
            "the recursion has no end, since a right one is at most 108 calls deep. Each call must \
             enter its cell and show it, and dig on only into an untouched one"
        }
        Some(Breakdown::Crashed(_)) if is_stuck => {
            "the mole is stuck here, so there is no neighbour to choose; dig must then return"
        }
        _ if is_stuck && failure.is_hang() => {
            "the mole is stuck here, so a loop that waits for an untouched neighbour never ends; \
             dig must then return"
        }
        _ if failure.is_hang() => {
            "look for an endless loop. One that goes on while there are untouched neighbours must \
             call dig for one of them, and then ask for them anew"
        }
        _ => &failure.diagnosis.advice,
    };
    failure.diagnosis.advice = advice.to_owned();
    failure.against(if is_stuck { BACKTRACKING } else { DIGGING })
}
