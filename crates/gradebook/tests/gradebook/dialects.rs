//! Properties, judged with the `csv` crate.

use encoding_rs::{MACINTOSH, WINDOWS_1251, WINDOWS_1252};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

type Encode = fn(&str) -> Vec<u8>;

const ENCODINGS: [Encode; 6] = [
    |text| text.into(),
    |text| format!("\u{feff}{text}").into(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    |text| WINDOWS_1252.encode(text).0.into(),
    |text| MACINTOSH.encode(text).0.into(),
];

const SPANISH: [&str; 6] = [
    "Identificador",
    "Nombre completo",
    "Calificación",
    "Calificación máxima",
    "Texto",
    "Comentarios de retroalimentación",
];

const SHEET: &str = "Identifier,Grade,Maximum grade,Feedback comments\nParticipant 1,,10,\n";

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

fn saved(rows: &[[String; 6]], separator: char, line_end: &str, quotes_all: bool) -> String {
    let spelt = |cell: &String| {
        let is_comment = cell.starts_with("Automatic");
        if quotes_all || is_comment || cell.contains([separator, '"', '\r', '\n']) {
            format!("\"{}\"", cell.replace('"', "\"\""))
        } else {
            cell.clone()
        }
    };
    let line = |row: &[String; 6]| row.each_ref().map(spelt).join(&separator.to_string());
    rows.iter().map(line).collect::<Vec<_>>().join(line_end)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn only_grades_and_comments_change(
        students in prop::collection::vec(("[a-zé,;\t\"\r\n =]{0,9}", prop::option::of(0..=4_u32)), 1..8),
        separator in select(vec![',', ';', '\t']),
        line_end in select(vec!["\n", "\r\n", "\r", "\n\n"]),
        point in select(vec!['.', ',']),
        encode in select(ENCODINGS.to_vec()),
        (quotes_all, has_last_end) in any::<(bool, bool)>(),
    ) {
        let mut before = vec![SPANISH.map(String::from)];
        let mut after = before.clone();
        let mut entries = Vec::new();
        for (id, (text, points)) in students.iter().enumerate() {
            let mut row = [&format!("Participante{id}"), text, "", &format!("100{point}00"), text, ""].map(String::from);
            before.push(row.clone());
            if let Some(points) = points {
                entries.push(entry(&id.to_string(), f64::from(*points) / 4.0));
                row[2] = format!("{}{point}00", points * 25);
                row[5] = "Automatic check: Fine.".into();
            }
            after.push(row);
        }
        let last_end = if has_last_end { line_end } else { "" };
        let file = |rows| encode(&(saved(rows, separator, line_end, quotes_all) + last_end));
        let fill = |file: &[u8]| Gradebook::read(file, &Columns::default()).unwrap().fill(&entries, OldGrades::Keep);
        let first = fill(&file(&before));
        prop_assert_eq!(&first.file, &file(&after));
        let second = fill(&first.file);
        prop_assert_eq!((second.file, second.findings), (first.file, first.findings));
    }

    #[test]
    fn a_comment_stays_text(comment in "[=+@<>&,;\"\t\r\n a×-]{0,30}") {
        let hand_in = Entry { mark: Some(Mark { share: 1.0, comment }), ..entry("1", 1.0) };
        let (text, _) = fill(SHEET, &[hand_in], OldGrades::Keep);
        let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).into_records().collect();
        prop_assert!(matches!(&rows[..], [Ok(row)] if !row[3].contains(['<', '>'])));
        for piece in text.split([',', ';', '\t', '\r', '\n']) {
            prop_assert!(!piece.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']));
        }
    }

    #[test]
    fn a_damaged_file_is_refused_or_comes_back_whole(
        damage in prop::collection::vec((0..SHEET.len(), select(b",;\"\r\n\0\xff 1a".to_vec())), 1..5),
    ) {
        let mut file = SHEET.as_bytes().to_vec();
        damage.into_iter().for_each(|(at, byte)| file[at] = byte);
        if let Ok(book) = Gradebook::read(&file, &Columns::default()) {
            prop_assert_eq!(&book.fill(&[], OldGrades::Replace).file, &file);
            let filled = book.fill(&[entry("1", 0.5)], OldGrades::Keep);
            prop_assert!(!Gradebook::would_lose(&file, &filled.file));
        }
    }
}

#[test]
fn a_code_page_gets_only_ascii() {
    let sheet = "sep=;\r\nИдентификатор;Оценка;Максимальная оценка;Отзыв в виде комментария\r\nУчастник1;;10";
    let book = Gradebook::read(&WINDOWS_1251.encode(sheet).0, &Columns::default()).unwrap();
    let mark = Some(Mark { share: 0.25, comment: "2×2".into() });
    let filled = book.fill(&[Entry { mark, ..entry("1", 0.0) }], OldGrades::Keep);
    let expected = sheet.replace(";;10", ";2,5;10;\"Automatic check: 2&#215;2\"");
    assert_eq!(WINDOWS_1251.decode(&filled.file).0, expected);
}

#[test]
fn a_quote_within_the_first_heading_does_not_hide_the_separator() {
    let headings = "Screen 15\";Identifier;Grade;Maximum grade\n";
    let sheet = format!("{headings}yes;Participant 1;;10\n");
    let (filled, _) = fill(&sheet, &[entry("1", 0.5)], OldGrades::Keep);
    assert!(filled.starts_with(&format!("{headings}yes;Participant 1;5")), "{filled}");
}
