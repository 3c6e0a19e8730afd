//! `--json`: the checker's findings for programs.

use gifcast_exercise::{TaskReport, Verdict};
use serde_json::{Value, json};

use super::Checked;

pub fn of(checked: &Checked) -> String {
    let mut line = json!({ "folder": checked.label });
    if !checked.student.name.is_empty() {
        line["name"] = checked.student.name.as_str().into();
        line["id"] = checked.student.id.as_deref().into();
        line["status"] = checked.status.name().into();
    }
    match &checked.report {
        Ok(report) => {
            line["passed"] = report.is_passed().into();
            line["tasks"] = report.tasks.iter().map(task_as_json).collect();
            line["points"] = report.points().into();
            line["worth"] = report.worth().into();
            line["left_children"] = report.left_children.into();
        }
        Err(cause) => {
            line["passed"] = Value::Null;
            line["tasks"] = json!([]);
            line["left_children"] = false.into();
            line["error"] = cause.as_str().into();
        }
    }
    if let Some(limit) = checked.limit {
        line["limit"] = limit.to_string().into();
    }
    line.to_string()
}

fn task_as_json(task: &TaskReport) -> Value {
    let mut entry = json!({
        "name": task.name,
        "passed": task.verdict.is_passed(),
        "points": task.points(),
        "worth": task.worth,
        "detail": task.verdict.detail(),
    });
    if let Verdict::Failed(failure) = &task.verdict {
        entry["seed"] = failure.seed.into();
        entry["tick"] = failure.tick.into();
        entry["stderr"] = failure.last_words.as_str().into();
    }
    entry
}
