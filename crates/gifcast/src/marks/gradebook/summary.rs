//! What the lecturer is told about the gradebook.

use std::mem::discriminant;
use std::path::Path;

use gifcast_gradebook::{Filled, Finding, Gradebook, Platform};

/// Told before the class is checked, so that a wrong column shows at once.
pub fn plan(book: &Gradebook) -> String {
    let (platform, grades, maximum) = (book.platform(), book.grades_heading(), book.maximum());
    let comments = match (platform, book.comments_heading()) {
        (_, Some(heading)) => format!(", and comments into {heading:?}."),
        (Platform::Canvas, None) => ".".to_owned(),
        (Platform::Moodle, None) => {
            ". There are no comments, unless you name their column with --gradebook-comments."
                .into()
        }
    };
    format!("Grades out of {maximum} go into {platform}'s column {grades:?}{comments}")
}

pub fn outcome(book: &Gradebook, filled: &Filled, path: &Path) -> String {
    let plural = if filled.graded == 1 { "" } else { "s" };
    let mut text = format!(
        "\n{} has the grade{plural} of {} hand-in{plural}.\n",
        path.display(),
        filled.graded
    );
    for kind in filled.findings.chunk_by(|a, b| discriminant(&a.0) == discriminant(&b.0)) {
        text += &format!("{}:\n", heading(&kind[0].0, book.platform()));
        text.extend(kind.iter().map(|(finding, who)| format!("  {who}{}\n", grades(finding))));
    }
    text + match book.platform() {
        Platform::Moodle if book.is_plain() => "In Moodle, choose \"Upload grading worksheet\".\n",
        Platform::Moodle => {
            "In Moodle, choose \"Upload grading worksheet\", and set the file's separator and \
             encoding there.\n"
        }
        Platform::Canvas => "In Canvas's gradebook, choose \"Import\".\n",
    }
}

fn heading(finding: &Finding, platform: Platform) -> &'static str {
    match finding {
        Finding::NoHandIn => "In the gradebook, but without a hand-in",
        Finding::NoRow => "Handed in, but not in the gradebook",
        Finding::NoId => "Handed in without an id, so enter these yourself",
        Finding::OtherName => "The id and the name lead to different rows, so enter these yourself",
        Finding::SeveralHandIns => "Several hand-ins have the same id, so enter these yourself",
        Finding::NotChecked => "Could not be checked, so the cell is as it was",
        Finding::Locked { .. } if platform == Platform::Moodle => {
            "Locked or overridden in Moodle, so the cell is as it was"
        }
        Finding::Locked { .. } => "Excused or not assigned in Canvas, so the cell is as it was",
        Finding::Kept { .. } => {
            "Another grade was there and stays, unless you add --gradebook-replace"
        }
        Finding::Replaced { .. } => "Replaced",
        Finding::CommentKept => "Another comment was there and stays",
        Finding::CommentReplaced { .. } => "The automatic comment went with the old grade",
    }
}

fn grades(finding: &Finding) -> String {
    match finding {
        Finding::CommentReplaced { old } => format!(": {old}"),
        Finding::Locked { new } => format!(": the check gives {new}"),
        Finding::Kept { old, new } => format!(": has {old}, the check gives {new}"),
        Finding::Replaced { old, new } => format!(": was {old}, is now {new}"),
        _ => String::new(),
    }
}
