//! What a tile says. These are fixed sentences, because a program's messages and the names of its
//! files may tell whose it is. A small tile shows only what stands before the colon.

use gifcast_exercise::{Breakdown, BuildError, FindError, Mishap};
use gifcast_port::{Condition, Phase};

pub const QUEUED: Condition = Condition::new(Phase::Waiting, "Queued: it waits to be built.");
pub const BUILDING: Condition = Condition::new(Phase::Waiting, "Building: just a moment.");
pub const BUILT: Condition = Condition::new(Phase::Waiting, "Built: it waits for the others.");
pub const STARTING: Condition = Condition::new(Phase::Waiting, "Starting: no frame has come yet.");

pub const NOT_COMPILED: Condition = failed("Won't build: the program doesn't compile.");
pub const OVER_A_LIMIT: Condition =
    failed("Too greedy: it took too much memory, disk or too many processes.");
pub const NO_ROOM: Condition = failed("Not run: this machine has no room for the program.");

const fn failed(message: &'static str) -> Condition {
    Condition::new(Phase::Failed, message)
}

pub fn of_mishap(mishap: Mishap) -> Condition {
    failed(match mishap {
        Mishap::Breakdown(Breakdown::NotCompiled) => return NOT_COMPILED,
        Mishap::Breakdown(Breakdown::NotStarted) => "Won't start: its command can't be run.",
        Mishap::Breakdown(Breakdown::Crashed(_)) => "Crashed: the program ended with an error.",
        Mishap::Breakdown(Breakdown::OutOfTime | Breakdown::Stuck) => {
            "Hangs: no frame came in time."
        }
        Mishap::Breakdown(Breakdown::NoFrame) => "No frame: it ended, or wrote something else.",
        Mishap::Flood => "Floods: it writes more than it is asked for.",
        Mishap::WrongSize => "Wrong size: its frames don't fit the exercise.",
    })
}

/// For a hand-in that has not got as far as its compiler's verdict.
pub fn of_obstacle(error: &anyhow::Error) -> Condition {
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(FindError::Nothing { .. }), _) => {
            failed("No program: none was found in the hand-in.")
        }
        (Some(FindError::Several(_)), _) => failed("Not run: the hand-in has several programs."),
        (_, Some(cause @ (BuildError::NoCompiler(_) | BuildError::TooSlow))) => {
            Condition { message: format!("Not run: {cause}.").into(), ..failed("") }
        }
        _ => failed("Not run: the hand-in can't be opened or built here."),
    }
}
