//! Tells a student's failure from one of the command, or of what is installed.

use anyhow::{Result, bail};
use gifcast_exercise::{Breakdown, Failure, Report};

use super::Checked;

/// A mistyped command or a missing compiler is not the students' fault, and must not overwrite
/// their marks.
pub fn refuse_a_wrong_command(class: &[Checked], is_sandboxed: bool) -> Result<()> {
    let reports = class.iter().filter_map(|checked| checked.report.as_ref().ok());
    let failures: Option<Vec<&Failure>> = reports.map(Report::first_failure).collect();
    let Some(failures @ [failure, ..]) = failures.as_deref() else { return Ok(()) };
    if !failures.iter().all(|failure| never_ran(failure)) && !all_lack_the_same(failures) {
        return Ok(());
    }
    let cause = failure.last_line().map_or_else(|| failure.diagnosis.to_string(), str::to_owned);
    let advice = if is_sandboxed {
        "\nIf it runs outside the sandbox, name what it needs with --readable."
    } else {
        ""
    };
    bail!("nothing was marked, because the command fails in every folder: {cause}{advice}")
}

/// Do several programs end at once with the same words about something that they can't reach, such
/// as a library?
fn all_lack_the_same(failures: &[&Failure]) -> bool {
    let [first, _, ..] = failures else { return false };
    first.last_line().is_some_and(tells_of_a_lack)
        && failures.iter().all(|other| other.tick == 0 && other.last_line() == first.last_line())
}

pub fn never_ran(failure: &Failure) -> bool {
    /// How a shell ends if it can't start a command, or can't find it.
    const SHELLS_STATUSES: [Option<i32>; 2] = [Some(126), Some(127)];
    match failure.breakdown {
        Some(Breakdown::NotStarted) => true,
        Some(Breakdown::Crashed(status)) => {
            failure.tick == 0 && SHELLS_STATUSES.contains(&status.code())
        }
        _ => false,
    }
}

/// Could the `message` go away once something is installed, or made readable?
pub fn tells_of_a_lack(message: &str) -> bool {
    const SIGNS: [&str; 7] = [
        "No module named",
        "No such file",
        "NoClassDefFound",
        "Cannot find module",
        "Permission denied",
        "Could not find module",
        "offline mode",
    ];
    SIGNS.iter().any(|sign| message.contains(sign))
}
