//! Any text is refused or read as a sheet, and any text as a hand-in gets one mark for each problem.
//! A mark points only at steps that are there.
#![no_main]

use std::sync::LazyLock;

use gifcast_logic::{Budget, Finding, Query, Rigour, Sheet};

/// About ten milliseconds.
const WORK: u64 = 10_000_000;

static USUAL_SHEET: LazyLock<Sheet> = LazyLock::new(|| {
    Sheet::read("1. A + AB\n2a. (A + B)(A + B')\n2b. F(A, B, C) = m(1, 3, 7) + d(5)", None).unwrap()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    mark(&USUAL_SHEET, text);
    // Many write their answers into a copy of the sheet.
    if let Ok(sheet) = Sheet::read(text, None) {
        mark(&sheet, text);
    }
});

fn mark(sheet: &Sheet, hand_in: &str) {
    let rigour = [Rigour::Lenient, Rigour::Strict][hand_in.len() % 2];
    let marks = sheet.mark(&[hand_in], rigour, &Budget::new(WORK));
    assert_eq!(marks.len(), sheet.problems.len());
    for mark in marks {
        assert!(mark.share().is_none_or(|share| (0.0..=1.0).contains(&share)));
        if let Finding::WrongStep(step) | Finding::Open(Query::Step(step) | Query::Reason(step)) =
            mark.finding
        {
            assert!(step < mark.work.unwrap().steps.len());
        }
    }
}
