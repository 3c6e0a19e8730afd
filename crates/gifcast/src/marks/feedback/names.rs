//! What the students' pages are called.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path};

use gifcast_class::{HandIn, Platform, Student};

/// File systems allow 255 bytes, and a character takes up to four.
const MAX_CHARACTERS: usize = 48;

/// With `--each class/*/snake`, only the way from the `class` to a folder says whose it is.
pub fn of_student(hand_in: &HandIn, class: &Path) -> String {
    let way = hand_in.own_path().and_then(|path| path.strip_prefix(class).ok());
    let is_name = |part: Component| matches!(part, Component::Normal(_));
    match way.filter(|way| way.components().count() > 1 && way.components().all(is_name)) {
        Some(way) if hand_in.student.platform == Platform::Plain => way.display().to_string(),
        _ => hand_in.student.name.clone(),
    }
}

/// The name of each hand-in's page, by its label. No two differ only in case.
pub fn of_pages<'a>(hand_ins: &'a [HandIn], class: &Path) -> HashMap<&'a str, String> {
    let mut taken = HashSet::new();
    let mut names = HashMap::new();
    for hand_in in hand_ins {
        let stem = stem(&hand_in.student, &of_student(hand_in, class));
        let mut name = format!("{stem}.html");
        for number in 2.. {
            if taken.insert(name.to_lowercase()) {
                break;
            }
            name = format!("{stem}-{number}.html");
        }
        names.insert(hand_in.label.as_str(), name);
    }
    names
}

/// Moodle splits a name at `_`, takes the second part for the participant and the next two for its
/// plugin, and calls the file after the rest. It skips names that begin with `.` or `~`.
fn stem(student: &Student, name: &str) -> String {
    let name = harmless(name);
    match (student.platform, student.id.as_deref().map(harmless)) {
        (Platform::Moodle, Some(id)) => format!("{name}_{id}_assignsubmission_file_feedback"),
        (_, Some(id)) => format!("{name}_{id}_feedback"),
        // The ending also keeps a name such as Aux from being a device on Windows.
        (_, None) => format!("{name}_feedback"),
    }
}

fn harmless(text: &str) -> String {
    let is_harmless = |c: char| c.is_alphanumeric() || " -".contains(c);
    let safe = text.chars().take(MAX_CHARACTERS).map(|c| if is_harmless(c) { c } else { '-' });
    match safe.collect::<String>().trim_matches([' ', '-']) {
        "" => "student".to_owned(),
        name => name.to_owned(),
    }
}
