//! All that viewers are told about a source. None of it comes from a program's own output.

use gifcast_codec::Problem;
use gifcast_port::{Condition, Phase};

pub const INPUT_ENDED: Condition =
    Condition::new(Phase::Ended, "The input has ended. This is its last frame.");

pub const INPUT_EMPTY: Condition =
    Condition::new(Phase::Failed, "The input ended without a frame that could be shown.");

pub const INPUT_BROKEN_OFF: Condition = Condition::new(
    Phase::Failed,
    "The input broke off in the middle of a frame. This is the last whole one.",
);

/// Bytes follow a frame that are neither text nor a frame, so it was longer than it said.
const OUT_OF_STEP: Condition =
    Condition::new(Phase::Live, "The input is out of step, so this picture may be wrong.");

/// Frames keep coming, but the newest has this `problem`.
pub fn bad_frame(problem: &Problem, has_shown_one: bool) -> Condition {
    match problem {
        _ if !has_shown_one => NO_GOOD_FRAME_YET,
        Problem::Misaligned | Problem::Numbers(_) => OUT_OF_STEP,
        _ => LAST_GOOD_FRAME,
    }
}

const NO_GOOD_FRAME_YET: Condition =
    Condition::new(Phase::Waiting, "What has come so far can't be read as a frame.");

const LAST_GOOD_FRAME: Condition =
    Condition::new(Phase::Live, "The newest frame can't be read. This is the last good one.");

pub const PROGRAM_ENDED: Condition = Condition::new(Phase::Ended, "The program has ended.");

pub const PROGRAM_RESTARTS: Condition =
    Condition::new(Phase::Waiting, "The program is starting again.");

pub const PROGRAM_WONT_START: Condition =
    Condition::new(Phase::Failed, "The program can't be started.");

pub const PROGRAM_FAILED_AT_START: Condition =
    Condition::new(Phase::Failed, "The program doesn't compile, or it crashed at its start.");

pub const PROGRAM_CRASHED: Condition = Condition::new(Phase::Failed, "The program has crashed.");

pub const PROGRAM_DREW_NOTHING: Condition =
    Condition::new(Phase::Failed, "The program ended without drawing anything.");

pub const PROGRAM_WROTE_NO_FRAME: Condition =
    Condition::new(Phase::Failed, "The program wrote something that is not a frame.");

pub const PROGRAM_IS_SLOW_TO_START: Condition =
    Condition::new(Phase::Waiting, "The program has not drawn its first frame yet.");

pub const PROGRAM_HANGS: Condition =
    Condition::new(Phase::Waiting, "The program hangs, or is very slow.");
