//! Words for the mistakes that can happen in any exercise.

use std::fmt::Display;
use std::process::ExitStatus;
use std::time::Duration;

use gifcast_codec::{Problem, ReadError};
use gifcast_source::Fault;

use super::{Breakdown, Diagnosis, Failure, Layout};

const HOW_TO_FLUSH: &str = "end each frame with a newline, and flush standard output (Python: \
    print(..., flush=True), C: fflush(stdout), Java: System.out.flush(), Haskell: hFlush stdout)";

/// How the words for a hang begin.
pub const HANGS: &str = "the program hangs:";

/// Why no frame came.
pub struct Trouble {
    pub breakdown: Breakdown,
    pub diagnosis: Diagnosis,
    pub last_words: String,
}

impl Trouble {
    pub fn new(breakdown: Breakdown, diagnosis: Diagnosis) -> Trouble {
        Trouble { breakdown, diagnosis, last_words: String::new() }
    }

    /// The failure of a program that has got no further than its start.
    pub fn failure_of(self, task: &str) -> Box<Failure> {
        Box::new(Failure {
            task: task.to_owned(),
            diagnosis: self.diagnosis,
            breakdown: Some(self.breakdown),
            last_words: self.last_words,
            ..Failure::default()
        })
    }

    pub fn not_started(error: &impl Display) -> Trouble {
        Trouble::new(Breakdown::NotStarted, in_its_own_words(error))
    }

    pub fn too_slow(pace: Option<Duration>) -> Trouble {
        let pace = pace.map(|pace| format!(", at {} ms for each frame", pace.as_millis()));
        let what = format!("the program is too slow to be checked{}", pace.unwrap_or_default());
        let advice = "don't sleep in it, because gifcast keeps the time, and look for work that is \
                      done again for each pixel";
        Trouble::new(Breakdown::OutOfTime, Diagnosis::new(what, advice))
    }

    pub fn ended_early() -> Trouble {
        let advice = "it must go on until its input ends, also after a game is over";
        Trouble::new(Breakdown::NoFrame, Diagnosis::new("the program ended", advice))
    }

    pub fn waits_for_input() -> Trouble {
        let what = "the program waits for input, although its frame is due";
        // Java drops what was not flushed, so that its end doesn't tell these two apart.
        let advice = "write and flush a frame before reading the first line, and then one for each \
                      line. Read nothing else, such as an answer to a question";
        Trouble::new(Breakdown::Stuck, Diagnosis::new(what, advice))
    }

    pub fn never_ends() -> Trouble {
        let what = "the program goes on although its input has ended";
        let advice = "it must leave its loop when there is no further line to read";
        Trouble::new(Breakdown::OutOfTime, Diagnosis::new(what, advice))
    }

    pub fn crashed_at_the_end(status: ExitStatus) -> Trouble {
        let what = format!("the program crashed when its input ended ({status})");
        let advice = "look at how it leaves its loop, and at what it does after that";
        Trouble::new(Breakdown::Crashed(status), Diagnosis::new(what, advice))
    }

    pub fn of(fault: &Fault, layout: &Layout) -> Trouble {
        let late = |what, advice| Trouble::new(Breakdown::OutOfTime, Diagnosis::new(what, advice));
        match fault {
            Fault::Start { .. } => Trouble::not_started(fault),
            Fault::Crashed { status, .. } => {
                // A program that the system has ended had no chance to say why.
                let is_silent = !matches!(status.code(), Some(0..));
                let advice =
                    if is_silent { "look for an index out of range or a bad pointer" } else { "" };
                let what = format!("the program crashed ({status})");
                Trouble::new(Breakdown::Crashed(*status), Diagnosis::new(what, advice))
            }
            Fault::NoFrame => Trouble::new(Breakdown::NoFrame, in_its_own_words(fault)),
            Fault::BadFrame(error) => {
                let diagnosis = of_pixels(error, layout).unwrap_or_else(|| in_its_own_words(fault));
                Trouble::new(Breakdown::NoFrame, diagnosis)
            }
            Fault::Silent { waited } => late(
                format!("no first frame came in {waited:.0?}"),
                "look for an endless loop, and write a frame before reading the first line",
            ),
            Fault::Incomplete { waited, .. } => late(
                format!("the program hangs in the middle of a frame, for {waited:.0?}"),
                "look for an endless loop in the code that draws",
            ),
            Fault::Hangs { waited, .. } => late(
                format!("{HANGS} no frame came in {waited:.0?}"),
                "look for an endless loop, or for code that reads more than one line",
            ),
        }
    }
}

pub fn missing_flush() -> Diagnosis {
    Diagnosis::new("the frame came only when the program's input had ended", HOW_TO_FLUSH)
}

pub fn surplus_frames() -> Diagnosis {
    Diagnosis::new(
        "the program writes more than it is asked for",
        "write one frame at the start, then one for each line",
    )
}

/// Does this `fault` mean that the frame before it had too many pixels?
pub fn is_surplus(fault: &Fault) -> bool {
    let Fault::BadFrame(ReadError { problem, .. }) = fault else { return false };
    matches!(problem, Problem::Numbers(_) | Problem::Misaligned)
}

/// The messages of the other crates name their cure behind a semicolon.
fn in_its_own_words(error: &impl Display) -> Diagnosis {
    let message = error.to_string();
    let (what, advice) = message.rsplit_once("; ").unwrap_or((&message, ""));
    Diagnosis::new(what, advice)
}

/// What is wrong with a frame's pixels, where that can be said better than its reader does.
fn of_pixels(error: &ReadError, layout: &Layout) -> Option<Diagnosis> {
    let on_pixels = layout.advice_on_pixels.as_deref().unwrap_or(
        "look at where the loops that draw begin and end, and at the size in the frame's header",
    );
    Some(match &error.problem {
        &Problem::TooFewNumbers { found, expected } => {
            too_few(found, expected, "numbers", layout, on_pixels)
        }
        &Problem::Truncated { found, expected, unit } => {
            too_few(found, expected, unit, layout, on_pixels)
        }
        Problem::Cut => Diagnosis::new("the frame has too few pixels", on_pixels),
        Problem::Misaligned => Diagnosis::new("the frame has too many pixels", on_pixels),
        Problem::Numbers(text) if error.frame > 1 => Diagnosis::new(
            format!("the frame has too many pixels, since {text:?} follows the last one"),
            format!("{on_pixels}. If that is a message of yours, print it to standard error"),
        ),
        problem @ (Problem::NotANumber { .. } | Problem::AboveMaxval { .. }) => {
            let Diagnosis { what, advice } = in_its_own_words(problem);
            let on_colors = layout.advice_on_colors.as_ref()?;
            let advice = if advice.is_empty() { advice } else { format!(". Also: {advice}") };
            Diagnosis::new(what, format!("{on_colors}{advice}"))
        }
        _ => return None,
    })
}

/// Only `found` of the `expected` numbers or bytes have come.
fn too_few(found: usize, expected: usize, unit: &str, layout: &Layout, advice: &str) -> Diagnosis {
    // A pixel takes one or three values of one or two bytes. Only one of these makes a whole zoom.
    let is_whole_zoom = |pixels: usize| {
        let area = layout.board.map_or(0, |board| board.area());
        pixels.checked_div(area).is_some_and(|square| square.isqrt().pow(2) * area == pixels)
    };
    let fits = |&size: &usize| expected.is_multiple_of(size) && is_whole_zoom(expected / size);
    let in_units = format!("the frame has only {found} of its {expected} {unit}");
    match [3, 1, 6, 2].into_iter().find(fits) {
        Some(3) if found == expected / 3 => {
            Diagnosis::new(in_units, "each pixel needs three of them: red, green and blue")
        }
        Some(size) if found.is_multiple_of(size) => Diagnosis::new(
            format!("the frame has only {} of {} pixels", found / size, expected / size),
            advice,
        ),
        _ => Diagnosis::new(in_units, advice),
    }
}
