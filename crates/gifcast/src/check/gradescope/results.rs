//! Gradescope's `results.json`.

use askama::Template;
use gifcast_exercise::{Failure, Report, TaskReport, Verdict};
use serde_json::{Value, json};

use super::pictures;
use crate::check::feedback::Rerun;
use crate::check::text;
use crate::marks::feedback::Sentence;

#[derive(Template)]
#[template(path = "gradescope_failure.html")]
struct Evidence<'a> {
    failure: &'a Failure,
}

/// Without a report it has neither a score nor tests, which Gradescope would add up to zero.
pub fn of(report: &Result<Report, String>, rerun: &Rerun) -> askama::Result<Value> {
    let mut results = json!({ "extra_data": { "checker": "gifcast" }, "output_format": "text" });
    match report {
        Ok(report) => {
            results["output"] = summary(report, rerun).into();
            results["score"] = report.points().into();
            results["tests"] = report.tasks.iter().map(test).collect::<askama::Result<_>>()?;
        }
        Err(cause) => {
            let output = format!(
                "Your hand-in could not be checked, because {cause}.\n\
                 This is not a mark of zero. Hand it in again, or ask your teacher."
            );
            results["output"] = output.into();
        }
    }
    Ok(results)
}

fn summary(report: &Report, rerun: &Rerun) -> String {
    if report.is_passed() {
        return text::all_work(report);
    }
    let mut text = format!("To replay it, type this in your program's folder: {}", rerun.command);
    if rerun.needs_folder {
        text += "\nFor FOLDER, put the exercise's folder that you were given.";
    }
    text
}

fn test(task: &TaskReport) -> askama::Result<Value> {
    let (output, format) = match &task.verdict {
        Verdict::Failed(failure) => (Evidence { failure }.render()?, "html"),
        other => (other.detail(), "text"),
    };
    Ok(json!({
        "name": task.name,
        "score": task.points(),
        "max_score": task.worth,
        "status": if task.verdict.is_passed() { "passed" } else { "failed" },
        "output": output,
        "output_format": format,
    }))
}
