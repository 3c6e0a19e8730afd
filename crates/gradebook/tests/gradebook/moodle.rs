use gifcast_gradebook::OldGrades::{Keep, Replace};

use super::*;

const HEADINGS: &str = "\u{feff}Identifier,\"Full name\",Status,Group,Grade,\"Maximum Grade\",\
    \"Grade can be changed\",\"Last modified (grade)\",\"Feedback comments\"\n";

fn row(id: u32, grade: &str, can_change: &str, comment: &str) -> String {
    format!("\"Participant {id}\",S{id},Submitted,G{id},{grade},20.00,{can_change},-,{comment}\n")
}

const FINE: &str = "\"Automatic check: Fine.\"";

#[test]
fn marks_are_scaled_and_matched_by_id() {
    let sheet = [HEADINGS, &row(1, "", "Yes", ""), &row(11, "", "Yes", "")].concat();
    let (text, findings) = fill(&sheet, &[entry("11", 2.0 / 3.0), entry("1", -0.0)], Keep);
    assert_eq!(
        text,
        [HEADINGS, &row(1, "0.00", "Yes", FINE), &row(11, "13.33", "Yes", FINE)].concat()
    );
    assert_eq!(findings, []);
}

#[test]
fn whatever_is_left_out_is_reported() {
    let mut sheet = HEADINGS.to_owned();
    sheet.extend((1..=4).map(|id| row(id, "", "Yes", "")));
    sheet += &(row(5, "", "No", "") + &row(6, "0.00", "Yes", ""));
    let entries = [
        Entry { name: "g 4".into(), ..entry("1", 1.0) },
        Entry { mark: None, ..entry("2", 1.0) },
        entry("3", 1.0),
        entry("3", 0.5),
        entry("5", 1.0),
        entry("6", 1.0),
        entry("7", 1.0),
        Entry { id: None, ..entry("8", 1.0) },
    ];
    let (text, findings) = fill(&sheet, &entries, Keep);
    assert_eq!(text, sheet);
    let expected = [
        (Finding::NoHandIn, "S1 (1)"),
        (Finding::NoHandIn, "S4 (4)"),
        (Finding::NoRow, "hand-in 7 (7)"),
        (Finding::NoId, "hand-in 8"),
        (Finding::OtherName, "g 4 (1)"),
        (Finding::SeveralHandIns, "S3 (3)"),
        (Finding::NotChecked, "S2 (2)"),
        (Finding::Locked { new: "20.00".into() }, "S5 (5)"),
        (Finding::Kept { old: "0.00".into(), new: "20.00".into() }, "S6 (6)"),
    ];
    assert_eq!(findings, expected.map(|(finding, who)| (finding, who.to_owned())));
}

#[test]
fn replacing_is_reported_and_spares_a_teachers_comment() {
    let ours = "\"Automatic check: Bad.\"";
    let sheet = [HEADINGS, &row(1, "5", "Yes", ours), &row(2, "20", "Yes", "Bravo")].concat();
    let (text, findings) = fill(&sheet, &[entry("1", 1.0), entry("2", 1.0)], Replace);
    assert_eq!(
        text,
        [HEADINGS, &row(1, "20.00", "Yes", FINE), &row(2, "20", "Yes", "Bravo")].concat()
    );
    let replaced = Finding::Replaced { old: "5".into(), new: "20.00".into() };
    let gone = Finding::CommentReplaced { old: "Automatic check: Bad.".into() };
    let expected = [(replaced, "S1 (1)"), (Finding::CommentKept, "S2 (2)"), (gone, "S1 (1)")];
    assert_eq!(findings, expected.map(|(finding, who)| (finding, who.to_owned())));

    let added_to = [HEADINGS, &row(1, "20", "Yes", "\"Automatic check: Fine. See me.\"")].concat();
    assert_eq!(fill(&added_to, &[entry("1", 1.0)], Replace).0, added_to);
}

#[test]
fn a_language_without_listed_words_is_placed_by_the_order() {
    for headings in [
        "Tunniste,Nimi,Osasto,Vuosi,Arviointi,Enintään,Vaihe,Muutettavissa,Muokattu (arviointi),Palaute",
        "ID,氏名,部署,年,評点,最大評点,段階,変更可能,最終更新日時 (評点),コメント",
    ] {
        let sheet = format!("{headings}\nOsallistuja7,A,,2027,,\"5,00\",x,Kyllä,-,\n");
        let locked = "Osallistuja8,B,,2027,,\"5,00\",x,Ei,-,\n";
        let (text, _) = fill(&(sheet + locked), &[entry("7", 0.5), entry("8", 0.5)], Keep);
        let filled = format!("Osallistuja7,A,,2027,\"2,50\",\"5,00\",x,Kyllä,-,{FINE}");
        assert_eq!(text, format!("{headings}\n{filled}\n{locked}"));
    }
}

#[test]
fn a_column_that_is_in_doubt_has_to_be_named() {
    let sheet = "Aa,Bb,Cc,Dd,Ee\nXy 7,,10,Ja,\n";
    assert!(matches!(read(sheet), Err(GradebookError::WhichColumn(all)) if all.len() == 5));
    let columns = Columns { comments: Some("Ee".into()), ..named(" bb") };
    let filled =
        Gradebook::read(sheet.as_bytes(), &columns).unwrap().fill(&[entry("7", 0.25)], Keep);
    assert_eq!(filled.file, format!("Aa,Bb,Cc,Dd,Ee\nXy 7,2.5,10,Ja,{FINE}\n").as_bytes());
}

#[test]
fn a_teachers_own_last_column_gets_no_comments() {
    let sheet = HEADINGS.replace("Feedback comments", "Room") + &row(1, "", "Yes", "");
    assert_eq!(read(&sheet).unwrap().comments_heading(), None);
}

#[test]
fn what_cannot_take_marks_is_refused() {
    let one = row(1, "", "Yes", "");
    let scale =
        HEADINGS.replace("Maximum Grade", "Scale") + &one.replace("20.00", "\"Fail\nPass\"");
    let cases = [
        (
            scale.replace("Grade", "Betyg").replace("grade", "betyg"),
            GradebookError::Scale("Fail, Pass".into()),
        ),
        (scale, GradebookError::Scale("Fail, Pass".into())),
        (HEADINGS.to_owned() + &row(1, "", "No", ""), GradebookError::AllLocked),
        (
            HEADINGS.to_owned() + &one.replace("20.00", "0.00"),
            GradebookError::NoMaximum("Grade".into()),
        ),
        (
            [HEADINGS, &one, "\n", &one].concat(),
            GradebookError::SameId { id: "1".into(), first: 2, second: 4 },
        ),
        ([HEADINGS, &row(1, "", "Yes", "\"oh")].concat(), GradebookError::OpenQuote(2)),
        ("PK\u{3}\u{4}\u{14}\0".into(), GradebookError::NotText),
        ("folder,passed\nada,1\n".into(), GradebookError::UnknownPlatform),
        (String::new(), GradebookError::UnknownPlatform),
        (",".repeat(6000), GradebookError::TooLarge),
    ];
    for (sheet, error) in cases {
        assert_eq!(read(&sheet).unwrap_err(), error);
    }
}

#[test]
fn only_a_changed_cell_is_a_loss() {
    let with = |grade| HEADINGS.to_owned() + &row(1, grade, "Yes", "");
    assert!(!Gradebook::would_lose(with("").as_bytes(), with("7").as_bytes()));
    assert!(!Gradebook::would_lose(with(" ").as_bytes(), with("7").as_bytes()));
    assert!(Gradebook::would_lose(with("7").as_bytes(), with("").as_bytes()));
}

#[test]
fn a_grade_has_at_most_fifteen_decimals() {
    let maximum = format!("10.{}", "0".repeat(70_000));
    let with = |grade| format!("Identifier,Grade,Maximum grade\nParticipant 1,{grade},{maximum}\n");
    let (filled, _) = fill(&with(""), &[entry("1", 0.5)], OldGrades::Keep);
    assert_eq!(filled, with("5.000000000000000"));
}
