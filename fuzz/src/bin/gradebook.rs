//! Any bytes are refused, or read as a gradebook. Without marks it stays byte for byte as it was.
//! With marks it loses no cell, and the same marks once more change nothing.
#![no_main]

use gifcast_gradebook::{Columns, Entry, Gradebook, Mark, OldGrades};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(book) = Gradebook::read(file, &Columns::default()) else { return };
    assert_eq!(book.fill(&[], OldGrades::Replace).file, file);

    let entries = ["1", "101", "102"].map(|id| Entry {
        id: Some(id.to_owned()),
        name: "Ada Lovelace".to_owned(),
        mark: Some(Mark { share: 0.625, comment: "=1; \"é\", <b>".to_owned() }),
    });
    let filled = book.fill(&entries, OldGrades::Keep).file;
    assert!(!Gradebook::would_lose(file, &filled), "{}", filled.escape_ascii());
    if let Ok(again) = Gradebook::read(&filled, &Columns::default())
        && again.grades_heading() == book.grades_heading()
    {
        assert_eq!(again.fill(&entries, OldGrades::Keep).file, filled);
    }
});
