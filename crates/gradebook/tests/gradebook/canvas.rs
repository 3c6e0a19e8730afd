use gifcast_gradebook::OldGrades::{Keep, Replace};

use super::*;

const EXPORT: &str = "\
Student,ID,SIS Login ID,Section,Notes,Snake (41),Maze (42),Maze (43),Current Score (2027)
,,,,,Manual Posting,,,
    Points Possible,,,,,\"1,000.00\",10.00,,(read only)
\"One, Ann\",3143,a1,A,,,,,
\"Two, Ben\",3144,b2,A,,EX,,,
\"Six, Cy\",3145,c6,A,,N/A,,,
";

#[test]
fn one_of_several_assignments_has_to_be_named() {
    let all = ["Snake (41)", "Maze (42)", "Maze (43)"].map(String::from);
    assert_eq!(read(EXPORT).unwrap_err(), GradebookError::WhichColumn(all.into()));
    let heading =
        |name| Gradebook::read(EXPORT.as_bytes(), &named(name)).map(|it| it.grades_heading());
    for name in ["snake", "41", "Snake (41)"] {
        assert_eq!(heading(name).unwrap(), "Snake (41)");
    }
    for name in ["Maze", "Sna", "ID", "Current Score (2027)"] {
        assert!(matches!(heading(name), Err(GradebookError::NoSuchColumn { .. })), "{name}");
    }
    assert_eq!(heading("43"), Err(GradebookError::NoMaximum("Maze (43)".into())));
}

#[test]
fn an_excuse_is_never_replaced() {
    let book = Gradebook::read(EXPORT.as_bytes(), &named("Snake")).unwrap();
    let filled = book.fill(&["3143", "3144", "3145"].map(|id| entry(id, 0.75)), Replace);
    assert_eq!(filled.file, EXPORT.replace("a1,A,,", "a1,A,,750.00").as_bytes());
    assert_eq!((filled.graded, filled.findings.len()), (1, 2));
}

#[test]
fn an_only_assignment_needs_no_name() {
    let export =
        "LastName;FirstName;ID;Section;a, b, c, d, e, f (1)\nPoints Possible;;;;10\nOne;Ann;7;A";
    assert_eq!(fill(export, &[entry("7", 0.75)], Keep).0, format!("{export};7,5"));
}

#[test]
fn unclear_points_are_refused() {
    for points in ["0.00", "\"1,000\"", ""] {
        let export = format!("Student,ID,Snake (1)\nPoints Possible,,{points}\nAnn,7,\n");
        assert_eq!(read(&export).unwrap_err(), GradebookError::NoMaximum("Snake (1)".into()));
    }
}
